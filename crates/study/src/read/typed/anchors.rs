//! Move numbers and speakers tell how many turns stand between them, which settles most doubts.

use std::collections::HashMap;

use super::token::Certainty::{Likely, Possible, Sure, Unlikely};
use super::token::{Kind, Line, Page, Style, Token, first, has};
use super::vocabulary::{LISTS, MEASURES, NUMBERED, includes};

/// Gives the token of a lone number above a list, which was taken for a title but could be its first turn.
pub(super) fn settle(page: &mut Page) -> Option<usize> {
    let mut lone_number = None;
    if page.style == Style::Digits {
        clear_above_first_rows(page);
        lone_number = clear_odd_lines(page);
    }
    settle_labels(page);
    let mut depth = 0_usize;
    let mut main_line = Vec::new();
    for (index, token) in page.tokens.iter().enumerate() {
        match token.kind {
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth = depth.saturating_sub(1),
            Kind::Turn(_) | Kind::Number(_) | Kind::Result if depth == 0 => main_line.push(index),
            _ => {}
        }
    }
    fill_rows(page, &main_line);
    main_line.retain(|&index| page.tokens[index].is_turn(Unlikely));
    if page.seats == 2 {
        alternate_speakers(&mut page.tokens, &main_line);
    }
    lone_number
}

fn turns_in(page: &Page, line: &Line) -> usize {
    page.of(line).iter().filter(|token| token.is_turn(Possible)).count()
}

fn clear(tokens: &mut [Token]) {
    tokens.iter_mut().filter(|token| token.is_turn(Unlikely)).for_each(|token| token.kind = Kind::Figure);
}

/// A few numbers above the row numbered 1 are a title.
fn clear_above_first_rows(page: &mut Page) {
    // Where a title could start, and the numbers since: the top of the page, and that of the paragraph.
    let (mut top, mut paragraph) = (Some(0), None);
    let (mut since_top, mut in_paragraph) = (0, 0);
    for line in &page.lines {
        let tokens = page.of(line);
        if let Some(number) = tokens.iter().position(Token::is_number) {
            let earlier = tokens[..number].iter().filter(|token| token.is_turn(Possible)).count();
            let start = top.filter(|_| since_top + earlier <= 3).or(paragraph.filter(|_| in_paragraph + earlier == 1));
            if let Some(start) = start.filter(|_| tokens[number].kind == Kind::Number(1)) {
                clear(&mut page.tokens[start..line.tokens.start + number]);
            }
            (top, paragraph) = (None, None);
            continue;
        } else if line.after_blank && turns_in(page, line) > 0 {
            (paragraph, in_paragraph) = (Some(line.tokens.start), 0);
        }
        since_top += turns_in(page, line);
        in_paragraph += turns_in(page, line);
    }
}

/// A line with one number that is unlike the lines of turns around it, such as `Round: 2`, is no part of the list.
fn clear_odd_lines(page: &mut Page) -> Option<usize> {
    let lines: Vec<_> = page.lines.iter().filter(|line| turns_in(page, line) > 0).collect();
    let speaker = |line: &Line| page.of(line).iter().find(|token| token.is_turn(Possible))?.speaker;
    let mut uses: HashMap<Option<&str>, usize> = HashMap::new();
    lines.iter().for_each(|line| *uses.entry(speaker(line)).or_default() += 1);
    let regulars = uses.iter().filter(|(name, uses)| name.is_some() && **uses > 1).count();
    let unlabelled = uses.get(&None).copied().unwrap_or(0);
    let is_lone = |line: &Line| turns_in(page, line) == 1 && !page.of(line).iter().any(Token::is_number);
    let is_stranger = |line: &Line| {
        let is_list = regulars >= page.seats || unlabelled > 0 && 2 * unlabelled + 1 >= lines.len();
        is_list && speaker(line).is_some() && uses[&speaker(line)] == 1 && uses.get(&None).is_none_or(|_| regulars != 1)
    };
    // After `Round:` a number is the label's own. At the top, after `Game 2:` or `Ala v Ola:`, it is a turn.
    let is_title = |line: &Line| {
        let is_label = |word: &str| [NUMBERED, MEASURES, LISTS].iter().any(|words| includes(words, word));
        let owns = |name: &str| name.split(' ').next_back().is_some_and(is_label);
        let is_long = |name: &str| name.contains(|sign: char| sign.is_numeric() || " -".contains(sign));
        line.tokens == lines[0].tokens
            && unlabelled > 0
            && speaker(line).is_some_and(|name| is_long(name) && !owns(name))
    };
    let mut odd: Vec<_> = lines.iter().filter(|line| is_lone(line) && !is_title(line) && is_stranger(line)).collect();
    let mut lone_number = None;
    if let [top, next, others @ ..] = &lines[..] {
        let is_set_off = next.after_blank && others.first().is_some_and(|third| !third.after_blank);
        let turn = top.tokens.clone().find(|&index| page.tokens[index].is_turn(Possible));
        let is_wordy = |line: &Line| {
            let mut after = page.of(line).iter().skip_while(|token| !token.is_turn(Possible));
            after.any(|token| token.kind == Kind::Word && token.text().starts_with(char::is_uppercase))
        };
        let is_dotted =
            |line: &Line| first(page.of(line)).is_some_and(|it| it.at.rest[it.length..].starts_with(['.', ')']));
        let is_large = turn.is_some_and(|turn| page.tokens[turn].value() > Some(9) && speaker(top).is_none());
        let is_bare = speaker(top).is_none() && (speaker(next).is_some() || is_wordy(top) && !is_wordy(next));
        let is_unlike =
            turns_in(page, next) > 1 || is_bare || is_set_off || is_large || is_dotted(top) && !is_dotted(next);
        // A long number is a game's steps run together.
        if is_lone(top)
            && !is_title(top)
            && (is_unlike || is_stranger(top))
            && turn.is_some_and(|turn| page.tokens[turn].length <= 4)
        {
            odd.push(top);
            lone_number = turn;
        }
    }
    let odd: Vec<_> = odd.into_iter().map(|line| line.tokens.clone()).collect();
    odd.into_iter().for_each(|tokens| clear(&mut page.tokens[tokens]));
    lone_number
}

/// A label names a speaker where the list has others like it. Alone, or before many turns, it is a title or a remark.
fn settle_labels(page: &mut Page) {
    let is_spoken = |line: &Line| {
        let has_speaker = page.of(line).iter().any(|token| token.speaker.is_some());
        has_speaker && (1..=page.seats).contains(&turns_in(page, line))
    };
    let messages = page.lines.iter().filter(|line| is_spoken(line)).count();
    let is_chat = |line: &Line| messages > 1 && turns_in(page, line) <= page.seats;
    let chat: Vec<_> = page.lines.iter().map(is_chat).collect();
    for (line, is_chat) in page.lines.iter().zip(chat) {
        let (label, body) = page.tokens[line.tokens.clone()].split_at_mut(line.label.len());
        let names_result = has(body, Kind::Result)
            && !body.iter().any(Token::is_candidate)
            && label.iter().all(|token| token.value().is_none());
        // A score in a message is not the game's result.
        if is_chat && !label.is_empty() && first(body).is_some_and(|token| token.kind == Kind::Result) {
            body.iter_mut().filter(|token| token.kind == Kind::Result).for_each(|token| token.kind = Kind::Figure);
        } else if !is_chat && !names_result {
            label.iter_mut().filter(|token| token.kind == Kind::Frame).for_each(|token| token.kind = Kind::Word);
        }
    }
}

fn set(token: &mut Token, is_turn: bool) {
    token.kind = if is_turn { Kind::Turn(Sure) } else { Kind::Figure };
}

/// Makes the turns after each move number as many as it stands for, where the doubts allow that.
fn fill_rows(page: &mut Page, main_line: &[usize]) {
    struct Row {
        number: usize,
        turns: Vec<usize>,
        is_closed: bool,
    }
    let mut rows: Vec<Row> = Vec::new();
    let mut is_open = false;
    for &index in main_line {
        match (page.tokens[index].kind, rows.last_mut().filter(|_| is_open)) {
            (Kind::Number(number), Some(row)) if number == row.number => {}
            (Kind::Number(number), row) => {
                row.into_iter().for_each(|row| row.is_closed = number.wrapping_sub(row.number) == 1);
                rows.push(Row { number, turns: Vec::new(), is_closed: false });
                is_open = true;
            }
            (Kind::Turn(_), Some(row)) => row.turns.push(index),
            _ => is_open = false,
        }
    }
    let tokens = &mut page.tokens;
    // Numbers count rounds, unless most rows have just one turn.
    let closed = || rows.iter().filter(|row| row.is_closed && !row.turns.is_empty());
    let single = closed().filter(|row| row.turns.len() == 1).count();
    let full = if 2 * single > closed().count() { 1 } else { page.seats };
    let mut last_level = None;
    for row in &rows {
        let count = |at_least| row.turns.iter().filter(|&&index| tokens[index].is_turn(at_least)).count();
        let level = match row.is_closed {
            true => [Sure, Likely, Possible, Unlikely].into_iter().find(|&level| count(level) == full),
            // The last row may be short, so it gets no more benefit of the doubt than the one before.
            false => [Sure, Likely].into_iter().chain(last_level).find(|&level| count(level) == full),
        };
        last_level = level;
        let Some(level) = level else { continue };
        for &index in &row.turns {
            let is_turn = tokens[index].is_turn(level);
            set(&mut tokens[index], is_turn);
        }
    }
}

/// Between two players nobody moves twice running, and nobody is passed over.
fn alternate_speakers(tokens: &mut [Token], turns: &[usize]) {
    // For each turn, the next one that is at least possible.
    let mut next = vec![None; turns.len()];
    for place in (1..turns.len()).rev() {
        next[place - 1] = Some(tokens[turns[place]]).filter(|token| token.is_turn(Possible)).or(next[place]);
    }
    let mut last = None;
    for (place, (&index, next)) in turns.iter().zip(next).enumerate() {
        let is_last_doubt = turns.get(place + 1).is_none_or(|&later| tokens[later].speaker != tokens[index].speaker);
        let token = &mut tokens[index];
        if token.speaker.is_some() && !token.is_turn(Sure) {
            let moves_later = next.is_some_and(|next| next.speaker == token.speaker && next.is_turn(Likely));
            if last == token.speaker || moves_later {
                set(token, false);
            } else if last.is_some() && next.is_some_and(|next| next.speaker == last && next.is_turn(Likely)) {
                set(token, token.is_turn(Possible) || is_last_doubt);
            }
        }
        if token.is_turn(Possible) {
            last = token.speaker;
        }
    }
}
