//! The vector layer: [`Lanes`] for each instruction set, and [`VectorPath::run`] to choose among them.
//!
//! The vector types are private, and only `run` hands one to a kernel, after detection has promised its
//! instructions. That is what makes every intrinsic here safe to call.
#![allow(unsafe_code, reason = "vector instructions, each tested against its scalar twin")]

/// Defines methods that always inline, from `name(arguments) -> type = body;` lines.
macro_rules! operations {
    ($($name:ident($($arguments:tt)*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "some operations need no intrinsic")]
        fn $name($($arguments)*) -> $output {
            // SAFETY: see the head of this file. No operation takes a pointer.
            unsafe { $body }
        }
    )*};
}

/// Defines `is_supported` and `with_instructions` from one list, so that no instruction is used undetected.
#[cfg(target_arch = "x86_64")]
macro_rules! instructions {
    ($($feature:tt),*) => {
        pub(super) fn is_supported() -> bool {
            $(is_x86_feature_detected!($feature))&&*
        }

        #[inline(never)]
        $(#[target_feature(enable = $feature)])*
        fn with_instructions<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod path;
mod scalar;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;

use bytemuck::{Pod, bytes_of, bytes_of_mut};
pub use path::VectorPath;

/// The most lanes that a vector has.
pub const MOST_LANES: usize = 8;

/// Times a byte, that byte in all eight places of a word.
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// Bit `n` of byte `n`.
const RISING_BITS: u64 = 0x8040_2010_0804_0201;

/// Work that can be done on any vector path. A closure is one that leaves the vectors to the compiler.
///
/// Only code that is inlined into [`Kernel::run`] or [`outlined!`](crate::outlined) gets the path's instructions.
/// So mark it `#[inline(always)]`, and keep vector operations out of iterator adapters' closures.
pub trait Kernel {
    /// What the work gives.
    type Output;

    /// Does the work with these vectors.
    fn run<L: Lanes>(self) -> Self::Output;
}

/// Pass the closure through a parameter of type `impl FnOnce`: other kinds go through a shim that may not inline.
impl<T, F: FnOnce() -> T> Kernel for F {
    type Output = T;

    #[inline(always)]
    fn run<L: Lanes>(self) -> T {
        self()
    }
}

/// Compiles part of a kernel once, by itself. A kernel in one piece is no faster, and takes minutes to compile.
#[macro_export]
macro_rules! outlined {
    ($lanes:ty, $body:expr) => {
        <$lanes as $crate::Lanes>::call(
            #[inline(always)]
            || $body,
        )
    };
}

/// A vector of 64-bit lanes. `u64` is the scalar twin, with one lane, and all give the same bits.
pub trait Lanes: Pod {
    /// The number of lanes.
    const COUNT: usize = size_of::<Self>() / size_of::<u64>();

    /// Calls a function of its own that has these lanes' instructions. See [`outlined!`](crate::outlined).
    #[inline(never)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Reads one of the vectors that some data consists of.
    #[inline(always)]
    fn load(data: &impl Pod, part: usize) -> Self {
        bytemuck::pod_read_unaligned(&bytes_of(data)[part * size_of::<Self>()..][..size_of::<Self>()])
    }

    /// Overwrites one of the vectors that some data consists of.
    #[inline(always)]
    fn store(self, data: &mut impl Pod, part: usize) {
        bytes_of_mut(data)[part * size_of::<Self>()..][..size_of::<Self>()].copy_from_slice(bytes_of(&self));
    }

    /// The lanes, then zeros.
    #[inline(always)]
    fn words(self) -> [u64; MOST_LANES] {
        let mut words = [0; MOST_LANES];
        self.store(&mut words, 0);
        words
    }

    /// Moved up by 1 to 63 bits, with bits coming in from the word below.
    #[inline(always)]
    fn raised(self, below: Self, bits: u32) -> Self {
        self.shift_up(bits).or(below.shift_down(64 - bits))
    }

    /// Moved down by 1 to 63 bits, with bits coming in from the word above.
    #[inline(always)]
    fn lowered(self, above: Self, bits: u32) -> Self {
        self.shift_down(bits).or(above.shift_up(64 - bits))
    }

    /// This word in every lane.
    fn splat(word: u64) -> Self;
    /// `self & other`.
    fn and(self, other: Self) -> Self;
    /// `self | other`.
    fn or(self, other: Self) -> Self;
    /// `self ^ other`.
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// By fewer than 64 bits.
    fn shift_up(self, bits: u32) -> Self;
    /// By fewer than 64 bits.
    fn shift_down(self, bits: u32) -> Self;
    /// Wraps round, as do all sums here.
    fn plus(self, other: Self) -> Self;
    /// How far below `other` this is, or 0. Both are below 65,536.
    fn short_of(self, other: Self) -> Self;
    /// All ones in the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    /// The bit with this number, or none from 64 on.
    fn bit(self) -> Self;
    /// The number of bits that are set.
    fn ones(self) -> Self;
    /// Whether every lane is zero.
    fn is_all_zero(self) -> bool;

    /// Adds each lane's two `i32` halves to the other's.
    fn plus_halves(self, other: Self) -> Self;
    /// Adds to each half the products of the two pairs of `i16` in its place.
    fn plus_products(self, inputs: Self, weights: Self) -> Self;
    /// Adds to each half the products of the four inputs, which are below 128, and the four `i8` in its place.
    fn plus_byte_products(self, inputs: [u8; 4], weights: Self) -> Self;
    /// The low half, scaled down by fewer than 32 bits and held between 0 and `most`.
    fn activate(self, shift: u32, most: u16) -> Self;

    /// Adds `amount` to byte `n` of the vector where bit `n` of `chosen` is set. No byte may overflow.
    fn plus_in_bytes(self, chosen: u64, amount: u8) -> Self;
    /// The vector's bytes, last first.
    fn reversed_bytes(self) -> Self;
    /// Bit `n` is set where byte `n` differs.
    fn differing_bytes(self, other: Self) -> u64;
}
