//! Where a record starts, and in which format.

use quadrille_games::cursor::{Cursor, plain, plain_text};
use quadrille_games::{Foreign, KINDS, Kind};

use super::tags::{starts_bare_tag, starts_quoted_tag};
use crate::catalogue;

/// How much of a line is looked at to classify it.
const GLANCE: usize = 240;
/// The tags that may start a game even without their quotation marks. Chats put other words in brackets.
const COMMON_TAGS: [&str; 9] = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Game", "FEN"];

/// What can only be the start of a game, or of one of its tags.
#[derive(Clone, Copy)]
pub(super) enum Opening {
    Json,
    Tag,
    Spec,
    /// With the game whose format it is.
    Foreign(Foreign, &'static Kind),
}

pub(super) fn opening(start: Cursor) -> Option<Opening> {
    opening_for(start, |_| false)
}

/// The same where no list is going on, so that less is enough to know the formats of the `expected` games.
pub(super) fn opening_for(start: Cursor, expected: impl Fn(&Kind) -> bool) -> Option<Opening> {
    let mut cursor = start;
    let first = cursor.take_character().map(plain)?;
    if "{[".contains(first) {
        cursor.skip_blanks();
    }
    let foreign = |kind: &'static Kind| Some(Opening::Foreign(kind.notation()?.opening(start, expected(kind))?, kind));
    match first {
        '{' => starts_json_field(cursor).then_some(Opening::Json),
        '[' if cursor.eat("{") => Some(Opening::Json),
        '[' => {
            let is_named = |name| {
                let mut value = cursor;
                // `[Game 2]` is a title.
                value.eat(&format!("{name} ")) && !(name == "Game" && value.peek().is_some_and(char::is_numeric))
            };
            (starts_quoted_tag(start) || starts_bare_tag(start) && COMMON_TAGS.into_iter().any(is_named))
                .then_some(Opening::Tag)
        }
        _ => KINDS.iter().find_map(foreign).or_else(|| starts_spec(start).then_some(Opening::Spec)),
    }
}

fn starts_json_field(mut cursor: Cursor) -> bool {
    let opened = cursor.eat("\"");
    cursor.take_while(|character| character.is_ascii_alphanumeric() || character == '_');
    let closed = cursor.eat("\"");
    cursor.skip_blanks();
    opened && closed && cursor.eat(":")
}

/// Whether the line is a game spec with options. A bare name, or one with more words, is a title.
fn starts_spec(mut cursor: Cursor) -> bool {
    KINDS.iter().find(|kind| cursor.eat(kind.name())).filter(|_| cursor.eat(":")).is_some_and(|kind| {
        let options = glance(cursor);
        let is_one_word = options.split([',', '=']).all(|part| !part.trim().contains(' '));
        is_one_word && options.contains('=') || quadrille_games::start(&format!("{}:{options}", kind.name())).is_ok()
    })
}

/// Takes a spec with options that stands among other words.
pub(super) fn take_spec(cursor: &mut Cursor) -> Option<String> {
    let mut ahead = *cursor;
    let is_named = KINDS.iter().any(|kind| ahead.eat(kind.name())) && ahead.eat(":");
    let has_option = ahead.take_while(|character| character.is_ascii_alphabetic()).len() > 3;
    (is_named && has_option).then(|| {
        ahead.take_while(|character| character.is_ascii_alphanumeric() || "=,/*-".contains(character));
        plain_text(cursor.take(ahead.since(*cursor).trim_end_matches(',').len()))
    })
}

/// The start of a line, in plain characters.
pub(super) fn glance(cursor: Cursor) -> String {
    cursor.rest.chars().take(GLANCE).take_while(|&character| character != '\n').map(plain).collect()
}

/// Skips what may stand between games: white space, rules drawn with dashes, code fences, and a JSON array's punctuation.
pub(super) fn skip_filler(cursor: &mut Cursor) {
    cursor.skip_blanks();
    let mut ahead = *cursor;
    let rule = ahead.take_while(|character| "-=_~,] ".contains(character));
    if !rule.is_empty() && matches!(ahead.peek(), None | Some('\n' | '{')) {
        *cursor = ahead;
    } else if is_code_fence(*cursor) {
        cursor.take_line();
    }
}

/// Whether the line is one of those that chats and forums put around a block of code.
pub(super) fn is_code_fence(mut cursor: Cursor) -> bool {
    cursor.eat("```") && glance(cursor).trim().chars().all(|character| character.is_ascii_alphabetic())
}

/// Where a record in some format is quoted as in an e-mail: its lines, with spaces for the marks of quotation.
pub(super) fn unquoted(start: Cursor) -> Option<String> {
    let is_margin = |character| character == '>' || character == ' ';
    let mut inside = start;
    inside.take_while(is_margin);
    opening(inside).filter(|_| start.rest.starts_with('>'))?;
    let lines = start.rest.split_inclusive('\n').take_while(|line| line.starts_with('>'));
    let blanked = |line: &str| {
        let text = line.trim_start_matches(is_margin);
        " ".repeat(line.len() - text.len()) + text
    };
    Some(lines.map(blanked).collect())
}

/// Looks through so many bytes for a line that opens a game. True once there is one, or no more text.
pub(super) fn skip_to_next_game(cursor: &mut Cursor, bytes: usize) -> bool {
    let stop = cursor.rest.floor_char_boundary(bytes);
    let left_at_stop = cursor.rest.len() - stop;
    while let Some(end) = cursor.rest[..cursor.rest.len().saturating_sub(left_at_stop)].find('\n') {
        let was_tag = matches!(opening(*cursor), Some(Opening::Tag));
        cursor.take(end + 1);
        match opening(*cursor) {
            Some(Opening::Tag) if was_tag => {}
            Some(_) if cursor.peek() == Some('(') && !catalogue::brackets_game(*cursor) => {}
            Some(_) => return true,
            None => {}
        }
    }
    cursor.take(cursor.rest.len().saturating_sub(left_at_stop));
    cursor.rest.is_empty()
}
