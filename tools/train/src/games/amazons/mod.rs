//! Amazons: a file has two networks for each of four families of games. Each gives a seat's lead, in turns.

mod calibrate;
mod samples;
mod self_play;
mod survey;

use std::array::from_fn;
use std::sync::Arc;

use anyhow::{Context, Result};
pub use calibrate::Calibrate;
use fastrand::Rng;
use quadrille_amazons::Amazons;
use quadrille_amazons::training::{
    self, AMAZON_FEATURES, AMAZON_UNIT_BITS, AMAZON_UNITS, BOARD_FEATURES, Head, Parameters, TERRITORY,
    TRUNK_UNIT_BITS, TRUNK_UNITS, WEIGHT_BITS, Weights,
};
use quadrille_games::{Computer, Game, Limits, Rules, Seat};
use self_play::Played;
pub use survey::Survey;

use crate::network::{Layer, LayerShape, Loss, Network, Rounded, Sample, SetShape, Shape};
use crate::trainee::{Defaults, Setup, Trainee};

/// The largest board, in squares, of which the networks see enough.
const NETWORK_SQUARES: i16 = 156;
/// Where the engine clips the units of one amazon.
const MOST_AMAZON_UNIT: i32 = 511;
/// The networks of a family: after a whole turn, and after a queen move.
const HEADS: usize = 2;

#[derive(clap::Args)]
pub struct AmazonsTrainee {
    /// Play only games of three and four, and leave the weights for two alone
    #[arg(long)]
    crowds: bool,
}

impl AmazonsTrainee {
    /// Crowded games end as games of two, but are too few of those to learn from.
    fn learns(&self, family: usize) -> bool {
        !self.crowds || family >= Weights::family(3, false)
    }
}

impl Trainee for AmazonsTrainee {
    type Weights = Weights;
    type Parameters = Parameters;

    const NAME: &str = Amazons::NAME;
    const NETWORKS: usize = 4 * HEADS;
    const DEFAULTS: Defaults =
        Defaults { games: "500", nodes: "1500", remember: "40", replay: "16", batch: "128", rate: "0.005" };

    fn shape() -> Shape {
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
        let side =
            SetShape { counts: AMAZON_FEATURES, layer: clipped(AMAZON_UNITS, AMAZON_UNIT_BITS, MOST_AMAZON_UNIT) };
        Shape {
            table: None,
            counts: BOARD_FEATURES,
            sets: vec![side; 2],
            stack: vec![
                clipped(TRUNK_UNITS, TRUNK_UNIT_BITS, i16::MAX.into()),
                linear(1, WEIGHT_BITS + TRUNK_UNIT_BITS),
            ],
            baseline: Some(linear(2, WEIGHT_BITS)),
            loss: Loss::Huber(1.5),
        }
    }

    /// A side leads by the squares that it reaches first.
    fn untrained() -> Weights {
        let mut weights = Weights::default();
        for model in &mut weights.models {
            model.doubt = [10_000, 0];
            for row in model.heads.iter_mut().flat_map(|head| &mut head.tuned.weights) {
                (row[TERRITORY[0]], row[TERRITORY[1]]) = (1 << (WEIGHT_BITS - 1), -1 << (WEIGHT_BITS - 1));
            }
        }
        weights
    }

    fn from_bytes(bytes: &[u8]) -> Result<Weights> {
        Weights::from_bytes(bytes).context("not Amazons weights of this format")
    }

    fn to_bytes(weights: &Weights) -> Vec<u8> {
        weights.to_bytes()
    }

    fn import(weights: &Weights, number: usize, network: &mut Network) {
        let Head { tuned, network: correction } = &weights.models[number / HEADS].heads[number % HEADS];
        import(tuned, network.baseline.as_mut().expect("the shape has a baseline"));
        if correction.output != training::Layer::default() {
            correction.amazons.iter().zip(&mut network.sets).for_each(|(side, set)| import(side, set));
            import(&correction.trunk, &mut network.stack[0]);
            import(&correction.output, &mut network.stack[1]);
        }
    }

    fn export(network: &Network, number: usize, weights: &mut Weights) {
        let model = &mut weights.models[number / HEADS];
        let (trunk, output) = (export(&network.stack[0]), export(&network.stack[1]));
        model.heads[number % HEADS] = Head {
            tuned: export(network.baseline.as_ref().expect("the shape has a baseline")),
            network: training::Network { amazons: from_fn(|side| export(&network.sets[side])), trunk, output },
        };
        model.network_squares = NETWORK_SQUARES;
    }

    fn play(&self, weights: &Arc<Weights>, nodes: u64, rng: &mut Rng) -> Result<Vec<(usize, Sample)>> {
        let game = Played::new(self_play::random_start(self.crowds, rng)?, weights, nodes, true, rng)?;
        let [turns, moves] = [samples::after_turns(&game), samples::after_moves(&game, weights, rng)];
        let of_heads = [turns, moves].into_iter().enumerate().flat_map(|(head, samples)| {
            let wanted = samples.into_iter().filter(|(family, _)| self.learns(*family));
            wanted.map(move |(family, sample)| (family * HEADS + head, sample))
        });
        Ok(of_heads.collect())
    }

    fn set(Setup { weights, parameters }: &mut Setup<Self>, key: &str, value: &str) -> Result<bool> {
        match key {
            "no-network" => {
                let weights = Arc::make_mut(weights.get_or_insert_with(Weights::built_in));
                weights.models.iter_mut().for_each(|model| model.network_squares = 0);
            }
            "exploration" => parameters.exploration = value.parse()?,
            "minimax" => parameters.minimax = value.parse()?,
            "second-choice" => parameters.second_choice = value.parse()?,
            "widening" => parameters.widening = value.parse()?,
            "caution" => parameters.caution = value.parse()?,
            "batching" => parameters.batching = value.parse()?,
            "busy-penalty" => parameters.busy_penalty = value.parse()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn computer(engine: &Setup<Self>) -> Computer {
        Computer::with(training::engine(engine.weights.clone().unwrap_or_else(Weights::built_in), engine.parameters))
    }

    /// The lead over the best rival in the first separated position.
    fn margin(game: &Game, seat: Seat) -> Option<f64> {
        let mut position = game.rewound(0).position::<Amazons>()?.clone();
        let mut turns = game.turns().iter();
        while !position.is_separated() {
            position.play(turns.next()?).ok()?;
        }
        let mut engine = training::engine(Weights::built_in(), Parameters::default());
        let (leads, _) = training::analyse(&mut engine, &position, &Limits::for_nodes(100_000), 0);
        let rivals = (0..game.seats()).filter(|&rival| rival != seat.index()).map(|rival| leads[rival]);
        // Two leads differ by this many times the turns between their seats.
        let stretch = game.seats() as f64 / (game.seats() - 1) as f64;
        Some(f64::from(leads[seat.index()] - rivals.fold(f32::MIN, f32::max)) / stretch)
    }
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
