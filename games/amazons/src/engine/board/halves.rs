//! A layer's sums on any vector path that multiplies pairs of `i16`.

use arrayvec::ArrayVec;

use super::lanes::Lanes;
use crate::engine::evaluation::Layer;

/// Arithmetic on the two `i32` halves of each lane.
pub(super) trait Halves: Lanes {
    /// Adds the products of four pairs of `i16`, two to each half.
    fn plus_products(self, inputs: Self, weights: Self) -> Self;
    fn plus_halves(self, other: Self) -> Self;
}

#[inline(always)]
pub(super) fn sums_of<L: Halves, const I: usize, const O: usize>(runs: &[&[L]], layer: &Layer<I, O>) -> [L; O] {
    // Enough independent sums to hide a multiplication's latency, and few enough to stay in registers.
    const TOGETHER: usize = 8;
    const { assert!(I.is_multiple_of(4) && (O < TOGETHER || O.is_multiple_of(TOGETHER))) };
    let mut sums = [L::splat(0); O];
    let mut packed = ArrayVec::<L, I>::new();
    for run in runs {
        for four in run.as_chunks::<4>().0 {
            packed.push(four[0].or(four[1].shift_up(16)).or(four[2].shift_up(32)).or(four[3].shift_up(48)));
        }
    }
    let packed = &packed[..I / 4];
    for block in 0..O.div_ceil(TOGETHER) {
        let mut halves = [L::splat(0); TOGETHER];
        for group in 0..I / 4 {
            for offset in 0..TOGETHER.min(O) {
                let four = layer.weights[block * TOGETHER + offset].as_chunks::<4>().0[group];
                let weights = L::splat(bytemuck::must_cast(four));
                halves[offset] = halves[offset].plus_products(packed[group], weights);
            }
        }
        for offset in 0..TOGETHER.min(O) {
            let bias = L::splat(u64::from(layer.biases[block * TOGETHER + offset] as u32));
            sums[block * TOGETHER + offset] =
                halves[offset].plus_halves(halves[offset].shift_down(32)).plus_halves(bias);
        }
    }
    sums
}
