//! How much room amazons have.

use std::collections::BTreeSet;

use quadrille_core::Seat;

use crate::rules::{Amazons, Occupant, Square};

const DIRECTIONS: [(isize, isize); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
/// An amazon with more squares to itself has a territory, and is not shut in.
const LARGEST_CELL: usize = 6;

fn beside(square: Square, (columns, rows): (isize, isize)) -> Option<Square> {
    Square::new(square.column().checked_add_signed(columns)?, square.row().checked_add_signed(rows)?)
}

/// The squares around one, some of which may be off the board.
pub(super) fn around(square: Square) -> impl Iterator<Item = Square> {
    DIRECTIONS.into_iter().filter_map(move |way| beside(square, way))
}

fn amazons_of(position: &Amazons, seat: Seat) -> impl Iterator<Item = Square> {
    position.squares().filter(move |&square| position.occupant(square) == Some(Occupant::Amazon(seat)))
}

/// The squares that a seat reaches first, less those of its strongest rival.
pub(super) fn territory_lead(position: &Amazons, seat: Seat) -> i32 {
    let mut squares = [0; Seat::MAX];
    position.territory().into_iter().for_each(|(_, owner)| squares[owner.index()] += 1);
    std::mem::take(&mut squares[seat.index()]) - squares.into_iter().max().unwrap_or_default()
}

/// Each of a seat's amazons, with the number of squares that it can move to.
pub(super) fn freedom(position: &Amazons, seat: Seat) -> Vec<(Square, usize)> {
    let line = |from, direction| {
        let squares = std::iter::successors(beside(from, direction), move |&square| beside(square, direction));
        squares.take_while(|&square| position.occupant(square) == Some(Occupant::Empty)).count()
    };
    amazons_of(position, seat).map(|from| (from, DIRECTIONS.iter().map(|&way| line(from, way)).sum())).collect()
}

/// A seat's amazons that are walled in for good, each with the few empty squares of its cell.
pub(super) fn shut_in(position: &Amazons, seat: Seat) -> Vec<(Square, usize)> {
    let cell = |amazon: Square| {
        let (mut seen, mut open, mut empty) = (BTreeSet::from([amazon]), vec![amazon], 0);
        while let Some(square) = open.pop() {
            for next in around(square).filter(|&next| seen.insert(next)) {
                match position.occupant(next) {
                    Some(Occupant::Empty) if empty < LARGEST_CELL => empty += 1,
                    Some(Occupant::Amazon(owner)) if owner == seat => {}
                    Some(Occupant::Blocked) | None => continue,
                    _ => return None,
                }
                open.push(next);
            }
        }
        Some((amazon, empty))
    };
    amazons_of(position, seat).filter_map(cell).collect()
}
