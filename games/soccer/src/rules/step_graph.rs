//! The free segments within reach of a turn, for a client that knows no rules.

use std::collections::HashMap;

use quadrille_core::{Effect, StepGraph, StepNode};

use super::Soccer;
use super::board::Direction;
use super::pitch::Barrier;

pub(crate) fn step_graph(game: &Soccer) -> StepGraph {
    let mut graph = StepGraph::default();
    if game.play.standing.result.is_some() {
        return graph;
    }
    let points = game.play.board.reach().points;
    let numbers = points.iter().copied().zip(0..).collect();
    graph.nodes = points.iter().map(|&point| node(game, point, &numbers)).collect();
    let first_turn = game.trail.last().is_none_or(|kick| kick.ply == 0);
    graph.prompt = Some(if first_turn { "soccer-first-kick" } else { "soccer-kick" });
    graph.dead_end = Some("soccer-dead-end");
    graph
}

fn node(game: &Soccer, point: usize, numbers: &HashMap<usize, u32>) -> StepNode {
    let board = &game.play.board;
    let mut node = StepNode::new(game.gesture(Effect::Stroke, point));
    if board.ends_turn(point) {
        node.ends = true;
        let own_goal = board.grid.scorer_at(point) == Some(game.play.standing.mover.opponent());
        node.warning = own_goal.then_some("soccer-own-goal");
        return node;
    }
    node.prompt = Some("soccer-bounce");
    node.refusal = Some("soccer-too-far");
    let (x, y) = board.grid.coordinates(point);
    for step in Direction::ALL {
        if board.is_free(point, step) {
            node.edges.push((numbers[&board.grid.neighbour(point, step)], Direction::write(&[step])));
        } else {
            let why = match game.pitch.barrier((x, y), step) {
                Some(Barrier::Outside) => "soccer-outside",
                Some(Barrier::Line) => "soccer-along-edge",
                None => "soccer-drawn",
            };
            node.refusals.push((game.on_paper((x + step.delta().0, y + step.delta().1)), why));
        }
    }
    node
}
