//! Records, reviews and puzzles for Quadrille's games.

mod record;
mod write;

pub use record::{Ending, Record, Turn, Variation};
