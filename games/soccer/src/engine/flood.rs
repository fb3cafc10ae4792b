//! How many turns away each point is, for eight positions at once.

use bytemuck::{Pod, Zeroable};
use quadrille_search::{Lanes, MOST_LANES, outlined};

use super::turns::{TurnId, Turns};
use crate::rules::board::{Board, Direction};

/// The same word of eight bitboards.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Word(pub [u64; MOST_LANES]);

/// A bit for each point, in each lane.
pub(crate) type Plane<const WORDS: usize> = [Word; WORDS];

/// The directions that lead to a higher point number: up-left, up, up-right and right.
const FORWARD: [Direction; 4] = [Direction::ALL[7], Direction::ALL[0], Direction::ALL[1], Direction::ALL[2]];

/// Distance classes: 0 is out of reach for good, 1 is within this turn, and this one is 5 or more turns.
const FAR_CLASS: u64 = 5;
const BALL_CLASS: u64 = 6;

/// Eight positions that follow from one board, and what is in reach in each.
pub(crate) struct Flood<const WORDS: usize> {
    /// The board's free segments, by forward direction.
    base: [[u64; WORDS]; 4],
    /// The points where each seat scores.
    goals: [[u64; WORDS]; 2],
    shifts: [u32; 4],
    /// How much a step in each direction raises the point's number, or 0.
    rise: [usize; 8],
    /// Where the ball is put after each turn, if not at its end.
    start: Option<usize>,
    ball: Plane<WORDS>,
    /// Free segments: the forward directions, then their opposites.
    pub free: [Plane<WORDS>; 8],
    /// The three bits of each point's number of free segments, modulo 8.
    pub degree: [Plane<WORDS>; 3],
    /// The three bits of each point's distance class.
    pub class: [Plane<WORDS>; 3],
    /// For each seat, the turn in which the ball could first enter the goal it attacks; 0 for never.
    pub goal_turn: [Word; 2],
    /// Not zero where the first turn can reach a fresh point.
    pub exits: Word,
}

impl<const WORDS: usize> Flood<WORDS> {
    pub fn new(board: &Board, start: Option<usize>) -> Flood<WORDS> {
        let grid = board.grid;
        let mut goals = [[0; WORDS]; 2];
        for point in 0..grid.points() {
            if let Some(scorer) = grid.scorer_at(point) {
                goals[scorer.index()][point / 64] |= 1 << (point % 64);
            }
        }
        let blank = [Word::zeroed(); WORDS];
        Flood {
            base: [[0; WORDS]; 4],
            goals,
            shifts: FORWARD.map(|step| grid.neighbour(0, step) as u32),
            rise: Direction::ALL.map(|step| grid.neighbour(grid.centre(), step).saturating_sub(grid.centre())),
            start,
            ball: blank,
            free: [blank; 8],
            degree: [blank; 3],
            class: [blank; 3],
            goal_turn: [Word::zeroed(); 2],
            exits: Word::zeroed(),
        }
    }

    /// Takes the board that the next turns start from.
    pub fn load(&mut self, board: &Board) {
        const LOW_BITS: u64 = 0x0101_0101_0101_0101;
        const GATHER_IN_TOP_BYTE: u64 = 0x0102_0408_1020_4080;
        for (word, points) in board.free.as_chunks::<64>().0.iter().enumerate() {
            for (plane, step) in self.base.iter_mut().zip(FORWARD) {
                plane[word] = points.as_chunks::<8>().0.iter().rev().fold(0, |bits, eight| {
                    let spread = u64::from_le_bytes(*eight) >> step.index() & LOW_BITS;
                    bits << 8 | spread.wrapping_mul(GATHER_IN_TOP_BYTE) >> 56
                });
            }
        }
    }

    /// Surveys the positions after up to eight turns from the loaded board.
    #[inline(always)]
    pub fn survey<L: Lanes>(&mut self, turns: &Turns, ids: &[TurnId]) {
        outlined!(L, {
            self.draw(turns, ids);
            for part in 0..ids.len().min(MOST_LANES).div_ceil(L::COUNT) {
                let fresh = self.count_free_segments::<L>(part);
                self.spread(part, &fresh);
            }
        });
    }

    #[inline(always)]
    fn draw(&mut self, turns: &Turns, ids: &[TurnId]) {
        for word in 0..WORDS {
            self.ball[word] = Word::zeroed();
            for plane in 0..4 {
                self.free[plane][word] = Word([self.base[plane][word]; MOST_LANES]);
            }
        }
        for (lane, &id) in ids.iter().enumerate().take(MOST_LANES) {
            let ball = self.start.unwrap_or(turns.end(id));
            self.ball[ball / 64].0[lane] = 1 << (ball % 64);
            for (end, step) in turns.segments(id) {
                // Turning by one puts the forward directions at 0 to 3 and their opposites at 4 to 7.
                let (plane, low_end) = ((step.index() + 1) % 4, end - self.rise[step.index()]);
                self.free[plane][low_end / 64].0[lane] &= !(1 << (low_end % 64));
            }
        }
    }

    /// Fills in the backward planes and the degrees, and returns the fresh points.
    #[inline(always)]
    fn count_free_segments<L: Lanes>(&mut self, part: usize) -> [L; WORDS] {
        let zero = L::splat(0);
        let (mut fresh, mut below) = ([zero; WORDS], [zero; 4]);
        for (word, fresh) in fresh.iter_mut().enumerate() {
            let mut count = [zero; 4];
            for (plane, below) in below.iter_mut().enumerate() {
                let forward = L::load(&self.free[plane][word], part);
                let backward = forward.raised(*below, self.shifts[plane]);
                backward.store(&mut self.free[plane + 4][word], part);
                *below = forward;
                for mut carry in [forward, backward] {
                    for bit in &mut count {
                        (*bit, carry) = (bit.xor(carry), bit.and(carry));
                    }
                }
            }
            for (plane, bit) in self.degree.iter_mut().zip(count) {
                bit.store(&mut plane[word], part);
            }
            *fresh = count[3];
        }
        fresh
    }

    #[inline(always)]
    fn spread<L: Lanes>(&mut self, part: usize, fresh: &[L; WORDS]) {
        let zero = L::splat(0);
        let (mut reached, mut ends) = ([zero; WORDS], [zero; WORDS]);
        for word in 0..WORDS {
            reached[word] = L::load(&self.ball[word], part);
            ends[word] = fresh[word].or(L::splat(self.goals[0][word] | self.goals[1][word]));
        }
        let (mut frontier, mut class, mut goal_turn) = (reached, [[zero; WORDS]; 3], [zero; 2]);
        add_class(&mut class, &reached, BALL_CLASS);
        for turn in 1.. {
            let mut ring = reached;
            while self.bounce(part, &mut frontier, &mut reached, &ends) {}
            let (mut exits, mut scores) = (zero, [zero; 2]);
            for word in 0..WORDS {
                ring[word] = ring[word].xor(reached[word]);
                frontier[word] = ring[word].and(fresh[word]);
                exits = exits.or(frontier[word]);
                for (scores, goal) in scores.iter_mut().zip(&self.goals) {
                    *scores = scores.or(ring[word].and(L::splat(goal[word])));
                }
            }
            add_class(&mut class, &ring, turn.min(FAR_CLASS));
            for (first, scores) in goal_turn.iter_mut().zip(scores) {
                *first = first.or(L::splat(turn).and(first.equals(zero)).without(scores.equals(zero)));
            }
            if turn == 1 {
                exits.store(&mut self.exits, part);
            }
            if exits.is_all_zero() {
                break;
            }
        }
        for (stored, bits) in self.class.as_flattened_mut().iter_mut().zip(class.as_flattened()) {
            bits.store(stored, part);
        }
        for (stored, turn) in self.goal_turn.iter_mut().zip(goal_turn) {
            turn.store(stored, part);
        }
    }

    /// Takes one step from the frontier, which becomes the new points that bounce. Says if there are any.
    #[inline(always)]
    fn bounce<L: Lanes>(
        &self,
        part: usize,
        frontier: &mut [L; WORDS],
        reached: &mut [L; WORDS],
        ends: &[L; WORDS],
    ) -> bool {
        let zero = L::splat(0);
        let (mut any, mut below) = (zero, zero);
        for word in 0..WORDS {
            let here = frontier[word];
            let above = if word + 1 == WORDS { zero } else { frontier[word + 1] };
            let (mut up, mut down) = (zero, zero);
            for (plane, &shift) in self.shifts.iter().enumerate() {
                up = up.or(here.raised(below, shift).and(L::load(&self.free[plane + 4][word], part)));
                down = down.or(here.lowered(above, shift).and(L::load(&self.free[plane][word], part)));
            }
            let new = up.or(down).without(reached[word]);
            reached[word] = reached[word].or(new);
            frontier[word] = new.without(ends[word]);
            any = any.or(frontier[word]);
            below = here;
        }
        !any.is_all_zero()
    }
}

#[inline(always)]
fn add_class<L: Lanes, const WORDS: usize>(planes: &mut [[L; WORDS]; 3], points: &[L; WORDS], class: u64) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        let chosen = L::splat((class >> bit & 1).wrapping_neg());
        for word in 0..WORDS {
            plane[word] = plane[word].or(points[word].and(chosen));
        }
    }
}
