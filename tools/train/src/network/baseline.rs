//! Fits the baseline by least squares. Its counts are so alike that Adam would need thousands of steps.

use quadrille_search::VectorPath;
use rayon::prelude::*;

use super::layer::Layer;
use super::matrix::Matrix;
use super::shape::Sample;

const CHUNK: usize = 256;
/// At a learning rate of 1, the old weights count for as much as this many samples.
const INERTIA: f64 = 0.05;

/// The inputs for each sample, and the blend of the two functions.
pub fn forward(layer: &Layer, path: VectorPath, samples: &[&Sample]) -> (Matrix, Vec<f32>) {
    let inputs = layer.standardised(path, &Vec::from_iter(samples.iter().map(|sample| &*sample.counts)), 0);
    let units = layer.forward(path, &inputs);
    let blend =
        |(row, Sample { blend, .. }): (usize, &&Sample)| (1.0 - blend) * units.row(row)[0] + blend * units.row(row)[1];
    (inputs, samples.iter().enumerate().map(blend).collect())
}

/// Moves to the weights that best fit the samples without straying far, the less so the lower the rate.
pub fn fit(layer: &mut Layer, path: VectorPath, counts: usize, samples: &[&Sample], rate: f32) {
    // Each function's weights, then its bias.
    let unknowns = 2 * (counts + 1);
    let products = samples.par_chunks(CHUNK).map(|samples| {
        let (inputs, outputs) = forward(layer, path, samples);
        let mut terms = Matrix::zeroed(samples.len(), unknowns + 1);
        for (row, (sample, output)) in samples.iter().zip(outputs).enumerate() {
            for (terms, share) in terms.row_mut(row).chunks_mut(counts + 1).zip([1.0 - sample.blend, sample.blend]) {
                terms.iter_mut().zip(inputs.row(row)).for_each(|(term, input)| *term = share * input);
                terms[counts] = share;
            }
            terms.row_mut(row)[unknowns] = sample.target - output;
        }
        let mut products = Matrix::zeroed(unknowns, unknowns + 1);
        products.add_transposed_product(path, &terms, &terms);
        products
    });
    // The normal equations for the change, each with its right-hand side last.
    let mut equations = vec![vec![0.0; unknowns + 1]; unknowns];
    for products in products.collect::<Vec<_>>() {
        for (row, equation) in equations.iter_mut().enumerate() {
            equation.iter_mut().zip(products.row(row)).for_each(|(sum, &product)| *sum += f64::from(product));
        }
    }
    (0..unknowns).for_each(|unknown| equations[unknown][unknown] += INERTIA / f64::from(rate.max(f32::MIN_POSITIVE)));
    for (unknown, change) in solve(equations).into_iter().enumerate() {
        let (function, input) = (unknown / (counts + 1), unknown % (counts + 1));
        let row = if input < counts { layer.weights.values.row_mut(input) } else { layer.biases.values.row_mut(0) };
        row[function] += change as f32;
    }
    layer.limit_weights();
}

/// The system is positive definite, so elimination needs no pivoting.
fn solve(mut equations: Vec<Vec<f64>>) -> Vec<f64> {
    for pivot in 0..equations.len() {
        let scaled: Vec<f64> = equations[pivot].iter().map(|entry| entry / equations[pivot][pivot]).collect();
        for equation in &mut equations {
            let factor = equation[pivot];
            equation.iter_mut().zip(&scaled).for_each(|(entry, scaled)| *entry -= factor * scaled);
        }
        equations[pivot] = scaled;
    }
    equations.iter().map(|equation| equation[equations.len()]).collect()
}
