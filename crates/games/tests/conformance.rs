//! What every game of the catalogue must do, checked on seeded random games.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use fastrand::Rng;
use quadrille_games::{ActionError, Computer, Episode, Game, KINDS, Level, Limits, Seat, StepGraph};

/// Besides these, every game is tested with its default options.
const VARIANTS: &[&str] = &[
    "soccer:size=4x4",
    "soccer:size=6x8,goal=4,halfway",
    "soccer:size=6x6,goals=3,stuck=goal",
    "soccer:size=4x6,line=1/0-3/0,line=0/1-4/5,goals=2",
    "soccer:size=12x16",
    "soccer:size=22x26,goal=6",
    "soccer:size=40x60",
    "amazons:size=4x4",
    "amazons:size=8x8",
    "amazons:size=7x5,paper",
    "amazons:size=6x6,paper,players=3",
    "amazons:size=8x8,players=4",
    "amazons:size=13x11",
    "amazons:size=20x20,paper",
    "amazons:board=o1*2/2x2/*3o/x4,turn=x",
];
/// Positions with more turns than this are not listed.
const MOST_LISTED: usize = 1500;
const MOST_PLIES: usize = 80;

fn specs() -> impl Iterator<Item = &'static str> {
    KINDS.iter().map(|kind| kind.name()).chain(VARIANTS.iter().copied())
}

/// The positions of a random game, the first and the last included.
fn random_game(spec: &str, rng: &mut Rng) -> Vec<Game> {
    let next = |game: &Game| {
        let (turn, mut after) = (game.random_turn(|count| rng.usize(..count))?, game.clone());
        after.play(&turn).unwrap();
        Some(after)
    };
    std::iter::successors(Some(quadrille_games::start(spec).unwrap()), next).take(MOST_PLIES).collect()
}

fn for_each_position(games: usize, mut check: impl FnMut(&Game, &mut Rng)) {
    let mut rng = Rng::with_seed(1);
    for spec in specs() {
        for _ in 0..games {
            random_game(spec, &mut rng).iter().for_each(|game| check(game, &mut rng));
        }
    }
}

fn listed_turns(game: &Game) -> Option<Vec<String>> {
    let mut turns = Vec::new();
    game.for_each_turn(|turn| {
        turns.push(turn.to_owned());
        if turns.len() > MOST_LISTED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    (turns.len() <= MOST_LISTED).then_some(turns)
}

/// Every turn that a client can make by walking the graph.
fn walks(graph: &StepGraph, node: u32, text: &str, crossed: &mut Vec<(u32, u32)>, turns: &mut BTreeSet<String>) {
    let here = &graph.nodes[node as usize];
    let pair = |next: u32| (node.min(next), node.max(next));
    let open: Vec<_> = here.edges.iter().filter(|(next, _)| !here.ends && !crossed.contains(&pair(*next))).collect();
    if open.is_empty() {
        turns.insert(text.to_owned());
    }
    for (next, step) in open {
        crossed.push(pair(*next));
        walks(graph, *next, &format!("{text}{step}"), crossed, turns);
        crossed.pop();
    }
}

#[test]
fn a_standard_spec_is_written_back_unchanged() {
    for spec in specs() {
        assert_eq!(quadrille_games::start(spec).unwrap().spec(), spec);
    }
}

#[test]
fn the_list_the_count_and_the_step_graph_hold_the_same_turns() {
    for_each_position(2, |game, _| {
        let Some(listed) = listed_turns(game) else { return };
        let distinct: BTreeSet<_> = listed.iter().cloned().collect();
        assert_eq!((distinct.len(), game.perft(1) as usize), (listed.len(), listed.len()), "{game:?}");
        assert_eq!(listed.is_empty(), game.status().over, "{game:?}");
        let (graph, mut walked) = (game.step_graph(), BTreeSet::new());
        if !graph.nodes.is_empty() {
            walks(&graph, 0, "", &mut Vec::new(), &mut walked);
        }
        assert_eq!(walked, distinct, "{game:?}");
    });
}

#[test]
fn the_fast_count_agrees_with_playing_every_turn() {
    for_each_position(1, |game, _| {
        let Some(listed) = listed_turns(game).filter(|turns| turns.len() < 60) else { return };
        let after = |turn: &String| {
            let mut after = game.clone();
            after.play(turn).unwrap();
            listed_turns(&after).map(|replies| replies.len() as u64)
        };
        if let Some(count) = listed.iter().map(after).sum::<Option<u64>>() {
            assert_eq!(game.perft(2), count, "{game:?}");
        }
    });
}

#[test]
fn a_status_is_consistent_and_a_game_replays_to_the_same_position() {
    for_each_position(2, |game, _| {
        let status = game.status();
        assert_eq!((status.to_move.is_none(), status.reason.is_some()), (status.over, status.over), "{game:?}");
        assert!(status.over || status.winner.is_none(), "{game:?}");
        assert!(status.to_move.or(status.winner).is_none_or(|seat| seat.index() < game.seats()), "{game:?}");
        let replayed = game.rewound(game.turns().len());
        assert_eq!((replayed.status(), replayed.scene()), (status, game.scene()), "{game:?}");
    });
}

#[test]
fn a_mangled_turn_is_played_only_if_it_is_listed_and_otherwise_changes_nothing() {
    for_each_position(2, |game, rng| {
        let Some(listed) = listed_turns(game).filter(|turns| !turns.is_empty()) else { return };
        let mut turn: Vec<_> = listed[rng.usize(..listed.len())].chars().collect();
        let (place, stray) =
            (rng.usize(..turn.len()), rng.choice(Vec::from_iter("0134789abeu@-/é\0".chars())).unwrap());
        match rng.u8(..3) {
            0 => turn[place] = stray,
            1 => turn.insert(place, stray),
            _ => turn.truncate(place),
        }
        let (turn, mut after) = (String::from_iter(turn), game.clone());
        match after.play(&turn) {
            Ok(()) => assert!(listed.contains(after.turns().last().unwrap()), "{turn} in {game:?}"),
            Err(error) => {
                assert!(!listed.contains(&turn), "{error} in {game:?}");
                assert_eq!((after.turns(), after.scene()), (game.turns(), game.scene()));
            }
        }
    });
}

#[test]
fn an_episode_lists_the_actions_that_the_rules_allow_and_ends_as_they_do() {
    for_each_position(1, |game, rng| {
        let (mut episode, status) = (Episode::new(game).unwrap(), game.status());
        let actions = episode.layout().actions;
        assert_eq!((episode.mover(), episode.check(actions)), (status.to_move, Err(ActionError::Unknown)));
        while episode.history().is_empty() || episode.is_mid_turn() {
            let allowed = |&action: &usize| game.turns_of(&[episode.history(), &[action as u16]].concat()).is_ok();
            let (legal, mut mask) = (legal(&episode), vec![2; actions]);
            assert_eq!(legal, Vec::from_iter((0..actions).filter(allowed)), "{game:?}");
            episode.legal().write(&mut mask);
            assert_eq!(mask, Vec::from_iter((0..actions).map(|action| u8::from(legal.contains(&action)))));
            let index = rng.usize(..legal.len().max(1));
            assert_eq!(episode.legal().choose(|_| index), legal.get(index).copied());
            let Some(&action) = legal.get(index) else { break };
            episode.act(action).unwrap();
        }
        let after = episode.game();
        if !status.over {
            assert_eq!(game.actions_of(after.turns().last().unwrap()).unwrap(), episode.history(), "{after:?}");
        }
        let (status, fresh) = (after.status(), Episode::new(&after).unwrap());
        assert_eq!((episode.mover(), legal(&episode)), (status.to_move, legal(&fresh)), "{after:?}");
        for seat in (0..game.seats()).map(Seat::from_index) {
            let is_out = !after.still_playing().any(|playing| playing == seat);
            let reward = if is_out { Some(-1) } else { status.over.then(|| seat.reward(status.winner)) };
            assert_eq!(episode.reward(seat), reward, "{after:?}");
            assert_eq!(observation(&episode, seat), observation(&fresh, seat), "{after:?}");
        }
    });
}

fn legal(episode: &Episode) -> Vec<usize> {
    episode.legal().iter().collect()
}

fn observation(episode: &Episode, seat: Seat) -> Vec<u8> {
    let mut cells = vec![0; episode.layout().cells()];
    episode.observe(seat, &mut cells);
    assert!(cells.iter().all(|&cell| cell <= episode.layout().most));
    cells
}

#[test]
fn states_that_look_alike_go_on_alike() {
    let (mut rng, mut met_again) = (Rng::with_seed(3), 0);
    for game in specs().map(|spec| quadrille_games::start(spec).unwrap()) {
        let (start, mut seen) = (Episode::new(&game).unwrap(), HashMap::new());
        let see = |episode: &Episode| observation(episode, Seat::FIRST);
        // Only on small boards do different games meet.
        for _ in 0..if start.layout().cells() < 500 { 40 } else { 0 } {
            let mut episode = start.clone();
            while let Some(action) = rng.choice(legal(&episode)) {
                let mut next = episode.clone();
                next.act(legal(&episode)[0]).unwrap();
                let future = (episode.mover(), legal(&episode), see(&next));
                if let Some(earlier) = seen.insert(see(&episode), future.clone()) {
                    assert_eq!(earlier, future, "{:?}", episode.game());
                    met_again += 1;
                }
                episode.act(action).unwrap();
            }
        }
    }
    assert!(met_again > 100);
}

#[test]
fn every_level_advises_legal_lines_and_leaves_a_finished_game_alone() {
    let mut computer = Computer::default();
    for_each_position(1, |game, rng| {
        let mut limits = Limits::for_nodes(rng.choice([0, 1, 400]).unwrap());
        (limits.level, limits.lines) = (Level::new(rng.u8(1..=10)).unwrap(), rng.usize(1..=3));
        (limits.threads, limits.memory_mb) = (rng.usize(1..=2), 2);
        let advice = computer.think(game, &limits);
        assert_eq!(advice.is_none(), game.status().over, "{game:?}");
        let Some(advice) = advice else { return };
        assert!(advice.lines.len() <= limits.lines, "{game:?}");
        for line in advice.lines {
            assert!((0.0..=1.0).contains(&line.win_probability), "{line:?} in {game:?}");
            let mut after = game.clone();
            line.turns.iter().for_each(|turn| after.play(turn).unwrap_or_else(|error| panic!("{error} in {after:?}")));
        }
    });
}

#[test]
fn the_same_nodes_and_seed_give_the_same_advice() {
    for_each_position(1, |game, rng| {
        if rng.u8(..10) == 0 {
            let mut limits = Limits::for_nodes(1000);
            (limits.level, limits.seed, limits.memory_mb) = (Level::new(rng.u8(1..=10)).unwrap(), rng.u64(..), 2);
            let think = || Computer::default().think(game, &limits);
            assert_eq!(think(), think(), "{game:?}");
        }
    });
}

#[test]
fn a_search_without_limits_advises_long_before_its_solver_gives_up() {
    /// Seconds of work, where the first report is due in a fifth of one.
    const MANY_NODES: u64 = 15_000_000;
    for spec in KINDS.iter().map(|kind| kind.name()).chain(["amazons:size=6x6"]) {
        let (game, mut limits, mut first) = (quadrille_games::start(spec).unwrap(), Limits::default(), None);
        limits.time = None;
        let advice = Computer::default().think_aloud(&game, &limits, |advice| {
            first.get_or_insert(advice.nodes);
            limits.stop.raise();
        });
        let advice = advice.unwrap();
        assert!(first.unwrap_or(advice.nodes) < MANY_NODES, "{spec}: {first:?}");
        // An engine that ends by itself was not stopped, and need not give lines.
        assert!(first.is_none() || advice.lines[0].turns.len() > 1, "{spec}: {advice:?}");
    }
}

#[test]
fn the_engine_beats_random_play_from_either_seat() {
    let mut rng = Rng::with_seed(2);
    for (kind, seat) in KINDS.iter().flat_map(|kind| [(kind, 0), (kind, 1)]) {
        let (mut game, mut computer) = (quadrille_games::start(kind.name()).unwrap(), Computer::default());
        while let Some(mover) = game.status().to_move {
            let turn = match mover.index() == seat {
                true => computer.think(&game, &Limits::for_nodes(5000)).unwrap().turn,
                false => game.random_turn(|count| rng.usize(..count)).unwrap(),
            };
            game.play(&turn).unwrap();
        }
        assert_eq!(game.status().winner.map(|winner| winner.index()), Some(seat), "{game:?}");
    }
}
