//! Reading records: a stream of bytes in any format and encoding becomes a stream of games.

pub(crate) mod builder;
pub(crate) mod cursor;
mod decode;
mod layout;
mod moves;
mod tags;
mod words;

use std::fmt;
use std::io::Read;

use encoding_rs::Encoding;
use quadrille_games::{Game, quote};

use crate::{Message, Record, amazons, json};
use cursor::Cursor;
use decode::Decoder;
use layout::Opening;

/// The most text that one game may take, in bytes of UTF-8.
const MAX_BYTES: usize = 1 << 20;
/// The most turns in one game, its variations included.
pub(crate) const MAX_TURNS: usize = 20_000;
/// The most variations within one another.
pub(crate) const MAX_DEPTH: usize = 64;

/// What a reader cannot find out by itself.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    game: Option<Game>,
    encoding: Option<&'static Encoding>,
}

impl ReadOptions {
    /// Takes move lists that name no game as games of this kind, and not of the standard one.
    #[must_use]
    pub fn with_game(self, game: &Game) -> ReadOptions {
        ReadOptions { game: Some(game.rewound(0)), ..self }
    }

    /// Uses an encoding such as `windows-1252` instead of detecting one. `None` for an unknown name.
    pub fn with_encoding(self, name: &str) -> Option<ReadOptions> {
        Some(ReadOptions { encoding: Some(Encoding::for_label_no_replacement(name.as_bytes())?), ..self })
    }
}

/// A game that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The game.
    pub record: Record,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Whatever was guessed or left out.
    pub notes: Vec<Message>,
}

/// A game that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    /// The line at fault, from 1.
    pub line: usize,
    /// The turn at fault, from 1, if it is a turn.
    pub turn: Option<usize>,
    /// What is wrong.
    pub reason: Message,
}

impl ReadError {
    pub(crate) fn at(line: usize, reason: Message) -> ReadError {
        ReadError { line, turn: None, reason }
    }

    pub(crate) fn too_deep(line: usize) -> ReadError {
        ReadError::at(line, Message::new("record-too-deep").with("most", MAX_DEPTH))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.turn {
            Some(turn) => write!(formatter, "line {}, turn {turn}: {}", self.line, self.reason),
            None => write!(formatter, "line {}: {}", self.line, self.reason),
        }
    }
}

/// Reads every game of a file, finding out its format and encoding, in a few megabytes of memory.
///
/// A bad game gives an error, and reading goes on with the next. Input without any game gives one error.
pub fn read<R: Read>(input: R, options: &ReadOptions) -> impl Iterator<Item = Result<Reading, ReadError>> + use<R> {
    Reader {
        decoder: Decoder::new(input, options.encoding),
        game: options.game.clone(),
        text: String::new(),
        position: 0,
        line: 1,
        state: State::Fresh,
        noted: None,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Fresh,
    BetweenGames,
    InOversizedGame,
    Done,
}

struct Reader<R> {
    decoder: Decoder<R>,
    game: Option<Game>,
    text: String,
    position: usize,
    line: usize,
    state: State,
    /// The decoder's note, once it has been passed on.
    noted: Option<Message>,
}

impl<R: Read> Reader<R> {
    /// Runs `parse` on the text ahead, which is longer than any game may be unless the input ends.
    fn advance<T>(&mut self, parse: impl FnOnce(&mut Cursor, Option<&Game>) -> T) -> Result<(T, &str), ReadError> {
        if self.text.len() - self.position <= MAX_BYTES && !self.decoder.ended {
            self.text.drain(..self.position);
            self.position = 0;
            while self.text.len() < 2 * MAX_BYTES && !self.decoder.ended {
                self.decoder.read_into(&mut self.text).map_err(|error| {
                    self.state = State::Done;
                    ReadError::at(self.line, error)
                })?;
            }
        }
        let start = Cursor { rest: &self.text[self.position..], line: self.line };
        let mut cursor = start;
        let parsed = parse(&mut cursor, self.game.as_ref());
        let taken = cursor.since(start);
        self.position += taken.len();
        self.line = cursor.line;
        Ok((parsed, taken))
    }

    fn next_game(&mut self) -> Result<Option<Reading>, ReadError> {
        while self.state == State::InOversizedGame {
            if self.advance(|cursor, _| layout::skip_to_next_game(cursor, MAX_BYTES / 2))?.0 {
                self.state = State::BetweenGames;
            }
        }
        while !self.advance(|cursor, _| layout::skip_filler(cursor))?.1.is_empty() {}
        let (line, fresh) = (self.line, self.state == State::Fresh);
        if self.position == self.text.len() {
            self.state = State::Done;
            return if fresh { Err(ReadError::at(1, Message::new("record-empty"))) } else { Ok(None) };
        }
        self.state = State::BetweenGames;
        let (reading, taken) = self.advance(read_game)?;
        let (length, ascii) = (taken.len(), taken.is_ascii());
        if length > MAX_BYTES {
            if self.position == self.text.len() {
                self.state = State::InOversizedGame;
            }
            let too_long = ReadError::at(line, Message::new("record-too-long").with("most", MAX_BYTES));
            return Err(reading.err().filter(|error| error.reason.args.contains_key("most")).unwrap_or(too_long));
        }
        let mut reading = reading?;
        if !ascii && self.noted != self.decoder.note {
            self.noted.clone_from(&self.decoder.note);
            reading.notes.extend(self.noted.clone());
        }
        Ok(Some(reading))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Reading, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.state == State::Done { None } else { self.next_game().transpose() }
    }
}

/// Reads one game and its title. Always moves the cursor, even after an error.
fn read_game(cursor: &mut Cursor, game: Option<&Game>) -> Result<Reading, ReadError> {
    let line = cursor.line;
    let title = layout::take_title(cursor, game);
    let mut reading = match layout::opening(*cursor) {
        _ if cursor.rest.is_empty() => {
            Err(ReadError::at(line, Message::new("record-no-game").with("text", quote(&title))))
        }
        Some(Opening::Sgf) => amazons::read_sgf(cursor),
        Some(Opening::Json) => json::read(cursor),
        _ => moves::read(cursor, game),
    }?;
    if !title.is_empty() {
        reading.notes.push(Message::new("record-title").with("text", quote(&title)));
        reading.record = match reading.record.tag("Title") {
            None => reading.record.with_tag("Title", title),
            Some(_) => reading.record.with_comment(0, &title),
        };
    }
    Ok(reading)
}
