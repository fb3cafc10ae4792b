//! Following the chances through a review, to say at its end where the game was lost.

use quadrille_games::{Game, Reason, Seat};
use serde::{Deserialize, Serialize};

use super::{Prospect, ReviewedTurn, Verdict};
use crate::{Ending, Message};

/// What a fault must still cost at the end of the game to have turned it: as much as an inaccuracy.
const LEAST_TURNING_FALL: f32 = 0.1;
/// A loser with this share of an even chance was still in the game.
const HOPEFUL: f32 = 0.7;

/// How far a review has come: enough to go on with it later, or elsewhere.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Bookmark {
    ply: usize,
    /// The faults that have not been made up for.
    falls: Vec<Fall>,
    /// Each seat's best chance so far, and its latest.
    peaks: [f32; Seat::MAX],
    chances: [Option<f32>; Seat::MAX],
    /// What the last turn's review found out about the position at `ply`.
    pub(super) foreseen: Option<Prospect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Fall {
    ply: usize,
    seat: Seat,
    from: f32,
    /// How far the seat has stayed below `from` ever since.
    depth: f32,
}

/// Where a game was lost, or else why no turn is to blame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conclusion {
    /// The ply of the loser's greatest fault that was never made up for. That turn has a reason and a better turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turning_point: Option<usize>,
    /// Said where there is no turning point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conclusion: Option<Message>,
}

impl Bookmark {
    /// The start of a review that leaves out so many turns.
    pub fn at(ply: usize) -> Bookmark {
        Bookmark { ply, ..Bookmark::default() }
    }

    /// The ply to be reviewed next.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// What the turns reviewed so far come to. `ending` counts where the game did not end on the board;
    /// without one, whoever is behind is taken for the loser.
    pub fn conclude(&self, game: &Game, ending: Option<Ending>) -> Conclusion {
        if self.chances.iter().all(Option::is_none) {
            return Conclusion::default();
        }
        let status = game.status();
        let ending = if status.over { Some(Ending { winner: status.winner, reason: status.reason }) } else { ending };
        let said = |key| Conclusion { turning_point: None, conclusion: Some(Message::new(key)) };
        let even = 1.0 / game.seats() as f32;
        let chance = |seat: Seat| if status.over { 0.0 } else { self.chances[seat.index()].unwrap_or(even) };
        let seats = || (0..game.seats()).map(Seat::from_index);
        let by_chance = |one: &Seat, other: &Seat| chance(*one).total_cmp(&chance(*other));
        let Some(winner) = ending.map_or_else(|| seats().max_by(by_chance), |ending| ending.winner) else {
            return said("why-game-drawn");
        };
        let falls = self.falls.iter().filter(|fall| fall.seat != winner && chance(fall.seat) < even);
        if let Some(fall) = falls.max_by(|one, other| one.depth.total_cmp(&other.depth)) {
            return Conclusion { turning_point: Some(fall.ply), conclusion: None };
        }
        let Some(ending) = ending else { return said("why-game-unfinished") };
        let loser = seats().filter(|&seat| seat != winner).max_by(by_chance).unwrap_or(winner);
        let is_ahead = chance(loser) >= chance(winner) + LEAST_TURNING_FALL;
        said(match ending.reason {
            Some(Reason::Resign) if is_ahead => "why-game-resigned-ahead",
            Some(Reason::Time) if is_ahead => "why-game-timed-out-ahead",
            _ if is_ahead => "why-game-ended-ahead",
            _ if chance(loser) >= HOPEFUL * even => "why-game-open",
            _ if self.peaks[loser.index()] - chance(loser) < LEAST_TURNING_FALL => "why-game-uphill",
            _ => "why-game-slid",
        })
    }

    pub(super) fn note(&mut self, turn: &ReviewedTurn, seats: usize) {
        let ReviewedTurn { ply, seat, best_probability: from, win_probability: chance, .. } = *turn;
        for fall in self.falls.iter_mut().filter(|fall| fall.seat == seat) {
            fall.depth = fall.depth.min(fall.from - from);
        }
        self.falls.extend((turn.verdict > Verdict::Good).then_some(Fall { ply, seat, from, depth: from - chance }));
        // Chances are rounded, so a fault that only just earned its verdict may seem to fall short.
        self.falls.retain(|fall| fall.depth + 0.002 >= LEAST_TURNING_FALL);
        let opponent = (seats == 2).then(|| (seat.opponent(), 1.0 - chance, 1.0 - chance));
        for (seat, best, latest) in [(seat, from, chance)].into_iter().chain(opponent) {
            self.peaks[seat.index()] = self.peaks[seat.index()].max(best);
            self.chances[seat.index()] = Some(latest);
        }
        self.ply += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first seat's chance before and after each of its turns, in a game that it then resigned.
    fn conclusion(chances: &[(f32, f32)]) -> Result<usize, String> {
        let mut bookmark = Bookmark::at(0);
        for (ply, &(best, got)) in chances.iter().enumerate() {
            let turn = serde_json::json!({
                "ply": ply, "seat": 1, "turn": "", "win_probability": got, "best": "", "best_probability": best,
                "refutation": [], "verdict": crate::review::verdict_on(best - got), "why": "", "reason": {"key": ""},
            });
            bookmark.note(&serde_json::from_value(turn).unwrap(), 2);
        }
        let ending = Ending { winner: Some(Seat::SECOND), reason: Some(Reason::Resign) };
        let found = bookmark.conclude(&quadrille_games::start("soccer").unwrap(), Some(ending));
        found.turning_point.ok_or_else(|| found.conclusion.unwrap().key)
    }

    #[test]
    fn small_falls_are_a_slide() {
        let slide = [(0.5, 0.42), (0.42, 0.34), (0.34, 0.26), (0.26, 0.2)];
        assert_eq!(conclusion(&slide), Err("why-game-slid".to_owned()));
    }

    #[test]
    fn a_blunder_that_went_unpunished_leaves_the_blame_to_a_lasting_fault() {
        assert_eq!(conclusion(&[(0.7, 0.55), (0.55, 0.1), (0.55, 0.47), (0.4, 0.32)]), Ok(0));
        assert_eq!(conclusion(&[(0.7, 0.55), (0.55, 0.1), (0.15, 0.1)]), Ok(1));
    }
}
