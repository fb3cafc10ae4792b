//! Steps, and turns as text.

use quadrille_core::{Seat, quote};

use super::faults::Foul;
use super::square::Square;

/// One part of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Takes up the amazon on this square.
    Pick(Square),
    /// Moves it here.
    Move(Square),
    /// Shoots its arrow here, which ends the turn.
    Shoot(Square),
    /// A whole turn: puts a new amazon on the rim.
    Place(Square),
    /// A whole turn: this seat leaves a game of three or four.
    Leave(Seat),
}

impl Step {
    /// What this step adds to its turn's notation.
    pub(crate) fn text(self) -> String {
        match self {
            Step::Pick(square) => square.to_string(),
            Step::Move(square) => format!("-{square}"),
            Step::Shoot(square) => format!("/{square}"),
            Step::Place(square) => format!("@{square}"),
            Step::Leave(seat) => format!("out:{seat}"),
        }
    }
}

pub(crate) fn read_turn(text: &str) -> Result<Vec<Step>, Foul> {
    let square = |name| Square::from_name(name).ok_or_else(|| Foul::NoSquare { text: quote(name) });
    if let Some(name) = text.strip_prefix('@') {
        return Ok(vec![Step::Place(square(name)?)]);
    }
    if let Some((_, number)) = text.split_once(':').filter(|(word, _)| word.eq_ignore_ascii_case("out")) {
        let seat = number.parse().ok().filter(|_| number.len() == 1).and_then(Seat::from_number);
        return Ok(vec![Step::Leave(seat.ok_or_else(|| Foul::NoSeat { text: quote(number) })?)]);
    }
    let parts = text.split_once('-').and_then(|(from, rest)| Some((from, rest.split_once('/')?)));
    let (from, (to, arrow)) = parts.ok_or(Foul::Unreadable)?;
    Ok(vec![Step::Pick(square(from)?), Step::Move(square(to)?), Step::Shoot(square(arrow)?)])
}
