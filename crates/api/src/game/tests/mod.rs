//! Commands and their events, on a clock that the test winds.

mod timing;

use std::time::Duration;

use quadrille_games::{Computer, Limits, Reason, Seat};
use serde_json::{Value, json};

use super::{Command, Event, Found, NewGame, Table, Work};
use crate::positions::foresee;
use crate::{ApiResult, Code, Key};

fn table(request: Value) -> Table {
    let setup = serde_json::from_value::<NewGame>(request).unwrap().setup(Key::of("me")).unwrap();
    Table::begin("g", Event::Created(Box::new(setup)), 0).unwrap()
}

fn timed(game: &str, seats: &[&str]) -> Table {
    table(json!({"game": game, "seats": seats, "clock": {"initial_ms": 60_000, "increment_ms": 10_000}}))
}

impl Table {
    fn run(&mut self, command: impl Fn(&Table, &[Seat]) -> ApiResult<Vec<Event>>) {
        for event in command(self, &self.seats_of(&Key::of("me"))).unwrap() {
            self.apply(event).unwrap();
        }
    }

    /// Plays for whoever is to move, computers included.
    fn play_at(&mut self, now: i64, turns: &str) {
        for turn in turns.split(' ') {
            self.run(|table, _| table.play(&[table.to_move()?], table.plies.len(), turn, None, now, 0));
        }
    }

    fn clocks(&self) -> Vec<i64> {
        self.clock.as_ref().unwrap().remaining(None)
    }
}

#[test]
fn a_takeback_takes_back_the_increments_and_a_stored_one_keeps_its_meaning() {
    let mut game = timed("soccer", &["me", "me"]);
    game.play_at(0, "0 1");
    game.play_at(1_000, "2");
    game.play_at(3_000, "3");
    assert_eq!(game.clocks(), [69_000, 68_000]);

    let mut stored = game.clone();
    stored.apply(serde_json::from_value(json!({"type": "takeback", "ply": 1, "now": 4_000})).unwrap()).unwrap();
    assert_eq!(stored.clocks(), [68_000, 68_000]);

    game.run(|table, mine| table.take_back(mine, Some(1), 4_000));
    assert_eq!(game.clocks(), [58_000, 58_000], "the first turns earned nothing, and time spent stays spent");
}

#[test]
fn a_takeback_never_costs_the_game_on_time_and_never_gains_time() {
    let mut game = timed("soccer", &["me", "me"]);
    game.play_at(0, "0 1");
    game.play_at(57_000, "2 3");
    for round in 1..4 {
        let now = 57_000 + round * 9_000;
        game.run(|table, mine| table.take_back(mine, Some(2), now));
        assert_eq!(game.clocks(), [3_000, 60_000]);
        game.run(|table, mine| table.redo(mine, now));
    }
}

#[test]
fn undo_after_a_resignation_or_a_time_out_undoes_only_the_ending() {
    let mut game = timed("soccer", &["me", "engine:1"]);
    game.play_at(0, "0 1");
    game.run(|table, mine| table.resign(mine, None, 20_000));
    game.run(|table, mine| table.take_back(mine, None, 500_000));
    assert_eq!((game.plies.len(), game.status().over, game.clocks()[0]), (2, false, 40_000));

    game.run(|table, _| Ok(Vec::from_iter(table.call_time(540_000, 0))));
    assert_eq!(game.status().reason, Some(Reason::Time));
    game.run(|table, mine| table.take_back(mine, None, 600_000));
    assert_eq!((game.plies.len(), game.flag_at()), (2, Some(640_000)), "the turn has its time again");
}

#[test]
fn one_of_three_whose_time_out_is_undone_has_time_again() {
    let mut game = timed("amazons:players=3", &["me"; 3]);
    game.play_at(0, "@a1 @a2 @a3");
    game.run(|table, _| Ok(Vec::from_iter(table.call_time(60_000, 0))));
    game.run(|table, mine| table.take_back(mine, None, 60_000));
    assert_eq!((game.plies.len(), game.flag_at()), (3, Some(120_000)));
}

#[test]
fn redo_puts_back_each_takeback_until_the_game_goes_another_way() {
    let mut game = table(json!({"game": "soccer", "seats": ["me", "engine:1"]}));
    game.play_at(0, "0 1 2 3");
    game.run(|table, mine| table.resign(mine, None, 0));
    let ended = game.status();
    (0..3).for_each(|_| game.run(|table, mine| table.take_back(mine, None, 0)));
    for plies in [2, 4, 4] {
        game.run(|table, mine| table.redo(mine, 0));
        assert_eq!(game.plies.len(), plies);
    }
    assert_eq!((game.board.turns().join(" "), game.status()), ("0 1 2 3".to_owned(), ended));

    (0..2).for_each(|_| game.run(|table, mine| table.take_back(mine, None, 0)));
    game.play_at(0, "0");
    assert!(game.redo(&[Seat::FIRST], 0).is_err());
}

#[test]
fn a_stalled_computer_is_not_charged_and_waits_to_be_asked() {
    let mut game = timed("soccer", &["me", "engine:1"]);
    game.play_at(0, "0 1 2");
    game.apply(Event::Stall { now: 1_000 }).unwrap();
    assert!(game.computer_to_move().is_none() && game.flag_at().is_none());
    game.run(|table, _| table.retry(900_000));
    assert!(game.computer_to_move().is_some());
    assert_eq!(game.clocks()[1], 59_000);
}

/// Hands work back, stores what follows, and gives any further work.
fn hand_back(game: &mut Table, work: Work, turn: Option<&str>) -> Option<Work> {
    let done = Command::Done { work, found: turn.map(|turn| Found::Turn(turn.to_owned())) };
    let decision = game.decide(&Key::of("me"), 0, &done).unwrap();
    decision.events.into_iter().for_each(|event| game.apply(event).unwrap());
    decision.work
}

#[test]
fn a_failed_engine_is_asked_once_more_and_no_turn_is_made_up() {
    let outcome = |answers: &[Option<&str>]| {
        let (mut game, mut answers) = (timed("soccer", &["engine:1", "me"]), answers.iter());
        let mut next = game.computer_work();
        while let Some(work) = next {
            next = hand_back(&mut game, work, *answers.next().unwrap());
        }
        (game.board.turns().join(" "), game.stalled, answers.len())
    };
    assert_eq!(outcome(&[Some("3"), Some("5")]), ("3".to_owned(), false, 1));
    for failure in [None, Some("0000")] {
        assert_eq!(outcome(&[failure, Some("3"), Some("5")]), ("3".to_owned(), false, 1), "{failure:?}");
        assert_eq!(outcome(&[failure, failure, Some("5")]), (String::new(), true, 1), "{failure:?}");
    }
}

#[test]
fn work_that_a_takeback_has_overtaken_changes_nothing() {
    let mut game = timed("soccer", &["me", "engine:1"]);
    game.play_at(0, "0");
    let work = game.computer_work().unwrap();
    let counting = game.decide(&Key::of("me"), 0, &serde_json::from_value(json!({"count": {}})).unwrap());
    game.run(|table, mine| table.take_back(mine, None, 0));
    game.play_at(0, "1");
    for turn in [Some("2"), None] {
        assert!(hand_back(&mut game, work.clone(), turn).is_none());
        assert_eq!((game.plies.len(), game.stalled), (1, false));
    }
    let found = serde_json::from_value(json!({"outcome": {"decided": true, "winner": 1}})).unwrap();
    let done = Command::Done { work: counting.unwrap().work.unwrap(), found };
    assert_eq!(game.decide(&Key::of("me"), 0, &done).err().unwrap().code(), Code::StalePly);
}

#[test]
fn a_computer_keeps_to_its_clock_and_pauses_only_after_another() {
    let mut game = timed("soccer", &["engine", "engine"]);
    let plan = |game: &Table| game.computer_work().map(|work| (work.pause_ms, work.time(Duration::MAX).as_millis()));
    assert_eq!(plan(&game), Some((0, 60_000 / 25 + 10_000 / 2)));
    game.play_at(0, "0");
    assert_eq!(plan(&game).unwrap().0, 300);
}

#[test]
fn a_device_s_keys_are_those_of_its_stored_games() {
    assert_eq!([Key::here(), Key::away()], ["here", "away"].map(Key::of));
}

#[test]
fn a_count_gives_the_places_that_playing_on_would() {
    // Each amazon has a corridor of its own, which it fills by stepping along and shooting back.
    for lengths in 0..3_usize.pow(4) {
        for (players, first) in [(3, 'o'), (3, 't'), (4, 'x'), (4, 's')] {
            let row = |(index, letter)| {
                let length = 1 + lengths / 3_usize.pow(index as u32) % 3;
                format!("{letter}{length}{}", "*".repeat(3 - length))
            };
            let rows: Vec<String> = "oxts".chars().take(players).enumerate().map(row).collect();
            let spec = format!("amazons:players={players},board={},turn={first}", rows.join("/****/"));
            let mut game = table(json!({"game": spec, "seats": vec!["me"; players]}));
            let mut played = game.board.clone();
            let mut files = vec![b'a'; players];
            while let Some(seat) = played.status().to_move {
                let (file, rank) = (&mut files[seat.index()], 2 * (players - seat.index()) - 1);
                played.play(&format!("{0}{rank}-{1}{rank}/{0}{rank}", *file as char, (*file + 1) as char)).unwrap();
                *file += 1;
            }
            let outcome = foresee(&game.board, false, &mut Computer::default(), Limits::for_nodes(100_000));
            game.run(|table, mine| table.count(mine, &outcome, 0));
            assert_eq!(game.status(), played.status().ended(outcome.winner, Reason::Count), "{spec}");
            assert_eq!(outcome.winner, played.status().winner, "{spec}");
        }
    }
}
