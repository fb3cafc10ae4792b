//! A game as any format gives it to the reader, or gets it from the writer.

mod builder;
mod error;

use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

use crate::{Game, Message, Reason, Seat, quote};
pub use builder::Builder;
pub use error::ReadError;

/// The version of the records that we write. Every later release reads every earlier version.
pub const FORMAT_VERSION: u32 = 1;
/// The most turns in one game, its variations included.
pub const MAX_TURNS: usize = 20_000;
/// The most variations within one another.
pub const MAX_DEPTH: usize = 64;
/// The most tags in one game.
pub const MAX_TAGS: usize = 256;

/// A game and all that is said about it.
#[derive(Clone, Debug)]
pub struct Transcript {
    /// The game at the end of the main line.
    pub game: Game,
    /// The turns played, with their comments and variations.
    pub main_line: Variation,
    /// The steps of a last turn that was never completed.
    pub unfinished: Option<String>,
    /// All else.
    pub heading: Heading,
}

/// What a record says besides its turns.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    /// From seat 1 on, empty where unknown.
    pub names: Vec<String>,
    /// How the game ended. A reader gives what is written, whatever the board shows.
    pub ending: Option<Ending>,
    /// By PGN's names for them.
    pub tags: Vec<(String, String)>,
    /// Whatever the reader guessed or left out.
    pub notes: Vec<Message>,
}

/// How a game ended, on the board or off it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// `None` in a draw.
    pub winner: Option<Seat>,
    /// `None` where the record does not say.
    pub reason: Option<Reason>,
}

/// A run of turns: a record's main line, or an alternative to one of its turns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// What is said before the first turn.
    pub comment: String,
    /// The turns, in order.
    pub turns: Vec<Turn>,
}

/// A turn and the remarks on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// In the game's standard notation.
    pub text: String,
    /// One of `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub mark: Option<&'static str>,
    /// What is said after the turn.
    pub comment: String,
    /// What could have been played instead.
    pub variations: Vec<Variation>,
}

impl Turn {
    /// A turn without remarks.
    pub fn new(text: &str) -> Turn {
        Turn { text: text.to_owned(), ..Turn::default() }
    }
}

impl Variation {
    /// Adds a comment after so many turns. No format can carry control characters other than tabs and line breaks.
    pub fn add_comment(&mut self, plies: usize, text: &str) {
        let turn = self.turns.iter_mut().take(plies).next_back();
        let comment = turn.map_or(&mut self.comment, |turn| &mut turn.comment);
        let text = text.replace("\r\n", "\n").replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ");
        let text = text.trim();
        if !comment.is_empty() && !text.is_empty() {
            comment.push('\n');
        }
        comment.push_str(text);
    }
}

/// A PGN tag in a file.
pub struct Tag {
    /// As it is written, in any case.
    pub name: String,
    /// Without its quotation marks and escapes.
    pub value: String,
    /// Where it stands.
    pub line: usize,
}

/// A record as text.
#[derive(Clone, Debug)]
pub struct Written {
    /// Ends with a line break.
    pub text: String,
    /// What the format cannot say to other programs.
    pub notes: Vec<Message>,
}

/// Reads each seat's points, such as `1-0`, `0-0-1` or `1/2-1/2`, into the number of seats and the winner.
pub fn read_points(text: &str) -> Option<(usize, Option<Seat>)> {
    let points: Vec<_> = text.splitn(Seat::MAX + 1, ['-', ':']).map(str::trim).collect();
    if !(2..=Seat::MAX).contains(&points.len()) {
        return None;
    } else if points.iter().all(|share| ["1/2", "½", "0.5", "1/3", "1/4"].contains(share)) {
        return Some((points.len(), None));
    }
    let winner = points.iter().position(|&share| share == "1")?;
    let losers = points.iter().filter(|&&share| share == "0").count();
    (losers + 1 == points.len()).then(|| (points.len(), Some(Seat::from_index(winner))))
}

/// Reads why a game ended, as JSON words it.
pub fn read_reason(text: &str) -> Option<Reason> {
    Reason::deserialize(StrDeserializer::<value::Error>::new(&text.trim().to_lowercase())).ok()
}

/// Refuses a record of a later release, whose meaning we cannot know.
pub fn check_version(version: &str, line: usize) -> Result<(), ReadError> {
    let newer = Message::new("record-newer").with("text", quote(version));
    match version.trim().parse() {
        Ok(1..=FORMAT_VERSION) => Ok(()),
        _ => Err(ReadError::at(line, newer.with("most", FORMAT_VERSION))),
    }
}
