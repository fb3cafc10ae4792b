//! From a picture to the network's output, on any vector path.
#![allow(clippy::needless_range_loop, reason = "only part of each array is used, by the vectors' width")]

use std::hint::black_box;

use bytemuck::{Pod, Zeroable, bytes_of, cast};
use quadrille_search::{Lanes, MOST_LANES, outlined};

use super::{Accumulator, FIRST_SCALE, HIDDEN, HIDDEN_SCALE, Input, Network, OUTPUT_SCALE, Picture, SLOTS, WIDTH};

impl Picture {
    /// The points within this turn that are not fresh.
    #[inline(always)]
    pub fn bounces(&self) -> u32 {
        let [ones, twos, fours, near, further, far, ..] = self.planes;
        ((ones | twos | fours) & near & !further & !far).count_ones()
    }

    /// A plane's bits for the slots whose codes fill one vector.
    #[inline(always)]
    fn chosen<L: Lanes>(&self, plane: usize, part: usize) -> u64 {
        let mut chosen = [0; 8];
        chosen[..L::COUNT].copy_from_slice(&bytes_of(&self.planes[plane])[part * L::COUNT..][..L::COUNT]);
        u64::from_le_bytes(chosen)
    }

    /// Gathers each slot's bits into its codes.
    #[inline(always)]
    pub fn input<L: Lanes>(&self) -> Input {
        let (mut input, parts) = (Input::zeroed(), SLOTS / size_of::<L>());
        for part in 0..parts {
            // A compiler for WebAssembly would keep a loop over the planes.
            macro_rules! gathered {
                ($($plane:literal)*) => {
                    L::splat(0)$(.plus_in_bytes(self.chosen::<L>($plane, part), 1 << ($plane % 6)))*
                };
            }
            gathered!(0 1 2 3 4 5).store(&mut input, part);
            gathered!(6 7 8 9).store(&mut input, parts + part);
        }
        if self.reversed {
            let forward = input;
            for part in 0..2 * parts {
                L::load(&forward, part ^ (parts - 1)).reversed_bytes().store(&mut input, part);
            }
        }
        let mut summary = [0; MOST_LANES];
        summary[L::COUNT - 1] = self.summary.to_le();
        L::load(&input, parts - 1).or(L::load(&summary, 0)).store(&mut input, parts - 1);
        input
    }
}

impl Network {
    /// The mover's log-odds of winning.
    #[inline(always)]
    pub(crate) fn evaluate<L: Lanes>(&self, picture: &Picture, accumulator: &mut Accumulator) -> f32 {
        outlined!(L, {
            let activations = self.first_layer::<L>(accumulator, &picture.input::<L>());
            let mut output = 0i32;
            // Kept in memory, an activation reaches every lane by a load, which is cheaper than shuffling it there.
            for (unit, weight) in self.second_layer::<L>(black_box(&cast(activations))).iter().zip(&self.head.output) {
                output = output.wrapping_add(weight.wrapping_mul((*unit).clamp(0, 2 * HIDDEN_SCALE)));
            }
            output as f32 / (HIDDEN_SCALE * OUTPUT_SCALE) as f32
        })
    }

    /// Brings the sums up to date with the codes that changed, and returns the activations.
    #[inline(always)]
    fn first_layer<L: Lanes>(&self, accumulator: &mut Accumulator, input: &Input) -> [u8; WIDTH] {
        // The compiler makes vector code of the loops over units.
        let Accumulator { mut pairs, mut odd_units, .. } = *accumulator;
        for half in 0..2 {
            let low = differing::<L>(input, &accumulator.input, 2 * half);
            let high = differing::<L>(input, &accumulator.input, 2 * half + 1);
            let mut bits = u128::from(high) << 64 | u128::from(low);
            while bits != 0 {
                let place = half * SLOTS + bits.trailing_zeros() as usize % SLOTS;
                bits &= bits - 1;
                let old = &self.rows[Input::row(place, accumulator.input.0[place])].0;
                let new = &self.rows[Input::row(place, input.0[place])].0;
                for pair in 0..WIDTH / 2 {
                    pairs[pair] = pairs[pair].wrapping_add(new[pair]).wrapping_sub(old[pair]);
                    odd_units[pair] = odd_units[pair].wrapping_add(new[pair] >> 8).wrapping_sub(old[pair] >> 8);
                }
            }
        }
        *accumulator = Accumulator { input: *input, pairs, odd_units };
        let mut activations = [0; WIDTH / 2];
        for pair in 0..WIDTH / 2 {
            let [even, odd] = [pairs[pair].wrapping_sub(odd_units[pair] << 8), odd_units[pair]];
            let [even, odd] = [even.clamp(0, FIRST_SCALE as i16), odd.clamp(0, FIRST_SCALE as i16)];
            activations[pair] = (even >> 1 | odd >> 1 << 8).to_le();
        }
        cast(activations)
    }

    #[inline(always)]
    fn second_layer<L: Lanes>(&self, activations: &[[u8; 4]; WIDTH / 4]) -> [i32; HIDDEN] {
        let (parts, mut sums) = (HIDDEN / 2 / L::COUNT, [L::splat(0); HIDDEN / 2]);
        // The widest vectors keep several chains of sums, to hide a multiplication's latency.
        let chains = if L::COUNT == MOST_LANES { 4 } else { 1 };
        if L::COUNT == MOST_LANES {
            for round in 0..WIDTH / 4 / chains {
                for chain in 0..chains {
                    self.add_group(&mut sums[chain * parts..][..parts], activations, round * chains + chain);
                }
            }
        } else {
            // Half of the groups are zero, and narrower vectors gain by skipping them.
            let mut active = 0;
            for half in 0..2 {
                let bytes = differing::<L>(activations, &[0u8; WIDTH], half);
                let pairs = bytes | bytes >> 1;
                active |= ((pairs | pairs >> 2) & 0x1111_1111_1111_1111) << half;
            }
            while active != 0 {
                let bit = active.trailing_zeros() as usize;
                self.add_group(&mut sums[..parts], activations, bit / 4 + bit % 2 * 16);
                active &= active - 1;
            }
        }
        let mut hidden = self.head.hidden_bias;
        for sum in 0..chains * parts {
            L::load(&hidden, sum % parts).plus_halves(sums[sum]).store(&mut hidden, sum % parts);
        }
        hidden
    }

    #[inline(always)]
    fn add_group<L: Lanes>(&self, sums: &mut [L], activations: &[[u8; 4]; WIDTH / 4], group: usize) {
        for part in 0..sums.len() {
            sums[part] = sums[part].plus_byte_products(activations[group], L::load(&self.head.weights[group], part));
        }
    }
}

/// A bit for each byte that differs, in one stretch of 64 bytes.
#[inline(always)]
fn differing<L: Lanes>(one: &impl Pod, other: &impl Pod, stretch: usize) -> u64 {
    let (parts, mut bits) = (64 / size_of::<L>(), 0);
    for offset in 0..parts {
        let part = stretch * parts + offset;
        bits |= L::load(one, part).differing_bytes(L::load(other, part)) << (offset * size_of::<L>());
    }
    bits
}
