//! Says how good the position after each turn is.

use quadrille_core::Seat;
use quadrille_search::VectorPath;

use super::flood::Flood;
use super::lanes::LANES;
use super::turns::{TurnId, Turns};
use crate::board::Board;

/// A position's worth to the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// A goal is in reach.
    Scores,
    /// Every turn is an own goal or a dead end.
    Trapped,
    /// The log-odds of winning.
    Odds(f32),
}

/// Evaluates positions on one pitch. Each thread has its own.
pub(crate) trait Judge: Send {
    /// Appends, for each of the turns from `board`, the verdict for `next`, who moves after it.
    fn judge(&mut self, board: &Board, turns: &Turns, ids: &[TurnId], next: Seat, verdicts: &mut Vec<Verdict>);
}

/// A judge whose bitboards are no longer than the pitch needs.
pub(crate) fn judge_for(board: &Board, path: VectorPath) -> Box<dyn Judge> {
    match board.free.len() / 64 {
        ..=2 => Box::new(SizedJudge::<2> { flood: Flood::new(board), path }),
        3..=4 => Box::new(SizedJudge::<4> { flood: Flood::new(board), path }),
        5..=12 => Box::new(SizedJudge::<12> { flood: Flood::new(board), path }),
        _ => Box::new(SizedJudge::<41> { flood: Flood::new(board), path }),
    }
}

struct SizedJudge<const WORDS: usize> {
    flood: Flood<WORDS>,
    path: VectorPath,
}

impl<const WORDS: usize> Judge for SizedJudge<WORDS> {
    fn judge(&mut self, board: &Board, turns: &Turns, ids: &[TurnId], next: Seat, verdicts: &mut Vec<Verdict>) {
        self.flood.load(board);
        for batch in ids.chunks(LANES) {
            self.flood.survey(self.path, turns, batch);
            for (lane, &id) in batch.iter().enumerate() {
                let turns_to_goal = |seat: Seat| self.flood.goal_turn[seat.index()].0[lane];
                verdicts.push(if turns_to_goal(next) == 1 {
                    Verdict::Scores
                } else if self.flood.exits.0[lane] == 0 {
                    Verdict::Trapped
                } else {
                    let far = |seat| if turns_to_goal(seat) == 0 { 12.0 } else { turns_to_goal(seat) as f32 };
                    let lead = far(next.opponent()) - far(next);
                    Verdict::Odds(0.25 * lead + advance(board, turns.end(id), next))
                });
            }
        }
    }
}

/// How far up the pitch a point is for a seat, from -1 in its own goal to 1 in the other.
pub(crate) fn advance(board: &Board, point: usize, seat: Seat) -> f32 {
    let middle = (board.grid.rows / 2) as f32;
    let upward = ((point / board.grid.columns) as f32 - middle) / middle;
    if seat == Seat::FIRST { upward } else { -upward }
}
