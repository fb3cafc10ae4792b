//! The kernel for AVX-512 with VNNI.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::{Accumulator, Network, Picture};

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vnni,bmi1,bmi2")]
pub(super) fn evaluate(network: &Network, picture: &Picture, accumulator: &mut Accumulator) -> i32 {
    let zero = _mm512_setzero_si512();
    let mut codes = [zero; 4];
    for (plane, bits) in picture.planes.iter().enumerate() {
        let (first, bit) = (plane / 6 * 2, _mm512_set1_epi8(1 << (plane % 6)));
        codes[first] = _mm512_mask_add_epi8(codes[first], *bits as u64, codes[first], bit);
        codes[first + 1] = _mm512_mask_add_epi8(codes[first + 1], (bits >> 64) as u64, codes[first + 1], bit);
    }
    if picture.reversed {
        let backward = cast(std::array::from_fn::<u8, 64, _>(|place| 63 - place as u8));
        let reverse = |codes| _mm512_permutexvar_epi8(backward, codes);
        codes = [reverse(codes[1]), reverse(codes[0]), reverse(codes[3]), reverse(codes[2])];
    }
    codes[1] = _mm512_or_si512(codes[1], _mm512_maskz_set1_epi64(1 << 7, picture.summary as i64));

    let old: &[__m512i; 4] = cast_ref(&accumulator.input);
    let mut changed = [0; 4];
    for word in 0..4 {
        changed[word] = _mm512_cmpneq_epi8_mask(old[word], codes[word]);
    }
    let activations: [i32; 32] = cast(network.first_layer(accumulator, &cast(codes), changed));

    // Four chains for each half of the layer hide the multiplication's latency.
    let mut chains = [[zero; 2]; 4];
    chains[0] = cast(network.head.hidden_bias);
    for (fours, weights) in activations.as_chunks::<4>().0.iter().zip(network.head.weights.as_chunks::<4>().0) {
        for (chain, (&four, &weights)) in chains.iter_mut().zip(fours.iter().zip(weights)) {
            let (four, weights) = (_mm512_set1_epi32(four), cast::<_, [__m512i; 2]>(weights));
            *chain = [_mm512_dpbusd_epi32(chain[0], four, weights[0]), _mm512_dpbusd_epi32(chain[1], four, weights[1])];
        }
    }
    let total = |half: usize| {
        _mm512_add_epi32(
            _mm512_add_epi32(chains[0][half], chains[1][half]),
            _mm512_add_epi32(chains[2][half], chains[3][half]),
        )
    };
    network.output(&cast([total(0), total(1)]))
}
