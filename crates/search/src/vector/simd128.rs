//! WebAssembly's 128-bit vectors.

use std::arch::wasm32::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{EACH_BYTE, Lanes, RISING_BITS};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Simd128(v128);

impl Lanes for Simd128 {
    operations! {
        splat(word: u64) -> Self = Self(u64x2_splat(word));
        and(self, other: Self) -> Self = Self(v128_and(self.0, other.0));
        or(self, other: Self) -> Self = Self(v128_or(self.0, other.0));
        xor(self, other: Self) -> Self = Self(v128_xor(self.0, other.0));
        without(self, other: Self) -> Self = Self(v128_andnot(self.0, other.0));
        shift_up(self, bits: u32) -> Self = Self(u64x2_shl(self.0, bits));
        shift_down(self, bits: u32) -> Self = Self(u64x2_shr(self.0, bits));
        plus(self, other: Self) -> Self = Self(u64x2_add(self.0, other.0));
        short_of(self, other: Self) -> Self = Self(u16x8_sub_sat(other.0, self.0));
        equals(self, other: Self) -> Self = Self(u64x2_eq(self.0, other.0));
        bit(self) -> Self = Self(u64x2(u64x2_extract_lane::<0>(self.0).bit(), u64x2_extract_lane::<1>(self.0).bit()));
        ones(self) -> Self =
            Self(u64x2(u64x2_extract_lane::<0>(self.0).ones(), u64x2_extract_lane::<1>(self.0).ones()));
        is_all_zero(self) -> bool = !v128_any_true(self.0);
        plus_halves(self, other: Self) -> Self = Self(i32x4_add(self.0, other.0));
        plus_products(self, inputs: Self, weights: Self) -> Self =
            self.plus_halves(Self(i32x4_dot_i16x8(inputs.0, weights.0)));
        plus_byte_products(self, inputs: [u8; 4], weights: Self) -> Self = {
            let inputs = u32x4_splat(cast(inputs));
            let evens = i32x4_dot_i16x8(v128_and(inputs, u16x8_splat(255)), i16x8_shr(i16x8_shl(weights.0, 8), 8));
            self.plus_halves(Self(i32x4_add(evens, i32x4_dot_i16x8(u16x8_shr(inputs, 8), i16x8_shr(weights.0, 8)))))
        };
        activate(self, shift: u32, most: u16) -> Self =
            Self(i32x4_min(i32x4_max(i32x4_shr(self.0, shift), i32x4_splat(0)), u64x2_splat(most.into())));
        plus_in_bytes(self, chosen: u64, amount: u8) -> Self = {
            let spread = u8x16_swizzle(u16x8_splat(chosen as u16), u64x2(0, EACH_BYTE));
            let bit = u64x2_splat(RISING_BITS);
            self.plus(Self(v128_and(u8x16_eq(v128_and(spread, bit), bit), u8x16_splat(amount))))
        };
        reversed_bytes(self) -> Self =
            Self(u8x16_swizzle(self.0, u8x16(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)));
        differing_bytes(self, other: Self) -> u64 = u8x16_bitmask(u8x16_ne(self.0, other.0)).into();
    }
}
