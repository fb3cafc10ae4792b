//! How a list writes its turns.

use super::Setting;
use super::token::{Kind, Page, Style, Token, first, has};

/// So many lines that end in a number are a game in numerals, whatever comes after them.
const NUMERAL_LINES: usize = 6;

pub(super) fn settle(page: &mut Page, setting: Setting) {
    let numeral_lines = match setting.game().map(|game| game.kind().notation()) {
        Some(notation) => notation.is_some_and(|it| it.has_numerals()).then_some(page.lines.len()),
        None => numeral_lines(page),
    };
    page.style = numeral_lines.map_or(Style::Codes, |lines| steps_or_digits(page, lines));
    if page.style != Style::Steps {
        for token in page.tokens.iter_mut().filter(|token| token.kind == Kind::Steps) {
            token.kind = if is_pointer(token) { Kind::Break('>') } else { Kind::Word };
        }
    }
}

/// How many lines stand above any code. `None` if they hold no game of their own.
fn numeral_lines(page: &Page) -> Option<usize> {
    let (mut has_list, mut endings) = (false, 0);
    for (index, tokens) in page.lines.iter().map(|line| page.of(line)).enumerate() {
        if tokens.iter().any(|it| it.kind == Kind::Code || it.kind == Kind::Slip && it.text().contains('-')) {
            return (has_list || endings >= NUMERAL_LINES).then_some(index);
        }
        // A date or a table's heading is no list.
        let starts_list = first(tokens)
            .is_some_and(|token| token.length == 1 && token.kind == Kind::Digits || token.kind == Kind::Dotted(1));
        let is_plain = !has(tokens, Kind::Word) && !has(tokens, Kind::Break('/')) && !has(tokens, Kind::Time);
        has_list |= starts_list && is_plain && tokens.iter().filter(|token| token.is_candidate()).count() > 1;
        endings += usize::from(tokens.last().is_some_and(Token::is_candidate));
    }
    Some(page.lines.len())
}

/// `N`, `w` and `right` are words too, so named steps must be common to count as turns.
fn steps_or_digits(page: &Page, lines: usize) -> Style {
    let (mut digits, mut steps) = (0, Vec::new());
    for tokens in page.lines[..lines].iter().map(|line| page.of(line)) {
        let is = |index: usize, kind| tokens.get(index).is_some_and(|token| token.kind == kind);
        for (index, token) in tokens.iter().enumerate() {
            let stands_alone =
                !is(index.wrapping_sub(1), Kind::Word) && !is(index + 1, Kind::Word) && !is(index + 1, Kind::Colon);
            let is_no_word = token.length > 1 && !token.text().contains(char::is_lowercase);
            match token.kind {
                Kind::Digits if index > 0 && stands_alone => digits += 1,
                Kind::Steps if !is_pointer(token) && (stands_alone || is_no_word) => steps.push(token.text()),
                _ => {}
            }
        }
    }
    let are_common = steps.iter().any(|&other| other != steps[0]) && steps.len() * 3 > digits;
    let are_all = !has(&page.tokens, Kind::Digits) && has(&page.tokens, Kind::Steps);
    if are_common || are_all { Style::Steps } else { Style::Digits }
}

/// Whether it is the arrow that people also put between things.
fn is_pointer(token: &Token) -> bool {
    ["→", "➡", "➡\u{fe0f}"].contains(&token.text())
}
