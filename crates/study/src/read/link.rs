//! The app's links. Most hold their game: in the query, packed for a friend, or as a puzzle's id.

use quadrille_games::cursor::Cursor;
use quadrille_games::transcript::{Builder, Ending, Heading, ReadError};
use quadrille_games::{Message, Reason};

use crate::catalogue::start;
use crate::link::Link;
use crate::puzzle;
use crate::record::GUESSED_TURNS;

/// How far the host and the path of a link without `https://` are looked through.
const LONGEST_PATH: usize = 200;

/// Takes an address, without the punctuation of the sentence around it.
pub(super) fn take_address<'text>(cursor: &mut Cursor<'text>) -> Option<&'text str> {
    let is_part = |character: char| character.is_ascii_graphic() && !"<>\"|`[]".contains(character);
    let is_path = |character: char| character.is_ascii_alphanumeric() || "/.:-_#".contains(character);
    let mut ahead = *cursor;
    ahead.rest = &ahead.rest[..ahead.rest.floor_char_boundary(LONGEST_PATH)];
    let path = ahead.take_while(is_path);
    let starts = path.split_once("://").is_some_and(|(scheme, _)| ["http", "https", "file"].contains(&scheme))
        || !path.contains("://") && (path.contains("#/") || ahead.eat("?game=") || ahead.eat("?after="));
    let length = starts.then(|| cursor.rest.find(|character| !is_part(character)).unwrap_or(cursor.rest.len()))?;
    let address = cursor.rest[..length].trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '\'', '*']);
    (!address.is_empty()).then(|| cursor.take(address.len()))
}

enum Target<'a> {
    Position(&'a str),
    Packed(&'a str),
    Puzzle(&'static puzzle::Puzzle),
    Served,
}

fn target(address: &str) -> Option<Target<'_>> {
    // Offline, the app's own path is in the fragment.
    let place = address.split_once("#/").map_or(address, |(_, place)| place);
    let place = place.split('#').next().unwrap_or_default();
    let (path, query) = place.split_once('?').unwrap_or((place, ""));
    let mut parts = path.trim_end_matches('/').rsplit('/');
    let (last, page) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    match page {
        _ if field(query, "game").is_some() => Some(Target::Position(query)),
        "link" if address.contains("#/") => Some(Target::Packed(last)),
        "puzzles" => Some(puzzle::by_id(last).map_or(Target::Served, Target::Puzzle)),
        "g" | "r" | "review" | "s" | "embed" => Some(Target::Served),
        _ => None,
    }
}

fn field(query: &str, name: &str) -> Option<String> {
    // `&amp;` is what a page's source makes of `&`.
    let mut fields = form_urlencoded::parse(query.as_bytes());
    fields.find(|(key, _)| key.trim_start_matches("amp;") == name).map(|(_, value)| value.into_owned())
}

pub(super) fn is_ours(address: &str) -> bool {
    target(address).is_some()
}

/// Whether the link only names a game that a server or a device keeps.
pub(super) fn needs_server(address: &str) -> bool {
    matches!(target(address), Some(Target::Served))
}

/// A text up to the key of any private link in it, which must not end up in a record.
pub(super) fn without_key(text: &str) -> &str {
    text.split("#key=").next().unwrap_or_default()
}

pub(super) fn read(address: &str, line: usize) -> Result<(Builder, Heading), ReadError> {
    let damaged = || ReadError::at(line, Message::new("record-bad-link"));
    let mut heading = Heading::default();
    let mut marks = String::new();
    let (game, turns) = match target(address) {
        Some(Target::Position(query)) => {
            marks = field(query, "marks").unwrap_or_default();
            heading.tags.extend(field(query, "guessed").map(|count| (GUESSED_TURNS.to_owned(), count)));
            let [game, after] = ["game", "after"].map(|name| field(query, name).unwrap_or_default());
            (game, after.split_whitespace().map(str::to_owned).collect())
        }
        Some(Target::Puzzle(puzzle)) => (puzzle.game.clone(), puzzle.after.clone()),
        Some(Target::Packed(text)) => {
            let link = Link::unpack(text).ok_or_else(damaged)?;
            heading.names = link.players.into_iter().map(|player| player.name.unwrap_or_default()).collect();
            let end = link.end.filter(|end| end.winner.is_some() || end.reason == Reason::Count);
            heading.ending = end.map(|end| Ending { winner: end.winner, reason: Some(end.reason) });
            (link.game, link.turns)
        }
        Some(Target::Served) | None => return Err(damaged()),
    };
    let mut builder = Builder::new(start(&game, line)?);
    turns.iter().try_for_each(|turn| builder.play(turn, turn, line))?;
    comments_for(&marks).for_each(|comment| builder.comment(&comment));
    Ok((builder, heading))
}

/// A link's rings and arrows, such as `Ga1,Ra1b2`, as a record's comments hold them.
fn comments_for(marks: &str) -> impl Iterator<Item = String> {
    let is_mark =
        |mark: &&str| mark.starts_with(['G', 'R', 'B', 'Y']) && mark.chars().all(|it| it.is_ascii_alphanumeric());
    let is_arrow = |mark: &str| mark.trim_end_matches(char::is_numeric).contains(char::is_numeric);
    let (arrows, rings): (Vec<_>, Vec<_>) = marks.split(',').filter(is_mark).partition(|mark| is_arrow(mark));
    let commands = [("csl", rings), ("cal", arrows)].into_iter().filter(|(_, marks)| !marks.is_empty());
    commands.map(|(command, marks)| format!("[%{command} {}]", marks.join(",")))
}
