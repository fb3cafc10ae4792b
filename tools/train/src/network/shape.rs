//! What a network looks like, and what it is shown.

use serde::{Deserialize, Serialize};

/// A network. The table's units, the counts and each set's units, in that order, are the inputs of the stack.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Shape {
    pub table: Option<TableShape>,
    /// How many whole numbers describe the position.
    pub counts: usize,
    pub sets: Vec<SetShape>,
    /// The hidden layers, then the output layer of one unit.
    pub stack: Vec<LayerShape>,
    /// Two linear functions of the counts, blended by [`Sample::blend`]. Their blend is fitted to the target, and
    /// the stack learns what that leaves.
    pub baseline: Option<LayerShape>,
    pub loss: Loss,
}

/// A layer, and the whole numbers in which the engine computes it.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub struct LayerShape {
    pub units: usize,
    /// The sum that means 1.
    pub sum_scale: i32,
    /// A sum is shifted right by this much to give a unit.
    pub dropped_bits: u32,
    /// Units are clipped to between 0 and this. `None` in a linear layer.
    pub most_unit: Option<i32>,
    pub most_weight: i32,
    pub has_biases: bool,
}

impl LayerShape {
    /// The unit that means 1.
    pub(super) fn unit_scale(&self) -> f32 {
        (self.sum_scale >> self.dropped_bits) as f32
    }

    pub(super) fn ceiling(&self) -> Option<f32> {
        self.most_unit.map(|most| most as f32 / self.unit_scale())
    }
}

/// A first layer over one-hot inputs: each slot holds a code, and each code but 0 has a row of weights.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct TableShape {
    pub slots: Vec<SlotShape>,
    pub layer: LayerShape,
}

/// For each code, its traits, numbered from 0. Codes with a trait in common share a part of their weights, so that
/// rare codes learn from common ones.
pub type SlotShape = Vec<Vec<usize>>;

/// A layer that looks at each member of a set. The members' units are summed.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct SetShape {
    /// How many whole numbers describe a member.
    pub counts: usize,
    /// How many words of flags do. Each bit has a row of weights.
    pub flag_words: usize,
    /// A flag's weight that means 1.
    pub flag_scale: i32,
    /// Ways to renumber a word's bits that leave a sample's target as it is. Learning takes them in turn.
    pub symmetries: Vec<Vec<u8>>,
    pub layer: LayerShape,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub enum Loss {
    /// The output is the log-odds of the target, a chance.
    CrossEntropy,
    /// The output is the target. Errors above this limit count by their size rather than its square.
    Huber(f32),
}

impl Loss {
    /// By how much an output misses its target, and the slope of the loss there.
    pub(super) fn miss_and_slope(self, output: f32, target: f32) -> (f32, f32) {
        match self {
            Loss::CrossEntropy => [1.0 / (1.0 + (-output).exp()) - target; 2].into(),
            Loss::Huber(limit) => (output - target, (output - target).clamp(-limit, limit)),
        }
    }
}

/// The counts and the flags of one member after another.
#[derive(Default, Deserialize, Serialize)]
pub struct Set {
    pub counts: Box<[i16]>,
    pub flags: Box<[u64]>,
}

/// A position, and what the network should make of it.
#[derive(Default, Deserialize, Serialize)]
pub struct Sample {
    /// One for each slot of the table.
    pub codes: Box<[u8]>,
    pub counts: Box<[i16]>,
    pub sets: Box<[Set]>,
    /// The share of the baseline's second function.
    pub blend: f32,
    pub target: f32,
}
