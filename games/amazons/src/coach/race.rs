//! Composed positions in which one wasted turn loses. Played games hardly ever come to one.

use quadrille_core::{Game, Seat, Spec};

use super::{amazons, quick_limits};
use crate::rules::Square;
use crate::rules::grid::{Cell, Grid};
use crate::rules::setup::write_board;

const SMALLEST_REGION: usize = 4;
const LARGEST_REGION: usize = 11;

/// A crooked region for the mover, and a plain one with one turn less for the opponent, on a board like `model`.
pub(super) fn filling_race(model: &Game, choose: &mut dyn FnMut(usize) -> usize) -> Option<Game> {
    let board = &amazons(model).grid;
    let touching = |square, region: &[Square]| board.neighbours(square).filter(|next| region.contains(next)).count();
    let mut own = vec![pick(board, choose, |_| true)?];
    for _ in 1..SMALLEST_REGION + choose(LARGEST_REGION - SMALLEST_REGION + 1) {
        let most_touching = 1 + choose(3);
        own.extend(pick(board, choose, |it| !own.contains(&it) && (1..=most_touching).contains(&touching(it, &own))));
    }
    let amazon = choose(own.len());
    own.swap(0, amazon);
    let is_apart = |square| !own.contains(&square) && touching(square, &own) == 0;
    let mut other = vec![pick(board, choose, is_apart)?];
    loop {
        let game = set_up(model, &own, &other)?;
        let count = game.count(&quick_limits())?;
        if count.moves[1] + 1 >= count.moves[0] {
            return Some(game);
        }
        other.push(pick(board, choose, |it| is_apart(it) && !other.contains(&it) && touching(it, &other) > 0)?);
    }
}

fn pick(board: &Grid, choose: &mut dyn FnMut(usize) -> usize, fits: impl Fn(Square) -> bool) -> Option<Square> {
    let fitting: Vec<_> = board.squares().filter(|&square| fits(square)).collect();
    (!fitting.is_empty()).then(|| fitting[choose(fitting.len())])
}

/// Each region's amazon stands on its first square.
fn set_up(model: &Game, own: &[Square], other: &[Square]) -> Option<Game> {
    let mut grid = amazons(model).grid.clone();
    for square in grid.squares() {
        grid[square] = if own.contains(&square) || other.contains(&square) { Cell::Empty } else { Cell::Blocked(None) };
    }
    (grid[own[0]], grid[other[0]]) = (Cell::Amazon(Seat::FIRST), Cell::Amazon(Seat::SECOND));
    let paper = if amazons(model).is_paper() { ",paper" } else { "" };
    model.kind().start(&Spec::parse(&format!("amazons:board={}{paper}", write_board(&grid))).ok()?).ok()
}
