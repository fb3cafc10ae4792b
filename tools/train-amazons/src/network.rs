//! The network in floating point: trained by Adam on standardised inputs, then quantised.

use std::array::from_fn;

use fastrand::Rng;
use quadrille_amazons::training::{
    AMAZON_FEATURES, AMAZON_UNIT_BITS, AMAZON_UNITS, BOARD_FEATURES, Inputs, Layer, Network, TRUNK_INPUTS,
    TRUNK_UNIT_BITS, TRUNK_UNITS, WEIGHT_BITS,
};

use crate::samples::Sample;

const BATCH: usize = 128;
const LEARNING_RATE: f32 = 0.005;
const WEIGHT_DECAY: f32 = 0.02;
/// Errors above this many turns count by their size rather than its square.
const HUBER_LIMIT: f32 = 1.5;

/// How to bring raw counts to mean 0 and deviation 1.
struct Standard<const N: usize> {
    means: [f32; N],
    scales: [f32; N],
}

impl<const N: usize> Standard<N> {
    fn of<'a>(rows: impl Iterator<Item = &'a [i16; N]>) -> Self {
        let (mut count, mut sums, mut squares) = (0.0, [0.0; N], [0.0; N]);
        for row in rows {
            count += 1.0;
            sums = from_fn(|column| sums[column] + f64::from(row[column]));
            squares = from_fn(|column| squares[column] + f64::from(row[column]).powi(2));
        }
        let deviation = |column: usize| (squares[column] / count - (sums[column] / count).powi(2)).max(0.5).sqrt();
        Standard {
            means: sums.map(|sum| (sum / count) as f32),
            scales: from_fn(|column| 1.0 / deviation(column) as f32),
        }
    }

    fn apply(&self, row: &[i16; N]) -> [f32; N] {
        from_fn(|column| (f32::from(row[column]) - self.means[column]) * self.scales[column])
    }

    fn column(&self, column: usize) -> (f32, f32) {
        (self.means[column], self.scales[column])
    }
}

/// One row of weights for each input, then the biases.
#[derive(Clone)]
struct Dense<const I: usize, const O: usize>(Vec<[f32; O]>);

impl<const I: usize, const O: usize> Dense<I, O> {
    fn new(draw: &mut dyn FnMut() -> f32) -> Self {
        Dense((0..=I).map(|_| from_fn(|_| draw() / (I as f32).sqrt())).collect())
    }

    fn sums(&self, inputs: &[f32; I]) -> [f32; O] {
        let mut sums = self.0[I];
        for (input, row) in inputs.iter().zip(&self.0) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += input * weight);
        }
        sums
    }

    /// As a gradient: adds one sample's.
    fn add(&mut self, inputs: &[f32; I], slopes: &[f32; O]) {
        for (input, row) in inputs.iter().chain([&1.0]).zip(&mut self.0) {
            row.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += input * slope);
        }
    }

    fn slope_of_input(&self, input: usize, slopes: &[f32; O]) -> f32 {
        self.0[input].iter().zip(slopes).map(|(weight, slope)| weight * slope).sum()
    }

    /// For raw inputs, of which `column` gives the mean and scale, and sums times `2^bits`.
    fn quantise(&self, column: impl Fn(usize) -> (f32, f32), bits: u32, dropped_bits: u32) -> Layer<I, O> {
        let scale = (1 << bits) as f32;
        let weights: [[i16; I]; O] =
            from_fn(|output| from_fn(|input| (self.0[input][output] * column(input).1 * scale).round() as i16));
        let at_means =
            |output: usize| (0..I).map(|input| f32::from(weights[output][input]) * column(input).0).sum::<f32>();
        // The engine drops low bits by shifting. Half of their range makes that round to nearest.
        let bias = |output| (self.0[I][output] * scale - at_means(output)).round() as i32 + (1 << dropped_bits) / 2;
        Layer { weights, biases: from_fn(bias) }
    }
}

#[derive(Clone)]
struct Layers {
    amazons: [Dense<AMAZON_FEATURES, AMAZON_UNITS>; 2],
    trunk: Dense<TRUNK_INPUTS, TRUNK_UNITS>,
    output: Dense<TRUNK_UNITS, 1>,
}

impl Layers {
    fn new(draw: &mut dyn FnMut() -> f32) -> Layers {
        Layers { amazons: [Dense::new(draw), Dense::new(draw)], trunk: Dense::new(draw), output: Dense::new(draw) }
    }

    fn numbers(&mut self) -> [&mut [f32]; 4] {
        let [own, rivals] = &mut self.amazons;
        [
            own.0.as_flattened_mut(),
            rivals.0.as_flattened_mut(),
            self.trunk.0.as_flattened_mut(),
            self.output.0.as_flattened_mut(),
        ]
    }
}

/// What a forward pass leaves for the backward one.
struct Pass {
    /// Each amazon's side, inputs and units.
    amazons: Vec<(usize, [f32; AMAZON_FEATURES], [f32; AMAZON_UNITS])>,
    inputs: [f32; TRUNK_INPUTS],
    trunk: [f32; TRUNK_UNITS],
    prediction: f32,
}

pub(crate) struct Trained {
    board: Standard<BOARD_FEATURES>,
    amazon: Standard<AMAZON_FEATURES>,
    layers: Layers,
}

impl Trained {
    fn forward(&self, sample: &Inputs) -> Pass {
        let mut inputs = [0.0; TRUNK_INPUTS];
        inputs[..BOARD_FEATURES].copy_from_slice(&self.board.apply(&sample.board));
        let amazons = sample.amazons.iter().enumerate().map(|(number, amazon)| {
            let (side, amazon) = (usize::from(number >= sample.own_amazons), self.amazon.apply(amazon));
            let units = self.layers.amazons[side].sums(&amazon).map(|sum| sum.max(0.0));
            inputs[BOARD_FEATURES + side * AMAZON_UNITS..].iter_mut().zip(units).for_each(|(sum, unit)| *sum += unit);
            (side, amazon, units)
        });
        let amazons = amazons.collect();
        let trunk = self.layers.trunk.sums(&inputs).map(|sum| sum.max(0.0));
        Pass { amazons, inputs, trunk, prediction: self.layers.output.sums(&trunk)[0] }
    }

    fn backward(&self, pass: &Pass, slope: f32, gradient: &mut Layers) {
        let if_active = |unit: f32, slope: f32| if unit > 0.0 { slope } else { 0.0 };
        gradient.output.add(&pass.trunk, &[slope]);
        let slopes = from_fn(|unit| if_active(pass.trunk[unit], self.layers.output.0[unit][0] * slope));
        gradient.trunk.add(&pass.inputs, &slopes);
        let pooled: [f32; 2 * AMAZON_UNITS] =
            from_fn(|unit| self.layers.trunk.slope_of_input(BOARD_FEATURES + unit, &slopes));
        for (side, inputs, units) in &pass.amazons {
            gradient.amazons[*side]
                .add(inputs, &from_fn(|unit| if_active(units[unit], pooled[side * AMAZON_UNITS + unit])));
        }
    }

    pub(crate) fn predict(&self, inputs: &Inputs) -> f32 {
        self.forward(inputs).prediction
    }

    pub(crate) fn quantise(&self) -> Network {
        let Layers { amazons, trunk, output } = &self.layers;
        let unit = |bits: u32| (0.0, 1.0 / (1 << bits) as f32);
        let amazon_input = |input| self.amazon.column(input);
        let trunk_input =
            |input| if input < BOARD_FEATURES { self.board.column(input) } else { unit(AMAZON_UNIT_BITS) };
        Network {
            amazons: amazons
                .each_ref()
                .map(|layer| layer.quantise(amazon_input, WEIGHT_BITS, WEIGHT_BITS - AMAZON_UNIT_BITS)),
            trunk: trunk.quantise(trunk_input, WEIGHT_BITS, WEIGHT_BITS - TRUNK_UNIT_BITS),
            output: output.quantise(|_| unit(TRUNK_UNIT_BITS), WEIGHT_BITS + TRUNK_UNIT_BITS, 0),
        }
    }
}

pub(crate) fn train(samples: &[Sample], epochs: usize, random: &mut Rng) -> Trained {
    let mut trained = Trained {
        board: Standard::of(samples.iter().map(|sample| &sample.inputs.board)),
        amazon: Standard::of(samples.iter().flat_map(|sample| &sample.inputs.amazons)),
        layers: Layers::new(&mut || 2.0 * random.f32() - 1.0),
    };
    let [mut gradient, mut momentum, mut variance] = [(); 3].map(|()| Layers::new(&mut || 0.0));
    let mut order: Vec<_> = samples.iter().collect();
    let (mut step, steps) = (0, epochs * samples.len().div_ceil(BATCH));
    for _ in 0..epochs {
        random.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            for sample in batch {
                let pass = trained.forward(&sample.inputs);
                trained.backward(
                    &pass,
                    (pass.prediction - sample.target).clamp(-HUBER_LIMIT, HUBER_LIMIT),
                    &mut gradient,
                );
            }
            step += 1;
            // The warm-up stands in for Adam's correction of its early estimates.
            let rate = LEARNING_RATE * (step as f32 / 200.0).min(1.0) * (1.0 - step as f32 / steps as f32);
            let moments = momentum.numbers().into_iter().zip(variance.numbers());
            for ((weights, slopes), (means, squares)) in
                trained.layers.numbers().into_iter().zip(gradient.numbers()).zip(moments)
            {
                for ((weight, slope), (mean, square)) in
                    weights.iter_mut().zip(slopes).zip(means.iter_mut().zip(squares))
                {
                    // The tiny constants keep idle weights from decaying into slow subnormal numbers.
                    *mean += 0.1 * (*slope + 1e-15 - *mean);
                    *square += 0.005 * (*slope * *slope + 1e-15 - *square);
                    *weight -= rate * (*mean / (square.sqrt() + 1e-6) + WEIGHT_DECAY * *weight);
                    *slope = 0.0;
                }
            }
        }
    }
    trained
}
