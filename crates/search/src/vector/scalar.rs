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
            let product = |place: u32| i32::from((inputs >> place) as i16) * i32::from((weights >> place) as i16);
            let half = |place: u32| u64::from(product(place).wrapping_add(product(place + 16)) as u32) << place;
            self.plus_halves(half(0) | half(32))
        };
        plus_byte_products(self, inputs: [u8; 4], weights: u64) -> u64 = {
            // With 128 added no weight is negative, so one multiplication serves both halves.
            let (mut sums, mut excess) = (0, 0);
            for place in [0, 8, 16, 24] {
                let input = u32::from_ne_bytes(inputs) >> place & 255;
                sums += ((weights ^ (128 * EACH_BYTE)) >> place & 0xff_0000_00ff) * u64::from(input);
                excess += 128 * input as i32;
            }
            self.plus_halves(sums).plus_halves(cast([-excess; 2]))
        };
        activate(self, shift: u32, most: u16) -> u64 = (self as i32 >> shift).clamp(0, most.into()) as u64;
        plus_in_bytes(self, chosen: u64, amount: u8) -> u64 =
            self + nonzero_bytes(((chosen & 255) * EACH_BYTE) & RISING_BITS).to_le() * u64::from(amount);
        reversed_bytes(self) -> u64 = self.swap_bytes();
        differing_bytes(self, other: u64) -> u64 =
            nonzero_bytes((self ^ other).to_le()).wrapping_mul(RISING_BITS.swap_bytes()) >> 56;
    }
}

/// 1 in each byte that is not zero.
#[inline(always)]
fn nonzero_bytes(word: u64) -> u64 {
    const LOW_SEVEN: u64 = 127 * EACH_BYTE;
    (word | ((word & LOW_SEVEN) + LOW_SEVEN)) >> 7 & EACH_BYTE
}
