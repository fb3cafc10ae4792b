//! What a drawing on paper can have come from.

use serde::Serialize;

use crate::Status;

/// A corner of the paper's squares: `(x, y)` from the bottom left of the board.
pub type Corner = (i32, i32);

/// What a drawing can have come from. Its JSON is the answer of `/api/drawing`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Explanation {
    /// Orders that differ in how the game stands. Empty if there is a fault.
    pub orders: Vec<Order>,
    /// Whether every order must leave the game standing as the first does.
    pub certain: bool,
    /// What the first order rests on. The others are guesses.
    pub basis: Option<Basis>,
    /// Why no game draws it.
    pub fault: Option<Fault>,
}

/// What an order of turns rests on.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub enum Basis {
    /// The line never meets itself, so no other order draws it.
    Only,
    /// It is the order in which the segments were given.
    Traced,
    /// It leads to the position, but may be nothing like the game.
    Guess,
}

/// A game that draws just the given segments.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Order {
    /// In standard notation.
    pub turns: Vec<String>,
    /// How the game stands after them.
    pub status: Status,
}

/// What is wrong with a drawing.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Fault {
    /// The game's name for it.
    pub code: &'static str,
    /// In English.
    pub message: &'static str,
    /// Where to look.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<[i32; 2]>))]
    pub points: Vec<Corner>,
}
