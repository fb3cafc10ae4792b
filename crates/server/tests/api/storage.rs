//! What must hold on both databases.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use quadrille_games::Stop;
use quadrille_load::Store;
use quadrille_server::{Server, backup, restore};
use rusqlite::{Connection, Row};
use serde_json::{Value, json};

use crate::rooms::Room;
use crate::site::{Site, config, eventually, sqlite, text};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen");

macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod on_sqlite {
            $(#[test] fn $test() { super::$test(&crate::site::sqlite()) })*
        }
        mod on_postgres {
            $(#[test] fn $test() {
                if let Some(store) = super::Store::postgres_if_installed().unwrap() {
                    super::$test(&store.into())
                }
            })*
        }
    };
}

pub(crate) use on_both;

on_both!(
    everything_survives_a_restart,
    two_servers_act_as_one,
    a_backup_made_during_play_can_be_served_and_holds_no_token,
    old_games_expire_but_not_those_of_a_room_in_use,
    a_newer_format_is_refused_untouched,
    format_1_is_still_read,
    format_2_is_still_read,
    format_3_is_still_read,
    format_4_is_still_read,
    every_table_is_backed_up_and_restored,
    a_backup_of_an_older_format_is_restored,
    an_interrupted_backup_leaves_nothing,
    another_programs_database_is_refused,
    games_between_computers_hold_nobody_up_even_after_a_restart,
);

/// A new store that holds a backup.
pub fn backed_up(store: &Store) -> Arc<Store> {
    let copy = sqlite();
    backup(&config(store).database, copy.location().as_ref(), &Stop::default()).unwrap();
    copy
}

fn everything_survives_a_restart(store: &Arc<Store>) {
    let before = Site::on(store, |config| config.engine_time = Duration::from_secs(3_600));
    let game = before.friends(&["0", "1"]);
    game.ok(1, "takeback", Value::Null);
    let room = Room::open(&before, json!({"game": "amazons"}), &["Ala", "Żaneta", "O'Neil"]);
    room.start(1)[0].ok(1, "resign", Value::Null);
    room.start(2);
    let pondering = before.create(json!({"game": "amazons", "seats": ["engine", "me"]})).id;
    let (view, room_view, room_path) = (game.view(), room.view(), room.path);
    let (id, tokens) = (game.id, game.tokens);
    drop(before);

    let after = Site::on(store, |_| {});
    let game = after.game(&id, &tokens);
    assert_eq!((game.view(), after.get(&room_path).json()), (view, room_view));
    assert_eq!(game.play(&["2"])["turns"], json!(["0", "1", "2"]));
    assert_eq!(after.game(&pondering, &[]).watch(1).next()["type"], "turn", "the computer takes its turn up again");
}

fn two_servers_act_as_one(store: &Arc<Store>) {
    let [one, other] = [(); 2].map(|()| Site::on(store, |_| {}));
    let created = one.post("/api/games", "", json!({"game": "soccer", "seats": ["me", "open"]})).json();
    let id = text(&created["id"]);
    let joined = other.game(&id, &[]).ok(0, "join", Value::Null);
    let games = [&one, &other].map(|site| site.game(&id, &[text(&created["token"]), text(&joined["token"])]));
    let mut feeds = games.each_ref().map(|game| game.watch(2));
    let at_once = |seat, route, bodies: [Value; 2]| {
        std::thread::scope(|scope| {
            let sending =
                games.iter().zip(bodies).map(|(game, body)| scope.spawn(move || game.post(seat, route, body)));
            Vec::from_iter(Vec::from_iter(sending).into_iter().map(|thread| thread.join().unwrap()))
        })
    };
    for ply in 0..4 {
        // Whichever win, the ball stays away from the edge, so both are always legal.
        let turns = ["0", ["1", "7"][ply % 2]];
        let answers = at_once(1 + ply % 2, "turns", turns.map(|turn| json!({"ply": ply, "turn": turn})));
        let winner = answers.iter().position(|answer| answer.status == 200).unwrap();
        assert_eq!(answers[1 - winner].verdict(), "409 stale-ply");
        feeds.iter_mut().for_each(|feed| assert_eq!(feed.next()["turn"], turns[winner]));
    }
    games[0].ok(1, "resign", Value::Null);
    let rematches = at_once(2, "rematch", [Value::Null, Value::Null]);
    assert_eq!(rematches[0].success().unwrap(), rematches[1].success().unwrap());
    assert_eq!(games[0].view(), games[1].view());

    let timed = one.create(json!({"game": "soccer", "seats": ["me", "me"], "clock": {"initial_ms": 100}}));
    timed.play(&["0", "0"]);
    let id = timed.id;
    drop(one);
    let flag = other.game(&id, &[]).watch(3).next();
    assert_eq!(flag, json!({"version": 4, "type": "end", "winner": 2, "reason": "time"}), "any server calls time");
}

fn a_backup_made_during_play_can_be_served_and_holds_no_token(store: &Arc<Store>) {
    let (site, copy) = (Site::on(store, crate::site::lift_rate_limits), sqlite());
    let game = site.friends(&["0", "1"]);
    let back_up = || backup(&config(store).database, copy.location().as_ref(), &Stop::default());
    std::thread::scope(|scope| {
        let copying = scope.spawn(back_up);
        while !copying.is_finished() {
            site.friends(&["0"]);
        }
        copying.join().unwrap().unwrap();
    });
    assert!(back_up().unwrap_err().to_string().contains("exists already"));

    let bytes = std::fs::read(copy.location()).unwrap();
    let held = String::from_utf8_lossy(&bytes);
    assert!(held.contains(&game.id) && game.tokens.iter().all(|token| !held.contains(token)));
    let restored = Site::on(&copy, |_| {});
    assert_eq!(restored.game(&game.id, &game.tokens).play(&["2"])["turns"], json!(["0", "1", "2"]));
}

fn old_games_expire_but_not_those_of_a_room_in_use(store: &Arc<Store>) {
    let site = Site::on(store, |_| {});
    let rooms = [(); 2].map(|()| Room::open(&site, json!({"game": "soccer"}), &["Ala", "Ola", "Ula", "Ela"]));
    let (old, [forgotten, in_use]) = (site.friends(&["0"]), rooms.each_ref().map(|room| room.start(1)));
    store.execute("UPDATE streams SET updated_ms = 0").unwrap();
    in_use[0].play(&["0"]);
    let gone = [old.path(""), rooms[0].path.clone(), forgotten[0].path("")];
    let kept = [site.friends(&[]).path(""), rooms[1].path.clone(), in_use[1].path("")];

    let tidy = Site::on(store, |config| config.expire_after = Some(Duration::from_secs(24 * 3_600)));
    for server in [&tidy, &site] {
        eventually("expiry", || gone.iter().all(|path| server.get(path).status == 404));
        assert_eq!(kept.each_ref().map(|path| server.get(path).status), [200; 3]);
    }
    assert_eq!(old.verdict(2, "turns", json!({"ply": 1, "turn": "0"})), "404 not-found");
}

fn a_newer_format_is_refused_untouched(store: &Arc<Store>) {
    Site::on(store, |_| {}).friends(&["0"]);
    let contents = || match &**store {
        Store::Sqlite(_) => std::fs::read(store.location()).unwrap(),
        Store::Postgres(postgres) => postgres.sql("SELECT pg_snapshot_xmax(pg_current_snapshot())").unwrap().into(),
    };
    let newer = match **store {
        Store::Sqlite(_) => "PRAGMA user_version = 99",
        Store::Postgres(_) => "UPDATE quadrille_format SET format = 99",
    };
    store.execute(newer).unwrap();
    let before = contents();
    let refusal = Server::start(config(store)).err().unwrap().to_string();
    assert!(refusal.contains("format 99, from a newer Quadrille"), "{refusal}");
    assert!(backup(&config(store).database, sqlite().location().as_ref(), &Stop::default()).is_err());
    assert!(contents() == before);
}

fn format_1_is_still_read(store: &Arc<Store>) {
    thaw(1, store);
    answers_as_frozen(1, store);
}

fn format_2_is_still_read(store: &Arc<Store>) {
    thaw(2, store);
    answers_as_frozen(2, store);
    let (site, calls) = (Site::on(store, |_| {}), serde_json::from_slice::<Value>(&frozen(2, "json")).unwrap());
    let (person, old) = (crate::people::Device::of_new(&site, "Ala"), &calls[0]);
    person.post("/api/me/places", json!({"id": old["answer"]["id"], "token": old["token"]}));
    assert!(includes(&person.get("/api/me/games")["games"][0], &old["answer"]), "its tokens can be adopted");
}

fn format_3_is_still_read(store: &Arc<Store>) {
    thaw(3, store);
    answers_as_frozen(3, store);
    let backup = backed_up(store);
    let copy = Connection::open(backup.location()).unwrap();
    let sql = "SELECT group_concat(name, ' ' ORDER BY name) FROM people WHERE pupil AND NOT listed";
    assert_eq!(copy.query_one(sql, [], |row| row.get::<_, String>(0)).unwrap(), "Jan Łucja", "pupils begin unlisted");
}

fn format_4_is_still_read(store: &Arc<Store>) {
    thaw(4, store);
    answers_as_frozen(4, store);
}

/// The rows of a backup, by table, but for the tables that say only what is going on just now.
fn rows_of(backup: &Store) -> BTreeMap<String, BTreeSet<String>> {
    let file = Connection::open(backup.location()).unwrap();
    let read = |sql: &str, show: fn(&Row) -> rusqlite::Result<String>| -> BTreeSet<String> {
        file.prepare(sql).unwrap().query_map([], show).unwrap().map(Result::unwrap).collect()
    };
    let tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('stamp', 'presence')";
    let rows = |table: String| {
        let rows = read(&format!("SELECT * FROM {table}"), |row| Ok(format!("{row:?}")));
        (table, rows)
    };
    read(tables, |row| row.get(0)).into_iter().map(rows).collect()
}

fn every_table_is_backed_up_and_restored(store: &Arc<Store>) {
    let original = sqlite();
    thaw(4, &original);
    restore(original.location().as_ref(), &config(store).database, &Stop::default()).unwrap();
    let rows = rows_of(&original);
    assert_eq!(rows.iter().find(|(_, rows)| rows.is_empty()), None, "the sample uses every table");
    assert_eq!(rows_of(&backed_up(store)), rows);
}

fn a_backup_of_an_older_format_is_restored(store: &Arc<Store>) {
    thaw(1, store);
    let copy = backed_up(store);
    let restore = || restore(copy.location().as_ref(), &config(store).database, &Stop::default());
    if let Store::Postgres(_) = **store {
        assert!(restore().unwrap_err().to_string().contains("holds games already"));
        store.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public").unwrap();
    }
    restore().unwrap();
    answers_as_frozen(1, store);
}

fn frozen(format: usize, kind: &str) -> Vec<u8> {
    std::fs::read(format!("{FROZEN}/{format}.{kind}")).unwrap()
}

fn thaw(format: usize, store: &Store) {
    match store {
        Store::Sqlite(_) => std::fs::write(store.location(), frozen(format, "sqlite")).unwrap(),
        Store::Postgres(_) => store.execute(&String::from_utf8(frozen(format, "postgres.sql")).unwrap()).unwrap(),
    }
}

fn answers_as_frozen(format: usize, store: &Arc<Store>) {
    let site = Site::on(store, |_| {});
    let calls: Vec<Value> = serde_json::from_slice(&frozen(format, "json")).unwrap();
    for call in calls {
        let [method, path, token] = ["method", "path", "token"].map(|field| text(&call[field]));
        let answer = site.call(&method, &path, &token, call["body"].clone()).success().unwrap();
        assert!(includes(&answer, &call["answer"]), "{path} gives {answer}\ninstead of {}", call["answer"]);
    }
}

fn an_interrupted_backup_leaves_nothing(store: &Arc<Store>) {
    Site::on(store, |_| {}).friends(&["0"]);
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::default());
    stop.raise();
    let refusal = backup(&config(store).database, &folder.path().join("copy.db"), &stop).unwrap_err().to_string();
    assert!(refusal.contains("interrupted"), "{refusal}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

fn another_programs_database_is_refused(store: &Arc<Store>) {
    store.execute("CREATE TABLE accounts (name TEXT)").unwrap();
    let refusal = Server::start(config(store)).err().unwrap().to_string();
    assert!(refusal.contains("another program"), "{refusal}");
    assert!(store.execute("SELECT * FROM streams").is_err());
    if let Store::Postgres(postgres) = &**store {
        store.execute("CREATE SCHEMA games").unwrap();
        let own_schema = postgres.url() + "?options=-csearch_path%3Dgames";
        Site::on(store, |config| config.database = own_schema.parse().unwrap()).friends(&["0"]);
        assert_eq!(postgres.sql("SELECT count(*) FROM games.streams").unwrap(), "1");
    }
}

fn games_between_computers_hold_nobody_up_even_after_a_restart(store: &Arc<Store>) {
    let one_busy_engine = |config: &mut quadrille_server::Config| {
        (config.engines, config.engine_queue, config.engine_time) = (1, 2, Duration::from_secs(3_600));
    };
    let create = |site: &Site, seats| site.create(json!({"game": "amazons", "seats": seats})).id;
    let others_are_served = |site: &Site| {
        assert_eq!(site.game(&create(site, ["engine:1", "me"]), &[]).watch(1).next()["type"], "turn");
        assert_eq!(site.post("/api/advice", "", json!({"game": "soccer", "time_ms": 1})).status, 200);
    };
    let before = Site::on(store, one_busy_engine);
    let waiting = create(&before, ["engine", "me"]);
    let exhibitions = [(); 4].map(|()| create(&before, ["engine", "engine"]));
    others_are_served(&before);
    drop(before);

    // More than a server takes up at once, and all older than the person's game.
    let (copies, id) =
        ("WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 600)", &exhibitions[0]);
    let copy = format!(
        "{copies} INSERT INTO streams SELECT id || n, 1, n, room, flag_at, engine_to_move, computers_alone, lasting, shown
             FROM streams, copies WHERE id = '{id}';
         {copies} INSERT INTO events SELECT stream || n, 1, at_ms, body FROM events, copies WHERE stream = '{id}' AND version = 1"
    );
    store.execute(&copy).unwrap();
    let after = Site::on(store, |config| (config.engines, config.engine_queue) = (1, 2));
    assert_eq!(after.game(&waiting, &[]).watch(1).next()["type"], "turn");
    assert_eq!(after.game(&format!("{id}1"), &[]).watch(1).next()["type"], "turn", "the computers play on too");
    others_are_served(&after);
}

/// Answers may gain fields.
fn includes(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, expected)| includes(&actual[name], expected)),
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(one, other)| includes(one, other))
        }
        _ => actual == expected,
    }
}

#[test]
fn a_newer_servers_unfolded_log_is_left_alone_too() {
    let (store, copy) = (sqlite(), sqlite());
    let site = Site::on(&store, |_| {});
    site.friends(&["0"]);
    store.execute("PRAGMA user_version = 99").unwrap();
    let files = |store: &Store| ["", "-wal"].map(|suffix| store.location() + suffix);
    for (from, to) in files(&store).iter().zip(files(&copy)) {
        std::fs::copy(from, to).unwrap();
    }
    let before = files(&copy).map(|file| std::fs::read(file).ok());
    assert!(Server::start(config(&copy)).is_err());
    assert!(files(&copy).map(|file| std::fs::read(file).ok()) == before);
}

#[test]
fn other_files_are_refused_untouched() {
    let (essay, accounts) = (sqlite(), sqlite());
    std::fs::write(essay.location(), "My holidays\n".repeat(100)).unwrap();
    accounts.execute("CREATE TABLE accounts (name TEXT)").unwrap();
    for (store, cause) in [(essay, "not a database"), (accounts, "another program")] {
        let before = std::fs::read(store.location()).unwrap();
        let refusal = Server::start(config(&store)).err().unwrap().to_string();
        assert!(refusal.contains(cause) && refusal.contains("games.db"), "{refusal}");
        assert_eq!(std::fs::read(store.location()).unwrap(), before);
    }
}
