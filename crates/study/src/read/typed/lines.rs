//! The lines that may hold a game: up to the next record, or as many as are asked for.

use super::Setting;
use super::lexer::{End, Lexer, MAX_TOKENS};
use super::token::{Kind, Line, Page, Style, Token, first, has};
use crate::read::layout::{self, Opening};
use quadrille_games::cursor::Cursor;

pub(super) fn read_page<'text>(start: Cursor<'text>, most_lines: usize, setting: Setting) -> (Page<'text>, End) {
    let mut lexer = Lexer::new(start, setting);
    let (mut lines, mut after_blank, mut fences) = (Vec::new(), false, 0);
    let (mut rest, mut is_closed) = (start, false);
    let end = loop {
        let line_start = lexer.cursor;
        let mut text = line_start;
        text.take_while(|character| character == ' ' || character == '>');
        // In our records a comment may look like JSON, but never after a blank line.
        let opens =
            layout::opening(text).is_some_and(|it| !matches!(it, Opening::Json) || !setting.ours || after_blank);
        if line_start.rest.is_empty() {
            break End::Text;
        } else if opens || fences > 0 && !lines.is_empty() && layout::is_code_fence(text) {
            break End::Opening;
        } else if lexer.tokens.len() >= MAX_TOKENS {
            break End::Full;
        } else if lines.len() == most_lines {
            break End::View;
        } else if layout::is_code_fence(text) {
            lexer.cursor.take_line();
            (fences, after_blank) = (fences + 1, true);
            continue;
        }
        let stopped = lexer.read_line();
        let (tokens, text) = (lexer.line_start..lexer.tokens.len(), lexer.cursor.since(line_start));
        let is_rule = (text.contains("---") || text.contains("===")) && !text.contains('|');
        let line = &lexer.tokens[tokens.clone()];
        if is_closed && !has(line, Kind::Word) && line.iter().any(Token::is_candidate) {
            // What the tags say about their game must not decide how the next one is written.
            lexer.tokens.truncate(tokens.start);
            break End::Opening;
        } else if is_rule || first(line).is_some() {
            rest = lexer.cursor;
            is_closed |= setting.tagged
                && ["*", "1-0", "0-1"].contains(&text.split_whitespace().next_back().unwrap_or_default())
                && lexer.tokens.last().is_some_and(|last| !matches!(last.kind, Kind::Comment | Kind::Code));
            lines.push(Line { start: line_start, label: tokens.start..tokens.start, tokens, after_blank });
            (fences, after_blank) = (0, false);
        } else {
            lexer.tokens.truncate(tokens.start);
            after_blank = true;
        }
        if let Some(end) = stopped {
            break end;
        }
    };
    let page = Page {
        tokens: lexer.tokens,
        rest: if lines.is_empty() { lexer.cursor } else { rest },
        lines,
        style: Style::Digits,
        seats: setting.game().map_or(2, |game| game.seats()),
        tagged: setting.tagged,
        has_bare_numbers: false,
    };
    (page, end)
}
