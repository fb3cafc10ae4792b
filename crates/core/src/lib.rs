//! What every Quadrille game shares.
//!
//! A game implements [`Rules`] and [`Engine`] with its own types. [`Kind::of`] erases those types
//! into a [`Game`], which speaks strings and is all that the server and the tools see.
//! Nothing here does I/O.

mod advice;
mod engine;
mod game;
mod guide;
mod headway;
mod limits;
mod number_set;
mod position_key;
mod rules;
mod scene;
mod seat;
mod spec;
mod status;
mod step_graph;
mod stepper;

pub use advice::{Advice, Count, Line, Proof, Solution, Speed};
pub use engine::Engine;
pub use game::*;
pub use guide::Guide;
pub use headway::{Headway, Lemma};
pub use limits::{Level, LevelError, Limits, Stop};
pub use number_set::NumberSet;
pub use position_key::PositionKey;
pub use quadrille_text::{Language, Message, quote};
pub use rules::{Progress, Rules, TurnError};
pub use scene::{Effect, Gesture, Lattice, Notice, Point, Scene, Shape};
pub use seat::Seat;
pub use spec::{Spec, SpecError, SpecOption};
pub use status::{Reason, Status};
pub use step_graph::{StepGraph, StepNode};
pub use stepper::{Action, Layout, Numbered, Planes, Stepper};
