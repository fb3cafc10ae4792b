//! Keys and mirror images, against a plain description of what the scene shows.

use std::collections::{BTreeSet, HashMap, HashSet};

use fastrand::Rng;
use quadrille_games::{Game, KINDS, Point, Seat, Shape};

/// Each with its mirror image. They are small, so that different games meet.
const VARIANTS: &[(&str, &str)] = &[
    ("soccer:size=4x4", "soccer:size=4x4"),
    ("soccer:size=4x4,goals=3,stuck=goal", "soccer:size=4x4,goals=3,stuck=goal"),
    ("soccer:size=6x4,goal=4,halfway,goals=2", "soccer:size=6x4,goal=4,halfway,goals=2"),
    ("soccer:size=4x4,line=1/1-2/2", "soccer:size=4x4,line=3/1-2/2"),
    ("amazons:size=4x4", "amazons:size=4x4"),
    ("amazons:size=5x4,paper", "amazons:size=5x4,paper"),
    ("amazons:size=4x4,players=3", "amazons:size=4x4,players=3"),
    ("amazons:players=4,board=o2x/4/t2s", "amazons:players=4,board=x2o/4/s2t"),
    ("amazons:board=o*1/3/2x,turn=x", "amazons:board=1*o/3/x2,turn=x"),
];

fn start(spec: &str) -> Game {
    quadrille_games::start(spec).unwrap()
}

fn described(game: &Game, mirrored: bool) -> BTreeSet<String> {
    let (scene, status) = (game.scene(), game.status());
    let place = |[x, y]: Point| format!("{}/{y}", if mirrored { scene.width as f32 - x } else { x });
    let standing = (status.to_move, status.winner, status.score, Vec::from_iter(game.still_playing()));
    let mut things = BTreeSet::from([format!("{standing:?}")]);
    for shape in &scene.shapes {
        match *shape {
            Shape::Stroke { from, to, .. } | Shape::Marking { from, to } => {
                let length = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
                let along = |step: u8| place([0, 1].map(|i| from[i] + (to[i] - from[i]) / length * f32::from(step)));
                let segment = |step| format!("{:?}", BTreeSet::from([along(step), along(step + 1)]));
                things.extend((0..length as u8).map(segment));
            }
            Shape::Shade { at, .. } => _ = things.insert(format!("shade {}", place(at))),
            Shape::Piece { at, seat, .. } => _ = things.insert(format!("piece {seat} {}", place(at))),
            Shape::Ball { at } => _ = things.insert(format!("ball {}", place(at))),
            _ => {}
        }
    }
    things
}

/// Now and then a seat leaves. Few choices make games meet.
fn some_turn(game: &Game, rng: &mut Rng, choices: usize) -> Option<String> {
    let leaving = game.leaving_turn(Seat::from_index(rng.usize(..game.seats()))).filter(|_| rng.u8(..8) == 0);
    leaving.or_else(|| game.random_turn(|count| rng.usize(..count.min(choices))))
}

#[test]
fn keys_are_equal_exactly_where_the_positions_look_alike() {
    let (mut rng, mut transpositions) = (Rng::with_seed(1), 0);
    for (spec, _) in VARIANTS {
        let (mut by_look, mut by_key) = (HashMap::new(), HashMap::new());
        for round in 0..60 {
            let mut game = start(spec);
            while let Some(turn) = some_turn(&game, &mut rng, 2 + round % 7) {
                game.play(&turn).unwrap();
                for (mirrored, key) in [(false, game.key()), (true, game.mirror_key())] {
                    let look = described(&game, mirrored);
                    assert_eq!(*by_look.entry(look.clone()).or_insert(key), key, "{game:?}");
                    let first = by_key.entry(key).or_insert_with(|| (look.clone(), mirrored, game.turns().to_vec()));
                    assert_eq!(first.0, look, "{game:?}");
                    transpositions += usize::from(first.1 == mirrored && first.2 != game.turns());
                }
            }
        }
    }
    assert!(transpositions > 20, "{transpositions}");
}

#[test]
fn mirrored_turns_play_the_mirrored_game() {
    let mut rng = Rng::with_seed(2);
    for (spec, image) in VARIANTS.iter().copied().chain(KINDS.iter().map(|kind| (kind.name(), kind.name()))) {
        for _ in 0..4 {
            let (mut game, mut image) = (start(spec), start(image));
            let mut keys = vec![game.key()];
            while let Some(turn) = some_turn(&game, &mut rng, usize::MAX) {
                let mirrored = game.mirror_turn(&turn).unwrap();
                assert_eq!(game.mirror_turn(&mirrored).unwrap(), turn);
                game.play(&turn).unwrap();
                image.play(&mirrored).unwrap();
                assert_eq!(described(&game, true), described(&image, false), "{game:?}");
                assert_eq!((game.key(), game.mirror_key()), (image.mirror_key(), image.key()), "{game:?}");
                keys.push(game.key());
            }
            assert_eq!(game.keys(), keys);
        }
    }
}

#[test]
fn other_rules_on_the_same_paper_give_other_keys() {
    let soccer = ["", ":goals=2", ":goals=2,stuck=goal", ":goal=4", ":halfway", ":size=10x8"];
    let amazons = ["", ":paper", ":players=4", ":board=o2x", ":board=o2x,turn=x", ":board=o1/1x"];
    let specs = soccer.map(|it| format!("soccer{it}")).into_iter().chain(amazons.map(|it| format!("amazons{it}")));
    assert_eq!(HashSet::<_>::from_iter(specs.map(|spec| start(&spec).key())).len(), soccer.len() + amazons.len());
}

#[test]
fn stored_keys_stay_what_they_are() {
    let key = |spec, turn| {
        let mut game = start(spec);
        game.play(turn).unwrap();
        game.key().number()
    };
    assert_eq!([key("soccer", "1"), key("amazons", "d1-d7/g7")], [3_512_879_609_467_188, 4_122_593_637_872_423]);
}
