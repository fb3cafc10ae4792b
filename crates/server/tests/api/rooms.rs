//! A class in a room.

use std::collections::BTreeSet;

use quadrille_load::Answer;
use serde_json::{Value, json};

use crate::site::{Game, Site, column, text};

pub struct Room<'site> {
    site: &'site Site,
    pub path: String,
    pub code: String,
    pub organiser: String,
    pupils: Vec<String>,
}

impl<'site> Room<'site> {
    pub fn open(site: &'site Site, request: Value, names: &[&str]) -> Room<'site> {
        let created = site.post("/api/rooms", "", request).success().unwrap();
        let (path, code) = (format!("/api/rooms/{}", text(&created["id"])), text(&created["code"]));
        let mut room = Room { site, path, code, organiser: text(&created["token"]), pupils: Vec::new() };
        room.pupils = names.iter().map(|name| text(&room.join(name).success().unwrap()["token"])).collect();
        room
    }

    fn join(&self, name: &str) -> Answer {
        self.site.post(&format!("/api/rooms/{}/join", self.code.to_lowercase()), "", json!({"name": name}))
    }

    fn organise(&self, method: &str, route: &str, body: Value) -> Answer {
        self.site.call(method, &format!("{}{route}", self.path), &self.organiser, body)
    }

    pub fn view(&self) -> Value {
        self.site.get(&self.path).success().unwrap()
    }

    pub fn start(&self, round: usize) -> Vec<Game<'site>> {
        let room = self.organise("POST", "/rounds", json!({"round": round})).success().unwrap();
        let game = |board: &Value| {
            let token = |seat| self.pupils[board["players"][seat].as_u64().unwrap() as usize - 1].clone();
            self.site.game(&text(&board["id"]), &[token(0), token(1)])
        };
        room["rounds"][round - 1]["games"].as_array().unwrap().iter().map(game).collect()
    }

    fn rule(&self, game: &Game, winner: Value) -> String {
        self.site.post(&game.path("/ruling"), &self.organiser, json!({"winner": winner})).verdict()
    }
}

#[test]
fn thirty_pupils_behind_one_address_play_swiss_rounds_within_the_default_limits() {
    let site = Site::new();
    let names = Vec::from_iter((1..=30).map(|number| format!("Pupil {number}")));
    let room = Room::open(
        &site,
        json!({"game": "soccer:size=4x4", "system": "swiss"}),
        &Vec::from_iter(names.iter().map(String::as_str)),
    );
    let _phones = Vec::from_iter(names.iter().map(|_| site.watch(&format!("{}/events", room.path))));
    let mut screen = site.watch(&format!("{}/events?boards=true", room.path));
    for round in 1..=2 {
        let games = room.start(round);
        let _boards = Vec::from_iter(games.iter().flat_map(|game| [game.watch(0), game.watch(0)]));
        games.iter().for_each(|game| drop(game.play(&["0", "0", "0"])));
        let mut unfinished = BTreeSet::from_iter(games.iter().map(|game| game.id.clone()));
        assert_eq!(unfinished.len(), 15);
        while !unfinished.is_empty() {
            let board = screen.until(|message| message["game"]["status"]["over"] == true);
            assert!(board["game"]["scene"].is_object() && unfinished.remove(&text(&board["game"]["id"])));
        }
    }
    let points = column(&room.view()["standings"], "points");
    assert_eq!(points.as_array().unwrap().iter().filter_map(Value::as_f64).sum::<f64>(), 30.0);
    assert_eq!((&points[0], &points[29]), (&json!(2.0), &json!(0.0)));
    assert_eq!(site.get(&format!("{}/games.pgn", room.path)).text().matches(r#"[Result "1-0"]"#).count(), 30);
}

#[test]
fn a_round_robin_runs_to_its_end_with_rulings() {
    let site = Site::new();
    let room = Room::open(&site, json!({"game": "soccer"}), &["Ala", "Ola", "Ula"]);
    let start = |round: usize| room.organise("POST", "/rounds", json!({"round": round})).verdict();
    assert_eq!(start(2), "422 bad-value");
    for (round, winner) in [(1, json!(1)), (2, json!(1)), (3, Value::Null)] {
        let game = &room.start(round)[0];
        assert_eq!(room.start(round)[0].id, game.id, "a double click starts one round");
        assert_eq!(start(round + 1), "409 round-not-over");
        assert_eq!(game.verdict(1, "ruling", json!({"winner": 1})), "403 not-organiser");
        assert_eq!(room.rule(game, json!(3)), "422 bad-value");
        assert_eq!([room.rule(game, winner.clone()), room.rule(game, winner.clone())], ["200", "200"]);
        assert_eq!(game.result(), json!([winner, "ruling"]));
        assert_eq!(game.verdict(1, "rematch", Value::Null), "409 room-game");
    }
    assert_eq!(start(4), "409 no-more-rounds");
    assert_eq!(column(&room.view()["standings"], "points"), json!([1.5, 1.0, 0.5]));
}

#[test]
fn only_the_organiser_renames_removes_and_switches_hints_off() {
    let site = Site::new();
    let room = Room::open(&site, json!({"game": "soccer"}), &["Ala", "Rude"]);
    assert_eq!(room.join(" ALA\u{200b} ").verdict(), "409 name-taken");
    assert_eq!(room.join(" \t").verdict(), "422 bad-value");
    let game = &room.start(1)[0];
    for (method, route) in [("PATCH", ""), ("PATCH", "/players/2"), ("DELETE", "/players/2"), ("POST", "/rounds")] {
        let verdict = |token| site.call(method, &format!("{}{route}", room.path), token, json!({})).verdict();
        assert_eq!([verdict(""), verdict(&room.pupils[0])], ["401 bad-token", "403 not-organiser"]);
    }
    assert_eq!(site.post(&game.path("/turns"), &room.organiser, json!({"ply": 0, "turn": "0"})).status, 403);

    assert_eq!(game.verdict(1, "hint", Value::Null), "200");
    room.organise("PATCH", "", json!({"hints": false})).success().unwrap();
    assert_eq!(game.verdict(1, "hint", Value::Null), "403 hints-off");
    room.organise("PATCH", "/players/2", json!({"name": "Ola"})).success().unwrap();
    assert_eq!(column(&game.view()["seats"], "name"), json!(["Ala", "Ola"]));
    assert_eq!(room.organise("DELETE", "/players/0", Value::Null).verdict(), "404 not-found");
    let after = room.organise("DELETE", "/players/1", Value::Null).json();
    assert_eq!(column(&after["standings"], "name"), json!(["Ola"]));
    assert_eq!(game.result(), json!([2, "ruling"]));
}

#[test]
fn names_stay_text_in_downloads() {
    let site = Site::new();
    let names = ["=1+1", "a;@b", "\"] [Result \"0-1", "Żółw,\r\nЇжак"];
    let room = Room::open(&site, json!({"game": "soccer", "title": "4b \\"}), &names);
    room.start(1);
    let csv = site.get(&format!("{}/standings.csv", room.path)).text();
    let mut reader = csv::Reader::from_reader(csv.strip_prefix('\u{feff}').unwrap().as_bytes());
    let written = Vec::from_iter(reader.records().map(|row| row.unwrap()[2].to_owned()));
    assert_eq!(written, ["'=1+1", "a;'@b", names[2], "Żółw, Їжак"]);
    let pgn = site.get(&format!("{}/games.pgn", room.path)).text();
    assert!(pgn.contains(r#""\"] [Result \"0-1"]"#) && pgn.contains(r#"[Event "4b \\"]"#), "{pgn}");
}

#[test]
fn codes_cannot_be_guessed_at_speed() {
    let site = Site::with(|config| config.codes_per_minute = 1);
    let room = Room::open(&site, json!({"game": "soccer"}), &[]);
    assert_eq!(site.get("/api/rooms/OOOOOO").verdict(), "404 not-found");
    assert_eq!(site.get(&format!("/api/rooms/{}", room.code)).verdict(), "429 rate-limited");
    for dodge in ["/api/rooms/CODE-", "/api/rooms/CODE-wrongsecret", "/api/games/room:CODE"] {
        assert_eq!(site.get(&dodge.replace("CODE", &room.code)).verdict(), "404 not-found");
    }
    assert_eq!(room.view()["code"], room.code, "those who are in are not shut out");
}
