//! Records, reviews and puzzles for Quadrille's games.
//!
//! ```
//! use quadrille_study::{ReadOptions, read};
//!
//! let pasted = "Club night\n1. D1-D7xG7 G10-G8(F8)";
//! for reading in read(pasted.as_bytes(), &ReadOptions::default()) {
//!     assert_eq!(reading?.record.game().turns(), ["d1-d7/g7", "g10-g8/f8"]);
//! }
//! # Ok::<(), quadrille_study::ReadError>(())
//! ```

mod amazons;
mod game_message;
mod json;
pub mod link;
pub mod puzzle;
mod read;
mod record;
pub mod review;
mod soccer;
mod write;

pub use quadrille_games::Message;
pub use read::{ReadError, ReadOptions, Reading, read};
pub use record::{Ending, Record, Turn, Variation};
pub use soccer::{Explanation, explain_drawing};
pub use write::{Format, WriteError, Written};
