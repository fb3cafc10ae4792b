//! The bounds and the whole solver against a plain search, in crowded positions like those of long proofs.

use std::collections::BTreeMap;

use fastrand::Rng;
use quadrille_core::{Limits, Rules, Spec};
use quadrille_search::{Key, VectorPath};

use super::bounds::{Bounds, MOVER, RIVAL};
use super::duel::Duel;
use crate::rules::board::Position;
use crate::{Amazons, AmazonsEngine};

/// Whether the mover wins. It checks the bounds in every position that it meets, and counts those that they decide.
fn wins(position: &Position<1>, known: &mut BTreeMap<Key, bool>, decided: &mut [usize; 2]) -> bool {
    if let Some(&wins) = known.get(&position.key()) {
        return wins;
    }
    let mut turns = Vec::new();
    position.for_each_change(|start| position.for_each_turn_with(start, |turn| turns.push(turn)));
    let mover_wins =
        turns.iter().map(|&turn| position.after(turn)).any(|next| next.is_over() || !wins(&next, known, decided));
    for side in [MOVER, RIVAL] {
        if Bounds::of(Duel::of(position)).outlasts(side, u64::MAX) != 0 {
            assert_eq!(mover_wins, side == MOVER, "{position:?}");
            decided[side] += 1;
        }
    }
    *known.entry(position.key()).or_insert(mover_wins)
}

#[test]
fn the_bounds_and_the_solver_on_every_path_agree_with_a_plain_search() {
    let (mut rng, mut decided, mut results) = (Rng::with_seed(1), [0; 2], [0; 2]);
    for case in 0..240 {
        let (options, empty) = [("5x5", 9), ("6x4", 9), ("5x6", 8), ("5x6,paper", 12)][case % 4];
        let mut game = Amazons::from_spec(&Spec::parse(&format!("amazons:size={options}")).unwrap()).unwrap();
        while Position::<1>::of(&game).empty.len() > empty && !game.status().over {
            let turn = game.random_turn(&mut |choices| rng.usize(..choices)).unwrap();
            game.play(&turn).unwrap();
        }
        let (position, mut known) = (Position::<1>::of(&game), BTreeMap::new());
        if position.is_over() {
            continue;
        }
        let expected = wins(&position, &mut known, &mut decided);
        results[usize::from(expected)] += 1;
        for path in VectorPath::available() {
            let (mut engine, mut limits) =
                (AmazonsEngine { path, ..AmazonsEngine::default() }, Limits::for_nodes(1 << 30));
            limits.memory_mb = 1;
            let turn = engine.solve_position(&position, &limits, &[], &mut |_| ()).unwrap().turn;
            assert_eq!(turn.is_some(), expected, "{path:?} on {position:?}");
            if let Some(turn) = turn {
                let mut after = game.clone();
                after.play(&turn).unwrap();
                assert!(after.status().over || !wins(&Position::of(&after), &mut known, &mut decided), "{turn}");
            }
        }
    }
    assert!(
        results.iter().all(|&count| count > 50) && decided.iter().all(|&count| count > 10_000),
        "{results:?}, {decided:?}"
    );
}
