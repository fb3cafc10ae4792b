//! AVX2.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{EACH_BYTE, Lanes, RISING_BITS};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Avx2(__m256i);

instructions!("avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt");

impl Lanes for Avx2 {
    #[inline(always)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        // SAFETY: a kernel gets this type only where `is_supported`.
        unsafe { with_instructions(work) }
    }

    operations! {
        splat(word: u64) -> Self = Self(_mm256_set1_epi64x(word as i64));
        and(self, other: Self) -> Self = Self(_mm256_and_si256(self.0, other.0));
        or(self, other: Self) -> Self = Self(_mm256_or_si256(self.0, other.0));
        xor(self, other: Self) -> Self = Self(_mm256_xor_si256(self.0, other.0));
        without(self, other: Self) -> Self = Self(_mm256_andnot_si256(other.0, self.0));
        shift_up(self, bits: u32) -> Self = Self(_mm256_sllv_epi64(self.0, Self::splat(bits.into()).0));
        shift_down(self, bits: u32) -> Self = Self(_mm256_srlv_epi64(self.0, Self::splat(bits.into()).0));
        plus(self, other: Self) -> Self = Self(_mm256_add_epi64(self.0, other.0));
        short_of(self, other: Self) -> Self = Self(_mm256_subs_epu16(other.0, self.0));
        equals(self, other: Self) -> Self = Self(_mm256_cmpeq_epi64(self.0, other.0));
        bit(self) -> Self = Self(_mm256_sllv_epi64(Self::splat(1).0, self.0));
        ones(self) -> Self = {
            let by_nibble = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibbles = Self::splat(15 * EACH_BYTE);
            let low = _mm256_shuffle_epi8(by_nibble, self.and(nibbles).0);
            let high = _mm256_shuffle_epi8(by_nibble, self.shift_down(4).and(nibbles).0);
            Self(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
        };
        is_all_zero(self) -> bool = _mm256_testz_si256(self.0, self.0) != 0;
        plus_halves(self, other: Self) -> Self = Self(_mm256_add_epi32(self.0, other.0));
        plus_products(self, inputs: Self, weights: Self) -> Self =
            self.plus_halves(Self(_mm256_madd_epi16(inputs.0, weights.0)));
        plus_byte_products(self, inputs: [u8; 4], weights: Self) -> Self = {
            // Inputs have 7 bits, so the sum of a pair cannot saturate.
            let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(cast(inputs)), weights.0);
            self.plus_products(Self(pairs), Self(_mm256_set1_epi16(1)))
        };
        activate(self, shift: u32, most: u16) -> Self = {
            let scaled = _mm256_srav_epi32(self.0, _mm256_set1_epi32(shift as i32));
            Self(_mm256_min_epi32(_mm256_max_epi32(scaled, _mm256_setzero_si256()), Self::splat(most.into()).0))
        };
        plus_in_bytes(self, chosen: u64, amount: u8) -> Self = {
            let (sources, bit) = (cast([0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE]), Self::splat(RISING_BITS));
            let spread = Self(_mm256_shuffle_epi8(_mm256_set1_epi32(chosen as i32), sources)).and(bit);
            self.plus(Self(_mm256_cmpeq_epi8(spread.0, bit.0)).and(Self(_mm256_set1_epi8(amount as i8))))
        };
        reversed_bytes(self) -> Self = {
            let backward = cast([0x0001_0203_0405_0607_0809_0a0b_0c0d_0e0f_u128; 2]);
            Self(_mm256_permute4x64_epi64::<0b01_00_11_10>(_mm256_shuffle_epi8(self.0, backward)))
        };
        differing_bytes(self, other: Self) -> u64 =
            (!_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, other.0)) as u32).into();
    }
}
