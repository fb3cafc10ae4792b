//! The explorer's three sources, and whose games the server's holds.

use std::sync::Arc;
use std::time::Duration;

use quadrille_load::Store;
use serde_json::{Value, json};

use crate::people::Device;
use crate::site::{Game, Site, column, eventually, text};
use crate::storage::on_both;

on_both!(shown_games_count_once_and_leave_with_their_players);

/// Plays these turns with whoever has the seats. Then seat 2 resigns.
fn finished<'site>(site: &'site Site, id: &str, players: [&Device; 2], turns: &[&str]) -> Game<'site> {
    let mut tokens = players.map(|player| player.token.clone());
    if players[0].get(&format!("/api/games/{id}"))["yours"] == json!([2]) {
        tokens.reverse();
    }
    let game = site.game(id, &tokens);
    game.play(turns);
    game.ok(2, "resign", Value::Null);
    game
}

/// The first allows watching, and the second as `watch` says.
fn challenged([maker, taker]: [&Device; 2], rated: bool, watch: bool) -> String {
    let challenge = maker.post("/api/challenges", json!({"game": "soccer", "rated": rated, "watch": true}));
    text(&taker.post(&format!("/api/challenges/{}/accept", text(&challenge["id"])), json!({"watch": watch}))["game"])
}

fn in_a_room(teacher: &Device, pupils: [&Device; 2]) -> String {
    let room = format!("/api/rooms/{}", text(&teacher.post("/api/rooms", json!({"game": "soccer"}))["id"]));
    for (pupil, name) in pupils.into_iter().zip(["Ala", "Ola"]) {
        pupil.post(&format!("{room}/join"), json!({"name": name}));
    }
    teacher.post(&format!("{room}/rounds"), json!({"round": 1}));
    text(&pupils[0].get("/api/me/games?limit=1")["games"][0]["id"])
}

/// Asks for the position after the turn 1.
fn explored(site: &Site, mut request: Value) -> Value {
    (request["game"], request["turns"]) = (json!("soccer"), json!(["1"]));
    site.post("/api/explorer/server", "", request).success().unwrap()
}

fn games(site: &Site, filter: Value) -> u64 {
    explored(site, filter)["lines"].as_array().unwrap().iter().map(|line| line["games"].as_u64().unwrap()).sum()
}

fn shown_games_count_once_and_leave_with_their_players(store: &Arc<Store>) {
    let (site, other) = (Site::on(store, |_| {}), Site::on(store, |config| config.no_public_list = true));
    let [ala, ola, ela] = ["Ala", "Ola", "Ela"].map(|name| Device::of_new(&site, name));
    let play = |players, rated, watch, turns| finished(&site, &challenged(players, rated, watch), players, turns);
    finished(&site, &in_a_room(&ela, [&ala, &ola]), [&ala, &ola], &["1", "2"]);
    play([&ala, &ola], false, false, &["1", "2"]);
    let first = play([&ala, &ola], true, true, &["1", "2"]);
    let mirrored = play([&ela, &ala], false, true, &["7", "6"]);
    let hidden = play([&ola, &ela], false, true, &["1", "0"]);
    let live = ala.post("/api/games", json!({"game": "soccer", "seats": ["me", "me"], "shown": true}));
    assert_eq!(site.game(&text(&live["id"]), &[ala.token.clone(), ala.token.clone()]).play(&["1", "2"])["shown"], true);
    let names = |game: &Game| column(&game.view()["seats"], "name");
    eventually("three games", || games(&site, json!({})) == 3);
    hidden.ok(2, "hide", Value::Null);

    let answer = explored(&site, json!({"examples": "2"}));
    assert_eq!(answer["lines"], json!([{"turn": "2", "games": 2, "wins": [2, 0], "draws": 0}]));
    let example = json!({
        "id": mirrored.id, "names": names(&mirrored), "turns": ["7", "6"], "ply": 1, "mirrored": true, "winner": 1,
    });
    assert_eq!((&answer["examples"][0], &answer["examples"][1]["id"]), (&example, &json!(first.id)));
    let filters = [
        json!({"player": "ALA"}),
        json!({"player": names(&first)[1], "seat": 2, "min_rating": 1}),
        json!({"player": names(&first)[1], "seat": 1, "min_rating": 1}),
        json!({"player": "Al"}),
        json!({"min_rating": 1499, "max_rating": 1501}),
        json!({"min_rating": 1502}),
    ];
    assert_eq!(filters.map(|filter| games(&site, filter)), [2, 1, 0, 0, 1, 0]);

    // Unlisted people, and everybody on a server without public lists, are counted and not pointed out.
    let pointed_out = |site| {
        (games(site, json!({"player": "Ela"})), column(&explored(site, json!({"examples": "2"}))["examples"], "id"))
    };
    assert_eq!((games(&other, json!({})), pointed_out(&other)), (2, (0, json!([]))));
    store.execute("UPDATE people SET listed = 0 WHERE name = 'Ela'").unwrap();
    assert_eq!((games(&site, json!({})), pointed_out(&site)), (2, (0, json!([first.id]))));

    assert_eq!(ola.call("DELETE", "/api/me", Value::Null).status, 204);
    assert_eq!(games(&site, json!({"player": "Ola"})), 0);
    eventually("the game without her name", || games(&site, json!({})) == 2);
    let left = explored(&site, json!({"examples": "2"}))["examples"][0]["names"].take();
    assert!(left == json!(["Ala", ""]) || left == json!(["", "Ala"]), "{left}");
    assert_eq!(games(&site, json!({"player": "Ola"})), 0);

    for aging in ["streams SET updated_ms = 0", "people SET made_ms = 0", "keys SET used_ms = 0"] {
        store.execute(&format!("UPDATE {aging}")).unwrap();
    }
    let tidy = Site::on(store, |config| config.expire_after = Some(Duration::from_secs(24 * 3_600)));
    eventually("expiry", || games(&tidy, json!({})) == 0);
}

#[test]
fn the_book_gives_examples_that_play_the_turn_asked_for() {
    let site = Site::new();
    let page = |request| site.post("/api/explorer/book", "", request).success().unwrap();
    let start = page(json!({"game": "soccer"}));
    let turn = &start["lines"][0]["turn"];
    let examples = page(json!({"game": "soccer", "examples": turn}))["examples"].take();
    assert_eq!(
        (&start["depth"], &start["examples"], column(&examples, "ply")),
        (&json!(8), &json!([]), Value::from(vec![0; 8]))
    );
    assert!(examples.as_array().unwrap().iter().all(|example| example["turns"][0] == *turn));
    assert_eq!(
        page(json!({"game": "soccer:size=4x4"})),
        json!({"lines": [], "examples": [], "limited": false, "depth": 0})
    );
    assert_eq!(
        site.post("/api/explorer/book", "", json!({"game": "soccer", "turns": ["9"]})).verdict(),
        "422 illegal-turn"
    );
}

#[test]
fn a_callers_own_counts_are_added_up() {
    let site = Site::new();
    let sum = |counts| site.post("/api/explorer/sum", "", json!({"game": "soccer", "turns": ["1"], "counts": counts}));
    let counts = json!([
        {"turn": "0", "games": 1},
        {"turn": "2", "games": 2, "winner": 2},
        {"turn": "5", "games": 9},
        {"turn": "6", "mirrored": true, "games": 3, "drawn": true},
    ]);
    let lines = json!([
        {"turn": "2", "games": 5, "wins": [0, 2], "draws": 3},
        {"turn": "0", "games": 1, "wins": [0, 0], "draws": 0},
    ]);
    assert_eq!(sum(counts).json(), json!({"lines": lines, "parts": [[1, 3], [0]]}));
    assert_eq!(sum(vec![json!({"turn": "0", "games": 1}); 20_001].into()).verdict(), "422 bad-value");
}
