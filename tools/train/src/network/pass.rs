//! A chunk of samples on its way through a network and back.

use quadrille_search::VectorPath;

use super::layer::Gradient;
use super::matrix::{Matrix, add};
use super::set::{Members, SetGradient};
use super::shape::Sample;
use super::table::Lesson;
use super::{Network, baseline};

/// What the way forward leaves for the way back. Matrices have a row for each sample, or for each member of a set.
pub struct Pass<'a> {
    network: &'a Network,
    samples: &'a [&'a Sample],
    /// Its codes and units.
    table: Option<(Vec<u8>, Matrix)>,
    /// Each with the place of its units among the stack's inputs.
    sets: Vec<(Members, usize)>,
    /// The stack's inputs, then the units of each of its layers.
    stack: Vec<Matrix>,
    /// What it makes of each sample.
    baseline: Option<Vec<f32>>,
}

/// The slopes of a chunk's summed loss.
pub struct Slopes {
    pub table: Option<Lesson>,
    pub sets: Vec<SetGradient>,
    pub stack: Vec<Gradient>,
}

impl<'a> Pass<'a> {
    pub fn forward(network: &'a Network, path: VectorPath, samples: &'a [&'a Sample]) -> Pass<'a> {
        let counts: Vec<_> = samples.iter().map(|sample| &*sample.counts).collect();
        let table = network.table.as_ref().map(|table| table.forward(path, samples));
        let table_units = network.table.as_ref().map_or(0, |table| table.shape.units);
        let mut inputs = network.stack[0].standardised(path, &counts, table_units);
        if let Some((_, units)) = &table {
            for row in 0..samples.len() {
                inputs.row_mut(row)[..table_units].copy_from_slice(&units.row(row)[..table_units]);
            }
        }
        let (mut sets, mut first_column) = (Vec::new(), table_units + network.shape.counts);
        for (number, (layer, shape)) in network.sets.iter().zip(&network.shape.sets).enumerate() {
            let of_samples = Vec::from_iter(samples.iter().map(|sample| &sample.sets[number]));
            let members = layer.forward(path, &of_samples, network.steps as usize);
            vectorised!(path, {
                for (member, &owner) in members.owners.iter().enumerate() {
                    add(&mut inputs.row_mut(owner)[first_column..], &members.units.row(member)[..shape.layer.units]);
                }
            });
            sets.push((members, first_column));
            first_column += shape.layer.units;
        }
        let mut stack = vec![inputs];
        for (depth, layer) in network.stack.iter().enumerate() {
            stack.push(layer.forward(path, &stack[depth]));
        }
        let baseline = network.baseline.as_ref().map(|layer| baseline::forward(layer, path, samples).1);
        Pass { network, samples, table, sets, stack, baseline }
    }

    pub fn output(&self, sample: usize) -> f32 {
        self.baseline.as_ref().map_or(0.0, |outputs| outputs[sample])
            + self.stack[self.network.stack.len()].row(sample)[0]
    }

    fn miss_and_slope(&self, sample: usize) -> (f32, f32) {
        self.network.shape.loss.miss_and_slope(self.output(sample), self.samples[sample].target)
    }

    pub fn squared_error(&self) -> f32 {
        (0..self.samples.len()).map(|sample| self.miss_and_slope(sample).0.powi(2)).sum()
    }

    pub fn backward(self, path: VectorPath, transposed_stack: &[Matrix]) -> Slopes {
        let (network, rows) = (self.network, self.samples.len());
        let (mut slopes, mut stack) = (Matrix::zeroed(rows, 1), Vec::new());
        (0..rows).for_each(|row| slopes.row_mut(row)[0] = self.miss_and_slope(row).1);
        for (depth, layer) in network.stack.iter().enumerate().rev() {
            stack.push(layer.backward(path, &self.stack[depth], &self.stack[depth + 1], &mut slopes));
            let mut below = layer.blank_inputs(rows);
            below.add_product(path, &slopes, &transposed_stack[depth]);
            slopes = below;
        }
        let sets = network.sets.iter().zip(&self.sets).map(|(layer, (members, first_column))| {
            let (owners, units) = (members.owners.iter().copied(), layer.counts.shape.units);
            layer.backward(path, members, columns(&slopes, owners, *first_column, units))
        });
        stack.reverse();
        let table = network.table.as_ref().zip(self.table).map(|(table, (codes, units))| {
            table.backward(path, codes, &units, columns(&slopes, 0..rows, 0, table.shape.units))
        });
        Slopes { table, sets: sets.collect(), stack }
    }
}

/// A copy of `count` columns of these rows.
fn columns(matrix: &Matrix, rows: impl ExactSizeIterator<Item = usize>, first: usize, count: usize) -> Matrix {
    let mut copy = Matrix::zeroed(rows.len(), count);
    for (row, source) in rows.enumerate() {
        copy.row_mut(row)[..count].copy_from_slice(&matrix.row(source)[first..][..count]);
    }
    copy
}
