//! PGN's tags, and what they say about a game.

use quadrille_games::cursor::{Cursor, plain, plain_text};
use quadrille_games::transcript::{Ending, Heading, MAX_TAGS, ReadError, Tag, check_version, read_points, read_reason};
use quadrille_games::{Game, Kind, Message, Seat, quote};

use crate::catalogue::{self, start};
use crate::record::{is_own_tag, name_tags};

/// Takes `[Name`, and gives the name.
fn take_name<'text>(cursor: &mut Cursor<'text>) -> Option<&'text str> {
    cursor.eat("[").then(|| cursor.skip_spaces())?;
    let name = cursor.take_while(|character| character.is_ascii_alphanumeric() || character == '_');
    name.starts_with(|character: char| character.is_ascii_alphabetic()).then_some(name)
}

pub(super) fn starts_quoted_tag(mut cursor: Cursor) -> bool {
    take_name(&mut cursor).inspect(|_| _ = cursor.skip_spaces()).is_some() && cursor.peek() == Some('"')
}

pub(super) fn starts_bare_tag(mut cursor: Cursor) -> bool {
    take_name(&mut cursor).is_some() && cursor.skip_spaces()
}

/// Takes `[Name "value"]`, and never more than one line.
pub(super) fn take_tag(cursor: &mut Cursor) -> Result<Tag, ReadError> {
    let (start, line) = (*cursor, cursor.line);
    let name = take_name(cursor).unwrap_or_default().to_owned();
    cursor.skip_spaces();
    let value = match cursor.peek() {
        Some('"') => take_quoted(cursor),
        _ => Some(cursor.take_while(|character| !"]\n".contains(character)).to_owned()).filter(|_| cursor.eat("]")),
    };
    let unclosed = || ReadError::at(line, Message::new("record-open-tag").with("text", quote(cursor.since(start))));
    Ok(Tag { name, value: value.ok_or_else(unclosed)?, line })
}

/// The value ends at a quotation mark before `]`, so one that its writer forgot to escape survives.
fn take_quoted(cursor: &mut Cursor) -> Option<String> {
    let typographic = cursor.take_character() != Some('"');
    let mut value = String::new();
    while cursor.peek().is_some_and(|character| character != '\n') {
        let character = cursor.take_character()?;
        if character == '\\' && cursor.rest.starts_with(['\\', '"']) {
            value.extend(cursor.take_character());
            continue;
        } else if character == '"' || typographic && plain(character) == '"' {
            let mut ahead = *cursor;
            ahead.skip_spaces();
            if ahead.eat("]") {
                *cursor = ahead;
                return Some(value);
            }
        }
        value.push(character);
    }
    // What looked like an escaped quotation mark was a value that ends in a backslash.
    value.trim_end().strip_suffix("\"]").map(|value| format!("{value}\\"))
}

#[derive(Default)]
pub(super) struct Tags(Vec<Tag>);

impl Tags {
    pub(super) fn get(&self, name: &str) -> Option<&Tag> {
        self.0.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add(&mut self, tag: Tag) -> Result<(), ReadError> {
        let refuse = |reason: Message| Err(ReadError::at(tag.line, reason));
        match self.get(&tag.name) {
            Some(known) if known.value == tag.value => {}
            Some(_) => return refuse(Message::new("record-tag-twice").with("text", quote(&tag.name))),
            None if self.0.len() == MAX_TAGS => {
                return refuse(Message::new("record-too-many-tags").with("most", MAX_TAGS));
            }
            None => self.0.push(tag),
        }
        Ok(())
    }

    /// The game whose [own site](quadrille_games::Notation::is_own_site) wrote the tags. A record that we converted
    /// keeps its `Site`, but has our `Game` tag and our way of writing results.
    pub(super) fn site_game(&self) -> Option<&'static Kind> {
        let site = self.get("Site").filter(|_| self.get("Game").is_none())?;
        catalogue::kind_with(|notation| notation.is_own_site(&site.value))
    }

    /// The game that the tags name, if they do.
    pub(super) fn game(&self) -> Result<Option<Game>, ReadError> {
        if let Some(version) = self.get("FormatVersion") {
            check_version(&version.value, version.line)?;
        }
        // Match runners say `startpos` for the usual start of any game.
        let fen = self.get("FEN").filter(|fen| !fen.value.trim().eq_ignore_ascii_case("startpos"));
        let spec = self.get("Game");
        let set_up = fen.and_then(|fen| catalogue::notations().find_map(|it| it.read_position_tag(fen, spec)));
        set_up
            .or_else(|| spec.map(|spec| start(&plain_text(&spec.value), spec.line)))
            .or_else(|| self.site_game().map(|kind| start(kind.name(), 0)))
            .or_else(|| self.get("Variant").map(|variant| start(&variant.value, variant.line)))
            .transpose()
    }

    /// Sorts the tags into a record's fields. `closing` is the result that ends the moves, with its line.
    pub(super) fn into_heading(self, seats: usize, closing: Option<(&str, usize)>) -> Result<Heading, ReadError> {
        let mut heading = Heading::default();
        let tagged = self.get("Result").map(|tag| (plain_text(&tag.value), tag.line));
        let mut winners = Vec::new();
        for (result, line) in tagged.iter().map(|(text, line)| (text.trim(), *line)).chain(closing) {
            match read_points(result) {
                Some((shares, winner)) if shares == seats && winners.iter().all(|&other| other == winner) => {
                    winners.push(winner);
                }
                Some((shares, _)) if shares == seats => {
                    return Err(ReadError::at(line, Message::new("record-two-results").with("text", result)));
                }
                None if ["*", "?", ""].contains(&result) => {}
                _ => {
                    let reason = Message::new("record-bad-result").with("text", quote(result)).with("seats", seats);
                    return Err(ReadError::at(line, reason));
                }
            }
        }
        let reason = self.get("Reason").and_then(|reason| read_reason(&reason.value));
        let reverse = |winner: Seat| if self.site_game().is_some() { winner.opponent() } else { winner };
        heading.ending = winners.first().map(|winner| Ending { winner: winner.map(reverse), reason });
        let name = |seat: &&str| self.get(seat).map(|tag| tag.value.clone()).filter(|name| name != "?");
        heading.names = name_tags(seats).iter().map(|seat| name(seat).unwrap_or_default()).collect();

        let is_among = |tag: &Tag, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(&tag.name));
        let reason_kept = reason.is_some() && heading.ending.is_some();
        for tag in self.0 {
            let unused_name = is_among(&tag, name_tags(2)) || is_among(&tag, name_tags(Seat::MAX));
            // With more than two players, the roster's `White` and `Black` repeat the first two.
            let repeats = is_among(&tag, name_tags(2)) && (tag.value == "?" || heading.names.contains(&tag.value));
            let unused_name = unused_name && !is_among(&tag, name_tags(seats)) && !repeats;
            if !is_own_tag(&tag.name) || unused_name || is_among(&tag, &["Reason"]) && !reason_kept {
                heading.tags.push((tag.name, tag.value));
            }
        }
        Ok(heading)
    }
}
