//! The value network: one-hot inputs, 128 and 32 clipped units, and the log-odds of winning.
//!
//! All arithmetic is in whole numbers, so every vector path gives the same bits.

mod file;
mod kernel;

use bytemuck::{Pod, Zeroable};

/// The points of a picture, and a few summaries after them.
pub const SLOTS: usize = 128;
/// A point's code is eight times its distance class, plus its free segments modulo 8.
pub const POINT_CODES: usize = 56;
/// A point's second code has a bit for each of four directions that is drawn.
pub const SEGMENT_CODES: usize = 16;
/// One row of weights for each code of each slot. The rows of code 0 are zero.
pub const ROWS: usize = SLOTS * (POINT_CODES + SEGMENT_CODES);
/// Units in the first layer.
pub const WIDTH: usize = 128;
/// Units in the second layer.
pub const HIDDEN: usize = 32;

/// The first layer's sums that mean 1. Activations are half of a sum, so they fit 7 bits.
pub const FIRST_SCALE: i32 = 254;
/// The second layer's weight that means 1.
pub const WEIGHT_SCALE: i32 = 64;
/// The second layer's sum that means 1. Its activations are clipped at twice that.
pub const HIDDEN_SCALE: i32 = FIRST_SCALE / 2 * WEIGHT_SCALE;
/// The output weight that means 1.
pub const OUTPUT_SCALE: i32 = 256;

/// What the network sees of a position, with the mover attacking upward: two codes for each slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Input(pub [u8; 2 * SLOTS]);

impl Input {
    /// The row of weights for a code at a place in the input.
    #[inline(always)]
    pub fn row(place: usize, code: u8) -> usize {
        let first =
            if place < SLOTS { place * POINT_CODES } else { SLOTS * POINT_CODES + (place - SLOTS) * SEGMENT_CODES };
        first + usize::from(code)
    }
}

/// An [`Input`] before its bits are gathered into codes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Picture {
    /// Six planes for the bits of the point codes, then four for the segment codes. Little-endian.
    pub planes: [u128; 10],
    /// The planes are upside down: slot 0 is bit 127.
    pub reversed: bool,
    /// The point codes of the last eight slots, lowest byte first, added to what the planes say.
    pub summary: u64,
}

/// The weights from one code to the first layer, two in a word: 256 times an odd unit's, plus the even one's, plus 128.
/// Such words are added up as they are, which is quicker than widening each byte.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row([i16; WIDTH / 2]);

impl Row {
    const ZERO: Row = Row([128; WIDTH / 2]);

    /// From a weight for each unit.
    pub fn new(weights: [i8; WIDTH]) -> Row {
        Row(std::array::from_fn(|pair| 256 * i16::from(weights[2 * pair + 1]) + (i16::from(weights[2 * pair]) + 128)))
    }

    /// The inverse of [`Row::new`].
    #[cfg(any(test, feature = "training"))]
    pub fn weights(&self) -> [i8; WIDTH] {
        std::array::from_fn(|unit| ((self.0[unit / 2] ^ 128) >> (unit % 2 * 8)) as i8)
    }
}

/// The weights after the rows.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// The first layer's biases.
    pub first_bias: [i16; WIDTH],
    /// For each group of four activations, each second-layer unit's four weights.
    pub weights: [[[i8; 4]; HIDDEN]; WIDTH / 4],
    /// The second layer's biases.
    pub hidden_bias: [i32; HIDDEN],
    /// The output weights.
    pub output: [i32; HIDDEN],
}

/// A quantised value network.
#[derive(Clone)]
pub struct Network {
    /// Indexed by [`Input::row`].
    pub rows: Box<[Row; ROWS]>,
    /// The rest of the weights.
    pub head: Box<Head>,
}

/// The first layer's sums for the last input seen. A similar input needs only its differences added.
#[derive(Clone, Copy)]
pub(crate) struct Accumulator {
    input: Input,
    /// 256 times each odd unit's sum, plus the even one's, wrapping round.
    pairs: [i16; WIDTH / 2],
    odd_units: [i16; WIDTH / 2],
}

impl Network {
    /// A network that calls every position even.
    pub fn zeroed() -> Network {
        let mut network = Network { rows: bytemuck::zeroed_box(), head: bytemuck::zeroed_box() };
        network.rows.fill(Row::ZERO);
        network
    }

    pub(crate) fn accumulator(&self) -> Accumulator {
        let biases: [[i16; 2]; WIDTH / 2] = bytemuck::cast(self.head.first_bias);
        let pairs = biases.map(|[even, odd]| even.wrapping_add(odd << 8));
        Accumulator { input: Input::zeroed(), pairs, odd_units: biases.map(|[_, odd]| odd) }
    }
}

#[cfg(test)]
mod tests {
    use quadrille_search::{Kernel, Lanes, VectorPath};

    use super::*;

    fn random_network(rng: &mut fastrand::Rng) -> Network {
        let mut network = Network::zeroed();
        for place in 0..2 * SLOTS {
            for code in 1..if place < SLOTS { POINT_CODES } else { SEGMENT_CODES } {
                network.rows[Input::row(place, code as u8)] = Row::new([(); WIDTH].map(|()| rng.i8(-20..=20)));
            }
        }
        network.head.first_bias.fill_with(|| rng.i16(0..200));
        network.head.weights.as_flattened_mut().as_flattened_mut().fill_with(|| rng.i8(..));
        network.head.hidden_bias.fill_with(|| rng.i32(-5000..5000));
        network.head.output.fill_with(|| rng.i32(-1000..1000));
        network
    }

    fn random_picture(rng: &mut fastrand::Rng) -> Picture {
        let reversed = rng.bool();
        let mut planes = [0; 10].map(|_| if reversed { rng.u128(..) << 7 } else { rng.u128(..) >> 7 });
        // There is no distance class 7.
        planes[5] &= !planes[4];
        let summary = (0..7).fold(0, |summary, _| (summary | rng.u64(..POINT_CODES as u64)) << 8);
        Picture { planes: planes.map(u128::to_le), reversed, summary }
    }

    /// The input and the output, worked out code by code and unit by unit.
    fn plainly(network: &Network, picture: &Picture) -> (Input, f32) {
        let mut input = Input::zeroed();
        input.0[SLOTS - 8..SLOTS].copy_from_slice(&picture.summary.to_le_bytes());
        for (plane, bits) in picture.planes.map(u128::from_le).iter().enumerate() {
            let bits = if picture.reversed { bits.reverse_bits() } else { *bits };
            (0..SLOTS).for_each(|slot| input.0[plane / 6 * SLOTS + slot] |= ((bits >> slot) as u8 & 1) << (plane % 6));
        }
        let Head { first_bias, weights, hidden_bias: mut hidden, output } = *network.head;
        let row = |(place, &code)| network.rows[Input::row(place, code)].weights();
        let rows = Vec::from_iter(input.0.iter().enumerate().map(row));
        for unit in 0..WIDTH {
            let sum = rows.iter().fold(i32::from(first_bias[unit]), |sum, row| sum + i32::from(row[unit]));
            for (hidden, weights) in hidden.iter_mut().zip(weights[unit / 4]) {
                *hidden += sum.clamp(0, FIRST_SCALE) / 2 * i32::from(weights[unit % 4]);
            }
        }
        let sum: i32 = hidden.iter().zip(output).map(|(&unit, weight)| unit.clamp(0, 2 * HIDDEN_SCALE) * weight).sum();
        (input, sum as f32 / (HIDDEN_SCALE * OUTPUT_SCALE) as f32)
    }

    #[test]
    fn every_path_and_every_history_gives_the_same_bits() {
        struct Check(VectorPath);
        impl Kernel for Check {
            type Output = ();

            fn run<L: Lanes>(self) {
                let mut rng = fastrand::Rng::with_seed(1);
                let network = random_network(&mut rng);
                let mut used = network.accumulator();
                for _ in 0..300 {
                    let picture = random_picture(&mut rng);
                    let output = network.evaluate::<L>(&picture, &mut used);
                    assert_eq!((used.input, output), plainly(&network, &picture), "{:?}", self.0);
                }
            }
        }
        VectorPath::available().for_each(|path| path.run(Check(path)));
    }

    #[test]
    fn a_file_reads_back_unless_it_is_damaged() {
        let bytes = random_network(&mut fastrand::Rng::with_seed(2)).to_bytes();
        assert_eq!(Network::from_bytes(&bytes).unwrap().to_bytes(), bytes);
        for length in [0, 3, 20, bytes.len() - 1] {
            assert!(Network::from_bytes(&bytes[..length]).is_err());
        }
        let mut damaged = bytes;
        damaged[5000] ^= 1;
        assert!(Network::from_bytes(&damaged).is_err());
    }
}
