//! Pictures and printable sheets of Quadrille's games.
//!
//! Both are drawn from a game's [`Scene`](quadrille_games::Scene), so a new game needs no code here.
//! The same request always gives the same bytes.
//!
//! ```
//! use quadrille_print::{PictureRequest, SheetRequest};
//!
//! let mut request = SheetRequest::default();
//! request.game = "soccer:halfway".to_owned();
//! request.language = "pl".parse()?;
//! assert!(quadrille_print::sheet(&request)?.pdf().starts_with(b"%PDF"));
//!
//! let mut request = PictureRequest::default();
//! request.game = "amazons".to_owned();
//! request.turns = vec!["d1-d7/g7".to_owned()];
//! assert!(quadrille_print::picture(&request)?.starts_with(b"\x89PNG"));
//! # Ok::<(), quadrille_print::PrintError>(())
//! ```

mod board;
mod canvas;
mod ending;
mod error;
mod font;
mod format;
mod picture;
mod sheet;
mod words;

pub use error::PrintError;
pub use picture::{LinkPreview, PictureFormat, PictureRequest, picture};
pub use quadrille_games::Language;
pub use quadrille_study::Ending;
pub use sheet::{Boards, Paper, Played, Puzzles, Sheet, SheetRequest, sheet};
