//! A board as rows of characters, on its way to or from a game spec.

use quadrille_core::{Game, Seat, SpecError};

use crate::{Amazons, Occupant, Square};

pub(super) const EMPTY: char = '.';
pub(super) const BLOCKED: char = '*';
pub(super) const AMAZONS: [char; Seat::MAX] = ['o', 'x', 't', 's'];

/// Rows from the top.
#[derive(Clone, PartialEq)]
pub(super) struct Diagram(pub(super) Vec<Vec<char>>);

impl Diagram {
    pub(super) fn of(position: &Amazons) -> Diagram {
        let cell = |column, row| match Square::new(column, row).and_then(|square| position.occupant(square)) {
            Some(Occupant::Empty) => EMPTY,
            Some(Occupant::Amazon(seat)) => AMAZONS[seat.index()],
            _ => BLOCKED,
        };
        let row = |row| (0..position.width()).map(|column| cell(column, row)).collect();
        Diagram((0..position.height()).rev().map(row).collect())
    }

    /// The usual start on a board of this size.
    pub(super) fn usual(width: usize, height: usize) -> Option<Diagram> {
        usual_game(width, height)?.position().map(Diagram::of)
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.0.first().map_or(0, Vec::len), self.0.len())
    }

    /// The column and the row from the top of every square that holds `cell`.
    pub(super) fn places(&self, cell: char) -> Vec<(usize, usize)> {
        let cells = self.0.iter().enumerate().flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &c)| (x, y, c)));
        cells.filter(|&(_, _, found)| found == cell).map(|(x, y, _)| (x, y)).collect()
    }

    /// The game of two that starts here. The usual start gets its usual, short spec.
    pub(super) fn start(&self, first: Seat) -> Result<Game, SpecError> {
        let (width, height) = self.size();
        let usual = usual_game(width, height).filter(|game| game.position().map(Diagram::of).as_ref() == Some(self));
        if let Some(game) = usual.filter(|_| first == Seat::FIRST) {
            return Ok(game);
        }
        let write_run = |run: &[char]| if run[0] == EMPTY { run.len().to_string() } else { run[0].to_string() };
        let write_row = |row: &Vec<char>| row.chunk_by(|a, b| *a == EMPTY && a == b).map(write_run).collect::<String>();
        let rows: Vec<_> = self.0.iter().map(write_row).collect();
        super::start(&format!("amazons:board={},turn={}", rows.join("/"), AMAZONS[first.index()]))
    }
}

fn usual_game(width: usize, height: usize) -> Option<Game> {
    super::start(&format!("amazons:size={width}x{height}")).ok()
}
