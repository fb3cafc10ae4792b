//! NEON, as every 64-bit ARM processor has it. Its vectors are typed, so `cast` stands between operations.

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{EACH_BYTE, Lanes, RISING_BITS};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Neon(uint64x2_t);

impl Lanes for Neon {
    operations! {
        splat(word: u64) -> Self = Self(vdupq_n_u64(word));
        and(self, other: Self) -> Self = Self(vandq_u64(self.0, other.0));
        or(self, other: Self) -> Self = Self(vorrq_u64(self.0, other.0));
        xor(self, other: Self) -> Self = Self(veorq_u64(self.0, other.0));
        without(self, other: Self) -> Self = Self(vbicq_u64(self.0, other.0));
        shift_up(self, bits: u32) -> Self = Self(vshlq_u64(self.0, vdupq_n_s64(bits.into())));
        shift_down(self, bits: u32) -> Self = Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))));
        plus(self, other: Self) -> Self = Self(vaddq_u64(self.0, other.0));
        short_of(self, other: Self) -> Self = Self(vqsubq_u64(other.0, self.0));
        equals(self, other: Self) -> Self = Self(vceqq_u64(self.0, other.0));
        // A shift reads only the low byte of its count.
        bit(self) -> Self = Self(vshlq_u64(vshrq_n_u64::<63>(vcltq_u64(self.0, vdupq_n_u64(64))), cast(self)));
        ones(self) -> Self = Self(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(cast(self))))));
        is_all_zero(self) -> bool = vgetq_lane_u64::<0>(cast(vpmaxq_u32(cast(self), cast(self)))) == 0;
        plus_halves(self, other: Self) -> Self = cast(vaddq_s32(cast(self), cast(other)));
        plus_products(self, inputs: Self, weights: Self) -> Self = {
            let evens_first = cast([0u8, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15]);
            let inputs = cast(vqtbl1q_u8(cast(inputs), evens_first));
            let weights = cast(vqtbl1q_u8(cast(weights), evens_first));
            cast(vmlal_high_s16(vmlal_s16(cast(self), vget_low_s16(inputs), vget_low_s16(weights)), inputs, weights))
        };
        plus_byte_products(self, inputs: [u8; 4], weights: Self) -> Self = {
            let (inputs, weights) = (cast(vdupq_n_u32(cast(inputs))), cast(weights));
            let (low, high) = (vmull_s8(vget_low_s8(inputs), vget_low_s8(weights)), vmull_high_s8(inputs, weights));
            cast(vpadalq_s16(cast(self), vpaddq_s16(low, high)))
        };
        activate(self, shift: u32, most: u16) -> Self = {
            let scaled = vshlq_s32(cast(self), vdupq_n_s32(-(shift as i32)));
            cast(vminq_s32(vmaxq_s32(scaled, vdupq_n_s32(0)), cast(Self::splat(most.into()))))
        };
        plus_in_bytes(self, chosen: u64, amount: u8) -> Self = {
            let spread = vqtbl1q_u8(cast(vdupq_n_u16(chosen as u16)), cast([0, EACH_BYTE]));
            self.plus(cast(vandq_u8(vtstq_u8(spread, cast([RISING_BITS; 2])), vdupq_n_u8(amount))))
        };
        reversed_bytes(self) -> Self = cast(vrev64q_u8(cast(vextq_u64::<1>(self.0, self.0))));
        differing_bytes(self, other: Self) -> u64 = {
            let bits = vbicq_u8(cast([RISING_BITS; 2]), vceqq_u8(cast(self), cast(other)));
            vaddvq_u16(cast(vzip1q_u8(bits, vextq_u8::<8>(bits, bits)))).into()
        };
    }
}
