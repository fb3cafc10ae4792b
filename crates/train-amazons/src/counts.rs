//! How long real positions take to count.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use quadrille_amazons::AmazonsEngine;
use quadrille_core::{Engine, Limits, Rules};

#[derive(Args)]
pub(crate) struct Counts {
    /// Such as amazons:paper
    game: String,
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Positions evaluated for each turn
    #[arg(long, default_value_t = 5_000)]
    nodes: u64,
}

impl Counts {
    pub(crate) fn run(&self) -> Result<()> {
        let (mut times, mut exact) = (Vec::new(), 0);
        for seed in 0..self.games {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut position, mut engine) = (crate::start(&self.game)?, AmazonsEngine::default());
            let mut turns = Vec::new();
            while !position.is_separated() {
                let turn = match turns.len() {
                    ..2 => position.random_turn(&mut |choices| random.usize(..choices)).context("the game is over")?,
                    _ => engine.think(&position, &Limits::for_nodes(self.nodes), &mut |_| ()).turn,
                };
                turns.push(position.play(&turn)?);
            }
            let started = Instant::now();
            let count = AmazonsEngine::count(&position, &Limits::for_time(Duration::from_secs(1)));
            times.push(started.elapsed());
            match count.context("a separated position has a count")? {
                count if count.exact => exact += 1,
                count => eprintln!("{:?} to {:?} after {}", count.moves, count.moves_at_most, turns.join(" ")),
            }
        }
        times.sort();
        let (median, slow) = (times[times.len() / 2], times[times.len() * 99 / 100]);
        println!("{exact} of {} exact within a second; median {median:.2?}, 99th percentile {slow:.2?}", self.games);
        Ok(())
    }
}
