//! Fits the step from leads to win probabilities.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use fastrand::Rng;
use quadrille_amazons::training;
use quadrille_games::{Rules, Seat};

use super::AmazonsTrainee;
use super::self_play::{Played, random_start};
use crate::files;
use crate::self_play::play_games;
use crate::trainee::Trainee;

#[derive(clap::Args)]
pub struct Calibrate {
    /// The weights, which are changed in place
    network: PathBuf,
    #[arg(long, default_value_t = 3_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Nodes searched for each turn. With many, leads look safer than they are in people's hands
    #[arg(long, default_value_t = 2_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    trainee: AmazonsTrainee,
}

/// A search's view of a position, and who went on to win.
struct Forecast {
    family: usize,
    /// Of the seats that were in.
    leads: Vec<f32>,
    contested: u16,
    /// Indices into `leads`.
    mover: usize,
    winner: usize,
}

impl Calibrate {
    pub fn run(&self) -> Result<()> {
        let mut weights = Arc::new(AmazonsTrainee::read(&self.network)?);
        // Experiments would make every lead look less safe.
        let games = play_games(self.games, &mut Rng::with_seed(self.seed), |rng| {
            Ok(forecasts(&Played::new(random_start(self.trainee.crowds, rng)?, &weights, self.nodes, false, rng)?))
        })?;
        for (family, model) in Arc::make_mut(&mut weights).models.iter_mut().enumerate() {
            let forecasts: Vec<_> = games.iter().flatten().filter(|forecast| forecast.family == family).collect();
            if self.trainee.learns(family) && !forecasts.is_empty() {
                model.doubt = fit_doubt(&forecasts);
                eprintln!("family {family}: {} forecasts, doubt {:?}", forecasts.len(), model.doubt);
            }
        }
        files::replace(&self.network, &weights.to_bytes())
    }
}

/// The forecasts after the last experiment. A proof is none: its chance is shown as certain.
fn forecasts(game: &Played) -> Vec<Forecast> {
    let Some(result) = game.plies.last().map(|ply| ply.leads) else { return Vec::new() };
    let forecasts = game.plies.iter().rev().take_while(|ply| ply.is_best).filter_map(|ply| {
        let (seats, contested) = (&ply.seats_in, training::contested(&ply.position));
        let winner = (0..seats.len()).max_by(|&left, &right| result[seats[left]].total_cmp(&result[seats[right]]))?;
        let mover = seats.iter().position(|&seat| ply.position.status().to_move == Some(Seat::from_index(seat)))?;
        let leads = seats.iter().map(|&seat| ply.leads[seat]).collect();
        (!ply.is_proved).then(|| Forecast { family: ply.family(), leads, contested, mover, winner })
    });
    forecasts.collect()
}

/// The likeliest `Model::doubt`, by a pattern search.
fn fit_doubt(forecasts: &[&Forecast]) -> [i16; 3] {
    let surprise = |doubt: [i16; 3]| -> f64 {
        let [constant, growing, optimism] = doubt.map(|part| f64::from(part) / 10_000.0);
        let of_forecast = |&&Forecast { ref leads, contested, mover, winner, .. }: &&Forecast| {
            let doubt = constant + growing * f64::from(contested);
            let merit =
                |seat: usize| f64::from(leads[seat]) / (2.0 * doubt) - if seat == mover { optimism } else { 0.0 };
            (0..leads.len()).map(|seat| (merit(seat) - merit(winner)).exp()).sum::<f64>().ln()
        };
        forecasts.iter().map(of_forecast).sum()
    };
    let mut doubt = [4096, 128, 0];
    for step in [64, 32, 16, 8, 4, 2].into_iter().flat_map(|step| [step; 6]) {
        let ways = [[0, 0, 0], [32, 0, 0], [0, 1, 0], [32, -1, 0], [0, 0, 16]];
        let tried = ways.into_iter().flat_map(|way| [step, -step].map(|step| way.map(|part| part * step)));
        let tried = tried.map(|by| [(doubt[0] + by[0]).max(500), (doubt[1] + by[1]).max(0), doubt[2] + by[2]]);
        let scored = tried.map(|doubt| (surprise(doubt), doubt));
        doubt = scored.min_by(|left, right| left.0.total_cmp(&right.0)).map_or(doubt, |best| best.1);
    }
    doubt
}
