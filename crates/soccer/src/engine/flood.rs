//! How many turns away each point is, for eight positions at once.

use quadrille_search::VectorPath;

use super::lanes::{LANES, Word};
use super::turns::{TurnId, Turns};
use crate::board::{Board, Direction};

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
    ball: Plane<WORDS>,
    /// Free segments: the forward directions, then their opposites.
    pub free: [Plane<WORDS>; 8],
    /// The three bits of each point's number of free segments, modulo 8.
    pub degree: [Plane<WORDS>; 3],
    /// The three bits of each point's distance class.
    pub class: [Plane<WORDS>; 3],
    /// The points that the ball can ever reach.
    pub reached: Plane<WORDS>,
    /// For each seat, the turn in which the ball could first enter the goal it attacks; 0 for never.
    pub goal_turn: [Word; 2],
    /// Not zero where the first turn can reach a fresh point.
    pub exits: Word,
}

impl<const WORDS: usize> Flood<WORDS> {
    pub fn new(board: &Board) -> Flood<WORDS> {
        let grid = board.grid;
        let mut goals = [[0; WORDS]; 2];
        for point in 0..grid.points() {
            if let Some(scorer) = grid.scorer_at(point) {
                goals[scorer.index()][point / 64] |= 1 << (point % 64);
            }
        }
        let blank = [Word::ZERO; WORDS];
        Flood {
            base: [[0; WORDS]; 4],
            goals,
            shifts: FORWARD.map(|step| grid.neighbour(0, step) as u32),
            ball: blank,
            free: [blank; 8],
            degree: [blank; 3],
            class: [blank; 3],
            reached: blank,
            goal_turn: [Word::ZERO; 2],
            exits: Word::ZERO,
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
    #[allow(unsafe_code, reason = "enters code compiled for vector instructions")]
    pub fn survey(&mut self, path: VectorPath, turns: &Turns, ids: &[TurnId]) {
        #[cfg(target_arch = "x86_64")]
        if path.has_avx512() {
            // SAFETY: the path promises these instructions.
            return unsafe { self.survey_avx512(turns, ids) };
        } else if path.has_avx2() {
            // SAFETY: the path promises these instructions.
            return unsafe { self.survey_avx2(turns, ids) };
        }
        let _ = path;
        self.survey_portable(turns, ids);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2,bmi1,bmi2")]
    fn survey_avx512(&mut self, turns: &Turns, ids: &[TurnId]) {
        self.survey_portable(turns, ids);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn survey_avx2(&mut self, turns: &Turns, ids: &[TurnId]) {
        self.survey_portable(turns, ids);
    }

    #[inline(always)]
    fn survey_portable(&mut self, turns: &Turns, ids: &[TurnId]) {
        self.draw(turns, ids);
        let fresh = self.count_free_segments();
        self.spread(&fresh);
    }

    #[inline(always)]
    fn draw(&mut self, turns: &Turns, ids: &[TurnId]) {
        for word in 0..WORDS {
            self.ball[word] = Word::ZERO;
            for plane in 0..4 {
                self.free[plane][word] = Word::splat(self.base[plane][word]);
            }
        }
        for (lane, &id) in ids.iter().enumerate().take(LANES) {
            let ball = turns.end(id);
            self.ball[ball / 64].0[lane] = 1 << (ball % 64);
            for (end, step) in turns.segments(id) {
                // Turning by one puts the forward directions at 0 to 3 and their opposites at 4 to 7.
                let turned = (step.index() + 1) % 8;
                let plane = turned % 4;
                let low_end = if turned < 4 { end - self.shifts[plane] as usize } else { end };
                self.free[plane][low_end / 64].0[lane] &= !(1 << (low_end % 64));
            }
        }
    }

    /// Fills in the backward planes and the degrees, and returns the fresh points.
    #[inline(always)]
    fn count_free_segments(&mut self) -> Plane<WORDS> {
        let mut fresh = [Word::ZERO; WORDS];
        for (word, fresh) in fresh.iter_mut().enumerate() {
            for plane in 0..4 {
                let below = if word == 0 { Word::ZERO } else { self.free[plane][word - 1] };
                self.free[plane + 4][word] = self.free[plane][word].raised(below, self.shifts[plane]);
            }
            let mut count = [Word::ZERO; 4];
            for plane in &self.free {
                let mut carry = plane[word];
                for bit in &mut count {
                    (*bit, carry) = (*bit ^ carry, *bit & carry);
                }
            }
            for (plane, bit) in self.degree.iter_mut().zip(count) {
                plane[word] = bit;
            }
            *fresh = count[3];
        }
        fresh
    }

    #[inline(always)]
    fn spread(&mut self, fresh: &Plane<WORDS>) {
        let mut reached = self.ball;
        let mut frontier = self.ball;
        let mut class = [[Word::ZERO; WORDS]; 3];
        let mut goal_turn = [Word::ZERO; 2];
        add_class(&mut class, &self.ball, BALL_CLASS);
        for turn in 1.. {
            let mut ring = reached;
            while self.bounce(&mut frontier, &mut reached, fresh) {}
            let mut exits = Word::ZERO;
            let mut scores = [Word::ZERO; 2];
            for word in 0..WORDS {
                ring[word] = ring[word] ^ reached[word];
                frontier[word] = ring[word] & fresh[word];
                exits = exits | frontier[word];
                for (scores, goal) in scores.iter_mut().zip(&self.goals) {
                    *scores = *scores | ring[word] & Word::splat(goal[word]);
                }
            }
            add_class(&mut class, &ring, turn.min(FAR_CLASS));
            for (first, scores) in goal_turn.iter_mut().zip(scores) {
                *first = first.zip(scores, |first, scores| if (first == 0) & (scores != 0) { turn } else { first });
            }
            if turn == 1 {
                self.exits = exits;
            }
            if !exits.any() {
                break;
            }
        }
        (self.reached, self.class, self.goal_turn) = (reached, class, goal_turn);
    }

    /// Takes one step from the frontier, which becomes the new points that bounce. Says if there are any.
    #[inline(always)]
    fn bounce(&self, frontier: &mut Plane<WORDS>, reached: &mut Plane<WORDS>, fresh: &Plane<WORDS>) -> bool {
        let mut any = Word::ZERO;
        let mut below = Word::ZERO;
        for word in 0..WORDS {
            let here = frontier[word];
            let above = if word + 1 == WORDS { Word::ZERO } else { frontier[word + 1] };
            let mut new = Word::ZERO;
            for plane in 0..4 {
                let shift = self.shifts[plane];
                new = new | here.raised(below, shift) & self.free[plane + 4][word];
                new = new | here.lowered(above, shift) & self.free[plane][word];
            }
            new = new & !reached[word];
            reached[word] = reached[word] | new;
            frontier[word] = new & !(fresh[word] | Word::splat(self.goals[0][word] | self.goals[1][word]));
            any = any | frontier[word];
            below = here;
        }
        any.any()
    }
}

#[inline(always)]
fn add_class<const WORDS: usize>(planes: &mut [Plane<WORDS>; 3], points: &Plane<WORDS>, class: u64) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        let chosen = Word::splat((class >> bit & 1).wrapping_neg());
        for word in 0..WORDS {
            plane[word] = plane[word] | points[word] & chosen;
        }
    }
}
