//! The kernel for any processor, which the vector kernels must match.

use super::{Accumulator, Input, Network, Picture, SLOTS};

/// Each bit of the index as a byte of its own.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | (bits & 1) as u64;
        bits += 1;
    }
    table
};

impl Picture {
    pub fn input(&self) -> Input {
        let mut input = Input([0; 2 * SLOTS]);
        for (codes, planes) in input.0.chunks_exact_mut(SLOTS).zip(self.planes.chunks(6)) {
            let mut groups = [0u64; SLOTS / 8];
            for (bit, plane) in planes.iter().enumerate() {
                for (group, bits) in groups.iter_mut().zip(plane.to_le_bytes()) {
                    *group |= SPREAD[usize::from(bits)] << bit;
                }
            }
            for (codes, group) in codes.chunks_exact_mut(8).zip(groups) {
                codes.copy_from_slice(&group.to_le_bytes());
            }
            if self.reversed {
                codes.reverse();
            }
        }
        for (code, summary) in input.0[SLOTS - 8..SLOTS].iter_mut().zip(self.summary.to_le_bytes()) {
            *code |= summary;
        }
        input
    }
}

pub(super) fn evaluate(network: &Network, picture: &Picture, accumulator: &mut Accumulator) -> i32 {
    let input = picture.input();
    let mut changed = [0; 4];
    for (place, (old, new)) in accumulator.input.0.iter().zip(&input.0).enumerate() {
        changed[place / 64] |= u64::from(old != new) << (place % 64);
    }
    let activations = network.first_layer(accumulator, &input, changed);
    let mut hidden = network.head.hidden_bias;
    for (four, weights) in activations.as_chunks::<4>().0.iter().zip(&network.head.weights) {
        for (sum, weights) in hidden.iter_mut().zip(weights) {
            *sum += four.iter().zip(weights).map(|(&unit, &weight)| i32::from(unit) * i32::from(weight)).sum::<i32>();
        }
    }
    network.output(&hidden)
}
