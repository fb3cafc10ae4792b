//! Plays the games of an opening book: `ship_book SPEC GAMES`. Each game's `make-book` calls it.
//!
//! The work is counted in nodes and the lots are seeded, so the same engine makes the same book on any machine.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use quadrille_games::{Computer, Game, Limits, Line, PositionKey};
use quadrille_study::explore::book::OPENING_TURNS;

const OPENING_NODES: u64 = 30_000;
const LATER_NODES: u64 = 3_000;
const CANDIDATES: usize = 6;
/// A candidate that falls this far short of the best chance is drawn half as often.
const HALVING: f32 = 0.03;
/// One that falls further short than this is never drawn.
const TOLERANCE: f32 = 0.12;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, spec, games] = &Vec::from_iter(std::env::args())[..] else { return Err("give a spec and a number".into()) };
    let (mut computer, mut lots) = (Computer::default(), Rng::with_seed(1));
    let mut known: HashMap<PositionKey, Vec<String>> = HashMap::new();
    let mut written = HashSet::new();
    for seed in 0..games.parse()? {
        let mut game = quadrille_games::start(spec)?;
        while !game.status().over {
            let turn = if game.turns().len() < OPENING_TURNS {
                let tickets = known.entry(game.key()).or_insert_with(|| tickets(&game, &mut computer));
                tickets[lots.u32(..tickets.len() as u32) as usize].clone()
            } else {
                best(&game, &mut computer, LATER_NODES, 1, seed).remove(0).turns.remove(0)
            };
            game.play(&turn)?;
        }
        // The same game again would say nothing new about its opening.
        if written.insert(game.turns().to_vec()) {
            let winner = game.status().winner.map_or("=".to_owned(), |seat| seat.to_string());
            println!("{} {winner} {}", game.spec(), game.turns().join(" "));
        }
    }
    Ok(())
}

fn best(game: &Game, computer: &mut Computer, nodes: u64, lines: usize, seed: u64) -> Vec<Line> {
    let mut limits = Limits::for_nodes(nodes);
    (limits.lines, limits.seed, limits.memory_mb) = (lines, seed, 16);
    computer.think(game, &limits).expect("the game goes on").lines
}

/// The engine's candidates, each as often as it should be drawn, without mirror images of better ones.
fn tickets(game: &Game, computer: &mut Computer) -> Vec<String> {
    let lines = best(game, computer, OPENING_NODES, CANDIDATES, 0);
    let (mut tickets, mut reached) = (Vec::new(), HashSet::new());
    for line in &lines {
        let shortfall = (lines[0].win_probability - line.win_probability).max(0.0);
        let mut after = game.continuation();
        after.play(&line.turns[0]).expect("advice is legal");
        if shortfall <= TOLERANCE && reached.insert(after.key().min(after.mirror_key())) {
            tickets.extend(std::iter::repeat_n(line.turns[0].clone(), 16 >> (shortfall / HALVING) as u32));
        }
    }
    tickets
}
