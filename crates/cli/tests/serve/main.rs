//! `quadrille serve` as a process: signals, logs, and the fault trials in small.
#![cfg(unix)]

mod connect;
mod lobby_trials;
mod people;

use std::process::{Command, Stdio};
use std::time::Duration;

use quadrille_load::trials::{self, Demands, Plan};
use quadrille_load::{Client, Report, ServerProcess, Socket, Stage, Store};
use serde_json::json;

const QUADRILLE: &str = env!("CARGO_BIN_EXE_quadrille");
const FEW: Plan = Plan { games: 4, sockets: 8, period: Duration::from_millis(40) };

fn sqlite() -> Stage {
    Stage { program: QUADRILLE.into(), store: Store::sqlite(&std::env::temp_dir()).unwrap() }
}

fn both() -> impl Iterator<Item = Stage> {
    let postgres = Store::postgres_if_installed().unwrap().map(|store| Stage { program: QUADRILLE.into(), store });
    postgres.into_iter().chain([sqlite()])
}

#[track_caller]
fn expect_no_fault(report: Report) {
    assert!(report.faults.is_empty(), "{report}");
}

#[tokio::test(flavor = "multi_thread")]
async fn kills_lose_no_turn_and_cost_no_time() {
    for stage in both() {
        expect_no_fault(trials::kills(&stage, FEW, 2).await.unwrap());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn rival_servers_agree_through_database_restarts() {
    for mut stage in both() {
        expect_no_fault(trials::rivals(&mut stage, FEW, 2).await.unwrap());
    }
}

#[cfg(target_os = "linux")]
#[tokio::test(flavor = "multi_thread")]
async fn play_resumes_after_a_full_disk() {
    expect_no_fault(trials::disk_full(&sqlite(), FEW, None).await.unwrap());
}

#[tokio::test(flavor = "multi_thread")]
async fn people_are_answered_and_reviews_finish_under_every_load() {
    let [time, review_time, slowest_reply] = [300, 10, 60_000].map(Duration::from_millis);
    let demands = Demands { time, review_time, review_turns: 2, slowest_reply };
    expect_no_fault(trials::fairness(&sqlite(), demands).await.unwrap());
}

#[test]
fn ctrl_c_leaves_no_temporary_file() {
    let folder = tempfile::tempdir().unwrap();
    let files = || folder.path().read_dir().unwrap().count();
    // Each waits for ever: for records on its input, or for a database that never answers.
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let database = format!("host=127.0.0.1 port={} user=me", silent.local_addr().unwrap().port());
    for arguments in
        [&["convert", "-", "--to", "pgn", "-o", "games.pgn"][..], &["backup", "--database", &database, "copy.db"]]
    {
        let mut child =
            Command::new(QUADRILLE).args(arguments).current_dir(&folder).stdin(Stdio::piped()).spawn().unwrap();
        let _input = child.stdin.take();
        while files() == 0 {
            assert_eq!(child.try_wait().unwrap(), None, "{arguments:?}");
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
        assert!(!child.wait().unwrap().success());
        assert_eq!(files(), 0, "{arguments:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn sigterm_is_a_clean_stop_and_the_log_holds_no_secret() {
    let stage = sqlite();
    let mut server =
        ServerProcess::new(&stage.program, &["--database", &stage.store.location(), "--log", "trace"]).unwrap();
    let mut client = Client::new(&server.target);
    let request = json!({"game": "soccer", "seats": ["me", "me"]});
    let created = client.call("POST", "/api/games", "", &request).await.unwrap().json();
    let [id, token] = ["id", "token"].map(|field| created[field].as_str().unwrap());
    let turn = json!({"ply": 0, "turn": "0"});
    let played = client.call("POST", &format!("/api/games/{id}/turns"), token, &turn).await.unwrap();
    assert!(played.status == 200 && !played.text().contains(token));
    let mut socket = Socket::open(&server.target, &format!("/api/games/{id}/events?since=2")).await.unwrap();

    assert!(server.terminate().unwrap().success());
    assert_eq!((socket.next().await, socket.close_code), (None, Some(1012)));
    let log = server.log();
    assert!(log.contains("POST /api/games/{id}/turns 200") && !log.contains(token) && !log.contains(id), "{log}");
    assert!(!std::fs::exists(stage.store.location() + "-wal").unwrap(), "one file holds everything");
}

#[test]
fn wrong_calls_are_explained() {
    let folder = tempfile::tempdir().unwrap();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = taken.local_addr().unwrap().to_string();
    for (arguments, code, named) in [
        (&["serve", "--listen", "8080"][..], 2, "--listen"),
        (&["serve", "--public-url", "https://play.example.org/games"], 2, "no path"),
        (&["serve", "--database", "mysql://me:secret@localhost/games"], 2, "--database"),
        (&["serve", "--database", "games.db", "--listen", &taken], 1, &taken),
        (
            &["serve", "--database", "host=./no-socket password=secret sslmode=yes", "--listen", "127.0.0.1:0"],
            1,
            "sslmode",
        ),
        (&["serve", "--allow-host", "https://play.example.org"], 2, "host name"),
        (&["restore", "--database", "games.db", "missing.db"], 1, "missing.db"),
        (&["backup", "--database", "missing.db", "copy.db"], 1, "missing.db"),
    ] {
        let output = Command::new(QUADRILLE).args(arguments).current_dir(&folder).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{message}");
        assert!(message.contains(named) && !message.contains("secret"), "{message}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0, "nothing is left behind");
}
