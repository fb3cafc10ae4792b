//! The kernel for WebAssembly's 128-bit vectors.

use std::arch::wasm32::*;

use bytemuck::{cast, cast_ref};

use super::{Accumulator, HIDDEN, Network, Picture};

pub(super) fn evaluate(network: &Network, picture: &Picture, accumulator: &mut Accumulator) -> i32 {
    let codes = codes(picture);
    let old: &[v128; 16] = cast_ref(&accumulator.input);
    let mut changed = [0; 4];
    for part in 0..16 {
        changed[part / 4] |= u64::from(u8x16_bitmask(u8x16_ne(old[part], codes[part]))) << (part % 4 * 16);
    }
    let activations: [u32; 32] = cast(network.first_layer(accumulator, &cast(codes), changed));

    let mut hidden = network.head.hidden_bias;
    // Half of the layer at a time fits the registers. Each unit's sum is spread over two lanes.
    for (half, hidden) in hidden.chunks_exact_mut(HIDDEN / 2).enumerate() {
        let mut sums = [i32x4_splat(0); HIDDEN / 4];
        for (&four, weights) in activations.iter().zip(&network.head.weights) {
            let four = u16x8_extend_low_u8x16(u32x4_splat(four));
            let weights = &cast_ref::<_, [[[u8; 8]; HIDDEN / 4]; 2]>(weights)[half];
            for (sum, &weights) in sums.iter_mut().zip(weights) {
                let weights = i16x8_extend_low_i8x16(u64x2(u64::from_le_bytes(weights), 0));
                *sum = i32x4_add(*sum, i32x4_dot_i16x8(four, weights));
            }
        }
        for (unit, [low, high]) in hidden.iter_mut().zip(cast::<_, [[i32; 2]; HIDDEN / 2]>(sums)) {
            *unit += low + high;
        }
    }
    network.output(&hidden)
}

fn codes(picture: &Picture) -> [v128; 16] {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const RISING_BITS: u64 = 0x8040_2010_0804_0201;
    let bit = u64x2_splat(if picture.reversed { RISING_BITS.swap_bytes() } else { RISING_BITS });
    let mut codes = [u8x16_splat(0); 16];
    for (plane, &bits) in picture.planes.iter().enumerate().rev() {
        let bits: v128 = cast(if picture.reversed { bits.swap_bytes() } else { bits });
        for part in 0..8 {
            let bytes = u64x2(2 * part as u64 * EACH_BYTE, (2 * part as u64 + 1) * EACH_BYTE);
            let set = u8x16_eq(v128_and(u8x16_swizzle(bits, bytes), bit), bit);
            let code = &mut codes[plane / 6 * 8 + part];
            *code = u8x16_sub(u8x16_add(*code, *code), set);
        }
    }
    codes[7] = v128_or(codes[7], u64x2(0, picture.summary));
    codes
}
