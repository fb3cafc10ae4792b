//! What stands in front of a line's turns: a margin, a chat's date and speaker, or a title.

use super::token::{Kind, Page, Token, first, has};
use super::vocabulary::LISTS;

pub(super) fn mark(page: &mut Page) {
    // Some chats give the speaker a line of their own, above their messages.
    let mut heading = None;
    for line in &mut page.lines {
        let tokens = &mut page.tokens[line.tokens.clone()];
        // `Moves: 9` may say how many there are.
        let is_count = matches!(tokens, [_, colon, count] if colon.kind == Kind::Colon && count.kind == Kind::Digits);
        let is_margin = |token: &&mut Token| !token.counts() || token.is_among(LISTS) && !is_count || is_bullet(token);
        let mut announces = false;
        for token in tokens.iter_mut().take_while(is_margin).filter(|token| !matches!(token.kind, Kind::Break(_))) {
            announces |= token.kind == Kind::Word;
            token.kind = Kind::Frame;
        }
        let colon = tokens.iter().position(|token| token.kind == Kind::Colon);
        let (label, body) = tokens.split_at_mut(colon.filter(|&colon| is_label(&tokens[..colon])).unwrap_or(0));
        line.label.end += label.len();
        let mut speaker = name_in(label);
        if speaker.is_some() {
            heading = speaker.filter(|_| first(body).is_none());
        } else if has(body, Kind::Time) && first_words_lead(body) && !announces {
            heading = name_in(body);
        } else {
            speaker = heading;
        }
        label.iter_mut().filter(|token| token.counts()).for_each(|token| token.kind = Kind::Frame);
        body.iter_mut().for_each(|token| token.speaker = speaker);
        // Further on in a line, `Player 2:` is words like any others.
        for index in 2..body.len() {
            if let [Kind::Word, Kind::Digits, Kind::Colon] = [2, 1, 0].map(|back| body[index - back].kind) {
                body[index - 1].kind = Kind::Word;
            }
        }
    }
}

fn is_bullet(token: &Token) -> bool {
    token.kind == Kind::Sign && !token.text().starts_with(['(', '[']) && !token.text().contains(char::is_numeric)
}

/// Whether the line starts with words, apart from any date and time, and has no turn at its end.
fn first_words_lead(tokens: &[Token]) -> bool {
    let mut rest = tokens.iter().filter(|token| token.counts() && !token.is_aside());
    rest.next().is_some_and(|token| token.kind == Kind::Word) && !rest.next_back().is_some_and(Token::is_candidate)
}

fn is_label(tokens: &[Token]) -> bool {
    let count = |wanted: fn(Kind) -> bool| tokens.iter().filter(|token| wanted(token.kind)).count();
    let numbers = count(|kind| matches!(kind, Kind::Digits | Kind::Dotted(_)));
    let others = count(|kind| matches!(kind, Kind::Code | Kind::Link | Kind::Comment | Kind::Open(_) | Kind::Close(_)));
    let starts_with_number =
        first(tokens).is_some_and(|token| matches!(token.kind, Kind::Digits | Kind::Dotted(_) | Kind::Number(_)));
    // The numbers before a time and a name are a date, however it is spelled.
    let time = tokens.iter().rposition(|token| token.kind == Kind::Time);
    let is_dated = time.is_some_and(|time| {
        let is_clock = time > 0 && tokens[time - 1].text() == "(";
        has(&tokens[time..], Kind::Word) && !is_clock && count(|kind| kind == Kind::Time) == 1
    });
    let is_list = tokens.windows(3).any(|run| run.iter().all(Token::is_candidate));
    let has_name = count(|kind| matches!(kind, Kind::Word | Kind::Steps | Kind::Time | Kind::Sign)) > 0;
    others == 0 && has_name && !is_list && if is_dated { numbers <= 5 } else { !starts_with_number && numbers <= 3 }
}

/// The words that name the speaker: those after the time, or else those that come first.
fn name_in<'text>(tokens: &[Token<'text>]) -> Option<&'text str> {
    let words = |tokens: &[Token<'text>]| {
        let name = &tokens[tokens.iter().position(|token| matches!(token.kind, Kind::Word | Kind::Steps))?..];
        let is_part = |token: &&Token| matches!(token.kind, Kind::Word | Kind::Steps | Kind::Digits);
        Some(name[0].through(name.iter().take_while(is_part).last()?).trim_matches(['<', '>', ' ']))
    };
    let time = tokens.iter().rposition(|token| token.kind == Kind::Time);
    time.and_then(|time| words(&tokens[time..])).or_else(|| words(tokens))
}
