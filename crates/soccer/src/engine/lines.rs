//! Reads the best turns out of the tree and puts them into words.

use quadrille_core::{Advice, Level, Limits, Line, Proof};

use super::levels::WHIM;
use super::parameters::Parameters;
use super::tree::{NodeId, Tree};
use super::turns::scramble;
use super::value::{self, WIN};
use crate::board::Direction;
use crate::play::Play;

const LONGEST_LINE: usize = 24;

/// A turn, the replies expected, and the value for the mover of playing for the next goal this way.
pub(crate) struct Candidate {
    pub turns: Vec<Vec<Direction>>,
    pub value: f32,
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

pub(crate) fn candidates(tree: &Tree, parameters: &Parameters, limits: &Limits) -> Vec<Candidate> {
    let whim = if limits.level == Level::FULL { 0.0 } else { WHIM };
    let liking =
        |id: NodeId| whim * f32::from(scramble(scramble(limits.seed) ^ id as u64) as u16) / f32::from(u16::MAX);
    let candidate = |first: NodeId| {
        let line =
            std::iter::successors(Some(first), |&id| ranked_turns(tree, id, parameters, |_| 0.0).first().copied());
        Candidate { turns: line.take(LONGEST_LINE).map(|id| tree.steps(id)).collect(), value: tree.node(first).value() }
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
    let own_goal = || Some(reach.way_to(&board.grid, reach.goal_for(&board.grid, opponent)?));
    let into_dead_end = || {
        let mut after = board.clone();
        let steps =
            std::iter::from_fn(|| Direction::each_in(after.free[after.ball]).next().inspect(|&step| after.kick(step)));
        steps.collect()
    };
    Candidate {
        turns: vec![way.or_else(own_goal).unwrap_or_else(into_dead_end)],
        value: if proved { -WIN } else { -0.999 },
    }
}

pub(crate) fn advice(play: &Play, candidates: &[Candidate], nodes: u64) -> Advice {
    Advice::new(candidates.iter().map(|candidate| line(play, candidate)).collect(), nodes)
}

/// The search is for the next goal. In a longer game that proves nothing, and later goals are even odds.
fn line(play: &Play, candidate: &Candidate) -> Line {
    let mover = play.standing.mover;
    let needs =
        [mover, mover.opponent()].map(|seat| usize::from(play.stakes.goals_to_win - play.standing.score[seat.index()]));
    let mut after = play.clone();
    for &step in &candidate.turns[0] {
        after.step(step);
    }
    let proved = match (after.standing.result, value::proof(candidate.value)) {
        (Some((None, _)), _) => Some(Proof::Draw),
        (Some((Some(winner), _)), _) => Some(if winner == mover { Proof::Win } else { Proof::Loss }),
        (None, Some(Proof::Win)) if needs[0] == 1 => Some(Proof::Win),
        (None, Some(Proof::Loss)) if needs[1] == 1 => Some(Proof::Loss),
        (None, _) => None,
    };
    let next_goal = value::probability(candidate.value);
    let chance = match proved {
        Some(Proof::Win) => 1.0,
        Some(Proof::Draw) => 0.5,
        Some(Proof::Loss) => 0.0,
        None => next_goal * race(needs[0] - 1, needs[1]) + (1.0 - next_goal) * race(needs[0], needs[1] - 1),
    };
    Line::new(candidate.turns.iter().map(|steps| Direction::write(steps)).collect(), chance, proved)
}

/// The chance of getting `ours` goals before the opponent gets `theirs`, at even odds.
fn race(ours: usize, theirs: usize) -> f32 {
    let mut chances = vec![1.0; theirs + 1];
    for _ in 0..ours {
        chances[0] = 0.0;
        for needed in 1..=theirs {
            chances[needed] = (chances[needed] + chances[needed - 1]) / 2.0;
        }
    }
    chances[theirs]
}
