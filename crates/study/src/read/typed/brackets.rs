//! Brackets: around a variation, an aside, a move number, or nothing that matters.

use super::token::{Bracket, Kind, Page, Style, Token, first};

/// A bracket that is still open, and what it holds outside the brackets within it.
struct Group {
    open: usize,
    bracket: Bracket,
    line: usize,
    follows_turn: bool,
    has_words: bool,
    candidates: usize,
}

pub(super) fn pair(page: &mut Page) {
    let (tokens, style) = (&mut page.tokens, page.style);
    let could_be_turn = |token: &Token| token.is_candidate() && (token.kind != Kind::Digits || style == Style::Digits);
    let mut groups: Vec<Group> = Vec::new();
    let mut asides = Vec::new();
    let (mut follows_turn, mut last_number) = (false, 0);
    for (line, range) in page.lines.iter().map(|line| line.tokens.clone()).enumerate() {
        let is_prose = first(&tokens[range.clone()]).is_some_and(|token| token.kind == Kind::Word);
        let (mut candidates, mut labelled) = (0, false);
        for index in range.clone() {
            match tokens[index].kind {
                Kind::Open(bracket) => {
                    groups.push(Group { open: index, bracket, line, follows_turn, has_words: false, candidates: 0 });
                }
                Kind::Close(bracket) => {
                    let goes_on = first(&tokens[index + 1..range.end]).is_some();
                    let Some(group) = groups.pop_if(|group| group.bracket == bracket) else {
                        match bracket {
                            Bracket::Round => settle_stray_close(&mut tokens[range.start..=index], goes_on, labelled),
                            Bracket::Square => tokens[index].kind = Kind::Break(' '),
                        }
                        continue;
                    };
                    let inside = &tokens[group.open + 1..index];
                    let numbers = matches!(inside, [only] if only.value() == Some(last_number + 1));
                    if numbers && goes_on && (last_number > 0 || !group.follows_turn && group.open == range.start) {
                        last_number += 1;
                        [tokens[group.open].kind, tokens[index].kind] = [Kind::Break(' '); 2];
                        tokens[index - 1].kind = Kind::Number(last_number);
                    } else if is_aside(&group, inside, page.tagged) {
                        asides.push(group.open..index + 1);
                    } else if bracket == Bracket::Square {
                        // A list as programs print it.
                        [tokens[group.open].kind, tokens[index].kind] = [Kind::Break(' '); 2];
                    }
                }
                Kind::Word | Kind::Time => groups.last_mut().into_iter().for_each(|group| group.has_words = true),
                Kind::Colon => labelled = true,
                _ if could_be_turn(&tokens[index]) => {
                    groups.last_mut().into_iter().for_each(|group| group.candidates += 1);
                    candidates += usize::from(groups.is_empty());
                    follows_turn |= candidates > usize::from(is_prose && tokens[index].kind == Kind::Digits);
                }
                _ => {}
            }
        }
        // Only a variation goes on over a line's end.
        while let Some(group) = groups.pop_if(|group| {
            let is_numbered = tokens.get(group.open + 1).is_some_and(|next| matches!(next.kind, Kind::Dotted(_)));
            let is_prose = (group.has_words || is_prose && group.candidates == 0) && !is_numbered && !page.tagged;
            group.line == line && (group.bracket == Bracket::Square || is_prose)
        }) {
            tokens[group.open].kind = Kind::Break(' ');
        }
    }
    asides.sort_by_key(|aside| aside.start);
    let mut done = 0;
    for aside in asides {
        for token in tokens.iter_mut().take(aside.end).skip(aside.start.max(done)) {
            token.kind = match token.kind {
                Kind::Open(_) | Kind::Close(_) | Kind::Mark | Kind::Colon | Kind::Comment => Kind::Sign,
                Kind::Time | Kind::Sign | Kind::Link | Kind::Break(_) => token.kind,
                _ => Kind::Figure,
            };
        }
        done = done.max(aside.end);
    }
    for token in tokens.iter_mut().filter(|token| token.kind == Kind::Open(Bracket::Square)) {
        token.kind = Kind::Sign;
    }
}

fn is_aside(group: &Group, inside: &[Token], tagged: bool) -> bool {
    let is_numbered = inside.first().is_some_and(|token| matches!(token.kind, Kind::Dotted(_)));
    let is_decimal = is_numbered && !tagged && matches!(inside, [_, last] if last.kind == Kind::Digits && !last.spaced);
    let is_score = matches!(inside, [_, dash, _] if dash.kind == Kind::Break('-'));
    let is_remark = group.has_words && !is_numbered || is_decimal || is_score;
    match group.bracket {
        Bracket::Square => is_remark || group.candidates < 2 && group.follows_turn || group.candidates == 0,
        Bracket::Round => is_remark || !tagged && !group.follows_turn || group.candidates == 0 && !is_numbered,
    }
}

/// `line` ends with a bracket that closes nothing: that of `1)`, a smile, or a slip that the player will refuse.
fn settle_stray_close(line: &mut [Token], goes_on: bool, labelled: bool) {
    let [before @ .., number, close] = line else { return };
    let starts_line = || before.iter().rev().all(|token| !token.counts());
    match (number.kind, number.value()) {
        (Kind::Digits, Some(value)) if !close.spaced && (starts_line() || goes_on && !labelled) => {
            (number.kind, close.kind) = (Kind::Dotted(value), Kind::Break(' '));
        }
        (Kind::Dotted(_), _) if !close.spaced => close.kind = Kind::Break(' '),
        _ if labelled || !number.is_candidate() && !matches!(number.kind, Kind::Close(_) | Kind::Comment) => {
            close.kind = Kind::Sign;
        }
        _ => {}
    }
}
