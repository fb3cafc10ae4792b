//! The board as a plain array: the reference that the engine's bitboards are tested against.

use std::ops::{Index, IndexMut};

use quadrille_core::Seat;

use super::square::{DIRECTIONS, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Empty,
    Amazon(Seat),
    /// With the seat and ply that blocked it, unless it was so from the start.
    Blocked(Option<(Seat, u16)>),
}

/// Why a queen cannot go from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    SameSquare,
    NotInLine,
    Occupied,
    InTheWay(Square),
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) width: usize,
    pub(crate) height: usize,
    cells: Vec<Cell>,
}

impl Grid {
    pub(crate) fn empty(width: usize, height: usize) -> Grid {
        Grid { width, height, cells: vec![Cell::Empty; width * height] }
    }

    pub(crate) fn contains(&self, square: Square) -> bool {
        square.column() < self.width && square.row() < self.height
    }

    /// A square's place in the order of [`Grid::squares`].
    pub(crate) fn number(&self, square: Square) -> usize {
        square.row() * self.width + square.column()
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| Square::at(column, row)))
    }

    pub(crate) fn amazons(&self, seat: Seat) -> impl Iterator<Item = Square> {
        self.squares().filter(move |&square| self[square] == Cell::Amazon(seat))
    }

    pub(crate) fn is_on_rim(&self, square: Square) -> bool {
        [0, self.width - 1].contains(&square.column()) || [0, self.height - 1].contains(&square.row())
    }

    pub(crate) fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> {
        DIRECTIONS.into_iter().filter_map(move |direction| self.line(square, direction).next())
    }

    /// The squares from beside `from` to the edge.
    pub(crate) fn line(&self, from: Square, direction: (i8, i8)) -> impl Iterator<Item = Square> {
        std::iter::successors(from.next(direction), move |square| square.next(direction))
            .take_while(|&square| self.contains(square))
    }

    /// The empty squares that a queen on `from` can go to.
    pub(crate) fn reach(&self, from: Square) -> impl Iterator<Item = Square> {
        DIRECTIONS
            .into_iter()
            .flat_map(move |direction| self.line(from, direction).take_while(|&square| self[square] == Cell::Empty))
    }

    pub(crate) fn obstacle(&self, from: Square, to: Square) -> Option<Obstacle> {
        let Some(direction) = from.direction_to(to) else {
            return Some(if from == to { Obstacle::SameSquare } else { Obstacle::NotInLine });
        };
        if self[to] != Cell::Empty {
            return Some(Obstacle::Occupied);
        }
        let mut between = self.line(from, direction).take_while(|&square| square != to);
        between.find(|&square| self[square] != Cell::Empty).map(Obstacle::InTheWay)
    }

    /// For each square, how many queen moves a seat's nearest amazon needs to get there.
    pub(crate) fn queen_distances(&self, seat: Seat) -> Vec<Option<u16>> {
        let mut distances = vec![None; self.cells.len()];
        let mut queue: std::collections::VecDeque<_> = self.amazons(seat).map(|square| (square, 0)).collect();
        while let Some((from, distance)) = queue.pop_front() {
            for to in self.reach(from) {
                distances[self.number(to)].get_or_insert_with(|| {
                    queue.push_back((to, distance + 1));
                    distance + 1
                });
            }
        }
        distances
    }
}

impl Index<Square> for Grid {
    type Output = Cell;

    fn index(&self, square: Square) -> &Cell {
        &self.cells[self.number(square)]
    }
}

impl IndexMut<Square> for Grid {
    fn index_mut(&mut self, square: Square) -> &mut Cell {
        let number = self.number(square);
        &mut self.cells[number]
    }
}
