//! Why a request is refused.

use std::ops::RangeInclusive;

use quadrille_games::{Game, Message, SpecError, TurnError};
use quadrille_text::{UnknownLanguage, faults};

/// A request that cannot be printed or drawn. It displays in English, and is a [`Message`] for any other language.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", Message::from(self.clone()))]
#[non_exhaustive]
pub enum PrintError {
    /// The game spec is wrong.
    Game(#[from] SpecError),
    /// The turn with this number, from 1, is illegal.
    Turn(usize, TurnError),
    /// The language is none of ours.
    Language(#[from] UnknownLanguage),
    /// An option has a value that it cannot take.
    Value(#[from] BadValue),
    /// The boards do not fit the page, and this says what would.
    DoesNotFit(Message),
}

impl From<PrintError> for Message {
    fn from(error: PrintError) -> Message {
        match error {
            PrintError::Game(error) => error.into(),
            PrintError::Turn(number, error) => error.numbered(number),
            PrintError::Language(error) => error.into(),
            PrintError::Value(error) => error.into(),
            PrintError::DoesNotFit(advice) => advice,
        }
    }
}

faults! {
    /// What is wrong with a request's options.
    #[non_exhaustive]
    pub enum BadValue {
        OutOfRange { what: Quantity, least: u32, most: u32, value: u32 } = "sheet-bad-range",
        MixedContent = "sheet-bad-content",
        UnknownPaper { name: String } = "sheet-bad-paper",
        Mark { text: String } = "sheet-bad-mark",
        NoBoards = "sheet-bad-boards",
        NoPuzzles { game: &'static str } = "puzzle-none",
        FewPuzzles { count: usize } = "sheet-bad-puzzle-count",
        Puzzle { id: String } = "sheet-bad-puzzle",
        PuzzlesWithOptions { name: &'static str } = "sheet-bad-puzzle-game",
        Address { address: String, most: usize } = "sheet-bad-address",
        Winner { seats: usize } = "sheet-bad-winner",
        ReviewOfUnplayedTurn { ply: usize } = "sheet-bad-review",
        ReviewWithIllegalTurn { ply: usize, why: TurnError } = "sheet-bad-review-turn",
    }
}

faults! {
    /// A number in a request.
    #[non_exhaustive]
    pub enum Quantity {
        Grade = "sheet-quantity-grade",
        Grid = "sheet-quantity-grid",
        Pixels = "sheet-quantity-pixels",
        Puzzles = "sheet-quantity-puzzles",
    }
}

pub(crate) fn replay(spec: &str, turns: &[impl AsRef<str>]) -> Result<Game, PrintError> {
    let mut game = quadrille_games::start(spec)?;
    for (number, turn) in (1..).zip(turns) {
        game.play(turn.as_ref()).map_err(|error| PrintError::Turn(number, error))?;
    }
    Ok(game)
}

pub(crate) fn within(what: Quantity, value: u32, range: RangeInclusive<u32>) -> Result<u32, BadValue> {
    let (least, most) = (*range.start(), *range.end());
    range.contains(&value).then_some(value).ok_or(BadValue::OutOfRange { what, least, most, value })
}
