//! A dense layer. It learns on standardised inputs, and is rounded for the engine's raw ones.

use fastrand::Rng;
use quadrille_search::VectorPath;
use serde::{Deserialize, Serialize};

use super::matrix::Matrix;
use super::parameter::{Parameter, Stride};
use super::shape::LayerShape;

/// Where a clipped unit starts, so that most are active.
pub(super) const FIRST_BIAS: f32 = 0.3;

/// What turns one of the engine's whole numbers into an input.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Standard {
    mean: f32,
    scale: f32,
}

impl Standard {
    /// What brings each column of these rows to mean 0 and deviation 1.
    pub fn of_counts<'a>(columns: usize, rows: impl Iterator<Item = &'a [i16]>) -> Vec<Standard> {
        // Keeps a count that hardly varies here from being blown up.
        const LEAST_VARIANCE: f64 = 0.5;
        let (mut count, mut sums) = (0_f64, vec![[0.0; 2]; columns]);
        for row in rows {
            count += 1.0;
            for ([sum, squares], &number) in sums.iter_mut().zip(row) {
                (*sum, *squares) = (*sum + f64::from(number), *squares + f64::from(number).powi(2));
            }
        }
        let standard = |[mean, square]: [f64; 2]| Standard {
            mean: mean as f32,
            scale: (square - mean * mean).max(LEAST_VARIANCE).sqrt().recip() as f32,
        };
        sums.into_iter().map(|sums| standard(sums.map(|sum| sum / count.max(1.0)))).collect()
    }

    pub fn of_units(layer: &LayerShape) -> Vec<Standard> {
        vec![Standard { mean: 0.0, scale: layer.unit_scale().recip() }; layer.units]
    }
}

/// A layer in the engine's whole numbers.
pub struct Rounded {
    /// For each unit, for each input.
    pub weights: Vec<Vec<i32>>,
    pub biases: Vec<i32>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Layer {
    pub(super) shape: LayerShape,
    inputs: Vec<Standard>,
    /// A row for each input.
    pub(super) weights: Parameter,
    pub(super) biases: Parameter,
}

pub(super) struct Gradient {
    pub weights: Matrix,
    pub biases: Matrix,
}

impl Gradient {
    pub fn add(&mut self, path: VectorPath, other: &Gradient) {
        self.weights.add(path, &other.weights);
        self.biases.add(path, &other.biases);
    }
}

impl Layer {
    /// A linear layer starts at zero, so that a new network changes no evaluation before it has learned.
    pub(super) fn new(shape: LayerShape, inputs: Vec<Standard>, rng: &mut Rng) -> Layer {
        let is_clipped = shape.most_unit.is_some();
        let spread = if is_clipped { (3.0 / inputs.len() as f32).sqrt() } else { 0.0 };
        let weights = Parameter::random(inputs.len(), shape.units, spread, rng);
        let biases = Parameter::new(1, shape.units, || if is_clipped && shape.has_biases { FIRST_BIAS } else { 0.0 });
        Layer { shape, inputs, weights, biases }
    }

    /// Room for this many rows of inputs.
    pub(super) fn blank_inputs(&self, rows: usize) -> Matrix {
        Matrix::zeroed(rows, self.inputs.len())
    }

    /// A row of inputs for each of these rows of counts, which start at the column `first`.
    pub(super) fn standardised(&self, path: VectorPath, rows: &[&[i16]], first: usize) -> Matrix {
        let mut inputs = self.blank_inputs(rows.len());
        if rows.iter().all(|row| row.is_empty()) {
            return inputs;
        }
        // Padded copies take whole vectors, and fetching them first lets their cache misses overlap.
        let columns = inputs.columns();
        let mut counts = vec![0; rows.len() * columns];
        for (copy, row) in counts.chunks_mut(columns).zip(rows) {
            copy[first..][..row.len()].copy_from_slice(row);
        }
        let padded = self.inputs.iter().map(|input| (input.mean, input.scale)).chain(std::iter::repeat((0.0, 0.0)));
        let (means, scales): (Vec<f32>, Vec<f32>) = padded.take(columns).unzip();
        vectorised!(path, {
            for (row, counts) in counts.chunks(columns).enumerate() {
                for ((input, &count), (mean, scale)) in
                    inputs.row_mut(row).iter_mut().zip(counts).zip(means.iter().zip(&scales))
                {
                    *input = (f32::from(count) - mean) * scale;
                }
            }
        });
        inputs
    }

    /// A row of units for each row of inputs.
    pub(super) fn forward(&self, path: VectorPath, inputs: &Matrix) -> Matrix {
        self.clipped(path, self.sums(path, inputs))
    }

    pub(super) fn sums(&self, path: VectorPath, inputs: &Matrix) -> Matrix {
        let mut sums = Matrix::zeroed(inputs.rows(), self.shape.units);
        (0..sums.rows()).for_each(|row| sums.row_mut(row).copy_from_slice(self.biases.values.row(0)));
        sums.add_product(path, inputs, &self.weights.values);
        sums
    }

    pub(super) fn clipped(&self, path: VectorPath, mut sums: Matrix) -> Matrix {
        if let Some(ceiling) = self.shape.ceiling() {
            sums.clip(path, ceiling);
        }
        sums
    }

    /// The gradient, given the slopes at the units. Those become the slopes at the sums.
    pub(super) fn backward(&self, path: VectorPath, inputs: &Matrix, units: &Matrix, slopes: &mut Matrix) -> Gradient {
        if let Some(ceiling) = self.shape.ceiling() {
            slopes.unclip(path, units, ceiling);
        }
        let mut weights = Matrix::zeroed(self.inputs.len(), self.shape.units);
        weights.add_transposed_product(path, inputs, slopes);
        Gradient { weights, biases: slopes.row_sum(path) }
    }

    pub(super) fn descend(&mut self, path: VectorPath, gradient: &Gradient, stride: Stride) {
        vectorised!(path, {
            for input in 0..self.inputs.len() {
                self.weights.descend(input, gradient.weights.row(input), stride);
            }
            if self.shape.has_biases {
                self.biases.descend(0, gradient.biases.row(0), stride);
            }
            self.limit_weights();
        });
    }

    /// Keeps the weights within the engine's whole numbers.
    #[inline(always)]
    pub(super) fn limit_weights(&mut self) {
        for (input, standard) in self.inputs.iter().enumerate() {
            let most = self.shape.most_weight as f32 / (standard.scale * self.shape.sum_scale as f32);
            for weight in self.weights.values.row_mut(input) {
                *weight = weight.clamp(-most, most);
            }
        }
    }

    pub fn rounded(&self) -> Rounded {
        let weight = |input, unit| f64::from(self.weights.values.row(input)[unit]) * self.weight_scale(input);
        let of_unit = |unit| (0..self.inputs.len()).map(|input| weight(input, unit).round() as i32).collect();
        let weights: Vec<Vec<i32>> = (0..self.shape.units).map(of_unit).collect();
        let bias = |(weights, &bias): (&Vec<i32>, &f32)| {
            (f64::from(bias) * f64::from(self.shape.sum_scale) + self.bias_offset(weights)).round() as i32
        };
        Rounded { biases: weights.iter().zip(self.biases.values.row(0)).map(bias).collect(), weights }
    }

    /// The inverse of [`Layer::rounded`].
    pub fn set(&mut self, rounded: &Rounded) {
        for (unit, (weights, &bias)) in rounded.weights.iter().zip(&rounded.biases).enumerate() {
            for (input, &weight) in weights.iter().enumerate() {
                self.weights.values.row_mut(input)[unit] = (f64::from(weight) / self.weight_scale(input)) as f32;
            }
            let bias = (f64::from(bias) - self.bias_offset(weights)) / f64::from(self.shape.sum_scale);
            self.biases.values.row_mut(0)[unit] = bias as f32;
        }
    }

    fn weight_scale(&self, input: usize) -> f64 {
        f64::from(self.inputs[input].scale) * f64::from(self.shape.sum_scale)
    }

    /// The engine's bias also takes away the inputs' means, and makes the dropping of bits round to nearest.
    fn bias_offset(&self, weights: &[i32]) -> f64 {
        let at_means = weights.iter().zip(&self.inputs).map(|(&weight, input)| weight as f64 * f64::from(input.mean));
        f64::from((1 << self.shape.dropped_bits) / 2) - at_means.sum::<f64>()
    }
}
