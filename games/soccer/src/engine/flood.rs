//! How many turns away each point is, for eight positions at once.

use quadrille_search::VectorPath;

use super::lanes::{LANES, Register, Word};
use super::turns::{TurnId, Turns};
use crate::rules::board::{Board, Direction};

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
            rise: Direction::ALL.map(|step| grid.neighbour(grid.centre(), step).saturating_sub(grid.centre())),
            ball: blank,
            free: [blank; 8],
            degree: [blank; 3],
            class: [blank; 3],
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
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        self.survey_with::<std::arch::wasm32::v128>(turns, ids);
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        self.survey_with::<u64>(turns, ids);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2,bmi1,bmi2")]
    fn survey_avx512(&mut self, turns: &Turns, ids: &[TurnId]) {
        self.survey_with::<std::arch::x86_64::__m512i>(turns, ids);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn survey_avx2(&mut self, turns: &Turns, ids: &[TurnId]) {
        self.survey_with::<std::arch::x86_64::__m256i>(turns, ids);
    }

    #[inline(always)]
    fn survey_with<R: Register>(&mut self, turns: &Turns, ids: &[TurnId]) {
        self.draw(turns, ids);
        for lane in (0..LANES).step_by(R::LANES) {
            if lane < ids.len() {
                let fresh = self.count_free_segments::<R>(lane);
                self.spread(lane, &fresh);
            }
        }
    }

    #[inline(always)]
    fn draw(&mut self, turns: &Turns, ids: &[TurnId]) {
        for word in 0..WORDS {
            self.ball[word] = Word::ZERO;
            for plane in 0..4 {
                self.free[plane][word] = Word([self.base[plane][word]; LANES]);
            }
        }
        for (lane, &id) in ids.iter().enumerate().take(LANES) {
            let ball = turns.end(id);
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
    fn count_free_segments<R: Register>(&mut self, lane: usize) -> [R; WORDS] {
        let zero = R::splat(0);
        let (mut fresh, mut below) = ([zero; WORDS], [zero; 4]);
        for (word, fresh) in fresh.iter_mut().enumerate() {
            let mut count = [zero; 4];
            for (plane, below) in below.iter_mut().enumerate() {
                let forward = R::load(&self.free[plane][word], lane);
                let backward = forward.raised(*below, self.shifts[plane]);
                backward.store(&mut self.free[plane + 4][word], lane);
                *below = forward;
                for mut carry in [forward, backward] {
                    for bit in &mut count {
                        (*bit, carry) = (bit.xor(carry), bit.and(carry));
                    }
                }
            }
            for (plane, bit) in self.degree.iter_mut().zip(count) {
                bit.store(&mut plane[word], lane);
            }
            *fresh = count[3];
        }
        fresh
    }

    #[inline(always)]
    fn spread<R: Register>(&mut self, lane: usize, fresh: &[R; WORDS]) {
        let zero = R::splat(0);
        let (mut reached, mut ends) = ([zero; WORDS], [zero; WORDS]);
        for word in 0..WORDS {
            reached[word] = R::load(&self.ball[word], lane);
            ends[word] = fresh[word].or(R::splat(self.goals[0][word] | self.goals[1][word]));
        }
        let (mut frontier, mut class, mut goal_turn) = (reached, [[zero; WORDS]; 3], [zero; 2]);
        add_class(&mut class, &reached, BALL_CLASS);
        for turn in 1.. {
            let mut ring = reached;
            while self.bounce(lane, &mut frontier, &mut reached, &ends) {}
            let (mut exits, mut scores) = (zero, [zero; 2]);
            for word in 0..WORDS {
                ring[word] = ring[word].xor(reached[word]);
                frontier[word] = ring[word].and(fresh[word]);
                exits = exits.or(frontier[word]);
                for (scores, goal) in scores.iter_mut().zip(&self.goals) {
                    *scores = scores.or(ring[word].and(R::splat(goal[word])));
                }
            }
            add_class(&mut class, &ring, turn.min(FAR_CLASS));
            for (first, scores) in goal_turn.iter_mut().zip(scores) {
                *first = first.or(R::splat(turn).and(first.empty_lanes()).without(scores.empty_lanes()));
            }
            if turn == 1 {
                exits.store(&mut self.exits, lane);
            }
            if !exits.any() {
                break;
            }
        }
        for (stored, bits) in self.class.as_flattened_mut().iter_mut().zip(class.as_flattened()) {
            bits.store(stored, lane);
        }
        for (stored, turn) in self.goal_turn.iter_mut().zip(goal_turn) {
            turn.store(stored, lane);
        }
    }

    /// Takes one step from the frontier, which becomes the new points that bounce. Says if there are any.
    #[inline(always)]
    fn bounce<R: Register>(
        &self,
        lane: usize,
        frontier: &mut [R; WORDS],
        reached: &mut [R; WORDS],
        ends: &[R; WORDS],
    ) -> bool {
        let zero = R::splat(0);
        let (mut any, mut below) = (zero, zero);
        for word in 0..WORDS {
            let here = frontier[word];
            let above = if word + 1 == WORDS { zero } else { frontier[word + 1] };
            let (mut up, mut down) = (zero, zero);
            for (plane, &shift) in self.shifts.iter().enumerate() {
                up = up.or(here.raised(below, shift).and(R::load(&self.free[plane + 4][word], lane)));
                down = down.or(here.lowered(above, shift).and(R::load(&self.free[plane][word], lane)));
            }
            let new = up.or(down).without(reached[word]);
            reached[word] = reached[word].or(new);
            frontier[word] = new.without(ends[word]);
            any = any.or(frontier[word]);
            below = here;
        }
        any.any()
    }
}

#[inline(always)]
fn add_class<R: Register, const WORDS: usize>(planes: &mut [[R; WORDS]; 3], points: &[R; WORDS], class: u64) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        let chosen = R::splat((class >> bit & 1).wrapping_neg());
        for word in 0..WORDS {
            plane[word] = plane[word].or(points[word].and(chosen));
        }
    }
}
