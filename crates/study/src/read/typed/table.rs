//! Columns of numbers that are no turns: those that count the rows, and those that a heading says are something else.

use super::token::{Kind, Line, Page, Style, Token, first, has};
use super::vocabulary::{MEASURES, MOVERS};

/// A line that starts with a bare number.
struct Row {
    line: usize,
    /// The index of that number's token.
    token: usize,
    value: usize,
    /// How many numbers it has.
    width: usize,
}

pub(super) fn read_columns(page: &mut Page) {
    if page.style != Style::Digits {
        return page.for_each_line(number_other_notation);
    }
    drop_measures(page);
    let row = |(index, line): (usize, &Line)| {
        let tokens = page.of(line);
        let start = tokens.iter().position(|token| token.counts() && !token.is_aside())?;
        let width = tokens.iter().filter(|token| token.kind == Kind::Digits).count();
        let is_prose = width == 1 && tokens.get(start + 1).is_some_and(|next| next.kind == Kind::Word);
        let value = tokens[start].value().filter(|_| tokens[start].kind == Kind::Digits && !is_prose)?;
        Some(Row { line: index, token: line.tokens.start + start, value, width })
    };
    let rows: Vec<_> = page.lines.iter().enumerate().filter_map(row).collect();
    // A lone number above the table is not one of its rows.
    let mut rest = &rows[rows.iter().take(3).take_while(|row| row.width == 1).count()..];
    while !rest.is_empty() {
        let is_apart = |pair: &[Row]| pair[1].line > pair[0].line + 1 || page.lines[pair[1].line].after_blank;
        let restarts = |index: usize| rest[index].value == 1 && rest[index - 1].value > 1;
        let ends_at = |index: &usize| {
            let follows = rest[*index].value.wrapping_sub(rest[index - 1].value) <= 2;
            let is_apart = is_apart(&rest[index - 1..]) && (*index == 1 || !is_apart(rest));
            is_apart && !follows || restarts(*index) && *index > 2 && rest[index - 1].value == *index
        };
        let (block, others) = rest.split_at((1..rest.len()).find(ends_at).unwrap_or(rest.len()));
        if !count_rows(page, block) && !count_within(page, block) {
            break;
        }
        page.has_bare_numbers = true;
        rest = others;
    }
}

/// Where turns are not digits, a number before a turn counts it, and any other is a remark.
fn number_other_notation(tokens: &mut [Token]) {
    let start = tokens.iter().position(|token| token.counts());
    let has_turns = tokens.iter().any(|token| token.is_candidate() && token.kind != Kind::Digits);
    let is_empty_row = tokens.iter().filter(|token| token.counts()).count() == 1;
    let mut last = 0;
    for (index, token) in tokens.iter_mut().enumerate().filter(|(_, token)| token.kind == Kind::Digits) {
        let counts = |&value: &usize| {
            if start == Some(index) { has_turns || is_empty_row } else { last > 0 && value == last + 1 }
        };
        let number = token.value().filter(counts);
        token.kind = number.map_or(Kind::Figure, Kind::Number);
        last = number.map_or(last, |value| value.min(usize::MAX - 1));
    }
}

/// Turns the rows' first numbers into move numbers, if they count them.
fn count_rows(page: &mut Page, rows: &[Row]) -> bool {
    let has_heading = rows[0].line > 0 && delimiter(page, rows[0].line - 1).is_some();
    // Programs count rows from 0, and a table of single turns may give each round's number to all its turns.
    let from_zero = rows[0].value == 0 && has_heading && rows.len() > 2;
    let by_rounds = rows.len() > 2 && rows.iter().enumerate().all(|(index, row)| row.value == index / page.seats + 1);
    let gaps = rows.windows(2).filter(|pair| pair[1].value.wrapping_sub(pair[0].value) != 1).count();
    let rises = rows.is_sorted_by_key(|row| row.value);
    let counts = by_rounds || gaps == 0 || rises && gaps <= (rows.len() + 1) / 4 + usize::from(has_heading);

    let filled: Vec<_> = rows.iter().map(|row| row.width).filter(|&width| width > 1).collect();
    let full = &filled[..filled.len().saturating_sub(1).max(1).min(filled.len())];
    let mostly = |width| !full.is_empty() && 3 * full.iter().filter(|&&other| other == width).count() >= 2 * full.len();
    let fits = mostly(page.seats + 1) && (rows.len() > 1 || has_heading)
        || mostly(2) && rows.len() > 2 && (gaps == 0 || by_rounds && has_heading || rows.len() > 5)
        || has_heading && !filled.is_empty() && rows.len() > 3;
    let found = (rows[0].value == 1 || from_zero) && counts && fits;
    for row in rows.iter().filter(|_| found) {
        page.tokens[row.token].kind = Kind::Number(row.value.saturating_add(usize::from(from_zero)));
    }
    found
}

/// The same for `1 7 5 2 5 0 3 1 21 4 1 7`, where line breaks were lost.
fn count_within(page: &mut Page, rows: &[Row]) -> bool {
    let tokens = rows[0].token..page.lines[rows[rows.len() - 1].line].tokens.end;
    let numbers = page.tokens[tokens].iter_mut().filter(|token| token.kind == Kind::Digits);
    let counters: Vec<_> = numbers.step_by(page.seats + 1).zip(1..).collect();
    let found = counters.len() > 3 && counters.iter().all(|(token, number)| token.value() == Some(*number));
    counters.into_iter().filter(|_| found).for_each(|(token, number)| token.kind = Kind::Number(number));
    found
}

/// What parts the cells of a line of words, if the line below has about as many.
fn delimiter(page: &Page, line: usize) -> Option<char> {
    let (heading, row) = (page.of(&page.lines[line]), page.of(page.lines.get(line + 1)?));
    let count = |tokens: &[Token], sign| tokens.iter().filter(|token| token.kind == Kind::Break(sign)).count();
    let is_shared = |&sign: &char| count(heading, sign) > 0 && count(row, sign) > 0;
    let starts_row = first(row).is_some_and(|token| token.is_candidate() || token.is_number() || token.is_aside());
    ['\t', '|', ';', ','].into_iter().find(is_shared).filter(|_| has(heading, Kind::Word) && starts_row)
}

fn drop_measures(page: &mut Page) {
    let mut columns: Option<(char, Vec<bool>)> = None;
    for index in 0..page.lines.len() {
        let range = page.lines[index].tokens.clone();
        let is_heading = first(&page.tokens[range.clone()]).is_some_and(|token| token.kind == Kind::Word);
        if let Some(sign) = delimiter(page, index).filter(|_| is_heading) {
            let is_measure = |cell: &[Token]| {
                cell.iter().any(|word| word.is_among(MEASURES)) || matches!(cell, [word] if word.is_among(MOVERS))
            };
            let cells = page.tokens[range].split(|token| token.kind == Kind::Break(sign));
            columns = Some((sign, cells.map(is_measure).collect()));
        } else if let Some((sign, measures)) = &columns {
            let cells: Vec<_> = page.tokens[range].split_mut(|token| token.kind == Kind::Break(*sign)).collect();
            let is_aligned = (2..=measures.len()).contains(&cells.len());
            for (cell, _) in cells.into_iter().zip(measures).filter(|(_, is_measure)| **is_measure && is_aligned) {
                cell.iter_mut()
                    .filter(|token| token.is_candidate() || token.is_number())
                    .for_each(|token| token.kind = Kind::Figure);
            }
        }
    }
}
