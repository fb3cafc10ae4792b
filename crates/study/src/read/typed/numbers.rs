//! Numbers with a full stop or a dash: move numbers and results, or turns after all.

use std::ops::Range;

use super::token::{Kind, Line, Page, Style, Token, first};
use super::vocabulary::{LISTS, MOVERS, NUMBERED};
use quadrille_games::cursor::plain_text;
use quadrille_games::transcript::read_points;

pub(super) fn settle(page: &mut Page) {
    page.for_each_line(mark_named_numbers);
    settle_dashes(page);
    let mut count = Count::default();
    for line in &page.lines {
        for index in line.tokens.clone() {
            match page.tokens[index].kind {
                Kind::Dotted(value) => {
                    let around = Around::of(&page.tokens, index, &line.tokens);
                    count.settle(value, &around, page.style, &mut page.tokens[index..]);
                }
                Kind::Open(_) => count.depth += 1,
                Kind::Close(_) => count.depth = count.depth.saturating_sub(1),
                Kind::Result => count = Count::default(),
                _ => {}
            }
            count.pass(&page.tokens[index]);
        }
    }
    // Again, for those that had a full stop.
    page.for_each_line(mark_named_numbers);
}

/// In `Game 2` and `9 moves` the number belongs to the word. In `good move 2` it need not.
fn mark_named_numbers(tokens: &mut [Token]) {
    let start = tokens.iter().position(|token| token.counts());
    for index in 0..tokens.len() {
        let word = &tokens[index.saturating_sub(1)];
        let stands_out = start == index.checked_sub(1) || word.text().starts_with(char::is_uppercase);
        let is_counted = tokens.get(index + 1).is_some_and(|next| next.is_among(LISTS));
        let is_named = stands_out && word.is_among(NUMBERED) || word.is_among(MOVERS);
        if tokens[index].kind == Kind::Digits && (is_named || is_counted) {
            tokens[index].kind = Kind::Word;
        }
    }
}

/// `1-0` is a result and `2-1` a score, unless the list joins its turns or their steps with dashes.
fn settle_dashes(page: &mut Page) {
    struct Chain {
        tokens: Range<usize>,
        is_points: bool,
        is_glued: bool,
        ends_line: bool,
        in_prose: bool,
        ends_paragraph: bool,
    }
    let mut chains = Vec::new();
    for (number, line) in page.lines.iter().enumerate() {
        let (tokens, mut start) = (&page.tokens[..line.tokens.end], line.tokens.start);
        let kind = |index: usize| tokens.get(index).map(|token| token.kind);
        let last_candidate = line.tokens.clone().rfind(|&index| tokens[index].is_candidate());
        let goes_on = |next: &Line| !next.after_blank && page.of(next).iter().any(Token::is_candidate);
        let ends_paragraph = !page.lines.get(number + 1).is_some_and(goes_on);
        let mut in_prose = false;
        while start < tokens.len() {
            let mut last = start;
            while kind(last) == Some(Kind::Digits)
                && matches!(kind(last + 1), Some(Kind::Break('-') | Kind::Colon))
                && matches!(kind(last + 2), Some(Kind::Digits | Kind::Dotted(_)))
            {
                last += 2;
            }
            if last > start {
                chains.push(Chain {
                    tokens: start..last + 1,
                    is_points: read_points(plain_text(tokens[start].through(&tokens[last])).trim_end_matches('.'))
                        .is_some(),
                    is_glued: !tokens[start + 1].spaced,
                    ends_line: last_candidate.is_none_or(|candidate| candidate <= last),
                    in_prose,
                    ends_paragraph,
                });
            }
            in_prose |= tokens[start].kind == Kind::Word;
            start = last + 1;
        }
    }
    let joins = |glued| {
        let mut odd = chains.iter().filter(|chain| !chain.is_points && !chain.in_prose && chain.is_glued == glued);
        let is_list = odd.next().is_some_and(|one| !one.ends_line || !one.ends_paragraph || one.tokens.len() > 3);
        page.style == Style::Digits && (is_list || odd.next().is_some())
    };
    let joined = [joins(false), joins(true)];
    for chain in chains {
        let tokens = &mut page.tokens;
        let fills_row = chain.tokens.start > 0 && matches!(tokens[chain.tokens.start - 1].kind, Kind::Dotted(_));
        let is_last = chain.ends_line && chain.ends_paragraph;
        let is_pair = chain.tokens.len() == 3;
        let kind = match (chain.is_points, joined[usize::from(chain.is_glued)]) {
            (true, false) if chain.is_glued || chain.ends_line => Kind::Result,
            // It may be two more turns, or two steps, so the reader must hear of it.
            (true, true) if is_last && !fills_row => Kind::Figure,
            (false, _) if chain.in_prose && is_pair && (chain.is_glued || chain.ends_line) => Kind::Figure,
            (false, false) if is_last && !fills_row && is_pair && chain.tokens.start > 0 => Kind::Figure,
            _ => continue,
        };
        let length = tokens[chain.tokens.start].through(&tokens[chain.tokens.end - 1]).trim_end_matches('.').len();
        tokens[chain.tokens.clone()].iter_mut().for_each(|token| token.kind = Kind::Break(' '));
        (tokens[chain.tokens.start].kind, tokens[chain.tokens.start].length) = (kind, length);
    }
}

/// What stands around a dotted number.
struct Around {
    /// The neighbours on its line.
    before: Option<Kind>,
    after: Option<Kind>,
    /// What comes next, on any line.
    next: Option<Kind>,
    turn_follows: bool,
    /// Whether digits follow without a space, as in `2.53`.
    is_glued: bool,
    /// Whether it is in a row of bare numbers.
    in_table: bool,
}

impl Around {
    fn of(tokens: &[Token], index: usize, line: &Range<usize>) -> Around {
        let after = first(&tokens[index + 1..line.end]);
        let is_digits = |token: &Token| token.kind == Kind::Digits;
        Around {
            before: tokens[line.start..index].iter().rfind(|token| token.counts()).map(|token| token.kind),
            after: after.map(|token| token.kind),
            next: first(&tokens[index + 1..]).map(|token| token.kind),
            turn_follows: after.is_some_and(Token::is_candidate),
            is_glued: tokens[..line.end].get(index + 1).is_some_and(|next| is_digits(next) && !next.spaced),
            in_table: is_table_row(&tokens[line.clone()]),
        }
    }
}

/// Whether a line starts with a bare number, or is a few cells such as `1.0,7.0,5.0`.
fn is_table_row(tokens: &[Token]) -> bool {
    let is_whole = |cell: &[Token]| cell.is_empty() || matches!(cell, [_, zero] if zero.text() == "0");
    let mut cells = tokens.split(|token| matches!(token.kind, Kind::Break(',' | ';' | '\t')));
    first(&tokens[..tokens.len().min(3)]).is_some_and(|token| token.kind == Kind::Digits)
        || (5..12).contains(&tokens.len()) && cells.all(is_whole)
}

/// The numbering so far.
#[derive(Default)]
struct Count {
    /// 0 in a list without numbers.
    last: usize,
    /// The turns since that number, or since the start.
    turns: usize,
    /// The turns that the first number had.
    row: Option<usize>,
    is_glued: bool,
    depth: usize,
    after_word: bool,
}

impl Count {
    fn pass(&mut self, token: &Token) {
        match token.kind {
            _ if self.depth > 0 => {}
            Kind::Number(number) if number != self.last => {
                self.row = if number == 1 || self.last == 0 { None } else { self.row.or(Some(self.turns.clamp(1, 2))) };
                (self.last, self.turns) = (number, 0);
            }
            _ if token.is_candidate() && (self.last > 0 || !self.after_word) => self.turns += 1,
            _ => {}
        }
        self.after_word = token.kind == Kind::Word;
    }

    /// Settles the first of the tokens.
    fn settle(&mut self, value: usize, around: &Around, style: Style, tokens: &mut [Token]) {
        let text = tokens[0].text();
        let kind = if around.is_glued && text.ends_with('.') && !text.ends_with("..") && self.depth == 0 {
            let opens = value == 1 && (self.last == 0 || around.before.is_none());
            let counts = opens || self.fits(value) || self.is_glued && self.last > 0 && value > 0;
            if around.in_table && tokens[1].text() == "0" && !self.is_glued {
                // A whole number, as programs for tables write it.
                tokens[1].kind = Kind::Break(' ');
                Kind::Digits
            } else if counts && style == Style::Digits {
                self.is_glued |= opens;
                Kind::Number(value)
            } else {
                tokens[1].kind = Kind::Figure;
                Kind::Figure
            }
        } else {
            self.judge(value, around, style, &tokens[0])
        };
        tokens[0].kind = kind;
        if kind == Kind::Digits {
            tokens[0].length = text.trim_end_matches(|sign: char| !sign.is_numeric()).len();
        }
    }

    fn fits(&self, value: usize) -> bool {
        self.last > 0 && value == self.last.saturating_add(1) && self.turns >= self.row.unwrap_or(1)
    }

    fn judge(&self, value: usize, around: &Around, style: Style, token: &Token) -> Kind {
        let (number, numbered) = (Kind::Number(value), self.last > 0);
        let is_next = value == self.last.saturating_add(1);
        let opens_row = around.before.is_none() && token.speaker.is_none();
        let has_ellipsis = token.text().ends_with("..") || token.text().ends_with('…');
        let is_doubled = matches!(around.after, Some(Kind::Dotted(_)));
        let is_number = match (around.before, around.after) {
            (Some(Kind::Word), Some(_)) if !self.fits(value) && (value != 1 || is_doubled) && !has_ellipsis => {
                return if numbered && around.turn_follows { number } else { Kind::Word };
            }
            // An ordinal, as in `2. Runde`.
            (None, Some(Kind::Word)) if opens_row && !numbered && !is_next && self.turns == 0 => return Kind::Word,
            _ if style != Style::Digits => {
                around.before != Some(Kind::Word) || around.after.is_some() || self.fits(value)
            }
            _ if self.depth > 0 => {
                !matches!(around.before, Some(Kind::Number(_))) && !matches!(around.after, Some(Kind::Close(_)))
            }
            _ if has_ellipsis && (value == self.last || is_next && (numbered || around.turn_follows)) => true,
            (Some(Kind::Number(_)), _) => false,
            _ if around.turn_follows => numbered || self.turns == 0 || opens_row || value == 1,
            _ if opens_row && numbered => is_next || value == 1 || self.turns > 0 && around.after.is_some(),
            _ if opens_row => {
                value == 1 && (around.after.is_some() || self.turns == 0 && around.next == Some(Kind::Digits))
            }
            // The last thing in the list: an empty row, or a turn that happens to fit?
            _ if around.next.is_none() && self.fits(value) => {
                return if self.row.is_some() { Kind::Figure } else { Kind::Digits };
            }
            _ => self.fits(value) && around.next != Some(Kind::Dotted(value)),
        };
        if is_number { number } else { Kind::Digits }
    }
}
