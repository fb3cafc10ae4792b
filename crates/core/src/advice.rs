use serde::{Deserialize, Serialize};

use crate::Seat;

/// A result that a search has proved, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Proof {
    /// The mover wins, whatever the others do.
    Win,
    /// The mover loses against correct play.
    Loss,
    /// Neither side can force a win.
    Draw,
}

/// A candidate turn and the play that the engine expects after it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Line {
    /// The candidate, then the expected replies. Never empty.
    pub turns: Vec<String>,
    /// The mover's chance after the candidate, from 0 to 1.
    pub win_probability: f32,
    /// Set where the chance is no estimate.
    pub proved: Option<Proof>,
}

impl Line {
    /// A line of at least one turn.
    pub fn new(turns: Vec<String>, win_probability: f32, proved: Option<Proof>) -> Line {
        assert!(!turns.is_empty(), "a line starts with its candidate turn");
        Line { turns, win_probability, proved }
    }
}

/// An engine's answer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Advice {
    /// The turn to play.
    pub turn: String,
    /// The mover's chance, from 0 to 1.
    pub win_probability: f32,
    /// Positions evaluated.
    pub nodes: u64,
    /// Set where the chance is no estimate.
    pub proved: Option<Proof>,
    /// The best turns, best first: at most [`Limits::lines`](crate::Limits::lines), at least one.
    pub lines: Vec<Line>,
}

impl Advice {
    /// Advises the first of at least one line.
    pub fn new(lines: Vec<Line>, nodes: u64) -> Advice {
        let best = &lines[0];
        Advice { turn: best.turns[0].clone(), win_probability: best.win_probability, nodes, proved: best.proved, lines }
    }
}

/// A position's result under perfect play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Solution {
    /// `None` in a draw.
    pub winner: Option<Seat>,
    /// A winning turn, if the mover has one.
    pub turn: Option<String>,
}

/// What each seat has left once nobody can affect anyone else. Seats that are out have 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Count {
    /// The turns that each seat can certainly still make.
    pub moves: Vec<u32>,
    /// The turns that each seat can make at most. Equal to `moves` in an exact count.
    pub moves_at_most: Vec<u32>,
    /// The empty squares of each seat's regions.
    pub free: Vec<u32>,
    /// Whether the count was finished in time.
    pub exact: bool,
    /// Who would be left if all played on, where the bounds decide it.
    pub winner: Option<Seat>,
}

/// One figure of a benchmark.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Speed {
    /// The spec of the game measured.
    pub game: String,
    /// What was counted: `turns` generated, `evaluations`, or search `nodes`.
    pub measure: &'static str,
    /// How many a second, on one thread.
    pub per_second: u64,
}
