//! The learning loop: play, learn from the recent games, and again.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::value_parser;
use fastrand::Rng;
use quadrille_search::VectorPath;
use rayon::prelude::*;

use crate::folder::{Checkpoint, Folder, Replay};
use crate::network::{Network, Sample};
use crate::self_play::play_games;
use crate::trainee::Trainee;

/// About how many of a round's samples each network is tested on, before it learns from them.
const TESTED: usize = 4096;

#[derive(clap::Args)]
pub struct Learn<T: Trainee> {
    /// Holds the checkpoint, and the result as network.bin
    folder: PathBuf,
    /// Start from this network, unless the folder has a checkpoint
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The last round
    #[arg(long)]
    rounds: u32,
    /// Save and stop with the first round that ends after this many seconds
    #[arg(long, value_name = "SECONDS")]
    pause_after: Option<u64>,
    /// Seconds between checkpoints
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    save_every: u64,
    /// Games in each round
    #[arg(long, default_value = T::DEFAULTS.games, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Nodes searched for each turn
    #[arg(long, default_value = T::DEFAULTS.nodes, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The most rounds whose samples are learned from
    #[arg(long, default_value = T::DEFAULTS.remember, value_parser = value_parser!(u32).range(1..))]
    remember: u32,
    /// How often each sample is learned from, on average
    #[arg(long, default_value = T::DEFAULTS.replay, value_parser = value_parser!(u32).range(1..))]
    replay: u32,
    /// Samples in each step
    #[arg(long, default_value = T::DEFAULTS.batch, value_parser = value_parser!(u32).range(1..=1 << 20))]
    batch: u32,
    /// The learning rate in round 1
    #[arg(long, default_value = T::DEFAULTS.rate, value_parser = share)]
    rate: f32,
    /// The learning rate in the last round
    #[arg(long, default_value_t = 0.0001, value_parser = share)]
    final_rate: f32,
    /// With the same flags and seed, a run gives the same network
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    trainee: T,
}

/// Reads a flag's number from 0 to 1.
pub fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("it must be a number from 0 to 1")
}

/// What one network did in a round.
#[derive(Default)]
struct Effort {
    tested: usize,
    squared_error: f32,
    learned: usize,
}

impl<T: Trainee> Learn<T> {
    pub fn run(&self) -> Result<()> {
        let (started, mut folder) = (Instant::now(), Folder::open(&self.folder)?);
        let (mut checkpoint, mut replay) = folder.resume()?.map_or_else(|| self.start(), Ok)?;
        let fits = checkpoint.shapes == T::shapes();
        ensure!(fits, "the checkpoint in {} is of another network", self.folder.display());
        let mut saved = Instant::now();
        while checkpoint.rounds < self.rounds {
            self.round(&mut checkpoint, &mut replay)?;
            if self.pause_after.is_some_and(|seconds| started.elapsed().as_secs() >= seconds) {
                break;
            }
            if saved.elapsed().as_secs() >= self.save_every {
                folder.save(&checkpoint, &replay)?;
                saved = Instant::now();
            }
        }
        folder.save(&checkpoint, &replay)
    }

    fn start(&self) -> Result<(Checkpoint, Replay)> {
        let weights = T::to_bytes(&self.from.as_deref().map_or_else(|| Ok(T::untrained()), T::read)?);
        Ok((Checkpoint { shapes: T::shapes(), rounds: 0, weights, networks: vec![None; T::NETWORKS] }, Replay::new()))
    }

    fn round(&self, checkpoint: &mut Checkpoint, replay: &mut Replay) -> Result<()> {
        let (round, started) = (checkpoint.rounds + 1, Instant::now());
        let mut rng = Rng::with_seed(self.seed.rotate_left(32) ^ u64::from(round));
        let mut weights = Arc::new(T::from_bytes(&checkpoint.weights)?);
        let games = play_games(self.games, &mut rng, |rng| self.trainee.play(&weights, self.nodes, rng))?;
        let found: usize = games.iter().map(Vec::len).sum();
        let mut fresh: Vec<Vec<Sample>> = (0..T::NETWORKS).map(|_| Vec::new()).collect();
        games.into_iter().flatten().for_each(|(number, sample)| fresh[number].push(sample));
        replay.insert(round, fresh);
        // A young network improves fast, so its older samples are soon misleading.
        replay.retain(|earlier, _| round - earlier < self.remember.min(round.div_ceil(2)));
        let playing = started.elapsed();

        let rate = self.rate + (self.final_rate - self.rate) * (round - 1) as f32 / (self.rounds - 1).max(1) as f32;
        let generators: Vec<Rng> = (0..T::NETWORKS).map(|_| rng.fork()).collect();
        let teach = |(number, (network, rng))| self.teach(network, number, &weights, replay, rate, rng);
        let efforts: Vec<Effort> = checkpoint.networks.par_iter_mut().zip(generators).enumerate().map(teach).collect();
        for (number, network) in checkpoint.networks.iter().enumerate() {
            network.iter().for_each(|network| T::export(network, number, Arc::make_mut(&mut weights)));
        }
        (checkpoint.rounds, checkpoint.weights) = (round, T::to_bytes(&weights));

        let learned: usize = efforts.iter().map(|effort| effort.learned).sum();
        let error = |effort: &Effort| match effort.tested {
            0 => "-".to_owned(),
            tested => format!("{:.3}", (effort.squared_error / tested as f32).sqrt()),
        };
        let error = Vec::from_iter(efforts.iter().map(error)).join(" ");
        let learning = started.elapsed() - playing;
        eprintln!(
            "round {round}: {found} samples in {playing:.2?}, error {error}, {learned} learned in {learning:.2?}"
        );
        Ok(())
    }

    /// One round's steps of the network with this number. It waits until there are samples enough for a batch.
    fn teach(
        &self,
        network: &mut Option<Network>,
        number: usize,
        weights: &T::Weights,
        replay: &Replay,
        rate: f32,
        mut rng: Rng,
    ) -> Effort {
        let (path, batch) = (VectorPath::in_use(), self.batch as usize);
        let mut rounds: Vec<&[Sample]> = replay.values().map(|round| &round[number][..]).collect();
        let fresh = rounds.last().copied().unwrap_or_default();
        rounds.retain(|samples| !samples.is_empty());
        if rounds.iter().map(|samples| samples.len()).sum::<usize>() < batch {
            return Effort::default();
        }
        let network = network.get_or_insert_with(|| {
            let mut network =
                Network::new(T::shape(number), &Vec::from_iter(rounds.iter().copied().flatten()), &mut rng);
            T::import(weights, number, &mut network);
            network
        });
        let tested: Vec<_> = fresh.iter().step_by(1 + fresh.len() / TESTED).collect();
        let squared_error = network.squared_error(path, &tested);
        network.fit_baseline(path, &rounds, rate);
        // While there are few samples, fewer steps keep the network from learning them by heart.
        let round = replay.last_key_value().map_or(0, |(round, _)| *round);
        let steps = (round.min(self.replay) as usize * fresh.len()).div_ceil(batch);
        for _ in 0..steps {
            let pick = |_| {
                let samples = rounds[rng.usize(..rounds.len())];
                &samples[rng.usize(..samples.len())]
            };
            network.learn(path, &Vec::from_iter((0..batch).map(pick)), rate);
        }
        Effort { tested: tested.len(), squared_error, learned: steps * batch }
    }
}
