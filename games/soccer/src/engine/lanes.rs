//! Bitboards side by side, one in each lane of a vector register. A plain `u64` is the scalar twin.

pub(crate) const LANES: usize = 8;

/// The same word of eight bitboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Word(pub [u64; LANES]);

impl Word {
    pub const ZERO: Word = Word([0; LANES]);
}

/// As many of a [`Word`]'s lanes as one register holds.
pub(super) trait Register: bytemuck::Pod {
    const LANES: usize = size_of::<Self>() / size_of::<u64>();

    fn splat(bits: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// Moved up by 1 to 63 bits, with bits coming in from the word below.
    fn raised(self, below: Self, bits: u32) -> Self;
    /// Moved down by 1 to 63 bits, with bits coming in from the word above.
    fn lowered(self, above: Self, bits: u32) -> Self;
    /// All ones in the lanes that are zero.
    fn empty_lanes(self) -> Self;
    fn any(self) -> bool;

    #[inline(always)]
    fn load(word: &Word, first_lane: usize) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&word.0[first_lane..][..Self::LANES]))
    }

    #[inline(always)]
    fn store(self, word: &mut Word, first_lane: usize) {
        bytemuck::cast_slice_mut(&mut word.0[first_lane..][..Self::LANES]).copy_from_slice(bytemuck::bytes_of(&self));
    }
}

/// Implements [`Register`] from one expression for each operation.
#[allow(unused_macros, reason = "some processors have only the scalar twin")]
macro_rules! register {
    ($type:ty, $($name:ident($($argument:ident: $kind:ty),*) -> $result:ty = $body:expr;)*) => {
        impl Register for $type {
            $(#[inline(always)]
            #[allow(unsafe_code, unused_unsafe, reason = "vector instructions")]
            fn $name($($argument: $kind),*) -> $result {
                // SAFETY: `Flood::survey` picks a register only on a path that promises its instructions.
                unsafe { $body }
            })*
        }
    };
}

impl Register for u64 {
    fn splat(bits: u64) -> u64 {
        bits
    }

    fn and(self, other: u64) -> u64 {
        self & other
    }

    fn or(self, other: u64) -> u64 {
        self | other
    }

    fn xor(self, other: u64) -> u64 {
        self ^ other
    }

    fn without(self, other: u64) -> u64 {
        self & !other
    }

    fn raised(self, below: u64, bits: u32) -> u64 {
        self << bits | below >> (64 - bits)
    }

    fn lowered(self, above: u64, bits: u32) -> u64 {
        self >> bits | above << (64 - bits)
    }

    fn empty_lanes(self) -> u64 {
        if self == 0 { u64::MAX } else { 0 }
    }

    fn any(self) -> bool {
        self != 0
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::Register;

    register! { __m512i,
        splat(bits: u64) -> Self = _mm512_set1_epi64(bits as i64);
        and(self: Self, other: Self) -> Self = _mm512_and_si512(self, other);
        or(self: Self, other: Self) -> Self = _mm512_or_si512(self, other);
        xor(self: Self, other: Self) -> Self = _mm512_xor_si512(self, other);
        without(self: Self, other: Self) -> Self = _mm512_andnot_si512(other, self);
        raised(self: Self, below: Self, bits: u32) -> Self = _mm512_shldv_epi64(self, below, Self::splat(bits.into()));
        lowered(self: Self, above: Self, bits: u32) -> Self = _mm512_shrdv_epi64(self, above, Self::splat(bits.into()));
        empty_lanes(self: Self) -> Self = _mm512_movm_epi64(_mm512_testn_epi64_mask(self, self));
        any(self: Self) -> bool = _mm512_test_epi64_mask(self, self) != 0;
    }

    register! { __m256i,
        splat(bits: u64) -> Self = _mm256_set1_epi64x(bits as i64);
        and(self: Self, other: Self) -> Self = _mm256_and_si256(self, other);
        or(self: Self, other: Self) -> Self = _mm256_or_si256(self, other);
        xor(self: Self, other: Self) -> Self = _mm256_xor_si256(self, other);
        without(self: Self, other: Self) -> Self = _mm256_andnot_si256(other, self);
        raised(self: Self, below: Self, bits: u32) -> Self =
            _mm256_sllv_epi64(self, Self::splat(bits.into())).or(_mm256_srlv_epi64(below, Self::splat((64 - bits).into())));
        lowered(self: Self, above: Self, bits: u32) -> Self =
            _mm256_srlv_epi64(self, Self::splat(bits.into())).or(_mm256_sllv_epi64(above, Self::splat((64 - bits).into())));
        empty_lanes(self: Self) -> Self = _mm256_cmpeq_epi64(self, _mm256_setzero_si256());
        any(self: Self) -> bool = _mm256_testz_si256(self, self) == 0;
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::*;

    use super::Register;

    register! { v128,
        splat(bits: u64) -> Self = u64x2_splat(bits);
        and(self: Self, other: Self) -> Self = v128_and(self, other);
        or(self: Self, other: Self) -> Self = v128_or(self, other);
        xor(self: Self, other: Self) -> Self = v128_xor(self, other);
        without(self: Self, other: Self) -> Self = v128_andnot(self, other);
        raised(self: Self, below: Self, bits: u32) -> Self = u64x2_shl(self, bits).or(u64x2_shr(below, 64 - bits));
        lowered(self: Self, above: Self, bits: u32) -> Self = u64x2_shr(self, bits).or(u64x2_shl(above, 64 - bits));
        empty_lanes(self: Self) -> Self = u64x2_eq(self, u64x2_splat(0));
        any(self: Self) -> bool = v128_any_true(self);
    }
}
