//! [`Lanes`] for WebAssembly's 128-bit vectors.

use std::arch::wasm32::*;

use super::halves::{Halves, sums_of};
use super::lanes::{Lanes, MOST_LANES, inlined};
use crate::engine::evaluation::Layer;

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

impl Lanes for Simd128 {
    const COUNT: usize = 2;

    #[inline(never)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    inlined! {
        splat(word: u64) -> Simd128 = Simd128(u64x2_splat(word));
        load(words: &[u64; MOST_LANES]) -> Simd128 = Simd128(u64x2(words[0], words[1]));
        store(self) -> [u64; MOST_LANES] =
            [u64x2_extract_lane::<0>(self.0), u64x2_extract_lane::<1>(self.0), 0, 0, 0, 0, 0, 0];
        and(self, other: Simd128) -> Simd128 = Simd128(v128_and(self.0, other.0));
        or(self, other: Simd128) -> Simd128 = Simd128(v128_or(self.0, other.0));
        xor(self, other: Simd128) -> Simd128 = Simd128(v128_xor(self.0, other.0));
        without(self, other: Simd128) -> Simd128 = Simd128(v128_andnot(self.0, other.0));
        shift_up(self, bits: u32) -> Simd128 = Simd128(u64x2_shl(self.0, bits));
        shift_down(self, bits: u32) -> Simd128 = Simd128(u64x2_shr(self.0, bits));
        plus(self, other: Simd128) -> Simd128 = Simd128(u64x2_add(self.0, other.0));
        short_of(self, other: Simd128) -> Simd128 = Simd128(u16x8_sub_sat(other.0, self.0));
        equals(self, other: Simd128) -> Simd128 = Simd128(u64x2_eq(self.0, other.0));
        bit(self) -> Simd128 = Simd128(u64x2(self.store()[0].bit(), self.store()[1].bit()));
        is_all_zero(self) -> bool = !v128_any_true(self.0);
        ones(self) -> Simd128 = Simd128(u64x2(self.store()[0].ones(), self.store()[1].ones()));
        activate(self, shift: u32, most: u16) -> Simd128 =
            Simd128(i32x4_min(i32x4_max(i32x4_shr(self.0, shift), i32x4_splat(0)), u64x2_splat(most.into())));
    }

    #[inline(always)]
    fn sums<const I: usize, const O: usize>(inputs: &[&[Simd128]], layer: &Layer<I, O>) -> [Simd128; O] {
        sums_of(inputs, layer)
    }
}

impl Halves for Simd128 {
    inlined! {
        plus_products(self, inputs: Simd128, weights: Simd128) -> Simd128 =
            self.plus_halves(Simd128(i32x4_dot_i16x8(inputs.0, weights.0)));
        plus_halves(self, other: Simd128) -> Simd128 = Simd128(i32x4_add(self.0, other.0));
    }
}
