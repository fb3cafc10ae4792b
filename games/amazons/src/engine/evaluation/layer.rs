//! A layer's sums, for a position in each lane.

use quadrille_search::Lanes;

use super::weights::{Layer, Stack, UNIT_BITS, WEIGHT_BITS};

/// Puts each four numbers, which are from 0 to 65,535, into the quarters of a word.
#[inline(always)]
pub(super) fn pack<L: Lanes>(numbers: &[L], words: &mut [L]) {
    for (word, four) in words.iter_mut().zip(numbers.as_chunks::<4>().0) {
        *word = four[0].or(four[1].shift_up(16)).or(four[2].shift_up(32)).or(four[3].shift_up(48));
    }
}

impl<const I: usize, const O: usize> Layer<I, O> {
    /// The sums, as `i32` in each lane's low half, of inputs that [`pack`] has made into `i16`.
    #[inline(always)]
    pub(super) fn sums<L: Lanes>(&self, packed: &[L]) -> [L; O] {
        let packed = &packed[..I / 4];
        if const { L::COUNT == 1 } {
            return self.sums_of_one(packed);
        }
        // Enough independent sums to hide a multiplication's latency, and few enough to stay in registers.
        const TOGETHER: usize = 8;
        const { assert!(I.is_multiple_of(4) && (O < TOGETHER || O.is_multiple_of(TOGETHER))) };
        let mut sums = [L::splat(0); O];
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
    fn sums_of_one<L: Lanes>(&self, packed: &[L]) -> [L; O] {
        let inputs: [i16; I] = std::array::from_fn(|input| (packed[input / 4].words()[0] >> (input % 4 * 16)) as i16);
        std::array::from_fn(|output| {
            let products = inputs.iter().zip(&self.weights[output]).map(|(&x, &w)| i32::from(x) * i32::from(w));
            L::splat(u64::from(products.fold(self.biases[output], i32::wrapping_add) as u32))
        })
    }
}

impl<const I: usize, const U: usize> Stack<I, U> {
    /// The output, times 2 to the power of `WEIGHT_BITS + UNIT_BITS`.
    #[inline(always)]
    pub(super) fn output<L: Lanes>(&self, packed: &[L]) -> L {
        let mut units = self.hidden.sums(packed);
        for unit in &mut units {
            *unit = unit.activate(WEIGHT_BITS - UNIT_BITS, i16::MAX as u16);
        }
        let mut packed = [L::splat(0); U];
        pack(&units, &mut packed);
        self.output.sums(&packed)[0]
    }
}
