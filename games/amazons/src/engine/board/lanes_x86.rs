//! [`Lanes`] for AVX2 and AVX-512.
//!
//! The two types are private, and only [`try_run`] hands them to a kernel, after detection has promised
//! their instructions. That is what makes every intrinsic here safe to call.
#![allow(unsafe_code, reason = "vector kernels, tested against their scalar twin")]

use std::arch::x86_64::*;
use std::mem::transmute;

use quadrille_search::VectorPath;

use super::halves::{Halves, sums_of};
use super::lanes::{Kernel, Lanes, MOST_LANES, outlined};
use crate::engine::evaluation::Layer;

/// Runs a kernel with vector instructions, or hands it back if the path has none.
pub(super) fn try_run<K: Kernel>(path: VectorPath, kernel: K) -> Result<K::Output, K> {
    if path.has_avx512() {
        Ok(outlined!(Avx512, kernel.run::<Avx512>()))
    } else if path.has_avx2() {
        Ok(outlined!(Avx2, kernel.run::<Avx2>()))
    } else {
        Err(kernel)
    }
}

#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2,avx512vnni,avx512vpopcntdq")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Defines methods that always inline, from `name(arguments) -> type = intrinsics;` lines.
macro_rules! intrinsics {
    ($($name:ident($($arguments:tt)*) -> $output:ty = $body:expr;)*) => {
        $(#[inline(always)] fn $name($($arguments)*) -> $output {
            // SAFETY: see the head of this file. Loads stay within the array that they are given.
            unsafe { $body }
        })*
    };
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Lanes for Avx2 {
    const COUNT: usize = 4;

    #[inline(always)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        // SAFETY: see the head of this file.
        unsafe { with_avx2(work) }
    }

    intrinsics! {
        splat(word: u64) -> Avx2 = Avx2(_mm256_set1_epi64x(word as i64));
        load(words: &[u64; MOST_LANES]) -> Avx2 = Avx2(_mm256_loadu_si256(words.as_ptr().cast()));
        store(self) -> [u64; MOST_LANES] = transmute::<[__m256i; 2], [u64; MOST_LANES]>([self.0; 2]);
        and(self, other: Avx2) -> Avx2 = Avx2(_mm256_and_si256(self.0, other.0));
        or(self, other: Avx2) -> Avx2 = Avx2(_mm256_or_si256(self.0, other.0));
        xor(self, other: Avx2) -> Avx2 = Avx2(_mm256_xor_si256(self.0, other.0));
        without(self, other: Avx2) -> Avx2 = Avx2(_mm256_andnot_si256(other.0, self.0));
        shift_up(self, bits: u32) -> Avx2 = Avx2(_mm256_sllv_epi64(self.0, Avx2::splat(bits.into()).0));
        shift_down(self, bits: u32) -> Avx2 = Avx2(_mm256_srlv_epi64(self.0, Avx2::splat(bits.into()).0));
        plus(self, other: Avx2) -> Avx2 = Avx2(_mm256_add_epi64(self.0, other.0));
        short_of(self, other: Avx2) -> Avx2 = Avx2(_mm256_subs_epu16(other.0, self.0));
        equals(self, other: Avx2) -> Avx2 = Avx2(_mm256_cmpeq_epi64(self.0, other.0));
        bit(self) -> Avx2 = Avx2(_mm256_sllv_epi64(Avx2::splat(1).0, self.0));
        is_all_zero(self) -> bool = _mm256_testz_si256(self.0, self.0) != 0;
        ones(self) -> Avx2 = {
            let by_nibble = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibbles = Avx2(_mm256_set1_epi8(15));
            let low = _mm256_shuffle_epi8(by_nibble, self.and(nibbles).0);
            let high = _mm256_shuffle_epi8(by_nibble, self.shift_down(4).and(nibbles).0);
            Avx2(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
        };
        activate(self, shift: u32, most: u16) -> Avx2 = {
            let scaled = _mm256_srav_epi32(self.0, _mm256_set1_epi32(shift as i32));
            Avx2(_mm256_min_epi32(_mm256_max_epi32(scaled, _mm256_setzero_si256()), Avx2::splat(most.into()).0))
        };
    }

    #[inline(always)]
    fn sums<const I: usize, const O: usize>(inputs: &[&[Avx2]], layer: &Layer<I, O>) -> [Avx2; O] {
        sums_of(inputs, layer)
    }
}

impl Halves for Avx2 {
    intrinsics! {
        plus_products(self, inputs: Avx2, weights: Avx2) -> Avx2 =
            self.plus_halves(Avx2(_mm256_madd_epi16(inputs.0, weights.0)));
        plus_halves(self, other: Avx2) -> Avx2 = Avx2(_mm256_add_epi32(self.0, other.0));
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Lanes for Avx512 {
    const COUNT: usize = 8;

    #[inline(always)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        // SAFETY: see the head of this file.
        unsafe { with_avx512(work) }
    }

    intrinsics! {
        splat(word: u64) -> Avx512 = Avx512(_mm512_set1_epi64(word as i64));
        load(words: &[u64; MOST_LANES]) -> Avx512 = Avx512(_mm512_loadu_si512(words.as_ptr().cast()));
        store(self) -> [u64; MOST_LANES] = transmute::<__m512i, [u64; MOST_LANES]>(self.0);
        and(self, other: Avx512) -> Avx512 = Avx512(_mm512_and_si512(self.0, other.0));
        or(self, other: Avx512) -> Avx512 = Avx512(_mm512_or_si512(self.0, other.0));
        xor(self, other: Avx512) -> Avx512 = Avx512(_mm512_xor_si512(self.0, other.0));
        without(self, other: Avx512) -> Avx512 = Avx512(_mm512_andnot_si512(other.0, self.0));
        shift_up(self, bits: u32) -> Avx512 = Avx512(_mm512_sllv_epi64(self.0, Avx512::splat(bits.into()).0));
        shift_down(self, bits: u32) -> Avx512 = Avx512(_mm512_srlv_epi64(self.0, Avx512::splat(bits.into()).0));
        plus(self, other: Avx512) -> Avx512 = Avx512(_mm512_add_epi64(self.0, other.0));
        short_of(self, other: Avx512) -> Avx512 = Avx512(_mm512_subs_epu16(other.0, self.0));
        equals(self, other: Avx512) -> Avx512 = Avx512(_mm512_movm_epi64(_mm512_cmpeq_epi64_mask(self.0, other.0)));
        bit(self) -> Avx512 = Avx512(_mm512_sllv_epi64(Avx512::splat(1).0, self.0));
        is_all_zero(self) -> bool = _mm512_test_epi64_mask(self.0, self.0) == 0;
        ones(self) -> Avx512 = Avx512(_mm512_popcnt_epi64(self.0));
        activate(self, shift: u32, most: u16) -> Avx512 = {
            let scaled = _mm512_srav_epi32(self.0, _mm512_set1_epi32(shift as i32));
            Avx512(_mm512_min_epi32(_mm512_max_epi32(scaled, _mm512_setzero_si512()), Avx512::splat(most.into()).0))
        };
    }

    #[inline(always)]
    fn sums<const I: usize, const O: usize>(inputs: &[&[Avx512]], layer: &Layer<I, O>) -> [Avx512; O] {
        sums_of(inputs, layer)
    }
}

impl Halves for Avx512 {
    intrinsics! {
        plus_products(self, inputs: Avx512, weights: Avx512) -> Avx512 =
            Avx512(_mm512_dpwssd_epi32(self.0, inputs.0, weights.0));
        plus_halves(self, other: Avx512) -> Avx512 = Avx512(_mm512_add_epi32(self.0, other.0));
    }
}
