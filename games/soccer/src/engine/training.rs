//! The engine's insides, for `quadrille-train` alone. Nothing here is stable.

use std::sync::Arc;

pub use super::network::*;
pub use super::parameters::Parameters;
use super::tree::{NodeId, Tree};
pub use super::view::View;
use super::{Memory, SoccerEngine, value};
use crate::rules::board::Board;
use crate::rules::play::Play;

/// An engine with other settings, and another network than the built-in one if one is given.
pub fn engine_with(network: Option<Arc<Network>>, parameters: Parameters) -> SoccerEngine {
    SoccerEngine { network, parameters, ..SoccerEngine::default() }
}

/// What a search found out about one of the positions in its tree.
#[derive(Clone, Copy)]
pub struct Finding {
    /// How often the search came by.
    pub visits: u32,
    /// The mover's chance of winning, with a draw as half.
    pub chance: f32,
    /// Whether the chance is certain.
    pub proved: bool,
}

/// Empties the last search's tree. Each `wanted` position, the root first, goes to `keep` as it is and in a mirror.
/// A network that gives the odds of the next goal gets none before the last goal of a match.
pub fn harvest(
    engine: &mut SoccerEngine,
    mut wanted: impl FnMut(Finding) -> bool,
    mut keep: impl FnMut(Input, Finding),
) {
    let is_ripe = |memory: &&mut Memory| {
        let suits = memory.play.next_goal_wins() || memory.view == View::Match;
        suits && memory.tree.node(memory.tree.root).visits() > 0
    };
    let Some(memory) = engine.memory.as_mut().filter(is_ripe) else { return };
    let judge = &mut memory.workers[0].get_mut().expect("no search is running").ranking.judge;
    walk(&memory.tree, memory.tree.root, &memory.play, &mut |play, finding| {
        if wanted(finding) {
            keep(judge.input(play), finding);
            keep(judge.input(&mirrored(play)), finding);
        }
    });
    memory.tree.clear();
}

fn walk(tree: &Tree, id: NodeId, play: &Play, visit: &mut impl FnMut(&Play, Finding)) {
    let node = tree.node(id);
    if node.link().is_turn() && play.standing.result.is_none() {
        let chance = value::probability(if node.link().hands_over() { -node.value() } else { node.value() });
        visit(play, Finding { visits: node.visits(), chance, proved: value::is_proved(node.value()) });
    }
    for child in node.children().filter(|&child| tree.node(child).visits() > 0) {
        let mut after = play.clone();
        tree.for_each_step(tree.node(child).link(), |step| _ = after.step(step));
        walk(tree, child, &after, visit);
    }
}

fn mirrored(play: &Play) -> Play {
    let mut mirror = play.clone();
    let Board { free, ball, grid } = &mut mirror.board;
    for row in free[..grid.points()].chunks_mut(grid.columns) {
        row.reverse();
        // Direction d becomes 8 - d.
        row.iter_mut().for_each(|free| *free = free.reverse_bits().rotate_left(1));
    }
    *ball = *ball + grid.columns - 1 - 2 * (*ball % grid.columns);
    mirror
}
