//! Clocks and deadlines, and what games between strangers add: claims, draws, ratings' limits and phrases.

use std::sync::Arc;
use std::time::Duration;

use quadrille_load::Store;
use serde_json::{Value, json};

use crate::people::Device;
use crate::rooms::Room;
use crate::site::{Game, Site, column, eventually, lift_rate_limits, text};
use crate::storage::on_both;

const HOUR_MS: i64 = 3_600_000;

#[test]
fn clocks_start_once_all_have_played_and_a_long_turn_earns_one_increment() {
    let site = Site::new();
    let clock = json!({"initial_ms": HOUR_MS, "increment_ms": 10 * HOUR_MS});
    let game = site.create(json!({"game": "soccer", "seats": ["me", "open"], "clock": clock}));
    let waiting = &game.play(&["0"])["clock"];
    assert_eq!((&waiting["running"], &waiting["remaining_ms"]), (&Value::Null, &json!([HOUR_MS, HOUR_MS])));
    assert_eq!(game.play(&["3"])["clock"]["running"], 1);
    let bounced = &game.play(&["65"])["clock"];
    assert!((10 * HOUR_MS..=11 * HOUR_MS).contains(&bounced["remaining_ms"][0].as_i64().unwrap()), "{bounced}");
    assert_eq!(game.ok(1, "resign", Value::Null)["clock"]["running"], Value::Null);
    assert_eq!(site.friends(&[]).view()["clock"], Value::Null);
}

#[test]
fn with_three_players_a_fallen_flag_takes_one_out() {
    let site = Site::new();
    let request = json!({"game": "amazons:players=3", "seats": ["me", "open", "open"], "clock": {"initial_ms": 1}});
    let game = site.create(request);
    game.play(&["@a1", "@a2", "@a3"]);
    let mut feed = game.watch(6);
    assert_eq!(feed.next()["turn"], "out:1");
    assert_eq!(feed.next(), json!({"version": 8, "type": "end", "winner": 3, "reason": "time"}));
}

#[test]
fn a_clock_by_the_turn_is_given_back_as_sent_within_its_limits() {
    let site = Site::new();
    let verdict = |clock| site.post("/api/games", "", json!({"game": "soccer", "seats": ["me", "me"], "clock": clock}));
    for ms in [0, 999, 14 * 24 * HOUR_MS + 1] {
        assert_eq!(verdict(json!({"per_turn_ms": ms})).verdict(), "422 bad-value");
    }
    for mixed in [json!({}), json!({"per_turn_ms": 5_000, "initial_ms": 5_000})] {
        assert!(verdict(mixed).text().contains("either initial_ms and increment_ms, or per_turn_ms"));
    }
    let day = 24 * HOUR_MS;
    let game = site.create(json!({"game": "soccer", "seats": ["me", "me"], "clock": {"per_turn_ms": day}}));
    assert_eq!(game.view()["clock"], json!({"per_turn_ms": day, "remaining_ms": [day, day], "running": null}));
}

/// Lets play time pass, as if a server had been up for it.
fn wind(store: &Store, milliseconds: i64) {
    store.execute(&format!("UPDATE play_time SET now_ms = now_ms + {milliseconds}")).unwrap();
}

on_both!(
    deadlines_fire_after_a_restart,
    a_player_who_hangs_up_at_one_server_is_claimed_at_another,
    a_delay_that_another_server_measured_is_credited
);

fn a_delay_that_another_server_measured_is_credited(store: &Arc<Store>) {
    let site = Site::on(store, |_| {});
    let clock = json!({"initial_ms": HOUR_MS});
    let game = site.create(json!({"game": "soccer:size=8x60", "seats": ["me", "open"], "clock": clock}));
    game.play(&["0", "0"]);
    // Longer than any turn here takes, so that the first seat's are free.
    let measured = "INSERT INTO presence (stream, seat, seen_at, back_at, hung_up, delay_ms)";
    store.execute(&format!("{measured} VALUES ('{}', 0, {HOUR_MS}, 0, 0, 60000)", game.id)).unwrap();
    let mut left = [HOUR_MS; 2];
    eventually("the credit", || {
        let is_charged = [0, 1].map(|seat| {
            std::thread::sleep(Duration::from_millis(300));
            let now_left = game.play(&["0"])["clock"]["remaining_ms"][seat].as_i64().unwrap();
            now_left < std::mem::replace(&mut left[seat], now_left)
        });
        is_charged == [false, true]
    });
}

fn deadlines_fire_after_a_restart(store: &Arc<Store>) {
    let (before, clock) = (Site::on(store, |_| {}), json!({"per_turn_ms": 24 * HOUR_MS}));
    let [begun, unbegun] =
        [(); 2].map(|()| before.create(json!({"game": "soccer", "seats": ["me", "open"], "clock": clock})));
    begun.play(&["0", "1"]);
    let room = Room::open(&before, json!({"game": "soccer", "clock": clock}), &["Ala", "Ola"]);
    assert_eq!(room.view()["clock"], clock);
    let ids = [begun.id, unbegun.id, room.start(1).remove(0).id];
    drop(before);

    wind(store, 25 * HOUR_MS);
    let after = Site::on(store, |_| {});
    let ends = [json!([2, "time"]), json!([null, "called-off"]), json!([2, "time"])];
    for (id, end) in ids.iter().zip(ends) {
        eventually("the deadline", || after.game(id, &[]).result() == end);
    }
}

fn a_player_who_hangs_up_at_one_server_is_claimed_at_another(store: &Arc<Store>) {
    let [one, other] = [(); 2].map(|()| Site::on(store, lift_rate_limits));
    let request = json!({"game": "soccer", "seats": ["me", "open"], "clock": {"per_turn_ms": 300_000}});
    let [left, polled] = [(); 2].map(|()| one.create(request.clone()));
    let mut socket = other.game(&left.id, &[]).watch(2);
    socket.send(&json!({"token": left.tokens[1]}).to_string());
    socket.send("ping");
    assert_eq!(socket.next()["type"], "pong");
    left.play(&["0"]);
    let sent = socket.next();
    assert_eq!((&sent["game"]["yours"], &sent["game"]["turns"]), (&json!([2]), &json!(["0"])));
    assert_eq!(socket.next()["type"], "turn");
    left.play(&["1", "2"]);
    polled.play(&["0", "1", "2"]);
    assert_eq!([1, 2].map(|seat| left.verdict(seat, "claim", Value::Null)), ["409 not-gone"; 2]);
    drop(socket);

    let gone =
        |game: &Game| one.call("GET", &game.path("/presence"), &game.tokens[0], Value::Null).json()["gone"].clone();
    let mut has_counted_down = false;
    eventually("the claim", || {
        wind(store, 6_000);
        std::thread::sleep(Duration::from_millis(500));
        let left_ms = gone(&left)["claim_in_ms"].as_i64();
        has_counted_down |= left_ms > Some(0);
        left_ms == Some(0)
    });
    assert!(has_counted_down);
    (0..2).for_each(|_| drop(left.ok(1, "claim", Value::Null)));
    assert_eq!(left.result(), json!([1, "abandoned"]));

    // A program is missed only after a long silence, and any look at the game ends that.
    assert_eq!(gone(&polled), Value::Null);
    wind(store, 120_000);
    eventually("the silence", || gone(&polled)["seat"] == 2);
    // Each server learns of the winding at its own next beat, and until then dates a poll two minutes back.
    eventually("the poll", || {
        other.game(&polled.id, &[]).view();
        gone(&polled).is_null()
    });
}

#[test]
fn a_draw_is_offered_once_a_turn_where_the_game_has_one() {
    let site = Site::new();
    assert_eq!(site.friends(&["0", "1"]).verdict(1, "draw", Value::Null), "409 no-draw");
    let alone = site.create(json!({"game": "soccer:goals=2", "seats": ["me", "engine:1"]}));
    assert!(alone.post(1, "draw", Value::Null).text().contains("cannot be asked"));

    let game = site.create(json!({"game": "soccer:goals=2", "seats": ["me", "open"]}));
    assert_eq!(game.verdict(1, "draw", Value::Null), "409 no-draw");
    game.play(&["0", "1"]);
    let offer = game.ok(1, "draw", Value::Null)["offer"]["version"].clone();
    assert_eq!(game.ok(1, "draw", Value::Null)["version"], offer);
    game.ok(2, "answer", json!({"offer": offer, "accept": false}));
    assert_eq!(game.verdict(1, "draw", Value::Null), "409 no-draw");
    game.play(&["2", "2"]);
    game.ok(1, "draw", Value::Null);
    assert_eq!(game.play(&["4"])["offer"]["kind"], "draw", "its maker's own turn leaves it standing");
    (0..2).for_each(|_| drop(game.ok(2, "draw", Value::Null)));
    assert_eq!((game.result(), &game.view()["series"]["draws"]), (json!([null, "agreement"]), &json!(1)));
    assert!(site.get(&game.path("/record")).text().contains("1/2-1/2"));
}

/// A rated game from a challenge, with the players' tokens in the order of their seats.
fn challenged(site: &Site) -> Game<'_> {
    let [ala, ola] = ["Ala", "Ola"].map(|name| Device::of_new(site, name));
    let terms = json!({"game": "soccer", "clock": {"initial_ms": HOUR_MS}, "rated": true, "watch": true});
    let accept = format!("/api/challenges/{}/accept", text(&ala.post("/api/challenges", terms)["id"]));
    let id = text(&ola.post(&accept, json!({"watch": true}))["game"]);
    let is_first = ala.get(&format!("/api/games/{id}"))["yours"] == json!([1]);
    site.game(&id, &if is_first { [ala.token, ola.token] } else { [ola.token, ala.token] })
}

#[test]
fn a_rated_game_and_its_rematch_have_no_help_and_no_host() {
    let site = Site::new();
    let game = challenged(&site);
    game.play(&["0", "1"]);
    for seat in [1, 2] {
        assert_eq!(game.verdict(seat, "hint", Value::Null), "403 hints-off");
        assert_eq!(game.verdict(seat, "takeback", Value::Null), "403 rated-game");
        assert_eq!(game.verdict(seat, "ruling", json!({"winner": seat})), "403 not-organiser");
        assert_eq!(game.verdict(seat, "rename", json!({"seat": seat, "name": "Call me"})), "403 paired-game");
    }
    assert_eq!((&game.view()["shown"], &game.ok(2, "hide", Value::Null)["shown"]), (&json!(true), &json!(false)));
    game.ok(1, "resign", Value::Null);
    let next = site.game(&text(&game.ok(1, "rematch", Value::Null)["id"]), &[]).view();
    assert_eq!(["rated", "paired", "hints", "shown"].map(|field| next[field] == true), [true, true, false, false]);

    let request = json!({"game": "soccer", "seats": ["me", "engine:1"], "rated": true, "hints": true});
    let made = Device::of_new(&site, "Ela").post("/api/games", request);
    let alone = site.game(&text(&made["id"]), &[text(&made["token"])]);
    assert_eq!(alone.verdict(1, "hint", Value::Null), "403 hints-off");
    assert_eq!(alone.ok(1, "resign", Value::Null)["clock"]["per_turn_ms"], 14 * 24 * HOUR_MS);
    assert_eq!(alone.verdict(1, "takeback", Value::Null), "403 rated-game");
}

#[test]
fn only_a_person_s_own_name_is_shown_to_watchers() {
    let site = Site::new();
    let ala = Device::of_new(&site, "Ala");
    let create = |token: &str, name: &str, other: &str| {
        site.post("/api/games", token, json!({"game": "soccer", "seats": ["me", other], "name": name, "shown": true}))
    };
    assert_eq!(create(&ala.token, "Ala", "open").verdict(), "422 bad-value");
    let makers = [(&*ala.token, "Ala"), (&ala.token, "Call me"), ("", "Ala")];
    let [own, ..] = makers.map(|(token, name)| create(token, name, "engine:1").json()["id"].clone());
    assert_eq!(column(&site.get("/api/watch").json()["games"], "id"), json!([own]));
    ala.post(&format!("/api/games/{}/rename", text(&own)), json!({"seat": 1, "name": "Call me"}));
    assert_eq!(site.get("/api/watch").json()["games"], json!([]));
}

#[test]
fn phrases_are_few_cost_nobody_a_turn_and_end_with_a_block() {
    let site = Site::new();
    let game = challenged(&site);
    let say = |seat, phrase: &str| game.post(seat, "say", json!({"phrase": phrase})).status;
    let phrases = ["meet me outside", "hello", "hello", "good-luck", "thanks"];
    assert_eq!((say(0, "hello"), phrases.map(|phrase| say(2, phrase))), (401, [400, 200, 200, 200, 429]));
    for _ in 0..2 {
        let seen = game.ok(1, "turns", json!({"ply": 0, "turn": "0", "version": 1}));
        assert_eq!(column(&seen["said"], "phrase"), json!(["hello", "good-luck"]));
    }
    assert_eq!(game.view()["said"], json!([]));
    for turn in ["1", "2"] {
        assert_eq!([say(2, "thanks"), say(2, "well-played")], [200; 2]);
        game.play(&[turn]);
    }
    assert_eq!(say(2, "thanks"), 429);
    game.ok(2, "resign", Value::Null);
    assert_eq!(say(2, "good-game"), 200);

    let pest = text(&site.call("GET", "/api/me", &game.tokens[1], Value::Null).json()["id"]);
    assert_eq!(site.call("PUT", &format!("/api/me/blocks/{pest}"), &game.tokens[0], Value::Null).status, 204);
    let version = game.view()["version"].clone();
    assert_eq!((say(2, "goodbye"), &game.view()["version"]), (200, &version));
    assert_eq!(game.verdict(2, "rematch", Value::Null), "403 not-available");
}
