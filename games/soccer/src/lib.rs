//! Paper soccer: rules and engine.
//!
//! [`Soccer`] implements [`Rules`](quadrille_core::Rules) for every pitch and variant, and
//! [`SoccerEngine`] plays it. Most programs reach both through `quadrille-games`.
//!
//! ```
//! use quadrille_core::{Rules, Seat, Spec};
//! use quadrille_soccer::Soccer;
//!
//! let mut game = Soccer::from_spec(&Spec::parse("soccer:size=4x4")?)?;
//! for turn in ["0", "0", "0"] {
//!     game.play(turn)?;
//! }
//! assert_eq!(game.status().winner, Some(Seat::FIRST));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod coach;
mod dialects;
mod engine;
pub mod records;
mod rules;
mod texts;

#[cfg(feature = "training")]
#[doc(hidden)]
pub use engine::training;
pub use engine::{Forcing, SoccerEngine};
use quadrille_core::{Guide, Kind};
pub use rules::{Direction, Foul, Soccer};
pub use texts::TEXTS;

const GUIDE: Guide = Guide { lesson_texts: Some(&texts::LESSON_TEXTS), ..quadrille_core::guide!(TEXTS) };

/// This game's entry in the catalogue.
pub const KIND: Kind = Kind::of::<Soccer, SoccerEngine>(GUIDE)
    .with_actions::<Soccer>()
    .with_notation(records::NOTATION)
    .with_teacher(coach::TEACHER)
    .with_dialects(dialects::DIALECTS)
    .with_book(book);

fn book() -> &'static str {
    static BOOK: &str = include_str!("../book.txt");
    BOOK
}
