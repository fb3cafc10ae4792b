//! Reads the best turns out of the tree and puts them into words.

use std::ops::ControlFlow;

use quadrille_core::{Advice, Level, Limits, Line, Proof};

use super::parameters::Parameters;
use super::solver::Solved;
use super::tree::{NodeId, Tree};
use super::turns::scramble;
use super::value::{self, WIN};
use crate::rules::board::Direction;
use crate::rules::play::Play;

/// How much worse than the best a turn may look and still be chosen by a level that searches.
/// Without it such a level would play the same game every time.
const WHIM: f32 = 0.04;

const LONGEST_LINE: usize = 24;

/// A turn, the replies expected, and the value for the mover.
pub(crate) struct Candidate {
    pub turns: Vec<Vec<Direction>>,
    pub value: f32,
    /// Whether it is proved to draw, which no value says.
    pub draws: bool,
}

impl Candidate {
    pub fn of(turn: Vec<Direction>, value: f32) -> Candidate {
        Candidate { turns: vec![turn], value, draws: false }
    }
}

/// The turns tried from a node, best first. `liking` is added to the value of those not proved.
fn ranked_turns(tree: &Tree, id: NodeId, parameters: &Parameters, liking: impl Fn(NodeId) -> f32) -> Vec<NodeId> {
    let merit = |id: NodeId| {
        let node = tree.node(id);
        let doubt = parameters.caution / (node.visits() as f32 + 1.0).sqrt();
        node.value() + if value::is_proved(node.value()) { 0.0 } else { liking(id) - doubt }
    };
    // Other threads may change the values, so each is read once.
    let mut turns: Vec<_> = tree.turns(id).into_iter().map(|id| (merit(id), id)).collect();
    turns.sort_by(|one, other| other.0.total_cmp(&one.0));
    turns.into_iter().map(|(_, id)| id).collect()
}

pub(crate) fn candidates(tree: &Tree, parameters: &Parameters, limits: &Limits, swing: f32) -> Vec<Candidate> {
    let whim = if limits.level == Level::FULL { 0.0 } else { swing * WHIM };
    let liking =
        |id: NodeId| whim * f32::from(scramble(scramble(limits.seed) ^ id as u64) as u16) / f32::from(u16::MAX);
    let candidate = |first: NodeId| {
        let line =
            std::iter::successors(Some(first), |&id| ranked_turns(tree, id, parameters, |_| 0.0).first().copied());
        let turns = line.take(LONGEST_LINE).map(|id| tree.steps(id)).collect();
        Candidate { turns, value: tree.node(first).value(), draws: false }
    };
    ranked_turns(tree, tree.root, parameters, liking).into_iter().take(limits.lines.max(1)).map(candidate).collect()
}

/// A turn for when every turn tried concedes: the one that leaves the opponent most to find.
pub(crate) fn last_resort(play: &Play, proved: bool) -> Candidate {
    let (board, opponent) = (&play.board, play.standing.mover.opponent());
    let reach = board.reach();
    let length_of_reply = |way: &Vec<Direction>| {
        let mut after = board.clone();
        way.iter().for_each(|&step| after.kick(step));
        let reach = after.reach();
        reach.goal_for(&board.grid, opponent).map_or(usize::MAX, |goal| reach.steps_back(&board.grid, goal).count())
    };
    let ends = reach.points.iter().filter(|&&point| board.is_fresh(point));
    let way = ends.take(64).map(|&end| reach.way_to(&board.grid, end)).max_by_key(length_of_reply);
    // An own goal costs one goal, and getting stuck may cost the game.
    let own_goal = || board.shot(opponent);
    let any_turn = || {
        let mut turn = Vec::new();
        let _ = play.clone().walk_turns(&mut Vec::new(), &mut |steps| {
            turn = steps.to_vec();
            ControlFlow::Break(())
        });
        turn
    };
    Candidate::of(way.or_else(own_goal).unwrap_or_else(any_turn), if proved { -WIN } else { -0.999 })
}

pub(crate) fn advice(candidates: &[Candidate], nodes: u64) -> Advice {
    let line = |candidate: &Candidate| {
        let turns = candidate.turns.iter().map(|steps| Direction::write(steps)).collect();
        let proved = if candidate.draws { Some(Proof::Draw) } else { value::proof(candidate.value) };
        Line::new(turns, value::probability(candidate.value), proved)
    };
    Advice::new(candidates.iter().map(line).collect(), nodes)
}

/// Corrects a search's candidates by what the solver proved.
pub(crate) fn overrule(candidates: &mut Vec<Candidate>, solved: &Solved) {
    let ceiling = match solved.proof {
        Proof::Win => WIN,
        Proof::Draw => 0.0,
        Proof::Loss => -WIN,
    };
    candidates.iter_mut().for_each(|candidate| candidate.value = candidate.value.min(ceiling));
    if let Some(turn) = &solved.turn {
        candidates.retain(|candidate| candidate.turns[0] != *turn);
        candidates.insert(0, Candidate { draws: solved.proof == Proof::Draw, ..Candidate::of(turn.clone(), ceiling) });
    }
}
