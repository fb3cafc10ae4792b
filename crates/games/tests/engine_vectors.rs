//! Counts and solutions against results from independent implementations.

use quadrille_games::{Computer, Game, Limits, Seat};
use serde::Deserialize;

fn limits() -> Limits {
    let mut limits = Limits::for_nodes(50_000_000);
    limits.memory_mb = 8;
    limits
}

fn after(spec: &str, turns: &[String]) -> Game {
    let mut game = quadrille_games::start(spec).unwrap();
    turns.iter().for_each(|turn| game.play(turn).unwrap());
    game
}

#[test]
fn counts() {
    #[derive(Deserialize)]
    struct Vector {
        game: String,
        #[serde(default)]
        after: Vec<String>,
        moves: Vec<u32>,
        free: Vec<u32>,
        winner: Seat,
    }
    for line in include_str!("vectors/counts.jsonl").lines() {
        let vector: Vector = serde_json::from_str(line).unwrap();
        let count = after(&vector.game, &vector.after).count(&limits()).expect(line);
        let expected = (vector.moves, vector.free, true, Some(vector.winner));
        assert_eq!((count.moves, count.free, count.exact, count.winner), expected, "{line}");
    }
}

#[test]
fn solutions() {
    #[derive(Deserialize)]
    struct Vector {
        game: String,
        after: Vec<String>,
        winner: Option<Seat>,
        winning_turns: Option<Vec<String>>,
    }
    let mut computer = Computer::default();
    for line in include_str!("vectors/solved.jsonl").lines() {
        let vector: Vector = serde_json::from_str(line).unwrap();
        let mut game = after(&vector.game, &vector.after);
        let solution = computer.solve(&game, &limits(), |_| ()).expect(line);
        assert_eq!(solution.winner, vector.winner, "{line}");
        assert_eq!(solution.turn.is_some(), vector.winner == game.status().to_move, "{line}");
        if let Some(turn) = solution.turn {
            assert!(vector.winning_turns.is_none_or(|turns| turns.contains(&turn)), "{turn} in {line}");
            game.play(&turn).unwrap();
            assert_eq!(computer.solve(&game, &limits(), |_| ()).expect(line).winner, vector.winner, "{turn} in {line}");
        }
    }
}
