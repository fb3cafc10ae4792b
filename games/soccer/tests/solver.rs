//! The solver against plain minimax over the plain rules.

use std::time::Duration;

use fastrand::Rng;
use quadrille_core::{Engine, Limits, Rules, Seat, Solution, Spec};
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
    SoccerEngine::default().solve(position, &limits, &mut |_| ())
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
            let solution = solve(&position, Limits::for_nodes(u64::MAX)).unwrap();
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
