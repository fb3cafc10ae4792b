//! What was played in a position, and how it scored.
//!
//! A source of games looks up the [keys](quadrille_games::Game::key) of a position and of its mirror image, and says
//! what it finds as [`Count`]s. [`lines`] turns those into the answer, whatever the source.

pub mod book;
mod filter;
mod index;
mod lines;

pub use filter::{Filter, average_rating, folded_name, ratings};
pub use index::{Gatherer, Index};
pub use lines::{Count, Line, Score, Spellings, lines};
