//! The engine's fast parts against plain ways of doing the same.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::ControlFlow;

use fastrand::Rng;
use quadrille_core::{Engine, Level, Limits, Proof, Rules, Seat, Spec};
use quadrille_search::{Kernel, Lanes, VectorPath};

use super::SoccerEngine;
use super::flood::Flood;
use super::judge::{Verdict, judge_for};
use super::turns::{TurnId, Turns};
use super::view::View;
use crate::Soccer;
use crate::rules::board::{Board, Direction};
use crate::rules::play::Play;

/// 43 turns into a standard game, with 433,648 turns that draw different segments.
const CROWDED: &str =
    "13064113570225017036575014630745741422243523574227742164435274617703502106741745431672745757134661453130361";

fn start(spec: &str) -> Soccer {
    Soccer::from_spec(&Spec::parse(spec).unwrap()).unwrap()
}

fn crowded() -> Soccer {
    let mut game = start("soccer");
    for step in game.read_turn(CROWDED).unwrap() {
        game.step(step).unwrap();
    }
    game
}

/// The positions of a random game in which nobody loses on purpose.
fn positions(spec: &str, rng: &mut Rng) -> Vec<Soccer> {
    let mut turns = Turns::default();
    let next = |game: &Soccer| {
        turns.generate(&game.play.board, 30);
        let (mut after, id) = (game.clone(), *rng.choice(turns.listed())?);
        after.play(&Direction::write(&turns.steps(id))).unwrap();
        Some(after)
    };
    std::iter::successors(Some(start(spec)), next).take(150).collect()
}

fn after(board: &Board, steps: &[Direction]) -> Board {
    let mut board = board.clone();
    steps.iter().for_each(|&step| board.kick(step));
    board
}

#[test]
fn turns_that_draw_the_same_segments_are_listed_once() {
    let (mut rng, mut turns) = (Rng::with_seed(1), Turns::default());
    for game in (0..20).flat_map(|_| positions("soccer:size=6x6", &mut rng)) {
        let (board, mut expected, mut strings) = (&game.play.board, BTreeSet::new(), 0);
        let whole = game.for_each_turn(&mut |steps| {
            let last = after(board, &steps[..steps.len() - 1]);
            if last.is_fresh(last.grid.neighbour(last.ball, steps[steps.len() - 1])) {
                expected.insert(after(board, steps).free);
            }
            strings += 1;
            if strings > 5000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if whole.is_continue() {
            assert!(turns.generate(board, 100_000));
            let mut listed: Vec<_> = turns.listed().iter().map(|&id| after(board, &turns.steps(id)).free).collect();
            listed.sort();
            assert_eq!(listed, Vec::from_iter(expected));
        }
    }
}

/// For each point, the turn in which the ball can first arrive there.
fn distances(board: &Board) -> Vec<Option<u64>> {
    let (mut distances, mut queue) = (vec![None; board.free.len()], VecDeque::from([(board.ball, 1)]));
    distances[board.ball] = Some(0);
    while let Some((point, turn)) = queue.pop_front() {
        for end in Direction::each_in(board.free[point]).map(|step| board.grid.neighbour(point, step)) {
            if distances[end].is_none() {
                distances[end] = Some(turn);
                if board.is_fresh(end) {
                    queue.push_back((end, turn + 1));
                } else if board.grid.scorer_at(end).is_none() {
                    queue.push_front((end, turn));
                }
            }
        }
    }
    distances
}

struct Survey<'a, const WORDS: usize>(&'a mut Flood<WORDS>, &'a Turns, &'a [TurnId]);

impl<const WORDS: usize> Kernel for Survey<'_, WORDS> {
    type Output = ();

    fn run<L: Lanes>(self) {
        self.0.survey::<L>(self.1, self.2);
    }
}

fn check_flood<const WORDS: usize>(spec: &str) {
    let mut turns = Turns::default();
    for game in positions(spec, &mut Rng::with_seed(2)) {
        let (board, mut flood) = (&game.play.board, Flood::<WORDS>::new(&game.play.board, None));
        turns.generate(board, 8);
        let ids = &turns.listed()[..turns.listed().len().min(8)];
        for path in VectorPath::available() {
            flood.load(board);
            path.run(Survey(&mut flood, &turns, ids));
            for (lane, &id) in ids.iter().enumerate() {
                let board = after(board, &turns.steps(id));
                let number = |planes: &[[super::flood::Word; WORDS]; 3], point: usize| {
                    (0..3).map(|bit| (planes[bit][point / 64].0[lane] >> (point % 64) & 1) << bit).sum::<u64>()
                };
                for (point, distance) in distances(&board).into_iter().enumerate().take(board.grid.points()) {
                    let class = distance.map_or(0, |turn| if turn == 0 { 6 } else { turn.min(5) });
                    let degree = u64::from(board.free[point].count_ones() % 8);
                    assert_eq!(
                        (number(&flood.class, point), number(&flood.degree, point)),
                        (class, degree),
                        "{path:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_flood_agrees_with_a_search_point_by_point_on_every_path() {
    check_flood::<2>("soccer");
    check_flood::<4>("soccer:size=12x16,goal=4,halfway");
    check_flood::<41>("soccer:size=40x60");
}

#[test]
fn verdicts_follow_the_rules_and_are_the_same_on_every_path() {
    let mut turns = Turns::default();
    for spec in ["soccer", "soccer:goals=2", "soccer:size=4x6", "soccer:size=20x20"] {
        for mut game in positions(spec, &mut Rng::with_seed(3)) {
            game.play.standing.score = [game.play.stakes.goals_to_win - 1, 0];
            let (board, next) = (&game.play.board, game.play.standing.mover.opponent());
            turns.generate(board, 20);
            let verdicts = |path| {
                let (mut judge, mut verdicts) = (judge_for(&game, &View::of(&game.pitch).eye(), path), Vec::new());
                judge.judge(&game.play, &turns, turns.listed(), next, &mut verdicts);
                verdicts
            };
            let portable = verdicts(VectorPath::PORTABLE);
            VectorPath::available().for_each(|path| assert_eq!(verdicts(path), portable, "{path:?}"));
            for (&id, verdict) in turns.listed().iter().zip(portable) {
                let board = after(board, &turns.steps(id));
                let reach = board.reach();
                let scores = reach.goal_for(&board.grid, next).is_some();
                let trapped = !scores && !reach.points.iter().any(|&point| board.is_fresh(point));
                let [goal_wins, trap_wins] = [next, next.opponent()].map(|seat| game.play.is_match_point(seat));
                assert_eq!(
                    (verdict == Verdict::Scores, verdict == Verdict::Trapped),
                    (scores && goal_wins, trapped && trap_wins)
                );
            }
        }
    }
}

#[test]
fn both_seats_see_the_same_picture_of_a_pitch_turned_round() {
    for spec in ["soccer", "soccer:goals=3", "soccer:size=6x8", "soccer:size=12x16"] {
        for mut game in positions(spec, &mut Rng::with_seed(4)).into_iter().skip(1) {
            game.play.standing.score = [game.play.stakes.goals_to_win - 1, 0];
            let (board, mut turned) = (&game.play.board, game.play.clone());
            turned.standing.score.reverse();
            turned.standing.mover = turned.standing.mover.opponent();
            let points = &mut turned.board.free[..board.grid.points()];
            points.reverse();
            points.iter_mut().for_each(|free| *free = free.rotate_left(4));
            turned.board.ball = board.grid.points() - 1 - board.ball;
            let mut judge = judge_for(&game, &View::of(&game.pitch).eye(), VectorPath::in_use());
            assert_eq!(judge.input(&game.play), judge.input(&turned), "{spec}");
        }
    }
}

/// The winner under perfect play, by trying every step.
fn winner(play: &mut Play, known: &mut HashMap<(Vec<u8>, Seat), Seat>) -> Seat {
    let mover = play.standing.mover;
    let key = (play.board.free.clone(), mover);
    if let Some(winner) = play.standing.result.and_then(|(winner, _)| winner).or_else(|| known.get(&key).copied()) {
        return winner;
    }
    let wins = play.board.reach().goal_for(&play.board.grid, mover).is_some()
        || Direction::each_in(play.open_directions())
            .any(|step| play.trying(step, |play, _| winner(play, known)) == mover);
    *known.entry(key).or_insert(if wins { mover } else { mover.opponent() })
}

#[test]
fn what_the_search_proves_plain_minimax_confirms() {
    let (mut rng, mut limits) = (Rng::with_seed(5), Limits::for_nodes(100_000));
    limits.memory_mb = 8;
    for mut game in (0..30).flat_map(|_| positions("soccer:size=4x4", &mut rng).into_iter().skip(4)) {
        let advice = SoccerEngine::default().think(&game, &limits, &mut |_| {});
        let (mover, mut known) = (game.play.standing.mover, HashMap::new());
        let expected = winner(&mut game.play, &mut known);
        assert_eq!(advice.proved, Some(if expected == mover { Proof::Win } else { Proof::Loss }), "{game:?}");
        game.play(&advice.turn).unwrap();
        assert_eq!(winner(&mut game.play, &mut known), expected, "{game:?}");
    }
}

#[test]
fn two_threads_prove_what_the_solver_proves() {
    let (mut rng, mut limits) = (Rng::with_seed(6), Limits::for_nodes(50_000_000));
    (limits.memory_mb, limits.threads) = (32, 2);
    let solve = |game: &Soccer| match game.play.standing.result {
        Some((winner, _)) => winner,
        None => SoccerEngine::default().solve(game, &limits, &[], &mut |_| {}).unwrap().winner,
    };
    let mut most_nodes = 0;
    for mut game in (0..8).flat_map(|_| positions("soccer:size=4x6", &mut rng).into_iter().skip(3)) {
        let advice = SoccerEngine::default().think(&game, &limits, &mut |_| {});
        let expected = solve(&game);
        let proof = if expected == Some(game.play.standing.mover) { Proof::Win } else { Proof::Loss };
        assert_eq!(advice.proved, Some(proof), "{game:?}");
        game.play(&advice.turn).unwrap();
        assert_eq!(solve(&game), expected, "{game:?}");
        most_nodes = most_nodes.max(advice.nodes);
    }
    assert!(most_nodes > 10_000, "no tree grew a trunk");
}

fn result_for(seat: Seat, game: &Soccer, limits: &Limits) -> Option<Proof> {
    let winner = match game.play.standing.result {
        Some((winner, _)) => winner,
        None => SoccerEngine::default().solve(game, limits, &[], &mut |_| {})?.winner,
    };
    Some(winner.map_or(Proof::Draw, |winner| if winner == seat { Proof::Win } else { Proof::Loss }))
}

#[test]
fn a_goal_that_would_draw_the_match_is_passed_up_for_a_win() {
    let (mut game, limits) = (start("soccer:size=4x6,goals=3"), Limits::for_nodes(1_000_000));
    for turn in "6 1 2 0 2746 0 255 32 5 4 2 700074 10 143545 5 353 3 356".split(' ') {
        game.play(turn).unwrap();
    }
    let (mover, advice) = (game.play.standing.mover, SoccerEngine::default().think(&game, &limits, &mut |_| {}));
    game.play(&advice.turn).unwrap();
    assert_eq!((advice.proved, result_for(mover, &game, &limits)), (Some(Proof::Win), Some(Proof::Win)));
}

/// Level 9 has no help from the solver, so its proofs are the tree's own. The small memory makes the tree shrink.
#[test]
fn in_a_match_the_search_proves_what_the_solver_proves_and_keeps_the_result() {
    let (mut rng, mut limits, mut proofs) = (Rng::with_seed(7), Limits::for_nodes(50_000), HashMap::new());
    (limits.memory_mb, limits.lines) = (1, 3);
    let options = ["4x4,goals=2", "4x4,goals=3,stuck=goal", "4x6,goals=3", "4x6,goals=5,stuck=goal", "6x4,goals=5"];
    for (options, level) in options.repeat(40).into_iter().zip([9, 10].into_iter().cycle()) {
        let (mut game, mut engine) = (start(&format!("soccer:size={options}")), SoccerEngine::default());
        limits.level = Level::new(level).unwrap();
        while let Some(turn) = game.random_turn(&mut |choices| rng.usize(..choices)) {
            let (mover, advice) = (game.play.standing.mover, engine.think(&game, &limits, &mut |_| {}));
            let truth = |game: &Soccer| result_for(mover, game, &Limits::for_nodes(200_000));
            if let Some((proved, truth)) = advice.proved.and_then(|proved| Some((proved, truth(&game)?))) {
                assert_eq!(proved, truth, "{game:?}");
                *proofs.entry((level, format!("{proved:?}"))).or_insert(0) += 1;
            }
            for line in advice.lines.iter().filter(|line| line.proved.is_some()) {
                let mut after = game.clone();
                after.play(&line.turns[0]).unwrap();
                assert!(truth(&after).is_none_or(|truth| Some(truth) == line.proved), "{line:?} in {game:?}");
            }
            game.play(if rng.bool() { &turn } else { &advice.turn }).unwrap();
        }
    }
    assert!(proofs.len() == 5 && proofs.values().all(|&count| count >= 5), "{proofs:?}");
}

/// Below the highest level the solver is guided by the odds of the next goal, and shares no verdict on the match.
#[test]
fn the_network_of_matches_leads_to_no_false_proof() {
    let (mut limits, mut plain, mut proofs) = (Limits::for_nodes(5_000), Limits::for_nodes(300_000), HashMap::new());
    (limits.memory_mb, plain.memory_mb, plain.level) = (2, 8, Level::new(9).unwrap());
    for (seed, options) in ["goals=2", "goals=3", "goals=3,stuck=goal"].repeat(4).into_iter().enumerate() {
        let mut game = positions(&format!("soccer:{options}"), &mut Rng::with_seed(seed as u64)).swap_remove(8);
        while let Some(mover) = game.status().to_move {
            let advice = SoccerEngine::default().think(&game, &limits, &mut |_| {});
            let truth = advice.proved.and_then(|_| result_for(mover, &game, &plain));
            game.play(&advice.turn).unwrap();
            if let Some(truth) = truth {
                assert_eq!(advice.proved, Some(truth), "{game:?}");
                assert!(result_for(mover, &game, &plain).is_none_or(|kept| kept == truth), "{game:?}");
                *proofs.entry(format!("{truth:?}")).or_insert(0) += 1;
            }
        }
    }
    assert!(["Win", "Loss"].iter().all(|proof| proofs.get(*proof) >= Some(&5)), "{proofs:?}");
}

#[test]
fn in_a_match_the_network_knows_the_score() {
    let chance = |score| {
        let mut game = positions("soccer:goals=3", &mut Rng::with_seed(1)).swap_remove(20);
        game.play.standing.score = score;
        SoccerEngine::default().think(&game, &Limits::for_nodes(500), &mut |_| {}).win_probability
    };
    let chances = [[0, 2], [0, 1], [1, 1], [1, 0], [2, 0]].map(chance);
    assert!(chances.is_sorted() && chances[0] < 0.35 && chances[4] > 0.65, "{chances:?}");
}

#[test]
fn the_crowded_position_keeps_to_its_node_limit() {
    let (mut game, mut turns) = (crowded(), Turns::default());
    assert!(!turns.generate(&game.play.board, 10_000));
    let advice = SoccerEngine::default().think(&game, &Limits::for_nodes(2000), &mut |_| {});
    assert!(advice.nodes < 3000, "{}", advice.nodes);
    game.play(&advice.turn).unwrap();
}

#[test]
fn a_search_goes_on_in_a_tree_that_has_filled_up() {
    let mut limits = Limits::for_nodes(600_000);
    (limits.memory_mb, limits.threads) = (1, 2);
    let advice = SoccerEngine::default().think(&start("soccer"), &limits, &mut |_| {});
    assert!(advice.nodes >= 600_000 && advice.lines[0].turns.len() > 3, "{advice:?}");
}

#[test]
fn the_next_search_starts_from_the_last_ones_tree() {
    let (mut game, mut engine) = (start("soccer"), SoccerEngine::default());
    let advice = engine.think(&game, &Limits::for_nodes(50_000), &mut |_| {});
    for turn in &advice.lines[0].turns[..2] {
        game.play(turn).unwrap();
    }
    let depth =
        |engine: &mut SoccerEngine| engine.think(&game, &Limits::for_nodes(1), &mut |_| {}).lines[0].turns.len();
    assert!(depth(&mut engine) > 2);
    assert_eq!(depth(&mut SoccerEngine::default()), 1);
}

#[test]
fn a_level_varies_its_games_with_the_seed() {
    for level in 1..=9 {
        let opening = |seed| {
            let (mut game, mut limits) = (start("soccer"), Limits::for_nodes(u64::MAX));
            (limits.level, limits.seed, limits.memory_mb) = (Level::new(level).unwrap(), seed, 2);
            let turn = |_| game.play(&SoccerEngine::default().think(&game, &limits, &mut |_| {}).turn).unwrap();
            Vec::from_iter((0..4).map(turn))
        };
        assert!(BTreeSet::from_iter((0..4).map(opening)).len() > 1, "level {level}");
    }
}
