//! What self-play shows of the engine: whether its chances come true, and how long real positions take to count.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use quadrille_amazons::AmazonsEngine;
use quadrille_core::{Engine, Limits, Rules};

#[derive(Args)]
pub(crate) struct Survey {
    /// Such as amazons:paper
    game: String,
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Positions evaluated for each turn
    #[arg(long, default_value_t = 5_000)]
    nodes: u64,
}

/// The forecasts that fell in one tenth.
#[derive(Clone, Copy, Default)]
struct Tenth {
    forecasts: u32,
    promised: f64,
    won: u32,
}

impl Survey {
    pub(crate) fn run(&self) -> Result<()> {
        let (mut times, mut exact, mut tenths) = (Vec::new(), 0, [Tenth::default(); 10]);
        for seed in 0..self.games {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut position, mut engine) = (crate::start(&self.game)?, AmazonsEngine::default());
            let (mut turns, mut forecasts) = (Vec::new(), Vec::new());
            while let Some(mover) = position.status().to_move.filter(|_| !position.is_separated()) {
                let turn = if turns.len() < position.seats() {
                    position.random_turn(&mut |choices| random.usize(..choices)).context("the game is over")?
                } else {
                    let advice = engine.think(&position, &Limits::for_nodes(self.nodes), &mut |_| ());
                    forecasts.extend(advice.proved.is_none().then_some((mover, f64::from(advice.win_probability))));
                    advice.turn
                };
                turns.push(position.play(&turn)?);
            }
            let started = Instant::now();
            let count = AmazonsEngine::count(&position, &Limits::for_time(Duration::from_secs(1)));
            times.push(started.elapsed());
            let count = count.context("a separated position has a count")?;
            exact += u64::from(count.exact);
            if !count.exact {
                eprintln!("{:?} to {:?} after {}", count.moves, count.moves_at_most, turns.join(" "));
            }
            for (mover, chance) in forecasts.into_iter().filter(|_| count.winner.is_some()) {
                let tenth = &mut tenths[((10.0 * chance) as usize).min(9)];
                tenth.forecasts += 1;
                tenth.promised += chance;
                tenth.won += u32::from(count.winner == Some(mover));
            }
        }
        println!("forecasts  promised    won");
        for Tenth { forecasts, promised, won } in tenths.into_iter().filter(|tenth| tenth.forecasts > 0) {
            let [promised, won] = [promised, won.into()].map(|sum| 100.0 * sum / f64::from(forecasts));
            println!("{forecasts:9}  {promised:7.1}%  {won:4.1}%");
        }
        times.sort();
        let (median, slow) = (times[times.len() / 2], times[times.len() * 99 / 100]);
        println!("{exact} of {} counts exact in a second; median {median:.2?}, 99th percentile {slow:.2?}", self.games);
        Ok(())
    }
}
