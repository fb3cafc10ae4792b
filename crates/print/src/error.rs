//! Why a request is refused.

use std::ops::RangeInclusive;

use quadrille_games::{Game, SpecError, TurnError};

/// A request that cannot be printed or drawn.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PrintError {
    /// The game spec is wrong.
    #[error(transparent)]
    Game(#[from] SpecError),
    /// The turn with this number, from 1, is illegal.
    #[error("turn {0}: {1}")]
    Turn(usize, TurnError),
    /// An option has a value that it cannot take.
    #[error("{0}")]
    Value(String),
    /// The boards do not fit the page.
    #[error("{english}")]
    #[non_exhaustive]
    DoesNotFit {
        /// What would fit.
        english: String,
        /// The same in the sheet's language.
        translated: String,
    },
}

impl From<quadrille_text::UnknownLanguage> for PrintError {
    fn from(error: quadrille_text::UnknownLanguage) -> PrintError {
        PrintError::Value(error.to_string())
    }
}

impl PrintError {
    /// The code of this error in the HTTP API.
    pub fn code(&self) -> &'static str {
        match self {
            PrintError::Game(_) => "bad-game",
            PrintError::Turn(..) => "illegal-turn",
            PrintError::Value(_) => "bad-value",
            PrintError::DoesNotFit { .. } => "does-not-fit",
        }
    }
}

pub(crate) fn replay(spec: &str, turns: &[impl AsRef<str>]) -> Result<Game, PrintError> {
    let mut game = quadrille_games::start(spec)?;
    for (number, turn) in (1..).zip(turns) {
        game.play(turn.as_ref()).map_err(|error| PrintError::Turn(number, error))?;
    }
    Ok(game)
}

pub(crate) fn within(what: &str, value: u32, range: RangeInclusive<u32>) -> Result<u32, PrintError> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(PrintError::Value(format!("{what} must be from {} to {}, not {value}", range.start(), range.end())))
}
