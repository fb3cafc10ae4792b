//! Fits the tuned evaluation by least squares, then the network to what that leaves.

use anyhow::Result;
use fastrand::Rng;
use quadrille_amazons::training::{
    BOARD_FEATURES, FULLY_OPEN, Head, Inputs, Layer, OPENNESS, TERRITORY, WEIGHT_BITS, Weights,
};

use crate::network;
use crate::samples::{Replay, Sample};
use crate::self_play::Game;

/// The largest board, in squares, of which the networks see enough.
const NETWORK_SQUARES: i16 = 156;
const WEIGHT_SCALE: f64 = (1 << WEIGHT_BITS) as f64;

/// Where training starts: a side leads by the squares that it reaches first.
pub(crate) fn plain_territory() -> Weights {
    let mut weights = Weights::default();
    for model in &mut weights.models {
        model.doubt = [10_000, 0];
        for row in model.heads.iter_mut().flat_map(|head| &mut head.tuned.weights) {
            (row[TERRITORY[0]], row[TERRITORY[1]]) = (1 << (WEIGHT_BITS - 1), -1 << (WEIGHT_BITS - 1));
        }
    }
    weights
}

pub(crate) fn fit(weights: &mut Weights, games: &[Game], epochs: usize, seed: u64) -> Result<()> {
    let mut random = Rng::with_seed(seed);
    let (mut turns, mut moves) = Default::default();
    for game in games {
        Replay::of(game)?.sample_turns(&mut turns);
    }
    for (family, (model, samples)) in weights.models.iter_mut().zip(turns).enumerate() {
        fit_head(&mut model.heads[0], samples, epochs, &mut random, &format!("family {family}, turns"));
        model.network_squares = NETWORK_SQUARES;
    }
    for game in games {
        Replay::of(game)?.sample_moves(weights, &mut random, &mut moves);
    }
    for (family, (model, samples)) in weights.models.iter_mut().zip(moves).enumerate() {
        fit_head(&mut model.heads[1], samples, epochs, &mut random, &format!("family {family}, moves"));
    }
    Ok(())
}

fn fit_head(head: &mut Head, mut samples: Vec<Sample>, epochs: usize, random: &mut Rng, name: &str) {
    if samples.len() < 20 {
        return;
    }
    head.tuned = fit_tuned(&samples);
    for sample in &mut samples {
        sample.target -= tuned_lead(&head.tuned, &sample.inputs);
    }
    // Samples are in game order, so the games held out are unseen.
    let (learned, held_out) = samples.split_at(samples.len() - samples.len() / 20);
    let trained = network::train(learned, epochs, random);
    let error = |predict: &dyn Fn(&Inputs) -> f32| {
        held_out.iter().map(|sample| (predict(&sample.inputs) - sample.target).abs()).sum::<f32>()
            / held_out.len() as f32
    };
    let (without, with) = (error(&|_| 0.0), error(&|inputs| trained.predict(inputs)));
    eprintln!("{name}: {} samples, mean error {without:.3} turns tuned, {with:.3} with the network", samples.len());
    head.network = if with < without { trained.quantise() } else { Default::default() };
}

/// The shares of the closed and the open evaluation.
fn blend(inputs: &Inputs) -> [f64; 2] {
    let open = f64::from(i32::from(inputs.board[OPENNESS]).min(FULLY_OPEN)) / f64::from(FULLY_OPEN);
    [1.0 - open, open]
}

fn tuned_lead(tuned: &Layer<BOARD_FEATURES, 2>, inputs: &Inputs) -> f32 {
    let sum = |phase: usize| {
        let products = tuned.weights[phase].iter().zip(inputs.board).map(|(&w, x)| i32::from(w) * i32::from(x));
        f64::from(tuned.biases[phase] + products.sum::<i32>()) * blend(inputs)[phase]
    };
    ((sum(0) + sum(1)) / WEIGHT_SCALE) as f32
}

fn fit_tuned(samples: &[Sample]) -> Layer<BOARD_FEATURES, 2> {
    const PHASE: usize = BOARD_FEATURES + 1;
    const UNKNOWNS: usize = 2 * PHASE;
    const ENOUGH_SAMPLES: usize = 300_000;
    const RIDGE: f64 = 30.0;
    // The normal equations, each with its right-hand side last.
    let mut rows = vec![[0.0; UNKNOWNS + 1]; UNKNOWNS];
    for Sample { inputs, target } in samples.iter().step_by(samples.len().div_ceil(ENOUGH_SAMPLES)) {
        let shares = blend(inputs);
        let mut terms = [f64::from(*target); UNKNOWNS + 1];
        for (unknown, term) in terms[..UNKNOWNS].iter_mut().enumerate() {
            *term = shares[unknown / PHASE] * inputs.board.get(unknown % PHASE).map_or(1.0, |&count| count.into());
        }
        for (row, factor) in rows.iter_mut().zip(terms).filter(|(_, factor)| *factor != 0.0) {
            row.iter_mut().zip(&terms).for_each(|(sum, term)| *sum += factor * term);
        }
    }
    // The ridge makes the system positive definite, so elimination needs no pivoting.
    (0..UNKNOWNS).for_each(|unknown| rows[unknown][unknown] += RIDGE);
    for pivot in 0..UNKNOWNS {
        let scaled = rows[pivot].map(|entry| entry / rows[pivot][pivot]);
        for row in &mut rows {
            let factor = row[pivot];
            row.iter_mut().zip(&scaled).for_each(|(entry, scaled)| *entry -= factor * scaled);
        }
        rows[pivot] = scaled;
    }
    let solved = |phase: usize, feature: usize| (rows[phase * PHASE + feature][UNKNOWNS] * WEIGHT_SCALE).round();
    Layer {
        weights: [0, 1].map(|phase| std::array::from_fn(|feature| solved(phase, feature) as i16)),
        biases: [0, 1].map(|phase| solved(phase, BOARD_FEATURES) as i32),
    }
}
