//! The learning loop: play, learn from the recent games, save, and again.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, ensure};
use fastrand::Rng;
use quadrille_search::VectorPath;
use quadrille_soccer::training::View;

use crate::gradient::Learner;
use crate::model::Model;
use crate::self_play::{Sample, SelfPlay, Settings};

const BATCH: usize = 4096;
const SAMPLES_PER_ROUND: usize = 100_000;
const ROUNDS_PER_SAVE: u32 = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where checkpoint.bin and network.bin are kept
    folder: PathBuf,
    /// Learn the network for other pitches than the standard one
    #[arg(long)]
    window: bool,
    /// Stop after this round; each round plays for 100,000 new samples
    #[arg(long)]
    rounds: u32,
    #[command(flatten)]
    self_play: Settings,
    /// How many rounds of samples are remembered
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    remember: u16,
    /// How often each sample is learned from, on average
    #[arg(long, default_value_t = 1)]
    replay: usize,
    /// The learning rate in the first round played
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// The learning rate in the last round
    #[arg(long, default_value_t = 0.0001)]
    final_rate: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn learn(arguments: &Arguments) -> anyhow::Result<()> {
    let folder = &arguments.folder;
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let mut learner = Learner::new(resume(&folder.join("checkpoint.bin"), arguments.seed)?);
    let view = if arguments.window { View::Window } else { View::Standard };
    let (first_round, started) = (learner.model.rounds, Instant::now());
    let mut remembered: Vec<Vec<Sample>> = Vec::new();
    for round in first_round..arguments.rounds {
        let mut rng = Rng::with_seed(arguments.seed << 32 | u64::from(round));
        let mut self_play = SelfPlay::new(Arc::new(learner.network.clone()), view, arguments.self_play);
        let (mut samples, mut games) = (Vec::with_capacity(SAMPLES_PER_ROUND * 11 / 10), 0);
        while samples.len() < SAMPLES_PER_ROUND {
            self_play.play_game(&mut rng, &mut samples);
            games += 1;
        }
        remembered.insert(0, samples);
        remembered.truncate(arguments.remember.into());

        let progress = (round - first_round) as f32 / (arguments.rounds - first_round) as f32;
        let rate = arguments.rate + progress * (arguments.final_rate - arguments.rate);
        // While few rounds are remembered, fewer steps keep the network from learning them by heart.
        let steps = (arguments.replay.min(remembered.len()) * SAMPLES_PER_ROUND).div_ceil(BATCH);
        let mut error = 0.0;
        for _ in 0..steps {
            let pick = |_| {
                let samples = &remembered[rng.usize(..remembered.len())];
                samples[rng.usize(..samples.len())]
            };
            let batch: Vec<_> = (0..BATCH).map(pick).collect();
            error += learner.learn(VectorPath::in_use(), &batch, rate) / steps as f32;
        }
        learner.model.rounds = round + 1;
        if learner.model.rounds.is_multiple_of(ROUNDS_PER_SAVE) || learner.model.rounds == arguments.rounds {
            save(folder, "checkpoint.bin", bytemuck::bytes_of(&*learner.model))?;
            save(folder, "network.bin", &learner.network.to_bytes())?;
            let seconds = started.elapsed().as_secs();
            eprintln!("round {}: {games} games, error {:.4}, {seconds} s", round + 1, error.sqrt());
        }
    }
    Ok(())
}

fn resume(checkpoint: &Path, seed: u64) -> anyhow::Result<Box<Model>> {
    let mut model = Model::random(&mut Rng::with_seed(seed));
    match std::fs::read(checkpoint) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        read => {
            let bytes = read.with_context(|| format!("cannot read {}", checkpoint.display()))?;
            ensure!(bytes.len() == size_of::<Model>(), "{} is no checkpoint of this network", checkpoint.display());
            bytemuck::bytes_of_mut(&mut *model).copy_from_slice(&bytes);
        }
    }
    Ok(model)
}

/// Replaces a file in one step, so that a run can be ended at any moment.
fn save(folder: &Path, name: &str, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || -> std::io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.persist(folder.join(name))?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", folder.join(name).display()))
}
