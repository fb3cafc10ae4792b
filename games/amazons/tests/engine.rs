//! The engine against plain searches over the plain rules.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use quadrille_amazons::{Amazons, AmazonsEngine, Occupant, Square};
use quadrille_core::{Advice, Engine, Level, Limits, Proof, Rules, Seat, Spec};

fn start(spec: &str) -> Amazons {
    Amazons::from_spec(&Spec::parse(spec).unwrap()).unwrap()
}

fn unlimited() -> Limits {
    Limits::for_nodes(u64::MAX / 2)
}

fn small(mut limits: Limits) -> Limits {
    limits.memory_mb = 1;
    limits
}

fn think(position: &Amazons, limits: &Limits) -> Advice {
    AmazonsEngine::default().think(position, limits, &mut |_| ())
}

fn after(position: &Amazons, turn: &str) -> Amazons {
    let mut next = position.clone();
    next.play(turn).unwrap();
    next
}

fn successors(position: &Amazons) -> Vec<Amazons> {
    let mut all = Vec::new();
    let _ = position.for_each_turn(&mut |steps| {
        all.push(after(position, &position.write_turn(steps)));
        ControlFlow::Continue(())
    });
    all
}

/// The rows of a `board=` with these amazons and so many empty squares, all else blocked.
fn random_rows(random: &mut Rng, (width, height): (usize, usize), amazons: &str, empty: usize) -> String {
    let mut squares: Vec<char> = amazons.chars().chain(std::iter::repeat_n('.', empty)).collect();
    squares.resize(width * height, '*');
    random.shuffle(&mut squares);
    let rows = squares.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("/");
    (1..=width).rev().fold(rows, |rows, run| rows.replace(&".".repeat(run), &run.to_string()))
}

/// Puts rows in the top right corner of a blocked board, so that each width of bitboard is used.
fn padded(rows: &str, (width, height): (usize, usize), side: usize) -> String {
    let wide = rows.split('/').map(|row| "*".repeat(side - width) + row);
    wide.chain(std::iter::repeat_n("*".repeat(side), side - height)).collect::<Vec<_>>().join("/")
}

fn squares(position: &Amazons) -> String {
    let letter = |square| match position.occupant(square) {
        Some(Occupant::Amazon(seat)) => char::from(b'1' + seat.index() as u8),
        Some(Occupant::Empty) => '.',
        _ => '*',
    };
    position.squares().map(letter).collect()
}

fn minimax(position: &Amazons, known: &mut HashMap<(String, usize), Seat>) -> Seat {
    let status = position.status();
    let Some(mover) = status.to_move else { return status.winner.unwrap() };
    let key = (squares(position), mover.index());
    if let Some(&winner) = known.get(&key) {
        return winner;
    }
    let wins = successors(position).iter().any(|next| minimax(next, known) == mover);
    *known.entry(key).or_insert(if wins { mover } else { mover.opponent() })
}

#[test]
fn the_solver_and_the_searchs_proofs_agree_with_minimax() {
    let mut random = Rng::with_seed(1);
    let (mut wins, mut proofs) = ([0; 2], 0);
    for case in 0..300 {
        let size = [(4, 4), (5, 3), (3, 4), (6, 2)][random.usize(..4)];
        let (amazons, paper) = (["ox", "oox", "ooxx", "oxx"][random.usize(..4)], ["", ",paper"][case % 2]);
        let empty = random.usize(3..=7 + case % 2);
        let rows = random_rows(&mut random, size, amazons, empty);
        let plain = start(&format!("amazons:board={rows}{paper}"));
        if plain.status().over {
            continue;
        }
        let winner = minimax(&plain, &mut HashMap::new());
        wins[winner.index()] += 1;
        let position = start(&format!("amazons:board={}{paper}", padded(&rows, size, [6, 6, 8, 10, 20][case % 5])));
        let mut limits = small(unlimited());
        limits.threads = 1 + case % 3;
        let solution = AmazonsEngine::default().solve(&position, &limits, &[], &mut |_| ()).unwrap();
        assert_eq!((solution.winner, solution.turn.is_some()), (Some(winner), winner == Seat::FIRST), "{rows}{paper}");
        let advice = think(&position, &Limits::for_nodes(5_000));
        if let Some(proof) = advice.proved {
            proofs += 1;
            assert_eq!(proof == Proof::Win, winner == Seat::FIRST, "{rows}{paper}");
        }
        for turn in solution.turn.into_iter().chain((advice.proved == Some(Proof::Win)).then_some(advice.turn)) {
            assert_eq!(minimax(&after(&position, &turn), &mut HashMap::new()), winner, "{turn} on {rows}{paper}");
        }
    }
    assert!(wins[0] > 50 && wins[1] > 50 && proofs > 200, "{wins:?} wins and {proofs} proofs");
}

#[test]
fn the_solver_finds_published_results_and_never_guesses() {
    let solve = |size: &str, limits: Limits| {
        let solution =
            AmazonsEngine::default().solve(&start(&format!("amazons:size={size}")), &limits, &[], &mut |_| ());
        solution.map(|solution| solution.winner)
    };
    assert_eq!(solve("4x4", small(unlimited())), Some(Some(Seat::SECOND)));
    assert_eq!(solve("5x4", small(unlimited())), Some(Some(Seat::FIRST)));
    assert_eq!(solve("4x5", small(unlimited())), Some(Some(Seat::SECOND)));
    assert_eq!(solve("4x6", small(unlimited())), Some(Some(Seat::FIRST)));
    assert_eq!(solve("6x6", Limits::for_nodes(10_000)), None);
    assert_eq!(solve("20x20", Limits::for_time(Duration::ZERO)), None);
}

#[test]
fn what_the_solver_wins_with_a_tenth_of_the_work_is_won_in_play() {
    const NODES: u64 = 20_000;
    let (mut won, mut beyond_search) = (0, 0);
    for (options, seed) in ["size=5x5", "size=6x6", "size=6x6,paper", "size=8x8"].into_iter().cycle().zip(0..40) {
        let at = |level| {
            let mut limits = Limits::for_nodes(NODES);
            (limits.level, limits.seed) = (Level::new(level).unwrap(), seed);
            limits
        };
        let (mut position, mut promised) = (start(&format!("amazons:{options}")), None);
        let mut engines = [(); 2].map(|()| AmazonsEngine::default());
        while let Some(mover) = position.status().to_move {
            if promised.is_none() && !position.is_separated() {
                let solution =
                    AmazonsEngine::default().solve(&position, &Limits::for_nodes(NODES / 10), &[], &mut |_| ());
                promised = solution.and_then(|solution| solution.winner).filter(|&winner| winner == mover);
                beyond_search += usize::from(promised.is_some() && think(&position, &at(9)).proved.is_none());
            }
            let advice =
                engines[mover.index()].think(&position, &at(if promised.is_some() { 10 } else { 7 }), &mut |_| ());
            assert!(promised != Some(mover) || advice.proved == Some(Proof::Win), "{options}, seed {seed}");
            position.play(&advice.turn).unwrap();
        }
        won += usize::from(promised.is_some());
        assert!(promised.is_none() || position.status().winner == promised, "{options}, seed {seed}");
    }
    assert!(won >= 25 && beyond_search >= 5, "{won} won, {beyond_search} of them beyond the search's own proofs");
}

/// The most turns that seat 1 can make, when the rival only walks along two rows of its own.
fn most_turns(position: &Amazons, squares_of_seat_1: usize, known: &mut HashMap<String, u32>) -> u32 {
    let key = squares(position)[..squares_of_seat_1].to_owned();
    if position.status().over || known.contains_key(&key) {
        return known.get(&key).copied().unwrap_or(0);
    }
    let column = squares(position).find('2').unwrap() % 16;
    let [from, to] = [column, column + 1].map(|column| Square::new(column, 4).unwrap());
    let arrow = if position.is_paper() { Square::new(column, 5).unwrap() } else { from };
    let reply = |next: &Amazons| after(next, &format!("{from}-{to}/{arrow}"));
    let most = successors(position).iter().map(|next| 1 + most_turns(&reply(next), squares_of_seat_1, known)).max();
    *known.entry(key).or_insert(most.unwrap())
}

#[test]
fn counts_are_exact_and_the_engine_makes_them_all_at_any_level() {
    let mut random = Rng::with_seed(2);
    let mut unfillable = 0;
    for case in 0..120 {
        let (amazons, empty) = (["o", "oo"][random.usize(..2)], random.usize(3..=6));
        let own = random_rows(&mut random, (4, 3), amazons, empty).replace('/', "************/");
        let spec = format!("amazons:board=16/x15/{}/{own}************{}", "*".repeat(16), ["", ",paper"][case % 2]);
        let mut position = start(&spec);
        if position.status().over {
            continue;
        }
        let count = AmazonsEngine::count(&position, &small(unlimited())).unwrap();
        let most = most_turns(&position, 3 * 16, &mut HashMap::new());
        assert_eq!((count.moves[0], count.moves_at_most[0], count.exact), (most, most, true), "{spec}");
        unfillable += usize::from(most < count.free[0] >> (case % 2));
        let mut limits = small(unlimited());
        limits.level = Level::new(1 + random.u8(..10)).unwrap();
        let mut turns = 0;
        while !position.status().over {
            turns += u32::from(position.status().to_move == Some(Seat::FIRST));
            position.play(&think(&position, &limits).turn).unwrap();
        }
        assert_eq!((turns, position.status().winner), (most, count.winner), "{spec}");
    }
    assert!(unfillable >= 5, "only {unfillable} regions could not be filled");
}

#[test]
fn a_count_that_is_cut_short_gives_true_bounds() {
    let mut random = Rng::with_seed(3);
    let mut cut_short = 0;
    for _ in 0..8 {
        let halves = ["o", "x"].map(|amazon| random_rows(&mut random, (20, 9), amazon, 130));
        let position = start(&format!("amazons:board={}", halves.join(&format!("/{}/", "*".repeat(20)))));
        let [rough, fine] =
            [1, 30_000].map(|nodes| AmazonsEngine::count(&position, &Limits::for_nodes(nodes)).unwrap());
        for seat in 0..2 {
            assert!(
                [rough.moves[seat], fine.moves[seat], fine.moves_at_most[seat], rough.moves_at_most[seat]].is_sorted()
            );
        }
        assert!(rough.winner.is_none() || rough.winner == fine.winner);
        assert_eq!(rough.exact, rough.moves == rough.moves_at_most);
        cut_short += usize::from(!rough.exact);
    }
    assert!(cut_short > 0);
}

const VARIANTS: [&str; 8] = [
    "amazons",
    "amazons:size=8x8",
    "amazons:size=4x9",
    "amazons:size=12x11,paper",
    "amazons:paper",
    "amazons:size=8x8,paper,players=3",
    "amazons:size=7x7,players=3",
    "amazons:size=8x8,paper,players=4",
];

#[test]
fn a_short_search_beats_random_play_in_every_variant_with_legal_lines() {
    let mut random = Rng::with_seed(4);
    let mut lost_among_several = 0;
    for (number, spec) in VARIANTS.into_iter().flat_map(|spec| [spec; 4]).enumerate() {
        let (mut position, mut engine) = (start(spec), AmazonsEngine::default());
        let own = Seat::from_index(number % position.seats());
        let mut limits = Limits::for_nodes(3_000);
        (limits.lines, limits.threads) = (1 + number % 3, 1);
        while let Some(mover) = position.status().to_move {
            let mut turn = position.random_turn(&mut |choices| random.usize(..choices)).unwrap();
            if mover == own {
                let advice = engine.think(&position, &limits, &mut |_| ());
                assert!(advice.lines.len() <= limits.lines && (0.0..=1.0).contains(&advice.win_probability));
                assert!(advice.lines.is_sorted_by(|better, worse| better.win_probability >= worse.win_probability));
                for line in &advice.lines {
                    line.turns.iter().fold(position.clone(), |reached, turn| after(&reached, turn));
                }
                turn = advice.turn;
            }
            position.play(&turn).unwrap();
        }
        if position.status().winner != Some(own) {
            assert!(position.seats() > 2, "lost {spec}");
            lost_among_several += 1;
        }
    }
    // Several random players can shut anyone in by luck.
    assert!(lost_among_several <= 1, "lost {lost_among_several} of 12");
}

#[test]
fn a_legal_turn_comes_with_no_time_at_all_and_on_several_threads() {
    let mut threaded = Limits::for_nodes(4_000);
    threaded.threads = 3;
    for spec in VARIANTS.into_iter().chain(["amazons:size=20x20,players=3"]) {
        let (mut position, mut engine) = (start(spec), AmazonsEngine::default());
        for limits in [&Limits::for_time(Duration::ZERO), &Limits::for_nodes(0), &threaded].into_iter().cycle().take(75)
        {
            if position.status().over {
                break;
            }
            position.play(&engine.think(&position, limits, &mut |_| ()).turn).unwrap();
        }
    }
}

#[test]
fn a_level_repeats_itself_for_a_seed_and_varies_between_seeds() {
    let position = start("amazons:size=8x8");
    let turn = |level, seed| {
        let mut limits = unlimited();
        (limits.level, limits.seed) = (Level::new(level).unwrap(), seed);
        think(&position, &limits).turn
    };
    for level in 1..=8 {
        assert_eq!(turn(level, 1), turn(level, 1));
        assert!((2..12).any(|seed| turn(level, seed) != turn(level, 1)), "level {level} always opens alike");
    }
}

#[test]
fn bitboards_count_the_turns_of_the_plain_rules() {
    let mut random = Rng::with_seed(5);
    for case in 0..60 {
        let size = (random.usize(4..=[8, 10, 20][case % 3]), random.usize(4..=[8, 10, 20][case % 3]));
        let (amazons, players) = [("ooxx", 2), ("ox", 2), ("oxt", 3), ("oxts", 4)][case % 4];
        let empty = (size.0 * size.1 - 4) * random.usize(4..=8) / 10;
        let rows = random_rows(&mut random, size, amazons, empty);
        let position = start(&format!("amazons:board={rows},players={players}{}", ["", ",paper"][case / 4 % 2]));
        assert_eq!(position.perft(2), position.perft_by_steps(2), "{}", position.spec());
    }
    let longest_rays = start(&format!("amazons:board=x19/{}1o18", format!("1{}/", "*".repeat(19)).repeat(18)));
    assert_eq!(longest_rays.perft(2), longest_rays.perft_by_steps(2));
}
