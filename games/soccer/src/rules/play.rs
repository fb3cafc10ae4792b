//! What a step does: bounces, goals, getting stuck and kick-offs.

use std::ops::ControlFlow;

use quadrille_core::{Progress, Reason, Seat};

use super::board::{Board, Direction};
use super::pitch::Stakes;

/// The part of a position that is not on the paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub mover: Seat,
    pub score: [u8; 2],
    /// The winner and the reason, once the game is over.
    pub result: Option<(Option<Seat>, Reason)>,
}

/// A position without its history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Play {
    pub board: Board,
    pub standing: Standing,
    pub stakes: Stakes,
}

impl Play {
    pub fn new(board: Board, stakes: Stakes) -> Play {
        Play { board, standing: Standing { mover: Seat::FIRST, score: [0, 0], result: None }, stakes }
    }

    /// A bit for each legal step.
    pub fn open_directions(&self) -> u8 {
        if self.standing.result.is_some() { 0 } else { self.board.free[self.board.ball] }
    }

    /// Whether the ball can reach a fresh point or a goal in one turn.
    pub fn can_kick_off(&self) -> bool {
        self.board.reach().points.iter().any(|&point| self.board.ends_turn(point))
    }

    /// Whether a seat's next goal wins the game.
    pub fn is_match_point(&self, seat: Seat) -> bool {
        self.standing.score[seat.index()] + 1 == self.stakes.goals_to_win
    }

    /// Whether the next goal ends the game, whoever scores it.
    pub fn next_goal_wins(&self) -> bool {
        self.is_match_point(Seat::FIRST) && self.is_match_point(Seat::SECOND)
    }

    /// The free segments at the centre.
    pub fn most_kick_offs(&self) -> usize {
        self.board.free[self.board.grid.centre()].count_ones() as usize
    }

    /// A shortest turn by which the mover scores the goal that wins the game.
    pub fn winning_shot(&self) -> Option<Vec<Direction>> {
        let mover = self.standing.mover;
        self.is_match_point(mover).then(|| self.board.shot(mover))?
    }

    /// Becomes a copy of a position of the same game, without allocating.
    pub fn reset_to(&mut self, other: &Play) {
        self.board.free.copy_from_slice(&other.board.free);
        (self.board.ball, self.standing) = (other.board.ball, other.standing);
    }

    /// Makes a step along a free segment.
    pub fn step(&mut self, step: Direction) -> Progress {
        let fresh = self.board.is_fresh(self.board.grid.neighbour(self.board.ball, step));
        self.board.kick(step);
        let opponent = self.standing.mover.opponent();
        if fresh {
            self.standing.mover = opponent;
        } else if let Some(scorer) = self.board.grid.scorer_at(self.board.ball) {
            self.award_goal(scorer, Reason::Goal);
        } else if self.board.free[self.board.ball] != 0 {
            return Progress::TurnGoesOn;
        } else if self.stakes.stuck_costs_goal {
            self.award_goal(opponent, Reason::Stuck);
        } else {
            self.standing.result = Some((Some(opponent), Reason::Stuck));
        }
        Progress::TurnEnded
    }

    fn award_goal(&mut self, scorer: Seat, reason: Reason) {
        self.standing.score[scorer.index()] += 1;
        if self.standing.score[scorer.index()] == self.stakes.goals_to_win {
            self.standing.result = Some((Some(scorer), reason));
            return;
        }
        self.standing.mover = scorer.opponent();
        self.board.ball = self.board.grid.centre();
        if !self.can_kick_off() {
            let [first, second] = self.standing.score;
            let leader = (first != second).then_some(if first > second { Seat::FIRST } else { Seat::SECOND });
            self.standing.result = Some((leader, Reason::NoKickOff));
        }
    }

    /// Makes a step, looks at the result, and takes the step back.
    pub fn trying<T>(&mut self, step: Direction, look: impl FnOnce(&mut Play, Progress) -> T) -> T {
        let (ball, standing) = (self.board.ball, self.standing);
        let progress = self.step(step);
        let seen = look(self, progress);
        self.board.toggle(ball, step);
        (self.board.ball, self.standing) = (ball, standing);
        seen
    }

    /// Visits every way to finish the turn that `steps` began.
    pub fn walk_turns(
        &mut self,
        steps: &mut Vec<Direction>,
        visit: &mut dyn FnMut(&[Direction]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for step in Direction::each_in(self.open_directions()) {
            steps.push(step);
            self.trying(step, |play, progress| match progress {
                Progress::TurnGoesOn => play.walk_turns(steps, visit),
                Progress::TurnEnded => visit(steps),
            })?;
            steps.pop();
        }
        ControlFlow::Continue(())
    }

    pub fn perft(&mut self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let mut count = 0;
        for step in Direction::each_in(self.open_directions()) {
            let is_last = depth == 1 && self.board.ends_turn(self.board.grid.neighbour(self.board.ball, step));
            let go_on = |play: &mut Play, progress| play.perft(depth - u32::from(progress == Progress::TurnEnded));
            count += if is_last { 1 } else { self.trying(step, go_on) };
        }
        count
    }
}
