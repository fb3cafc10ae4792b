use serde::Serialize;

use crate::Seat;

/// `[x, y]` in squares from the top left of a [`Scene`]. The paper's lines lie on whole numbers.
pub type Point = [f32; 2];

/// Where on the squared paper a game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Lattice {
    /// Where the lines cross.
    Points,
    /// Inside the squares.
    Squares,
}

/// A position as shapes with meanings. The browser, the terminal and the printer all draw from it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Scene {
    /// In squares. Only labels lie outside, by less than a square.
    pub width: u32,
    /// In squares.
    pub height: u32,
    /// Where pieces and strokes lie.
    pub lattice: Lattice,
    /// From the bottom layer up.
    pub shapes: Vec<Shape>,
    /// The latest turn, to animate and highlight.
    pub last_turn: Vec<Gesture>,
    /// Who made the latest turn.
    pub last_seat: Option<Seat>,
    /// What is worth pointing out, such as a goal that is walled off.
    pub notices: Vec<Notice>,
}

impl Scene {
    /// A blank piece of paper.
    pub fn new(width: u32, height: u32, lattice: Lattice) -> Scene {
        Scene {
            width,
            height,
            lattice,
            shapes: Vec::new(),
            last_turn: Vec::new(),
            last_seat: None,
            notices: Vec::new(),
        }
    }
}

/// One thing on the paper. Each pair of numbers is a [`Point`], and `ply` counts the turns played before
/// the one that drew it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Shape {
    /// The rectangle that play takes place on, from its top left corner.
    Ground { at: [f32; 2], size: [f32; 2] },
    /// The rectangle that `seat` attacks, from its top left corner.
    Goal { at: [f32; 2], size: [f32; 2], seat: Seat, walled_off: bool },
    /// An edge of the playing area.
    Border { from: [f32; 2], to: [f32; 2] },
    /// A line drawn before play.
    Marking { from: [f32; 2], to: [f32; 2] },
    /// A dot drawn before play.
    Spot { at: [f32; 2] },
    /// A line drawn by a player.
    Stroke { from: [f32; 2], to: [f32; 2], seat: Seat, ply: u32 },
    /// A blocked square, by its centre. One blocked from the start has no seat or ply.
    Shade { at: [f32; 2], seat: Option<Seat>, ply: Option<u32> },
    /// A player's piece, by its centre; `out` once that player has left the game.
    Piece { at: [f32; 2], seat: Seat, out: bool },
    /// The ball, which all players share.
    Ball { at: [f32; 2] },
    /// A coordinate in the margin, by its centre.
    Label { at: [f32; 2], text: String },
    /// Overlay: a square that `seat` reaches first.
    Territory { at: [f32; 2], seat: Seat },
    /// Overlay: a point where `seat` can end this turn.
    Reach { at: [f32; 2], seat: Seat },
    /// Overlay: a point where a step scores for `seat`, within reach of this turn.
    Threat { at: [f32; 2], seat: Seat },
}

/// What a step does to the drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    /// Takes up the piece or ball that is there.
    Pick,
    /// Draws a line from the previous point; the ball follows.
    Stroke,
    /// Moves the piece that was picked.
    Move,
    /// Moves the piece that was picked and shades the square it left.
    MoveAndShade,
    /// Shades a square.
    Shade,
    /// Puts down a new piece.
    Place,
}

/// One step as it is drawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Gesture {
    /// What happens.
    pub effect: Effect,
    /// At which [`Point`].
    pub at: [f32; 2],
    /// The place's name for a screen reader, such as `d7`.
    pub name: String,
}

/// A remark on a position, for the message catalogue to put into words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Notice {
    /// The message.
    pub key: &'static str,
    /// The player whom it concerns.
    pub seat: Option<Seat>,
}
