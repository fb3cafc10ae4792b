//! What every Quadrille game shares.
//!
//! A game implements [`Rules`] and [`Engine`] with its own types. [`Kind::of`] erases those types
//! into a [`Game`], which speaks strings and is all that the server and the tools see.
//! Nothing here does I/O.

mod advice;
mod engine;
mod game;
mod guide;
mod limits;
mod rules;
mod scene;
mod seat;
mod spec;
mod status;
mod step_graph;

pub use advice::{Advice, Count, Line, Proof, Solution, Speed};
pub use engine::Engine;
pub use game::{Computer, Game, Kind};
pub use guide::Guide;
pub use limits::{Level, LevelError, Limits, Stop};
pub use rules::{Progress, Rules, TurnError};
pub use scene::{Effect, Gesture, Lattice, Notice, Point, Scene, Shape};
pub use seat::Seat;
pub use spec::{Spec, SpecError, SpecOption};
pub use status::{Reason, Status};
pub use step_graph::{StepGraph, StepNode};

/// Quotes a user's text for an error message: escaped, and cut short if it is long.
pub fn quote(text: &str) -> String {
    const SHOWN_CHARACTERS: usize = 120;
    let mut shown = String::from('"');
    for character in text.chars().take(SHOWN_CHARACTERS) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if text.chars().nth(SHOWN_CHARACTERS).is_some() {
        shown.push('…');
    }
    shown.push('"');
    shown
}
