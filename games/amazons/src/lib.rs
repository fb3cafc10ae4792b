//! The game of the Amazons: rules and engine.
//!
//! [`Amazons`] is a position of any variant, and [`AmazonsEngine`] plays, counts and solves it.
//!
//! ```
//! use quadrille_amazons::{Amazons, Occupant, Square};
//! use quadrille_core::{Rules, Seat, Spec};
//!
//! let mut position = Amazons::from_spec(&Spec::parse("amazons:size=8x8")?)?;
//! position.play("c1-c6/e6")?;
//! let landed = Square::from_name("c6").expect("that is a square's name");
//! assert_eq!(position.occupant(landed), Some(Occupant::Amazon(Seat::FIRST)));
//! assert!(position.play("c8-c5/c4").is_err(), "an amazon cannot jump");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod coach;
mod dialects;
mod engine;
pub mod records;
mod rules;
mod texts;

pub use engine::AmazonsEngine;
#[cfg(feature = "training")]
pub use engine::training;
use quadrille_core::{Guide, Kind};
pub use rules::{Amazons, Flier, Foul, Occupant, Square, Step};
pub use texts::TEXTS;

const GUIDE: Guide = Guide { lesson_texts: Some(&texts::LESSON_TEXTS), ..quadrille_core::guide!(TEXTS) };

/// This game's entry in the catalogue.
pub const KIND: Kind = Kind::of::<Amazons, AmazonsEngine>(GUIDE)
    .with_actions::<Amazons>()
    .with_notation(records::NOTATION)
    .with_teacher(coach::TEACHER)
    .with_dialects(dialects::DIALECTS)
    .with_book(book);

fn book() -> &'static str {
    static BOOK: &str = include_str!("../book.txt");
    BOOK
}
