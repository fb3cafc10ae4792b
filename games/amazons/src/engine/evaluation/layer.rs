//! A layer's sums, for a position in each lane.

use arrayvec::ArrayVec;
use quadrille_search::Lanes;

use super::weights::Layer;

impl<const I: usize, const O: usize> Layer<I, O> {
    /// The sums, as `i32` in each lane's low half. Inputs are below 32,768, and come in runs of 4n.
    #[inline(always)]
    pub(super) fn sums<L: Lanes>(&self, runs: &[&[L]]) -> [L; O] {
        if const { L::COUNT == 1 } {
            return self.sums_of_one(runs);
        }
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
                    let four = self.weights[block * TOGETHER + offset].as_chunks::<4>().0[group];
                    let weights = L::splat(bytemuck::must_cast(four));
                    halves[offset] = halves[offset].plus_products(packed[group], weights);
                }
            }
            for offset in 0..TOGETHER.min(O) {
                let bias = L::splat(u64::from(self.biases[block * TOGETHER + offset] as u32));
                sums[block * TOGETHER + offset] =
                    halves[offset].plus_halves(halves[offset].shift_down(32)).plus_halves(bias);
            }
        }
        sums
    }

    /// With one position, the compiler's vectors can run along the inputs instead.
    #[inline(never)]
    fn sums_of_one<L: Lanes>(&self, runs: &[&[L]]) -> [L; O] {
        let mut inputs = [0; I];
        inputs
            .iter_mut()
            .zip(runs.iter().copied().flatten())
            .for_each(|(narrow, input)| *narrow = input.words()[0] as i16);
        std::array::from_fn(|output| {
            let products = inputs.iter().zip(&self.weights[output]).map(|(&x, &w)| i32::from(x) * i32::from(w));
            L::splat(u64::from(products.fold(self.biases[output], i32::wrapping_add) as u32))
        })
    }
}
