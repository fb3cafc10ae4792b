//! Lists the turns worth searching: those that end on a fresh point, one for each set of segments.
//! In a match that a goal does not end, those that end in a goal or a dead end are worth it too.
//!
//! Turns come shortest first, so a list that is cut short is always the start of the whole list.

use crate::rules::board::{Board, Direction, Reach};

/// A turn or the beginning of one, by its place in [`Turns`].
pub(crate) type TurnId = u32;

/// No step at all: the position itself.
pub(crate) const NO_STEPS: TurnId = 0;

/// A walk of the ball: one step more than its `previous`.
#[derive(Clone, Copy, Default)]
struct Walk {
    /// Identifies the set of segments drawn.
    key: u64,
    /// A bit for each point left behind, by its number modulo 64: a quick "never been there".
    passed: u64,
    previous: TurnId,
    point: u16,
    step: Direction,
}

#[derive(Default)]
pub(crate) struct Turns {
    walks: Vec<Walk>,
    /// The walks that go on, in the order they are extended.
    open: Vec<TurnId>,
    whole: Vec<TurnId>,
    seen: KeySet,
    reach: Reach,
    way: Vec<Direction>,
    covered: Vec<bool>,
    /// Whether to list the turns that end in a goal or a dead end.
    pub with_goals: bool,
}

impl Turns {
    /// Bounds the work where most walks lead nowhere.
    const WALKS_PER_TURN: usize = 4;

    /// Lists about `most` turns at most, and says whether those are all.
    pub fn generate(&mut self, board: &Board, most: usize) -> bool {
        self.start(board);
        self.seen.clear(most * Turns::WALKS_PER_TURN);
        let mut next = 0;
        while let Some(&id) = self.open.get(next) {
            if self.whole.len() >= most || self.walks.len() >= most * Turns::WALKS_PER_TURN {
                return false;
            }
            self.extend(board, id);
            next += 1;
        }
        true
    }

    /// Forgets all but [`NO_STEPS`].
    pub fn start(&mut self, board: &Board) {
        self.walks.clear();
        self.whole.clear();
        self.open.clear();
        self.walks.push(Walk { point: board.ball as u16, ..Walk::default() });
        self.open.push(NO_STEPS);
    }

    fn extend(&mut self, board: &Board, id: TurnId) {
        let walk = self.walks[id as usize];
        let point = usize::from(walk.point);
        let passed = walk.passed | 1 << (point % 64);
        let mut used = if id == NO_STEPS { 0 } else { walk.step.opposite().bit() };
        if passed == walk.passed {
            used = self.used_at(board, id, point);
        }
        let open = board.free[point] & !used;
        if open == 0 && self.with_goals {
            self.whole.push(id);
        }
        for step in Direction::each_in(open) {
            let end = board.grid.neighbour(point, step);
            let key = walk.key ^ segment_key(point, end);
            let list = if self.is_listed_end(board, end) {
                &mut self.whole
            } else {
                let dead_end = board.free[end] == step.opposite().bit() || board.grid.scorer_at(end).is_some();
                // Two orders of the same segments first meet where they come back to a point.
                if dead_end && !self.with_goals || passed >> (end % 64) & 1 == 1 && !self.seen.insert(key) {
                    continue;
                }
                &mut self.open
            };
            list.push(self.walks.len() as TurnId);
            self.walks.push(Walk { key, passed, previous: id, point: end as u16, step });
        }
    }

    fn is_listed_end(&self, board: &Board, point: usize) -> bool {
        if self.with_goals { board.ends_turn(point) } else { board.is_fresh(point) }
    }

    /// The directions from a point that a walk has drawn.
    fn used_at(&self, board: &Board, id: TurnId, point: usize) -> u8 {
        self.segments(id).fold(0, |used, (end, step)| {
            let arrived = if end == point { step.opposite().bit() } else { 0 };
            let left = if board.grid.neighbour(end, step.opposite()) == point { step.bit() } else { 0 };
            used | arrived | left
        })
    }

    /// Adds a shortest turn to each end in reach that no listed turn has.
    pub fn cover_every_end(&mut self, board: &Board) {
        self.covered.clear();
        self.covered.resize(board.free.len(), false);
        for &id in &self.whole {
            self.covered[usize::from(self.walks[id as usize].point)] = true;
        }
        self.reach.explore(board, board.ball, |point| !board.ends_turn(point));
        for &end in &self.reach.points {
            if !self.is_listed_end(board, end) || self.covered[end] {
                continue;
            }
            self.way.clear();
            self.way.extend(self.reach.steps_back(&board.grid, end));
            let (mut previous, mut point) = (NO_STEPS, board.ball);
            for &step in self.way.iter().rev() {
                point = board.grid.neighbour(point, step);
                self.walks.push(Walk { previous, point: point as u16, step, ..Walk::default() });
                previous = self.walks.len() as TurnId - 1;
            }
            self.whole.push(previous);
        }
    }

    pub fn listed(&self) -> &[TurnId] {
        &self.whole
    }

    /// Where a turn leaves the ball.
    pub fn end(&self, id: TurnId) -> usize {
        self.walks[id as usize].point.into()
    }

    /// A turn's steps, last first, each with the point it arrives at.
    pub fn segments(&self, mut id: TurnId) -> impl Iterator<Item = (usize, Direction)> {
        std::iter::from_fn(move || {
            let walk = (id != NO_STEPS).then(|| &self.walks[id as usize])?;
            id = walk.previous;
            Some((usize::from(walk.point), walk.step))
        })
    }

    pub fn steps(&self, id: TurnId) -> Vec<Direction> {
        let mut steps: Vec<_> = self.segments(id).map(|(_, step)| step).collect();
        steps.reverse();
        steps
    }
}

/// A random-looking number for the segment between two points, the same in both directions.
pub(crate) fn segment_key(one: usize, other: usize) -> u64 {
    scramble((one.min(other) << 16 | one.max(other)) as u64)
}

pub(crate) fn scramble(number: u64) -> u64 {
    let spread = number.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let spread = (spread ^ spread >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    spread ^ spread >> 32
}

/// A set of keys that is emptied in time proportional to what it held.
#[derive(Default)]
struct KeySet {
    slots: Vec<u64>,
    filled: Vec<usize>,
    mask: usize,
}

impl KeySet {
    /// Empties the set and makes room for a little more than `most` keys.
    fn clear(&mut self, most: usize) {
        for slot in self.filled.drain(..) {
            self.slots[slot] = 0;
        }
        self.mask = (2 * most + 16).next_power_of_two() - 1;
        if self.slots.len() <= self.mask {
            self.slots.resize(self.mask + 1, 0);
        }
    }

    /// Says whether the key is new.
    fn insert(&mut self, key: u64) -> bool {
        let mut slot = (key >> 32) as usize & self.mask;
        while self.slots[slot] != 0 {
            if self.slots[slot] == key {
                return false;
            }
            slot = (slot + 1) & self.mask;
        }
        self.slots[slot] = key;
        self.filled.push(slot);
        true
    }
}
