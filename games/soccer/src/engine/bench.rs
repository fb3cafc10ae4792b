//! Speeds, over the positions of one seeded game.

use std::time::Duration;

use quadrille_core::{Engine, Level, Limits, Rules, Spec, Speed};
use quadrille_search::measure;

use super::SoccerEngine;
use super::ranking::Ranking;
use super::view::View;
use crate::Soccer;

const TURNS_LISTED: usize = 96;

pub(super) fn speeds(spec: &str, time: Duration) -> [Speed; 3] {
    let positions = sample_game(spec);
    let mut ranking = Ranking::new(&positions[0], &View::of(&positions[0].pitch).eye());
    let mut verdicts = Vec::new();
    let mut list = |position: &Soccer, evaluate: bool| {
        let (play, next) = (&position.play, position.play.standing.mover.opponent());
        ranking.turns.generate(&play.board, TURNS_LISTED);
        if evaluate {
            verdicts.clear();
            ranking.judge.judge(play, &ranking.turns, ranking.turns.listed(), next, &mut verdicts);
        }
        ranking.turns.listed().len() as u64
    };
    let mut engine = SoccerEngine::default();
    let mut search = |position| engine.think(position, &Limits::for_nodes(20_000), &mut |_| {}).nodes;
    [
        measure(spec, "turns", time, || positions.iter().map(|position| list(position, false)).sum()),
        measure(spec, "evaluations", time, || positions.iter().map(|position| list(position, true)).sum()),
        // Backward, so that no search inherits a tree.
        measure(spec, "nodes", time, || positions.iter().rev().map(&mut search).sum()),
    ]
}

fn sample_game(spec: &str) -> Vec<Soccer> {
    let mut position = Spec::parse(spec).and_then(|spec| Soccer::from_spec(&spec)).expect("a valid spec");
    let mut limits = Limits::for_nodes(u64::MAX);
    limits.level = Level::new(7).expect("a level");
    let mut engine = SoccerEngine::default();
    let mut positions = Vec::new();
    while !position.status().over {
        positions.push(position.clone());
        let advice = engine.think(&position, &limits, &mut |_| {});
        position.play(&advice.turn).expect("the engine's turns are legal");
    }
    positions
}
