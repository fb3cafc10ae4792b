//! A network of any [`Shape`] in floating point, and how it learns.
//!
//! A batch is cut into chunks of a fixed size, whose slopes are added in their order. So the result does not depend on
//! the number of threads.

/// Runs a kernel, compiled for the instructions of a vector path. What it calls must be inlined.
macro_rules! vectorised {
    ($path:expr, $kernel:expr) => {
        $crate::network::run(
            $path,
            #[inline(always)]
            || $kernel,
        )
    };
}

mod baseline;
mod layer;
mod matrix;
mod parameter;
mod pass;
mod set;
mod shape;
mod table;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use layer::Standard;
pub use layer::{Layer, Rounded};
use matrix::Matrix;
use parameter::Stride;
use pass::{Pass, Slopes};
use quadrille_search::VectorPath;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
pub use set::SetLayer;
pub use shape::{LayerShape, Loss, Sample, Set, SetShape, Shape, SlotShape, TableShape};
use table::Table;

/// The samples whose units and slopes fit the fastest cache together.
const CHUNK: usize = 64;
/// Adam's running means start at zero, which would make the first steps too long.
const WARM_UP_STEPS: f32 = 200.0;
const DECAY: f32 = 0.01;

/// The bound makes the closure one that is only called once. Any other is entered through a shim, which is not always
/// inlined and then lacks the path's instructions.
#[inline(always)]
fn run(path: VectorPath, kernel: impl FnOnce()) {
    path.run(kernel);
}

/// The parts are those of its [`Shape`].
#[derive(Clone, Deserialize, Serialize)]
pub struct Network {
    pub table: Option<Table>,
    pub sets: Vec<SetLayer>,
    pub stack: Vec<Layer>,
    pub baseline: Option<Layer>,
    shape: Shape,
    steps: u64,
}

impl Network {
    /// A network whose output is 0, with its counts standardised for samples like these.
    pub fn new(shape: Shape, samples: &[&Sample], rng: &mut Rng) -> Network {
        let counts = Standard::of_counts(shape.counts, samples.iter().map(|sample| &*sample.counts));
        let mut inputs: Vec<_> = shape.table.iter().flat_map(|table| Standard::of_units(&table.layer)).collect();
        inputs.extend(&counts);
        let (mut sets, mut stack) = (Vec::new(), Vec::new());
        for (number, set) in shape.sets.iter().enumerate() {
            sets.push(SetLayer::new(set, samples.iter().map(|sample| &sample.sets[number]), rng));
            inputs.extend(Standard::of_units(&set.layer));
        }
        for layer in &shape.stack {
            stack.push(Layer::new(*layer, std::mem::replace(&mut inputs, Standard::of_units(layer)), rng));
        }
        let table = shape.table.as_ref().map(|table| Table::new(table, rng));
        let baseline = shape.baseline.map(|layer| Layer::new(layer, counts, rng));
        Network { table, sets, stack, baseline, shape, steps: 0 }
    }

    /// The sum of the squared errors.
    pub fn squared_error(&self, path: VectorPath, samples: &[&Sample]) -> f32 {
        let errors = samples.par_chunks(CHUNK).map(|chunk| Pass::forward(self, path, chunk).squared_error());
        errors.collect::<Vec<_>>().iter().sum()
    }

    /// Fits the baseline, if there is one, to some of these samples.
    pub fn fit_baseline(&mut self, path: VectorPath, rounds: &[&[Sample]], rate: f32) {
        const ENOUGH_SAMPLES: usize = 50_000;
        if let Some(layer) = &mut self.baseline {
            let step = 1 + rounds.iter().map(|samples| samples.len()).sum::<usize>() / ENOUGH_SAMPLES;
            let samples: Vec<_> = rounds.iter().copied().flatten().step_by(step).collect();
            baseline::fit(layer, path, self.shape.counts, &samples, rate);
        }
    }

    /// Takes one step on a batch. The baseline stays as it is.
    pub fn learn(&mut self, path: VectorPath, batch: &[&Sample], rate: f32) {
        let transposed = self.transposed_stack();
        let of_chunk = |chunk| Pass::forward(self, path, chunk).backward(path, &transposed);
        let slopes: Vec<Slopes> = batch.par_chunks(CHUNK).map(of_chunk).collect();
        let (lessons, gradients): (Vec<_>, Vec<_>) =
            slopes.into_iter().map(|it| (it.table, (it.sets, it.stack))).unzip();

        self.steps += 1;
        let stride = Stride { rate: rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0), decay: DECAY };
        let move_layers = || {
            let sum = gradients.into_iter().reduce(|(mut sets, mut stack), more| {
                sets.iter_mut().zip(&more.0).for_each(|(sum, gradient)| sum.add(path, gradient));
                stack.iter_mut().zip(&more.1).for_each(|(sum, gradient)| sum.add(path, gradient));
                (sets, stack)
            });
            let (sets, stack) = sum.unwrap_or_default();
            self.sets.iter_mut().zip(&sets).for_each(|(layer, gradient)| layer.descend(path, gradient, stride));
            self.stack.iter_mut().zip(&stack).for_each(|(layer, gradient)| layer.descend(path, gradient, stride));
        };
        match &mut self.table {
            Some(table) => {
                let lessons: Vec<_> = lessons.iter().flatten().collect();
                rayon::join(move_layers, || table.descend(path, &lessons, stride));
            }
            None => move_layers(),
        }
    }

    /// The weights that carry slopes back through each layer of the stack.
    fn transposed_stack(&self) -> Vec<Matrix> {
        self.stack.iter().map(|layer| layer.weights.values.transposed(layer.shape.units)).collect()
    }
}
