//! Records, reviews and puzzles for Quadrille's games.
//!
//! ```
//! use quadrille_study::{ReadOptions, read};
//!
//! let game = quadrille_games::start(quadrille_games::KINDS[0].name()).unwrap();
//! let turn = game.random_turn(|_| 0).unwrap();
//! let pasted = format!("Club night\n1. {turn}");
//! for reading in read(pasted.as_bytes(), &ReadOptions::default().with_game(&game)) {
//!     assert_eq!(reading?.record.game().turns(), [turn.as_str()]);
//! }
//! # Ok::<(), quadrille_study::ReadError>(())
//! ```

mod catalogue;
pub mod explore;
mod game_message;
mod json;
pub mod link;
pub mod puzzle;
mod read;
mod record;
pub mod review;
mod write;

pub use catalogue::explain_drawing;
#[doc(hidden)]
pub use json::JsonRecord;
pub use quadrille_games::Message;
pub use quadrille_games::drawing::Explanation;
pub use quadrille_games::transcript::{Ending, ReadError, Turn, Variation, Written};
pub use read::{LARGEST_PIECE, Piece, Place, ReadOptions, Reading, read, read_piece};
pub use record::Record;
pub use write::{Format, WriteError};
