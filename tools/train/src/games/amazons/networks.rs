//! The shapes of a file's networks, and where their weights go in it.

use std::array::from_fn;

use quadrille_amazons::training::{
    self, AMAZON_FEATURES, AMAZON_UNIT_BITS, AMAZON_UNITS, AmazonLayer, BOARD_FEATURES, CONTENTS, Head,
    MOST_AMAZON_UNIT, POLICY_FEATURES, POLICY_UNITS, SLOTS, SQUARE_BITS, Stack, TRUNK_UNITS, UNIT_BITS, WEIGHT_BITS,
    WINDOW, Weights,
};

use crate::network::{Layer, LayerShape, Loss, Network, Rounded, SetLayer, SetShape, Shape};

/// The largest board, in squares, of which the networks see enough.
const NETWORK_SQUARES: i16 = 156;

/// One of a file's networks.
#[derive(Clone, Copy)]
pub struct Part {
    pub family: usize,
    /// Whether it looks at queen moves, and not at arrows or whole turns.
    pub owes_arrow: bool,
    pub is_policy: bool,
}

impl Part {
    pub const IN_FAMILY: usize = 4;

    pub fn numbered(number: usize) -> Part {
        Part { family: number / Part::IN_FAMILY, owes_arrow: number & 1 != 0, is_policy: number & 2 != 0 }
    }

    pub fn number(self) -> usize {
        self.family * Part::IN_FAMILY + 2 * usize::from(self.is_policy) + usize::from(self.owes_arrow)
    }

    pub fn shape(self) -> Shape {
        let linear = |units, bits: u32| LayerShape {
            units,
            sum_scale: 1 << bits,
            dropped_bits: 0,
            most_unit: None,
            most_weight: i16::MAX.into(),
            has_biases: true,
        };
        let clipped = |units, unit_bits, most| LayerShape {
            dropped_bits: WEIGHT_BITS - unit_bits,
            most_unit: Some(most),
            ..linear(units, WEIGHT_BITS)
        };
        let stack = |units| vec![clipped(units, UNIT_BITS, i16::MAX.into()), linear(1, WEIGHT_BITS + UNIT_BITS)];
        if self.is_policy {
            let (stack, loss) = (stack(POLICY_UNITS), Loss::CrossEntropy);
            return Shape { table: None, counts: POLICY_FEATURES, sets: Vec::new(), stack, baseline: None, loss };
        }
        let side = SetShape {
            counts: AMAZON_FEATURES,
            flag_words: CONTENTS,
            flag_scale: 1 << SQUARE_BITS,
            symmetries: (0..8).map(|symmetry| (0..SLOTS).map(|slot| image(slot, symmetry)).collect()).collect(),
            layer: clipped(AMAZON_UNITS, AMAZON_UNIT_BITS, MOST_AMAZON_UNIT),
        };
        Shape {
            table: None,
            counts: BOARD_FEATURES,
            sets: vec![side; 2],
            stack: stack(TRUNK_UNITS),
            baseline: Some(linear(2, WEIGHT_BITS)),
            loss: Loss::Huber(2.0),
        }
    }

    pub fn import(self, weights: &Weights, network: &mut Network) {
        let head = &weights.models[self.family].heads[usize::from(self.owes_arrow)];
        if self.is_policy {
            import_stack(&head.policy, network);
            return;
        }
        import(&head.tuned, network.baseline.as_mut().expect("the shape has a baseline"));
        if import_stack(&head.network.trunk, network) {
            head.network.amazons.iter().zip(&mut network.sets).for_each(|(side, set)| import_amazons(side, set));
        }
    }

    pub fn export(self, network: &Network, weights: &mut Weights) {
        let model = &mut weights.models[self.family];
        let Head { tuned, network: correction, policy } = &mut model.heads[usize::from(self.owes_arrow)];
        if self.is_policy {
            *policy = export_stack(network);
            return;
        }
        *tuned = export(network.baseline.as_ref().expect("the shape has a baseline"));
        correction.amazons = from_fn(|side| export_amazons(&network.sets[side]));
        (correction.trunk, model.network_squares) = (export_stack(network), NETWORK_SQUARES);
    }
}

/// A slot of the window in one of its eight mirror images.
fn image(slot: usize, symmetry: usize) -> u8 {
    let flipped = |line: usize, bit: usize| if symmetry & bit == 0 { line } else { WINDOW - 1 - line };
    let (column, row) = (flipped(slot % WINDOW, 1), flipped(slot / WINDOW, 2));
    (if symmetry & 4 == 0 { row * WINDOW + column } else { column * WINDOW + row }) as u8
}

/// Does nothing, and says so, if the source is untrained.
fn import_stack<const INPUTS: usize, const UNITS: usize>(source: &Stack<INPUTS, UNITS>, network: &mut Network) -> bool {
    let is_trained = source.output != training::Layer::default();
    if is_trained {
        import(&source.hidden, &mut network.stack[0]);
        import(&source.output, &mut network.stack[1]);
    }
    is_trained
}

fn export_stack<const INPUTS: usize, const UNITS: usize>(network: &Network) -> Stack<INPUTS, UNITS> {
    Stack { hidden: export(&network.stack[0]), output: export(&network.stack[1]) }
}

fn import_amazons(source: &AmazonLayer, set: &mut SetLayer) {
    let weights = from_fn(|unit| from_fn(|count| source.counts[count / 2][unit][count % 2]));
    import::<AMAZON_FEATURES, AMAZON_UNITS>(&training::Layer { weights, biases: source.biases }, &mut set.counts);
    for (content, slots) in source.squares.iter().enumerate() {
        (0..SLOTS).for_each(|slot| set.set_flag(content, slot, &slots[slot]));
    }
}

fn export_amazons(set: &SetLayer) -> AmazonLayer {
    let training::Layer { weights, biases } = export::<AMAZON_FEATURES, AMAZON_UNITS>(&set.counts);
    let counts = from_fn(|pair| from_fn(|unit| from_fn(|count| weights[unit][2 * pair + count])));
    let mut layer = AmazonLayer { counts, biases, ..AmazonLayer::default() };
    for (content, slots) in layer.squares.iter_mut().enumerate() {
        for (slot, row) in slots[..SLOTS].iter_mut().enumerate() {
            row.iter_mut().zip(set.rounded_flag(content, slot)).for_each(|(weight, rounded)| *weight = rounded);
        }
    }
    layer
}

fn import<const INPUTS: usize, const UNITS: usize>(source: &training::Layer<INPUTS, UNITS>, layer: &mut Layer) {
    let weights = source.weights.iter().map(|unit| unit.map(i32::from).into()).collect();
    layer.set(&Rounded { weights, biases: source.biases.into() });
}

fn export<const INPUTS: usize, const UNITS: usize>(layer: &Layer) -> training::Layer<INPUTS, UNITS> {
    let Rounded { weights, biases } = layer.rounded();
    training::Layer {
        weights: from_fn(|unit| from_fn(|input| weights[unit][input] as i16)),
        biases: from_fn(|unit| biases[unit]),
    }
}
