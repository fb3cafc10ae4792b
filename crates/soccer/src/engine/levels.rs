//! Levels 1 to 9: fixed amounts of work, and at the low end a player who overlooks things.

use quadrille_core::{Level, Seat};

use super::judge::Verdict;
use super::lines::Candidate;
use super::search::Worker;
use super::turns::scramble;
use super::value;
use crate::board::{Board, Direction};

pub(crate) enum Effort {
    /// Looks at its own turns only.
    Glance(Glance),
    /// Searches this many nodes.
    Nodes(u64),
    Full,
}

/// How much worse than the best a turn may look and still be chosen by a level that searches.
/// Without it such a level would play the same game every time.
pub(crate) const WHIM: f32 = 0.04;

pub(crate) fn effort(level: Level) -> Effort {
    let glance = |turns, sight, insight, blur| Effort::Glance(Glance { turns, sight, insight, blur });
    match level.number() {
        1 => glance(10, 1, 0.08, 0.45),
        2 => glance(10, 2, 0.08, 0.45),
        3 => glance(12, 3, 0.12, 0.45),
        4 => glance(17, 4, 0.2, 0.42),
        5 => glance(28, 5, 0.4, 0.4),
        6 => glance(64, 10, 0.75, 0.3),
        7 => Effort::Nodes(250),
        8 => Effort::Nodes(2_500),
        9 => Effort::Nodes(20_000),
        _ => Effort::Full,
    }
}

/// How much a weak player notices.
pub(crate) struct Glance {
    /// It considers about this many of its shortest turns.
    turns: usize,
    /// It sees a way into a goal, for either side, only if it has at most this many steps.
    sight: usize,
    /// How far it trusts the evaluation, from 0 to 1. For the rest it just heads for the goal.
    insight: f32,
    /// How far, in log-odds, its impression of a position can be off.
    blur: f32,
}

impl Glance {
    /// A way to score that this player notices.
    pub fn spots_goal(&self, board: &Board, seat: Seat) -> Option<Vec<Direction>> {
        let reach = board.reach();
        let way = reach.way_to(&board.grid, reach.goal_for(&board.grid, seat)?);
        (way.len() <= self.sight).then_some(way)
    }

    /// The turns that this player considers, best first as it sees them.
    pub fn candidates(&self, worker: &mut Worker, board: &Board, mover: Seat, seed: u64) -> Vec<Candidate> {
        let turns = &mut worker.turns;
        if !turns.generate(board, self.turns) && turns.listed().is_empty() {
            turns.cover_every_end(board);
        }
        let mut verdicts = Vec::new();
        worker.judge.judge(board, turns, turns.listed(), mover.opponent(), &mut verdicts);
        let mood = board.free.iter().fold(seed, |mood, &free| scramble(mood ^ u64::from(free)));
        let impression = |(&id, verdict)| {
            let steps = turns.steps(id);
            let mut after = board.clone();
            steps.iter().for_each(|&step| after.kick(step));
            let progress = 2.0 * advance(board, after.ball, mover);
            let odds = match verdict {
                Verdict::Scores if self.spots_goal(&after, mover.opponent()).is_some() => -10.0,
                Verdict::Scores => progress - self.insight,
                Verdict::Trapped => progress + 10.0 * self.insight,
                Verdict::Odds(odds) => progress + self.insight * (-odds - progress),
            };
            let error = f32::from(scramble(mood ^ u64::from(id)) as i16) / f32::from(i16::MAX);
            Candidate { turns: vec![steps], value: value::from_odds(odds + self.blur * error) }
        };
        let mut candidates: Vec<_> = turns.listed().iter().zip(verdicts).map(impression).collect();
        candidates.sort_by(|one, other| other.value.total_cmp(&one.value));
        candidates
    }
}

/// How far up the pitch a point is for a seat, from -1 in its own goal to 1 in the other.
fn advance(board: &Board, point: usize, seat: Seat) -> f32 {
    let middle = (board.grid.rows / 2) as f32;
    let upward = ((point / board.grid.columns) as f32 - middle) / middle;
    if seat == Seat::FIRST { upward } else { -upward }
}
