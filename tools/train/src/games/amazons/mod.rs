//! Amazons: for each of four families of games, a file has two networks that give a seat's lead, and two policies.

mod calibrate;
mod networks;
mod samples;
mod self_play;
mod survey;

use std::sync::Arc;

use anyhow::{Context, Result};
pub use calibrate::Calibrate;
use fastrand::Rng;
use networks::Part;
use quadrille_amazons::Amazons;
use quadrille_amazons::training::{self, Parameters, TERRITORY, WEIGHT_BITS, Weights};
use quadrille_games::{Computer, Game, Limits, Rules, Seat};
use self_play::Played;
pub use survey::Survey;

use crate::network::{Network, Sample, Shape};
use crate::trainee::{Defaults, Setup, Trainee};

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
    const NETWORKS: usize = 4 * Part::IN_FAMILY;
    const DEFAULTS: Defaults =
        Defaults { games: "500", nodes: "500", remember: "80", replay: "5", batch: "256", rate: "0.004" };

    fn shape(number: usize) -> Shape {
        Part::numbered(number).shape()
    }

    /// A side leads by the squares that it reaches first.
    fn untrained() -> Weights {
        let mut weights = Weights::default();
        for model in weights.models.iter_mut() {
            model.doubt = [10_000, 0, 0];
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
        Part::numbered(number).import(weights, network);
    }

    fn export(network: &Network, number: usize, weights: &mut Weights) {
        Part::numbered(number).export(network, weights);
    }

    fn play(&self, weights: &Arc<Weights>, nodes: u64, rng: &mut Rng) -> Result<Vec<(usize, Sample)>> {
        let game = Played::new(self_play::random_start(self.crowds, rng)?, weights, nodes, true, rng)?;
        let [after_moves, choices] = [samples::after_moves, samples::choices].map(|find| find(&game, weights, rng));
        let found = samples::after_turns(&game).into_iter().chain(after_moves).chain(choices);
        Ok(found.filter(|(part, _)| self.learns(part.family)).map(|(part, sample)| (part.number(), sample)).collect())
    }

    fn set(Setup { weights, parameters }: &mut Setup<Self>, key: &str, value: &str) -> Result<bool> {
        match key {
            "no-network" => {
                let weights = Arc::make_mut(weights.get_or_insert_with(Weights::built_in));
                weights.models.iter_mut().for_each(|model| model.network_squares = 0);
            }
            "exploration" => parameters.exploration = value.parse()?,
            "move-exploration" => parameters.move_exploration = value.parse()?,
            "arrow-exploration" => parameters.arrow_exploration = value.parse()?,
            "hindsight" => parameters.hindsight = value.parse()?,
            "first-impression" => parameters.first_impression = value.parse()?,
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
        let leads = training::analyse(&mut engine, &position, &Limits::for_nodes(100_000), 0).leads;
        let rivals = (0..game.seats()).filter(|&rival| rival != seat.index()).map(|rival| leads[rival]);
        // Two leads differ by this many times the turns between their seats.
        let stretch = game.seats() as f64 / (game.seats() - 1) as f64;
        Some(f64::from(leads[seat.index()] - rivals.fold(f32::MIN, f32::max)) / stretch)
    }
}
