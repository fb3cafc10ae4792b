use std::fmt;

use quadrille_text::Argument;

/// The most columns or rows that a board has.
pub(crate) const MAX_SIDE: usize = 20;

/// The eight ways that amazons and arrows go, as (columns, rows).
pub(crate) const DIRECTIONS: [(i8, i8); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// A square from `a1`, at the bottom left, to `t20`. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    column: u8,
    row: u8,
}

impl Square {
    /// The square in a column and a row, both counted from 0, if any board has it.
    pub fn new(column: usize, row: usize) -> Option<Square> {
        (column < MAX_SIDE && row < MAX_SIDE).then(|| Square::at(column, row))
    }

    /// The square with a name such as `d7` or `D7`.
    pub fn from_name(name: &str) -> Option<Square> {
        let (letter, number) = name.split_at_checked(1)?;
        let column = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
        let row = Some(number).filter(|number| !number.starts_with(['0', '+']))?.parse::<usize>().ok()?;
        Square::new(column.into(), row.checked_sub(1)?)
    }

    /// Counted from 0, from the left.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Counted from 0, from the bottom.
    pub fn row(self) -> usize {
        self.row.into()
    }

    pub(crate) fn at(column: usize, row: usize) -> Square {
        debug_assert!(column < MAX_SIDE && row < MAX_SIDE);
        Square { column: column as u8, row: row as u8 }
    }

    pub(crate) fn next(self, (columns, rows): (i8, i8)) -> Option<Square> {
        Square::new(self.column.checked_add_signed(columns)?.into(), self.row.checked_add_signed(rows)?.into())
    }

    /// The direction of another square in the same row, column or diagonal.
    pub(crate) fn direction_to(self, other: Square) -> Option<(i8, i8)> {
        let (columns, rows) = (other.column as i8 - self.column as i8, other.row as i8 - self.row as i8);
        let in_line = self != other && (columns == 0 || rows == 0 || columns.abs() == rows.abs());
        in_line.then_some((columns.signum(), rows.signum()))
    }
}

pub(crate) fn column_letter(column: usize) -> char {
    char::from(b'a' + column as u8)
}

impl From<Square> for Argument {
    fn from(square: Square) -> Argument {
        square.to_string().into()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", column_letter(self.column()), self.row + 1)
    }
}
