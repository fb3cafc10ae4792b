//! Writing records.

mod pgn;

use std::str::FromStr;

use quadrille_games::transcript::Written;
use quadrille_games::{Export, Message, quote};

use crate::catalogue;
use crate::record::Record;

/// A format that records are written in. In each, a file of many games is their texts in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Any game.
    Pgn,
    /// The [export](quadrille_games::Notation::exports) of this name, which holds only some games.
    Foreign(&'static str),
    /// Any game, as one object on one line.
    Json,
}

impl Format {
    /// Our own two, and those of the catalogue's games.
    pub fn all() -> impl Iterator<Item = Format> {
        [Format::Pgn].into_iter().chain(exports().map(|export| Format::Foreign(export.name))).chain([Format::Json])
    }

    /// What users ask for it by.
    pub fn name(self) -> &'static str {
        match self {
            Format::Pgn => "pgn",
            Format::Foreign(name) => name,
            Format::Json => "json",
        }
    }
}

fn exports() -> impl Iterator<Item = &'static Export> {
    catalogue::notations().flat_map(|notation| notation.exports())
}

impl FromStr for Format {
    type Err = WriteError;

    fn from_str(name: &str) -> Result<Format, WriteError> {
        Format::all().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| unknown(name))
    }
}

fn unknown(name: &str) -> WriteError {
    let others: Vec<_> = Format::all().filter(|&format| format != Format::Json).map(Format::name).collect();
    WriteError::NoFormat { name: quote(name), others: others.join(", ") }
}

quadrille_text::faults! {
    /// A format that cannot hold a game.
    #[non_exhaustive]
    pub enum WriteError {
        NoFormat { name: String, others: String } = "record-no-format",
        Unfit { why: Message, game: String } = "record-unfit-format",
    }
}

impl Record {
    /// The record in a format.
    pub fn write(&self, format: Format) -> Result<Written, WriteError> {
        let text = match format {
            Format::Pgn => self.to_pgn(),
            Format::Json => serde_json::to_string(self).expect("a record has only string keys") + "\n",
            Format::Foreign(name) => {
                let export = exports().find(|export| export.name == name).ok_or_else(|| unknown(name))?;
                return (export.write)(&self.0).map_err(|why| WriteError::Unfit { why, game: self.game().spec() });
            }
        };
        Ok(Written { text, notes: Vec::new() })
    }
}
