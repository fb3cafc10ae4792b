//! Weights, and the optimiser that moves them: Adam with decoupled weight decay.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::matrix::Matrix;

#[derive(Clone, Deserialize, Serialize)]
pub struct Parameter {
    pub values: Matrix,
    /// The running means of the slope and of its square.
    means: Matrix,
    squares: Matrix,
}

/// How far a step goes.
#[derive(Clone, Copy)]
pub struct Stride {
    pub rate: f32,
    /// The pull towards zero.
    pub decay: f32,
}

impl Parameter {
    pub fn new(rows: usize, columns: usize, mut value: impl FnMut() -> f32) -> Parameter {
        let [mut values, means, squares] = [(); 3].map(|()| Matrix::zeroed(rows, columns));
        (0..rows).for_each(|row| values.row_mut(row)[..columns].fill_with(&mut value));
        Parameter { values, means, squares }
    }

    pub fn random(rows: usize, columns: usize, spread: f32, rng: &mut Rng) -> Parameter {
        Parameter::new(rows, columns, || spread * (2.0 * rng.f32() - 1.0))
    }

    /// Moves one row against the slopes of a batch's summed loss.
    #[inline(always)]
    pub fn descend(&mut self, row: usize, slopes: &[f32], Stride { rate, decay }: Stride) {
        let moments = self.means.row_mut(row).iter_mut().zip(self.squares.row_mut(row));
        for ((value, slope), (mean, square)) in self.values.row_mut(row).iter_mut().zip(slopes).zip(moments) {
            // The tiny numbers keep idle entries from decaying into subnormal ones, which are slow.
            *mean = if mean.abs() < 1e-20 { 0.0 } else { 0.9 * *mean } + 0.1 * slope;
            *square = 0.995 * *square + 0.005 * slope * slope + 1e-20;
            *value -= rate * (*mean / (square.sqrt() + 0.02) + decay * *value);
        }
    }
}
