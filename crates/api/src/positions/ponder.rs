//! Searches that go on until they are stopped: for the best turns, or for a proof.

use quadrille_games::{Advice, Computer, Game, Limits, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{MOST_LINES, Played};
use crate::error::within;
use crate::{ApiResult, Code, refusals, require};

refusals! {
    enum PonderRefusal {
        NotForTwo = "proof-not-for-two" as BadValue,
    }
}

#[derive(Deserialize, ToSchema)]
pub struct PonderRequest {
    #[serde(flatten)]
    pub played: Played,
    /// Whether to run the solver instead of looking for the best turns. Only for games of two.
    #[serde(default)]
    pub prove: bool,
    #[schema(minimum = 1, maximum = 10, default = 1)]
    pub lines: Option<u64>,
}

/// How far a search has come.
#[derive(Clone, Default, Serialize, ToSchema)]
pub struct Pondered {
    /// Whether more time would add nothing.
    pub done: bool,
    /// The positions searched since it began.
    pub nodes: u64,
    /// The best turns so far. Null at first, and in a proof.
    pub advice: Option<Advice>,
    /// For each position on the solver's line that looks lost: how many of its choices are refuted, and of how many.
    pub refuted: Vec<[usize; 2]>,
    /// Null until the solver has finished.
    pub proved: Option<Proved>,
}

/// A position's result with best play.
#[derive(Clone, Serialize, ToSchema)]
pub struct Proved {
    /// Null in a draw.
    pub winner: Option<Seat>,
    /// A winning turn, if the mover has one.
    pub turn: Option<String>,
}

/// A [`PonderRequest`] that was found good.
#[derive(Clone)]
pub struct Ponder {
    game: Game,
    prove: bool,
    lines: usize,
}

impl PonderRequest {
    pub fn checked(self) -> ApiResult<Ponder> {
        let lines = within("lines", self.lines.unwrap_or(1), 1..=MOST_LINES)? as usize;
        let game = self.played.replay()?;
        require(!game.status().over, Code::GameOver)?;
        require(!self.prove || game.seats() == 2, PonderRefusal::NotForTwo)?;
        Ok(Ponder { game, prove: self.prove, lines })
    }
}

impl PartialEq for Ponder {
    fn eq(&self, other: &Ponder) -> bool {
        self.is_like(other) && self.game.turns() == other.game.turns()
    }
}

impl Ponder {
    /// Whether it asks the same of the same variant, so that the other's tables may help.
    pub fn is_like(&self, other: &Ponder) -> bool {
        (self.prove, self.lines) == (other.prove, other.lines) && self.game.spec() == other.game.spec()
    }

    /// Searches within the memory of `limits` until it is done or their stop is raised, whatever their time.
    /// `report` is told a few times a second.
    pub fn run(&self, computer: &mut Computer, mut limits: Limits, mut report: impl FnMut(Pondered)) -> Pondered {
        (limits.time, limits.lines) = (None, self.lines);
        let found = if self.prove {
            let mut nodes = 0;
            let solution = computer.solve_from(&self.game, &limits, &[], |headway| {
                nodes = headway.nodes;
                let refuted = headway.refuted.into_iter().map(Into::into).collect();
                report(Pondered { nodes, refuted, ..Pondered::default() });
            });
            let proved = solution.map(|solution| Proved { winner: solution.winner, turn: solution.turn });
            Pondered { nodes, proved, ..Pondered::default() }
        } else {
            let advised =
                |advice: Advice| Pondered { nodes: advice.nodes, advice: Some(advice), ..Pondered::default() };
            let advice = computer.think_aloud(&self.game, &limits, |advice| report(advised(advice.clone())));
            advice.map(advised).unwrap_or_default()
        };
        Pondered { done: !limits.stop.is_raised(), ..found }
    }
}
