//! The scalar twin, which says what each operation does.

use bytemuck::cast;

use super::{EACH_BYTE, Lanes, RISING_BITS};

impl Lanes for u64 {
    operations! {
        splat(word: u64) -> u64 = word;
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
        plus_halves(self, other: u64) -> u64 = {
            let [own, other]: [[i32; 2]; 2] = cast([self, other]);
            cast([own[0].wrapping_add(other[0]), own[1].wrapping_add(other[1])])
        };
        plus_products(self, inputs: u64, weights: u64) -> u64 = {
            let [inputs, weights]: [[[i16; 2]; 2]; 2] = cast([inputs, weights]);
            self.plus_halves(cast([dot(inputs[0], weights[0]), dot(inputs[1], weights[1])]))
        };
        plus_byte_products(self, inputs: [u8; 4], weights: u64) -> u64 = {
            let weights: [[i8; 4]; 2] = cast(weights);
            self.plus_halves(cast([dot(inputs, weights[0]), dot(inputs, weights[1])]))
        };
        activate(self, shift: u32, most: u16) -> u64 = (self as i32 >> shift).clamp(0, most.into()) as u64;
        plus_in_bytes(self, chosen: u64, amount: u8) -> u64 =
            self + nonzero_bytes(((chosen & 255) * EACH_BYTE) & RISING_BITS).to_le() * u64::from(amount);
        reversed_bytes(self) -> u64 = self.swap_bytes();
        differing_bytes(self, other: u64) -> u64 =
            nonzero_bytes((self ^ other).to_le()).wrapping_mul(RISING_BITS.swap_bytes()) >> 56;
    }
}

#[inline(always)]
fn dot<const N: usize>(inputs: [impl Into<i32> + Copy; N], weights: [impl Into<i32> + Copy; N]) -> i32 {
    (0..N).fold(0, |sum, term| sum.wrapping_add(inputs[term].into() * weights[term].into()))
}

/// 1 in each byte that is not zero.
#[inline(always)]
fn nonzero_bytes(word: u64) -> u64 {
    const LOW_SEVEN: u64 = 127 * EACH_BYTE;
    (word | ((word & LOW_SEVEN) + LOW_SEVEN)) >> 7 & EACH_BYTE
}
