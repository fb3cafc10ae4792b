use std::fmt;

use super::MAX_DEPTH;
use crate::{Language, Message};

/// A game that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// The line at fault, from 1.
    pub line: usize,
    /// The turn at fault, from 1, if it is a turn.
    pub turn: Option<usize>,
    /// What is wrong.
    pub reason: Message,
    /// Whether the encoding is not the right one, which may be the cause.
    pub has_misread_bytes: bool,
}

impl ReadError {
    /// An error that is in no turn.
    pub fn at(line: usize, reason: impl Into<Message>) -> ReadError {
        ReadError { line, turn: None, reason: reason.into(), has_misread_bytes: false }
    }

    /// What is wrong, in the language with this tag. The JSON parser speaks only English, so others do not quote it.
    pub fn reason_in(&self, language: &str) -> String {
        let is_english = language.parse::<Language>().unwrap_or_default() == Language::default();
        match self.reason.key.as_str() {
            "record-bad-json" if !is_english => Message::new("record-broken-json").text(language),
            _ => self.reason.text(language),
        }
    }

    /// More than [`MAX_DEPTH`] variations within one another.
    pub fn too_deep(line: usize) -> ReadError {
        ReadError::at(line, Message::new("record-too-deep").with("most", MAX_DEPTH))
    }
}

impl std::error::Error for ReadError {}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.turn {
            Some(turn) => write!(formatter, "line {}, turn {turn}: {}", self.line, self.reason),
            None => write!(formatter, "line {}: {}", self.line, self.reason),
        }
    }
}
