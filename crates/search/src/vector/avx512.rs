//! AVX-512, as Ice Lake and Zen 4 have it.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::Lanes;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Avx512(__m512i);

instructions! {
    "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt", "avx512f", "avx512bw", "avx512dq", "avx512vl",
    "avx512vbmi", "avx512vbmi2", "avx512vnni", "avx512vpopcntdq", "avx512bitalg"
}

impl Lanes for Avx512 {
    #[inline(always)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        // SAFETY: a kernel gets this type only where `is_supported`.
        unsafe { with_instructions(work) }
    }

    operations! {
        splat(word: u64) -> Self = Self(_mm512_set1_epi64(word as i64));
        and(self, other: Self) -> Self = Self(_mm512_and_si512(self.0, other.0));
        or(self, other: Self) -> Self = Self(_mm512_or_si512(self.0, other.0));
        xor(self, other: Self) -> Self = Self(_mm512_xor_si512(self.0, other.0));
        without(self, other: Self) -> Self = Self(_mm512_andnot_si512(other.0, self.0));
        shift_up(self, bits: u32) -> Self = Self(_mm512_sllv_epi64(self.0, Self::splat(bits.into()).0));
        shift_down(self, bits: u32) -> Self = Self(_mm512_srlv_epi64(self.0, Self::splat(bits.into()).0));
        raised(self, below: Self, bits: u32) -> Self =
            Self(_mm512_shldv_epi64(self.0, below.0, Self::splat(bits.into()).0));
        lowered(self, above: Self, bits: u32) -> Self =
            Self(_mm512_shrdv_epi64(self.0, above.0, Self::splat(bits.into()).0));
        plus(self, other: Self) -> Self = Self(_mm512_add_epi64(self.0, other.0));
        short_of(self, other: Self) -> Self = Self(_mm512_subs_epu16(other.0, self.0));
        equals(self, other: Self) -> Self = Self(_mm512_movm_epi64(_mm512_cmpeq_epi64_mask(self.0, other.0)));
        bit(self) -> Self = Self(_mm512_sllv_epi64(Self::splat(1).0, self.0));
        ones(self) -> Self = Self(_mm512_popcnt_epi64(self.0));
        is_all_zero(self) -> bool = _mm512_test_epi64_mask(self.0, self.0) == 0;
        plus_halves(self, other: Self) -> Self = Self(_mm512_add_epi32(self.0, other.0));
        plus_products(self, inputs: Self, weights: Self) -> Self =
            Self(_mm512_dpwssd_epi32(self.0, inputs.0, weights.0));
        plus_byte_products(self, inputs: [u8; 4], weights: Self) -> Self =
            Self(_mm512_dpbusd_epi32(self.0, _mm512_set1_epi32(cast(inputs)), weights.0));
        activate(self, shift: u32, most: u16) -> Self = {
            let scaled = _mm512_srav_epi32(self.0, _mm512_set1_epi32(shift as i32));
            Self(_mm512_min_epi32(_mm512_max_epi32(scaled, _mm512_setzero_si512()), Self::splat(most.into()).0))
        };
        plus_in_bytes(self, chosen: u64, amount: u8) -> Self =
            Self(_mm512_mask_add_epi8(self.0, chosen, self.0, _mm512_set1_epi8(amount as i8)));
        reversed_bytes(self) -> Self =
            Self(_mm512_permutexvar_epi8(cast(std::array::from_fn::<u8, 64, _>(|byte| 63 - byte as u8)), self.0));
        differing_bytes(self, other: Self) -> u64 = _mm512_cmpneq_epi8_mask(self.0, other.0);
    }
}
