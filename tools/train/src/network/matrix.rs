//! Matrices of floats, and their vector kernels.
//!
//! No sum is reordered and every multiply-add is fused, so all vector paths give the same bits.

use bytemuck::{Pod, Zeroable, must_cast_slice, must_cast_slice_mut};
use quadrille_search::{Kernel, Lanes, VectorPath};
use serde::{Deserialize, Serialize};

const LANES: usize = 16;
/// The rows of a product that are summed at once, in registers.
const TILE_ROWS: usize = 4;

#[derive(Clone, Copy, Pod, Zeroable, Deserialize, Serialize)]
#[repr(C, align(64))]
pub struct Vector([f32; LANES]);

/// Asks a path whether a [`Vector`] takes only one register. A tile then needs two in each row to keep it busy.
struct FillsOneRegister;

impl Kernel for FillsOneRegister {
    type Output = bool;

    fn run<L: Lanes>(self) -> bool {
        L::COUNT * size_of::<u64>() >= size_of::<Vector>()
    }
}

/// Stored by rows, and padded to whole tiles and vectors.
#[derive(Clone, Deserialize, Serialize)]
pub struct Matrix {
    rows: usize,
    /// The vectors in a row.
    width: usize,
    vectors: Vec<Vector>,
}

impl Matrix {
    pub fn zeroed(rows: usize, columns: usize) -> Matrix {
        let (rows, width) = (rows.next_multiple_of(TILE_ROWS), columns.div_ceil(LANES));
        Matrix { rows, width, vectors: vec![Vector::zeroed(); rows * width] }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.width * LANES
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        must_cast_slice(&self.vectors[row * self.width..][..self.width])
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        must_cast_slice_mut(&mut self.vectors[row * self.width..][..self.width])
    }

    #[inline(always)]
    pub fn numbers(&self) -> &[f32] {
        must_cast_slice(&self.vectors)
    }

    #[inline(always)]
    pub fn numbers_mut(&mut self) -> &mut [f32] {
        must_cast_slice_mut(&mut self.vectors)
    }

    #[inline(always)]
    pub fn vectors(&self, row: usize) -> &[Vector] {
        &self.vectors[row * self.width..][..self.width]
    }

    pub fn vector_rows(&self) -> impl Iterator<Item = &[Vector]> {
        self.vectors.chunks_exact(self.width)
    }

    /// The transpose of the first `columns` columns.
    pub fn transposed(&self, columns: usize) -> Matrix {
        let mut transposed = Matrix::zeroed(columns, self.rows);
        for column in 0..columns {
            (0..self.rows).for_each(|row| transposed.row_mut(column)[row] = self.row(row)[column]);
        }
        transposed
    }

    /// The sum of the rows, as a matrix of one row.
    pub fn row_sum(&self, path: VectorPath) -> Matrix {
        let mut sum = Matrix::zeroed(1, self.columns());
        vectorised!(path, {
            for row in 0..self.rows {
                add(sum.row_mut(0), self.row(row));
            }
        });
        sum
    }

    pub fn add(&mut self, path: VectorPath, other: &Matrix) {
        vectorised!(path, add(self.numbers_mut(), other.numbers()));
    }

    /// Adds some rows of this width to one row.
    #[inline(always)]
    pub fn add_to_row<'a>(&mut self, row: usize, terms: impl Iterator<Item = &'a [Vector]> + Clone) {
        let sums = &mut self.vectors[row * self.width..][..self.width];
        match self.width % 8 {
            0 => add_in_blocks::<8>(sums, terms),
            4 => add_in_blocks::<4>(sums, terms),
            2 | 6 => add_in_blocks::<2>(sums, terms),
            _ => add_in_blocks::<1>(sums, terms),
        }
    }

    /// Adds one row of this width to some rows.
    #[inline(always)]
    pub fn add_to_rows(&mut self, rows: &[u16], term: &[Vector]) {
        for (column, &term) in term.iter().enumerate() {
            for &row in rows {
                let sum = &mut self.vectors[usize::from(row) * self.width + column];
                *sum = sum.plus(term);
            }
        }
    }

    /// Adds `left` times `right`.
    pub fn add_product(&mut self, path: VectorPath, left: &Matrix, right: &Matrix) {
        let in_pairs = path.run(FillsOneRegister);
        vectorised!(path, {
            for top in (0..self.rows).step_by(TILE_ROWS) {
                let row = |row| &left.row(top + row)[..right.rows];
                let rows = [row(0), row(1), row(2), row(3)];
                self.add_tiles(in_pairs, top, right, |term| {
                    [rows[0][term], rows[1][term], rows[2][term], rows[3][term]]
                });
            }
        });
    }

    /// Adds the transpose of `left` times `right`.
    pub fn add_transposed_product(&mut self, path: VectorPath, left: &Matrix, right: &Matrix) {
        let (factors, stride) = (left.numbers().as_chunks::<TILE_ROWS>().0, left.columns() / TILE_ROWS);
        let in_pairs = path.run(FillsOneRegister);
        vectorised!(path, {
            for top in (0..self.rows).step_by(TILE_ROWS) {
                self.add_tiles(in_pairs, top, right, |term| factors[term * stride + top / TILE_ROWS]);
            }
        });
    }

    /// Adds each row of `right`, times its `factors`, to the rows from `top`.
    #[inline(always)]
    fn add_tiles(&mut self, in_pairs: bool, top: usize, right: &Matrix, factors: impl Fn(usize) -> [f32; TILE_ROWS]) {
        let paired = if in_pairs { self.width / 2 * 2 } else { 0 };
        for column in (0..paired).step_by(2) {
            self.add_tile::<2>(top, column, right, &factors);
        }
        for column in paired..self.width {
            self.add_tile::<1>(top, column, right, &factors);
        }
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "loops of constant length become vector code")]
    fn add_tile<const WIDTH: usize>(
        &mut self,
        top: usize,
        column: usize,
        right: &Matrix,
        factors: &impl Fn(usize) -> [f32; TILE_ROWS],
    ) {
        let mut tile = [[Vector::zeroed(); WIDTH]; TILE_ROWS];
        for term in 0..right.rows {
            let (factors, vectors) = (factors(term), &right.vectors[term * right.width + column..][..WIDTH]);
            for row in 0..TILE_ROWS {
                for place in 0..WIDTH {
                    tile[row][place] = vectors[place].times_plus(factors[row], tile[row][place]);
                }
            }
        }
        for row in 0..TILE_ROWS {
            for place in 0..WIDTH {
                let sum = &mut self.vectors[(top + row) * self.width + column + place];
                *sum = sum.plus(tile[row][place]);
            }
        }
    }

    /// Turns sums into units.
    pub fn clip(&mut self, path: VectorPath, ceiling: f32) {
        vectorised!(path, {
            for sum in self.numbers_mut() {
                *sum = if *sum > 0.0 { sum.min(ceiling) } else { 0.0 };
            }
        });
    }

    /// Turns the slopes at clipped units into those at their sums.
    pub fn unclip(&mut self, path: VectorPath, units: &Matrix, ceiling: f32) {
        vectorised!(path, {
            for (slope, &unit) in self.numbers_mut().iter_mut().zip(units.numbers()) {
                *slope = if (0.0 < unit) & (unit < ceiling) { *slope } else { 0.0 };
            }
        });
    }
}

impl Vector {
    #[inline(always)]
    fn plus(mut self, term: Vector) -> Vector {
        add(&mut self.0, &term.0);
        self
    }

    #[inline(always)]
    fn times_plus(self, factor: f32, mut sum: Vector) -> Vector {
        for lane in 0..LANES {
            sum.0[lane] = self.0[lane].mul_add(factor, sum.0[lane]);
        }
        sum
    }
}

/// Each block of sums stays in registers.
#[inline(always)]
fn add_in_blocks<'a, const WIDTH: usize>(sums: &mut [Vector], terms: impl Iterator<Item = &'a [Vector]> + Clone) {
    for (block, stored) in sums.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
        let mut sums = *stored;
        for terms in terms.clone() {
            // A loop over the vectors would be vectorised across them, with gathers.
            add(must_cast_slice_mut(&mut sums), must_cast_slice(&terms.as_chunks::<WIDTH>().0[block]));
        }
        *stored = sums;
    }
}

#[inline(always)]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
