//! Making, taking and ending challenges.

use std::collections::BTreeSet;
use std::io::Write;
use std::net::TcpStream;
use std::sync::Arc;

use quadrille_load::Store;
use serde_json::{Value, json};

use super::{Visitor, at_once};
use crate::site::{Site, column, config, eventually, lift_rate_limits, sqlite, text};
use crate::storage::on_both;

on_both!(every_challenge_ends_once);

/// The parts share a database, since PostgreSQL is slow to start.
fn every_challenge_ends_once(store: &Arc<Store>) {
    let sites = [(); 2].map(|()| Site::on(store, lift_rate_limits));
    a_challenge_goes_as_the_contract_says(&sites);
    a_crowd_at_two_servers_is_seated_once_each(&sites);
}

fn a_challenge_goes_as_the_contract_says([site, other_server]: &[Site; 2]) {
    let [ala, ola, ula] = ["Ala", "Ola", "Ula"].map(|name| Visitor::new(site, name));
    assert_eq!(site.post("/api/challenges", "", json!({"game": "soccer"})).verdict(), "401 bad-token");
    let id = ala.challenge(json!({"rated": true}));
    let listed = site.get("/api/challenges").json()["challenges"][0].take();
    let shown =
        json!([listed["id"], listed["game"], listed["clock"]["initial_ms"], listed["rated"], listed["by"]["name"]]);
    assert_eq!((shown, &listed["by"]["id"]), (json!([id, "soccer", 600_000, true, "Ala"]), &json!(ala.id)));

    assert_eq!(ala.on(&id, "accept").verdict(), "409 own-challenge");
    assert_eq!(ola.withdraw(&id), "403 not-your-challenge");
    let game = ola.accept(&id);
    assert_eq!(ola.accept(&id), game);
    assert_eq!(ula.on(&id, "accept").verdict(), "409 challenge-taken");
    assert_eq!(ala.on(&id, "accept").verdict(), "409 own-challenge");
    assert_eq!(ala.withdraw(&id), "409 challenge-taken");
    assert_eq!(ula.get(&format!("/api/challenges/{id}"))["game_id"], Value::Null, "a game's id lets anybody watch");
    let view = ala.get(&game);
    assert_eq!((ala.games(), ola.games(), ula.sees()), (json!([view["id"]]), json!([view["id"]]), json!([])));
    assert_eq!(json!([view["rated"], view["hints"], ala.opponent_in(&game)]), json!([true, false, "Ola"]));
    assert_eq!(ala.on(&id, "wait").json()["game_id"], view["id"]);

    let withdrawn = ala.challenge(json!({}));
    assert_eq!(
        [ala.withdraw(&withdrawn), ala.withdraw(&withdrawn), ala.withdraw("none")],
        ["204", "204", "404 not-found"]
    );
    assert_eq!(ola.on(&withdrawn, "accept").verdict(), "404 not-found");

    let [sent, refused] = [(); 2].map(|()| ala.challenge(json!({"to": ola.id, "clock": {"per_turn_ms": 86_400_000}})));
    assert_eq!(ula.on(&sent, "accept").verdict(), "404 not-found");
    assert_eq!(ala.on(&refused, "decline").verdict(), "403 not-your-challenge");
    assert_eq!([(); 2].map(|()| ola.on(&refused, "decline").status), [204; 2]);
    assert_eq!((ala.state_of(&refused), ola.sees(), ula.sees()), (json!("declined"), json!([sent]), json!([])));
    assert_eq!(site.get("/api/challenges").json()["challenges"], json!([]));

    assert_eq!(ola.get(&ola.at(other_server).accept(&sent))["clock"]["per_turn_ms"], 86_400_000);
    let left = ala.challenge(json!({}));
    assert_eq!(ala.call("DELETE", "/api/me").status, 204);
    assert_eq!((ola.on(&left, "accept").status, ola.opponent_in(&game)), (404, Value::Null));
}

fn a_crowd_at_two_servers_is_seated_once_each(sites: &[Site; 2]) {
    let crowd = Vec::from_iter((0..12).map(|number| Visitor::new(&sites[number % 2], "Somebody")));
    let maker = Visitor::new(&sites[0], "Ala");

    let id = maker.challenge(json!({}));
    let (heard, mut statuses) = std::thread::scope(|threads| {
        let waiting = threads.spawn(|| maker.on(&id, "wait").json());
        let statuses = at_once(&crowd, |visitor| visitor.on(&id, "accept").status);
        (waiting.join().unwrap(), statuses)
    });
    statuses.sort_unstable();
    assert_eq!((statuses[0], &statuses[1..]), (200, &[409; 11][..]));
    assert_eq!(maker.games(), json!([heard["game_id"]]));

    let raced = maker.challenge(json!({}));
    let outcome = at_once(&[maker.clone(), crowd[1].clone()], |visitor| match visitor.id == maker.id {
        true => visitor.withdraw(&raced),
        false => visitor.on(&raced, "accept").verdict(),
    });
    assert!(outcome == ["204", "404 not-found"] || outcome == ["409 challenge-taken", "200"], "{outcome:?}");

    let games_in_all = || crowd.iter().map(|visitor| visitor.games().as_array().unwrap().len()).sum::<usize>();
    for pressing in [&crowd[..2], &crowd[2..4], &crowd[..]] {
        let before = games_in_all();
        let asked = at_once(pressing, |visitor| visitor.challenge(json!({"pair": true})));
        let game_of =
            |(visitor, id): (&Visitor, &String)| text(&visitor.get(&format!("/api/challenges/{id}"))["game_id"]);
        let games = BTreeSet::from_iter(pressing.iter().zip(&asked).map(game_of));
        assert_eq!((2 * games.len(), games_in_all() - before), (pressing.len(), pressing.len()));
    }
}

#[test]
fn the_button_pairs_only_like_with_like_and_can_be_repeated() {
    let site = Site::new();
    let [ala, ola] = ["Ala", "Ola"].map(|name| Visitor::new(&site, name));
    let bot = Visitor::of(&site, &site.post("/api/people", "", json!({"name": "Robo", "bot": true})));
    for unlike in [json!({"rated": true}), json!({"game": "amazons"}), json!({"clock": null}), json!({"to": ola.id})] {
        ala.challenge(unlike);
    }
    ola.challenge(json!({}));
    let of_bot = bot.challenge(json!({}));
    let press = || ola.ask(json!({"pair": true, "bots": false, "id": "olaspress001"})).json();
    assert_eq!([press()["state"].take(), press()["state"].take()], ["open", "open"]);
    assert!(!bot.sees().as_array().unwrap().contains(&json!("olaspress001")));
    assert_eq!(bot.on("olaspress001", "accept").verdict(), "403 people-only");
    assert_eq!(ala.ask(json!({"id": "olaspress001"})).verdict(), "422 bad-value");

    // Of Ola's two, the later is nearer. A spec may be spelled in any way.
    let met = ala.ask(json!({"pair": true, "game": "Soccer:size=8x10"})).json();
    assert_eq!((&met["state"], &press()["game_id"]), (&json!("taken"), &met["game_id"]));
    assert_eq!(ola.games(), json!([met["game_id"]]));

    assert_eq!(ala.get(&format!("/api/challenges/{of_bot}"))["by"]["bot"], true);
    let seats = column(&ala.get(&ala.accept(&of_bot))["seats"], "bot");
    assert!(seats == json!([true, null]) || seats == json!([null, true]), "{seats}");
}

#[test]
fn seats_are_drawn_by_lot_and_the_computer_fills_a_larger_table() {
    let site = Site::new();
    let [ala, ola] = ["Ala", "Ola"].map(|name| Visitor::new(&site, name));
    let mut seats = BTreeSet::new();
    eventually("the maker has had both seats", || {
        seats.insert(ala.get(&ola.accept(&ala.challenge(json!({}))))["yours"][0].as_u64().unwrap());
        seats.len() == 2
    });

    let id = ala.challenge(json!({"game": "amazons:players=4"}));
    assert_eq!(ola.get("/api/challenges")["challenges"][0]["computers"], 2);
    let game = ola.accept(&id);
    let kinds = column(&ala.get(&game)["seats"], "kind");
    assert_eq!(kinds.as_array().unwrap().iter().filter(|kind| *kind == "engine").count(), 2);
    eventually("a person is to move", || {
        let seat = ala.get(&game)["status"]["to_move"].as_u64().unwrap();
        kinds[seat as usize - 1] == "human"
    });
}

#[test]
fn a_live_challenge_lapses_when_its_maker_leaves_and_one_over_days_stays() {
    let store = sqlite();
    let site = Site::on(&store, |_| {});
    let [ala, ola] = ["Ala", "Ola"].map(|name| Visitor::new(&site, name));
    let database = rusqlite::Connection::open(config(&store).database.to_string()).unwrap();
    let end_of = |id: &str| -> i64 {
        database.query_one("SELECT ends_ms FROM challenges WHERE id = ?1", [id], |row| row.get(0)).unwrap()
    };
    let [days, live] = [json!({"clock": {"per_turn_ms": 86_400_000}}), json!({})].map(|more| ala.challenge(more));
    assert_eq!(ola.on(&live, "wait").verdict(), "403 not-your-challenge");

    let unattended = end_of(&live);
    let waits = [&days, &live].map(|id| {
        let mut connection = TcpStream::connect(site.server.address()).unwrap();
        let head = format!("Host: localhost\r\nAuthorization: Bearer {}\r\nContent-Length: 2", ala.token);
        write!(connection, "POST /api/challenges/{id}/wait HTTP/1.1\r\n{head}\r\n\r\n{{}}").unwrap();
        connection
    });
    eventually("the wait has begun", || end_of(&live) != unattended);
    assert_eq!(ola.sees(), json!([live, days]));
    drop(waits);
    eventually("it has lapsed", || ala.state_of(&live) == "lapsed");
    assert!(end_of(&live) < unattended - 100_000, "it did not merely run out");
    assert_eq!((ola.sees(), ola.on(&live, "accept").status), (json!([days]), 404));
    assert_eq!((ala.on(&live, "wait").json()["state"].take(), ala.withdraw(&live)), (json!("lapsed"), "204".into()));
}

#[test]
fn bad_challenges_and_too_many_are_refused_with_the_cause() {
    let site = Site::new();
    let [ala, ola] = ["Ala", "Ola"].map(|name| Visitor::new(&site, name));
    for (more, verdict, cause) in [
        (json!({"game": "chess"}), "422 bad-game", "chess"),
        (json!({"game": "soccer:size=4x4", "rated": true}), "422 bad-value", "rated"),
        (json!({"game": "amazons:players=3", "rated": true}), "422 bad-value", "rated"),
        (json!({"clock": {"per_turn_ms": 999}}), "422 bad-value", "clock"),
        (json!({"rated": "yes"}), "400 bad-request", "rated"),
        (json!({"to": "nobody\u{0}"}), "404 not-found", "person"),
        (json!({"to": ""}), "404 not-found", "person"),
        (json!({"to": ala.id}), "422 bad-value", "you"),
        (json!({"to": ola.id, "pair": true}), "422 bad-value", "pair"),
        (json!({"id": "Short"}), "422 bad-value", "id"),
    ] {
        let answer = ala.ask(more.clone());
        assert_eq!(answer.verdict(), verdict, "{more}");
        assert!(text(&answer.json()["error"]["message"]).contains(cause), "{more}: {}", answer.text());
    }
    assert_eq!((ala.sees(), site.get("/api/challenges?limit=0").status), (json!([]), 422));

    let open = [(); 20].map(|()| ala.challenge(json!({})));
    assert_eq!(ala.ask(json!({})).verdict(), "409 person-full");
    assert_eq!(ola.get("/api/challenges?limit=3")["challenges"].as_array().unwrap().len(), 3);
    ala.withdraw(&open[0]);
    ala.challenge(json!({}));

    let lifted = Site::with(lift_rate_limits);
    let busy = Visitor::new(&lifted, "Ala");
    assert_eq!(BTreeSet::from([(); 21].map(|()| busy.challenge(json!({})))).len(), 21);
}
