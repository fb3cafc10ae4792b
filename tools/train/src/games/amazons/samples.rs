//! From a game to what the networks should learn. Each sample comes with the network that it is for.

use fastrand::Rng;
use quadrille_amazons::training::{self, AmazonInputs, FULLY_OPEN, Inputs, OPENNESS, TurnLeads, Weights};
use quadrille_games::Rules;

use super::networks::Part;
use super::self_play::{Played, Ply, random_rank};
use crate::network::{Sample, Set};

/// How much of each later surprise is passed back a turn: the λ of temporal-difference learning.
const HINDSIGHT: f32 = 0.8;

/// The position after each turn.
pub fn after_turns(game: &Played) -> Vec<(Part, Sample)> {
    let mut samples = Vec::new();
    for (pair, leads) in game.plies.windows(2).zip(hindsight(&game.plies).into_iter().skip(1)) {
        let Ply { position, turn, .. } = &pair[0];
        if let Some(turn) = turn.as_ref().and_then(|turn| position.read_turn(turn).ok()).filter(|_| all_stay(pair)) {
            samples.extend(for_each_seat(&pair[0], false, training::inputs_after(position, &turn), leads));
        }
    }
    samples
}

/// A queen move from each position, with what `weights` make of its best arrow.
pub fn after_moves(game: &Played, weights: &Weights, rng: &mut Rng) -> Vec<(Part, Sample)> {
    let of_ply = |ply: &Ply| {
        let (inputs, leads) =
            training::inputs_before_arrow(&ply.position, weights, &mut |moves| random_rank(rng, moves))?;
        Some(for_each_seat(ply, true, inputs, leads))
    };
    game.plies.iter().filter_map(of_ply).flatten().collect()
}

/// Queen moves and arrows from some of the positions, with how near the best `weights` put them.
pub fn choices(game: &Played, weights: &Weights, rng: &mut Rng) -> Vec<(Part, Sample)> {
    /// Each of these positions has all its queen moves evaluated, so one in so many gives as many samples.
    const SPACING: usize = 8;
    /// The turns that a change may be behind the best and still count for 1/e as much.
    const TOLERANCE: f32 = 0.5;
    let mut samples = Vec::new();
    for ply in game.plies.iter().filter(|ply| ply.turn.is_some()).skip(rng.usize(..SPACING)).step_by(SPACING) {
        let mut choose_rank = |changes| if rng.bool() { random_rank(rng, changes) } else { rng.usize(..changes) };
        let choices = training::choices(&ply.position, weights, SPACING, &mut choose_rank);
        for (owes_arrow, choices) in [false, true].into_iter().zip(choices) {
            let part = Part { family: ply.family(), owes_arrow, is_policy: true };
            samples.extend(choices.into_iter().map(|(counts, behind)| {
                (part, Sample { counts: counts.into(), target: (-behind / TOLERANCE).exp(), ..Sample::default() })
            }));
        }
    }
    samples
}

fn for_each_seat(ply: &Ply, owes_arrow: bool, inputs: Vec<Inputs>, leads: TurnLeads) -> Vec<(Part, Sample)> {
    let set = |side: Vec<AmazonInputs>| Set {
        counts: Vec::from_iter(side.iter().map(|amazon| amazon.counts)).into_flattened().into(),
        flags: Vec::from_iter(side.iter().map(|amazon| amazon.squares)).into_flattened().into(),
    };
    let sample = |Inputs { seat, board, amazons }| Sample {
        counts: board.into(),
        sets: amazons.map(set).into(),
        blend: i32::from(board[OPENNESS]).min(FULLY_OPEN) as f32 / FULLY_OPEN as f32,
        target: leads[seat],
        ..Sample::default()
    };
    let part = Part { family: ply.family(), owes_arrow, is_policy: false };
    inputs.into_iter().map(|inputs| (part, sample(inputs))).collect()
}

/// Each ply's leads, corrected by what the searches after it found. What an experiment threw away is left out.
fn hindsight(plies: &[Ply]) -> Vec<TurnLeads> {
    let mut targets: Vec<_> = plies.iter().map(|ply| ply.leads).collect();
    for (now, pair) in plies.windows(2).enumerate().rev().filter(|(_, pair)| all_stay(pair)) {
        let expected = pair[usize::from(!pair[0].is_best)].leads;
        targets[now] =
            std::array::from_fn(|seat| targets[now][seat] + HINDSIGHT * (targets[now + 1][seat] - expected[seat]));
    }
    targets
}

/// Whether nobody goes out between two plies.
fn all_stay(pair: &[Ply]) -> bool {
    pair[0].seats_in == pair[1].seats_in
}
