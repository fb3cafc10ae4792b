//! Checks a review's chances against the results of the engine's games with itself.
//!
//! `cargo run --release -p quadrille-study --example calibration -- SPEC GAMES NODES`

use std::error::Error;

use quadrille_games::{Computer, Limits};
use quadrille_study::review::review;

/// Games open with up to so many random turns, so that they differ. Only later positions are counted.
const LONGEST_OPENING: usize = 8;

#[derive(Clone, Copy, Default)]
struct Tenth {
    positions: f32,
    promised: f32,
    won: f32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, spec, games, nodes] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a game spec, a number of games and the evaluations for each position".into());
    };
    let (mut limits, mut tenths) = (Limits::for_nodes(nodes.parse()?), [Tenth::default(); 10]);
    limits.memory_mb = 16;
    for seed in 0..games.parse()? {
        let (mut game, mut random) = (quadrille_games::start(spec)?, fastrand::Rng::with_seed(seed));
        let opening = random.usize(2..=LONGEST_OPENING);
        for _ in 0..opening {
            game.random_turn(|choices| random.usize(..choices)).map(|turn| game.play(&turn)).transpose()?;
        }
        let mut player = Computer::default();
        limits.seed = seed;
        while let Some(advice) = player.think(&game, &limits) {
            game.play(&advice.turn)?;
        }
        for turn in review(&game, &limits).turns.iter().skip(opening).filter(|turn| turn.proved.is_none()) {
            let tenth = &mut tenths[((10.0 * turn.win_probability) as usize).min(9)];
            tenth.positions += 1.0;
            tenth.promised += turn.win_probability;
            tenth.won += game.status().winner.map_or(0.5, |winner| f32::from(winner == turn.seat));
        }
    }
    println!("tenth  positions  said    won   error");
    for (Tenth { positions, promised, won }, from) in tenths.into_iter().zip((0..).step_by(10)) {
        let (said, won) = (100.0 * promised / positions, 100.0 * won / positions);
        println!("{from:>4}%  {positions:>9} {said:>5.1}% {won:>5.1}% {:>+6.1}", won - said);
    }
    Ok(())
}
