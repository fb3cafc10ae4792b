//! Fits the step from leads to win probabilities.

use anyhow::Result;
use quadrille_amazons::training::Weights;

use crate::samples::{Forecast, Replay};
use crate::self_play::Game;

/// The games must be free of experiments after their openings: those would make every lead look less safe.
pub(crate) fn calibrate(weights: &mut Weights, games: &[Game]) -> Result<()> {
    let mut forecasts = Default::default();
    for game in games {
        Replay::of(game)?.sample_forecasts(&mut forecasts);
    }
    for (family, (model, forecasts)) in weights.models.iter_mut().zip(forecasts).enumerate() {
        model.doubt = fit_doubt(&forecasts);
        eprintln!("family {family}: {} forecasts, doubt {:?}", forecasts.len(), model.doubt);
    }
    Ok(())
}

/// The likeliest two numbers of `Model::doubt`, by a pattern search.
fn fit_doubt(forecasts: &[Forecast]) -> [i16; 2] {
    let surprise = |[constant, growing]: [i16; 2]| -> f64 {
        let of_forecast = |Forecast { leads, contested, winner }: &Forecast| {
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
