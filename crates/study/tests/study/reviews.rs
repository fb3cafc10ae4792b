//! Verdicts, reasons and turning points.

use quadrille_games::{Computer, KINDS, Kind, Limits, Proof, Reason, Seat, Spec};
use quadrille_soccer::{Soccer, SoccerEngine};
use quadrille_study::Ending;
use quadrille_study::review::{Bookmark, Review, ReviewedTurn, Reviewer, Verdict, review};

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

fn assert_blames_only_a_losers_fault(review: &Review, game: &Game) {
    assert_ne!(review.turning_point.is_some(), review.conclusion.is_some(), "{game:?}");
    if let Some(turn) = review.turning_point.map(|ply| &review.turns[ply]) {
        assert!(turn.verdict > Verdict::Good && turn.best != turn.turn, "{turn:?} in {game:?}");
        assert_ne!(Some(turn.seat), game.status().winner, "{game:?}");
    }
}

/// The turning point, or else the key of what is said in its place.
fn conclusion(spec: &str, turns: &str, ending: Option<(Option<Seat>, Reason)>) -> Result<usize, String> {
    let (game, mut computer, limits) = (game_after(spec, turns), Computer::default(), limits(3_000));
    let mut reviewer = Reviewer::new(&game, Bookmark::at(0), &mut computer, &limits);
    let turns = reviewer.by_ref().collect();
    let review = reviewer.sum_up(turns, ending.map(|(winner, reason)| Ending { winner, reason: Some(reason) }));
    review.turning_point.ok_or_else(|| review.conclusion.unwrap().key)
}

#[test]
fn without_a_losing_turn_the_review_says_why() {
    let (first, second, said) = (Some(Seat::FIRST), Some(Seat::SECOND), |key: &str| Err(key.to_owned()));
    // The second seat has just offered a goal.
    let offered = |ending| conclusion("soccer", "0 0 0 0", ending);
    assert_eq!([offered(None), offered(Some((first, Reason::Resign)))], [Ok(3), Ok(3)]);
    assert_eq!(offered(Some((second, Reason::Resign))), said("why-game-resigned-ahead"));
    assert_eq!(offered(Some((second, Reason::Time))), said("why-game-timed-out-ahead"));
    assert_eq!(offered(Some((second, Reason::Ruling))), said("why-game-ended-ahead"));
    assert_eq!(offered(Some((None, Reason::Ruling))), said("why-game-drawn"));
    assert_eq!(conclusion("soccer", "0 2", None), said("why-game-unfinished"));
    assert_eq!(conclusion("soccer", "0 2", Some((first, Reason::Time))), said("why-game-open"));
    let lost = Some((second, Reason::Resign));
    assert_eq!(conclusion("amazons:board=o1*x3", "a1-b1/a1 d1-e1/d1", lost), said("why-game-uphill"));
}

#[test]
fn games_between_computers_end_in_a_losers_fault_or_in_none() {
    let mut games = vec![game_after("soccer", "0 2 1 0 7 03 057 65 2 746 3 14 1 2242 57 5 77422")];
    for (spec, seed) in ["soccer", "soccer:size=6x8", "amazons:size=6x6"].repeat(4).into_iter().zip(0..) {
        let (mut game, mut computer, mut limits) = (game_after(spec, ""), Computer::default(), limits(200));
        (limits.level, limits.seed) = (quadrille_games::Level::new(4 + seed as u8 % 5).unwrap(), seed);
        while let Some(advice) = computer.think(&game, &limits) {
            game.play(&advice.turn).unwrap();
        }
        games.push(game);
    }
    let reviews = Vec::from_iter(games.iter().map(|game| review(game, &limits(2_000))));
    reviews.iter().zip(&games).for_each(|(review, game)| assert_blames_only_a_losers_fault(review, game));
    assert!(reviews.iter().filter(|review| review.turning_point.is_some()).count() >= 10);
}

#[test]
fn mistakes_get_reasons_from_the_position() {
    let cases = [
        ("soccer", "0 0 0 0 0 0", "This puts the ball in your own goal."),
        ("soccer:goals=2", "0 0 0 0 0 0", "This puts the ball in your own goal."),
        ("soccer", "0 0 0 0 2", "You could have scored."),
        ("soccer", "0 0 0 0", "This lets them score with 17."),
        ("soccer", "0 1 1 1 1", "This runs into a dead end."),
        ("amazons:board=o4*x2", "a1-d1/c1", "This wastes 2 of the turns that you had left."),
        ("amazons:board=1o5x", "b1-a1/c1", "This shuts your amazon on a1 in with 1 square."),
        ("amazons:board=1o5x", "b1-c1/d1", "This shuts your amazon on c1 in with 2 squares."),
        ("amazons:board=1o3x2", "b1-a1/b1", "After this, your amazon on a1 can never move again."),
    ];
    for (spec, turns, expected) in cases {
        let turn = last_turn(spec, turns);
        assert!(turn.verdict >= Verdict::Mistake && turn.why == expected, "{spec} {turns}: {turn:?}");
        let read: ReviewedTurn = serde_json::from_value(serde_json::json!(turn)).unwrap();
        assert_eq!(read.reason.to_string(), expected, "after JSON");
    }
}

#[test]
fn a_turn_in_a_lost_position_gets_neither_blame_nor_praise() {
    let (game, mut computer, limits) = (game_after("soccer:size=4x4", "1 1"), Computer::default(), limits(1_000_000));
    let turn = Reviewer::new(&game, Bookmark::at(1), &mut computer, &limits).next().unwrap();
    assert_eq!((turn.verdict, &*turn.why), (Verdict::Good, "No turn could save the game here."));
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
            assert!(turn.reason.args.get("turn").is_none_or(|named| *named == turn.refutation[0].as_str().into()));
            assert!(0.0 <= turn.win_probability && turn.win_probability <= turn.best_probability, "{turn:?}");
            assert!(turn.best_probability <= 1.0 && turn.why.contains(' ') && !turn.why.contains('…'), "{turn:?}");
            if turn.verdict > Verdict::Good {
                assert_ne!(turn.best, turn.turn);
                mistakes += 1;
                unexplained += usize::from(turn.reason.key == "why-falls");
            }
        }
        assert_blames_only_a_losers_fault(&review, &game);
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
fn a_bookmark_of_another_game_does_no_harm() {
    let (mut computer, limits) = (Computer::default(), limits(500));
    let (one, mut other) = (game_after("soccer", "0 0 0"), game_after("amazons:size=4x4", ""));
    let mut reviewer = Reviewer::new(&one, Bookmark::at(0), &mut computer, &limits);
    reviewer.next();
    let bookmark = reviewer.bookmark().clone();
    play_randomly(&mut other, 3, &mut fastrand::Rng::with_seed(1));
    let rest = Reviewer::new(&other, bookmark, &mut computer, &limits);
    assert_eq!(rest.count(), other.turns().len() - 1);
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
    assert_eq!(
        (bookmark.conclude(&game, None).turning_point, review(&game, &limits).turning_point),
        (Some(5), Some(5))
    );
}

#[test]
fn a_game_without_a_teacher_gets_general_reasons() {
    let kind = Kind::of::<Soccer, SoccerEngine>(KINDS[0].guide());
    let game = (0..6).fold(kind.start(&Spec::parse("soccer").unwrap()).unwrap(), |game, _| game.after("0"));
    let turns = review(&game, &limits(500)).turns;
    assert_eq!([&turns[3].reason.key, &turns[5].reason.key], ["why-falls", "why-loses-game"]);
}
