//! Eight bitboards side by side, written so that the compiler turns each operation into vector code.

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(crate) const LANES: usize = 8;

/// The same word of eight bitboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Word(pub [u64; LANES]);

impl Word {
    pub const ZERO: Word = Word([0; LANES]);

    #[inline(always)]
    pub fn splat(bits: u64) -> Word {
        Word([bits; LANES])
    }

    #[inline(always)]
    pub fn zip(mut self, other: Word, combine: impl Fn(u64, u64) -> u64) -> Word {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, bits| all | bits) != 0
    }

    /// This word moved up by 1 to 63 bits, with bits coming in from the word below.
    #[inline(always)]
    pub fn raised(self, below: Word, bits: u32) -> Word {
        self.zip(below, |word, below| word << bits | below >> (64 - bits))
    }

    /// This word moved down by 1 to 63 bits, with bits coming in from the word above.
    #[inline(always)]
    pub fn lowered(self, above: Word, bits: u32) -> Word {
        self.zip(above, |word, above| word >> bits | above << (64 - bits))
    }
}

macro_rules! bit_operator {
    ($name:ident, $method:ident) => {
        impl $name for Word {
            type Output = Word;

            #[inline(always)]
            fn $method(self, other: Word) -> Word {
                self.zip(other, u64::$method)
            }
        }
    };
}

bit_operator!(BitAnd, bitand);
bit_operator!(BitOr, bitor);
bit_operator!(BitXor, bitxor);

impl Not for Word {
    type Output = Word;

    #[inline(always)]
    fn not(self) -> Word {
        self ^ Word::splat(u64::MAX)
    }
}
