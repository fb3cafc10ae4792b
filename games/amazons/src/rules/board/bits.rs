//! Sets of squares, row by row from the bottom left.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

use quadrille_search::Lanes;

use crate::rules::square::{DIRECTIONS, Square};

/// A square number that no board has.
pub(crate) const NOWHERE: u16 = 511;

/// A set of squares in each lane. `-` is the difference of sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits<L, const W: usize>(pub(crate) [L; W]);

/// One set of squares.
pub(crate) type Board<const W: usize> = Bits<u64, W>;

/// Repeats `$body` for each of `W` words. Thousands of inlined loops would take minutes to compile.
macro_rules! each_word {
    (|$word:ident| $body:expr) => {
        each_word!($word, $body, 0 1 2 3 4 5 6)
    };
    ($word:ident, $body:expr, $($number:literal)*) => {{
        $(if const { $number < W } {
            let $word: usize = const { $number % W };
            $body;
        })*
    }};
}

macro_rules! word_by_word {
    ($($operator:ident::$method:ident = $lanes:ident),*) => {$(
        impl<L: Lanes, const W: usize> $operator for Bits<L, W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                each_word!(|word| self.0[word] = self.0[word].$lanes(other.0[word]));
                self
            }
        }
    )*};
}
word_by_word!(BitAnd::bitand = and, BitOr::bitor = or, BitXor::bitxor = xor, Sub::sub = without);

impl<L: Lanes, const W: usize> BitOrAssign for Bits<L, W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// Repeats `$body` for the eight directions, with `$direction` a constant, so that shifts are too.
macro_rules! each_direction {
    (|$direction:ident| $body:expr) => {
        each_direction!($direction, $body, 0 1 2 3 4 5 6 7)
    };
    ($direction:ident, $body:expr, $($number:literal)*) => {{
        $({
            const $direction: usize = $number;
            $body;
        })*
    }};
}
pub(super) use each_direction;

impl<L: Lanes, const W: usize> Bits<L, W> {
    /// The squares in a row, and the most rows.
    pub(crate) const SIDE: usize = match W {
        1 => 8,
        2 => 10,
        _ => 20,
    };
    /// What a step adds to a square's number, in the order of `DIRECTIONS`.
    const STEPS: [i32; 8] = {
        let up = Self::SIDE as i32;
        [up, up + 1, 1, 1 - up, -up, -up - 1, -1, up - 1]
    };
    const LEFT_COLUMN: Board<W> = Board::column(0);
    const RIGHT_COLUMN: Board<W> = Board::column(Self::SIDE - 1);

    #[inline(always)]
    pub(crate) fn none() -> Self {
        Bits([L::splat(0); W])
    }

    #[inline(always)]
    pub(crate) fn splat(board: Board<W>) -> Self {
        let mut bits = Self::none();
        each_word!(|word| bits.0[word] = L::splat(board.0[word]));
        bits
    }

    /// The square with each lane's number; none for [`NOWHERE`].
    #[inline(always)]
    pub(crate) fn at(square: L) -> Self {
        let mut bits = Self::none();
        each_word!(|word| bits.0[word] = square.plus(L::splat((64 * word as u64).wrapping_neg())).bit());
        bits
    }

    #[inline(always)]
    pub(crate) fn count(self) -> L {
        let mut count = L::splat(0);
        each_word!(|word| count = count.plus(self.0[word].ones()));
        count
    }

    /// Not zero in the lanes that have a square.
    #[inline(always)]
    fn any(self) -> L {
        let mut any = L::splat(0);
        each_word!(|word| any = any.or(self.0[word]));
        any
    }

    /// Whether every lane is empty.
    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.any().is_all_zero()
    }

    /// All ones in the lanes that are empty.
    #[inline(always)]
    pub(crate) fn empty_lanes(self) -> L {
        self.any().equals(L::splat(0))
    }

    /// In each lane these squares, or the others if there are none.
    #[inline(always)]
    pub(crate) fn or_else(self, others: Self) -> Self {
        self | (others & Bits([self.empty_lanes(); W]))
    }

    /// Only the first square of each lane.
    #[inline(always)]
    pub(crate) fn lowest(mut self) -> Self {
        let (all, mut open) = (L::splat(u64::MAX), L::splat(u64::MAX));
        each_word!(|word| {
            let bits = self.0[word].and(open);
            (self.0[word], open) = (bits.without(bits.plus(all)), open.and(bits.equals(L::splat(0))));
        });
        let _ = open;
        self
    }

    /// These squares and all of `through` that is connected to them.
    #[inline(always)]
    pub(crate) fn flooded(mut self, through: Self) -> Self {
        loop {
            self |= self.grown() & through;
            let more = (self.grown() & through) - self;
            if more.is_empty() {
                return self;
            }
            self |= more;
        }
    }

    /// Some steps on in a direction, wrapping round the sides. They must come to fewer than 64 squares.
    #[inline(always)]
    pub(super) fn leap<const DIRECTION: usize, const STEPS: u32>(mut self) -> Self {
        let bits = const { STEPS * Self::STEPS[DIRECTION].unsigned_abs() };
        let mut carry = L::splat(0);
        if const { Self::STEPS[DIRECTION] > 0 } {
            each_word!(|word| {
                (self.0[word], carry) = (self.0[word].shift_up(bits).or(carry), self.0[word].shift_down(64 - bits))
            });
        } else {
            each_word!(|from_top| {
                let word = &mut self.0[W - 1 - from_top];
                (*word, carry) = (word.shift_down(bits).or(carry), word.shift_up(64 - bits));
            });
        }
        let _ = carry;
        self
    }

    /// Without the column that a step in this direction could enter only by wrapping round.
    #[inline(always)]
    pub(super) fn unwrapped<const DIRECTION: usize>(self) -> Self {
        match DIRECTION {
            1..=3 => self - Self::splat(Self::LEFT_COLUMN),
            5..=7 => self - Self::splat(Self::RIGHT_COLUMN),
            _ => self,
        }
    }

    /// One step on. This and its like may hold bits above the top row.
    #[inline(always)]
    pub(crate) fn step<const DIRECTION: usize>(self) -> Self {
        self.leap::<DIRECTION, 1>().unwrapped::<DIRECTION>()
    }

    /// These squares and those beside them.
    #[inline(always)]
    pub(crate) fn grown(self) -> Self {
        let row = self | self.step::<2>() | self.step::<6>();
        row | row.step::<0>() | row.step::<4>()
    }

    /// The squares that have one of these beside them.
    #[inline(always)]
    pub(crate) fn neighbours(self) -> Self {
        let sides = self.step::<2>() | self.step::<6>();
        sides | (self | sides).step::<0>() | (self | sides).step::<4>()
    }

    /// The squares that have at least 2, 4 and 6 of these beside them.
    #[inline(always)]
    pub(crate) fn crowding(self) -> [Self; 3] {
        let (left, right) = (self.step::<2>(), self.step::<6>());
        let (row_ones, row_twos) = Self::add(left, self, right);
        let (_, carry) = Self::add(row_ones.step::<0>(), left ^ right, row_ones.step::<4>());
        let (twos, fours) = Self::add(row_twos.step::<0>(), left & right, row_twos.step::<4>());
        [fours | twos | carry, fours | (twos & carry), fours & (twos | carry)]
    }

    #[inline(always)]
    fn add(first: Self, second: Self, third: Self) -> (Self, Self) {
        (first ^ second ^ third, (first & second) | ((first ^ second) & third))
    }
}

impl<const W: usize> Board<W> {
    const fn column(column: usize) -> Self {
        let mut words = [0; W];
        let mut square = column;
        while square < 64 * W {
            words[square / 64] |= 1 << (square % 64);
            square += Self::SIDE;
        }
        Bits(words)
    }

    pub(crate) fn number(square: Square) -> u16 {
        (square.row() * Self::SIDE + square.column()) as u16
    }

    pub(crate) fn square(number: u16) -> Square {
        Square::at(usize::from(number) % Self::SIDE, usize::from(number) / Self::SIDE)
    }

    #[inline(always)]
    pub(crate) fn only(square: u16) -> Self {
        Self::at(square.into())
    }

    /// A bit for each column.
    #[inline(always)]
    pub(crate) fn row(self, row: usize) -> u32 {
        let (word, bit) = (row * Self::SIDE / 64, row * Self::SIDE % 64);
        let both = u128::from(self.0[word]) | u128::from(self.0[(word + 1) % W]) << 64;
        (both >> bit) as u32 % (1 << Self::SIDE)
    }

    pub(crate) fn len(self) -> u16 {
        self.count() as u16
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Option<u16> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some((64 * word as u32 + self.0[word].trailing_zeros()) as u16)
    }

    #[inline(always)]
    pub(crate) fn squares(self) -> Squares<W> {
        Squares { left: self, word: 0 }
    }

    /// Where a queen on this square can go.
    #[inline]
    pub(crate) fn reach(square: u16, empty: Self) -> Self {
        let rays = &const { &Self::rays() }[usize::from(square)];
        let mut reach = Self::none();
        each_direction!(|D| {
            let ray = rays[D];
            let blockers = ray - empty;
            reach |= ray & if Self::STEPS[D] > 0 { blockers.below_first() } else { blockers.above_last() };
        });
        reach
    }

    /// The squares after `start` on the way to `end`, which is in line with it.
    #[inline(always)]
    pub(crate) fn line(start: u16, end: u16) -> Self {
        let (first, last) = (Self::square(start), Self::square(end));
        let sign = |from: usize, to: usize| i32::from(to > from) - i32::from(to < from);
        let step = sign(first.row(), last.row()) * Self::SIDE as i32 + sign(first.column(), last.column());
        let (mut line, mut square) = (Self::none(), start);
        while square != end {
            square = square.wrapping_add_signed(step as i16);
            line |= Self::only(square);
        }
        line
    }

    #[inline(always)]
    fn below_first(mut self) -> Self {
        let mut open = u64::MAX;
        for word in &mut self.0 {
            (*word, open) = (open & word.wrapping_sub(1) & !*word, select_unpredictable(*word == 0, open, 0));
        }
        self
    }

    #[inline(always)]
    fn above_last(mut self) -> Self {
        let mut open = u64::MAX;
        for word in self.0.iter_mut().rev() {
            (*word, open) = select_unpredictable(*word == 0, (open, open), (open & (!1 << (*word | 1).ilog2()), 0));
        }
        self
    }

    /// For each square and direction, the squares up to the edge.
    const fn rays() -> [[Self; 8]; 400] {
        let side = Self::SIDE as i32;
        let mut rays = [[Bits([0; W]); 8]; 400];
        let mut entry = 0;
        while entry < 8 * side * side {
            let (square, direction) = (entry / 8, entry as usize % 8);
            let (right, up) = DIRECTIONS[direction];
            let (mut column, mut row) = (square % side + right as i32, square / side + up as i32);
            while column >= 0 && column < side && row >= 0 && row < side {
                let on_ray = (row * side + column) as usize;
                rays[square as usize][direction].0[on_ray / 64] |= 1 << (on_ray % 64);
                (column, row) = (column + right as i32, row + up as i32);
            }
            entry += 1;
        }
        rays
    }
}

pub(crate) struct Squares<const W: usize> {
    left: Board<W>,
    word: usize,
}

impl<const W: usize> Iterator for Squares<W> {
    type Item = u16;

    #[inline(always)]
    fn next(&mut self) -> Option<u16> {
        loop {
            let word = self.left.0.get_mut(self.word)?;
            if *word != 0 {
                let square = 64 * self.word as u32 + word.trailing_zeros();
                *word &= *word - 1;
                return Some(square as u16);
            }
            self.word += 1;
        }
    }
}
