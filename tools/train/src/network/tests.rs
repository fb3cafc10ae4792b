use super::parameter::Parameter;
use super::*;

/// A power of two, so that a nudge to a table's weight is a whole number of its steps.
const SCALE: i32 = 1 << 13;
const NUDGE: f32 = 1.0 / 512.0;

/// Every kind of part, in widths that need padding.
fn shape(loss: Loss) -> Shape {
    let layer = |units, most_unit| LayerShape {
        units,
        sum_scale: SCALE,
        dropped_bits: 0,
        most_unit,
        most_weight: 1 << 30,
        has_biases: true,
    };
    let slots = vec![vec![vec![], vec![0], vec![0, 1], vec![1]], vec![vec![]; 3], vec![vec![0]; 2]];
    let symmetries = vec![vec![0, 1, 2], vec![2, 1, 0]];
    let set = SetShape { counts: 2, flag_words: 2, flag_scale: SCALE, symmetries, layer: layer(5, Some(SCALE)) };
    Shape {
        table: Some(TableShape { slots, layer: LayerShape { most_weight: SCALE, ..layer(19, Some(SCALE)) } }),
        counts: 3,
        sets: vec![set; 2],
        stack: vec![layer(35, Some(SCALE)), layer(6, Some(2 * SCALE)), layer(1, None)],
        baseline: Some(layer(2, None)),
        loss,
    }
}

/// The target needs the table, a count and both sets, and is no sum of what they say alone.
fn samples(count: usize, rng: &mut Rng) -> Vec<Sample> {
    let sample = |_| {
        let codes = [rng.u8(..4), rng.u8(..3), rng.u8(..2)];
        let counts = [(); 3].map(|()| rng.i16(10..30));
        let sets = [rng.usize(..3), rng.usize(..3)].map(|members| Set {
            counts: (0..2 * members).map(|_| rng.i16(0..9)).collect(),
            flags: (0..2 * members).map(|_| rng.u64(..8)).collect(),
        });
        let sign = if (codes[0] == 2) == (codes[2] == 1) { 1.0 } else { -1.0 };
        let target = 0.5 + 0.2 * sign + 0.01 * f32::from(counts[1] - 20) + 0.04 * (sets[1].counts.len() as f32 - 2.0);
        let target = target + 0.012 * (sets[0].flags.iter().map(|word| word.count_ones() as f32).sum::<f32>() - 3.0);
        Sample { codes: codes.into(), counts: counts.into(), sets: sets.into(), blend: rng.f32(), target }
    };
    (0..count).map(sample).collect()
}

fn trained(loss: Loss, path: VectorPath, samples: &[&Sample], steps: usize) -> Network {
    let mut network = Network::new(shape(loss), samples, &mut Rng::with_seed(2));
    network.baseline.iter_mut().for_each(|layer| baseline::fit(layer, path, 3, samples, 0.02));
    (0..steps).for_each(|_| network.learn(path, samples, 0.02));
    network
}

fn loss(network: &Network, samples: &[&Sample]) -> f64 {
    let pass = Pass::forward(network, VectorPath::in_use(), samples);
    let of_sample = |(number, sample): (usize, &&Sample)| {
        let output = f64::from(pass.output(number));
        let (target, miss) = (f64::from(sample.target), (output - f64::from(sample.target)).abs());
        match network.shape.loss {
            Loss::CrossEntropy => output.exp().ln_1p() - target * output,
            Loss::Huber(limit) if miss < limit.into() => miss * miss / 2.0,
            Loss::Huber(limit) => f64::from(limit) * (miss - f64::from(limit) / 2.0),
        }
    };
    samples.iter().enumerate().map(of_sample).sum()
}

#[test]
fn slopes_match_finite_differences() {
    let (path, samples) = (VectorPath::in_use(), samples(60, &mut Rng::with_seed(1)));
    // Slopes rise above rounding errors only once the output layer has learned, and on samples that are new to it.
    let [seen, samples] = [&samples[..30], &samples[30..]].map(Vec::from_iter);
    for kind in [Loss::CrossEntropy, Loss::Huber(0.2)] {
        let network = trained(kind, path, &seen, 100);
        let slopes = Pass::forward(&network, path, &samples).backward(path, &network.transposed_stack());
        let check = |name: &str, slopes: &Matrix, part: &dyn Fn(&mut Network) -> &mut Parameter| {
            let (mut network, mut wrong, mut whole) = (network.clone(), 0.0, 0.0);
            for (place, &slope) in slopes.numbers().iter().enumerate().step_by(3) {
                let value = part(&mut network).values.numbers()[place];
                let [above, below, _] = [NUDGE, -NUDGE, 0.0].map(|nudge| {
                    part(&mut network).values.numbers_mut()[place] = value + nudge;
                    let table = network.table.as_mut().unwrap();
                    table.slots.iter_mut().for_each(|slot| slot.round(path, &table.shape));
                    loss(&network, &samples)
                });
                let measured = (above - below) / f64::from(2.0 * NUDGE);
                (wrong, whole) = (wrong + (measured - f64::from(slope)).abs(), whole + measured.abs());
            }
            // A nudge now and then carries a unit across a corner.
            assert!(wrong < 0.02 * whole, "{name}: off by {wrong} in {whole}");
        };
        fn layer(network: &mut Network, number: usize) -> &mut Layer {
            network.sets.iter_mut().map(|set| &mut set.counts).chain(&mut network.stack).nth(number).unwrap()
        }
        let names = ["first set", "second set", "first hidden", "second hidden", "output"];
        let gradients = slopes.sets.iter().map(|set| &set.counts).chain(&slopes.stack);
        for (number, (name, gradient)) in names.into_iter().zip(gradients).enumerate() {
            check(name, &gradient.weights, &|network| &mut layer(network, number).weights);
            check(name, &gradient.biases, &|network| &mut layer(network, number).biases);
        }
        check("flags", &slopes.sets[1].flags, &|network| &mut network.sets[1].flags);
        let (lesson, slots) = (slopes.table.unwrap(), &network.table.as_ref().unwrap().slots);
        let gradients = table::gather(path, slots, 0, &[&lesson]);
        check("table biases", &lesson.bias_slopes, &|network| &mut network.table.as_mut().unwrap().biases);
        for (slot, gradient) in gradients.iter().enumerate() {
            check("own rows", &gradient.own, &|network| &mut network.table.as_mut().unwrap().slots[slot].own);
        }
        let shared = slots[0].shared_slopes(path, &gradients[0]);
        check("shared rows", &shared, &|network| &mut network.table.as_mut().unwrap().slots[0].shared);
    }
}

#[test]
fn the_error_falls_on_unseen_samples() {
    let (path, samples) = (VectorPath::in_use(), samples(700, &mut Rng::with_seed(1)));
    let samples: Vec<_> = samples.iter().collect();
    let (seen, unseen) = samples.split_at(600);
    for loss in [Loss::CrossEntropy, Loss::Huber(0.2)] {
        let [before, after] =
            [0, 300].map(|steps| trained(loss, path, seen, steps).squared_error(path, unseen) / 100.0);
        // No sum of what the inputs say alone gets below 0.03.
        assert!(before > 0.03 && after < 0.01, "{before} became {after}");
    }
}

#[test]
fn the_baseline_finds_a_blend_of_linear_functions_as_far_as_the_rate_lets_it() {
    let (path, mut samples) = (VectorPath::in_use(), samples(600, &mut Rng::with_seed(1)));
    for Sample { counts, blend, target, .. } in &mut samples {
        *target = (1.0 - *blend) * f32::from(counts[0] - 2 * counts[2]) + *blend * f32::from(counts[1] + 7);
    }
    let all: Vec<_> = samples.iter().collect();
    let [still, fitted] = [0.0, 1.0].map(|rate| {
        let mut network = Network::new(shape(Loss::Huber(1.0)), &all, &mut Rng::with_seed(2));
        network.fit_baseline(path, &[&samples], rate);
        network.squared_error(path, &all) / 600.0
    });
    assert!(still > 100.0 && fitted < 0.001, "{still} and {fitted}");
}

#[test]
fn every_vector_path_and_number_of_threads_learns_the_same_bits() {
    let samples = samples(5 * CHUNK + 7, &mut Rng::with_seed(1));
    let samples: Vec<_> = samples.iter().collect();
    let learned = |path, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        postcard::to_allocvec(&pool.install(|| trained(Loss::CrossEntropy, path, &samples, 5))).unwrap()
    };
    let scalar = learned(VectorPath::PORTABLE, 1);
    for path in VectorPath::available() {
        assert!(learned(path, 3) == scalar, "{path:?}");
    }
}
