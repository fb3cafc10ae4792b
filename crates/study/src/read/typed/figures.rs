//! What starts with a digit and is no turn: dates, times, sizes and scores.

use super::token::Kind;
use super::vocabulary::{UNITS, includes};
use quadrille_games::cursor::{Cursor, plain_text};
use quadrille_games::transcript::read_points;

// In a shape, `9` is one or two digits, `0` two digits, `Y` a year, `N` any number, and `_` any spaces.
const DATES: [&str; 8] = ["Y-9-9", "Y/9/9", "Y.9.9", "Y年9月9日", "9.9.Y", "9.9.0", "9/9/Y", "9-9-Y"];
const SPACED_DATES: [&str; 2] = ["Y. 9. 9.", "9. 9. Y"];
/// These are dates only before a time, since `1/7/21` is three turns too.
const SHORT_DATES: [&str; 3] = ["9/9/0", "9-9-0", "9/9"];
/// These are dates at the top, where they cannot be turns: no game starts with so long a turn.
const TOP_DATES: [&str; 2] = ["0/9/0", "9/0/0"];
const TIMES: [&str; 5] = ["9:0:0.N", "9:0:0", "9:0.N", "9:0", "N'0"];
const SIZES: [&str; 6] = ["9_x_9", "9_х_9", "9*9", "9 by 9", "9 na 9", "9 на 9"];
/// Results that are not plain numbers with dashes, which [`numbers`](super::numbers) sorts out.
const RESULTS: [&str; 6] = ["N/N-N/N-N/N-N/N", "N/N-N/N-N/N", "N/N_-_N/N", "N.N-N.N", "N:N", "N\u{fffd}N"];
/// In bytes.
const LONGEST_FIGURE: usize = 16;

fn take_shape(cursor: &mut Cursor, shape: &str) -> bool {
    let take_part = |ahead: &mut Cursor, part: char| match part {
        '9' => (1..=2).contains(&ahead.take_digits().chars().count()),
        '0' => ahead.take_digits().chars().count() == 2,
        'Y' => is_year(ahead.take_digits()),
        'N' => !ahead.take_digits().is_empty(),
        '_' => {
            ahead.skip_spaces();
            true
        }
        _ => ahead.eat(part.encode_utf8(&mut [0; 4])),
    };
    // A longer chain, such as 1/7/2024/5, is a list.
    let goes_on = |mut after: Cursor| (after.eat("/") || after.eat("-")) && !after.take_digits().is_empty();
    cursor.take_if(|ahead| shape.chars().all(|part| take_part(ahead, part)) && !goes_on(*ahead))
}

fn take_any(cursor: &mut Cursor, shapes: &[&str]) -> bool {
    shapes.iter().any(|shape| take_shape(cursor, shape))
}

pub(super) fn is_year(digits: &str) -> bool {
    digits.len() == 4 && digits.parse().is_ok_and(|year: u32| (1980..2100).contains(&year))
}

/// Where a number stands.
pub(super) struct Place {
    /// Whether a slash, dash or move number joins it to what came before.
    pub(super) in_list: bool,
    /// Whether it follows a bracket or a space, so that a comma in it is no separator.
    pub(super) is_apart: bool,
    pub(super) in_quotes: bool,
    /// Whether it is the first thing in the text.
    pub(super) is_first: bool,
}

/// Takes a figure, if one starts at this digit.
pub(super) fn take_figure(cursor: &mut Cursor, place: &Place) -> Option<Kind> {
    let Place { in_list, is_apart, in_quotes, is_first } = *place;
    let start = *cursor;
    let mut after = start;
    // Most numbers are plainly turns or move numbers.
    let digits = after.take_digits();
    let is_numbered = after.eat(".");
    let is_plain =
        after.peek() == Some('\n') || after.skip_spaces() && after.peek().is_none_or(|next| next.is_ascii_digit());
    if is_plain && is_numbered {
        return take_any(cursor, &SPACED_DATES).then_some(Kind::Figure);
    } else if is_plain || digits.len() > LONGEST_FIGURE {
        return None;
    }
    let is_dated = |it: &mut Cursor| take_any(it, &DATES) || it.take_if(take_short_date);
    if !in_list && (is_dated(cursor) || is_first && take_any(cursor, &TOP_DATES)) {
        let has_time = cursor.take_if(|time| time.eat("T") && take_time(time));
        return Some(if has_time { Kind::Time } else { Kind::Figure });
    } else if take_time(cursor) {
        return Some(Kind::Time);
    } else if take_size(cursor).is_some() {
        return Some(Kind::Word);
    } else if take_duration(cursor, is_apart) || take_any(cursor, &["N.N%", "N%"]) {
        // Outside brackets, `2 s` and `2%` could be a turn and a slip of the hand.
        let is_clear =
            cursor.peek().is_some_and(|next| ")]".contains(next)) || !cursor.since(start).contains([' ', '%']);
        return Some(if is_clear { Kind::Sign } else { Kind::Figure });
    } else if take_shape(cursor, "N+N") || !in_quotes && !is_first && take_shape(cursor, "N\"") {
        return Some(Kind::Figure);
    } else if take_any(cursor, &RESULTS) {
        // The last shape is a dash in an encoding that we were not told, unless such bytes part the whole list.
        let text = plain_text(cursor.since(start)).replace('\u{fffd}', "-");
        if read_points(&text).is_some() && !in_list && cursor.peek() != Some('\u{fffd}') {
            return Some(Kind::Result);
        } else if text.contains(':') {
            return Some(Kind::Figure);
        }
        *cursor = start;
    }
    None
}

/// Takes a date that is one only because a time follows.
fn take_short_date(cursor: &mut Cursor) -> bool {
    let is_date = take_any(cursor, &SHORT_DATES);
    let mut time = *cursor;
    let _ = time.eat(",");
    is_date && time.skip_spaces() && (take_time(&mut time) || take_shape(&mut time, "9.0 - "))
}

fn take_time(cursor: &mut Cursor) -> bool {
    let found = take_any(cursor, &TIMES);
    cursor.take_if(|ahead| {
        ahead.skip_spaces();
        let has_half = ["am", "pm", "a.m.", "p.m.", "z"].iter().any(|half| ahead.eat(half));
        found && has_half && !ahead.peek().is_some_and(char::is_alphanumeric)
    });
    found
}

/// Takes `12s`, `1m30s` or `2.5 sec`.
fn take_duration(cursor: &mut Cursor, is_apart: bool) -> bool {
    let start = *cursor;
    // Hours, minutes and seconds.
    for _ in 0..3 {
        let mut ahead = *cursor;
        let has_number = is_apart && take_shape(&mut ahead, "N,N") || take_any(&mut ahead, &["N.N", "N"]);
        let spaced = ahead.rest.starts_with([' ', '\u{a0}', '\u{202f}']) && ahead.take_character().is_some();
        let unit = ahead.take_while(char::is_alphabetic);
        // A capital S may name a step, and a letter before a number may start a code.
        let is_unit = includes(UNITS, unit) && unit != "S" || !spaced && ["m", "h"].contains(&unit);
        let is_other = ahead.peek().is_some_and(|next| next == '-' || spaced && next.is_ascii_digit());
        if !has_number || !is_unit || is_other {
            break;
        }
        *cursor = ahead;
    }
    if cursor.peek().is_some_and(|next| next.is_ascii_digit()) {
        *cursor = start;
    }
    cursor.rest.len() < start.rest.len()
}

/// Takes `6x8` in any spelling, and gives it in ours.
pub(super) fn take_size(cursor: &mut Cursor) -> Option<String> {
    let start = *cursor;
    take_any(cursor, &SIZES).then(|| {
        let text = plain_text(cursor.since(start));
        let sides = text.split(|letter: char| !letter.is_ascii_digit()).filter(|side| !side.is_empty());
        sides.collect::<Vec<_>>().join("x")
    })
}

/// Takes what follows a sign: a telephone number, by which a chat names a stranger, or an evaluation.
pub(super) fn take_signed(cursor: &mut Cursor) -> Option<Kind> {
    let mut ahead = *cursor;
    if ahead.eat("+") && ahead.peek().is_some_and(|next| next.is_ascii_digit()) {
        let number = ahead.take_while(|character| character.is_ascii_digit() || " -()".contains(character));
        if number.len() > 8 && matches!(ahead.peek(), Some(':' | ',' | ';' | '"')) {
            *cursor = ahead;
            return Some(Kind::Word);
        }
    }
    take_any(cursor, &["+N.N", "-N.N", "+N"]).then_some(Kind::Figure)
}
