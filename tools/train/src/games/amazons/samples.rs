//! From a game to what each head should learn. Each sample comes with its family.

use fastrand::Rng;
use quadrille_amazons::training::{self, FULLY_OPEN, Inputs, OPENNESS, TurnLeads, Weights};
use quadrille_games::Rules;

use super::self_play::{Played, Ply, random_rank};
use crate::network::Sample;

/// How much of each later surprise is passed back a turn: the λ of temporal-difference learning.
const HINDSIGHT: f32 = 0.75;

/// The position after each turn.
pub fn after_turns(game: &Played) -> Vec<(usize, Sample)> {
    let mut samples = Vec::new();
    for (pair, leads) in game.plies.windows(2).zip(hindsight(&game.plies).into_iter().skip(1)) {
        let Ply { position, turn, .. } = &pair[0];
        if let Some(turn) = turn.as_ref().and_then(|turn| position.read_turn(turn).ok()).filter(|_| all_stay(pair)) {
            samples.extend(for_each_seat(&pair[0], training::inputs_after(position, &turn), leads));
        }
    }
    samples
}

/// A queen move from each position, with what `weights` make of its best arrow.
pub fn after_moves(game: &Played, weights: &Weights, rng: &mut Rng) -> Vec<(usize, Sample)> {
    let of_ply = |ply: &Ply| {
        let (inputs, leads) =
            training::inputs_before_arrow(&ply.position, weights, &mut |moves| random_rank(rng, moves))?;
        Some(for_each_seat(ply, inputs, leads))
    };
    game.plies.iter().filter_map(of_ply).flatten().collect()
}

fn for_each_seat(ply: &Ply, inputs: Vec<Inputs>, leads: TurnLeads) -> Vec<(usize, Sample)> {
    let sample = |Inputs { seat, board, amazons, own_amazons }| Sample {
        counts: board.into(),
        sets: [&amazons[..own_amazons], &amazons[own_amazons..]].map(|side| side.as_flattened().into()).into(),
        blend: i32::from(board[OPENNESS]).min(FULLY_OPEN) as f32 / FULLY_OPEN as f32,
        target: leads[seat],
        ..Sample::default()
    };
    inputs.into_iter().map(|inputs| (ply.family(), sample(inputs))).collect()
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
    pair[0].seats_in() == pair[1].seats_in()
}
