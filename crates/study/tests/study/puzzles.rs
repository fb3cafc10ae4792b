//! The shipped puzzles, the maker and the judge, checked against the engines' own solvers.

use std::collections::BTreeSet;
use std::time::Duration;

use quadrille_games::{Computer, KINDS, Limits, Seat, Shape, Spec};
use quadrille_study::puzzle::{self, Maker, Puzzle, PuzzleError, Verdict};

use crate::*;

fn all_shipped() -> impl Iterator<Item = &'static Puzzle> {
    KINDS.iter().flat_map(|kind| puzzle::shipped(kind.name()))
}

fn legal_turns(game: &Game) -> Vec<String> {
    game.legal_turns(usize::MAX).unwrap()
}

fn after(game: &Game, turns: &[String]) -> Game {
    let mut game = game.clone();
    turns.iter().for_each(|turn| game.play(turn).unwrap());
    game
}

fn proved_winner(computer: &mut Computer, game: &Game) -> Option<Seat> {
    winner_within(100_000, computer, game)
}

fn winner_within(nodes: u64, computer: &mut Computer, game: &Game) -> Option<Seat> {
    let mut limits = Limits::for_nodes(nodes);
    limits.memory_mb = 4;
    computer.solve(game, &limits, |_| {})?.winner
}

fn turn_limit(puzzle: &Puzzle) -> Option<u32> {
    Some(puzzle.task.count()? as u32)
}

fn verdict(id: &str, turns: &str) -> Verdict {
    puzzle::by_id(id).unwrap().judge(&Vec::from_iter(turns.split(' ').map(str::to_owned))).unwrap().verdict
}

/// Follows the hints from a judged attempt to the end.
fn assert_can_be_finished(puzzle: &Puzzle, mut turns: Vec<String>) {
    loop {
        let judgement = puzzle.judge(&turns).unwrap();
        turns.extend(judgement.reply);
        match judgement.verdict {
            Verdict::Right => turns.push(judgement.hint.unwrap()),
            Verdict::Solved => break,
            Verdict::Slower | Verdict::Wrong => panic!("{} refuses {turns:?}", puzzle.id),
        }
    }
    let in_time = turn_limit(puzzle).is_none_or(|limit| turns.len().div_ceil(2) <= limit as usize);
    assert!(in_time, "{} takes {turns:?}", puzzle.id);
    let end = after(&puzzle.position().unwrap(), &turns);
    let counted = || end.count(&Limits::for_nodes(1_000_000))?.winner;
    assert_eq!(end.status().winner.or_else(counted), Some(puzzle.seat), "{} after {turns:?}", puzzle.id);
}

/// Whether a first turn meets the task, by other searches than the judge's: no limit, and the plain solver.
fn meets_task(puzzle: &Puzzle, played: &Game, computer: &mut Computer) -> bool {
    let Some(limit) = turn_limit(puzzle) else { return winner_within(u64::MAX, computer, played) == Some(puzzle.seat) };
    played.position::<quadrille_soccer::Soccer>().unwrap().force(puzzle.seat, limit - 1, u64::MAX).unwrap().wins
}

fn assert_every_first_turn_is_judged_rightly(puzzle: &Puzzle) {
    let (start, mut computer, mut meeting) = (puzzle.position().unwrap(), Computer::default(), BTreeSet::new());
    let turns = legal_turns(&start);
    for turn in &turns {
        let attempt = std::slice::from_ref(turn);
        let (judgement, played) = (puzzle.judge(attempt).unwrap(), after(&start, attempt));
        let is_accepted = [Verdict::Right, Verdict::Solved].contains(&judgement.verdict);
        assert_eq!(is_accepted, meets_task(puzzle, &played, &mut computer), "{} {turn}", puzzle.id);
        assert!(!judgement.reason.text("en").contains('…'), "{judgement:?}");
        let winner = (!is_accepted).then(|| proved_winner(&mut computer, &played)).flatten();
        if is_accepted {
            meeting.insert(turn.clone());
            assert_can_be_finished(puzzle, attempt.to_vec());
        } else if judgement.verdict == Verdict::Slower {
            assert!(judgement.refutation.is_empty(), "{} {turn}", puzzle.id);
            assert_ne!(winner, Some(puzzle.seat.opponent()), "{} {turn}", puzzle.id);
        } else {
            assert!(played.status().over || !judgement.refutation.is_empty(), "{} {turn}", puzzle.id);
            assert_ne!(winner, Some(puzzle.seat), "{} {turn}", puzzle.id);
            let named = judgement.reason.args.get("turn");
            assert!(named.is_none_or(|named| *named == judgement.refutation[0].as_str().into()), "{judgement:?}");
            let refuted = after(&played, &judgement.refutation);
            assert_ne!(proved_winner(&mut computer, &refuted), Some(puzzle.seat), "{} {turn}", puzzle.id);
        }
    }
    assert!((1..=4).contains(&meeting.len()) && 4 * meeting.len() <= turns.len(), "{}: {meeting:?}", puzzle.id);
    assert_eq!(BTreeSet::from_iter(puzzle.solutions()), meeting, "{}", puzzle.id);
}

#[test]
fn each_set_has_even_grades_and_enough_of_each_theme() {
    let is_paper = |puzzle: &Puzzle| Spec::parse(&puzzle.game).unwrap().get("paper").unwrap().is_some();
    for (game, paper) in [("soccer", false), ("amazons", false), ("amazons", true)] {
        let set =
            Vec::from_iter(puzzle::shipped(game).iter().filter(|puzzle| !puzzle.easy && is_paper(puzzle) == paper));
        for grade in 1..=5 {
            assert_eq!(set.iter().filter(|puzzle| puzzle.difficulty == grade).count(), 60);
        }
        for theme in Maker::new(&game_after(game, ""), 0).unwrap().themes() {
            // On paper a turn uses two squares, which leaves few regions that are hard to fill.
            let least = if paper { 25 } else { 50 };
            assert!(set.iter().filter(|puzzle| puzzle.theme == theme).count() >= least, "{theme}");
        }
        let days: BTreeSet<_> = (0..300).map(|day| &puzzle::of_day(game, 2_461_000 + day).unwrap().id).collect();
        assert_eq!(days.len(), 300);
        assert!(puzzle::shipped(game).is_sorted_by_key(|puzzle| puzzle.difficulty));
    }
}

#[test]
fn each_grade_has_its_own_daily_puzzles_with_the_standard_rules() {
    for (game, grade) in ["soccer", "amazons"].into_iter().flat_map(|game| (1..=5).map(move |grade| (game, grade))) {
        let days = Vec::from_iter((0..45).map(|day| puzzle::of_day_and_grade(game, 2_461_000 + day, grade).unwrap()));
        assert_eq!(BTreeSet::from_iter(days.iter().map(|puzzle| &puzzle.id)).len(), days.len());
        for puzzle in days {
            assert_eq!((puzzle.difficulty, puzzle.easy), (grade, grade == 1));
            assert!(!puzzle.game.contains("paper") && !puzzle.game.contains("halfway"), "{}", puzzle.id);
        }
    }
    assert_eq!(puzzle::of_day_and_grade("soccer", 0, 6), None);
}

#[test]
fn every_easy_puzzle_is_small_and_short_and_few_of_its_turns_solve_it() {
    let mut computer = Computer::default();
    for puzzle in all_shipped().filter(|puzzle| puzzle.easy) {
        let start = puzzle.position().unwrap();
        let (turns, scene) = (legal_turns(&start), start.scene());
        let meets = |turn: &&String| meets_task(puzzle, &start.after(turn), &mut computer);
        let meeting = BTreeSet::from_iter(turns.iter().filter(meets).cloned());
        assert_eq!(BTreeSet::from_iter(puzzle.solutions()), meeting, "{}", puzzle.id);
        assert!(meeting.len() <= 4 && (4 * meeting.len()..=30).contains(&turns.len()), "{}", puzzle.id);
        meeting.into_iter().for_each(|turn| assert_can_be_finished(puzzle, vec![turn]));
        let lines = scene.shapes.iter().filter(|shape| matches!(shape, Shape::Stroke { .. })).count();
        assert!(lines <= 24 && scene.width <= 6 && puzzle.difficulty == 1, "{}", puzzle.id);
        assert!(puzzle.solution.len() <= if puzzle.theme == "fill" { 8 } else { 4 }, "{}", puzzle.id);
    }
}

/// What the solver sees, in whichever of its eight mirrored and turned views sorts first.
fn picture(puzzle: &Puzzle) -> BTreeSet<(&'static str, BTreeSet<[i32; 2]>)> {
    let scene = puzzle.position().unwrap().scene();
    let view = |symmetry: u8| {
        let place = |[x, y]: [f32; 2]| {
            let [x, y] = [(2.0 * x) as i32 - scene.width as i32, (2.0 * y) as i32 - scene.height as i32];
            let [x, y] = [if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y }];
            if symmetry & 4 == 0 { [x, y] } else { [y, x] }
        };
        let marks = scene.shapes.iter().filter_map(|shape| match *shape {
            Shape::Stroke { from, to, .. } | Shape::Border { from, to } => Some(("line", [from, to])),
            Shape::Goal { at: [x, y], size, seat, .. } if seat == puzzle.seat => {
                Some(("goal", [[x + size[0] / 2.0, y + size[1] / 2.0]; 2]))
            }
            Shape::Piece { at, seat, .. } => Some((if seat == puzzle.seat { "own" } else { "other" }, [at; 2])),
            Shape::Shade { at, .. } => Some(("shade", [at; 2])),
            Shape::Ball { at } => Some(("ball", [at; 2])),
            _ => None,
        });
        BTreeSet::from_iter(marks.map(|(kind, ends)| (kind, BTreeSet::from(ends.map(place)))))
    };
    (0..8).map(view).min().unwrap()
}

#[test]
fn each_game_has_a_hundred_easy_puzzles_and_none_mirrors_another() {
    for game in ["soccer", "amazons"] {
        let easy = Vec::from_iter(puzzle::shipped(game).iter().filter(|it| it.easy && it.has_standard_rules()));
        assert!(easy.len() >= 100 && puzzle::shipped(game)[0].easy);
        let mut seen = BTreeSet::new();
        for puzzle in puzzle::shipped(game).iter().filter(|puzzle| puzzle.easy) {
            assert!(seen.insert((puzzle.has_standard_rules(), picture(puzzle))), "{}", puzzle.id);
        }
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
fn assert_only_turns_that_meet_the_task_are_accepted(game: &str) {
    let (most_turns, step) =
        if std::env::var_os("QUADRILLE_ALL_PUZZLES").is_some() { (usize::MAX, 1) } else { (20, 12) };
    let is_small = |puzzle: &&Puzzle| legal_turns(&puzzle.position().unwrap()).len() <= most_turns;
    puzzle::shipped(game).iter().filter(is_small).step_by(step).for_each(assert_every_first_turn_is_judged_rightly);
}

#[test]
fn every_soccer_turn_that_meets_the_task_is_accepted_and_no_other() {
    assert_only_turns_that_meet_the_task_are_accepted("soccer");
}

#[test]
fn every_amazons_turn_that_meets_the_task_is_accepted_and_no_other() {
    assert_only_turns_that_meet_the_task_are_accepted("amazons");
}

#[test]
fn a_win_that_takes_too_long_is_slower_and_nothing_worse() {
    for turn in ["1", "2", "47", "6"] {
        assert_eq!(verdict("soccer-201", turn), Verdict::Slower);
    }
    assert_eq!(verdict("soccer-256", "4613"), Verdict::Slower);
    assert_every_first_turn_is_judged_rightly(puzzle::by_id("soccer-34").unwrap());
}

#[test]
fn later_turns_must_keep_to_the_stated_number_too() {
    let mut slower = 0;
    for puzzle in puzzle::shipped("soccer").iter().filter(|puzzle| puzzle.solution.len() == 3).step_by(12) {
        let (so_far, last) = (&puzzle.solution[..2], after(&puzzle.position().unwrap(), &puzzle.solution[..2]));
        let ends_game = |turn: &String| after(&last, std::slice::from_ref(turn)).status().over;
        for turn in legal_turns(&last).into_iter().filter(|turn| !ends_game(turn)).take(2) {
            let judgement = puzzle.judge(&[so_far, &[turn]].concat()).unwrap();
            assert!(judgement.verdict != Verdict::Right, "{} {judgement:?}", puzzle.id);
            slower += usize::from(judgement.verdict == Verdict::Slower);
        }
    }
    assert!(slower > 0);
}

#[test]
fn an_answer_key_has_every_solution() {
    let puzzle = puzzle::by_id("amazons-37").unwrap();
    assert!(puzzle.solutions().contains(&"c6-d7/d8".to_owned()));
    assert_eq!(puzzle.solutions()[0], puzzle.solution[0]);
    for puzzle in all_shipped().step_by(47) {
        assert_eq!(Ok(puzzle.solutions()), puzzle.prove_solutions(), "{}", puzzle.id);
    }
}

#[test]
fn a_judge_without_time_claims_nothing() {
    let (stopped, timeless) = (Limits::default(), Limits::for_time(Duration::ZERO));
    stopped.stop.raise();
    for limits in [stopped, timeless] {
        let judge = |id: &str, turn: &str| puzzle::by_id(id).unwrap().judge_within(&[turn.to_owned()], &limits);
        let amazons = puzzle::by_id("amazons-37").unwrap();
        let losing = legal_turns(&amazons.position().unwrap()).into_iter().find(|it| !amazons.solutions().contains(it));
        assert_eq!(judge("amazons-37", &losing.unwrap()), Err(PuzzleError::Undecided));
        assert_eq!(judge("soccer-4", "75").unwrap().verdict, Verdict::Slower);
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
fn the_maker_finds_easy_puzzles_of_a_theme() {
    for (spec, theme) in [("soccer:size=6x8", "score"), ("amazons:board=2x2/5/5/5/2o2", "trap")] {
        let mut maker = Maker::new(&game_after(spec, ""), 1).unwrap().with_theme(theme).unwrap().easy();
        let made = maker.find(500, |_| true).unwrap();
        assert!(made.easy && made.theme == theme, "{made:?}");
        assert_can_be_finished(&made, made.solution[..1].to_vec());
    }
}

#[test]
fn what_is_no_attempt_is_refused() {
    let puzzle = all_shipped().find(|puzzle| puzzle.solution.len() >= 3).unwrap();
    assert!(matches!(puzzle.judge(&[]), Err(PuzzleError::NoAttempt { .. })));
    assert!(matches!(puzzle.judge(&puzzle.solution[..2]), Err(PuzzleError::NoAttempt { .. })));
    assert!(matches!(puzzle.judge(&["9".to_owned()]), Err(PuzzleError::IllegalTurn { .. })));
    assert!(Maker::new(&game_after("amazons:players=3", ""), 0).is_err());
    assert_eq!(Maker::new(&game_after("amazons:board=o1x", ""), 0).unwrap().find(20, |_| true), None);
}

#[test]
fn a_puzzle_read_from_json_words_its_task_and_theme() {
    let app = quadrille_games::messages("hu".parse().unwrap());
    for puzzle in all_shipped().step_by(7) {
        let read: Puzzle = serde_json::from_value(serde_json::json!(puzzle)).unwrap();
        let own = puzzle.task.clone().within(puzzle.position().unwrap().kind().guide().texts).text("hu");
        assert!(own.contains(' ') && [&read, puzzle].iter().all(|it| it.task.text("hu") == own), "{read:?}");
        assert!(app.contains_key(format!("puzzle-theme-{}", puzzle.theme).as_str()), "{}", puzzle.id);
    }
}

#[test]
fn a_puzzle_that_ends_before_its_game_says_why() {
    let endings = BTreeSet::from_iter(puzzle::shipped("amazons").iter().step_by(10).map(|puzzle| {
        let own_last = &puzzle.solution[..(puzzle.solution.len() - 1) | 1];
        puzzle.judge(own_last).unwrap().reason.to_string()
    }));
    assert_eq!(Vec::from_iter(endings), ["Solved!", "The borders are closed, and they will run out of turns first."]);
}

#[test]
fn a_game_without_a_teacher_has_no_puzzles() {
    let game = KINDS[0].rules_only().start(&Spec::parse("soccer").unwrap()).unwrap();
    assert_eq!(Maker::new(&game, 0).err().unwrap().to_string(), "soccer has no puzzles");
}
