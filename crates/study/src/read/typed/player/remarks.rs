//! What is said around the turns: kept as the title or as comments, and named in notes.

use quadrille_games::cursor::{Cursor, plain};
use quadrille_games::{Message, quote};

use super::super::figures::{is_year, take_size};
use super::super::lexer::take_comment;
use super::super::token::{Kind, Line, Token, has};
use super::Player;
use crate::read::link;

/// How many remarks a note quotes.
const REMARKS_SHOWN: usize = 5;

impl<'text> Player<'_, 'text> {
    /// Whether the line only says who writes, and when.
    pub(super) fn is_chat_heading(&self, line: &Line) -> bool {
        let tokens = self.page.of(line);
        let is_only_label = !line.label.is_empty() && !tokens[line.label.len()..].iter().any(Token::counts);
        let has_size = tokens.iter().any(|token| take_size(&mut { token.at }).is_some());
        let is_dated = tokens.iter().any(|token| is_year(token.text()));
        !has_size
            && (is_dated || !tokens.iter().any(Token::is_candidate))
            && if line.label.is_empty() { has(tokens, Kind::Time) } else { is_only_label && has(tokens, Kind::Frame) }
    }

    pub(super) fn text_of(&self, line: &Line<'text>) -> &'text str {
        let end = self.page.of(line).last().map_or(line.start, |last| Cursor::new(&last.at.rest[last.length..]));
        let closing = end.rest.find(|sign| !".\"'”>".contains(sign)).unwrap_or(end.rest.len());
        &line.start.rest[..end.since(line.start).len() + closing]
    }

    pub(super) fn keep_prose(&mut self, lines: &[Line<'text>]) {
        for line in lines {
            let tokens = self.page.of(line);
            let is_noted = !line.label.is_empty() || tokens.iter().any(is_noted);
            if let Some(link) = tokens.iter().find(|token| token.kind == Kind::Link) {
                self.played.served_link = Some(link.at.line);
            }
            let text = self.text_of(line).trim_start_matches(|sign| "#% -=>;,|".contains(plain(sign)));
            let text = text.trim_end_matches(|sign| "# -=;,|".contains(plain(sign)));
            if is_noted || tokens.iter().any(Token::counts) {
                self.speaker = tokens.last().and_then(|token| token.speaker);
                self.remark(link::without_key(text), line.start.line, is_noted);
            }
        }
    }

    /// Keeps words as a part of the title or as a comment.
    pub(super) fn remark(&mut self, text: &'text str, line: usize, is_noted: bool) {
        if text.is_empty() {
        } else if is_noted && !self.has_begun() {
            let (title, _) = self.played.title.get_or_insert((String::new(), line));
            title.extend([if title.is_empty() { "" } else { " / " }, &text.replace('\t', " ")]);
        } else {
            self.comment(text);
            self.remarks.extend(is_noted.then_some((text, line)));
            self.last_words.extend(is_noted.then_some((text, self.speaker)));
        }
    }

    pub(super) fn comment(&mut self, text: &str) {
        match &mut self.played.builder {
            Some(builder) => builder.comment(text),
            None => self.early_comments.push(text.to_owned()),
        }
    }

    pub(super) fn play_comment(&mut self, token: &Token<'text>) {
        let mut inside = Cursor::new(token.text());
        self.played.has_comments = true;
        if inside.take_character().map(plain) == Some('{') {
            return self.comment(&take_comment(&mut inside, self.setting.escapes).unwrap_or_default());
        }
        // Somebody may have meant a semicolon to part turns.
        let is_list = |text: &str| {
            text.contains(char::is_numeric) && !text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1)
        };
        self.comment(inside.rest);
        self.remarks.extend(is_list(inside.rest).then_some((token.text(), token.at.line)));
    }

    pub(super) fn note_remarks(&mut self) {
        let notes = &mut self.played.heading.notes;
        // What has a digit in it could be a turn, so it is the last to go unnamed.
        self.remarks.sort_by_key(|(text, _)| !text.contains(char::is_numeric));
        let others = self.remarks.len().saturating_sub(REMARKS_SHOWN);
        self.remarks.truncate(REMARKS_SHOWN);
        self.remarks.sort_by_key(|&(_, line)| line);
        for &(text, line) in &self.remarks {
            notes.push(Message::new("record-remark").with("text", quote(&text.replace('\t', " "))).with("line", line));
        }
        notes.extend((others > 0).then(|| Message::new("record-more-remarks").with("number", others)));
    }
}

/// Whether the reader must hear that this was taken for a remark.
pub(super) fn is_noted(token: &Token) -> bool {
    !matches!(token.kind, Kind::Time | Kind::Sign | Kind::Mark | Kind::Break(_) | Kind::Colon | Kind::Frame)
}
