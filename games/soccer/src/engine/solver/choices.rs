//! What the mover may choose from, in every position on the current line.

use std::ops::Range;

use quadrille_core::{Progress, Seat};

use super::guesses::{Efforts, WIN};
use crate::engine::contest::WON;
use crate::engine::race::Race;
use crate::engine::ranking::{Ranked, Ranking};
use crate::engine::turns::segment_key;
use crate::engine::value::rough_exp2;
use crate::rules::board::{Board, Direction};
use crate::rules::play::Play;

/// With more turns than this, a position is taken a step at a time.
const MOST_LISTED: usize = 200;
/// In a match the network knows less, so listing pays less.
const MOST_LISTED_IN_MATCH: usize = 30;
/// The best of the listed turns are tried beside the single steps.
const SHORT_CUTS: usize = 3;
/// How often the effort of a proof halves with each unit of log-odds in its favour.
const HALVINGS: f32 = 1.45;

/// A turn, or the start of one. It leaves nobody a winning goal in reach.
#[derive(Clone)]
pub(super) struct Choice {
    /// Its place in [`Choices::steps`].
    pub steps: Range<usize>,
    /// Of the root, and of all that is drawn since.
    pub hash: u64,
    /// The chooser's first.
    pub efforts: Efforts,
}

pub(super) struct Choices<'a> {
    pub stack: Vec<Choice>,
    pub steps: Vec<Direction>,
    pub ranking: Ranking,
    pub race: &'a Race,
}

impl Choices<'_> {
    /// Adds a position's choices, and says how many turns were evaluated.
    pub fn list(&mut self, play: &mut Play, hash: u64, draws_go_to: Seat) -> usize {
        let (ranking, next_goal_wins) = (&mut self.ranking, play.next_goal_wins());
        let is_complete = ranking.list(play, if next_goal_wins { MOST_LISTED } else { MOST_LISTED_IN_MATCH });
        if !is_complete {
            ranking.turns.cover_every_end(&play.board);
        }
        let listed = ranking.turns.listed().len();
        ranking.rank(play, self.race, 0..listed);
        ranking.keep_best(0.0, if is_complete { listed } else { SHORT_CUTS });

        let mover = play.standing.mover;
        let draw = if draws_go_to == mover { 0.3 } else { -0.3 };
        let guess = |merit: f32| {
            let odds = if next_goal_wins { merit } else { 2.0 * (merit + draw) };
            if merit == WON { WIN } else { [-odds, odds].map(|odds| rough_exp2((HALVINGS * odds).clamp(-30.0, 30.0))) }
        };
        let best = ranking.ranked.first().map_or(if next_goal_wins { -5.0 } else { -1.0 }, |best| best.merit);
        for place in 0..if best == WON { 1 } else { ranking.ranked.len() } {
            let (Ranked { merit, id, .. }, start) = (self.ranking.ranked[place], self.steps.len());
            self.steps.extend(self.ranking.turns.segments(id).map(|(_, step)| step));
            self.steps[start..].reverse();
            self.push(&play.board, start, hash, guess(merit));
        }
        if is_complete || best == WON {
            return listed;
        }
        // Among equals, a step toward the mover's target goes first.
        for step in [0, 1, 7, 2, 6, 3, 5, 4].map(|digit| Direction::ALL[digit ^ (4 * mover.index())]) {
            let loses = |play: &mut Play, progress| {
                progress == Progress::TurnEnded && play.standing.result.is_none() && play.winning_shot().is_some()
            };
            if play.open_directions() & step.bit() != 0 && !play.trying(step, loses) {
                self.steps.push(step);
                self.push(&play.board, self.steps.len() - 1, hash, guess(best));
            }
        }
        listed
    }

    /// Makes a choice of the steps from `start` on.
    fn push(&mut self, board: &Board, start: usize, mut hash: u64, efforts: Efforts) {
        let mut point = board.ball;
        for &step in &self.steps[start..] {
            let end = board.grid.neighbour(point, step);
            (hash, point) = (hash ^ segment_key(point, end), end);
        }
        self.stack.push(Choice { steps: start..self.steps.len(), hash, efforts });
    }

    pub fn heights(&self) -> (usize, usize) {
        (self.stack.len(), self.steps.len())
    }

    pub fn truncate(&mut self, (choices, steps): (usize, usize)) {
        self.stack.truncate(choices);
        self.steps.truncate(steps);
    }
}
