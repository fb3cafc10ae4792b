//! What is known of positions, in a fixed amount of memory.

use quadrille_core::{Limits, Seat};

use super::Efforts;
use crate::engine::turns::{scramble, segment_key};
use crate::rules::board::{Board, Direction, Grid};
use crate::rules::play::Play;

/// Two hashes: one finds a bucket, and the other's upper 56 bits check an entry.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key([u64; 2]);

impl Key {
    fn toggled(self, number: u64) -> Key {
        Key([self.0[0] ^ number, self.0[1] ^ scramble(number)])
    }
}

/// Identifies the drawn segments, and their mirror image from left to right.
#[derive(Clone, Copy, Default)]
pub(super) struct Drawing([Key; 2]);

fn mirrored(grid: &Grid, point: usize) -> usize {
    point + grid.columns - 1 - 2 * usize::from(point as u16 % grid.columns as u16)
}

impl Drawing {
    pub fn of(board: &Board) -> Drawing {
        let mut drawing = Drawing::default();
        for (point, &free) in board.free.iter().enumerate() {
            let ends = Direction::each_in(free).map(|step| board.grid.neighbour(point, step));
            for end in ends.filter(|&end| end > point) {
                drawing = drawing.toggled(&board.grid, point, end);
            }
        }
        drawing
    }

    /// After a step from the ball.
    pub fn with(self, board: &Board, step: Direction) -> Drawing {
        self.toggled(&board.grid, board.ball, board.grid.neighbour(board.ball, step))
    }

    fn toggled(self, grid: &Grid, one: usize, other: usize) -> Drawing {
        let [plain, image] = self.0;
        let in_image = segment_key(mirrored(grid, one), mirrored(grid, other));
        Drawing([plain.toggled(segment_key(one, other)), image.toggled(in_image)])
    }

    /// The same for a position and its mirror image.
    pub fn key(self, play: &Play, draws_go_to: Seat) -> Key {
        let ([first, second], ball) = (play.standing.score, play.board.ball);
        let seats = (2 * play.standing.mover.index() + draws_go_to.index()) as u8;
        let state = u64::from_le_bytes([0, 0, 0, 0, first, second, seats, 1]);
        let with_ball = |key: Key, ball: usize| key.toggled(scramble(state | ball as u64));
        with_ball(self.0[0], ball).min(with_ball(self.0[1], mirrored(&play.board.grid, ball)))
    }
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Entry {
    /// The key's check, with the logarithm of the work that the entry saves in its low byte.
    tag: u64,
    efforts: Efforts,
}

pub(super) struct Table(Box<[[Entry; 4]]>);

impl Table {
    pub fn new(limits: &Limits) -> Table {
        // Touching fresh memory is slow, so a short search gets no more than it can fill.
        const BUCKETS_PER_MILLISECOND: u128 = 1_000;
        let in_time = limits.time.map_or(u128::MAX, |time| time.as_millis() * BUCKETS_PER_MILLISECOND);
        let useful = in_time.min(limits.nodes.unwrap_or(u64::MAX).into()).max(1 << 10);
        let allowed = limits.memory_mb.max(1).saturating_mul(1 << 20) / size_of::<[Entry; 4]>();
        Table(bytemuck::allocation::zeroed_slice_box(useful.min(allowed as u128) as usize))
    }

    fn bucket(&self, key: Key) -> usize {
        // Keys are the lesser of two, so their upper bits lean low.
        ((u128::from(key.0[0].rotate_left(32)) * self.0.len() as u128) >> 64) as usize
    }

    pub fn get(&self, key: Key) -> Option<Efforts> {
        let found = self.0[self.bucket(key)].iter().find(|entry| entry.tag != 0 && entry.tag >> 8 == key.0[1] >> 8);
        found.map(|entry| entry.efforts)
    }

    /// Replaces the position's own entry, or else the one that saves the least work.
    pub fn put(&mut self, key: Key, efforts: Efforts, work: u64) {
        let is_own = |entry: &Entry| entry.tag >> 8 == key.0[1] >> 8;
        let bucket = self.bucket(key);
        if let Some(entry) = self.0[bucket].iter_mut().min_by_key(|entry| (!is_own(entry), entry.tag as u8)) {
            let earlier = if is_own(entry) { 1 << entry.tag as u8 } else { 0 };
            *entry = Entry { tag: key.0[1] & !0xff | u64::from(work.saturating_add(earlier + 2).ilog2()), efforts };
        }
    }
}
