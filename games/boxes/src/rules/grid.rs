//! Dots, the lines between them and the boxes that those close.

/// A column and a row, from the bottom left. A box goes by its bottom left dot.
pub type Dot = (usize, usize);

/// A bit for each line.
pub type Lines = u32;

/// In boxes. The lines along rows are numbered first.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
}

impl Grid {
    fn flat_lines(self) -> usize {
        self.width * (self.height + 1)
    }

    pub fn free(self, drawn: Lines) -> impl Iterator<Item = usize> {
        (0..self.flat_lines() + (self.width + 1) * self.height).filter(move |line| drawn & 1 << line == 0)
    }

    pub fn ends(self, line: usize) -> [Dot; 2] {
        match line.checked_sub(self.flat_lines()) {
            None => [0, 1].map(|along| (line % self.width + along, line / self.width)),
            Some(line) => [0, 1].map(|up| (line % (self.width + 1), line / (self.width + 1) + up)),
        }
    }

    /// The same line from the other side.
    pub fn mirror(self, line: usize) -> usize {
        match line.checked_sub(self.flat_lines()) {
            None => line + self.width - 1 - 2 * (line % self.width),
            Some(upright) => line + self.width - 2 * (upright % (self.width + 1)),
        }
    }

    pub fn dots(self) -> impl Iterator<Item = Dot> {
        (0..=self.height).flat_map(move |row| (0..=self.width).map(move |column| (column, row)))
    }

    /// The boxes beside a line that have this many sides once it is drawn.
    pub fn boxes_with(self, sides: u32, drawn: Lines, line: usize) -> impl Iterator<Item = Dot> {
        self.dots().filter(move |&(column, row)| {
            let (bottom, left) = (row * self.width + column, self.flat_lines() + row * (self.width + 1) + column);
            let around = || 1 << bottom | 1 << (bottom + self.width) | 0b11 << left;
            column < self.width
                && row < self.height
                && around() & 1 << line != 0
                && Lines::count_ones(around() & (drawn | 1 << line)) == sides
        })
    }

    pub fn closed_by(self, drawn: Lines, line: usize) -> usize {
        self.boxes_with(4, drawn, line).count()
    }

    /// Whether whoever draws this line must draw another.
    pub fn goes_on(self, drawn: Lines, line: usize) -> bool {
        self.closed_by(drawn, line) > 0 && self.free(drawn | 1 << line).next().is_some()
    }

    pub fn line_name(self, line: usize) -> String {
        self.ends(line).map(dot_name).join("-")
    }
}

pub fn dot_name((column, row): Dot) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}
