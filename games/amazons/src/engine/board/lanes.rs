//! One 64-bit word from each of several positions, worked on together.
//!
//! A search scores many siblings at a time, so vectors run across positions. Kernels are written once
//! over [`Lanes`]; `u64` is the scalar twin, with one lane. Kernels avoid closures and iterator
//! adapters around vector operations: those would be compiled without the vector instructions.

use quadrille_search::VectorPath;

use crate::engine::evaluation::Layer;

pub(crate) const MOST_LANES: usize = 8;

pub(crate) trait Lanes: Copy {
    const COUNT: usize;

    /// Calls a function of its own that has these lanes' instructions. See [`outlined`].
    fn call<T>(work: impl FnOnce() -> T) -> T;
    fn splat(word: u64) -> Self;
    /// Takes the first [`Lanes::COUNT`] words.
    fn load(words: &[u64; MOST_LANES]) -> Self;
    /// Fills the first [`Lanes::COUNT`] words.
    fn store(self) -> [u64; MOST_LANES];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// By fewer than 64 bits.
    fn shift_up(self, bits: u32) -> Self;
    /// By fewer than 64 bits.
    fn shift_down(self, bits: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    /// How far below `other` this is, or 0. Both are below 65,536.
    fn short_of(self, other: Self) -> Self;
    /// All ones in the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    /// The bit with this number, or none from 64 on.
    fn bit(self) -> Self;
    fn ones(self) -> Self;
    fn is_all_zero(self) -> bool;
    /// A layer's sums, as `i32` in each lane's low half. Inputs are below 32,768, and come in runs of 4n.
    fn sums<const I: usize, const O: usize>(inputs: &[&[Self]], layer: &Layer<I, O>) -> [Self; O];
    /// A sum, scaled down and held between 0 and `most`.
    fn activate(self, shift: u32, most: u16) -> Self;
}

/// Compiles part of a kernel once, by itself. A kernel in one piece is no faster, and takes minutes to compile.
macro_rules! outlined {
    ($lanes:ty, $body:expr) => {
        <$lanes>::call(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use outlined;

/// Work that can be done on any vector path. Implementations inline always, to take on its instructions.
pub(crate) trait Kernel {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

pub(crate) fn run<K: Kernel>(path: VectorPath, kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    let kernel = match super::lanes_x86::try_run(path, kernel) {
        Ok(output) => return output,
        Err(kernel) => kernel,
    };
    let _ = path;
    outlined!(Portable, kernel.run::<Portable>())
}

/// A browser cannot choose instructions at run time, so its vectors are part of the portable path.
#[cfg(target_feature = "simd128")]
type Portable = super::lanes_wasm::Simd128;
#[cfg(not(target_feature = "simd128"))]
type Portable = u64;

/// Defines methods that always inline, from `name(arguments) -> type = body;` lines.
macro_rules! inlined {
    ($($name:ident($($arguments:tt)*) -> $output:ty = $body:expr;)*) => {
        $(#[inline(always)] fn $name($($arguments)*) -> $output { $body })*
    };
}
#[cfg(target_feature = "simd128")]
pub(super) use inlined;

impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(never)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    inlined! {
        splat(word: u64) -> u64 = word;
        load(words: &[u64; MOST_LANES]) -> u64 = words[0];
        store(self) -> [u64; MOST_LANES] = [self; MOST_LANES];
        and(self, other: u64) -> u64 = self & other;
        or(self, other: u64) -> u64 = self | other;
        xor(self, other: u64) -> u64 = self ^ other;
        without(self, other: u64) -> u64 = self & !other;
        shift_up(self, bits: u32) -> u64 = self << bits;
        shift_down(self, bits: u32) -> u64 = self >> bits;
        plus(self, other: u64) -> u64 = self.wrapping_add(other);
        short_of(self, other: u64) -> u64 = other.saturating_sub(self);
        equals(self, other: u64) -> u64 = if self == other { u64::MAX } else { 0 };
        bit(self) -> u64 = if self < 64 { 1 << self } else { 0 };
        ones(self) -> u64 = self.count_ones().into();
        is_all_zero(self) -> bool = self == 0;
        activate(self, shift: u32, most: u16) -> u64 = (self as i32 >> shift).clamp(0, most.into()) as u64;
    }

    #[inline(never)]
    fn sums<const I: usize, const O: usize>(runs: &[&[u64]], layer: &Layer<I, O>) -> [u64; O] {
        let mut inputs = [0; I];
        inputs.iter_mut().zip(runs.iter().copied().flatten()).for_each(|(narrow, &input)| *narrow = input as i16);
        std::array::from_fn(|output| {
            let products = inputs.iter().zip(&layer.weights[output]).map(|(&x, &w)| i32::from(x) * i32::from(w));
            u64::from(products.fold(layer.biases[output], i32::wrapping_add) as u32)
        })
    }
}
