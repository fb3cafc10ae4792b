//! A first layer over one-hot inputs. It runs on its rounded weights, so training sees what play will.

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use quadrille_search::VectorPath;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::layer::FIRST_BIAS;
use super::matrix::{Matrix, add};
use super::parameter::{Parameter, Stride};
use super::shape::{LayerShape, Sample, SlotShape, TableShape};

/// Hundreds of rows are added up for one position, so they take smaller steps than the other weights.
const ROW_RATE: f32 = 0.3;
const OWN_DECAY: f32 = 0.15;
const SHARED_DECAY: f32 = OWN_DECAY / 4.0;
/// The most in a slot.
const CODES: usize = 256;
/// Ends a list of samples.
const END: u16 = u16::MAX;

/// As many of the engine's sums or weights as are added up at once, in registers.
#[derive(Clone, Copy, Pod, Zeroable, Deserialize, Serialize)]
#[repr(C, align(64))]
struct Wholes([[i16; 32]; 4]);

impl Wholes {
    #[inline(always)]
    fn add(&mut self, terms: &Wholes) {
        for (sum, term) in self.0.as_flattened_mut().iter_mut().zip(terms.0.as_flattened()) {
            *sum = sum.wrapping_add(*term);
        }
    }
}

/// Rows of whole numbers.
#[derive(Clone, Deserialize, Serialize)]
struct WholeRows {
    width: usize,
    vectors: Vec<Wholes>,
}

impl WholeRows {
    fn zeroed(rows: usize, columns: usize) -> WholeRows {
        let width = columns.div_ceil(size_of::<Wholes>() / size_of::<i16>());
        WholeRows { width, vectors: vec![Wholes::zeroed(); rows * width] }
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[i16] {
        bytemuck::must_cast_slice(&self.vectors[row * self.width..][..self.width])
    }

    #[inline(always)]
    fn row_mut(&mut self, row: usize) -> &mut [i16] {
        bytemuck::must_cast_slice_mut(&mut self.vectors[row * self.width..][..self.width])
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Table {
    pub(super) shape: LayerShape,
    pub(super) slots: Vec<Slot>,
    pub(super) biases: Parameter,
}

/// A code's weights are its own row plus the shared rows of its traits.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Slot {
    traits: SlotShape,
    pub own: Parameter,
    pub shared: Parameter,
    /// Codes that never occurred get no weights, which keeps the network's file small.
    occurred: Vec<bool>,
    rounded: WholeRows,
}

/// What some samples say about the table.
pub(super) struct Lesson {
    /// Those of one sample after another.
    codes: Vec<u8>,
    slots: usize,
    /// At each sample's sums.
    slopes: Matrix,
    pub bias_slopes: Matrix,
}

/// The slopes at the rows of one slot.
pub(super) struct SlotGradient {
    pub own: Matrix,
    touched: [bool; CODES],
}

impl Table {
    pub(super) fn new(shape: &TableShape, rng: &mut Rng) -> Table {
        let units = shape.layer.units;
        let slot = |traits: &SlotShape| Slot {
            own: Parameter::new(traits.len(), units, || 0.0),
            shared: Parameter::random(traits.iter().flatten().max().map_or(0, |last| last + 1), units, 0.015, rng),
            occurred: vec![false; traits.len()],
            rounded: WholeRows::zeroed(traits.len(), units),
            traits: traits.clone(),
        };
        let biases = Parameter::new(1, units, || if shape.layer.has_biases { FIRST_BIAS } else { 0.0 });
        Table { shape: shape.layer, slots: shape.slots.iter().map(slot).collect(), biases }
    }

    /// The codes of one sample after another, and a row of units for each.
    pub(super) fn forward(&self, path: VectorPath, samples: &[&Sample]) -> (Vec<u8>, Matrix) {
        let LayerShape { units: width, dropped_bits, most_unit, .. } = self.shape;
        // Fetching all samples first lets their cache misses overlap.
        let codes = Vec::from_iter(samples.iter().map(|sample| &sample.codes[..self.slots.len()])).concat();
        let biases = self.rounded_biases();
        let (mut sums, mut units) = (WholeRows::zeroed(samples.len(), width), Matrix::zeroed(samples.len(), width));
        let (most, unit_scale) = (most_unit.map_or(i16::MAX, |most| most as i16), self.shape.unit_scale());
        vectorised!(path, {
            // The rows in use of a few slots stay in the cache for all samples.
            for (band, slots) in self.slots.chunks(8).enumerate() {
                for (codes, sums) in codes.chunks(self.slots.len()).zip(sums.vectors.chunks_mut(sums.width)) {
                    for block in 0..sums.len() {
                        let mut sum = sums[block];
                        for (Slot { rounded, .. }, &code) in slots.iter().zip(&codes[8 * band..]) {
                            sum.add(&rounded.vectors[usize::from(code) * sums.len() + block]);
                        }
                        sums[block] = sum;
                    }
                }
            }
            for sample in 0..samples.len() {
                for ((unit, sum), bias) in units.row_mut(sample).iter_mut().zip(sums.row(sample)).zip(&biases) {
                    *unit = f32::from((sum.wrapping_add(*bias).max(0) >> dropped_bits).min(most)) / unit_scale;
                }
            }
        });
        (codes, units)
    }

    /// The lesson, given the slopes at the units.
    pub(super) fn backward(&self, path: VectorPath, codes: Vec<u8>, units: &Matrix, mut slopes: Matrix) -> Lesson {
        slopes.unclip(path, units, self.shape.ceiling().unwrap_or(f32::MAX));
        Lesson { codes, slots: self.slots.len(), bias_slopes: slopes.row_sum(path), slopes }
    }

    /// Each thread takes a band of slots, and adds up their slopes in a fixed order.
    pub(super) fn descend(&mut self, path: VectorPath, lessons: &[&Lesson], stride: Stride) {
        // Every band reads all lessons, so wide ones are quicker until their rows overflow the cache.
        let band = (self.slots.len() / (2 * rayon::current_num_threads())).clamp(1, 16);
        let shape = self.shape;
        self.slots.par_chunks_mut(band).with_max_len(1).enumerate().for_each(|(number, slots)| {
            let gradients = gather(path, slots, number * band, lessons);
            for (slot, gradient) in slots.iter_mut().zip(gradients) {
                slot.descend(path, &gradient, stride.rate * ROW_RATE);
                slot.round(path, &shape);
            }
        });
        if shape.has_biases {
            let mut slopes = Matrix::zeroed(1, shape.units);
            lessons.iter().for_each(|lesson| slopes.add(path, &lesson.bias_slopes));
            self.biases.descend(0, slopes.row(0), stride);
        }
    }

    pub fn rounded_row(&self, slot: usize, code: usize) -> &[i16] {
        &self.slots[slot].rounded.row(code)[..self.shape.units]
    }

    pub fn rounded_biases(&self) -> Vec<i16> {
        let biases = &self.biases.values.row(0)[..self.shape.units];
        biases.iter().map(|bias| (bias * self.shape.sum_scale as f32).round() as i16).collect()
    }

    /// Takes over the engine's weights, given the row of each slot and code.
    pub fn set(&mut self, biases: &[i16], row: impl Fn(usize, usize) -> Vec<i16>) {
        let scale = self.shape.sum_scale as f32;
        let copy = |wholes: &[i16], reals: &mut [f32]| {
            reals.iter_mut().zip(wholes).for_each(|(real, &whole)| *real = f32::from(whole) / scale);
        };
        copy(biases, self.biases.values.row_mut(0));
        for (number, slot) in self.slots.iter_mut().enumerate() {
            for code in 1..slot.traits.len() {
                let weights = row(number, code);
                slot.occurred[code] = weights.iter().any(|&weight| weight != 0);
                copy(&weights, slot.own.values.row_mut(code));
            }
            slot.share_what_is_common();
            slot.round(VectorPath::in_use(), &self.shape);
        }
    }
}

/// The items of a list that runs through `earlier`.
#[derive(Clone)]
struct Linked<'a, T> {
    next: u16,
    earlier: &'a [u16],
    items: &'a [T],
}

impl<T: Copy> Iterator for Linked<'_, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        let item = *self.items.get(usize::from(self.next))?;
        self.next = self.earlier[usize::from(self.next)];
        Some(item)
    }
}

/// The gradients of some slots, of which the first has the number `first`.
pub(super) fn gather(path: VectorPath, slots: &[Slot], first: usize, lessons: &[&Lesson]) -> Vec<SlotGradient> {
    let blank = |slot: &Slot| SlotGradient {
        own: Matrix::zeroed(slot.traits.len(), slot.own.values.columns()),
        touched: [false; CODES],
    };
    let mut gradients: Vec<_> = slots.iter().map(blank).collect();
    // As many lessons at a time as keep their slopes in the second cache.
    for lessons in lessons.chunks((1024 / slots[0].own.values.columns()).max(1)) {
        let samples =
            lessons.iter().flat_map(|lesson| lesson.codes.chunks(lesson.slots).zip(lesson.slopes.vector_rows()));
        let (codes, slopes): (Vec<_>, Vec<_>) = samples.unzip();
        // Lists link each code's samples, so that its slopes are added up in registers.
        let mut earlier = vec![END; codes.len()];
        vectorised!(path, {
            for (slot, gradient) in gradients.iter_mut().enumerate() {
                let mut latest = [END; CODES];
                for (sample, (codes, earlier)) in codes.iter().zip(&mut earlier).enumerate() {
                    *earlier = std::mem::replace(&mut latest[usize::from(codes[first + slot])], sample as u16);
                }
                for code in (1..slots[slot].traits.len()).filter(|&code| latest[code] != END) {
                    gradient.touched[code] = true;
                    gradient.own.add_to_row(code, Linked { next: latest[code], earlier: &earlier, items: &slopes });
                }
            }
        });
    }
    gradients
}

impl Slot {
    /// The slopes at the shared rows.
    pub fn shared_slopes(&self, path: VectorPath, gradient: &SlotGradient) -> Matrix {
        let mut slopes = Matrix::zeroed(self.shared.values.rows(), self.shared.values.columns());
        vectorised!(path, {
            for code in (0..self.traits.len()).filter(|&code| gradient.touched[code]) {
                for &shared in &self.traits[code] {
                    add(slopes.row_mut(shared), gradient.own.row(code));
                }
            }
        });
        slopes
    }

    fn descend(&mut self, path: VectorPath, gradient: &SlotGradient, rate: f32) {
        let shared_slopes = self.shared_slopes(path, gradient);
        vectorised!(path, {
            for code in (0..self.traits.len()).filter(|&code| gradient.touched[code]) {
                self.occurred[code] = true;
                self.own.descend(code, gradient.own.row(code), Stride { rate, decay: OWN_DECAY });
            }
            for row in 0..shared_slopes.rows() {
                self.shared.descend(row, shared_slopes.row(row), Stride { rate, decay: SHARED_DECAY });
            }
        });
    }

    pub fn round(&mut self, path: VectorPath, shape: &LayerShape) {
        /// Adding this leaves the rounded number in the low bits. Unlike `as`, that becomes vector code.
        const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
        let (scale, most) = (shape.sum_scale as f32, shape.most_weight as f32);
        let mut sums = vec![0.0; self.own.values.columns()];
        vectorised!(path, {
            for code in (0..self.traits.len()).filter(|&code| self.occurred[code]) {
                sums.copy_from_slice(self.own.values.row(code));
                for &shared in &self.traits[code] {
                    add(&mut sums, self.shared.values.row(shared));
                }
                for (weight, sum) in self.rounded.row_mut(code).iter_mut().zip(&sums) {
                    *weight = ((sum * scale).clamp(-most, most) + ROUNDER).to_bits() as i16;
                }
            }
        });
    }

    /// Moves the mean of each trait's codes into its shared row, where it decays less and serves new codes.
    fn share_what_is_common(&mut self) {
        for shared in 0..self.shared.values.rows() {
            let has_trait = |code: &usize| self.occurred[*code] && self.traits[*code].contains(&shared);
            let codes: Vec<_> = (0..self.traits.len()).filter(has_trait).collect();
            for (unit, mean) in self.shared.values.row_mut(shared).iter_mut().enumerate() {
                *mean = codes.iter().map(|&code| self.own.values.row(code)[unit] / codes.len() as f32).sum();
                codes.iter().for_each(|&code| self.own.values.row_mut(code)[unit] -= *mean);
            }
        }
    }
}
