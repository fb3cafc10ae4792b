//! People, their places and their keys, on both databases.

use std::sync::Arc;
use std::time::Duration;

use quadrille_games::Stop;
use quadrille_load::{Answer, Store};
use quadrille_server::restore;
use serde_json::{Value, json};

use crate::site::{Game, Site, column, config, eventually, lift_rate_limits, text};
use crate::storage::{backed_up, on_both};

on_both!(
    a_person_does_all_that_their_places_tokens_do,
    games_are_listed_by_age_and_by_what_they_wait_for,
    an_adopted_token_brings_its_series_or_room,
    two_people_become_one_with_the_games_of_both,
    links_and_cards_add_devices_until_they_are_revoked,
    progress_is_written_only_by_who_has_seen_the_latest,
    deleting_leaves_no_name_in_any_cache_or_row,
    a_persons_games_outlast_expiry_and_a_restore,
    who_stays_away_expires_with_the_games_that_nobody_else_keeps,
);

/// One of a person's devices.
pub struct Device<'site> {
    site: &'site Site,
    pub token: String,
}

impl<'site> Device<'site> {
    pub fn of_new(site: &'site Site, name: &str) -> Device<'site> {
        let made = site.post("/api/people", "", json!({"name": name}));
        assert_eq!(made.status, 201, "{}", made.text());
        Device { site, token: text(&made.json()["token"]) }
    }

    pub fn with(site: &'site Site, token: &str) -> Device<'site> {
        Device { site, token: token.to_owned() }
    }

    pub fn on<'other>(&self, site: &'other Site) -> Device<'other> {
        Device::with(site, &self.token)
    }

    pub fn call(&self, method: &str, path: &str, body: Value) -> Answer {
        self.site.call(method, path, &self.token, body)
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.call("GET", path, Value::Null).success().unwrap()
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        self.call("POST", path, body).success().unwrap()
    }

    /// A game against `other`, which both play with their own tokens.
    pub fn play(&self, other: &Device, more: Value) -> Game<'site> {
        let mut request = json!({"game": "soccer", "seats": ["me", "open"]});
        request.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        let id = text(&self.post("/api/games", request)["id"]);
        other.post(&format!("/api/games/{id}/join"), Value::Null);
        self.site.game(&id, &[self.token.clone(), other.token.clone()])
    }

    fn listed(&self, query: &str) -> Value {
        column(&self.get(&format!("/api/me/games?{query}"))["games"], "id")
    }

    fn code(&self, kind: &str) -> Value {
        self.post("/api/me/keys", json!({"kind": kind}))
    }
}

fn sign_in<'site>(site: &'site Site, code: &Value) -> Result<Device<'site>, String> {
    let answer = site.post("/api/people/sign-in", "", json!({"code": code}));
    answer.success().map(|person| Device { site, token: text(&person["token"]) }).map_err(|_| answer.verdict())
}

/// Gives the room's path and the id of its first game.
fn round_of(teacher: &Device, pupils: [(&Device, &str); 2]) -> (String, String) {
    let room = format!("/api/rooms/{}", text(&teacher.post("/api/rooms", json!({"game": "soccer"}))["id"]));
    for (pupil, name) in pupils {
        let [first, again] = [(); 2].map(|()| pupil.post(&format!("{room}/join"), json!({"name": name})));
        assert_eq!(first, again);
    }
    let started = teacher.post(&format!("{room}/rounds"), json!({"round": 1}));
    (room, text(&started["rounds"][0]["games"][0]["id"]))
}

fn a_person_does_all_that_their_places_tokens_do(store: &Arc<Store>) {
    let [site, other_server] = [(); 2].map(|()| Site::on(store, |_| {}));
    let [ala, ola, teacher] = ["Ala", "Ola", "Ms K."].map(|name| Device::of_new(&site, name));
    let me = ala.get("/api/me");
    assert_eq!((&me["name"], &me["ratings"]), (&json!("Ala"), &json!({})));

    let made = ala.post("/api/games", json!({"game": "amazons:players=3", "seats": ["me", "open", "open"]}));
    let path = format!("/api/games/{}", text(&made["id"]));
    let join = |device: &Device| device.post(&format!("{path}/join"), Value::Null);
    let joined = join(&ola);
    assert_eq!(join(&ola.on(&other_server)), joined, "a repeated join takes no second seat");
    let phone = sign_in(&site, &ola.code("link")["code"]).unwrap();
    assert_eq!(join(&phone)["seat"], 2);
    assert_eq!(join(&ala)["seat"], 3);
    let yours = |token: &Value| other_server.call("GET", &path, &text(token), Value::Null).json()["yours"].clone();
    let tokens =
        [json!(ala.token), made["token"].clone(), json!(phone.token), joined["token"].clone(), json!(teacher.token)];
    assert_eq!(Value::from_iter(tokens.iter().map(yours)), json!([[1, 3], [1], [2], [2], []]));
    assert_eq!(column(&ala.get(&path)["seats"], "name"), json!(["Ala", "Ola", "Ala"]));
    ala.post(&format!("{path}/resign"), json!({"seat": 3}));
    assert_eq!(teacher.call("POST", &format!("{path}/resign"), Value::Null).verdict(), "401 bad-token");
    assert_eq!(site.call("GET", "/api/me", &text(&made["token"]), Value::Null).verdict(), "401 bad-token");
    assert_eq!(site.post("/api/games", "anything", json!({"game": "soccer", "seats": ["me", "me"]})).status, 201);

    let game = ala.play(&ola, Value::Null);
    game.play(&["0", "1"]);
    game.ok(1, "resign", Value::Null);
    let rematch = text(&game.ok(2, "rematch", Value::Null)["id"]);
    other_server.game(&rematch, &[ola.token.clone(), ala.token.clone()]).play(&["0", "1"]);

    let (room, board) = round_of(&teacher, [(&ala, "Ala"), (&ola, "Ola")]);
    assert_eq!((&teacher.get(&room)["organiser"], &ola.get(&room)["you"]), (&json!(true), &json!(2)));
    assert_eq!(ala.call("PATCH", &room, json!({"locked": true})).verdict(), "403 not-organiser");
    let board = format!("/api/games/{board}");
    let starter = if ala.get(&board)["yours"] == json!([1]) { &ala } else { &ola };
    starter.post(&format!("{board}/turns"), json!({"ply": 0, "turn": "0"}));
    assert_eq!(teacher.post(&format!("{board}/ruling"), json!({"winner": 1}))["status"]["reason"], "ruling");
    assert_eq!((teacher.listed(""), &ala.get("/api/me/games")["games"][0]), (json!([]), &ala.get(&board)));
    assert_eq!(teacher.get("/api/me/rooms"), json!({"rooms": [teacher.get(&room)["id"]]}));
    assert_eq!(teacher.call("DELETE", &room, Value::Null).status, 204);
    assert_eq!((ala.listed("limit=1"), ala.get("/api/me/rooms")), (json!([rematch]), json!({"rooms": []})));
}

fn games_are_listed_by_age_and_by_what_they_wait_for(store: &Arc<Store>) {
    let site = Site::on(store, |_| {});
    let [ala, ola] = ["Ala", "Ola"].map(|name| Device::of_new(&site, name));
    let [waiting, playing, won, between, other] =
        [json!({}), json!({}), json!({}), json!({"games": 2}), json!({"game": "amazons"})]
            .map(|more| ala.play(&ola, more));
    playing.play(&["0"]);
    won.ok(2, "resign", Value::Null);
    between.ok(1, "resign", Value::Null);
    for (query, expected) in [
        ("state=waiting", json!([other.id, waiting.id])),
        ("state=waiting&game=soccer", json!([waiting.id])),
        ("state=playing", json!([playing.id])),
        ("state=between", json!([between.id])),
        ("state=over", json!([won.id])),
        ("result=won", json!([won.id])),
        ("result=lost", json!([between.id])),
        ("game=%00", json!([])),
    ] {
        assert_eq!(ala.listed(query), expected, "{query}");
    }
    playing.ok(1, "takeback", Value::Null);
    assert_eq!(ola.listed("state=waiting"), json!([playing.id]));

    let mut page = ala.get("/api/me/games?limit=2&draw=true");
    assert!(page["games"][0]["scene"].is_object());
    let next = text(&between.ok(1, "rematch", Value::Null)["id"]);
    let mut seen = vec![column(&page["games"], "id")];
    while let Some(after) = page["next"].as_str() {
        page = ala.get(&format!("/api/me/games?limit=2&after={after}"));
        seen.push(column(&page["games"], "id"));
    }
    assert_eq!(json!(seen), json!([[other.id, between.id], [won.id, playing.id], [waiting.id]]));
    assert_eq!((ala.listed("state=between"), ala.listed("limit=1")), (json!([]), json!([next])));
    for query in ["limit=0", "after=nowhere"] {
        assert_eq!(ala.call("GET", &format!("/api/me/games?{query}"), Value::Null).verdict(), "422 bad-value");
    }

    let record = |id: &Value| site.get(&format!("/api/games/{}/record", text(id))).text();
    let records: String = ala.listed("limit=9999").as_array().unwrap().iter().map(record).collect();
    assert_eq!(ala.call("GET", "/api/me/games.pgn", Value::Null).text(), records);
    assert_eq!(ala.get("/api/me/export")["games"], ala.get("/api/me/games")["games"]);
}

fn an_adopted_token_brings_its_series_or_room(store: &Arc<Store>) {
    let site = Site::on(store, |_| {});
    let first = site.friends(&["0"]);
    let rematch = |game: &Game| {
        game.ok(1, "resign", Value::Null);
        site.game(&text(&game.ok(1, "rematch", Value::Null)["id"]), &game.tokens)
    };
    let second = rematch(&first);
    let third = rematch(&second);
    let nobody = || Device { site: &site, token: String::new() };
    let made = nobody().post("/api/rooms", json!({"game": "soccer"}));
    let room = format!("/api/rooms/{}", text(&made["id"]));
    let [pupil, _] = ["Ala", "Ola"].map(|name| nobody().post(&format!("{room}/join"), json!({"name": name})));
    let round = site.post(&format!("{room}/rounds"), &text(&made["token"]), json!({"round": 1})).json();
    let board = &round["rounds"][0]["games"][0]["id"];

    let ala = Device::of_new(&site, "Ala");
    let adopt =
        |id: Value, token: Value| ala.call("POST", "/api/me/places", json!({"id": id, "token": token})).verdict();
    assert_eq!(adopt(json!(second.id), pupil["token"].clone()), "404 not-found");
    for _ in 0..2 {
        assert_eq!(adopt(json!(second.id), json!(first.tokens[1])), "204");
        assert_eq!(adopt(board.clone(), pupil["token"].clone()), "204");
    }
    assert_eq!(ala.listed(""), json!([board, third.id, second.id, first.id]));
    assert_eq!((ala.listed("result=won"), &ala.get(&room)["you"]), (json!([second.id, first.id]), &json!(1)));
    assert_eq!(third.play(&["0", "1"])["yours"], json!([2]), "the places' own tokens work as before");
}

fn links_and_cards_add_devices_until_they_are_revoked(store: &Arc<Store>) {
    let [site, other_server] = [(); 2].map(|()| Site::on(store, lift_rate_limits));
    let [lost, ola] = ["Ala", "Ola"].map(|name| Device::of_new(&site, name));
    let (game, id) = (lost.play(&ola, Value::Null), lost.get("/api/me")["id"].clone());
    let refused = |code: &Value| assert_eq!(sign_in(&site, &code["code"]).err().as_deref(), Some("401 bad-code"));

    let link = lost.code("link");
    let request = json!({"code": link["code"], "device": "iPad", "token": format!("qp_{}", "x".repeat(32))});
    let [first, again] = [(); 2].map(|()| site.post("/api/people/sign-in", "", request.clone()).success().unwrap());
    assert_eq!((&first, &first["id"]), (&again, &id));
    refused(&link);
    let late = lost.code("link");
    store.execute("UPDATE keys SET made_ms = made_ms - 600001 WHERE kind = 'link'").unwrap();
    refused(&late);

    let (card, unused) = (lost.code("card"), lost.code("link"));
    assert_eq!(site.call("GET", "/api/me", &text(&card["code"]), Value::Null).status, 401);
    let found = sign_in(&site, &json!(text(&card["code"]).to_lowercase().replace('-', " "))).unwrap();
    let revoke =
        |by: &Device, key: &Value| by.call("DELETE", &format!("/api/me/keys/{}", text(key)), Value::Null).status;
    let key = lost.get("/api/me/keys")["current"].clone();
    assert_eq!((revoke(&ola, &key), lost.on(&other_server).get("/api/me")["id"].clone()), (204, id));
    assert_eq!(revoke(&found, &key), 204);
    refused(&unused);
    for path in
        [game.path("/resign"), game.path("/join"), "/api/games".into(), "/api/rooms".into(), "/api/me/keys".into()]
    {
        let body = json!({"game": "soccer", "seats": ["me", "me"], "kind": "card"});
        assert_eq!(lost.on(&other_server).call("POST", &path, body).verdict(), "401 bad-token", "{path}");
    }
    assert_eq!((&lost.get(&game.path(""))["yours"], &found.get(&game.path(""))["yours"]), (&json!([]), &json!([1])));

    let copy = String::from_utf8_lossy(&std::fs::read(backed_up(store).location()).unwrap()).to_lowercase();
    assert!(!copy.contains(&found.token) && !copy.contains(&text(&card["code"]).to_lowercase().replace('-', "")));
    let newest = (0..51).map(|_| sign_in(&site, &card["code"]).unwrap()).fold(found, |_, device| device);
    assert_eq!(newest.get("/api/me/keys")["keys"].as_array().unwrap().len(), 50 + 1);
    revoke(&newest, &card["id"]);
    refused(&card);
}

fn progress_is_written_only_by_who_has_seen_the_latest(store: &Arc<Store>) {
    let site = Site::on(store, |_| {});
    let [ala, ola] = ["Ala", "Ola"].map(|name| Device::of_new(&site, name));
    let write = |revision: u32, items: Value| {
        ala.call("PATCH", "/api/me/progress", json!({"revision": revision, "items": items})).verdict()
    };
    assert_eq!(write(0, json!({"lessons/a": true, "studies/b": {"comment": "Ż\u{0}'"}})), "200");
    assert_eq!(write(0, json!({"lessons/a": false})), "409 stale-version");
    assert_eq!(write(1, json!({"lessons/a": null})), "200");
    assert_eq!(write(2, json!({"a\u{0}": 1})), "422 bad-value");
    assert_eq!(ala.get("/api/me/progress?since=1"), json!({"revision": 2, "items": {"lessons/a": null}}));
    assert_eq!(ala.get("/api/me/export")["progress"]["items"]["studies/b"]["comment"], "Ż\u{0}'");
    assert_eq!(ola.get("/api/me/progress"), json!({"revision": 0, "items": {}}));

    let half = "x".repeat(4 << 20);
    assert_eq!(write(2, json!({"studies/c": half})), "200");
    assert_eq!(write(3, json!({"lessons/d": true, "studies/d": half})), "409 person-full");
    assert_eq!(ala.get("/api/me/progress?since=2")["items"].as_object().unwrap().len(), 1);
}

fn deleting_leaves_no_name_in_any_cache_or_row(store: &Arc<Store>) {
    let [site, other_server] = [(); 2].map(|()| Site::on(store, |_| {}));
    let [leaver, ola, teacher] = ["Zygfryda", "Ola", "Ms K."].map(|name| Device::of_new(&site, name));
    let (made, joined) = (leaver.play(&ola, Value::Null), ola.play(&leaver, Value::Null));
    joined.ok(2, "rename", json!({"seat": 2, "name": "Zygfryda K."}));
    made.ok(1, "resign", Value::Null);
    let rematch = text(&made.ok(2, "rematch", Value::Null)["id"]);
    let (room, board) = round_of(&teacher, [(&leaver, "Zygfryda"), (&ola, "Ola")]);
    leaver.call("PATCH", "/api/me/progress", json!({"revision": 0, "items": {"settings/name": "Zygfryda"}}));
    let card = leaver.code("card");
    assert!(leaver.get("/api/me/export")["memberships"].to_string().contains("Zygfryda"));

    let everything = |server: &Site| {
        let mut said = [&room, &format!("{room}/standings.csv")].map(|path| server.get(path).text()).concat();
        for id in [&made.id, &joined.id, &rematch, &board] {
            let game = server.game(id, &[]);
            let version = game.view()["version"].as_u64().unwrap();
            let mut feed = game.watch(0);
            said.extend((0..version).map(|_| feed.next().to_string()));
            said += &format!("{} {}", game.view(), server.get(&game.path("/record")).text());
        }
        said
    };
    assert!([&site, &other_server].iter().all(|server| everything(server).contains("Zygfryda K.")));
    assert_eq!(leaver.call("DELETE", "/api/me", Value::Null).status, 204);
    for said in [&site, &other_server].map(everything) {
        assert!(!said.contains("Zygfryda") && said.contains("Ola"), "{said}");
    }
    assert_eq!(leaver.call("GET", "/api/me", Value::Null).verdict(), "401 bad-token");
    assert_eq!(
        (joined.verdict(2, "resign", Value::Null), sign_in(&site, &card["code"]).is_ok()),
        ("401 bad-token".into(), false)
    );
    assert_eq!(ola.listed(""), json!([board, rematch, joined.id, made.id]));
    joined.play(&["0"]);

    let copy = backed_up(store);
    let mut files = vec![copy.location()];
    if let Store::Sqlite(_) = **store {
        // Closing a file drops this process's locks on it, so the servers go first.
        drop((site, other_server));
        files.push(store.location());
    }
    for file in files {
        assert!(!String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains("Zygfryda"), "{file}");
    }
}

fn two_people_become_one_with_the_games_of_both(store: &Arc<Store>) {
    let site = Site::on(store, |_| {});
    let [phone, laptop, friend, teacher] = ["Ala", "Ala", "Ola", "Ms K."].map(|name| Device::of_new(&site, name));
    let [with_friend, with_herself] = [&friend, &phone].map(|other| laptop.play(other, Value::Null).id);
    teacher.post("/api/clubs", json!({"name": "4b"}));
    let merge = |token: &str| phone.call("POST", "/api/me/merge", json!({"token": token})).verdict();
    let tokens = [&phone.token, &laptop.token, &laptop.token, &teacher.token];
    assert_eq!(tokens.map(|token| merge(token)), ["204", "204", "401 bad-token", "422 bad-value"]);
    assert_eq!(phone.get("/api/me/games")["games"].as_array().map(Vec::len), Some(2));
    let seats = [&with_friend, &with_herself].map(|id| phone.get(&format!("/api/games/{id}"))["yours"].clone());
    assert_eq!(seats, [json!([1]), json!([1, 2])]);
    phone.post(&format!("/api/games/{with_friend}/turns"), json!({"ply": 0, "turn": "0"}));
    assert_eq!(friend.listed("state=waiting"), json!([with_friend]));
}

fn a_persons_games_outlast_expiry_and_a_restore(store: &Arc<Store>) {
    let site = Site::on(store, |_| {});
    let [ala, ola, teacher] = ["Ala", "Ola", "Ms K."].map(|name| Device::of_new(&site, name));
    let (own, nobodys) = (ala.play(&ola, Value::Null).id, site.friends(&["0"]).path(""));
    let (room, board) = round_of(&teacher, [(&ala, "Ala"), (&ola, "Ola")]);
    ala.call("PATCH", "/api/me/progress", json!({"revision": 0, "items": {"lessons/a": true}}));
    store.execute("UPDATE streams SET updated_ms = 0").unwrap();
    let tidy = Site::on(store, |config| config.expire_after = Some(Duration::from_secs(24 * 3_600)));
    eventually("expiry", || tidy.get(&nobodys).status == 404);
    assert_eq!((ala.listed(""), tidy.get(&room).status), (json!([board, own]), 200));

    let (all, token, copy) = (ala.get("/api/me/export"), ala.token, backed_up(store));
    drop((site, tidy));
    if let Store::Postgres(_) = **store {
        store.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public").unwrap();
    }
    restore(copy.location().as_ref(), &config(store).database, &Stop::default()).unwrap();
    assert_eq!(Device { site: &Site::on(store, |_| {}), token }.get("/api/me/export"), all);
}

fn who_stays_away_expires_with_the_games_that_nobody_else_keeps(store: &Arc<Store>) {
    let site = Site::on(store, |_| {});
    let [away, gone, teacher, regular] = ["Ala", "Ola", "Ms K.", "Ela"].map(|name| Device::of_new(&site, name));
    let [lost, kept] = [&gone, &regular].map(|other| away.play(other, Value::Null).path(""));
    teacher.post("/api/clubs", json!({"name": "4b"}));
    for aging in ["streams SET updated_ms = 0", "people SET made_ms = 0", "keys SET used_ms = 0"] {
        store.execute(&format!("UPDATE {aging}")).unwrap();
    }
    regular.get("/api/me/progress");
    let tidy = Site::on(store, |config| config.expire_after = Some(Duration::from_secs(24 * 3_600)));
    eventually("expiry", || tidy.get(&lost).status == 404);
    let known = [away, teacher, regular].map(|person| person.call("GET", "/api/me", Value::Null).status);
    assert_eq!((known, tidy.get(&kept).status), ([401, 200, 200], 200));
}

#[test]
fn making_keys_is_limited_for_each_address() {
    let site = Site::with(|config| config.keys_per_minute = 2);
    let verdicts = [(); 3].map(|()| site.post("/api/people", "", Value::Null).verdict());
    assert_eq!(verdicts, ["201", "201", "429 rate-limited"]);
    assert_eq!(sign_in(&site, &json!("a guess")).err().as_deref(), Some("429 rate-limited"));
    site.friends(&["0"]);
}
