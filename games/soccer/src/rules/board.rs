//! The segments still free, and the ball.

use quadrille_core::Seat;

/// One step: 0 is up, and the others follow clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Direction(u8);

impl Direction {
    /// In the order of their digits.
    pub const ALL: [Direction; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The step's digit, from 0 to 7.
    pub const fn digit(self) -> u8 {
        self.0
    }

    /// How the step changes `(x, y)`, with y growing upward.
    pub const fn delta(self) -> (i32, i32) {
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][self.index()]
    }

    /// The step back.
    #[must_use]
    pub const fn opposite(self) -> Direction {
        Direction(self.0 ^ 4)
    }

    pub(crate) const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    pub(crate) const fn bit(self) -> u8 {
        1 << self.index()
    }

    /// The directions whose bits are set.
    pub(crate) fn each_in(mut bits: u8) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || {
            let direction = (bits != 0).then(|| Direction(bits.trailing_zeros() as u8))?;
            bits &= bits - 1;
            Some(direction)
        })
    }

    pub(crate) fn write(steps: &[Direction]) -> String {
        steps.iter().map(|step| char::from(b'0' + step.0)).collect()
    }
}

/// Points are numbered row by row, from the left end of the row behind the bottom goal line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    /// Points in a row.
    pub columns: usize,
    /// Rows of points, the two behind the goal lines included.
    pub rows: usize,
    offsets: [i8; 8],
}

impl Grid {
    pub fn new(width: usize, height: usize) -> Grid {
        let columns = width + 1;
        let offsets = Direction::ALL.map(|step| (step.delta().1 * columns as i32 + step.delta().0) as i8);
        Grid { columns, rows: height + 3, offsets }
    }

    pub fn points(&self) -> usize {
        self.columns * self.rows
    }

    pub fn centre(&self) -> usize {
        self.points() / 2
    }

    pub fn point(&self, (x, y): (i32, i32)) -> usize {
        (y + 1) as usize * self.columns + x as usize
    }

    pub fn coordinates(&self, point: usize) -> (i32, i32) {
        ((point % self.columns) as i32, (point / self.columns) as i32 - 1)
    }

    pub fn neighbour(&self, point: usize, step: Direction) -> usize {
        point.wrapping_add_signed(self.offsets[step.index()].into())
    }

    /// Who scores when the ball arrives here.
    pub fn scorer_at(&self, point: usize) -> Option<Seat> {
        if point < self.columns {
            Some(Seat::SECOND)
        } else {
            (point >= self.points() - self.columns).then_some(Seat::FIRST)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub grid: Grid,
    /// For each point, a bit for each direction that is still free. Padded to whole bitboard words.
    pub free: Vec<u8>,
    pub ball: usize,
}

impl Board {
    pub fn is_free(&self, point: usize, step: Direction) -> bool {
        self.free[point] & step.bit() != 0
    }

    /// Whether a turn that arrives here ends. Every line and every visit uses up a segment of a
    /// point, so only the centre before the first step needs the ball to tell it apart.
    pub fn is_fresh(&self, point: usize) -> bool {
        self.free[point] == u8::MAX && point != self.ball
    }

    /// A bit for each point that has all its segments free, 64 points at a time.
    pub fn fresh_words(&self) -> impl Iterator<Item = u64> {
        let word =
            |points: &[u8; 64]| (0..64).fold(0, |word, point| word | u64::from(points[point] == u8::MAX) << point);
        self.free.as_chunks().0.iter().map(word)
    }

    /// Draws a free segment or frees a drawn one, and returns its other end.
    pub fn toggle(&mut self, point: usize, step: Direction) -> usize {
        let end = self.grid.neighbour(point, step);
        self.free[point] ^= step.bit();
        self.free[end] ^= step.opposite().bit();
        end
    }

    pub fn kick(&mut self, step: Direction) {
        self.ball = self.toggle(self.ball, step);
    }

    /// Whether a turn stops here: on a fresh point or in a goal.
    pub fn ends_turn(&self, point: usize) -> bool {
        self.is_fresh(point) || self.grid.scorer_at(point).is_some()
    }

    /// The points that this turn can reach, nearest first.
    pub fn reach(&self) -> Reach {
        self.explore(self.ball, |point| !self.ends_turn(point))
    }

    /// A shortest turn that scores for a seat.
    pub fn shot(&self, seat: Seat) -> Option<Vec<Direction>> {
        let reach = self.reach();
        Some(reach.way_to(&self.grid, reach.goal_for(&self.grid, seat)?))
    }

    /// The points that free segments lead to from `start`, going on only from those that `passes`.
    pub fn explore(&self, start: usize, passes: impl Fn(usize) -> bool) -> Reach {
        let mut reach = Reach::default();
        reach.explore(self, start, passes);
        reach
    }
}

/// Points found from a start, with a shortest way to each.
#[derive(Default)]
pub(crate) struct Reach {
    /// Nearest first, beginning with the start.
    pub points: Vec<usize>,
    /// For each point found, the step that arrives there.
    arrivals: Vec<Option<Direction>>,
}

impl Reach {
    /// [`Board::explore`] in this value's own memory.
    pub fn explore(&mut self, board: &Board, start: usize, passes: impl Fn(usize) -> bool) {
        self.arrivals.clear();
        self.arrivals.resize(board.free.len(), None);
        self.points.clear();
        self.points.push(start);
        let mut next = 0;
        while let Some(&point) = self.points.get(next) {
            next += 1;
            if point != start && !passes(point) {
                continue;
            }
            for step in Direction::each_in(board.free[point]) {
                let end = board.grid.neighbour(point, step);
                if end != start && self.arrivals[end].is_none() {
                    self.arrivals[end] = Some(step);
                    self.points.push(end);
                }
            }
        }
    }

    /// The nearest point that scores for a seat.
    pub fn goal_for(&self, grid: &Grid, seat: Seat) -> Option<usize> {
        self.points.iter().copied().find(|&point| grid.scorer_at(point) == Some(seat))
    }

    /// The steps of a shortest way to a point that was found, last step first.
    pub fn steps_back(&self, grid: &Grid, mut point: usize) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || {
            let step = self.arrivals[point]?;
            point = grid.neighbour(point, step.opposite());
            Some(step)
        })
    }

    /// A shortest way to a point that was found.
    pub fn way_to(&self, grid: &Grid, point: usize) -> Vec<Direction> {
        let mut steps: Vec<_> = self.steps_back(grid, point).collect();
        steps.reverse();
        steps
    }
}
