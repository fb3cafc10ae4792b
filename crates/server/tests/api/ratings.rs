//! Ratings, on both databases.

use std::collections::BTreeMap;
use std::sync::Arc;

use quadrille_load::Store;
use serde_json::{Value, json};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::people::Device;
use crate::site::{Game, Site, column, eventually, lift_rate_limits, text};
use crate::storage::on_both;

on_both!(
    every_kind_of_end_counts_once_and_a_called_off_game_never,
    two_servers_give_the_ratings_of_a_replay,
    results_that_a_crash_left_uncounted_are_counted_once,
    nobody_unlisted_is_in_the_table_a_profile_or_a_games_ratings,
    merging_replays_both_and_erasing_leaves_the_opponents_theirs,
);

fn rated<'site>(maker: &Device<'site>, joiner: &Device) -> Game<'site> {
    maker.play(joiner, json!({"rated": true}))
}

fn beat<'site>(winner: &Device<'site>, loser: &Device) -> Game<'site> {
    let game = rated(winner, loser);
    game.ok(2, "resign", Value::Null);
    game
}

fn rating(person: &Device) -> Value {
    person.get("/api/me")["ratings"]["soccer"].clone()
}

fn id(person: &Device) -> String {
    text(&person.get("/api/me")["id"])
}

fn profile_path(person: &Device) -> String {
    format!("/api/people/{}", id(person))
}

/// Each as its kind, name, wins, draws and losses.
fn opponents(profile: &Value) -> Value {
    let row = |met: &Value| Value::from_iter(["kind", "name", "wins", "draws", "losses"].map(|it| met[it].clone()));
    profile["ratings"]["soccer"]["opponents"].as_array().unwrap().iter().map(row).collect()
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, within: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() <= within, "{value} is not {expected}");
}

fn all_results(person: &Device) -> Vec<Value> {
    let (mut all, mut next) = (Vec::new(), json!(0));
    while !next.is_null() {
        let page = person.get(&format!("/api/me/results?after={next}"));
        all.extend(page["results"].as_array().unwrap().iter().cloned());
        next = page["next"].clone();
    }
    all
}

/// Of all who have played, who must not have met the computer.
fn assert_equal_to_a_replay(people: &[Device], games: usize) {
    let mut results = BTreeMap::<i64, Vec<(usize, f64)>>::new();
    for (index, person) in people.iter().enumerate() {
        for result in all_results(person) {
            let side = (index, result["score"].as_f64().unwrap());
            results.entry(result["number"].as_i64().unwrap()).or_default().push(side);
        }
    }
    assert_eq!(Vec::from_iter(results.keys().copied()), Vec::from_iter(1..=games as i64));
    let mut ratings = vec![Glicko2Rating::new(); people.len()];
    for sides in results.values() {
        let &[(one, score), (other, rest)] = &sides[..] else { panic!("{sides:?}") };
        assert_eq!(score + rest, 1.0);
        let outcome = [Outcomes::LOSS, Outcomes::DRAW, Outcomes::WIN][(score * 2.0) as usize];
        (ratings[one], ratings[other]) = glicko2(&ratings[one], &ratings[other], &outcome, &Glicko2Config::new());
    }
    for (person, replayed) in people.iter().zip(ratings) {
        assert_near(&rating(person)["rating"], replayed.rating, 1e-6);
        assert_near(&rating(person)["deviation"], replayed.deviation, 1e-6);
    }
}

fn every_kind_of_end_counts_once_and_a_called_off_game_never(store: &Arc<Store>) {
    let site = Site::on(store, lift_rate_limits);
    let people = ["Ala", "Ola"].map(|name| Device::of_new(&site, name));
    let [ala, ola] = &people;
    ala.play(ola, json!({})).ok(1, "resign", Value::Null);
    rated(ala, ola).ok(1, "call-off", Value::Null);
    assert_eq!(ala.get("/api/me")["ratings"], json!({}));

    let first = beat(ala, ola);
    first.post(2, "resign", Value::Null);
    assert_near(&rating(ala)["rating"], 1662.3, 0.05);
    assert_near(&rating(ala)["deviation"], 290.3, 0.05);
    assert_near(&site.get(&first.path("/ratings")).json()["seats"][1]["gain"], -162.3, 0.05);

    let rematch = text(&first.ok(1, "rematch", Value::Null)["id"]);
    let rematch = site.game(&rematch, &[ola.token.clone(), ala.token.clone()]);
    assert_eq!(column(&site.get(&rematch.path("/ratings")).json()["seats"], "gain"), json!([null, null]));
    assert_eq!(rematch.play(&["0"; 6])["status"]["winner"], 1);

    let timed = ala.play(ola, json!({"rated": true, "clock": {"initial_ms": 100}}));
    timed.play(&["0", "0"]);
    eventually("the flag", || rating(ola)["games"] == 3);
    assert_eq!(column(&all_results(ala).into(), "score"), json!([1.0, 0.0, 0.0]));
    assert_equal_to_a_replay(&people, 3);
}

fn two_servers_give_the_ratings_of_a_replay(store: &Arc<Store>) {
    let sites = [(); 2].map(|()| Site::on(store, lift_rate_limits));
    let people = ["Ala", "Ola", "Ula"].map(|name| Device::of_new(&sites[0], name));
    std::thread::scope(|scope| {
        for thread in 0..4 {
            let (site, people, mut lots) = (&sites[thread % 2], &people, fastrand::Rng::with_seed(thread as u64));
            scope.spawn(move || {
                for _ in 0..5 {
                    let winner = lots.usize(..3);
                    let [winner, loser] = [winner, (winner + lots.usize(1..3)) % 3].map(|it| people[it].on(site));
                    let game = beat(&winner, &loser);
                    assert!(all_results(&loser).iter().any(|result| result["game"] == game.id), "it is there at once");
                }
            });
        }
    });
    assert_equal_to_a_replay(&people, 20);
}

fn results_that_a_crash_left_uncounted_are_counted_once(store: &Arc<Store>) {
    let before = Site::on(store, |_| {});
    let people = ["Ala", "Ola"].map(|name| Device::of_new(&before, name));
    store.execute("ALTER TABLE tally RENAME TO away").unwrap();
    let game = beat(&people[0], &people[1]).id;
    assert_eq!(rating(&people[0]), Value::Null);
    // More than one count takes, and than a page holds. Every second one is drawn.
    let copies = "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 500)";
    let copy = format!(
        "{copies} INSERT INTO streams (id, version, updated_ms, engine_to_move)
            SELECT id || n, version, updated_ms, engine_to_move FROM streams, copies WHERE id = '{game}';
         {copies} INSERT INTO rated_seats SELECT stream || n, seat, person, kind, opposing_level,
            CASE n % 2 WHEN 0 THEN halves ELSE 1 END, ended_ms FROM rated_seats, copies"
    );
    store.execute(&copy).unwrap();
    let tokens = people.map(|person| person.token);
    drop(before);

    store.execute("ALTER TABLE away RENAME TO tally").unwrap();
    let after = [(); 2].map(|()| Site::on(store, |_| {}));
    assert_equal_to_a_replay(&[0, 1].map(|it| Device::with(&after[it], &tokens[it])), 501);
}

fn nobody_unlisted_is_in_the_table_a_profile_or_a_games_ratings(store: &Arc<Store>) {
    let site = Site::on(store, lift_rate_limits);
    let [ala, ola, teacher] = ["Ala", "Ola", "Ms K."].map(|name| Device::of_new(&site, name));
    let club = format!("/api/clubs/{}", text(&teacher.post("/api/clubs", json!({"name": "4b"}))["id"]));
    teacher.post(&format!("{club}/pupils"), json!({"names": ["Pupil One", "Pupil Two"]}));
    let cards = teacher.post(&format!("{club}/cards"), json!({"pupils": [1, 2]}));
    let [pupil, classmate] = [0, 1].map(|it| {
        Device::with(
            &site,
            &text(&site.post("/api/cards", "", json!({"code": cards["cards"][it]["code"]})).json()["token"]),
        )
    });
    assert_eq!([&teacher, &pupil].map(|person| person.get("/api/me")["listed"].clone()), [true, false]);
    let game = beat(&pupil, &ala);
    for (winner, loser) in [(&ala, &classmate), (&pupil, &classmate), (&ala, &ola)] {
        beat(winner, loser);
    }
    let table = || column(&site.get("/api/ratings/soccer").success().unwrap()["players"], "name");
    assert_eq!(table(), json!([]), "none is settled");
    store.execute("UPDATE ratings SET deviation = 110").unwrap();
    assert_eq!(table(), json!(["Ala", "Ola"]));

    for asker in [&ala, &ola, &teacher] {
        let profile = asker.get(&profile_path(&ala));
        assert_eq!(opponents(&profile), json!([["others", null, 1, 0, 1], ["person", "Ola", 1, 0, 0]]));
        assert_eq!(profile["ratings"]["soccer"]["history"][2]["rating"], rating(&ala)["rating"]);
        assert!([id(&pupil), game.id.clone()].iter().all(|secret| !profile.to_string().contains(secret)));
        assert_eq!(asker.call("GET", &profile_path(&pupil), Value::Null).verdict(), "404 not-found");
    }
    assert!(opponents(&pupil.get(&profile_path(&pupil))).to_string().contains("Pupil Two"), "clubmates are known");
    let seat_as_seen_by = |asker: &Device| asker.get(&game.path("/ratings"))["seats"][0].clone();
    assert_eq!(seat_as_seen_by(&ola), Value::Null);
    assert!(seat_as_seen_by(&ala)["person"].is_null() && seat_as_seen_by(&ala)["rating"].is_number());

    for (person, listed) in [(&pupil, true), (&ola, false)] {
        assert_eq!(person.call("PATCH", "/api/me", json!({"listed": listed})).json()["listed"], listed);
    }
    assert_eq!(table(), json!(["Pupil One", "Ala"]));
    assert!(!site.get(&profile_path(&pupil)).text().contains("Pupil Two"));
    store.execute(&format!("INSERT INTO barred VALUES ('{}', 0)", id(&pupil))).unwrap();
    assert_eq!(table(), json!(["Ala"]));

    let closed = Site::on(store, |config| config.no_public_list = true);
    assert_eq!(closed.get("/api/ratings/soccer").verdict(), "403 list-off");
    assert_eq!(closed.get(&profile_path(&ala)).status, 404);
    assert_eq!(ala.on(&closed).get(&profile_path(&ala))["name"], "Ala");
}

fn merging_replays_both_and_erasing_leaves_the_opponents_theirs(store: &Arc<Store>) {
    let site = Site::on(store, lift_rate_limits);
    let [phone, laptop, ola, ula] = ["Ala", "Ala", "Ola", "Ula"].map(|name| Device::of_new(&site, name));
    for (winner, loser) in [(&phone, &ola), (&laptop, &phone), (&ula, &laptop)] {
        beat(winner, loser);
    }
    let (between_them, under_way) = (rated(&phone, &laptop), rated(&ula, &laptop));
    laptop.call("PATCH", "/api/me", json!({"listed": false}));
    assert_eq!(phone.call("POST", "/api/me/merge", json!({"token": laptop.token})).status, 204);
    between_them.ok(1, "resign", Value::Null);
    let newcomer = Glicko2Rating::new();
    let won = glicko2(&newcomer, &newcomer, &Outcomes::WIN, &Glicko2Config::new()).0;
    assert_near(
        &rating(&phone)["rating"],
        glicko2(&won, &newcomer, &Outcomes::LOSS, &Glicko2Config::new()).0.rating,
        1e-6,
    );
    assert_eq!((&rating(&phone)["games"], &phone.get("/api/me")["listed"]), (&json!(2), &json!(false)));
    under_way.ok(1, "resign", Value::Null);
    assert_eq!(column(&phone.get("/api/me/export")["results"], "score"), json!([1.0, 0.0, 1.0]));

    let (kept, gone, unfinished) = (rating(&ula), id(&phone), rated(&ola, &phone));
    rated(&ola, &phone).ok(2, "resign", Value::Null);
    assert_eq!(phone.call("DELETE", "/api/me", Value::Null).status, 204);
    unfinished.ok(1, "resign", Value::Null);
    assert_eq!(rating(&ula), kept);
    assert_eq!(opponents(&ola.get(&profile_path(&ola))), json!([["others", null, 1, 0, 1]]));
    assert_eq!(site.get(&format!("/api/people/{gone}")).status, 404);
}

#[test]
fn the_computer_has_a_fixed_rating_and_a_handed_on_seat_moves_no_loss() {
    let site = Site::new();
    let [ala, ola] = ["Ala", "Ola"].map(|name| Device::of_new(&site, name));
    let made = ala.post("/api/games", json!({"game": "soccer", "seats": ["me", "engine:4"], "rated": true}));
    let game = site.game(&text(&made["id"]), std::slice::from_ref(&ola.token));
    assert_eq!(ola.call("POST", "/api/me/places", made).status, 204);
    game.ok(1, "resign", Value::Null);
    let level = Glicko2Rating { deviation: 0.0, ..Glicko2Rating::new() };
    let (expected, _) = glicko2(&Glicko2Rating::new(), &level, &Outcomes::LOSS, &Glicko2Config::new());
    assert_near(&rating(&ala)["rating"], expected.rating, 1e-6);
    assert_eq!(rating(&ola), Value::Null);
    assert_eq!(site.get(&game.path("/ratings")).json()["seats"][1]["rating"], 1500.0);
    assert_eq!(opponents(&site.get(&profile_path(&ala)).json()), json!([["engine", null, 0, 0, 1]]));
}

#[test]
fn what_cannot_be_rated_is_refused_with_its_cause() {
    let site = Site::new();
    let ala = Device::of_new(&site, "Ala");
    let cause = |token: &str, path: &str, body| site.post(path, token, body).json()["error"]["detail"]["key"].clone();
    for (token, game, seats, expected) in [
        ("", "soccer", ["me", "open"], "rated-no-person"),
        (&ala.token, "soccer:size=4x4", ["me", "open"], "rated-board"),
        (&ala.token, "amazons:board=2x3/6/6/6/o4o/1o2o1", ["me", "engine:1"], "rated-board"),
        (&ala.token, "soccer:size=6x8", ["me", "engine:1"], "rated-computer-board"),
        (&ala.token, "soccer", ["me", "me"], "rated-seats"),
        (&ala.token, "soccer", ["open", "engine:1"], "rated-seats"),
    ] {
        assert_eq!(cause(token, "/api/games", json!({"game": game, "seats": seats, "rated": true})), expected);
    }
    let made = ala.post("/api/games", json!({"game": "soccer:size=8x10", "seats": ["me", "open"], "rated": true}));
    let join = format!("/api/games/{}/join", text(&made["id"]));
    assert_eq!([&ala.token, ""].map(|token| cause(token, &join, Value::Null)), ["rated-seats", "rated-no-person"]);
    assert_eq!(site.get("/api/ratings/chess").status, 404);
}
