//! Clocks by the turn, deadlines, network delay and absence.

use quadrille_games::{Reason, Seat};
use serde_json::json;

use super::{table, timed};
use crate::game::{Event, Occupant, Setup, Sign, Table, TimeControl, record};
use crate::{Code, Key};

const DAY_MS: u32 = 86_400_000;
const BULLET: Option<TimeControl> = Some(TimeControl::Total { initial_ms: 60_000, increment_ms: 0 });
const OVER_DAYS: Option<TimeControl> = Some(TimeControl::PerTurn { per_turn_ms: DAY_MS });

/// Two strangers, from the play time 1,000.
fn paired(game: &str, clock: Option<TimeControl>) -> Table {
    let seats = ["me", "you"].map(|key| Occupant::Human { key: Key::of(key), name: None, bot: false });
    Table::begin("g", Event::Created(Box::new(Setup::paired(game.into(), seats.into(), clock, 1_000))), 0).unwrap()
}

impl Table {
    fn wind(&mut self, now: i64) -> (Option<Seat>, Option<Reason>) {
        self.run(|table, _| Ok(Vec::from_iter(table.call_time(now, 0))));
        (self.status().winner, self.status().reason)
    }
}

#[test]
fn each_turn_has_its_own_time_and_saves_none() {
    let mut game = table(json!({"game": "soccer", "seats": ["me", "me"], "clock": {"per_turn_ms": 5_000}}));
    assert_eq!(game.wind(1 << 40), (None, None), "nobody waits for somebody who plays alone");
    game.play_at(0, "0 1");
    game.play_at(4_999, "2");
    game.play_at(5_000, "3");
    assert_eq!((game.clocks(), game.flag_at()), (vec![5_000, 5_000], Some(10_000)));
    assert_eq!(game.wind(10_000), (Some(Seat::SECOND), Some(Reason::Time)));
    game.run(|table, mine| table.take_back(mine, None, 20_000));
    assert_eq!(game.flag_at(), Some(25_000));
    assert!(record(&game).to_pgn().contains("[TimeControl \"1/5\"]"));

    let game = table(json!({"game": "soccer", "seats": ["engine", "me"], "clock": {"per_turn_ms": 1_000}}));
    assert_eq!(game.computer_work().unwrap().time(std::time::Duration::MAX).as_millis(), 500);
}

#[test]
fn a_game_whose_first_turns_never_come_is_called_off() {
    for (clock, allowed) in [(BULLET, 60_000), (OVER_DAYS, i64::from(DAY_MS))] {
        let mut game = paired("soccer", clock);
        assert_eq!(game.flag_at(), Some(1_000 + allowed));
        game.play_at(2_000, "0");
        assert_eq!(game.wind(1_999 + allowed), (None, None));
        assert_eq!(game.wind(2_000 + allowed), (None, Some(Reason::CalledOff)));
        let next = Event::Created(Box::new(game.next_setup(5 * allowed).unwrap().unwrap()));
        assert_eq!(Table::begin("h", next, 0).unwrap().flag_at(), Some(6 * allowed));
    }
    // By link the wait begins with the last seat. A clock for the whole game waits, as its stored games always have.
    for (clock, flag_at) in [(OVER_DAYS, Some(7 + i64::from(DAY_MS))), (BULLET, None)] {
        let mut game = table(json!({"game": "soccer", "seats": ["me", "open"], "clock": clock}));
        game.play_at(3, "0");
        assert_eq!(game.flag_at(), None);
        game.run(|table, _| table.join(&Key::of("you"), None, false, 7));
        assert_eq!(game.flag_at(), flag_at);
    }
}

/// A one-minute game in which the first player, `delay_ms` away, thinks 2,490 ms a turn. The host calls time in every
/// millisecond. Gives the number of such turns that they made, and what their clock then showed.
fn bullet(delay_ms: u16, credited_ms: u16) -> (usize, i64) {
    let (mut game, mut now) = (paired("amazons:size=12x12", BULLET), 1_000);
    let (mut made, mut left) = (0, 0);
    loop {
        let (seat, is_timed) = (game.to_move().unwrap(), game.plies.len() >= 2);
        let is_far = is_timed && seat == Seat::FIRST;
        let (arrival, credit) = if is_far { (now + 2_490 + i64::from(delay_ms), credited_ms) } else { (now + 1, 0) };
        if (now..=arrival).any(|now| game.call_time(now, credit).is_some()) {
            return (made, left);
        }
        now = arrival;
        let mut choice = game.plies.len();
        let turn = game.board.random_turn(|count| {
            choice = choice * 31 % 1_009 + 7;
            choice % count
        });
        game.run(|table, _| table.play(&[seat], table.plies.len(), turn.as_ref().unwrap(), None, now, credit));
        (made, left) = (made + usize::from(is_far), game.clocks()[0]);
    }
}

#[test]
fn a_minute_is_as_long_200_ms_away_as_next_door() {
    assert_eq!(bullet(0, 0), (24, 240));
    assert_eq!(bullet(200, 0).0, 22);
    assert_eq!(bullet(200, 200), (24, 240));
    assert_eq!(bullet(400, 400), (24, 240), "the last turn arrives after the clock has run out, and was made before");
}

#[test]
fn a_credit_never_adds_time() {
    let mut game = timed("soccer", &["me", "me"]);
    game.play_at(0, "0 1");
    game.run(|table, mine| table.play(mine, 2, "2", None, 100, 500));
    assert_eq!((game.clocks(), game.flag_at()), (vec![70_000, 60_000], Some(60_100)));
}

#[test]
fn a_live_game_is_claimed_only_from_a_player_whose_turn_it_is_and_who_is_long_gone() {
    let (mut game, mine) = (paired("soccer", BULLET), &[Seat::FIRST]);
    let gone = Sign { seen_at: 500, hung_up: true, witnessed_from: 0 };
    let claim_at = |game: &Table, sign| game.absence(mine, sign).map(|absence| absence.claim_at);
    assert_eq!(claim_at(&game, gone), None);
    game.play_at(2_000, "0");
    assert_eq!(claim_at(&game, gone), Some(32_000));
    assert_eq!(claim_at(&game, Sign { seen_at: 9_000, ..gone }), Some(39_000));
    assert_eq!(claim_at(&game, Sign { hung_up: false, ..gone }), Some(122_000));
    assert_eq!(claim_at(&game, Sign { witnessed_from: 50_000, ..gone }), Some(70_000));
    assert!(matches!(game.claim(mine, 2, gone, 32_000).unwrap()[..], [Event::End { winner: None, .. }]));

    game.play_at(3_000, "1 2");
    for (position, now) in [(4, 32_999), (2, 33_000)] {
        assert_eq!(game.claim(mine, position, gone, now).err().unwrap().code(), Code::NotGone);
    }
    (0..2).for_each(|_| game.run(|table, _| table.claim(mine, 4, gone, 33_000)));
    assert_eq!((game.version(), game.wind(33_000)), (5, (Some(Seat::FIRST), Some(Reason::Abandoned))));

    let mut slow = paired("soccer", OVER_DAYS);
    slow.play_at(2_000, "0");
    assert_eq!(claim_at(&slow, gone), None);
}
