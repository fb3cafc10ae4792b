//! Players who make random legal turns and check every answer against their own board.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use futures_util::future::try_join_all;
use quadrille_games::Game;
use serde_json::{Value, json};
use tokio::time::{MissedTickBehavior, interval, sleep};

use super::Hall;
use super::watcher::Gallery;
use crate::{Client, Socket, Target};

pub(crate) const SPECS: [&str; 2] = ["soccer", "amazons"];
pub(crate) const HOUR_MS: u32 = 3_600_000;

pub(crate) fn text(value: &Value) -> Result<String> {
    Ok(value.as_str().with_context(|| format!("{value} is not a string"))?.to_owned())
}

pub(crate) fn random_turn(board: &Game, random: &mut Rng) -> Option<String> {
    board.random_turn(|count| random.usize(..count))
}

/// Two people who play one timed game after another until the hall closes.
pub(crate) async fn play(hall: Arc<Hall>, number: usize) -> Result<()> {
    let (plan, spec) = (hall.plan, SPECS[number % SPECS.len()]);
    let (mut random, mut clients) =
        (Rng::with_seed(number as u64), Vec::from_iter(hall.targets.iter().map(Client::new)));
    let watchers = plan.sockets / plan.games + usize::from(number < plan.sockets % plan.games);
    sleep(plan.period * number as u32 / plan.games as u32).await;
    let mut pace = interval(plan.period);
    pace.set_missed_tick_behavior(MissedTickBehavior::Skip);

    while !hall.closing.load(Relaxed) {
        let (id, tokens) = sit_down(&hall, &mut clients[0], spec).await?;
        let (mut board, gallery) = (quadrille_games::start(spec)?, Gallery::open(&hall, &id, watchers));
        while let Some(seat) = board.status().to_move {
            pace.tick().await;
            if hall.closing.load(Relaxed) {
                break;
            }
            let turns = clients.iter().filter_map(|_| random_turn(&board, &mut random)).collect();
            let sent = gallery.expect_turn();
            let answer = contest(&hall, &mut clients, &id, &tokens[seat.index()], &mut board, turns).await;
            answer.with_context(|| format!("{id}, in {board:?}"))?;
            hall.figures.lock().answered.0.push(sent.elapsed());
            hall.progress[number].fetch_add(1, Relaxed);
        }
        hall.ledger.lock().push((id.clone(), board.turns().to_vec()));
        gallery.close(board.turns()).await.with_context(|| format!("a watcher of {id}"))?;
    }
    Ok(())
}

async fn sit_down(hall: &Hall, client: &mut Client, spec: &str) -> Result<(String, [String; 2])> {
    let request = json!({"game": spec, "seats": ["me", "open"], "clock": {"initial_ms": HOUR_MS}});
    let created = hall.insist(client, "/api/games", "", &request).await?.success()?;
    let (id, first) = (text(&created["id"])?, text(&created["token"])?);
    let second = format!("{first}-2");
    hall.insist(client, &format!("/api/games/{id}/join"), "", &json!({"token": second})).await?.success()?;
    Ok((id, [first, second]))
}

/// Sends each server its own turn for the next ply, and plays the one that all answers agree on.
async fn contest(
    hall: &Hall,
    clients: &mut [Client],
    id: &str,
    token: &str,
    board: &mut Game,
    turns: Vec<String>,
) -> Result<()> {
    let (path, ply) = (&format!("/api/games/{id}/turns"), board.turns().len());
    let send = async |(client, turn)| hall.insist(client, path, token, &json!({"ply": ply, "turn": turn})).await;
    let answers = try_join_all(clients.iter_mut().zip(turns.clone()).map(send)).await?;
    let Some(winner) = answers.iter().position(|answer| answer.status == 200) else {
        bail!("none of {turns:?} was taken: {}", answers[0].text());
    };
    board.play(&turns[winner])?;
    for (turn, answer) in turns.iter().zip(&answers) {
        let as_expected = match answer.status {
            200 => *turn == turns[winner] && answer.json()["turns"] == json!(board.turns()),
            status => *turn != turns[winner] && status == 409,
        };
        ensure!(as_expected, "{} was taken, yet {turn} got {} {}", turns[winner], answer.status, answer.text());
    }
    Ok(())
}

/// One person who answers a computer of this level after a pause, in one game after another, and
/// passes on how long each reply took.
pub(crate) async fn challenge(
    target: Target,
    number: usize,
    level: usize,
    pause: Duration,
    replied: impl Fn(Duration),
) -> Result<()> {
    let (spec, mut random, mut client) =
        (SPECS[number % SPECS.len()], Rng::with_seed(number as u64), Client::new(&target));
    loop {
        let request = json!({"game": spec, "seats": ["me", format!("engine:{level}")]});
        let created = client.call("POST", "/api/games", "", &request).await?.success()?;
        let (path, token) = (format!("/api/games/{}", text(&created["id"])?), text(&created["token"])?);
        let mut socket = Socket::open(&target, &format!("{path}/events")).await?;
        let mut board = quadrille_games::start(spec)?;
        let mut sent = Instant::now();
        while let Some(seat) = board.status().to_move {
            if seat.index() == 0 {
                sleep(pause).await;
                let request = json!({"ply": board.turns().len(), "turn": random_turn(&board, &mut random)});
                sent = Instant::now();
                client.call("POST", &format!("{path}/turns"), &token, &request).await?.success()?;
            }
            let turn = loop {
                let event = socket.next().await.context("the socket of a game against the computer was closed")?;
                if event["type"] == "turn" {
                    break text(&event["turn"])?;
                }
            };
            board.play(&turn)?;
            if seat.index() == 1 {
                replied(sent.elapsed());
            }
        }
    }
}
