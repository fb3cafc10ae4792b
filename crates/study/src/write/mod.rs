//! Writing records.

mod pgn;

use std::str::FromStr;

use quadrille_games::quote;

use crate::{Message, Record, amazons, json};

/// A format that records are written in. In each, a file of many games is their texts in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Any game.
    Pgn,
    /// Amazons for two players.
    Sgf,
    /// Any game, as one object on one line.
    Json,
}

impl FromStr for Format {
    type Err = WriteError;

    fn from_str(name: &str) -> Result<Format, WriteError> {
        match name.to_ascii_lowercase().as_str() {
            "pgn" => Ok(Format::Pgn),
            "sgf" => Ok(Format::Sgf),
            "json" => Ok(Format::Json),
            _ => Err(WriteError(format!("there is no format {}: the formats are pgn, sgf and json", quote(name)))),
        }
    }
}

/// A record as text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// Ends with a line break.
    pub text: String,
    /// What the format cannot say to other programs.
    pub notes: Vec<Message>,
}

/// A format that cannot hold a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(pub(crate) String);

impl Record {
    /// The record in a format.
    pub fn write(&self, format: Format) -> Result<Written, WriteError> {
        match format {
            Format::Pgn => Ok(Written { text: self.to_pgn(), notes: Vec::new() }),
            Format::Json => Ok(Written { text: json::write(self), notes: Vec::new() }),
            Format::Sgf => amazons::write_sgf(self),
        }
    }
}
