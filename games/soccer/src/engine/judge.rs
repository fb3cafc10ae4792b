//! Says how good the position after each turn is.

use std::sync::Arc;

use quadrille_core::Seat;
use quadrille_search::{Kernel, Lanes, MOST_LANES, VectorPath};

use super::flood::Flood;
use super::kick_off::KickOff;
use super::network::{Accumulator, Network, Picture};
use super::turns::{TurnId, Turns};
use super::view::{Camera, Eye, View};
use crate::Soccer;
use crate::rules::play::Play;

/// Positions with the same ball and mover look most alike, so each such pair has its own accumulator.
const ACCUMULATORS: usize = 512;

/// A position's worth to the player whose turn it is. A judge of whole matches gives odds unless the game is decided.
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
    /// Appends, for each of the turns from `play`, the verdict for `next`, who moves after it. None may be a goal.
    fn judge(&mut self, play: &Play, turns: &Turns, ids: &[TurnId], next: Seat, verdicts: &mut Vec<Verdict>);

    /// What the network is shown of a position.
    #[cfg(any(test, feature = "training"))]
    fn input(&mut self, play: &Play) -> super::network::Input;
}

/// A judge whose bitboards are no longer than the pitch needs.
pub(crate) fn judge_for(game: &Soccer, eye: &Eye, path: VectorPath) -> Box<dyn Judge> {
    match game.play.board.free.len() / 64 {
        ..=2 => SizedJudge::<2>::boxed(game, eye, path),
        3..=4 => SizedJudge::<4>::boxed(game, eye, path),
        5..=12 => SizedJudge::<12>::boxed(game, eye, path),
        _ => SizedJudge::<41>::boxed(game, eye, path),
    }
}

struct SizedJudge<const WORDS: usize> {
    flood: Flood<WORDS>,
    /// For [`View::Match`].
    from_centre: Option<Box<Flood<WORDS>>>,
    camera: Camera,
    network: Arc<Network>,
    accumulators: Vec<Accumulator>,
    path: VectorPath,
}

impl<const WORDS: usize> SizedJudge<WORDS> {
    fn boxed(game: &Soccer, Eye { view, network }: &Eye, path: VectorPath) -> Box<dyn Judge> {
        let board = &game.play.board;
        Box::new(SizedJudge::<WORDS> {
            flood: Flood::new(board, None),
            from_centre: (*view == View::Match).then(|| Flood::new(board, Some(board.grid.centre())).into()),
            camera: Camera::new(&game.pitch, *view),
            network: network.clone(),
            accumulators: vec![network.accumulator(); ACCUMULATORS.min(2 * board.grid.points())],
            path,
        })
    }

    fn load(&mut self, play: &Play) {
        self.flood.load(&play.board);
        self.from_centre.iter_mut().for_each(|flood| flood.load(&play.board));
    }

    #[inline(always)]
    fn survey<L: Lanes>(&mut self, turns: &Turns, ids: &[TurnId]) {
        self.flood.survey::<L>(turns, ids);
        if let Some(flood) = &mut self.from_centre {
            flood.survey::<L>(turns, ids);
        }
    }

    #[inline(always)]
    fn picture<L: Lanes>(&self, play: &Play, lane: usize, ball: usize, mover: Seat) -> Picture {
        let kick_off = self.from_centre.as_ref().map(|flood| KickOff::seen_by(mover, play, flood, lane));
        self.camera.picture::<L, WORDS>(&self.flood, lane, ball, mover, kick_off)
    }
}

impl<const WORDS: usize> Judge for SizedJudge<WORDS> {
    fn judge(&mut self, play: &Play, turns: &Turns, ids: &[TurnId], next: Seat, verdicts: &mut Vec<Verdict>) {
        self.load(play);
        self.path.run(Hearing { judge: self, play, turns, ids, next, verdicts });
    }

    #[cfg(any(test, feature = "training"))]
    fn input(&mut self, play: &Play) -> super::network::Input {
        let mut turns = Turns::default();
        turns.start(&play.board);
        self.load(play);
        self.survey::<u64>(&turns, &[super::turns::NO_STEPS]);
        self.picture::<u64>(play, 0, play.board.ball, play.standing.mover).input::<u64>()
    }
}

/// One call of [`Judge::judge`], with its board loaded.
struct Hearing<'a, const WORDS: usize> {
    judge: &'a mut SizedJudge<WORDS>,
    play: &'a Play,
    turns: &'a Turns,
    ids: &'a [TurnId],
    next: Seat,
    verdicts: &'a mut Vec<Verdict>,
}

impl<const WORDS: usize> Kernel for Hearing<'_, WORDS> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Hearing { judge, play, turns, ids, next, verdicts } = self;
        let [goal_decides, trap_decides] =
            [next, next.opponent()].map(|scorer| judge.from_centre.is_none() || play.is_match_point(scorer));
        for batch in ids.chunks(MOST_LANES) {
            judge.survey::<L>(turns, batch);
            for (lane, &id) in batch.iter().enumerate() {
                let scores = judge.flood.goal_turn[next.index()].0[lane] == 1;
                verdicts.push(if scores && goal_decides {
                    Verdict::Scores
                } else if judge.flood.exits.0[lane] == 0 && !scores && trap_decides {
                    Verdict::Trapped
                } else {
                    let ball = turns.end(id);
                    let picture = judge.picture::<L>(play, lane, ball, next);
                    let accumulator = &mut judge.accumulators[(2 * ball + next.index()) % ACCUMULATORS];
                    Verdict::Odds(judge.network.evaluate::<L>(&picture, accumulator), picture.bounces())
                });
            }
        }
    }
}
