//! Says how good the position after each turn is.

use std::sync::Arc;

use quadrille_core::Seat;
use quadrille_search::{Kernel, Lanes, MOST_LANES, VectorPath};

use super::flood::Flood;
use super::network::{Accumulator, Network};
use super::turns::{TurnId, Turns};
use super::view::Camera;
use crate::Soccer;
use crate::rules::board::Board;

/// Positions with the same ball and mover look most alike, so each such pair has its own accumulator.
const ACCUMULATORS: usize = 512;

/// A position's worth to the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// A goal is in reach.
    Scores,
    /// Every turn is an own goal or a dead end.
    Trapped,
    /// The log-odds of winning, and the number of points that the mover can bounce off.
    Odds(f32, u32),
}

/// Evaluates positions on one pitch. Each thread has its own.
pub(crate) trait Judge: Send {
    /// Appends, for each of the turns from `board`, the verdict for `next`, who moves after it.
    fn judge(&mut self, board: &Board, turns: &Turns, ids: &[TurnId], next: Seat, verdicts: &mut Vec<Verdict>);

    /// What the network is shown of a board.
    #[cfg(any(test, feature = "training"))]
    fn input(&mut self, board: &Board, mover: Seat) -> super::network::Input;
}

/// A judge whose bitboards are no longer than the pitch needs.
pub(crate) fn judge_for(game: &Soccer, network: Arc<Network>, path: VectorPath) -> Box<dyn Judge> {
    match game.play.board.free.len() / 64 {
        ..=2 => SizedJudge::<2>::boxed(game, network, path),
        3..=4 => SizedJudge::<4>::boxed(game, network, path),
        5..=12 => SizedJudge::<12>::boxed(game, network, path),
        _ => SizedJudge::<41>::boxed(game, network, path),
    }
}

struct SizedJudge<const WORDS: usize> {
    flood: Flood<WORDS>,
    camera: Camera,
    network: Arc<Network>,
    accumulators: Vec<Accumulator>,
    path: VectorPath,
}

impl<const WORDS: usize> SizedJudge<WORDS> {
    fn boxed(game: &Soccer, network: Arc<Network>, path: VectorPath) -> Box<dyn Judge> {
        let accumulators = vec![network.accumulator(); ACCUMULATORS.min(2 * game.play.board.grid.points())];
        let (flood, camera) = (Flood::new(&game.play.board), Camera::new(&game.pitch));
        Box::new(SizedJudge::<WORDS> { flood, camera, network, accumulators, path })
    }
}

impl<const WORDS: usize> Judge for SizedJudge<WORDS> {
    fn judge(&mut self, board: &Board, turns: &Turns, ids: &[TurnId], next: Seat, verdicts: &mut Vec<Verdict>) {
        self.flood.load(board);
        self.path.run(Hearing { judge: self, turns, ids, next, verdicts });
    }

    #[cfg(any(test, feature = "training"))]
    fn input(&mut self, board: &Board, mover: Seat) -> super::network::Input {
        let mut turns = Turns::default();
        turns.start(board);
        self.flood.load(board);
        self.flood.survey::<u64>(&turns, &[super::turns::NO_STEPS]);
        self.camera.picture::<u64, WORDS>(&self.flood, 0, board.ball, mover).input::<u64>()
    }
}

/// One call of [`Judge::judge`], with its board loaded.
struct Hearing<'a, const WORDS: usize> {
    judge: &'a mut SizedJudge<WORDS>,
    turns: &'a Turns,
    ids: &'a [TurnId],
    next: Seat,
    verdicts: &'a mut Vec<Verdict>,
}

impl<const WORDS: usize> Kernel for Hearing<'_, WORDS> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Hearing { judge, turns, ids, next, verdicts } = self;
        for batch in ids.chunks(MOST_LANES) {
            judge.flood.survey::<L>(turns, batch);
            for (lane, &id) in batch.iter().enumerate() {
                verdicts.push(if judge.flood.goal_turn[next.index()].0[lane] == 1 {
                    Verdict::Scores
                } else if judge.flood.exits.0[lane] == 0 {
                    Verdict::Trapped
                } else {
                    let ball = turns.end(id);
                    let accumulator = &mut judge.accumulators[(2 * ball + next.index()) % ACCUMULATORS];
                    let picture = judge.camera.picture::<L, WORDS>(&judge.flood, lane, ball, next);
                    Verdict::Odds(judge.network.evaluate::<L>(&picture, accumulator), picture.bounces())
                });
            }
        }
    }
}
