//! The other ways in which this game is written down: typed turns, SGF, FEN, Botzone's logs and contest files.

pub(crate) mod botzone;
mod contest;
mod diagram;
pub(crate) mod fen;
mod sgf;
mod typed;

use quadrille_core::cursor::Cursor;
use quadrille_core::transcript::{ReadError, Tag, Transcript};
use quadrille_core::{Export, Foreign, Game, Message, Notation, Rules, Spec, SpecError, quote};

use crate::{Amazons, KIND, Square, Step, TEXTS};

pub(crate) const NOTATION: &dyn Notation = &AmazonsNotation;

struct AmazonsNotation;

impl Notation for AmazonsNotation {
    fn take_turn(&self, cursor: &mut Cursor) -> Option<String> {
        typed::take_turn(cursor)
    }

    fn take_leaving_turn(&self, cursor: &mut Cursor) -> bool {
        cursor.take_if(|ahead| ahead.eat("out:") && !ahead.take_digits().is_empty())
    }

    fn take_slip(&self, cursor: &mut Cursor) -> bool {
        typed::take_slip(cursor)
    }

    /// A legal move such as `d1-d7` is still without its arrow.
    fn begins_turn(&self, game: &Game, steps: &str) -> bool {
        let squares = steps.split_once('-').and_then(|(from, to)| Square::from_name(from).zip(Square::from_name(to)));
        game.position::<Amazons>().cloned().zip(squares).is_some_and(|(mut position, (from, to))| {
            position.step(Step::Pick(from)).and_then(|_| position.step(Step::Move(to))).is_ok()
        })
    }

    fn is_set_up(&self, game: &Game) -> bool {
        game.spec().contains("board=")
    }

    fn opening(&self, start: Cursor, alone: bool) -> Option<Foreign> {
        let mut cursor = start;
        match cursor.peek()? {
            '(' => sgf::starts_tree(start).then_some(Foreign::Record(sgf::read)),
            '#' => {
                cursor.take_character();
                cursor.skip_blanks();
                cursor.eat("[AM]").then_some(Foreign::Header(contest::take_header))
            }
            _ if fen::starts(start) => Some(Foreign::Position(fen::take)),
            _ => botzone::starts(start, alone).then_some(Foreign::Record(botzone::read)),
        }
    }

    fn brackets_game(&self, cursor: Cursor) -> bool {
        sgf::starts_game(cursor)
    }

    fn declared_encoding<'bytes>(&self, bytes: &'bytes [u8]) -> Option<&'bytes [u8]> {
        sgf::encoding(bytes)
    }

    fn read_position_tag(&self, position: &Tag, spec: Option<&Tag>) -> Option<Result<Game, ReadError>> {
        Some(match spec.filter(|spec| !spec.value.trim().eq_ignore_ascii_case(Amazons::NAME)) {
            Some(other) => Err(ReadError::at(other.line, TEXTS.say("record-stray-fen"))),
            None => fen::read(&position.value, position.line),
        })
    }

    fn is_log_entry(&self, object: &str) -> bool {
        serde_json::from_str(object).is_ok_and(|object| botzone::is_log_entry(&object))
    }

    fn read_json(&self, json: &str, line: usize) -> Option<Result<Transcript, ReadError>> {
        serde_json::from_str(json).ok().filter(botzone::is_json).map(|json| botzone::read_json(&json, line))
    }

    fn exports(&self) -> &'static [Export] {
        &[Export { name: "sgf", holds: "Amazons for two", write: sgf::write }]
    }
}

/// Starts a game of Amazons.
fn start(spec: &str) -> Result<Game, SpecError> {
    KIND.start(&Spec::parse(spec)?)
}

fn illegal(turn: &str, why: Message) -> Message {
    Message::new("record-illegal").with("text", quote(turn)).with("why", why)
}
