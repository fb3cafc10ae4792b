//! Verdicts, reasons and turning points.

use quadrille_games::{Computer, Limits, Proof};
use quadrille_study::review::{Bookmark, ReviewedTurn, Reviewer, Verdict, review};

use crate::*;

fn limits(nodes: u64) -> Limits {
    let mut limits = Limits::for_nodes(nodes);
    limits.memory_mb = 8;
    limits
}

fn last_turn(spec: &str, turns: &str) -> ReviewedTurn {
    let (game, mut computer, limits) = (game_after(spec, turns), Computer::default(), limits(3_000));
    Reviewer::new(&game, Bookmark::at(game.turns().len() - 1), &mut computer, &limits).next().unwrap()
}

#[test]
fn mistakes_get_reasons_from_the_position() {
    let cases = [
        ("soccer", "0 0 0 0 0 0", "This puts the ball in your own goal."),
        ("soccer:goals=2", "0 0 0 0 0 0", "This puts the ball in your own goal."),
        ("soccer", "0 0 0 0 2", "You could have scored."),
        ("soccer", "0 0 0 0", "This lets them score with 17."),
        ("soccer:size=4x4", "1 1", "This runs into a dead end."),
        ("amazons:board=o4*x2", "a1-d1/c1", "This wastes 2 of the turns that you had left."),
        ("amazons:board=1o5x", "b1-a1/c1", "This shuts your amazon on a1 in with 1 square."),
        ("amazons:board=1o5x", "b1-c1/d1", "This shuts your amazon on c1 in with 2 squares."),
        ("amazons:board=1o3x2", "b1-a1/b1", "After this, your amazon on a1 can never move again."),
    ];
    for (spec, turns, expected) in cases {
        let turn = last_turn(spec, turns);
        assert!(turn.verdict >= Verdict::Mistake && turn.why == expected, "{spec} {turns}: {turn:?}");
    }
}

#[test]
fn any_winning_goal_is_best() {
    for goal in ["0", "1", "7"] {
        let turn = last_turn("soccer:size=4x4", &format!("0 0 {goal}"));
        assert_eq!((turn.verdict, turn.win_probability, turn.proved), (Verdict::Best, 1.0, Some(Proof::Win)));
    }
}

#[test]
fn random_games_of_every_kind_get_consistent_reviews() {
    let soccer = ["soccer", "soccer:size=6x8,goals=2,stuck=goal", "soccer:size=4x6,goals=3"];
    let amazons =
        ["amazons:size=6x6", "amazons:size=6x6,paper", "amazons:size=5x5,players=3", "amazons:size=6x6,players=4"];
    let (mut random, mut mistakes, mut unexplained) = (fastrand::Rng::with_seed(1), 0, 0);
    for spec in soccer.into_iter().chain(amazons) {
        let mut game = game_after(spec, "");
        play_randomly(&mut game, 200, &mut random);
        let review = review(&game, &limits(300));
        assert!(review.turns.iter().map(|turn| &turn.turn).eq(game.turns()));
        for turn in &review.turns {
            let mut before = game.rewound(turn.ply);
            assert_eq!(Some(turn.seat), before.status().to_move);
            assert!(before.play(&turn.best).is_ok());
            let mut played = game.rewound(turn.ply + 1);
            assert!(turn.refutation.iter().all(|reply| played.play(reply).is_ok()));
            assert!(0.0 <= turn.win_probability && turn.win_probability <= turn.best_probability, "{turn:?}");
            assert!(turn.best_probability <= 1.0 && turn.why.contains(' ') && !turn.why.contains('…'), "{turn:?}");
            if turn.verdict > Verdict::Good {
                assert_ne!(turn.best, turn.turn);
                mistakes += 1;
                unexplained += usize::from(turn.reason.key == "why-falls");
            }
        }
        let turning_seat = review.turning_point.map(|ply| review.turns[ply].seat);
        assert!(turning_seat.is_none() || turning_seat != game.status().winner, "{spec}");
    }
    assert!(
        mistakes > 20 && 4 * unexplained < mistakes,
        "{unexplained} of {mistakes} mistakes have no concrete reason"
    );
}

#[test]
fn a_player_who_leaves_makes_no_mistake() {
    let turn = last_turn("amazons:size=6x6,players=4", "out:3");
    assert_eq!((turn.seat.number(), turn.verdict, turn.reason.key.as_str()), (3, Verdict::Good, "why-leaves"));
}

#[test]
fn a_review_in_pieces_finds_the_same_turning_point() {
    let (game, limits) = (game_after("soccer", "0 0 0 0 0 0"), limits(500));
    let mut bookmark = Bookmark::at(0);
    for ply in 0..game.turns().len() {
        let mut computer = Computer::default();
        let mut reviewer = Reviewer::new(&game, bookmark, &mut computer, &limits);
        assert_eq!(reviewer.next().unwrap().ply, ply);
        bookmark = serde_json::from_value(serde_json::json!(reviewer.bookmark())).unwrap();
    }
    assert_eq!((bookmark.turning_point(), review(&game, &limits).turning_point), (Some(5), Some(5)));
}
