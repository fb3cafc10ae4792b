//! A layer that looks at each member of a set: at its counts, and at the few of its flags that are raised.

use fastrand::Rng;
use quadrille_search::VectorPath;
use serde::{Deserialize, Serialize};

use super::layer::{Gradient, Layer, Standard};
use super::matrix::Matrix;
use super::parameter::{Parameter, Stride};
use super::shape::{Set, SetShape};

/// Dozens of flags are added up for one member, so they take smaller steps than the other weights.
const FLAG_RATE: f32 = 0.25;
const FLAG_DECAY: f32 = 0.1;
const WORD: usize = u64::BITS as usize;

#[derive(Clone, Deserialize, Serialize)]
pub struct SetLayer {
    shape: SetShape,
    pub counts: Layer,
    /// A row for each bit.
    pub(super) flags: Parameter,
}

/// The members of one set in some samples. Matrices have a row for each member.
pub(super) struct Members {
    /// The sample of each.
    pub owners: Vec<usize>,
    inputs: Matrix,
    /// The raised flags of one member after another, and where each member's end.
    raised: Vec<u16>,
    ends: Vec<usize>,
    pub units: Matrix,
}

pub(super) struct SetGradient {
    pub counts: Gradient,
    pub flags: Matrix,
}

impl SetGradient {
    pub fn add(&mut self, path: VectorPath, other: &SetGradient) {
        self.counts.add(path, &other.counts);
        self.flags.add(path, &other.flags);
    }
}

impl Members {
    #[inline(always)]
    fn raised(&self, member: usize) -> &[u16] {
        &self.raised[member.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[member]]
    }
}

impl SetLayer {
    pub(super) fn new<'a>(shape: &SetShape, sets: impl Iterator<Item = &'a Set>, rng: &mut Rng) -> SetLayer {
        let inputs = Standard::of_counts(shape.counts, sets.flat_map(|set| set.counts.chunks(shape.counts)));
        let flags = Parameter::new(shape.flag_words * WORD, shape.layer.units, || 0.0);
        SetLayer { shape: shape.clone(), counts: Layer::new(shape.layer, inputs, rng), flags }
    }

    /// The first sample is seen in this symmetry, and each further one in the next.
    pub(super) fn forward(&self, path: VectorPath, sets: &[&Set], symmetry: usize) -> Members {
        let SetShape { counts, flag_words, symmetries, .. } = &self.shape;
        let (mut owners, mut rows, mut raised, mut ends) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (owner, set) in sets.iter().enumerate() {
            let renumbered = &symmetries[(symmetry + owner) % symmetries.len()];
            for (row, words) in set.counts.chunks(*counts).zip(set.flags.chunks(*flag_words)) {
                for (word, &bits) in words.iter().enumerate() {
                    let mut bits = bits;
                    raised.extend((0..bits.count_ones()).map(|_| {
                        let bit = bits.trailing_zeros() as usize;
                        bits &= bits - 1;
                        (word * WORD) as u16 + u16::from(renumbered[bit])
                    }));
                }
                owners.push(owner);
                rows.push(row);
                ends.push(raised.len());
            }
        }
        let inputs = self.counts.standardised(path, &rows, 0);
        let mut members = Members { owners, raised, ends, units: Matrix::zeroed(0, 0), inputs };
        let mut sums = self.counts.sums(path, &members.inputs);
        vectorised!(path, {
            for member in 0..members.owners.len() {
                sums.add_to_row(
                    member,
                    members.raised(member).iter().map(|&flag| self.flags.values.vectors(flag.into())),
                );
            }
        });
        members.units = self.counts.clipped(path, sums);
        members
    }

    /// The gradient, given the slopes at the members' units.
    pub(super) fn backward(&self, path: VectorPath, members: &Members, mut slopes: Matrix) -> SetGradient {
        let counts = self.counts.backward(path, &members.inputs, &members.units, &mut slopes);
        let mut flags = Matrix::zeroed(self.flags.values.rows(), self.shape.layer.units);
        vectorised!(path, {
            for member in 0..members.owners.len() {
                flags.add_to_rows(members.raised(member), slopes.vectors(member));
            }
        });
        SetGradient { counts, flags }
    }

    pub(super) fn descend(&mut self, path: VectorPath, gradient: &SetGradient, stride: Stride) {
        self.counts.descend(path, &gradient.counts, stride);
        let stride = Stride { rate: stride.rate * FLAG_RATE, decay: FLAG_DECAY };
        vectorised!(path, {
            for flag in 0..gradient.flags.rows() {
                self.flags.descend(flag, gradient.flags.row(flag), stride);
            }
        });
    }

    pub fn rounded_flag(&self, word: usize, bit: usize) -> impl Iterator<Item = i16> {
        let weights = &self.flags.values.row(word * WORD + bit)[..self.shape.layer.units];
        weights.iter().map(|weight| (weight * self.shape.flag_scale as f32).round() as i16)
    }

    /// The inverse of [`SetLayer::rounded_flag`].
    pub fn set_flag(&mut self, word: usize, bit: usize, rounded: &[i16]) {
        for (weight, &whole) in self.flags.values.row_mut(word * WORD + bit).iter_mut().zip(rounded) {
            *weight = f32::from(whole) / self.shape.flag_scale as f32;
        }
    }
}
