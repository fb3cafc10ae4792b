//! People who find an opponent, play a short rated game and look for the next, each time through any server.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::table::{HOUR_MS, SPECS, random_turn, text};
use super::{RETRY_PAUSE, insist};
use crate::client::PATIENCE;
use crate::figures::{Figures, Times};
use crate::{Answer, Client, Socket, Target};

/// Then a challenge is withdrawn, which races with those who are taking it.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// From this ply on, every third turn is a resignation, so that there are many results.
const FIRST_RESIGNATION: usize = 2;

/// What the seekers share.
pub(crate) struct Square {
    pub targets: Vec<Target>,
    /// How long a turn is thought about.
    pub period: Duration,
    pub closing: AtomicBool,
    pub figures: Mutex<Figures>,
    pub diary: Mutex<Diary>,
}

/// What the seekers were told. They go by their numbers.
#[derive(Default)]
pub(crate) struct Diary {
    /// For each challenge, those who were told that they had taken it by its id.
    pub takers: HashMap<String, HashSet<usize>>,
    /// How often somebody else had been quicker.
    pub lost_races: usize,
    /// From beginning to look until there was a game.
    pub searches: Times,
    pub games: HashMap<String, Played>,
    /// A game is entered before either of its players begins another, so this is an order to count them in.
    pub ended: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Played {
    pub game: String,
    /// Who was told of it, with their seat.
    pub players: Vec<(usize, u64)>,
    /// Null until it is over.
    pub status: Value,
}

pub(crate) struct Seeker {
    square: Arc<Square>,
    number: usize,
    token: String,
    clients: Vec<Client>,
    random: Rng,
}

impl Seeker {
    pub fn new(square: &Arc<Square>, number: usize, token: String) -> Seeker {
        let clients = square.targets.iter().map(Client::new).collect();
        Seeker { square: square.clone(), number, token, clients, random: Rng::with_seed(number as u64) }
    }

    /// Until the square closes.
    pub async fn run(mut self) -> Result<()> {
        sleep(self.square.period.mul_f64(self.random.f64())).await;
        let mut since = Instant::now();
        while !self.square.closing.load(Relaxed) {
            if let Some(id) = self.seek().await? {
                self.square.diary.lock().searches.0.push(since.elapsed());
                self.play(&id).await.with_context(|| format!("in {id}"))?;
                since = Instant::now();
            }
        }
        Ok(())
    }

    async fn call(&mut self, method: &str, path: &str, body: Value) -> Result<Answer> {
        let server = self.random.usize(..self.clients.len());
        insist(&mut self.clients[server], method, path, &self.token, &body, &self.square.figures).await
    }

    /// Half of the time with the one button. Else from the list, or with a plain challenge if that is empty.
    async fn seek(&mut self) -> Result<Option<String>> {
        let (game, pair) = (SPECS[self.number / 2 % SPECS.len()], self.random.bool());
        if !pair {
            let list = self.call("GET", &format!("/api/challenges?game={game}&limit=1"), Value::Null).await?;
            // All who look at the same moment go for the same one.
            if let Some(id) = list.success()?["challenges"][0]["id"].as_str() {
                return self.accept(id).await;
            }
        }
        let id = format!("{:016x}", self.random.u64(..));
        let request = json!({"id": id, "game": game, "clock": {"initial_ms": HOUR_MS}, "rated": true, "pair": pair});
        let mut challenge = self.call("POST", "/api/challenges", request).await?.success()?;
        let path = format!("/api/challenges/{}", text(&challenge["id"])?);
        if challenge["state"] == "open"
            && let Ok(answer) = timeout(LONGEST_WAIT, self.call("POST", &format!("{path}/wait"), json!({}))).await
        {
            challenge = answer?.success()?;
        }
        if challenge["state"] == "open" {
            let withdrawal = self.call("DELETE", &path, Value::Null).await?;
            ensure!([204, 409].contains(&withdrawal.status), "a withdrawal got {}", withdrawal.verdict());
            challenge = self.call("GET", &path, Value::Null).await?.success()?;
            let is_taken = challenge["state"] == "taken";
            ensure!(is_taken == (withdrawal.status == 409), "after {}: {challenge}", withdrawal.verdict());
        }
        Ok(challenge["game_id"].as_str().map(str::to_owned))
    }

    async fn accept(&mut self, id: &str) -> Result<Option<String>> {
        let answer = self.call("POST", &format!("/api/challenges/{id}/accept"), json!({})).await?;
        let mut diary = self.square.diary.lock();
        if [404, 409].contains(&answer.status) {
            diary.lost_races += 1;
            return Ok(None);
        }
        diary.takers.entry(id.to_owned()).or_default().insert(self.number);
        text(&answer.success()?["game"]).map(Some)
    }

    async fn play(&mut self, id: &str) -> Result<()> {
        let path = format!("/api/games/{id}");
        let mut game = self.call("GET", &path, Value::Null).await?.success()?;
        let (spec, seat) = (text(&game["game"])?, game["yours"][0].as_u64().context("no seat")?);
        self.square.diary.lock().games.entry(id.to_owned()).or_default().players.push((self.number, seat));
        let (mut board, mut socket) = (quadrille_games::start(&spec)?, None);
        while game["status"]["over"] != true {
            if game["status"]["to_move"] != seat {
                let version = game["version"].as_u64().context("no version")?;
                timeout(PATIENCE, self.news(&mut socket, &path, version)).await.context("the opponent never plays")?;
                game = self.call("GET", &path, Value::Null).await?.success()?;
                continue;
            }
            let turns = game["turns"].as_array().context("no turns")?;
            for turn in turns.iter().skip(board.turns().len()) {
                board.play(&text(turn)?)?;
            }
            let is_closing = self.square.closing.load(Relaxed);
            sleep(if is_closing { Duration::ZERO } else { self.square.period }).await;
            let (route, body) = match turns.len() >= FIRST_RESIGNATION && (is_closing || self.random.u8(..3) == 0) {
                true => ("resign", json!({"version": game["version"]})),
                false => ("turns", json!({"ply": turns.len(), "turn": random_turn(&board, &mut self.random)})),
            };
            let sent = Instant::now();
            let answer = self.call("POST", &format!("{path}/{route}"), body).await?;
            // A resignation whose answer was lost is stale when it is sent again.
            if route == "resign" && answer.status == 409 {
                game = self.call("GET", &path, Value::Null).await?.success()?;
                let has_resigned = game["status"]["reason"] == "resign" && game["status"]["winner"] != seat;
                ensure!(has_resigned, "a resignation got {}", answer.verdict());
            } else {
                game = answer.success()?;
            }
            self.square.figures.lock().answered.0.push(sent.elapsed());
        }
        let diary = &mut *self.square.diary.lock();
        let played = diary.games.entry(id.to_owned()).or_default();
        if played.status.is_null() {
            diary.ended.push(id.to_owned());
            (played.game, played.status) = (spec, game["status"].clone());
        }
        ensure!(played.status == game["status"], "one player saw {} and the other {}", played.status, game["status"]);
        Ok(())
    }

    /// Waits for an event after `version`.
    async fn news(&mut self, socket: &mut Option<Socket>, path: &str, version: u64) {
        loop {
            let Some(open) = socket else {
                let target = &self.square.targets[self.random.usize(..self.clients.len())];
                *socket = Socket::open(target, &format!("{path}/events?since={version}")).await.ok();
                sleep(if socket.is_some() { Duration::ZERO } else { RETRY_PAUSE }).await;
                continue;
            };
            match open.next().await {
                Some(event) if event["version"].as_u64() > Some(version) => return,
                Some(_) => {}
                None => *socket = None,
            }
        }
    }
}
