//! The network's weights as real numbers, and the optimiser that moves them.

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use quadrille_soccer::training::*;

use crate::gradient::Gradient;

pub type Vector = [f32; WIDTH];

/// Each slot has shared rows for 7 distance classes, 8 degrees and 4 segments. A code's weights
/// are its own row plus the shared ones, so that rare codes learn from common ones.
const SHARED_PER_SLOT: usize = 7 + 8 + 4;
const PARAMETER_ROWS: usize = ROWS + SLOTS * SHARED_PER_SLOT;
/// The last slots hold summaries, whose codes have no parts.
const POINT_SLOTS: usize = SLOTS - 7;

/// Hundreds of rows are added up for one position, so they take smaller steps than the head.
const ROW_RATE: f32 = 0.3;
const ROW_DECAY: f32 = 0.15;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FloatHead {
    pub first_bias: Vector,
    pub weights: [Vector; HIDDEN],
    pub hidden_bias: [f32; HIDDEN],
    pub output: [f32; HIDDEN],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Weights {
    rows: [Vector; PARAMETER_ROWS],
    head: FloatHead,
}

/// All that a checkpoint holds.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Model {
    weights: Weights,
    /// Adam's running means of the gradient and of its square.
    mean: Weights,
    square: Weights,
    /// 1 for each code that has occurred. The others get no weights, which keeps the file small.
    occurred: [u32; ROWS],
    pub steps: u32,
    pub rounds: u32,
}

/// Calls `visit` with each code's row in the network and the parameter rows that add up to it.
#[inline(always)]
fn for_each_code(mut visit: impl FnMut(usize, &[usize])) {
    for slot in 0..SLOTS {
        let shared = ROWS + slot * SHARED_PER_SLOT;
        for code in 1..POINT_CODES {
            let row = Input::row(slot, code as u8);
            visit(row, &[row, shared + code / 8, shared + 7 + code % 8][..if slot < POINT_SLOTS { 3 } else { 1 }]);
        }
        for code in 1..SEGMENT_CODES {
            let row = Input::row(SLOTS + slot, code as u8);
            let (mut parts, mut count) = ([row; 5], 1);
            for segment in (0..4).filter(|segment| code >> segment & 1 == 1) {
                parts[count] = shared + 15 + segment;
                count += 1;
            }
            visit(row, &parts[..count]);
        }
    }
}

#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], factor: f32, vector: &[f32; N]) {
    for unit in 0..N {
        sum[unit] += factor * vector[unit];
    }
}

impl Model {
    pub fn random(rng: &mut Rng) -> Box<Model> {
        let mut model: Box<Model> = bytemuck::zeroed_box();
        let mut scatter = |weights: &mut [f32], spread: f32| weights.fill_with(|| spread * (2.0 * rng.f32() - 1.0));
        let Weights { rows, head } = &mut model.weights;
        scatter(rows[ROWS..].as_flattened_mut(), 0.015);
        scatter(head.weights.as_flattened_mut(), 0.15);
        scatter(&mut head.output, 0.3);
        head.first_bias.fill(0.3);
        head.hidden_bias.fill(0.3);
        model
    }

    pub fn head(&self) -> &FloatHead {
        &self.weights.head
    }

    /// Rounds the weights into a network for the engine.
    #[inline(always)]
    pub fn quantise(&self, network: &mut Network) {
        for_each_code(
            #[inline(always)]
            |row, parts| {
                let mut sum = [0.0; WIDTH];
                if self.occurred[row] == 1 {
                    for &part in parts {
                        add(&mut sum, FIRST_SCALE as f32, &self.weights.rows[part]);
                    }
                }
                for (weight, sum) in network.rows[row].0.iter_mut().zip(sum) {
                    *weight = round_to_byte(sum);
                }
            },
        );
        let (head, rounded) = (self.head(), |weight: f32, scale: i32| (weight * scale as f32).round() as i32);
        network.head.first_bias = head.first_bias.map(|bias| rounded(bias, FIRST_SCALE) as i16);
        network.head.hidden_bias = head.hidden_bias.map(|bias| rounded(bias, HIDDEN_SCALE));
        network.head.output = head.output.map(|weight| rounded(weight, OUTPUT_SCALE));
        for (unit, weights) in head.weights.iter().enumerate() {
            for (input, weight) in weights.iter().enumerate() {
                network.head.weights[input / 4][unit][input % 4] = round_to_byte(weight * WEIGHT_SCALE as f32);
            }
        }
    }

    /// One step of Adam against the gradient, which is left zero.
    #[inline(always)]
    pub fn descend(&mut self, gradient: &mut Gradient, rate: f32) {
        self.steps += 1;
        // The running means start at zero, which makes the first steps too long.
        let rate = rate * (self.steps as f32 / 500.0).min(1.0);
        let row_rate = rate * ROW_RATE;
        let mut shared = vec![[0.0; WIDTH]; PARAMETER_ROWS - ROWS];
        let Model { weights, mean, square, occurred, .. } = self;
        for_each_code(
            #[inline(always)]
            |row, parts| {
                if std::mem::take(&mut gradient.touched[row]) {
                    occurred[row] = 1;
                    let slope = std::mem::replace(&mut gradient.rows[row].0, [0.0; WIDTH]);
                    adam(
                        &mut weights.rows[row],
                        &mut mean.rows[row],
                        &mut square.rows[row],
                        &slope,
                        row_rate,
                        ROW_DECAY,
                    );
                    for &part in &parts[1..] {
                        add(&mut shared[part - ROWS], 1.0, &slope);
                    }
                }
            },
        );
        for (row, slope) in (ROWS..).zip(&shared) {
            adam(&mut weights.rows[row], &mut mean.rows[row], &mut square.rows[row], slope, row_rate, ROW_DECAY / 4.0);
        }
        let [head, mean, square] = [&mut weights.head, &mut mean.head, &mut square.head]
            .map(|head| bytemuck::cast_slice_mut(std::slice::from_mut(head)));
        adam(head, mean, square, bytemuck::cast_slice(std::slice::from_ref(&gradient.head)), rate, 0.01);
        gradient.head = FloatHead::zeroed();
        // Beyond these the engine's whole numbers would overflow.
        let most_weight = f32::from(i8::MAX) / WEIGHT_SCALE as f32;
        weights
            .head
            .weights
            .as_flattened_mut()
            .iter_mut()
            .for_each(|weight| *weight = weight.clamp(-most_weight, most_weight));
        weights.head.output.iter_mut().for_each(|weight| *weight = weight.clamp(-8.0, 8.0));
    }
}

/// Adding 1.5 × 2²³ leaves the rounded number in the low bits; unlike `as`, this becomes vector code.
#[inline(always)]
fn round_to_byte(weight: f32) -> i8 {
    (weight.clamp(-127.0, 127.0) + 12_582_912.0).to_bits() as i8
}

#[inline(always)]
fn adam(weights: &mut [f32], means: &mut [f32], squares: &mut [f32], slopes: &[f32], rate: f32, decay: f32) {
    for (((weight, mean), square), slope) in weights.iter_mut().zip(means).zip(squares).zip(slopes) {
        // The tiny terms keep idle entries away from subnormal numbers, which are slow.
        *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
        *square = 0.995 * *square + 0.005 * slope * slope + 1e-20;
        *weight -= rate * (*mean / (square.sqrt() + 0.02) + decay * *weight);
    }
}
