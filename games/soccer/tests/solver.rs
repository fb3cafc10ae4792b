//! The solver against plain minimax over the plain rules.

use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use quadrille_core::{Engine, Level, Limits, Rules, Seat, Solution, Spec};
use quadrille_soccer::{Soccer, SoccerEngine};

fn start(spec: &str) -> Soccer {
    Soccer::from_spec(&Spec::parse(spec).unwrap()).unwrap()
}

fn after(position: &Soccer, turn: &str) -> Soccer {
    let mut next = position.clone();
    next.play(turn).unwrap();
    next
}

fn solve(position: &Soccer, mut limits: Limits) -> Option<Solution> {
    limits.memory_mb = 1;
    SoccerEngine::default().solve(position, &limits, &[], &mut |_| ())
}

/// The winner under perfect play, or nothing if that takes more than `steps_left` steps to find.
fn minimax(position: &Soccer, steps_left: &mut u32) -> Option<Option<Seat>> {
    let Some(mover) = position.status().to_move else { return Some(position.status().winner) };
    *steps_left = steps_left.checked_sub(1)?;
    let mut steps = position.legal_steps();
    steps.sort_by_key(|step| if mover == Seat::FIRST { -step.delta().1 } else { step.delta().1 });
    let mut best = Some(mover.opponent());
    for step in steps {
        let mut next = position.clone();
        next.step(step).unwrap();
        match minimax(&next, steps_left)? {
            Some(winner) if winner == mover => return Some(Some(mover)),
            Some(_) => {}
            None => best = None,
        }
    }
    Some(best)
}

#[test]
fn the_solver_agrees_with_minimax_back_from_the_end_of_random_games() {
    let options = ["", ",halfway", ",line=0/1-3/4", ",goals=2", ",goals=2,stuck=goal", ",goals=3,stuck=goal,halfway"];
    let mut random = Rng::with_seed(1);
    let (mut wins, mut losses, mut draws) = (0, 0, 0);
    for case in 0..360 {
        let spec = format!("soccer:size={}{}", ["4x4", "4x4", "4x6", "6x4"][random.usize(..4)], options[case % 6]);
        let (mut position, mut earlier) = (start(&spec), Vec::new());
        while !position.status().over {
            // Most random turns would end the game before the pitch is full enough for minimax.
            let tries =
                (0..1 + case / 6 % 3).filter_map(|_| position.random_turn(&mut |choices| random.usize(..choices)));
            let next = tries.map(|turn| after(&position, &turn)).min_by_key(|next| next.status().over).unwrap();
            earlier.push(std::mem::replace(&mut position, next));
        }
        for mut position in earlier.into_iter().rev() {
            let Some(winner) = minimax(&position, &mut 4_000) else { break };
            let mut limits = Limits::for_nodes(u64::MAX);
            limits.threads = 1 + case / 18 % 3;
            let solution = solve(&position, limits).unwrap();
            let mover_wins = winner == position.status().to_move;
            assert_eq!((solution.winner, solution.turn.is_some()), (winner, mover_wins), "case {case}: {spec}");
            *(if mover_wins {
                &mut wins
            } else if winner.is_some() {
                &mut losses
            } else {
                &mut draws
            }) += 1;
            if let Some(turn) = solution.turn {
                position.play(&turn).unwrap();
                assert_eq!(minimax(&position, &mut 20_000).unwrap_or(winner), winner, "case {case}: {turn} on {spec}");
            }
        }
    }
    assert!(wins > 50 && losses > 20 && draws > 3, "{wins} wins, {losses} losses, {draws} draws");
}

#[test]
fn the_solver_never_guesses() {
    assert_eq!(solve(&start("soccer"), Limits::for_nodes(20_000)), None);
    assert_eq!(solve(&start("soccer:size=40x60,goals=9"), Limits::for_time(Duration::ZERO)), None);
}

#[test]
fn a_proof_that_is_stopped_again_and_again_gets_there_by_its_lemmas() {
    let (position, limits) = (start("soccer:size=4x6"), Limits::for_nodes(400_000));
    let mut lemmas = Vec::new();
    let attempt = |_| {
        let known = lemmas.clone();
        SoccerEngine::default().solve(&position, &limits, &known, &mut |headway| lemmas.extend(headway.lemmas))
    };
    let (stops, solution) = (0..20).map(attempt).enumerate().find(|(_, solution)| solution.is_some()).unwrap();
    assert!(stops >= 2 && solution.unwrap().winner == Some(Seat::FIRST), "{stops} stops");
}

fn has_turns(position: &Soccer, mut count: usize) -> bool {
    let counted = position.for_each_turn(&mut |_| {
        count -= 1;
        if count == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    counted.is_break()
}

#[test]
fn what_the_solver_wins_with_a_tenth_of_the_work_is_won_in_play() {
    const NODES: u64 = 100_000;
    let at = |level, seed| {
        let mut limits = Limits::for_nodes(NODES);
        (limits.level, limits.seed, limits.memory_mb) = (Level::new(level).unwrap(), seed, 16);
        limits
    };
    let (mut won, mut crowded) = (0, 0);
    let matches =
        ["soccer:size=6x8,goals=2", "soccer:size=6x8,goals=3", "soccer:size=6x6,goals=5,stuck=goal", "soccer:goals=3"];
    for (spec, seed) in matches.repeat(9).into_iter().chain(["soccer", "soccer:size=6x8"].repeat(10)).zip(0..) {
        let (mut position, mut engines) = (start(spec), [(); 2].map(|()| SoccerEngine::default()));
        let mut promised = None;
        while let Some(mover) = position.status().to_move {
            if promised.is_none() {
                let solution = solve(&position, Limits::for_nodes(NODES / 10));
                promised = solution.and_then(|solution| solution.winner).filter(|&winner| winner == mover);
                crowded += usize::from(promised.is_some() && has_turns(&position, 2_000));
            }
            let limits = at(if promised.is_some() { 10 } else { 7 }, seed);
            position.play(&engines[mover.index()].think(&position, &limits, &mut |_| ()).turn).unwrap();
        }
        won += usize::from(promised.is_some());
        assert!(promised.is_none() || position.status().winner == promised, "{spec}, seed {seed}");
    }
    assert!(won >= 35 && crowded >= 4, "{won} won, {crowded} of them among thousands of turns");
}
