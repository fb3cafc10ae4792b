//! Reading records: a stream of bytes in any format becomes a stream of games.

mod decode;
mod layout;
mod link;
mod pgn;
mod piece;
mod tags;
mod typed;

use std::io::Read;

use encoding_rs::Encoding;
use quadrille_games::cursor::Cursor;
use quadrille_games::transcript::{ReadError, Transcript};
use quadrille_games::{Foreign, Game, Message, quote};

use crate::json;
use crate::record::Record;
use decode::Decoder;
use layout::Opening;
pub use piece::{LARGEST_PIECE, Piece, Place, read_piece};

/// The most text that one game may take, in bytes of UTF-8.
const MAX_BYTES: usize = 1 << 20;
/// Skipping so many bytes between two games is a step of its own, after which a piece may end.
const LONG_FILLER: usize = 32 << 10;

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

    /// Uses an encoding such as `windows-1252` where no byte-order mark says otherwise. `None` for an unknown name.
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
    /// The one of the notes which says that names and comments are damaged, because the encoding is not the right one.
    pub misread_bytes: Option<Message>,
}

/// Reads every game of a file, finding out its format, in bounded memory.
///
/// The encoding is that of a byte-order mark, else the one that the options or the record name, else UTF-8.
///
/// A bad game gives an error, and reading goes on with the next. Input without any game gives one error.
pub fn read<R: Read>(input: R, options: &ReadOptions) -> impl Iterator<Item = Result<Reading, ReadError>> + use<R> {
    let mut reader = Reader::new(Decoder::new(input, options.encoding), options);
    std::iter::from_fn(move || (reader.state != State::Done).then(|| reader.step().transpose())).flatten()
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
}

impl<R: Read> Reader<R> {
    fn new(decoder: Decoder<R>, options: &ReadOptions) -> Reader<R> {
        Reader { decoder, game: options.game.clone(), text: String::new(), position: 0, line: 1, state: State::Fresh }
    }

    /// Decodes until there is so much text, or the input ends.
    fn fill(&mut self, length: usize) -> Result<(), ReadError> {
        while self.text.len() < length && !self.decoder.ended {
            self.decoder.read_into(&mut self.text).map_err(|error| {
                self.state = State::Done;
                misread(error.key == "record-not-text", ReadError::at(self.line, error))
            })?;
        }
        Ok(())
    }

    /// Runs `parse` on the text ahead, which is longer than any game may be unless the input ends.
    fn advance<T>(&mut self, parse: impl FnOnce(&mut Cursor, Option<&Game>) -> T) -> Result<(T, &str), ReadError> {
        if self.text.len() - self.position <= MAX_BYTES && !self.decoder.ended {
            self.text.drain(..self.position);
            self.position = 0;
            self.fill(2 * MAX_BYTES)?;
        }
        let start = Cursor { rest: &self.text[self.position..], line: self.line };
        let mut cursor = start;
        let parsed = parse(&mut cursor, self.game.as_ref());
        let taken = cursor.since(start);
        self.position += taken.len();
        self.line = cursor.line;
        Ok((parsed, taken))
    }

    /// Reads the next game, or skips a stretch that holds none.
    fn step(&mut self) -> Result<Option<Reading>, ReadError> {
        if self.state == State::InOversizedGame {
            if self.advance(|cursor, _| layout::skip_to_next_game(cursor, MAX_BYTES / 2))?.0 {
                self.state = State::BetweenGames;
            }
            return Ok(None);
        }
        if self.skip_filler()? >= LONG_FILLER {
            return Ok(None);
        }
        let (mut title, mut title_line, mut damage) = (String::new(), None, None);
        let fresh = std::mem::replace(&mut self.state, State::BetweenGames) == State::Fresh;
        loop {
            let line = *title_line.get_or_insert(self.line);
            let (found, length) = if self.position < self.text.len() {
                let (found, taken) = self.advance(|cursor, game| read_game(cursor, game, &title))?;
                (found, taken.len())
            } else if fresh || !title.is_empty() {
                let key = if title.is_empty() { "record-empty" } else { "record-no-game" };
                let line = if title.is_empty() { 1 } else { line };
                (Found::Game(Err(ReadError::at(line, Message::new(key).with("text", quote(&title))))), 0)
            } else {
                self.state = State::Done;
                return Ok(None);
            };
            damage = damage.or(self.decoder.damage(&self.text[self.position - length..self.position]));
            match found {
                _ if length + title.len() > MAX_BYTES => return Err(self.too_long(found, line)),
                Found::Title(more) if more.is_empty() => title_line = title_line.filter(|_| !title.is_empty()),
                Found::Title(more) => title.extend([if title.is_empty() { "" } else { " / " }, &more]),
                Found::Game(Ok((game, line))) => return Ok(Some(completed(game, line, &title, damage))),
                Found::Game(Err(error)) => return Err(misread(damage.is_some(), error)),
            }
            self.skip_filler()?;
        }
    }

    /// Gives how many bytes that was.
    fn skip_filler(&mut self) -> Result<usize, ReadError> {
        let mut skipped = 0;
        loop {
            if let Some(lines) = self.advance(|cursor, _| layout::unquoted(*cursor))?.0 {
                self.text.replace_range(self.position..self.position + lines.len(), &lines);
            }
            match self.advance(|cursor, _| layout::skip_filler(cursor))?.1.len() {
                0 => return Ok(skipped),
                length => skipped += length,
            }
        }
    }

    /// The error of a game past the limit: that one, unless it passed another limit first.
    fn too_long(&mut self, found: Found, line: usize) -> ReadError {
        if self.position == self.text.len() {
            self.state = State::InOversizedGame;
        }
        match found {
            Found::Game(Err(error)) if error.reason.args.contains_key("most") => error,
            _ => too_long(line),
        }
    }
}

fn too_long(line: usize) -> ReadError {
    ReadError::at(line, Message::new("record-too-long").with("most", MAX_BYTES))
}

#[expect(clippy::large_enum_variant, reason = "it is returned, and never stored")]
enum Found {
    /// With the line on which it starts.
    Game(Result<(Transcript, usize), ReadError>),
    /// Words that stand above whatever comes next.
    Title(String),
}

/// Reads one game. Always moves the cursor, even after an error.
fn read_game(cursor: &mut Cursor, game: Option<&Game>, title: &str) -> Found {
    let (before, line) = (cursor.rest.len(), cursor.line);
    let found = match layout::opening_for(*cursor, |kind| game.is_none_or(|game| game.kind().name() == kind.name())) {
        Some(Opening::Foreign(Foreign::Record(read), _)) => Found::Game(read(cursor).map(|game| (game, line))),
        Some(Opening::Json) => Found::Game(json::read(cursor)),
        _ => pgn::read(cursor, game, title),
    };
    if cursor.rest.len() == before {
        cursor.take_character();
    }
    found
}

fn completed(transcript: Transcript, line: usize, title: &str, damage: Option<Message>) -> Reading {
    let (mut record, mut notes) = Record::settled(transcript);
    if !title.is_empty() {
        notes.push(Message::new("record-title").with("text", quote(title)));
        record = match record.tag("Title") {
            None => record.with_tag("Title", title),
            Some(_) => record.with_comment(0, title),
        };
    }
    notes.extend(damage.clone());
    Reading { record, line, notes, misread_bytes: damage }
}

fn misread(has_misread_bytes: bool, mut error: ReadError) -> ReadError {
    error.has_misread_bytes = has_misread_bytes;
    error
}
