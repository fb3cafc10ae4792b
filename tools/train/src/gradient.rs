//! Back-propagation. The first layer runs on the rounded weights, so training sees what play will.

use bytemuck::Zeroable;
use quadrille_search::VectorPath;
use quadrille_soccer::training::*;

use crate::model::{FloatHead, Model, Vector, add};
use crate::self_play::Sample;

/// Samples whose first-layer slopes fit the fastest cache together.
const CHUNK: usize = 64;

#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
pub struct Aligned(pub Vector);

/// The slope of the summed cross-entropy.
#[derive(Zeroable)]
pub struct Gradient {
    pub rows: [Aligned; ROWS],
    pub touched: [bool; ROWS],
    pub head: FloatHead,
}

pub struct Learner {
    pub model: Box<Model>,
    pub network: Network,
    gradient: Box<Gradient>,
}

impl Learner {
    pub fn new(model: Box<Model>) -> Learner {
        let mut network = Network::zeroed();
        model.quantise(&mut network);
        Learner { model, network, gradient: bytemuck::zeroed_box() }
    }

    /// Takes one step on a batch, and returns the mean squared error in the chances before it.
    #[allow(unsafe_code, reason = "enters code compiled for vector instructions")]
    pub fn learn(&mut self, path: VectorPath, batch: &[Sample], rate: f32) -> f32 {
        match path {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the path promises these instructions.
            path if path.has_avx512() => unsafe { self.learn_avx512(batch, rate) },
            _ => self.learn_portable(batch, rate),
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
    fn learn_avx512(&mut self, batch: &[Sample], rate: f32) -> f32 {
        self.learn_portable(batch, rate)
    }

    #[inline(always)]
    fn learn_portable(&mut self, batch: &[Sample], rate: f32) -> f32 {
        let weights = &self.model.head().weights;
        let by_input: [[f32; HIDDEN]; WIDTH] =
            std::array::from_fn(|input| std::array::from_fn(|unit| weights[unit][input]));
        let mut error = 0.0;
        let mut slopes = [Aligned([0.0; WIDTH]); CHUNK];
        for chunk in batch.chunks(CHUNK) {
            for (sample, slope) in chunk.iter().zip(&mut slopes) {
                error += self.propagate(sample, &by_input, &mut slope.0);
            }
            // Slot by slot, the few rows in use stay in the cache.
            for place in 0..2 * SLOTS {
                for (sample, slope) in chunk.iter().zip(&slopes).filter(|(sample, _)| sample.input[place] != 0) {
                    let row = Input::row(place, sample.input[place]);
                    add(&mut self.gradient.rows[row].0, 1.0, &slope.0);
                    self.gradient.touched[row] = true;
                }
            }
        }
        self.model.descend(&mut self.gradient, rate);
        self.model.quantise(&mut self.network);
        error / batch.len() as f32
    }

    /// Adds a sample to the head's gradient, writes the slope at the first layer, and returns the squared error.
    #[inline(always)]
    fn propagate(&mut self, sample: &Sample, by_input: &[[f32; HIDDEN]; WIDTH], slope: &mut Vector) -> f32 {
        let mut sums = self.network.head.first_bias;
        for (place, &code) in sample.input.iter().enumerate() {
            for (sum, weight) in sums.iter_mut().zip(&self.network.rows[Input::row(place, code)].0) {
                *sum = sum.wrapping_add((*weight).into());
            }
        }
        let mut first = [0.0; WIDTH];
        for (activation, sum) in first.iter_mut().zip(sums) {
            *activation = f32::from(sum.clamp(0, FIRST_SCALE as i16) & !1) * (1.0 / FIRST_SCALE as f32);
        }
        let (head, gradient) = (self.model.head(), &mut self.gradient.head);
        let mut hidden = head.hidden_bias;
        for (activation, weights) in first.iter().zip(by_input) {
            add(&mut hidden, *activation, weights);
        }
        let odds: f32 = hidden.iter().zip(&head.output).map(|(unit, weight)| unit.clamp(0.0, 2.0) * weight).sum();
        let miss = 1.0 / (1.0 + (-odds).exp()) - sample.chance;

        let mut back = [0.0; WIDTH];
        for (unit, sum) in hidden.into_iter().enumerate() {
            gradient.output[unit] += miss * sum.clamp(0.0, 2.0);
            if 0.0 < sum && sum < 2.0 {
                let unit_slope = miss * head.output[unit];
                gradient.hidden_bias[unit] += unit_slope;
                add(&mut gradient.weights[unit], unit_slope, &first);
                add(&mut back, unit_slope, &head.weights[unit]);
            }
        }
        for unit in 0..WIDTH {
            slope[unit] = if (0 < sums[unit]) & (sums[unit] < FIRST_SCALE as i16) { back[unit] } else { 0.0 };
        }
        add(&mut gradient.first_bias, 1.0, slope);
        miss * miss
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance depends on one slot's code; another slot is noise.
    fn train(path: VectorPath) -> (f32, f32, Vec<u8>) {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut learner = Learner::new(Model::random(&mut rng));
        let sample = |_| {
            let mut input = [0; 2 * SLOTS];
            (input[3], input[SLOTS + 9]) = (rng.u8(8..10), rng.u8(..16));
            Sample { input, chance: if input[3] == 8 { 0.9 } else { 0.2 } }
        };
        let batch: Vec<_> = (0..64).map(sample).collect();
        let errors: Vec<_> = (0..150).map(|_| learner.learn(path, &batch, 0.05)).collect();
        (errors[0], errors[149], learner.network.to_bytes())
    }

    #[test]
    fn learning_removes_the_error_alike_on_every_path() {
        let (before, after, network) = train(VectorPath::PORTABLE);
        assert!(before > 0.1 && after < 0.005, "{before} became {after}");
        assert!(train(VectorPath::in_use()).2 == network);
    }
}
