//! Every vector path against its scalar twin.

use quadrille_amazons::{Amazons, training};
use quadrille_core::{Engine, Limits, Rules, Spec};
use quadrille_search::VectorPath;

#[test]
fn every_path_counts_and_thinks_alike() {
    let sizes = ["size=5x6", "size=8x8", "size=10x10", "size=12x11", "size=20x20"];
    let variants = ["", ",paper", ",players=3", ",paper,players=4"];
    let mut random = fastrand::Rng::with_seed(1);
    for spec in sizes.iter().flat_map(|size| variants.map(|variant| format!("amazons:{size}{variant}"))) {
        let mut position = Amazons::from_spec(&Spec::parse(&spec).unwrap()).unwrap();
        for ply in 0..60 {
            let Some(turn) = position.random_turn(&mut |choices| random.usize(..choices)) else { break };
            if ply % 12 == 1 {
                let depth = if position.width() > 8 && position.seats() > 2 { 1 } else { 2 };
                let answers = |path| {
                    let advice = training::engine_on(path).think(&position, &Limits::for_nodes(1_000), &mut |_| ());
                    (advice, (position.width() < 20 || ply > 48).then(|| training::perft_on(path, &position, depth)))
                };
                let scalar = answers(VectorPath::PORTABLE);
                for path in VectorPath::available().skip(1) {
                    assert_eq!(answers(path), scalar, "{path:?} on {spec} at ply {ply}");
                }
            }
            position.play(&turn).unwrap();
        }
    }
}
