//! From games to what each head should learn.

use anyhow::Result;
use fastrand::Rng;
use quadrille_amazons::Amazons;
use quadrille_amazons::training::{self, Inputs, TurnLeads, Weights};
use quadrille_core::Rules;

use crate::self_play::{Game, random_rank};

/// How much of each later surprise is passed back a turn: the λ of temporal-difference learning.
const HINDSIGHT: f32 = 0.75;

pub(crate) struct Sample {
    pub(crate) inputs: Inputs,
    /// The lead to predict, in turns.
    pub(crate) target: f32,
}

/// A search's view of a position, and who went on to win.
pub(crate) struct Forecast {
    /// Of the seats that were in.
    pub(crate) leads: Vec<f32>,
    pub(crate) contested: u16,
    /// An index into `leads`.
    pub(crate) winner: usize,
}

/// A game with the position before each ply.
pub(crate) struct Replay<'a> {
    game: &'a Game,
    positions: Vec<Amazons>,
}

fn seats_in(position: &Amazons) -> Vec<usize> {
    let out = position.status().out.unwrap_or_default();
    (0..position.seats()).filter(|&seat| out.iter().all(|out| out.index() != seat)).collect()
}

fn family(position: &Amazons) -> usize {
    Weights::family(seats_in(position).len(), position.is_paper())
}

impl Replay<'_> {
    pub(crate) fn of(game: &Game) -> Result<Replay<'_>> {
        let mut position = crate::start(&game.spec)?;
        let mut positions = Vec::new();
        for ply in &game.plies {
            positions.push(position.clone());
            ply.turn.as_ref().map(|turn| position.play(turn)).transpose()?;
        }
        Ok(Replay { game, positions })
    }

    /// Each ply's leads, corrected by what the searches after it found. What an experiment threw away is left out.
    fn hindsight(&self) -> Vec<TurnLeads> {
        let plies = &self.game.plies;
        let mut targets: Vec<_> = plies.iter().map(|ply| ply.leads).collect();
        for now in (0..plies.len().saturating_sub(1)).rev().filter(|&now| self.keeps_its_players(now)) {
            let expected = plies[if plies[now].is_best { now } else { now + 1 }].leads;
            targets[now] =
                std::array::from_fn(|seat| targets[now][seat] + HINDSIGHT * (targets[now + 1][seat] - expected[seat]));
        }
        targets
    }

    fn keeps_its_players(&self, ply: usize) -> bool {
        self.positions[ply].status().out == self.positions[ply + 1].status().out
    }

    /// Adds, by family, the position after each turn.
    pub(crate) fn sample_turns(&self, samples: &mut [Vec<Sample>; 4]) {
        for (ply, target) in self.hindsight().iter().skip(1).enumerate().filter(|(ply, _)| self.keeps_its_players(*ply))
        {
            let before = &self.positions[ply];
            let turn = self.game.plies[ply].turn.as_ref().and_then(|turn| before.read_turn(turn).ok());
            let inputs = training::inputs_after(before, &turn.unwrap_or_default());
            samples[family(before)]
                .extend(inputs.into_iter().map(|inputs| Sample { target: target[inputs.seat], inputs }));
        }
    }

    /// Adds, by family, a queen move from each position, with what `weights` make of its best arrow.
    pub(crate) fn sample_moves(&self, weights: &Weights, random: &mut Rng, samples: &mut [Vec<Sample>; 4]) {
        for position in &self.positions {
            let sampled = training::inputs_before_arrow(position, weights, &mut |moves| random_rank(random, moves));
            let Some((inputs, target)) = sampled else { continue };
            samples[family(position)]
                .extend(inputs.into_iter().map(|inputs| Sample { target: target[inputs.seat], inputs }));
        }
    }

    /// Adds, by family, the forecasts after the last experiment, up to where searches prove their results.
    pub(crate) fn sample_forecasts(&self, forecasts: &mut [Vec<Forecast>; 4]) {
        const FEWEST_CONTESTED: u16 = 8;
        let Some(result) = self.game.plies.last().map(|ply| ply.leads) else { return };
        for (ply, position) in self.game.plies.iter().zip(&self.positions).rev().take_while(|(ply, _)| ply.is_best) {
            let (seats, contested) = (seats_in(position), training::contested(position));
            let winner = (0..seats.len()).max_by(|&left, &right| result[seats[left]].total_cmp(&result[seats[right]]));
            if let Some(winner) = winner.filter(|_| contested >= FEWEST_CONTESTED) {
                let leads = seats.iter().map(|&seat| ply.leads[seat]).collect();
                forecasts[family(position)].push(Forecast { leads, contested, winner });
            }
        }
    }
}
