//! What a game adds to the reader and the writer of records.

pub mod cursor;
pub mod drawing;
pub mod transcript;

use crate::{Game, Message};
use cursor::Cursor;
use drawing::{Corner, Explanation};
use transcript::{ReadError, Tag, Transcript, Written};

/// The other ways in which a game is written down. Without any, it still has our PGN and JSON, and lists of its turns.
///
/// A text may be of any game, so the reader asks every notation in the catalogue. A method that takes something from a
/// cursor leaves the cursor alone where it finds nothing.
#[allow(unused_variables, reason = "the defaults name their arguments for the documentation")]
pub trait Notation: Sync {
    /// Whether a turn is a number with a digit for each step, which only its place tells from other numbers.
    fn has_numerals(&self) -> bool {
        false
    }

    /// Takes a turn in any spelling, and gives it in ours. It may be illegal. Where turns are numerals these are their
    /// other spellings, which may also be mere words.
    fn take_turn(&self, cursor: &mut Cursor) -> Option<String> {
        None
    }

    /// Takes a [leaving turn](Game::leaving_turn).
    fn take_leaving_turn(&self, cursor: &mut Cursor) -> bool {
        false
    }

    /// Takes what was meant for a turn but is none.
    fn take_slip(&self, cursor: &mut Cursor) -> bool {
        false
    }

    /// Whether these steps are legal, and leave another one owed.
    fn begins_turn(&self, game: &Game, steps: &str) -> bool {
        false
    }

    /// Cuts numerals that run together into turns. The last piece may be unfinished, or end in an illegal step.
    fn split_turns<'text>(&self, game: &Game, steps: &'text str) -> Vec<&'text str> {
        vec![steps]
    }

    /// Whether a game starts from a position that was set up, which has its own size and count of moves.
    fn is_set_up(&self, game: &Game) -> bool {
        false
    }

    /// What starts here in another program's format. It is `alone` where no list of other turns can be going on.
    fn opening(&self, cursor: Cursor, alone: bool) -> Option<Foreign> {
        None
    }

    /// Whether the `(` here opens a whole game, and no variation.
    fn brackets_game(&self, cursor: Cursor) -> bool {
        false
    }

    /// The name of the encoding that a record at the start of these bytes declares.
    fn declared_encoding<'bytes>(&self, bytes: &'bytes [u8]) -> Option<&'bytes [u8]> {
        None
    }

    /// The game that starts from the position in PGN's `FEN` tag. `spec` is the `Game` tag.
    fn read_position_tag(&self, position: &Tag, spec: Option<&Tag>) -> Option<Result<Game, ReadError>> {
        None
    }

    /// Whether a `Site` tag names a site whose PGN is of this game, has seat 2's points first, and may stop in mid-turn.
    fn is_own_site(&self, site: &str) -> bool {
        false
    }

    /// Whether a JSON object is one entry of a list that is all one game.
    fn is_log_entry(&self, object: &str) -> bool {
        false
    }

    /// Reads another program's JSON: an object, or a list of [log entries](Notation::is_log_entry).
    fn read_json(&self, json: &str, line: usize) -> Option<Result<Transcript, ReadError>> {
        None
    }

    /// The formats of other programs that are written too.
    fn exports(&self) -> &'static [Export] {
        &[]
    }

    /// Explains segments drawn on a game's empty board. `None` for a game that is not drawn so.
    fn explain_drawing(&self, start: &Game, segments: &[[Corner; 2]]) -> Option<Explanation> {
        None
    }
}

/// A text in another program's format, with the function that takes it.
#[derive(Clone, Copy)]
pub enum Foreign {
    /// A whole game. After an error the cursor is still at its end.
    Record(fn(&mut Cursor) -> Result<Transcript, ReadError>),
    /// A position, which a list of turns may follow.
    Position(fn(&mut Cursor) -> Result<Game, ReadError>),
    /// What stands for tags above a list of this game's turns.
    Header(fn(&mut Cursor) -> Vec<(&'static str, String)>),
}

/// Another program's format that records are written in.
pub struct Export {
    /// What users ask for it by, in lower case.
    pub name: &'static str,
    /// Which games it holds, for the command line's help.
    pub holds: &'static str,
    /// Writes a game of any kind, or says which ones the format holds.
    pub write: fn(&Transcript) -> Result<Written, Message>,
}
