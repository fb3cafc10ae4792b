//! How much room amazons have.

use std::collections::BTreeSet;

use quadrille_core::Seat;

use crate::rules::{Amazons, Occupant, Square};

/// An amazon with more squares to itself has a territory, and is not shut in.
const LARGEST_CELL: usize = 6;

/// The squares that a seat reaches first, less those of its strongest rival.
pub(super) fn territory_lead(position: &Amazons, seat: Seat) -> i32 {
    let mut squares = [0; Seat::MAX];
    position.territory().into_iter().for_each(|(_, owner)| squares[owner.index()] += 1);
    std::mem::take(&mut squares[seat.index()]) - squares.into_iter().max().unwrap_or_default()
}

/// Each of a seat's amazons, with the number of squares that it can move to.
pub(super) fn freedom(position: &Amazons, seat: Seat) -> Vec<(Square, usize)> {
    position.grid.amazons(seat).map(|from| (from, position.grid.reach(from).count())).collect()
}

/// A seat's amazons that are walled in for good, each with the few empty squares of its cell.
pub(super) fn shut_in(position: &Amazons, seat: Seat) -> Vec<(Square, usize)> {
    let cell = |amazon: Square| {
        let (mut seen, mut open, mut empty) = (BTreeSet::from([amazon]), vec![amazon], 0);
        while let Some(square) = open.pop() {
            for next in position.grid.neighbours(square).filter(|&next| seen.insert(next)) {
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
    position.grid.amazons(seat).filter_map(cell).collect()
}
