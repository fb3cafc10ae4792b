//! The rules against results from independent implementations.

use std::ops::ControlFlow;

use quadrille_games::{Game, Status};
use serde::Deserialize;
use serde::de::DeserializeOwned;

fn read<T: DeserializeOwned>(lines: &str) -> Vec<T> {
    let vectors: Vec<T> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!vectors.is_empty());
    vectors
}

fn after(spec: &str, turns: &[String]) -> Game {
    let mut game = quadrille_games::start(spec).unwrap();
    turns.iter().for_each(|turn| game.play(turn).unwrap());
    game
}

#[test]
fn whole_games() {
    #[derive(Deserialize)]
    struct Vector {
        game: String,
        turns: Vec<String>,
        legal_before_each_turn: Vec<Option<u64>>,
        status: Status,
    }
    for vector in read::<Vector>(include_str!("vectors/games.jsonl")) {
        let mut game = after(&vector.game, &[]);
        for (turn, legal) in vector.turns.iter().zip(vector.legal_before_each_turn) {
            if let Some(legal) = legal {
                let (mut listed, mut found) = (0, false);
                game.for_each_turn(|listed_turn| {
                    listed += 1;
                    found |= listed_turn == turn;
                    ControlFlow::Continue(())
                });
                assert_eq!((listed, game.perft(1), found), (legal, legal, true), "{game:?}");
            }
            game.play(turn).unwrap();
        }
        assert_eq!(game.status(), vector.status, "{game:?}");
    }
}

fn check_perft(lines: &str) {
    #[derive(Deserialize)]
    struct Vector {
        game: String,
        #[serde(default)]
        after: Vec<String>,
        perft: Vec<u64>,
    }
    for vector in read::<Vector>(lines) {
        let game = after(&vector.game, &vector.after);
        for (depth, expected) in (1..).zip(vector.perft) {
            assert_eq!(game.perft(depth), expected, "depth {depth} of {game:?}");
        }
    }
}

#[test]
fn perft() {
    check_perft(include_str!("vectors/perft.jsonl"));
}

#[test]
fn perft_by_other_programs() {
    check_perft(include_str!("vectors/outside.jsonl"));
}

#[test]
fn illegal_turns_are_refused_and_change_nothing() {
    #[derive(Deserialize)]
    struct Vector {
        game: String,
        after: Vec<String>,
        illegal: String,
    }
    for vector in read::<Vector>(include_str!("vectors/illegal.jsonl")) {
        let mut game = after(&vector.game, &vector.after);
        let before = (game.scene(), game.status());
        let error = game.play(&vector.illegal).unwrap_err();
        assert!(error.to_string().contains(&vector.illegal), "{error}");
        assert_eq!((game.scene(), game.status()), before);
        assert_eq!(game.turns(), vector.after);
    }
}
