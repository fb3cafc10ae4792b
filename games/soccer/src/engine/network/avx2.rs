//! The kernel for AVX2.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::{Accumulator, Network, Picture};

#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn evaluate(network: &Network, picture: &Picture, accumulator: &mut Accumulator) -> i32 {
    let codes = codes(picture);
    let old: &[__m256i; 8] = cast_ref(&accumulator.input);
    let mut changed = [0; 4];
    for part in 0..8 {
        let equal = _mm256_movemask_epi8(_mm256_cmpeq_epi8(old[part], codes[part])) as u32;
        changed[part / 2] |= u64::from(!equal) << (part % 2 * 32);
    }
    let activations: [i32; 32] = cast(network.first_layer(accumulator, &cast(codes), changed));

    let mut hidden: [__m256i; 4] = cast(network.head.hidden_bias);
    for (group, weights) in network.head.weights.iter().enumerate() {
        let four = _mm256_set1_epi32(activations[group]);
        for (sum, weights) in hidden.iter_mut().zip(cast::<_, [__m256i; 4]>(*weights)) {
            // Activations have 7 bits, so the sum of a pair cannot saturate.
            let pairs = _mm256_maddubs_epi16(four, weights);
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    network.output(&cast(hidden))
}

#[target_feature(enable = "avx2")]
fn codes(picture: &Picture) -> [__m256i; 8] {
    const EACH_BYTE: i64 = 0x0101_0101_0101_0101;
    const RISING_BITS: u64 = 0x8040_2010_0804_0201;
    // Which byte of 32 bits each code looks at, and which bit of that byte.
    let (bytes, bit) = if picture.reversed {
        (
            _mm256_set_epi64x(0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE),
            _mm256_set1_epi64x(RISING_BITS.swap_bytes() as i64),
        )
    } else {
        (_mm256_set_epi64x(3 * EACH_BYTE, 2 * EACH_BYTE, EACH_BYTE, 0), _mm256_set1_epi64x(RISING_BITS as i64))
    };
    let mut codes = [_mm256_setzero_si256(); 8];
    for (plane, bits) in picture.planes.iter().enumerate().rev() {
        for part in 0..4 {
            let quarter = cast_ref::<_, [i32; 4]>(bits)[if picture.reversed { 3 - part } else { part }];
            let set =
                _mm256_cmpeq_epi8(_mm256_and_si256(_mm256_shuffle_epi8(_mm256_set1_epi32(quarter), bytes), bit), bit);
            let code = &mut codes[plane / 6 * 4 + part];
            *code = _mm256_sub_epi8(_mm256_add_epi8(*code, *code), set);
        }
    }
    codes[3] = _mm256_or_si256(codes[3], _mm256_set_epi64x(picture.summary as i64, 0, 0, 0));
    codes
}
