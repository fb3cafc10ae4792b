//! PGN and everything like it: an optional heading, then a list of turns.

use quadrille_games::cursor::{Cursor, plain_text};
use quadrille_games::transcript::{Builder, ReadError, Tag, Transcript};
use quadrille_games::{Foreign, Game, Message, quote};

use super::Found;
use super::layout::{self, Opening};
use super::tags::{Tags, starts_bare_tag, take_tag};
use super::typed::{self, Played, Setting};
use crate::catalogue::start;

/// Reads one game, or the title of one in another format. After an error it still finds the game's end.
pub(super) fn read(cursor: &mut Cursor, given: Option<&Game>, title: &str) -> Found {
    let line = cursor.line;
    let mut head = Head::default();
    head.read(cursor, given);
    let setting = Setting {
        named: head.named.as_ref(),
        given: head.headed.as_ref().or(given),
        title,
        tagged: !head.tags.is_empty() && head.headed.is_none(),
        ours: head.tags.get("Game").is_some(),
        escapes: head.tags.get("FormatVersion").is_some(),
    };
    let played = typed::read(cursor, setting);
    let has_game = played.builder.is_some() || played.error.is_some() || played.closing.is_some();
    if head.is_empty && !has_game && !played.has_comments {
        return match played.served_link.filter(|_| cursor.rest.trim_start().is_empty()) {
            Some(line) => Found::Game(Err(ReadError::at(line, Message::new("record-served-link")))),
            None => Found::Title(played.title.map(|(title, _)| title).unwrap_or_default()),
        };
    }
    Found::Game(head.finish(played, given, line).map(|game| (game, line)))
}

/// What stands above the turns.
#[derive(Default)]
struct Head {
    is_empty: bool,
    tags: Tags,
    /// The game that the record itself names.
    named: Option<Game>,
    /// The game under another program's header.
    headed: Option<Game>,
    error: Option<ReadError>,
}

impl Head {
    fn keep<T>(&mut self, outcome: Result<T, ReadError>) -> Option<T> {
        outcome.map_err(|error| _ = self.error.get_or_insert(error)).ok()
    }

    fn read(&mut self, cursor: &mut Cursor, given: Option<&Game>) {
        let (mut blank_line, mut only_tags) = (false, true);
        self.is_empty = true;
        loop {
            let line = cursor.line;
            let unnamed = only_tags && self.tags.get("Game").or(self.tags.get("FEN")).is_none();
            let follows_tag = !self.tags.is_empty() && !blank_line && starts_bare_tag(*cursor);
            let opening = layout::opening(*cursor).or(follows_tag.then_some(Opening::Tag));
            match opening {
                Some(Opening::Tag) if only_tags => {
                    let before = *cursor;
                    let tag = take_tag(cursor);
                    if blank_line && tag.as_ref().is_ok_and(|tag| self.tags.get(&tag.name).is_some()) {
                        *cursor = before;
                        break;
                    }
                    let added = tag.and_then(|tag| self.tags.add(tag));
                    self.keep(added);
                }
                Some(Opening::Foreign(Foreign::Header(take), kind)) if unnamed && self.tags.is_empty() => {
                    for (name, value) in take(cursor) {
                        let added = self.tags.add(Tag { name: name.to_owned(), value, line });
                        self.keep(added);
                    }
                    self.headed = given.cloned().or_else(|| start(kind.name(), line).ok());
                }
                Some(Opening::Foreign(Foreign::Position(take), _)) if unnamed => self.named = self.keep(take(cursor)),
                Some(Opening::Spec) if unnamed => self.named = self.keep(start(&plain_text(cursor.take_line()), line)),
                _ => break,
            }
            self.is_empty = false;
            only_tags &= matches!(opening, Some(Opening::Tag));
            blank_line = cursor.skip_blanks() > 1;
        }
        let tagged = self.tags.game();
        self.named = self.keep(tagged).flatten().or(self.named.take());
    }

    fn finish(self, played: Played, given: Option<&Game>, line: usize) -> Result<Transcript, ReadError> {
        let Played { builder, error, title, closing, heading: told, turns, .. } = played;
        self.error.or(error).map_or(Ok(()), Err)?;
        if let Some((title, line)) = title.as_ref().filter(|_| turns == 0 && closing.is_none() && !self.is_empty) {
            let mut error = ReadError::at(*line, Message::new("record-no-list").with("text", quote(title)));
            error.turn = Some(1);
            return Err(error);
        }
        let builder = builder.or_else(|| self.headed.or_else(|| given.cloned()).map(Builder::new));
        let mut builder = builder.ok_or_else(|| ReadError::at(line, Message::new("record-no-turns")))?;
        let unfinished = self.tags.get("Unfinished");
        unfinished.map_or(Ok(()), |tag| builder.begin(&tag.value, tag.line))?;
        let expects_unfinished = self.tags.site_game().is_some() || unfinished.is_some();
        let expects_result = self.tags.site_game().is_some() || self.tags.get("FormatVersion").is_some();

        let written = closing.as_ref().map(|(result, line)| (result.as_str(), *line));
        let mut heading = self.tags.into_heading(builder.game().seats(), written)?;
        if heading.names.iter().all(String::is_empty) {
            heading.names = told.names;
        }
        heading.ending = heading.ending.or(told.ending);
        heading.tags.extend(told.tags);
        if let Some((title, _)) = title {
            heading.notes.push(Message::new("record-title").with("text", quote(&title)));
            heading.tags.push((if self.is_empty { "Title" } else { "Subtitle" }.to_owned(), title));
        }
        heading.notes.extend(told.notes);
        heading.notes.extend((closing.is_none() && expects_result).then(|| Message::new("record-no-result")));
        let mut transcript = builder.finish(heading, line)?;
        if let Some(steps) = transcript.unfinished.as_ref().filter(|_| !expects_unfinished) {
            transcript.heading.notes.push(Message::new("record-unfinished").with("text", quote(steps)));
        }
        Ok(transcript)
    }
}
