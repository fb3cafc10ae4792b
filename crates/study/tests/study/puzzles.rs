//! The shipped puzzles, the maker and the judge, checked against the engines' own solvers.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use quadrille_games::{Computer, KINDS, Limits, Seat};
use quadrille_study::puzzle::{self, Maker, Puzzle, PuzzleError, Verdict};

use crate::*;

fn all_shipped() -> impl Iterator<Item = &'static Puzzle> {
    KINDS.iter().flat_map(|kind| puzzle::shipped(kind.name()))
}

fn legal_turns(game: &Game) -> Vec<String> {
    let mut turns = Vec::new();
    game.for_each_turn(|turn| {
        turns.push(turn.to_owned());
        ControlFlow::Continue(())
    });
    turns
}

fn after(game: &Game, turns: &[String]) -> Game {
    let mut game = game.clone();
    turns.iter().for_each(|turn| game.play(turn).unwrap());
    game
}

fn proved_winner(computer: &mut Computer, game: &Game) -> Option<Seat> {
    let mut limits = Limits::for_nodes(100_000);
    limits.memory_mb = 4;
    computer.solve(game, &limits, |_| {})?.winner
}

/// Follows the hints from a judged attempt to the end.
fn assert_can_be_finished(puzzle: &Puzzle, mut turns: Vec<String>) {
    loop {
        let judgement = puzzle.judge(&turns).unwrap();
        turns.extend(judgement.reply);
        match judgement.verdict {
            Verdict::Right => turns.push(judgement.hint.unwrap()),
            Verdict::Solved => break,
            Verdict::Wrong => panic!("{} refuses {turns:?}", puzzle.id),
        }
    }
    let end = after(&puzzle.position().unwrap(), &turns);
    let counted = || end.count(&Limits::for_nodes(1_000_000))?.winner;
    assert_eq!(end.status().winner.or_else(counted), Some(puzzle.seat), "{} after {turns:?}", puzzle.id);
}

fn assert_every_first_turn_is_judged_rightly(puzzle: &Puzzle) {
    let (start, mut computer, mut winning) = (puzzle.position().unwrap(), Computer::default(), 0);
    let turns = legal_turns(&start);
    for turn in &turns {
        let attempt = std::slice::from_ref(turn);
        let (judgement, played) = (puzzle.judge(attempt).unwrap(), after(&start, attempt));
        let wins = judgement.verdict != Verdict::Wrong;
        if let Some(winner) = proved_winner(&mut computer, &played) {
            assert_eq!(wins, winner == puzzle.seat, "{} {turn}", puzzle.id);
        }
        if wins {
            winning += 1;
            assert_can_be_finished(puzzle, attempt.to_vec());
        } else {
            let refuted = after(&played, &judgement.refutation);
            assert!(played.status().over || !judgement.refutation.is_empty(), "{} {turn}", puzzle.id);
            assert_ne!(proved_winner(&mut computer, &refuted), Some(puzzle.seat), "{} {turn}", puzzle.id);
            assert!(!judgement.reason.text("en").contains('…'), "{judgement:?}");
        }
    }
    assert!((1..=4).contains(&winning) && 4 * winning <= turns.len(), "{}: {winning} turns win", puzzle.id);
}

#[test]
fn each_game_ships_even_grades_and_enough_of_each_theme() {
    for kind in KINDS {
        let puzzles = puzzle::shipped(kind.name());
        for grade in 1..=5 {
            assert_eq!(puzzles.iter().filter(|puzzle| puzzle.difficulty == grade).count(), 60);
        }
        for &theme in Maker::new(&game_after(kind.name(), ""), 0).unwrap().themes() {
            assert!(puzzles.iter().filter(|puzzle| puzzle.theme == theme).count() >= 50, "{theme}");
        }
        let days: BTreeSet<_> = (0..300).map(|day| &puzzle::of_day(kind.name(), 2_461_000 + day).unwrap().id).collect();
        assert_eq!(days.len(), 300);
    }
}

#[test]
fn every_shipped_main_line_wins() {
    for puzzle in all_shipped() {
        assert_eq!(puzzle::by_id(&puzzle.id), Some(puzzle));
        assert_eq!(puzzle.position().unwrap().status().to_move, Some(puzzle.seat));
        assert!(puzzle.difficulty < 4 || puzzle.solution.len() >= 5, "{}", puzzle.id);
        assert_can_be_finished(puzzle, puzzle.solution[..1].to_vec());
    }
}

/// `QUADRILLE_ALL_PUZZLES=1` checks every puzzle instead of a sample of the small ones.
#[test]
fn every_winning_turn_is_accepted_and_every_other_refuted() {
    let (most_turns, step) =
        if std::env::var_os("QUADRILLE_ALL_PUZZLES").is_some() { (usize::MAX, 1) } else { (12, 20) };
    let is_small = |puzzle: &&Puzzle| legal_turns(&puzzle.position().unwrap()).len() <= most_turns;
    all_shipped().filter(is_small).step_by(step).for_each(assert_every_first_turn_is_judged_rightly);
}

#[test]
fn a_defence_that_only_the_solver_sees_through_is_not_shown() {
    let (puzzle, attempt) = (puzzle::by_id("soccer-4").unwrap(), ["75".to_owned()]);
    let judgement = puzzle.judge(&attempt).unwrap();
    let defended = after(&after(&puzzle.position().unwrap(), &attempt), &judgement.refutation);
    assert_eq!((judgement.verdict, judgement.refutation.len()), (Verdict::Wrong, 1));
    assert_ne!(proved_winner(&mut Computer::default(), &defended), Some(puzzle.seat));
}

#[test]
fn a_slower_win_that_only_the_solver_proves_is_accepted() {
    let judgement = puzzle::by_id("soccer-256").unwrap().judge(&["4613".to_owned()]).unwrap();
    assert_eq!(judgement.verdict, Verdict::Right);
}

/// `QUADRILLE_ALL_PUZZLES=1` checks every soccer puzzle instead of a sample.
#[test]
fn every_turn_that_wins_in_the_stated_time_is_accepted() {
    let step = if std::env::var_os("QUADRILLE_ALL_PUZZLES").is_some() { 1 } else { 30 };
    for puzzle in puzzle::shipped("soccer").iter().step_by(step) {
        let (start, turns_left) = (puzzle.position().unwrap(), (puzzle.solution.len() as u32 - 1) / 2);
        let wins_in_time = |turn: &String| {
            let played = after(&start, std::slice::from_ref(turn));
            let soccer: &quadrille_soccer::Soccer = played.position().unwrap();
            soccer.force(puzzle.seat, turns_left, u64::MAX).unwrap().wins
        };
        let winning: Vec<_> = legal_turns(&start).into_iter().filter(wins_in_time).collect();
        let most = (legal_turns(&start).len() / 4).min(4);
        assert!((1..=most).contains(&winning.len()), "{}: {winning:?}", puzzle.id);
        for turn in winning {
            assert_ne!(puzzle.judge(&[turn]).unwrap().verdict, Verdict::Wrong, "{}", puzzle.id);
        }
    }
}

#[test]
fn a_seed_decides_the_puzzles() {
    for spec in ["soccer:size=6x8", "amazons:size=5x5", "amazons:size=6x6,paper"] {
        let make = |seed| Maker::new(&game_after(spec, ""), seed).unwrap().find(500, |_| true).unwrap();
        let puzzle = make(1);
        assert_eq!(puzzle, make(1));
        assert_ne!(puzzle, make(2));
        assert_can_be_finished(&puzzle, puzzle.solution[..1].to_vec());
    }
}

#[test]
fn what_is_no_attempt_is_refused() {
    let puzzle = all_shipped().find(|puzzle| puzzle.solution.len() >= 3).unwrap();
    assert!(matches!(puzzle.judge(&[]), Err(PuzzleError::Impossible(_))));
    assert!(matches!(puzzle.judge(&puzzle.solution[..2]), Err(PuzzleError::Impossible(_))));
    assert!(matches!(puzzle.judge(&["9".to_owned()]), Err(PuzzleError::IllegalTurn(_))));
    assert!(Maker::new(&game_after("amazons:players=3", ""), 0).is_err());
    assert_eq!(Maker::new(&game_after("amazons:board=o1x", ""), 0).unwrap().find(20, |_| true), None);
}
