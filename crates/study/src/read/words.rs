//! Words, move numbers and strings of steps in a list of moves.

use super::builder::read_points;
use super::cursor::{Cursor, plain_text};
use super::layout::{self, is_digits};

/// Steps run together are wrapped no narrower than this. Shorter lines are a turn each.
const NARROWEST_WRAP: usize = 20;

/// Takes at least one character.
pub(super) fn take_word<'text>(cursor: &mut Cursor<'text>) -> &'text str {
    let before = *cursor;
    cursor.take_character();
    cursor.take_while(|character| !" \n,;|(){!?$".contains(character));
    cursor.since(before)
}

/// Takes a move number: `12.`, `12...`, `12)` or `12:`.
pub(super) fn take_number(cursor: &mut Cursor, depth: usize) -> Option<usize> {
    let mut ahead = *cursor;
    let number = plain_text(ahead.take_while(|character| character.is_ascii_digit())).parse().ok()?;
    let dotted = !ahead.take_while(|character| character == '.').is_empty();
    (dotted || depth == 0 && ahead.eat(")") || ahead.eat(": ")).then(|| {
        *cursor = ahead;
        number
    })
}

/// Whether the lines ahead start with 1, 2, 3, … and hold one turn each, or two each.
pub(super) fn has_bare_numbers(mut cursor: Cursor) -> bool {
    let mut widths = Vec::new();
    while widths.len() < 9 {
        let line = layout::glance(cursor);
        let words: Vec<_> = line.split([' ', ',', ';']).filter(|word| is_digits(word)).collect();
        if !line.starts_with(&format!("{}", widths.len() + 1))
            || words.first() != Some(&&*(widths.len() + 1).to_string())
        {
            break;
        }
        widths.push(words.len());
        cursor.take_line();
        cursor.skip_blanks();
    }
    let ends = widths.len() == 9 || !cursor.peek().is_some_and(|next| next.is_ascii_digit());
    let ends = ends || read_points(&layout::glance(cursor)).is_some();
    match &widths[..] {
        [full @ .., 2 | 3] if !full.is_empty() && full.iter().all(|&width| width == 3) => ends,
        all => ends && all.len() > 2 && all.iter().all(|&width| width == 2),
    }
}

/// Takes the lines over which a string of steps is wrapped. `None` if other turns follow, as in a list.
pub(super) fn take_wrapped_steps(cursor: &mut Cursor, first: &str) -> Option<String> {
    let mut steps = first.to_owned();
    let mut last_width = first.len();
    loop {
        let mut ahead = *cursor;
        ahead.take_while(|character| " ,;".contains(character));
        let line_ends = ahead.skip_blanks();
        let word = plain_text(take_word(&mut ahead));
        if !is_digits(&word)
            || line_ends > 1
            || line_ends == 1 && word.len() > last_width && last_width >= NARROWEST_WRAP
        {
            return Some(steps);
        } else if line_ends == 0 || last_width < NARROWEST_WRAP {
            return None;
        }
        last_width = word.len();
        steps.push_str(&word);
        *cursor = ahead;
    }
}

/// Whether the paragraph goes on with something other than a result.
pub(super) fn turn_follows(mut cursor: Cursor) -> bool {
    let same_paragraph = cursor.skip_blanks() < 2;
    let word = plain_text(take_word(&mut cursor));
    same_paragraph && !word.is_empty() && word != "*" && read_points(&word).is_none()
}
