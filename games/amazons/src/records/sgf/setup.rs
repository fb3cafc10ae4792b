//! Where an SGF game starts, and which colour is seat 1.

use quadrille_core::cursor::{Cursor, plain};
use quadrille_core::transcript::{ReadError, check_version};
use quadrille_core::{Game, Rules, Seat, Spec};

use super::tree::{Node, Property};
use crate::records::diagram::{AMAZONS, BLOCKED, Diagram, EMPTY};
use crate::records::{fen, typed};
use crate::{Amazons, KIND, Occupant, Square, TEXTS};

pub(super) const SETUP: [&str; 4] = ["AB", "AW", "AA", "AE"];
pub(super) const CROSS_START: &str = "amazons:board=3o2o3/10/10/x8x/10/10/x8x/10/10/3o2o3";

/// The start, and Black's seat. `opening` holds the nodes before the first move.
pub(super) fn read(opening: &[&Node], first_move: Option<&Property>, line: usize) -> Result<(Game, Seat), ReadError> {
    let find = |name| opening.iter().find_map(|node| node.get(name));
    if let Some(kind) = find("GM").filter(|kind| kind.values[0].trim() != "18") {
        return Err(kind.refuse("record-other-game", &kind.values[0]));
    }
    if let Some(version) = find("QV") {
        check_version(&version.values[0], version.line)?;
    }
    if let Some(spec) = find("QG") {
        let text = spec.values[0].replace('\n', "");
        let own = Spec::parse(&text).map(|it| it.name().eq_ignore_ascii_case(Amazons::NAME).then(|| KIND.start(&it)));
        let game = own.and_then(Option::transpose).map_err(|error| ReadError::at(spec.line, error))?;
        let game = game.filter(|game| game.seats() == 2);
        let game = game.ok_or_else(|| ReadError::at(spec.line, TEXTS.say("record-sgf-two")))?;
        return Ok((game, Seat::FIRST));
    } else if let Some(fen) = find("IP") {
        return Ok((fen::read(&fen.values[0], fen.line)?, Seat::SECOND));
    }
    let (width, height) = find("SZ").map_or(Ok((10, 10)), read_size)?;
    let starter = first_move.map(|turn| turn.name.as_str()).or(find("PL").map(|colour| colour.values[0].trim()));
    let black_starts = starter.map(|colour| colour.eq_ignore_ascii_case("B"));
    let usual = Diagram::usual(width, height);
    let placed: Vec<_> =
        opening.iter().flat_map(|node| &node.properties).filter(|p| SETUP.contains(&&*p.name)).collect();

    let (diagram, black) = if placed.is_empty() {
        let diagram = usual.ok_or_else(|| ReadError::at(line, TEXTS.say("record-small-board")))?;
        let other_site =
            find("GM").is_none() || find("PC").is_some_and(|place| place.values[0].contains("PlayStrategy"));
        let white_below = match first_move {
            Some(turn) if turn.name == "B" => other_site && starts_above(turn, &diagram),
            Some(turn) => find("GM").is_none() || !starts_above(turn, &diagram),
            None => other_site,
        };
        (diagram, if white_below { Seat::SECOND } else { Seat::FIRST })
    } else {
        let black_first = place(&placed, (width, height), Seat::FIRST)?;
        match usual.filter(|usual| usual.places(AMAZONS[0]) == black_first.places(AMAZONS[1])) {
            Some(_) => (place(&placed, (width, height), Seat::SECOND)?, Seat::SECOND),
            None => (black_first, Seat::FIRST),
        }
    };
    let first = black_starts.map_or(Seat::FIRST, |black_starts| if black_starts { black } else { black.opponent() });
    let game =
        diagram.start(first).map_err(|error| ReadError::at(line, TEXTS.say("record-bad-set-up").with("why", error)))?;
    Ok((game, black))
}

/// Whether a move starts from one of the amazons that usually stand at the top.
fn starts_above(turn: &Property, usual: &Diagram) -> bool {
    let from = read_turn(&turn.values[0], usual.size().1).and_then(|turn| Square::from_name(turn.split('-').next()?));
    let game = usual.start(Seat::FIRST).ok();
    let occupant = game.zip(from).and_then(|(game, from)| game.position::<Amazons>()?.occupant(from));
    occupant == Some(Occupant::Amazon(Seat::SECOND))
}

fn read_size(size: &Property) -> Result<(usize, usize), ReadError> {
    let text = &size.values[0];
    let (width, height) = text.split_once(':').unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=20).contains(side));
    side(width).zip(side(height)).ok_or_else(|| size.refuse("record-bad-size", text))
}

fn place(properties: &[&Property], (width, height): (usize, usize), black: Seat) -> Result<Diagram, ReadError> {
    let mut diagram = Diagram(vec![vec![EMPTY; width]; height]);
    for property in properties {
        let cell = match property.name.as_str() {
            "AB" => AMAZONS[black.index()],
            "AW" => AMAZONS[black.opponent().index()],
            "AA" => BLOCKED,
            _ => EMPTY,
        };
        for value in property.values.iter().filter(|value| !value.trim().is_empty()) {
            let corners = read_points(&value.replace(':', "")).filter(|corners| (1..=2).contains(&corners.len()));
            let corners = corners.filter(|corners| corners.iter().all(|&(x, y)| x < width && y < height));
            let corners = corners.ok_or_else(|| property.refuse("record-off-board", value))?;
            let (from, to) = (corners[0], corners[corners.len() - 1]);
            for row in &mut diagram.0[from.1.min(to.1)..=from.1.max(to.1)] {
                for square in &mut row[from.0.min(to.0)..=from.0.max(to.0)] {
                    if cell != EMPTY && *square != EMPTY && *square != cell {
                        return Err(property.refuse("record-taken", value));
                    }
                    *square = cell;
                }
            }
        }
    }
    Ok(diagram)
}

/// Pairs of letters, as columns and rows from the top.
fn read_points(text: &str) -> Option<Vec<(usize, usize)>> {
    let letters = text.chars().map(plain).filter(|character| !character.is_whitespace());
    let number =
        |letter: char| letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() as usize - 'a' as usize);
    let numbers: Vec<_> = letters.map(number).collect::<Option<_>>()?;
    numbers.len().is_multiple_of(2).then(|| numbers.chunks(2).map(|pair| (pair[0], pair[1])).collect())
}

/// A move's value in our notation: three points, two for half a turn, or Little Golem's squares.
pub(super) fn read_turn(value: &str, height: usize) -> Option<String> {
    let Some(points) = read_points(value) else {
        let mut cursor = Cursor::new(value.trim());
        return typed::take_turn(&mut cursor).filter(|_| cursor.rest.is_empty());
    };
    let name = |(x, y): (usize, usize)| Some(Square::new(x, height.checked_sub(y + 1)?)?.to_string());
    match points[..] {
        [from, to] => Some(format!("{}-{}", name(from)?, name(to)?)),
        [from, to, arrow] => Some(format!("{}-{}/{}", name(from)?, name(to)?, name(arrow)?)),
        _ => None,
    }
}
