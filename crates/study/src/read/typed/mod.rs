//! The one grammar of move lists, from PGN's to those that people type, paste from chats or save from spreadsheets.
//!
//! Text is cut into [tokens](token). Each pass then settles one question about them, and none drops anything but
//! punctuation, numbering and a chat's own headings:
//!
//! | Pass | Settles |
//! |---|---|
//! | [`style`] | Whether turns are codes, named steps or digits |
//! | [`brackets`] | Which brackets hold a variation, and which an aside |
//! | [`frames`] | What a chat or a title puts in front of the turns |
//! | [`numbers`] | Whether `7.` is a move number or a turn, and `1-0` a result |
//! | [`table`] | Which columns count the rows, or hold no turns |
//! | [`prose`] | How likely something among words is to be a turn |
//! | [`anchors`] | What the move numbers and the speakers say about those doubts |
//!
//! [`player`] plays what is left, and finds where the next game starts. Whatever was taken for a remark is kept as a
//! comment, and named in a note. A list that is [`strict`] needs no pass.

mod anchors;
mod brackets;
mod figures;
mod frames;
mod lexer;
mod lines;
mod numbers;
mod player;
mod prose;
mod strict;
mod style;
mod table;
mod title;
mod token;
mod vocabulary;

use quadrille_games::cursor::{Cursor, plain_text};
use quadrille_games::transcript::ReadError;
use quadrille_games::{Game, Message, Notation};

use super::{MAX_BYTES, layout};
use crate::catalogue;
use lexer::{End, MAX_TOKENS};
pub(super) use player::Played;

/// How many lines are looked at first. The view grows until it holds a whole game, so reading stays linear.
const FIRST_VIEW: usize = 8;

/// What stands above a list, as far as it changes how the list is read.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting<'a> {
    /// The game that the record names.
    pub(super) named: Option<&'a Game>,
    /// The game that the user names.
    pub(super) given: Option<&'a Game>,
    /// A title above the tags.
    pub(super) title: &'a str,
    /// Whether there are PGN tags, under which `;` starts a comment.
    pub(super) tagged: bool,
    /// Whether there is our `Game` tag. Such a record keeps an unfinished turn in a tag of its own.
    pub(super) ours: bool,
    /// Whether `\` escapes a bracket in a comment.
    pub(super) escapes: bool,
}

impl Setting<'_> {
    fn game(&self) -> Option<&Game> {
        self.named.or(self.given)
    }

    /// The list's game if it has no notation, so that its turns are written only as its rules write them.
    fn verbatim(&self) -> Option<&Game> {
        self.game().filter(|game| game.kind().notation().is_none())
    }

    /// The notations whose turns the list may hold. One of another game is then an error, and no remark.
    fn notations(&self) -> impl Iterator<Item = &'static dyn Notation> {
        catalogue::notations().filter(|_| self.verbatim().is_none())
    }

    /// Takes a turn that cannot be a number or a word.
    fn take_code(&self, cursor: &mut Cursor) -> bool {
        self.notations().any(|notation| !notation.has_numerals() && notation.take_turn(cursor).is_some())
    }

    /// A turn in its game's standard notation.
    fn spelled(&self, turn: &str) -> String {
        let respelled = self.notations().find_map(|notation| notation.take_turn(&mut Cursor::new(turn)));
        respelled.unwrap_or_else(|| if self.verbatim().is_some() { turn.to_owned() } else { plain_text(turn) })
    }
}

/// Reads one game's list. After an error it still finds the game's end.
pub(super) fn read(cursor: &mut Cursor, setting: Setting) -> Played {
    if let Some(played) = strict::read(cursor, setting) {
        return played;
    }
    let mut view = if setting.tagged { 8 * FIRST_VIEW } else { FIRST_VIEW };
    loop {
        let (mut page, end) = lines::read_page(*cursor, view, setting);
        style::settle(&mut page, setting);
        brackets::pair(&mut page);
        frames::mark(&mut page);
        numbers::settle(&mut page);
        table::read_columns(&mut page);
        prose::weigh(&mut page);
        let lone_number = anchors::settle(&mut page);
        // Text past the limit is no remark on a game, and must not spoil the one before it.
        let more_follows = end == End::Opening || page.rest.since(*cursor).len() > MAX_BYTES;
        let (mut played, next_game) = player::play(&page, setting, more_follows);
        if next_game.is_none() && end == End::View {
            view *= 4;
            continue;
        }
        if let Some(index) = lone_number.filter(|_| played.error.is_some()) {
            // The rules refuse the game without the number above it, so that may be its first turn.
            page.tokens[index].kind = token::Kind::Turn(token::Certainty::Sure);
            let (other, other_end) = player::play(&page, setting, more_follows);
            if other.error.is_none() && other_end == next_game {
                played = other;
            }
        }
        let line = cursor.line;
        let rest = next_game.map_or(page.rest, |index| page.lines[index].start);
        cursor.take(cursor.rest.len() - rest.rest.len());
        if next_game.is_none() && end == End::Full {
            played.error.get_or_insert(ReadError::at(line, Message::new("record-too-wordy").with("most", MAX_TOKENS)));
            layout::skip_to_next_game(cursor, cursor.rest.len());
        }
        return played;
    }
}
