//! The speeds that `quadrille bench` reports.

use std::hint::black_box;
use std::time::Duration;

use quadrille_core::{Engine, Limits, Rules, Spec, Speed};
use quadrille_search::{VectorPath, measure};

use super::AmazonsEngine;
use super::evaluation::{BATCH, Evaluator, Weights};
use crate::Amazons;
use crate::rules::board::{Position, with_position};

pub(super) fn speeds(spec: &str, time: Duration) -> [Speed; 3] {
    let positions = opening(spec);
    let mut next = positions.iter().cycle();
    let mut next = || next.next().expect("a cycle does not end");
    let weights = Weights::built_in();
    let evaluator = Evaluator { weights: &weights, path: VectorPath::in_use() };
    let mut engine = AmazonsEngine::default();
    let limits = Limits::for_time(time / positions.len() as u32);
    [
        measure(spec, "turns", time, || next().perft(2)),
        measure(spec, "evaluations", time, || with_position!(next(), |position| evaluate(&position, evaluator))),
        measure(spec, "nodes", time, || engine.think(next(), &limits, &mut |_| ()).nodes),
    ]
}

/// Every third position of a game's first 24 turns.
fn opening(spec: &str) -> Vec<Amazons> {
    let mut position = Spec::parse(spec).and_then(|spec| Amazons::from_spec(&spec)).expect("the spec is good");
    let mut random = fastrand::Rng::with_seed(1);
    let positions = (0..24).map_while(|_| {
        let before = position.clone();
        position.play(&before.random_turn(&mut |choices| random.u32(..choices as u32) as usize)?).ok()?;
        Some(before)
    });
    positions.step_by(3).collect()
}

fn evaluate<const W: usize>(position: &Position<W>, evaluator: Evaluator) -> u64 {
    let (mut turns, mut leads) = (Vec::new(), Vec::new());
    position.for_each_change(|start| position.for_each_turn_with(start, |turn| turns.push(turn)));
    turns.chunks(BATCH).for_each(|batch| evaluator.score(position, batch, &mut leads));
    black_box(leads).len() as u64
}
