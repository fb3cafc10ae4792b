//! Games of the engine against itself, one JSON line each.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use fastrand::Rng;
use quadrille_amazons::training::{self, Parameters, TurnLeads, Weights};
use quadrille_core::{Limits, Rules};
use serde::{Deserialize, Serialize};

/// The games that are played, each with its share.
const MIX: &[(&str, u32)] = &[
    ("size=10x10", 70),
    ("size=8x8", 110),
    ("size=9x7", 8),
    ("size=6x6", 16),
    ("size=5x6", 20),
    ("size=5x5", 12),
    ("size=4x7", 10),
    ("size=13x12", 1),
    ("paper", 36),
    ("size=8x8,paper", 30),
    ("size=6x6,paper", 20),
    ("size=13x12,paper", 1),
    ("players=3", 1),
    ("players=4", 1),
    ("size=8x8,players=3", 4),
    ("size=8x8,players=4", 4),
    ("paper,players=3", 7),
    ("paper,players=4", 7),
    ("size=8x8,paper,players=3", 4),
    ("size=8x8,paper,players=4", 4),
];

#[derive(Deserialize, Serialize)]
pub(crate) struct Game {
    pub(crate) spec: String,
    pub(crate) plies: Vec<Ply>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Ply {
    /// What the search made of the position.
    pub(crate) leads: TurnLeads,
    /// None in the separated position that ends a game.
    pub(crate) turn: Option<String>,
    /// Whether the turn was the search's choice rather than an experiment.
    pub(crate) is_best: bool,
}

/// How a batch of games is played.
#[derive(Clone, Copy)]
pub(crate) struct Batch {
    pub(crate) games: u64,
    pub(crate) nodes: u64,
    pub(crate) seed: u64,
    /// Whether poor turns are tried after the opening too.
    pub(crate) experiments: bool,
    /// Whether only games of three and four are played.
    pub(crate) crowds: bool,
}

/// Plays until the file holds the batch. Each game depends only on the seed and its number.
pub(crate) fn fill(path: &Path, weights: &Weights, batch: Batch) -> Result<()> {
    let mut file = OpenOptions::new().create(true).append(true).open(path)?;
    let written = fs::read(path)?;
    let whole_lines = written.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
    file.set_len(whole_lines as u64)?;
    let weights = Arc::new(weights.clone());
    let wanted = MIX.iter().filter(|(options, _)| !batch.crowds || options.contains("players"));
    let mix: Vec<_> = wanted.flat_map(|&(options, share)| (0..share).map(move |_| options)).collect();
    for number in written.iter().filter(|&&byte| byte == b'\n').count() as u64..batch.games {
        let mut random = Rng::with_seed(batch.seed + number);
        let spec = format!("amazons:{}", mix[random.usize(..mix.len())]);
        let game = play(spec, &weights, batch, &mut random)?;
        file.write_all((serde_json::to_string(&game)? + "\n").as_bytes())?;
    }
    Ok(())
}

pub(crate) fn read(path: &Path) -> Result<Vec<Game>> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let game =
        |(line, number)| serde_json::from_str(line).with_context(|| format!("{}, line {number}", path.display()));
    text.lines().zip(1..).map(game).collect()
}

/// A rank below `limit`, the small ones the likeliest.
pub(crate) fn random_rank(random: &mut Rng, limit: usize) -> usize {
    let ceiling = 2 << random.u32(..=limit.ilog2());
    random.usize(..limit.min(ceiling))
}

fn play(spec: String, weights: &Arc<Weights>, batch: Batch, random: &mut Rng) -> Result<Game> {
    let mut position = crate::start(&spec)?;
    let mut engine = training::engine(weights.clone(), Parameters::default());
    let mut limits = Limits::for_nodes(batch.nodes);
    limits.seed = random.u64(..);
    let mut plies: Vec<Ply> = Vec::new();
    while let Some(mover) = position.status().to_move {
        // Experiments teach the evaluation about poor turns. The leader makes most, which keeps games close.
        let lead = plies.last().map_or(0.0, |ply| ply.leads[mover.index()]);
        let chance = match plies.len() {
            ..4 => 0.9,
            _ if batch.experiments => (0.08 + 0.05 * lead).clamp(0.04, 0.5),
            _ => 0.0,
        };
        let rank = if random.f32() < chance { random_rank(random, 255) } else { 0 };
        let (leads, turn) = training::analyse(&mut engine, &position, &limits, rank);
        plies.push(Ply { leads, turn: turn.clone(), is_best: rank == 0 });
        let Some(turn) = turn else { break };
        position.play(&turn)?;
    }
    Ok(Game { spec, plies })
}
