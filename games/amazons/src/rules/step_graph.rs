//! The next turn as a tree: from, to, arrow. All arrows onto one square share a node.

use quadrille_core::{Point, Rules, StepGraph, StepNode};

use super::grid::{Cell, Obstacle};
use super::scene::{centre, gesture};
use super::square::DIRECTIONS;
use super::{Amazons, Square, Stage, Step};

pub(super) fn build(position: &Amazons) -> StepGraph {
    let mut graph = StepGraph::default();
    if !position.is_over() {
        let mut builder = Builder { nodes: Vec::new(), final_nodes: vec![None; position.width() * position.height()] };
        builder.add_subtree(position, StepNode::default());
        graph.prompt = builder.nodes[0].prompt;
        graph.nodes = builder.nodes;
    }
    graph
}

struct Builder {
    nodes: Vec<StepNode>,
    /// By square.
    final_nodes: Vec<Option<u32>>,
}

impl Builder {
    fn add_subtree(&mut self, position: &Amazons, mut node: StepNode) -> u32 {
        let (prompt, refusal) = match position.stage {
            Stage::Start if position.is_placing() => ("amazons-place", "amazons-not-on-rim"),
            Stage::Start => ("amazons-pick", "amazons-not-your-amazon"),
            Stage::Picked { .. } => ("amazons-move", "amazons-not-in-line"),
            Stage::Moved { .. } => ("amazons-shoot", "amazons-out-of-shot"),
        };
        (node.prompt, node.refusal, node.refusals) = (Some(prompt), Some(refusal), refusals(position));
        let number = self.nodes.len();
        self.nodes.push(node);
        for step in position.legal_steps() {
            let node = || StepNode::new(gesture(position, step).expect("leaving is never listed"));
            let next = if let Step::Shoot(square) | Step::Place(square) = step {
                *self.final_nodes[position.grid.number(square)].get_or_insert_with(|| {
                    let mut node = node();
                    node.ends = true;
                    self.nodes.push(node);
                    self.nodes.len() as u32 - 1
                })
            } else {
                let mut after = position.clone();
                after.step(step).expect("a listed step is legal");
                self.add_subtree(&after, node())
            };
            self.nodes[number].edges.push((next, step.text()));
        }
        number as u32
    }
}

/// The squares that have a reason of their own not to come next.
fn refusals(position: &Amazons) -> Vec<(Point, &'static str)> {
    let grid = &position.grid;
    let refused: Vec<(Square, &str)> = match position.stage {
        Stage::Start if position.is_placing() => {
            grid.squares().filter(|&square| grid[square] != Cell::Empty).map(|at| (at, "amazons-occupied")).collect()
        }
        Stage::Start => {
            let stuck = grid.amazons(position.mover).filter(|&from| position.destinations(from).next().is_none());
            stuck.map(|at| (at, "amazons-cannot-move")).collect()
        }
        Stage::Picked { from } => {
            let reason = |to| match grid.obstacle(from, to) {
                Some(Obstacle::InTheWay(_)) => Some((to, "amazons-way-blocked")),
                Some(_) => Some((to, "amazons-occupied")),
                None => (!position.can_shoot_after(to)).then_some((to, "amazons-no-shot")),
            };
            DIRECTIONS.into_iter().flat_map(|direction| grid.line(from, direction)).filter_map(reason).collect()
        }
        Stage::Moved { from, .. } => Vec::from_iter(position.is_paper().then_some((from, "amazons-square-left"))),
    };
    refused.into_iter().map(|(square, reason)| (centre(position, square), reason)).collect()
}
