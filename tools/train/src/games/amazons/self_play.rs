//! Games of the engine against itself.

use std::sync::Arc;

use anyhow::Result;
use fastrand::Rng;
use quadrille_amazons::Amazons;
use quadrille_amazons::training::{self, Parameters, TurnLeads, Weights};
use quadrille_games::{Limits, Rules, Status};

use crate::games::start;

/// The games that are played, each with its share.
const MIX: &[(&str, u32)] = &[
    ("size=10x10", 110),
    ("size=8x8", 100),
    ("size=9x7", 4),
    ("size=6x6", 12),
    ("size=5x6", 16),
    ("size=6x4", 8),
    ("size=4x7", 8),
    ("size=13x12", 1),
    ("paper", 80),
    ("size=8x8,paper", 20),
    ("size=6x6,paper", 10),
    ("size=13x12,paper", 1),
    ("players=3", 1),
    ("players=4", 1),
    ("size=8x8,players=3", 3),
    ("size=8x8,players=4", 3),
    ("paper,players=3", 6),
    ("paper,players=4", 14),
    ("size=8x8,paper,players=3", 2),
    ("size=8x8,paper,players=4", 2),
];

/// A game up to its first separated position.
pub struct Played {
    pub plies: Vec<Ply>,
}

pub struct Ply {
    pub position: Amazons,
    /// What the search made of the position.
    pub leads: TurnLeads,
    pub is_proved: bool,
    /// None in the separated position.
    pub turn: Option<String>,
    /// Whether the turn was the search's choice rather than an experiment.
    pub is_best: bool,
    pub seats_in: Vec<usize>,
}

impl Ply {
    pub fn family(&self) -> usize {
        Weights::family(self.seats_in.len(), self.position.is_paper())
    }
}

/// One of the mix, or with `crowds` of its games of three and four.
pub fn random_start(crowds: bool, rng: &mut Rng) -> Result<Amazons> {
    let wanted = MIX.iter().filter(|(options, _)| !crowds || options.contains("players"));
    let mix: Vec<_> = wanted.flat_map(|&(options, share)| (0..share).map(move |_| options)).collect();
    start(&format!("amazons:{}", mix[rng.usize(..mix.len())]))
}

/// A rank below `limit`, the small ones the likeliest.
pub fn random_rank(rng: &mut Rng, limit: usize) -> usize {
    let ceiling = 2 << rng.u32(..=limit.ilog2());
    rng.usize(..limit.min(ceiling))
}

impl Played {
    /// With `experiments`, poor turns are tried after the opening too.
    pub fn new(
        mut position: Amazons,
        weights: &Arc<Weights>,
        nodes: u64,
        experiments: bool,
        rng: &mut Rng,
    ) -> Result<Played> {
        let mut engine = training::engine(weights.clone(), Parameters::default());
        let mut limits = Limits::for_nodes(nodes);
        limits.seed = rng.u64(..);
        let mut plies: Vec<Ply> = Vec::new();
        while let Status { to_move: Some(mover), out, .. } = position.status() {
            let is_in = |seat: &usize| out.iter().flatten().all(|out| out.index() != *seat);
            let seats_in = (0..position.seats()).filter(is_in).collect();
            // Experiments teach the evaluation about poor turns. The leader makes most, which keeps games close.
            let lead = plies.last().map_or(0.0, |ply| ply.leads[mover.index()]);
            let chance = match plies.len() {
                ..4 => 0.9,
                _ if experiments => (0.08 + 0.05 * lead).clamp(0.04, 0.5),
                _ => 0.0,
            };
            let rank = if rng.f32() < chance { random_rank(rng, 255) } else { 0 };
            let training::Analysis { leads, is_proved, turn } =
                training::analyse(&mut engine, &position, &limits, rank);
            plies.push(Ply {
                position: position.clone(),
                leads,
                is_proved,
                turn: turn.clone(),
                is_best: rank == 0,
                seats_in,
            });
            let Some(turn) = turn else { break };
            position.play(&turn)?;
        }
        Ok(Played { plies })
    }
}
