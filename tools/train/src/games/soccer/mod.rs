//! Paper soccer: one network in a file, which gives the mover's chance of scoring next, or of winning the match.

mod self_play;

use std::array::from_fn;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use fastrand::Rng;
use quadrille_games::{Computer, Rules};
use quadrille_soccer::Soccer;
use quadrille_soccer::training::{
    self, FIRST_SCALE, HIDDEN, HIDDEN_SCALE, Input, OUTPUT_SCALE, POINT_CODES, Parameters, Row, SEGMENT_CODES, SLOTS,
    WIDTH,
};
pub use self_play::SoccerTrainee;

use crate::network::{LayerShape, Loss, Network, Rounded, Sample, Shape, SlotShape, TableShape};
use crate::trainee::{Defaults, Setup, Trainee};

/// The last slots hold only summaries, never points.
const POINT_SLOTS: usize = SLOTS - 7;

/// A point's first code has a distance class and a degree, and its second has up to four segments.
fn slot(place: usize) -> SlotShape {
    match place {
        ..POINT_SLOTS => (0..POINT_CODES).map(|code| vec![code % 8, 8 + code / 8]).collect(),
        POINT_SLOTS..SLOTS => vec![Vec::new(); POINT_CODES],
        _ => (0..SEGMENT_CODES).map(|code| (0..4).filter(|segment| code >> segment & 1 == 1).collect()).collect(),
    }
}

impl Trainee for SoccerTrainee {
    type Weights = training::Network;
    type Parameters = Parameters;

    const NAME: &str = Soccer::NAME;
    const NETWORKS: usize = 1;
    const DEFAULTS: Defaults =
        Defaults { games: "350", nodes: "400", remember: "20", replay: "1", batch: "4096", rate: "0.002" };

    fn shape(_: usize) -> Shape {
        let first = LayerShape {
            units: WIDTH,
            sum_scale: FIRST_SCALE,
            dropped_bits: 1,
            most_unit: Some(FIRST_SCALE / 2),
            most_weight: i8::MAX.into(),
            has_biases: true,
        };
        let hidden = LayerShape {
            units: HIDDEN,
            sum_scale: HIDDEN_SCALE,
            dropped_bits: 0,
            most_unit: Some(2 * HIDDEN_SCALE),
            ..first
        };
        let output = LayerShape {
            units: 1,
            sum_scale: HIDDEN_SCALE * OUTPUT_SCALE,
            dropped_bits: 0,
            most_unit: None,
            // Beyond this the engine's sum could overflow.
            most_weight: 8 * OUTPUT_SCALE,
            has_biases: false,
        };
        Shape {
            table: Some(TableShape { slots: (0..2 * SLOTS).map(slot).collect(), layer: first }),
            counts: 0,
            sets: Vec::new(),
            stack: vec![hidden, output],
            baseline: None,
            loss: Loss::CrossEntropy,
        }
    }

    fn untrained() -> Self::Weights {
        training::Network::zeroed()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self::Weights> {
        training::Network::from_bytes(bytes).map_err(|why| anyhow!(why))
    }

    fn to_bytes(weights: &Self::Weights) -> Vec<u8> {
        weights.to_bytes()
    }

    fn import(training::Network { rows, head }: &Self::Weights, _: usize, network: &mut Network) {
        if head.output == [0; HIDDEN] {
            return;
        }
        let table = network.table.as_mut().expect("the shape has a table");
        table.set(&head.first_bias, |place, code| rows[Input::row(place, code as u8)].weights().map(i16::from).into());
        let of_unit = |unit: usize| (0..WIDTH).map(|input| head.weights[input / 4][unit][input % 4].into()).collect();
        network.stack[0].set(&Rounded { weights: (0..HIDDEN).map(of_unit).collect(), biases: head.hidden_bias.into() });
        network.stack[1].set(&Rounded { weights: vec![head.output.into()], biases: vec![0] });
    }

    fn export(network: &Network, _: usize, training::Network { rows, head }: &mut Self::Weights) {
        let table = network.table.as_ref().expect("the shape has a table");
        for place in 0..2 * SLOTS {
            for code in 1..if place < SLOTS { POINT_CODES } else { SEGMENT_CODES } {
                let weights = table.rounded_row(place, code);
                rows[Input::row(place, code as u8)] = Row::new(from_fn(|unit| weights[unit] as i8));
            }
        }
        let (hidden, output) = (network.stack[0].rounded(), network.stack[1].rounded());
        head.first_bias.copy_from_slice(&table.rounded_biases());
        head.weights = from_fn(|four| from_fn(|unit| from_fn(|input| hidden.weights[unit][4 * four + input] as i8)));
        head.hidden_bias.copy_from_slice(&hidden.biases);
        head.output.copy_from_slice(&output.weights[0]);
    }

    fn play(&self, weights: &Arc<Self::Weights>, nodes: u64, rng: &mut Rng) -> Result<Vec<(usize, Sample)>> {
        Ok(self.play_game(weights, nodes, rng)?.into_iter().map(|sample| (0, sample)).collect())
    }

    fn set(Setup { parameters, .. }: &mut Setup<Self>, key: &str, value: &str) -> Result<bool> {
        match key {
            "exploration" => parameters.exploration = value.parse()?,
            "averaging" => parameters.averaging = value.parse()?,
            "caution" => parameters.caution = value.parse()?,
            "unlisted-penalty" => parameters.unlisted_penalty = value.parse()?,
            "repetition-penalty" => parameters.repetition_penalty = value.parse()?,
            "hindsight" => parameters.hindsight = value.parse()?,
            "first-listed" => parameters.first_listed = value.parse::<std::num::NonZeroU16>()?.get().into(),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn computer(engine: &Setup<Self>) -> Computer {
        Computer::with(training::engine_with(engine.weights.clone(), engine.parameters))
    }
}
