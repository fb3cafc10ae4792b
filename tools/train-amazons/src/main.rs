//! Self-play and training for the Amazons engine. See docs/amazons-engine.md.

mod calibrate;
mod duel;
mod fit;
mod network;
mod samples;
mod self_play;
mod survey;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, Parser};
use quadrille_amazons::Amazons;
use quadrille_amazons::training::Weights;
use quadrille_core::{Rules, Spec};

use crate::self_play::Batch;

/// Self-play and training for the Amazons engine
#[derive(Parser)]
enum Command {
    /// Play and fit, round after round. Run again to resume, or with more rounds to go on
    Train(Train),
    /// Play two settings of the engine against each other
    Duel(duel::Duel),
    /// Check win probabilities and time the count in self-play games
    Survey(survey::Survey),
}

#[derive(Args)]
struct Train {
    /// Holds each round's games and weights, and at the end amazons.bin
    folder: PathBuf,
    /// Go on from these weights, not from a plain territory count
    #[arg(long)]
    from: Option<PathBuf>,
    /// Play and fit only the games of three and four
    #[arg(long, requires = "from")]
    crowds: bool,
    /// Stop after this round
    #[arg(long, default_value_t = 1)]
    rounds: u64,
    /// Games in each round
    #[arg(long, default_value_t = 2_000)]
    games: u64,
    /// Positions evaluated for each turn
    #[arg(long, default_value_t = 5_000)]
    nodes: u64,
    /// How many of the latest rounds each fit learns from
    #[arg(long, default_value_t = 2)]
    window: u64,
    /// Passes over the samples
    #[arg(long, default_value_t = 8)]
    epochs: usize,
    /// Games that fit the win probability after the last round
    #[arg(long, default_value_t = 1_000)]
    calibration_games: u64,
    /// Positions evaluated for each turn of those
    #[arg(long, default_value_t = 6_000)]
    calibration_nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Train(train) => train.run(),
        Command::Duel(duel) => duel.run(),
        Command::Survey(survey) => survey.run(),
    }
}

impl Train {
    fn run(&self) -> Result<()> {
        fs::create_dir_all(&self.folder).with_context(|| format!("cannot create {}", self.folder.display()))?;
        let file = |round: u64, kind: &str| self.folder.join(format!("round-{round}.{kind}"));
        let mut weights = self.from.as_deref().map_or_else(|| Ok(fit::plain_territory()), read_weights)?;
        let (crowds, first) = (self.crowds, weights.clone());
        for round in 1..=self.rounds {
            if !file(round, "bin").exists() {
                let seed = self.seed << 48 | round << 32;
                let batch = Batch { games: self.games, nodes: self.nodes, seed, experiments: true, crowds };
                self_play::fill(&file(round, "jsonl"), &weights, batch)?;
                let mut games = Vec::new();
                for earlier in round.saturating_sub(self.window) + 1..=round {
                    games.extend(self_play::read(&file(earlier, "jsonl"))?);
                }
                eprintln!("round {round}: fitting to {} games", games.len());
                fit::fit(&mut weights, &games, self.epochs, seed)?;
                self.keep_others(&mut weights, &first);
                // A file under its final name is whole, so that an interrupted run resumes.
                fs::write(file(round, "part"), weights.to_bytes())?;
                fs::rename(file(round, "part"), file(round, "bin"))?;
            }
            weights = read_weights(&file(round, "bin"))?;
        }
        let (games, nodes) = (self.calibration_games, self.calibration_nodes);
        let path = file(self.rounds, "calibration.jsonl");
        self_play::fill(&path, &weights, Batch { games, nodes, seed: self.seed << 48, experiments: false, crowds })?;
        calibrate::calibrate(&mut weights, &self_play::read(&path)?)?;
        self.keep_others(&mut weights, &first);
        Ok(fs::write(self.folder.join("amazons.bin"), weights.to_bytes())?)
    }

    /// Crowded games end as games of two, but are too few of those to learn from.
    fn keep_others(&self, weights: &mut Weights, first: &Weights) {
        for family in [false, true].map(|paper| Weights::family(2, paper)).into_iter().filter(|_| self.crowds) {
            weights.models[family] = first.models[family].clone();
        }
    }
}

fn read_weights(path: &Path) -> Result<Weights> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Weights::from_bytes(&bytes).with_context(|| format!("{} holds no weights of this format", path.display()))
}

fn start(spec: &str) -> Result<Amazons> {
    Ok(Amazons::from_spec(&Spec::parse(spec)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interrupted_run_resumes_to_the_same_weights() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let train = Train {
            folder: folder.path().into(),
            from: None,
            crowds: false,
            rounds: 1,
            games: 12,
            nodes: 200,
            window: 1,
            epochs: 1,
            calibration_games: 4,
            calibration_nodes: 200,
            seed: 3,
        };
        let (games, weights) = (folder.path().join("round-1.jsonl"), folder.path().join("round-1.bin"));
        train.run()?;
        let (all_games, fitted) = (fs::read(&games)?, read_weights(&weights)?);
        assert_ne!(fitted, fit::plain_territory());

        fs::remove_file(&weights)?;
        fs::write(&games, &all_games[..all_games.len() / 2])?;
        train.run()?;
        assert_eq!(fs::read(&games)?, all_games);
        assert_eq!(read_weights(&weights)?, fitted);
        Ok(())
    }
}
