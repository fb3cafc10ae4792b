//! What tells one position from another. Who blocked a square, and when, does not.

use quadrille_core::{PositionKey, Rules, Seat};

use super::grid::Cell;
use super::{Amazons, Square, Step};

pub(super) fn key(position: &Amazons, mirrored: bool) -> PositionKey {
    let rules = [position.width(), position.height(), position.is_paper().into(), position.seats()];
    let standing = |seat| if position.is_in(seat) { 1 + position.left_to_place(seat) } else { 0 };
    let seats = (0..position.seats()).map(Seat::from_index).map(standing).chain([position.mover.index()]);
    let cell = |square| match position.grid[if mirrored { mirror(position, square) } else { square }] {
        Cell::Empty => 0,
        Cell::Blocked(_) => 1,
        Cell::Amazon(seat) => 1 + seat.number(),
    };
    PositionKey::of(Amazons::NAME, rules.into_iter().chain(seats).chain(position.squares().map(cell)))
}

pub(super) fn mirror_step(position: &Amazons, step: Step) -> Step {
    match step {
        Step::Pick(square) => Step::Pick(mirror(position, square)),
        Step::Move(square) => Step::Move(mirror(position, square)),
        Step::Shoot(square) => Step::Shoot(mirror(position, square)),
        Step::Place(square) => Step::Place(mirror(position, square)),
        Step::Leave(_) => step,
    }
}

/// A square beside the board stays where it is.
fn mirror(position: &Amazons, square: Square) -> Square {
    Square::at(position.width().checked_sub(square.column() + 1).unwrap_or(square.column()), square.row())
}
