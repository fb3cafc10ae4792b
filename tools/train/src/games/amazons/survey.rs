//! What self-play shows of the engine: whether its chances come true, and how long real positions take to count.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use quadrille_amazons::training::{self, Parameters, Weights};
use quadrille_amazons::{Amazons, AmazonsEngine};
use quadrille_games::{Engine, Limits, Rules};

use super::AmazonsTrainee;
use crate::self_play::play_games;
use crate::trainee::Trainee;

#[derive(clap::Args)]
pub struct Survey {
    /// Such as amazons:paper
    #[arg(long, default_value = Amazons::NAME)]
    game: String,
    /// Other weights than the built-in ones
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Nodes searched for each turn
    #[arg(long, default_value_t = 5_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
}

/// What one game showed.
struct Observed {
    /// Each chance that the engine gave a mover, and whether that mover won.
    forecasts: Vec<(f64, bool)>,
    counting_time: Duration,
    is_exact: bool,
}

impl Survey {
    pub fn run(&self) -> Result<()> {
        let game = quadrille_games::start(&self.game)?;
        let start: &Amazons = game.position().with_context(|| format!("{} is no game of Amazons", self.game))?;
        ensure!(!start.is_separated(), "{} leaves nothing to play for", self.game);
        let weights = self.network.as_deref().map(AmazonsTrainee::read).transpose()?;
        let weights = weights.map_or_else(Weights::built_in, Arc::new);
        let mut games =
            play_games(self.games, &mut Rng::with_seed(1), |rng| self.observe(start.clone(), &weights, rng))?;

        println!("forecasts  promised    won");
        for tenth in 0..10 {
            let all = games.iter().flat_map(|game| &game.forecasts);
            let forecasts: Vec<_> = all.filter(|(chance, _)| ((10.0 * chance) as usize).min(9) == tenth).collect();
            if !forecasts.is_empty() {
                let promised = forecasts.iter().map(|(chance, _)| chance).sum::<f64>();
                let won = forecasts.iter().filter(|(_, won)| *won).count() as f64;
                let [promised, won] = [promised, won].map(|sum| 100.0 * sum / forecasts.len() as f64);
                println!("{:9}  {promised:7.1}%  {won:4.1}%", forecasts.len());
            }
        }
        games.sort_by_key(|game| game.counting_time);
        let [median, slow] = [50, 99].map(|percent| games[games.len() * percent / 100].counting_time);
        let exact = games.iter().filter(|game| game.is_exact).count();
        println!("{exact} of {} counts exact in a second; median {median:.2?}, 99th percentile {slow:.2?}", self.games);
        Ok(())
    }

    fn observe(&self, mut position: Amazons, weights: &Arc<Weights>, rng: &mut Rng) -> Result<Observed> {
        let mut engine = training::engine(weights.clone(), Parameters::default());
        let (mut turns, mut chances) = (Vec::new(), Vec::new());
        while let Some(mover) = position.status().to_move.filter(|_| !position.is_separated()) {
            let turn = if turns.len() < position.seats() {
                position.random_turn(&mut |choices| rng.usize(..choices)).context("the game is over")?
            } else {
                let advice = engine.think(&position, &Limits::for_nodes(self.nodes), &mut |_| ());
                chances.extend(advice.proved.is_none().then_some((mover, f64::from(advice.win_probability))));
                advice.turn
            };
            turns.push(position.play(&turn)?);
        }
        let started = Instant::now();
        let count = AmazonsEngine::count(&position, &Limits::for_time(Duration::from_secs(1)));
        let (counting_time, count) = (started.elapsed(), count.context("a separated position has a count")?);
        if !count.exact {
            eprintln!("{:?} to {:?} after {}", count.moves, count.moves_at_most, turns.join(" "));
        }
        let forecasts = chances.into_iter().filter_map(|(mover, chance)| Some((chance, count.winner? == mover)));
        Ok(Observed { forecasts: forecasts.collect(), counting_time, is_exact: count.exact })
    }
}
