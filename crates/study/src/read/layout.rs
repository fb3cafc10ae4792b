//! Telling apart what a file's lines hold: a title, moves, or the opening of a game in some format.

use quadrille_games::Game;

use super::builder::read_points;
use super::cursor::{Cursor, plain};
use crate::amazons;

/// How much of a line is looked at to classify it.
const GLANCE: usize = 240;
/// Words that people and engines put before a list of moves.
pub(super) const LABELS: [&str; 6] = ["position", "startpos", "moves", "moves:", "turns", "turns:"];

/// What can only be the start of a game, or of one of its tags.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opening {
    Sgf,
    Json,
    Tag,
    ContestHeader,
    Fen,
    Spec,
}

pub(super) fn opening(start: Cursor) -> Option<Opening> {
    let mut cursor = start;
    let first = cursor.take_character().map(plain)?;
    cursor.skip_blanks();
    match first {
        '(' => (cursor.eat(";") && starts_sgf_node(cursor)).then_some(Opening::Sgf),
        '{' => starts_json_field(cursor).then_some(Opening::Json),
        '[' if cursor.eat("{") => Some(Opening::Json),
        '[' => {
            let name = cursor.take_while(|character| character.is_ascii_alphanumeric() || character == '_');
            let spaced = cursor.skip_spaces();
            let named = name.starts_with(|character: char| character.is_ascii_alphabetic());
            (named && (spaced || cursor.peek() == Some('"'))).then_some(Opening::Tag)
        }
        '#' => cursor.eat("[AM]").then_some(Opening::ContestHeader),
        _ if amazons::starts_fen(start) => Some(Opening::Fen),
        _ => starts_spec(start).then_some(Opening::Spec),
    }
}

fn starts_sgf_node(mut cursor: Cursor) -> bool {
    cursor.skip_blanks();
    let name = cursor.take_while(|character| character.is_ascii_alphabetic());
    cursor.skip_blanks();
    if name.is_empty() { matches!(cursor.peek(), Some(';' | '(' | ')') | None) } else { cursor.eat("[") }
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
    let named = quadrille_games::KINDS.iter().any(|kind| cursor.eat(&format!("{}:", kind.name())));
    named && {
        let options = glance(cursor);
        options.contains('=') || quadrille_games::KINDS.iter().any(|kind| starts(kind.name(), &options))
    }
}

fn starts(name: &str, options: &str) -> bool {
    quadrille_games::start(&format!("{name}:{options}")).is_ok()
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

/// Takes the lines of prose that stand above a game.
pub(super) fn take_title(cursor: &mut Cursor, game: Option<&Game>) -> String {
    let mut lines = Vec::new();
    while is_prose(*cursor, game) {
        lines.push(cursor.take_line().trim_matches(|character| "#% -=".contains(plain(character))));
        cursor.skip_blanks();
    }
    lines.retain(|line| !line.is_empty());
    lines.join(" / ")
}

/// Whether the line that starts here is no part of any game. A line of moves with a slip in it is not prose.
pub(super) fn is_prose(cursor: Cursor, game: Option<&Game>) -> bool {
    let Some(first) = cursor.peek() else { return false };
    if opening(cursor).is_some() || first == '{' || first == '*' && glance(cursor).trim() == "*" {
        return false;
    } else if "#%;".contains(first) {
        return true;
    }
    let line = glance(cursor);
    let words: Vec<_> = line.split(['{', ';']).next().unwrap_or_default().split([' ', ',']).collect();
    let words: Vec<_> = words.into_iter().filter(|word| !word.is_empty()).collect();
    let is_label = |word: &&&str| LABELS.iter().any(|label| label.eq_ignore_ascii_case(word));
    let labels = words.iter().take_while(is_label).count();
    let Some(&leading) = words.get(labels) else { return labels > 0 };
    let words = &words[labels..];
    let is_prose_word = |word: &str| {
        let letters = |pair: &[char]| pair.iter().all(|letter| letter.is_alphabetic());
        word.chars().collect::<Vec<_>>().windows(2).any(letters) && !is_amazons_turn(word) && !word.starts_with("out:")
    };
    let prose = words.iter().filter(|word| is_prose_word(word)).count();
    let moves = words.iter().filter(|word| is_digits(word) || is_amazons_turn(word)).count();
    let numbered = leading.split_once(['.', ')']).is_some_and(|(number, _)| is_digits(number));
    if is_date(leading) || !line.contains(char::is_alphanumeric) {
        true
    } else if prose == 0 || is_amazons_turn(leading) || read_points(leading).is_some() {
        false
    } else if numbered {
        moves == 0 && prose > 1
    } else if is_digits(leading) {
        prose >= moves && (leading.len() == 4 || prose > 1)
    } else {
        (moves < 3 || prose * 2 >= moves) && game.is_none_or(|game| game.clone().play(leading).is_err())
    }
}

pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_amazons_turn(word: &str) -> bool {
    let rest = word.trim_start_matches(|character: char| character.is_ascii_digit() || character == '.');
    amazons::take_turn(&mut Cursor { rest, line: 0 }).is_some()
}

fn is_date(word: &str) -> bool {
    let parts: Vec<_> = word.trim_end_matches('.').split(['-', '.', '/']).collect();
    let lengths: Vec<_> = parts.iter().map(|part| part.len()).collect();
    parts.iter().all(|part| is_digits(part)) && matches!(lengths[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4])
}

/// Looks through so many bytes for a line that opens a game. True once there is one, or no more text.
pub(super) fn skip_to_next_game(cursor: &mut Cursor, bytes: usize) -> bool {
    let stop = cursor.rest.floor_char_boundary(bytes);
    let left_at_stop = cursor.rest.len() - stop;
    while let Some(end) = cursor.rest[..cursor.rest.len().saturating_sub(left_at_stop)].find('\n') {
        let was_tag = opening(*cursor) == Some(Opening::Tag);
        cursor.take(end + 1);
        match opening(*cursor) {
            Some(Opening::Tag) if was_tag => {}
            Some(Opening::Sgf) if !amazons::starts_sgf_game(*cursor) => {}
            Some(_) => return true,
            None => {}
        }
    }
    cursor.take(cursor.rest.len().saturating_sub(left_at_stop));
    cursor.rest.is_empty()
}
