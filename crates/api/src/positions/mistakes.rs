//! One player's mistakes in a game, for drills.
//!
//! Its searches are of so many nodes, not so long, so that a slow or a busy machine invents none.

use quadrille_games::{Computer, Game, Limits, Seat};
use quadrille_study::review::{Bookmark, ReviewedTurn, Reviewer, Verdict};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Played;
use crate::ApiResult;
use crate::error::within;

const GLANCE_NODES: u64 = 50_000;
/// A turn that looks bad at a glance must still look so after this many.
const CHECK_NODES: u64 = 500_000;
const PLIES_A_CALL: usize = 24;

#[derive(Deserialize, ToSchema)]
pub struct MistakesRequest {
    #[serde(flatten)]
    pub played: Played,
    /// Whose turns to review.
    pub seat: Seat,
    /// The ply to start at.
    #[serde(default)]
    pub from: usize,
}

#[derive(Serialize, ToSchema)]
pub struct MistakesPart {
    /// The mistake or blunder at which this part ended, if it met one.
    pub mistake: Option<ReviewedTurn>,
    /// The `from` of the next part. Null after the last.
    pub next: Option<usize>,
}

/// A [`MistakesRequest`] that was found good.
pub struct MistakeHunt {
    game: Game,
    seat: Seat,
    from: usize,
}

impl MistakesRequest {
    pub fn checked(self) -> ApiResult<MistakeHunt> {
        let game = self.played.replay()?;
        within("seat", self.seat.index() as u64 + 1, 1..=game.seats() as u64)?;
        within("from", self.from as u64, 0..=game.turns().len() as u64)?;
        Ok(MistakeHunt { game, seat: self.seat, from: self.from })
    }
}

impl MistakeHunt {
    /// Reviews the next turns. The limits' stop drops the turn in hand.
    pub fn run(self, computer: &mut Computer, mut limits: Limits) -> MistakesPart {
        limits.time = None;
        let (turns, stop) = (self.game.turns(), limits.stop.clone());
        let mut mistake_at = |ply, nodes| {
            limits.nodes = Some(nodes);
            let turn = Reviewer::new(&self.game, Bookmark::at(ply), computer, &limits).next();
            turn.filter(|turn| turn.verdict >= Verdict::Mistake)
        };
        let part = |mistake, next| MistakesPart { mistake, next: (next < turns.len()).then_some(next) };
        let (mut position, end) = (self.game.rewound(self.from), turns.len().min(self.from + PLIES_A_CALL));
        for (ply, turn) in turns.iter().enumerate().take(end).skip(self.from) {
            let is_suspect = position.status().to_move == Some(self.seat) && mistake_at(ply, GLANCE_NODES).is_some();
            let mistake = is_suspect.then(|| mistake_at(ply, CHECK_NODES)).flatten();
            if stop.is_raised() {
                return part(None, ply);
            } else if is_suspect {
                return part(mistake, ply + 1);
            }
            position = position.after(turn);
        }
        part(None, end)
    }
}
