//! Makes a shipped set of puzzles: even in its grades, and as even in its themes as the games allow.
//!
//! `cargo run --release -p quadrille-study --example ship_puzzles -- SEED SPEC… > puzzles/GAME.jsonl`

use std::collections::BTreeMap;
use std::error::Error;

use quadrille_study::puzzle::{Maker, Puzzle, Theme};
use serde_json::json;

const PER_GRADE: usize = 60;
const GRADES: usize = 5;
/// After this many games without a find, a grade takes one more puzzle of any theme.
const PATIENCE: usize = 150;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let seed = arguments.next().ok_or("give a seed and game specs")?.parse()?;
    let games = arguments.map(|spec| quadrille_games::start(&spec)).collect::<Result<Vec<_>, _>>()?;
    let mut makers = games.iter().map(|game| Maker::new(game, seed)).collect::<Result<Vec<_>, _>>()?;
    let mut per_theme = PER_GRADE / makers.first().ok_or("give a game spec")?.themes().len();
    let mut shelves = BTreeMap::<(u8, Theme), Vec<Puzzle>>::new();
    let mut fruitless = 0;
    for played in 0.. {
        let stock = |grade, theme: Option<Theme>| -> usize {
            let fitting = shelves.iter().filter(|(key, _)| key.0 == grade && theme.is_none_or(|theme| key.1 == theme));
            fitting.map(|(_, shelf)| shelf.len()).sum()
        };
        if (1..=GRADES as u8).all(|grade| stock(grade, None) == PER_GRADE) {
            break;
        }
        let wanted = |puzzle: &Puzzle| {
            stock(puzzle.difficulty, None) < PER_GRADE && stock(puzzle.difficulty, Some(puzzle.theme)) < per_theme
        };
        match makers[played % games.len()].find(1, wanted) {
            Some(puzzle) => {
                shelves.entry((puzzle.difficulty, puzzle.theme)).or_default().push(puzzle);
                fruitless = 0;
            }
            None if fruitless == PATIENCE => (per_theme, fruitless) = (per_theme + 1, 0),
            None => fruitless += 1,
        }
        if played % 500 == 499 {
            let sizes = shelves.iter().map(|((grade, theme), shelf)| format!("{theme}{grade}:{}", shelf.len()));
            eprintln!("{} games: {}", played + 1, sizes.collect::<Vec<_>>().join(" "));
        }
    }
    // Within a grade the themes take turns.
    let mut all: Vec<_> = shelves.into_values().flat_map(|shelf| shelf.into_iter().enumerate()).collect();
    all.sort_by_key(|(place, puzzle)| (puzzle.difficulty, *place));
    for ((_, mut puzzle), number) in all.into_iter().zip(1..) {
        puzzle.id = format!("{}-{number}", games[0].kind().name());
        let mut line = json!(puzzle);
        line["task"] = json!({"key": puzzle.task.key, "args": puzzle.task.args});
        println!("{line}");
    }
    Ok(())
}
