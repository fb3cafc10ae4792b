//! Games over days, which must cost a server nothing while they wait.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::aside;
use super::copies::copy_games;
use crate::client::PATIENCE;
use crate::crowd::table::text;
use crate::figures::Times;
use crate::{Client, Report, Stage, Target};

/// These are played, and the rest are copies.
const ORIGINALS: usize = 100;
const DAY_MS: u32 = 86_400_000;
const SHORT_TURN_MS: u32 = 2_000;
const STARTS: usize = 20;
/// Long enough for several rounds of a server's upkeep.
const IDLE: Duration = Duration::from_secs(3);
/// More than these is measurable: two runs on one database differ by less.
const MOST_SLOWDOWN: f64 = 1.5;
const MOST_MORE_MEGABYTES: u64 = 4;

/// Compares an empty database with one in which `games` games wait for a turn, and has a deadline pass after a restart.
pub async fn waiting(stages: [Stage; 2], games: usize) -> Result<Report> {
    let (mut servers, mut report) = ([stages[0].serve()?, stages[1].serve()?], Report::default());
    let mut token = String::new();
    for _ in 0..ORIGINALS {
        token = begin(&servers[1].target, DAY_MS).await?;
    }
    aside(|| servers.iter_mut().try_for_each(|server| server.terminate().map(drop)))?;
    let copies = games.div_ceil(ORIGINALS) - 1;
    aside(|| copy_games(&stages[1].store, "flag_at IS NOT NULL", ORIGINALS, copies))?;
    let sizes = [0, (copies + 1) * ORIGINALS];

    let mut starts = <[Times; 2]>::default();
    for side in [0, 1, 1, 0].into_iter().cycle().take(2 * STARTS) {
        let started = Instant::now();
        aside(|| servers[side].start())?;
        Client::new(&servers[side].target).get("/api/health").await?.success()?;
        starts[side].0.push(started.elapsed());
        aside(|| servers[side].kill())?;
    }
    aside(|| servers.iter_mut().try_for_each(|server| server.start()))?;
    sleep(IDLE).await;
    let megabytes = servers.each_ref().map(|server| server.peak_megabytes());
    for side in 0..2 {
        let memory = megabytes[side].map_or("unknown".to_owned(), |megabytes| format!("{megabytes} MB"));
        report.note(format!("{} waiting: starts until healthy: {}; peak memory {memory}", sizes[side], starts[side]));
    }
    let slowdown = starts[1].percentile_ms(50) / starts[0].percentile_ms(50);
    report.require(slowdown <= MOST_SLOWDOWN, format!("a start took {slowdown:.2} times as long"));
    let more = megabytes[1].zip(megabytes[0]).map_or(0, |(full, empty)| full.saturating_sub(empty));
    report.require(more <= MOST_MORE_MEGABYTES, format!("they took {more} MB"));

    let [_, server] = &mut servers;
    let cached = games_in_memory(&server.target).await?;
    report.require(cached == 0, format!("{cached} waiting games are in memory"));
    // No copy is to be taken for a waiting game without being one.
    let page = mine(&server.target, &token, "waiting").await?;
    let is_running = |game: &Value| game["clock"]["running"] == 1;
    report.require(page.len() == (copies + 1).min(20) && page.iter().all(is_running), "the copies do not wait");

    let token = begin(&server.target, SHORT_TURN_MS).await?;
    aside(|| server.start())?;
    let started = Instant::now();
    // This list goes by what is stored, so asking for it ends no game.
    while mine(&server.target, &token, "over").await?.is_empty() && started.elapsed() < PATIENCE {
        sleep(Duration::from_millis(50)).await;
    }
    let has_fired = mine(&server.target, &token, "over").await?.iter().any(|game| game["status"]["reason"] == "time");
    report.require(has_fired, "a deadline did not fire after a restart");
    report.note(format!("a turn of {SHORT_TURN_MS} ms was lost on time {:.1?} after a restart", started.elapsed()));
    Ok(report)
}

/// Two new people play a turn each. Gives the token of the one who is then to move.
async fn begin(target: &Target, per_turn_ms: u32) -> Result<String> {
    let mut client = Client::new(target);
    let mut post =
        async |path: &str, token: &str, body: Value| client.call("POST", path, token, &body).await?.success();
    let mut tokens = Vec::new();
    for name in ["Ala", "Ola"] {
        tokens.push(text(&post("/api/people", "", json!({"name": name})).await?["token"])?);
    }
    let request = json!({"game": "soccer", "seats": ["me", "open"], "clock": {"per_turn_ms": per_turn_ms}});
    let path = format!("/api/games/{}", text(&post("/api/games", &tokens[0], request).await?["id"])?);
    post(&format!("{path}/join"), &tokens[1], json!({})).await?;
    for (ply, token) in tokens.iter().enumerate() {
        post(&format!("{path}/turns"), token, json!({"ply": ply, "turn": "0"})).await?;
    }
    Ok(tokens.swap_remove(0))
}

async fn mine(target: &Target, token: &str, state: &str) -> Result<Vec<Value>> {
    let path = format!("/api/me/games?limit=20&state={state}");
    let page = Client::new(target).call("GET", &path, token, &Value::Null).await?.success()?;
    page["games"].as_array().cloned().context("no games")
}

async fn games_in_memory(target: &Target) -> Result<u64> {
    let metrics = Client::new(target).get("/api/metrics").await?.text();
    let line = metrics.lines().find(|line| !line.starts_with('#') && line.contains("games_in_memory"));
    line.and_then(|line| line.rsplit(' ').next()?.parse().ok()).context("the metrics do not count the games in memory")
}
