//! Picks a shipped set from the lines of `quadrille puzzles --json`: even in its grades, and as even in
//! its themes as they allow. Earlier lines are preferred. Its ids follow those that the game has already.
//!
//! `cargo run -p quadrille-study --example ship_puzzles < made.jsonl > games/GAME/puzzles/SET.jsonl`

use std::collections::{BTreeMap, VecDeque};
use std::error::Error;

use quadrille_study::puzzle::{self, Puzzle};
use serde_json::json;

const PER_GRADE: usize = 60;

fn main() -> Result<(), Box<dyn Error>> {
    let mut shelves = BTreeMap::<u8, BTreeMap<String, VecDeque<Puzzle>>>::new();
    for line in std::io::stdin().lines() {
        let puzzle: Puzzle = serde_json::from_str(&line?)?;
        shelves.entry(puzzle.difficulty).or_default().entry(puzzle.theme.clone()).or_default().push_back(puzzle);
    }
    let mut set = Vec::new();
    for grade in 1..=5 {
        let mut themes: VecDeque<_> = shelves.remove(&grade).unwrap_or_default().into_values().collect();
        while set.len() < usize::from(grade) * PER_GRADE {
            let mut shelf = themes.pop_front().ok_or_else(|| format!("grade {grade} needs more puzzles"))?;
            set.extend(shelf.pop_front());
            themes.extend((!shelf.is_empty()).then_some(shelf));
        }
    }
    for (mut puzzle, number) in set.into_iter().zip(1..) {
        let game = puzzle.position()?.kind().name();
        puzzle.id = format!("{game}-{}", puzzle::shipped(game).len() + number);
        let mut line = json!(puzzle);
        line["task"] = json!({"key": puzzle.task.key, "args": puzzle.task.args});
        println!("{line}");
    }
    Ok(())
}
