//! PGN and everything like it: optional tags, then turns as programs write them and people type them.

use quadrille_games::{Game, quote};

use super::builder::{Builder, read_points, start};
use super::cursor::{Cursor, plain_text};
use super::layout::{self, LABELS, Opening, is_digits};
use super::tags::{Tag, Tags, take_tag};
use super::words::{has_bare_numbers, take_number, take_word, take_wrapped_steps, turn_follows};
use super::{ReadError, Reading};
use crate::{Message, amazons, soccer};

/// Reads one game. After an error it still finds the game's end, so that the next one can be read.
pub(super) fn read(cursor: &mut Cursor, game: Option<&Game>) -> Result<Reading, ReadError> {
    let line = cursor.line;
    let mut parser = Parser { cursor: *cursor, given: game, ..Parser::default() };
    parser.read_heading();
    parser.read_moves();
    if parser.cursor.rest.len() == cursor.rest.len() {
        parser.cursor.take_character();
    }
    cursor.take(cursor.rest.len() - parser.cursor.rest.len());
    parser.finish(line)
}

#[derive(Default)]
struct Parser<'text> {
    cursor: Cursor<'text>,
    given: Option<&'text Game>,
    tags: Tags,
    /// The game that the record itself names.
    named: Option<Game>,
    /// Made once the game is known, which may take the first turn.
    builder: Option<Builder>,
    early_comments: Vec<String>,
    title: Option<(String, usize)>,
    notes: Vec<Message>,
    error: Option<ReadError>,
    closing: Option<(String, usize)>,
    depth: usize,
    turns: usize,
    turns_before_paragraph: usize,
    last_number: usize,
    /// Whether each line starts with a number that has no dot, as in `1 0 25`.
    bare_numbers: bool,
    misnumbered: bool,
}

impl Parser<'_> {
    fn keep<T>(&mut self, outcome: Result<T, ReadError>) -> Option<T> {
        outcome.map_err(|error| _ = self.error.get_or_insert(error)).ok()
    }

    fn build(&mut self, step: impl FnOnce(&mut Builder) -> Result<(), ReadError>) {
        if let (None, Some(builder)) = (&self.error, &mut self.builder) {
            self.error = step(builder).err();
        }
    }

    fn read_heading(&mut self) {
        let (mut blank_line, mut only_tags) = (false, true);
        loop {
            let line = self.cursor.line;
            let unnamed = only_tags && self.tags.get("Game").or(self.tags.get("FEN")).is_none();
            let opening = layout::opening(self.cursor);
            match opening {
                Some(Opening::Tag) if only_tags => {
                    let before = self.cursor;
                    let tag = take_tag(&mut self.cursor);
                    if blank_line && tag.as_ref().is_ok_and(|tag| self.tags.get(&tag.name).is_some()) {
                        self.cursor = before;
                        break;
                    }
                    let added = tag.and_then(|tag| self.tags.add(tag));
                    self.keep(added);
                }
                Some(Opening::ContestHeader) if unnamed && self.tags.is_empty() => {
                    for (name, value) in amazons::take_contest_header(&mut self.cursor) {
                        let added = self.tags.add(Tag { name: name.to_owned(), value, line });
                        self.keep(added);
                    }
                    self.named = self.given.cloned().or_else(|| start("amazons", line).ok());
                }
                Some(Opening::Fen) if unnamed => {
                    let game = amazons::take_fen(&mut self.cursor);
                    self.named = self.keep(game);
                }
                Some(Opening::Spec) if unnamed => {
                    let game = start(&plain_text(self.cursor.take_line()), line);
                    self.named = self.keep(game);
                }
                _ => break,
            }
            only_tags &= opening == Some(Opening::Tag);
            blank_line = self.cursor.skip_blanks() > 1;
        }
        let tagged = self.tags.game();
        if let Some(game) = self.keep(tagged).flatten().or(self.named.clone()) {
            self.begin(&game);
            self.named = Some(game);
        }
        let line = self.cursor.line;
        if !matches!(self.cursor.peek(), Some(';' | '%')) {
            let title = layout::take_title(&mut self.cursor, self.named.as_ref().or(self.given));
            self.title = Some((title, line)).filter(|(title, _)| !title.is_empty());
        }
        self.bare_numbers = has_bare_numbers(self.cursor);
    }

    fn begin(&mut self, game: &Game) {
        let mut builder = Builder::new(game.clone());
        self.early_comments.drain(..).for_each(|comment| builder.comment(&comment));
        self.builder = Some(builder);
    }

    fn comment(&mut self, text: &str) {
        match &mut self.builder {
            Some(builder) => builder.comment(text),
            None => self.early_comments.push(text.to_owned()),
        }
    }

    fn read_moves(&mut self) {
        let mut line_ends = 1;
        while let Some(next) = self.cursor.peek() {
            let (before, line) = (self.cursor, self.cursor.line);
            if line_ends > 0 && self.game_ends_here(line_ends > 1) {
                break;
            } else if line_ends > 1 {
                self.turns_before_paragraph = self.turns;
            }
            match next {
                '{' => self.read_comment(),
                '[' if self.closing.is_some() => break,
                '#' | '%' if line_ends > 0 => self.read_line_comment(),
                ';' => self.read_line_comment(),
                ' ' | '\n' | ',' | '.' | '|' => _ = self.cursor.take_character(),
                _ if self.closing.is_some() => {
                    let rest = quote(self.cursor.take_line());
                    self.keep::<()>(Err(ReadError::at(line, Message::new("record-after-result").with("text", rest))));
                }
                '(' | ')' => {
                    self.cursor.take_character();
                    self.depth = if next == '(' { self.depth + 1 } else { self.depth.saturating_sub(1) };
                    if self.builder.is_none() {
                        self.keep::<()>(Err(ReadError::at(
                            line,
                            Message::new("record-early-bracket").with("text", next.to_string()),
                        )));
                    }
                    self.build(|builder| if next == '(' { builder.open(line) } else { builder.close(line) });
                }
                '!' | '?' | '$' => {
                    self.cursor.take_character();
                    self.cursor.take_while(|c| if next == '$' { c.is_ascii_digit() } else { c == '!' || c == '?' });
                    let mark = plain_text(self.cursor.since(before));
                    match &mut self.builder {
                        Some(builder) => builder.mark(&mark),
                        None => self.comment(&mark),
                    }
                }
                _ => self.read_word(line_ends > 0),
            }
            line_ends = self.cursor.skip_blanks();
            if next == '{' && self.cursor.since(before).ends_with('\n') {
                line_ends = line_ends.max(1);
            }
        }
    }

    /// Whether the line that starts here belongs to another game.
    fn game_ends_here(&self, after_blank_line: bool) -> bool {
        let mut ahead = self.cursor;
        let opens = match layout::opening(ahead) {
            Some(Opening::Json) if self.closing.is_none() && self.tags.get("Game").is_some() => false,
            opening => opening.is_some(),
        };
        if opens || self.closing.is_some() || layout::is_code_fence(ahead) {
            return true;
        } else if self.turns == 0 || self.depth > 0 && self.error.is_none() {
            return false;
        }
        let number = take_number(&mut ahead, self.depth);
        if number == Some(1) && !ahead.since(self.cursor).contains(['…']) && !ahead.since(self.cursor).contains("..")
        {
            return self.last_number > 1 || after_blank_line && self.turns > 1;
        } else if !after_blank_line || number.is_some() || self.cursor.peek() == Some('{') {
            return false;
        }
        let finished = match (&self.error, &self.builder) {
            (None, Some(builder)) => builder.game().status().over,
            _ => self.turns - self.turns_before_paragraph > 3,
        };
        let word = layout::glance(self.cursor);
        let is_result = word.trim() == "*" || read_points(&word).is_some();
        finished && !is_result && self.tags.is_empty() || layout::is_prose(self.cursor, self.named.as_ref())
    }

    fn read_line_comment(&mut self) {
        self.cursor.take_character();
        let text = self.cursor.take_line();
        self.comment(text);
    }

    /// A comment that is never closed ends where the next game's tags start.
    fn read_comment(&mut self) {
        let line = self.cursor.line;
        let escapes = self.tags.get("FormatVersion").is_some();
        let mut text = String::new();
        self.cursor.take_character();
        loop {
            let backslashes = self.cursor.take(self.cursor.rest.bytes().take_while(|&byte| byte == b'\\').count());
            let escaping = escapes && self.cursor.rest.starts_with(['}', '[']);
            text.push_str(if escaping { &backslashes[..backslashes.len() / 2] } else { backslashes });
            match self.cursor.take_character() {
                Some('}') if !escaping || backslashes.len().is_multiple_of(2) => return self.comment(&text),
                Some('\n') if self.cursor.rest.starts_with('[') && take_tag(&mut { self.cursor }).is_ok() => {
                    if layout::glance(self.cursor).contains('"') {
                        break;
                    }
                    text.push('\n');
                }
                Some(character) => text.push(character),
                None => break,
            }
        }
        self.keep::<()>(Err(ReadError::at(line, Message::new("record-open-comment"))));
    }

    fn read_word(&mut self, starts_line: bool) {
        let (before, line) = (self.cursor, self.cursor.line);
        let mut word = plain_text(take_word(&mut self.cursor));
        let mut after_word = self.cursor;
        after_word.skip_blanks();
        if word == "*" || word.contains(['-', ':']) && read_points(&word).is_some() {
            self.closing = Some((word, line));
            return;
        } else if self.turns == 0 && LABELS.iter().any(|label| label.eq_ignore_ascii_case(&word)) {
            return;
        }
        let mut ahead = before;
        if let Some(number) = take_number(&mut ahead, self.depth) {
            if self.last_number > 0 || self.turns == 0 || self.depth > 0 || turn_follows(ahead) {
                self.cursor = ahead;
                return self.check_number(number, line);
            }
            // An unnumbered list that ends like a sentence.
            self.cursor = before;
            word = plain_text(self.cursor.take_while(|character| character.is_ascii_digit()));
        }
        let kind = self.builder.as_ref().map(Builder::game).or(self.given).map(|game| game.kind().name());
        let may_be_amazons = kind.is_none_or(|kind| kind == "amazons");
        let before_turn = may_be_amazons && amazons::take_turn(&mut after_word).is_some();
        if is_digits(&word) && (before_turn || self.bare_numbers && starts_line) {
            if !before_turn && self.turns == 0 {
                self.notes.push(Message::new("record-line-numbers"));
            }
            return self.check_number(word.parse().unwrap_or(0), line);
        }
        let mut ahead = before;
        let typed_amazons = may_be_amazons.then(|| amazons::take_turn(&mut ahead)).flatten();
        if typed_amazons.is_some() {
            self.cursor = ahead;
        }
        let typed = self.cursor.since(before);
        if self.builder.is_none() && self.error.is_none() {
            let standard = match &typed_amazons {
                Some(_) => start("amazons", line),
                None if word.starts_with(|first: char| first.is_ascii_digit()) => start("soccer", line),
                None => Err(ReadError {
                    line,
                    turn: Some(1),
                    reason: Message::new("record-no-turn").with("text", quote(typed)),
                }),
            };
            let game = self.given.cloned().map_or(standard, Ok);
            self.keep(game).inspect(|game| self.begin(game));
        }
        self.turns += 1;
        match typed_amazons {
            Some(turn) => self.build(|builder| builder.play(&turn, typed, line)),
            None => self.play_word(&word, typed, line),
        }
        // Straight after a turn, a semicolon only separates, unless PGN's tags say that it is PGN.
        if self.tags.get("Game").is_none() {
            self.cursor.eat(";");
        }
    }

    fn play_word(&mut self, word: &str, typed: &str, line: usize) {
        let alone = self.turns == 1 && self.last_number == 0 && self.error.is_none();
        let game = self.builder.as_ref().map(Builder::game).filter(|_| alone);
        if let Some(game) = game.filter(|game| soccer::split_turns(game, word).len() > 1) {
            let mut ahead = self.cursor;
            if let Some(steps) = take_wrapped_steps(&mut ahead, word) {
                let turns = soccer::split_turns(game, &steps);
                self.cursor = ahead;
                self.turns = turns.len();
                let (mut made, width) = (0, word.len());
                for turn in turns {
                    self.build(|builder| builder.play_or_begin(turn, turn, line + made / width));
                    made += turn.len();
                }
                return;
            }
        }
        // Our own records keep an unfinished turn in a tag, so there it is a slip, as is a missing arrow.
        let whole = self.tags.get("Game").is_some() || !is_digits(word);
        self.build(
            |builder| if whole { builder.play(word, typed, line) } else { builder.play_or_begin(word, typed, line) },
        );
    }

    /// Numbers may count rounds or single turns. One that counts neither hints at a missing turn.
    fn check_number(&mut self, number: usize, line: usize) {
        let game = self.builder.as_ref().map(Builder::game);
        let (plies, seats) = game.map_or((0, 2), |game| (game.turns().len(), game.seats()));
        let from_position = game.is_some_and(|game| game.spec().contains("board="));
        if number != plies / seats + 1 && number != plies + 1 && !from_position && !self.misnumbered {
            self.misnumbered = true;
            let note = Message::new("record-misnumbered").with("number", number).with("line", line);
            self.notes.push(note.with("turn", plies + 1));
        }
        if self.depth == 0 {
            self.last_number = number;
        }
    }

    fn finish(mut self, line: usize) -> Result<Reading, ReadError> {
        if let Some((title, title_line)) = self.title.take() {
            if self.turns == 0 {
                let reason = Message::new("record-no-list").with("text", quote(&title));
                self.keep::<()>(Err(ReadError { line: title_line, turn: Some(1), reason }));
            }
            self.notes.push(Message::new("record-title").with("text", quote(&title)));
            self.title = Some((title, title_line));
        }
        if let Some(game) = self.given.filter(|_| self.builder.is_none()) {
            self.begin(game);
        }
        if let Some((steps, line)) = self.tags.get("Unfinished").map(|tag| (tag.value.clone(), tag.line)) {
            self.build(|builder| builder.begin(&steps, line));
        }
        if let Some(error) = self.error {
            return Err(error);
        }
        let builder = self.builder.ok_or_else(|| ReadError::at(line, Message::new("record-no-turns")))?;
        let expects_unfinished = self.tags.are_kurniks() || self.tags.get("Unfinished").is_some();
        if self.closing.is_none() && (self.tags.are_kurniks() || self.tags.get("FormatVersion").is_some()) {
            self.notes.push(Message::new("record-no-result"));
        }
        let closing = self.closing.as_ref().map(|(result, line)| (result.as_str(), *line));
        let mut heading = self.tags.into_heading(builder.game().seats(), closing)?;
        heading.notes = self.notes;
        heading.tags.extend(self.title.map(|(title, _)| ("Subtitle".to_owned(), title)));
        let mut reading = builder.finish(heading, line)?;
        if let Some(steps) = reading.record.unfinished().filter(|_| !expects_unfinished) {
            reading.notes.push(Message::new("record-unfinished").with("text", quote(steps)));
        }
        Ok(reading)
    }
}
