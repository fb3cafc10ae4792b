//! Fits the step from leads to win probabilities.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use fastrand::Rng;
use quadrille_amazons::training;

use super::AmazonsTrainee;
use super::self_play::{Played, random_start};
use crate::files;
use crate::self_play::play_games;
use crate::trainee::Trainee;

#[derive(clap::Args)]
pub struct Calibrate {
    /// The weights, which are changed in place
    network: PathBuf,
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Nodes searched for each turn
    #[arg(long, default_value_t = 6_000, value_parser = clap::value_parser!(u64).range(1..))]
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
    /// An index into `leads`.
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

/// The forecasts after the last experiment, up to where searches prove their results.
fn forecasts(game: &Played) -> Vec<Forecast> {
    const FEWEST_CONTESTED: u16 = 8;
    let Some(result) = game.plies.last().map(|ply| ply.leads) else { return Vec::new() };
    let forecasts = game.plies.iter().rev().take_while(|ply| ply.is_best).filter_map(|ply| {
        let (seats, contested) = (&ply.seats_in, training::contested(&ply.position));
        let winner = (0..seats.len()).max_by(|&left, &right| result[seats[left]].total_cmp(&result[seats[right]]))?;
        let leads = seats.iter().map(|&seat| ply.leads[seat]).collect();
        (contested >= FEWEST_CONTESTED).then(|| Forecast { family: ply.family(), leads, contested, winner })
    });
    forecasts.collect()
}

/// The likeliest two numbers of `Model::doubt`, by a pattern search.
fn fit_doubt(forecasts: &[&Forecast]) -> [i16; 2] {
    let surprise = |[constant, growing]: [i16; 2]| -> f64 {
        let of_forecast = |Forecast { leads, contested, winner, .. }: &&Forecast| {
            let doubt = (f64::from(constant) + f64::from(growing) * f64::from(*contested)) / 10_000.0;
            leads.iter().map(|lead| (f64::from(lead - leads[*winner]) / (2.0 * doubt)).exp()).sum::<f64>().ln()
        };
        forecasts.iter().map(of_forecast).sum()
    };
    let mut doubt = [4096, 128];
    for step in [64, 32, 16, 8, 4, 2].into_iter().flat_map(|step| [step; 4]) {
        let moves = [[0, 0], [32, 0], [-32, 0], [0, 1], [0, -1], [32, -1], [-32, 1]];
        let tried = moves.map(|by| [(doubt[0] + step * by[0]).max(500), (doubt[1] + step * by[1]).max(0)]);
        let scored = tried.map(|doubt| (surprise(doubt), doubt));
        doubt = scored.into_iter().min_by(|left, right| left.0.total_cmp(&right.0)).map_or(doubt, |best| best.1);
    }
    doubt
}
