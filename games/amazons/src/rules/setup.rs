//! From a game spec to a starting board, and back.

use quadrille_core::{Seat, Spec, SpecError, SpecOption};

use super::faults::SetupFault;
use super::grid::{Cell, Grid};
use super::square::{MAX_SIDE, Square};

pub(crate) const MAX_AMAZONS: usize = 16;
const STANDARD_SIZE: (usize, usize) = (10, 10);
const LETTERS: [char; Seat::MAX] = ['o', 'x', 't', 's'];

/// What stays the same throughout a game.
#[derive(Debug)]
pub(crate) struct Setup {
    pub(crate) paper: bool,
    pub(crate) seats: usize,
    /// How many amazons each seat puts on the rim before the first move.
    pub(crate) to_place: usize,
    pub(crate) first: Seat,
    /// The options in table order, without defaults.
    pub(crate) options: Vec<String>,
}

pub(crate) fn read(spec: &Spec) -> Result<(Setup, Grid), SpecError> {
    spec.allow_only(&["size", "paper", "players", "board", "turn"])?;
    let (size_option, board, turn) = (spec.get("size")?, spec.get("board")?, spec.get("turn")?);
    let size = size_option.map_or(Ok(STANDARD_SIZE), |size| size.size((4, 4), (MAX_SIDE, MAX_SIDE)))?;
    let paper = spec.flag("paper")?;
    let seats = spec.get("players")?.map_or(Ok(2), |players| players.number(2..=Seat::MAX))?;
    let grid = match (board, size_option, turn) {
        (Some(_), Some(size), _) => return Err(size.refuse(SetupFault::SizeAndBoard)),
        (None, _, Some(turn)) => return Err(turn.refuse(SetupFault::TurnAlone)),
        (Some(board), None, _) => read_board(board.value()?, seats).map_err(|reason| board.refuse(reason))?,
        (None, _, None) => usual_board(size, seats),
    };
    let first = turn.map_or(Ok(Seat::FIRST), |turn| read_first(turn, seats))?;
    let options = [
        (size != STANDARD_SIZE).then(|| format!("size={}x{}", size.0, size.1)),
        paper.then(|| "paper".to_owned()),
        (seats != 2).then(|| format!("players={seats}")),
        board.map(|_| format!("board={}", write_board(&grid))),
        (first != Seat::FIRST).then(|| format!("turn={}", LETTERS[first.index()])),
    ];
    let to_place = if seats == 3 && board.is_none() { 3 } else { 0 };
    Ok((Setup { paper, seats, to_place, first, options: options.into_iter().flatten().collect() }, grid))
}

fn usual_board((width, height): (usize, usize), seats: usize) -> Grid {
    let (across, up) = ((width - 1) / 3, (height - 1) / 3);
    let (right, top) = (width - 1, height - 1);
    // Each usual square, with its owner among two players and among four.
    let usual = [
        ((across, 0), 0, 0),
        ((right - across, 0), 0, 0),
        ((0, up), 0, 1),
        ((0, top - up), 1, 1),
        ((across, top), 1, 2),
        ((right - across, top), 1, 2),
        ((right, up), 0, 3),
        ((right, top - up), 1, 3),
    ];
    let mut grid = Grid::empty(width, height);
    if seats != 3 {
        for ((column, row), of_two, of_four) in usual {
            grid[Square::at(column, row)] = Cell::Amazon(Seat::from_index(if seats == 2 { of_two } else { of_four }));
        }
    }
    grid
}

fn seat_of(letter: char) -> Option<Seat> {
    LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter)).map(Seat::from_index)
}

fn read_first(turn: SpecOption, seats: usize) -> Result<Seat, SpecError> {
    let seat = turn.value()?.parse().ok().and_then(seat_of).filter(|seat| seat.index() < seats);
    seat.ok_or_else(|| {
        let letters: Vec<_> = LETTERS[..seats].iter().map(char::to_string).collect();
        turn.refuse(SetupFault::Turn { seats, letters: letters.join(", ") })
    })
}

fn read_board(text: &str, seats: usize) -> Result<Grid, SetupFault> {
    let height = text.split('/').count();
    if height > MAX_SIDE {
        return Err(SetupFault::TooTall { rows: height, most: MAX_SIDE });
    }
    let mut grid = Grid::empty(0, 0);
    for (from_top, row) in text.split('/').enumerate() {
        let cells = read_row(row.trim(), from_top + 1)?;
        if from_top == 0 {
            grid = Grid::empty(cells.len(), height);
        } else if cells.len() != grid.width {
            return Err(SetupFault::RowUneven { row: from_top + 1, squares: cells.len(), first: grid.width });
        }
        for (column, cell) in cells.into_iter().enumerate() {
            grid[Square::at(column, height - 1 - from_top)] = cell;
        }
    }
    for (index, letter) in LETTERS.into_iter().enumerate() {
        let seat = Seat::from_index(index);
        match grid.amazons(seat).count() {
            0 if index < seats => return Err(SetupFault::NoAmazon { seat, letter, seats }),
            1.. if index >= seats => return Err(SetupFault::ExtraSeat { seat, letter, seats }),
            amazons if amazons > MAX_AMAZONS => {
                return Err(SetupFault::TooMany { seat, letter, amazons, most: MAX_AMAZONS });
            }
            _ => {}
        }
    }
    Ok(grid)
}

fn read_row(mut text: &str, row: usize) -> Result<Vec<Cell>, SetupFault> {
    let mut cells = Vec::new();
    while let Some(first) = text.chars().next() {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (cell, count) = match (first, seat_of(first)) {
            ('1'..='9', _) => (Cell::Empty, text[..digits].parse().unwrap_or(usize::MAX)),
            ('*', _) => (Cell::Blocked(None), 1),
            (_, Some(seat)) => (Cell::Amazon(seat), 1),
            _ => return Err(SetupFault::RowLetter { row, letter: format!("{first:?}") }),
        };
        if count > MAX_SIDE - cells.len() {
            return Err(SetupFault::RowWide { row, most: MAX_SIDE });
        }
        cells.extend(std::iter::repeat_n(cell, count));
        text = &text[digits.max(1)..];
    }
    if cells.is_empty() { Err(SetupFault::RowEmpty { row }) } else { Ok(cells) }
}

pub(crate) fn write_board(grid: &Grid) -> String {
    let write_row = |row| {
        let cells: Vec<_> = (0..grid.width).map(|column| grid[Square::at(column, row)]).collect();
        let runs = cells.chunk_by(|left, right| *left == Cell::Empty && *right == Cell::Empty);
        runs.map(|run| match run[0] {
            Cell::Empty => run.len().to_string(),
            Cell::Amazon(seat) => LETTERS[seat.index()].to_string(),
            Cell::Blocked(_) => "*".to_owned(),
        })
        .collect::<String>()
    };
    (0..grid.height).rev().map(write_row).collect::<Vec<_>>().join("/")
}
