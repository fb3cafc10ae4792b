//! The calls as the page makes them. web/tests/offline runs the modules themselves.

use quadrille_api::print::File;
use quadrille_games::Computer;
use serde_json::{Value, json};

use crate::calls::{in_the_page, in_the_worker};

/// A browser's copy of one game.
#[derive(Clone, Default)]
struct Device {
    events: Vec<Value>,
    now: i64,
}

fn json_of(reply: File) -> Value {
    serde_json::from_slice(&reply.bytes).unwrap()
}

impl Device {
    fn with(game: &str, seats: &[&str]) -> Device {
        let mut device = Device::default();
        device.game("create", json!({"game": game, "seats": seats, "name": "Ala"}));
        device
    }

    fn ask(&mut self, action: &str, body: Value) -> Value {
        let request =
            json!({"id": "g", "created_ms": 0, "events": self.events, "now": self.now, "body": body.to_string()});
        let answer = in_the_page(&["local", "game", action], &request.to_string());
        let answer = answer.map_or_else(|error| json!({"error": error}), json_of);
        self.events.extend(answer["decision"]["events"].as_array().into_iter().flatten().cloned());
        answer
    }

    fn game(&mut self, action: &str, body: Value) -> Value {
        let mut answer = self.ask(action, body);
        assert!(answer["error"].is_null(), "{answer}");
        answer["game"].take()
    }

    fn refusal(&mut self, action: &str, body: Value) -> Value {
        self.ask(action, body)["error"]["code"].take()
    }

    fn show(&mut self) -> Value {
        self.game("show", json!({}))
    }

    fn play(&mut self, turn: &str) -> Value {
        let ply = self.show()["turns"].as_array().unwrap().len();
        self.game("turns", json!({"ply": ply, "turn": turn}))
    }

    /// Has the worker do some work, and hands it back.
    fn work(&mut self, work: &Value) -> Value {
        let found = in_the_worker(&["local", "work"], &work.to_string(), &mut Computer::default(), 1);
        self.ask("done", json!({"work": work, "found": json_of(found.unwrap())}))
    }

    fn link(&mut self) -> Value {
        json!({"link": self.ask("link", json!({}))})
    }
}

fn friends_after_a_turn_each() -> (Device, Device) {
    let (mut ala, mut ola) = (Device::with("soccer", &["me", "open"]), Device::default());
    ala.play("0");
    ola.game("follow", json!({"link": ala.link()["link"], "name": "Ola"}));
    ola.play("2");
    ala.game("follow", ola.link());
    (ala, ola)
}

#[test]
fn friends_who_pass_links_round_end_with_one_game() {
    let mut random = fastrand::Rng::with_seed(8);
    for spec in ["soccer:size=4x4", "soccer:size=4x4,goals=2", "amazons:size=6x6", "amazons:size=8x8,players=3"] {
        let mut board = quadrille_games::start(spec).unwrap();
        let mut devices = vec![Device::default(); board.seats()];
        devices[0] = Device::with(spec, &["me", "open", "open"][..board.seats()]);
        let mut link = None;
        while let Some(seat) = board.status().to_move {
            let device = &mut devices[seat.index()];
            if let Some(link) = link.take() {
                assert_eq!(device.game("follow", link)["yours"], json!([seat]), "{spec}");
            }
            let turn = board.random_turn(|count| random.usize(..count)).unwrap();
            board.play(&turn).unwrap();
            device.play(&turn);
            link = Some(device.link());
        }
        for device in &mut devices {
            let game = device.game("follow", link.clone().unwrap());
            assert_eq!((&game["turns"], &game["status"]), (&json!(board.turns()), &json!(board.status())), "{spec}");
        }
    }
}

#[test]
fn names_travel_and_an_old_link_changes_nothing() {
    let (mut ala, mut ola) = friends_after_a_turn_each();
    assert_eq!(ala.show()["seats"][1]["name"], "Ola");
    assert_eq!(ola.show()["seats"][0]["name"], "Ala");
    let old = ola.link();
    let latest = ala.play("3");
    assert_eq!(ala.game("follow", old), latest);
    assert_eq!(ala.refusal("turns", json!({"ply": 3, "turn": "4"})), "not-your-turn");
}

#[test]
fn a_link_that_changes_a_turn_or_acts_for_you_must_be_trusted() {
    let (mut ala, mut ola) = friends_after_a_turn_each();
    assert_eq!(ala.refusal("takeback", json!({})), "nothing-to-take-back", "that turn has been answered");
    let changes = [("turns", json!(["0", "2", "3"])), ("end", json!({"winner": 2, "reason": "resign"}))];
    for (field, value) in changes {
        let mut link = ola.link();
        link["link"][field] = value;
        assert_eq!(ala.refusal("follow", link), "link-differs", "{field}");
    }
    ola.game("takeback", json!({}));
    ola.play("6");
    let mut link = ola.link();
    assert_eq!(ala.refusal("follow", link.clone()), "link-differs");
    link["trust"] = true.into();
    assert_eq!(ala.game("follow", link)["turns"], json!(["0", "6"]));
}

#[test]
fn a_resignation_and_a_series_travel() {
    let (mut ala, mut ola) = friends_after_a_turn_each();
    ola.game("resign", json!({}));
    ala.play("3");
    let status = &ala.game("follow", ola.link())["status"];
    assert_eq!((&status["winner"], &status["reason"]), (&json!(1), &json!("resign")));

    let mut next = Device { events: vec![ala.ask("rematch", json!("g2"))["decision"]["next"][1].take()], now: 0 };
    let game = Device::default().game("follow", next.link());
    assert_eq!((&game["yours"], &game["series"]["score"]), (&json!([1]), &json!([0, 1])));
}

#[test]
fn places_and_a_calling_off_travel() {
    let mut ala = Device::with("amazons:players=3,board=o3/****/x1**/****/t2*", &["me", "open", "open"]);
    let counting = ala.ask("count", json!({}));
    ala.work(&counting["decision"]["work"]);
    assert_eq!(Device::default().game("follow", ala.link())["status"]["out"], json!([2, 3]));

    let (mut ala, mut ola) = (Device::with("soccer", &["open", "me"]), Device::default());
    ola.game("follow", ala.link());
    ala.game("call-off", json!({}));
    assert_eq!(ola.clone().game("follow", ala.link())["status"]["reason"], "called-off");
    ola.play("0");
    assert_eq!(ola.refusal("follow", ala.link()), "link-differs", "she has moved meanwhile");
}

/// The sample is from the first release: a device's events, the friend's next link, and what that release made of them.
#[test]
fn a_stored_game_of_the_first_release_follows_its_link() {
    let sample: Value = serde_json::from_str(include_str!("../tests/first-release-by-link.json")).unwrap();
    let mut ala = Device { events: sample["events"].as_array().unwrap().clone(), now: 0 };
    let game = ala.game("follow", json!({"link": sample["json"]}));
    for (field, value) in sample["game"].as_object().unwrap() {
        assert_eq!(&game[field], value, "{field}");
    }
    let mut answer = sample["json"].clone();
    (answer["id"], answer["seat"]) = (json!("g"), json!(2));
    assert_eq!(ala.link()["link"], answer, "links are still written in that format");
}

#[test]
fn an_ending_is_undone_alone_and_a_turn_is_redone() {
    let mut device = Device::with("soccer", &["me", "me"]);
    device.play("0");
    device.game("resign", json!({}));
    assert_eq!(device.game("takeback", json!({}))["turns"], json!(["0"]));
    assert_eq!(device.game("takeback", json!({}))["turns"], json!([]));
    assert_eq!(device.game("redo", json!({}))["turns"], json!(["0"]));
}

#[test]
fn a_link_that_is_no_game_is_refused() {
    let link = friends_after_a_turn_each().0.link();
    let series = |score: Value| json!({"number": 2, "games": null, "score": score, "draws": 0, "previous": null});
    for (field, value) in [
        ("game", json!("chess")),
        ("turns", json!(["0", "4"])),
        ("seat", json!(3)),
        ("players", json!([{}])),
        ("players", json!([{}, {"level": 3}])),
        ("players", json!([{"level": 11}, {}])),
        ("players", json!([{"name": "x".repeat(41)}, {}])),
        ("end", json!({"winner": 3, "reason": "resign"})),
        ("end", json!({"winner": 1, "reason": "goal"})),
        ("end", json!({"winner": 1, "reason": "called-off"})),
        ("end", json!({"winner": 1, "reason": "count", "out": [2, 2]})),
        ("series", series(json!([1]))),
        ("series", series(json!([u32::MAX, 0]))),
    ] {
        let mut bad = link.clone();
        bad["link"][field] = value;
        assert!(Device::default().refusal("follow", bad.clone()).is_string(), "{bad}");
    }
}

#[test]
fn stored_events_that_do_not_fit_are_refused() {
    for event in [
        json!({"type": "turn", "turn": "9", "seat": 1, "now": 0}),
        json!({"type": "turn", "turn": "0", "seat": 4, "now": 0}),
        json!({"type": "end", "winner": 4, "reason": "resign", "now": 0}),
    ] {
        let mut device = Device::with("soccer", &["me", "me"]);
        device.events.push(event);
        assert_eq!(device.refusal("show", json!({})), "damaged-game");
    }
}

#[test]
fn the_computer_plays_its_own_seat_and_a_clock_runs_out() {
    let mut device = Device::default();
    device.game("create", json!({"game": "soccer", "seats": ["me", "engine:2"], "clock": {"initial_ms": 9_000}}));
    assert!(device.ask("show", json!({}))["computer"].is_null());
    device.play("0");
    assert_eq!(device.refusal("turns", json!({"ply": 1, "turn": "0"})), "not-your-turn");
    let waiting = device.ask("show", json!({}));
    assert_eq!(device.work(&waiting["computer"])["flag_at"], 9_000);
    device.now = 8_999;
    assert_eq!(device.show()["status"]["over"], false);
    device.now = 9_000;
    assert_eq!(device.show()["status"]["reason"], "time");
}
