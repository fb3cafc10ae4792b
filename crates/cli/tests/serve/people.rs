//! `quadrille people`, beside a server that runs.

use std::process::Command;

use quadrille_load::Client;
use serde_json::{Value, json};

use crate::{QUADRILLE, sqlite};

/// Gives the exit code and the output.
fn people(database: &str, arguments: &[&str]) -> (Option<i32>, String) {
    let run = Command::new(QUADRILLE).arg("people").args(arguments).args(["--database", database]).output().unwrap();
    (run.status.code(), String::from_utf8(run.stdout).unwrap())
}

#[tokio::test(flavor = "multi_thread")]
async fn the_host_finds_renames_and_bars_a_person() {
    let stage = sqlite();
    let database = stage.store.location();
    assert_eq!(people(&database, &["find"]).0, Some(1), "it makes no database");
    let server = stage.serve().unwrap();
    let mut client = Client::new(&server.target);
    let person = client.call("POST", "/api/people", "", &json!({"name": "Rude"})).await.unwrap().json();
    let (id, token) = (person["id"].as_str().unwrap(), person["token"].as_str().unwrap());
    let mut challenge =
        async || client.call("POST", "/api/challenges", token, &json!({"game": "soccer"})).await.unwrap();

    let (_, found) = people(&database, &["find", "rud"]);
    assert!(found.starts_with(id) && found.ends_with(" Rude\n"), "{found}");
    assert_eq!(people(&database, &["rename", &format!("https://example.org/people/{id}?x"), "Player 1"]).0, Some(0));
    assert_eq!(challenge().await.json()["by"]["name"], "Player 1");
    assert_eq!(people(&database, &["find", "--barred"]), (Some(0), String::new()));
    let barred: Value = serde_json::from_str(&people(&database, &["bar", id, "--json"]).1).unwrap();
    assert_eq!((&barred["barred"], challenge().await.status), (&json!(true), 403));
    assert_eq!((people(&database, &["unbar", id]).0, challenge().await.status), (Some(0), 201));
    assert_eq!([&["bar", "nobody"][..], &["bar"]].map(|call| people(&database, call).0), [Some(1), Some(2)]);
}
