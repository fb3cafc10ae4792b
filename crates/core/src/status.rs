use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Seat;

/// Why a game ended. The board gives the first three; a referee gives the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The winning goal was scored.
    Goal,
    /// The loser could not go on.
    Stuck,
    /// No turn from the centre was possible after a goal.
    NoKickOff,
    /// The loser gave up.
    Resign,
    /// The loser's clock ran out.
    Time,
    /// The players agreed to count instead of playing on.
    Count,
    /// An organiser settled the game.
    Ruling,
    /// The players agreed to a draw.
    Agreement,
    /// The loser went away, and another player claimed the game.
    Abandoned,
    /// It was given up before it began. It has no winner, and is no draw.
    CalledOff,
}

impl fmt::Display for Reason {
    /// The same word as in JSON.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// Where a game stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Status {
    /// Whether the game has ended.
    pub over: bool,
    /// Whose turn it is, until the game is over.
    pub to_move: Option<Seat>,
    /// Who won. `None` during play and in a draw.
    pub winner: Option<Seat>,
    /// Why the game ended.
    pub reason: Option<Reason>,
    /// Each seat's score, in games that keep one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub score: Option<Vec<u32>>,
    /// The seats that are out, in order of going out, in games where players drop out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub out: Option<Vec<Seat>>,
}

impl Status {
    /// A game in progress.
    pub fn playing(to_move: Seat) -> Status {
        Status { over: false, to_move: Some(to_move), winner: None, reason: None, score: None, out: None }
    }

    /// This status once the game has ended; the score and the seats that are out stay.
    #[must_use]
    pub fn ended(self, winner: Option<Seat>, reason: Reason) -> Status {
        Status { over: true, to_move: None, winner, reason: Some(reason), ..self }
    }
}
