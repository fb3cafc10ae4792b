//! Watchers, who follow a game through lost connections and insist on every event in order.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::{Hall, RETRY_PAUSE};
use crate::Socket;
use crate::client::PATIENCE;

/// The watchers of one game.
pub(crate) struct Gallery {
    /// When each ply was first sent.
    sent: Arc<Mutex<Vec<Instant>>>,
    /// The number of turns after which they may leave.
    last: watch::Sender<usize>,
    watchers: JoinSet<Result<Vec<Value>>>,
}

impl Gallery {
    pub fn open(hall: &Arc<Hall>, id: &str, count: usize) -> Gallery {
        let (sent, last) = (Arc::<Mutex<_>>::default(), watch::Sender::new(usize::MAX));
        let watcher = |number| {
            let (hall, id, sent) = (hall.clone(), id.to_owned(), sent.clone());
            Watcher { hall, id, number, sent, version: 0, turns: Vec::new() }.watch(last.subscribe())
        };
        Gallery { watchers: (0..count).map(watcher).collect(), sent, last }
    }

    /// Notes that the next turn is being sent now.
    pub fn expect_turn(&self) -> Instant {
        let now = Instant::now();
        self.sent.lock().push(now);
        now
    }

    /// Waits until everybody has seen exactly these turns.
    pub async fn close(self, turns: &[String]) -> Result<()> {
        self.last.send_replace(turns.len());
        for seen in timeout(PATIENCE, self.watchers.join_all()).await.context("it never got the last turn")? {
            let seen = seen?;
            ensure!(seen == turns, "it saw {seen:?} instead of {turns:?}");
        }
        Ok(())
    }
}

struct Watcher {
    hall: Arc<Hall>,
    id: String,
    number: usize,
    sent: Arc<Mutex<Vec<Instant>>>,
    version: u64,
    turns: Vec<Value>,
}

impl Watcher {
    async fn watch(mut self, mut last: watch::Receiver<usize>) -> Result<Vec<Value>> {
        let hall = self.hall.clone();
        let target = &hall.targets[self.number % hall.targets.len()];
        while self.turns.len() < *last.borrow() {
            if let Ok(mut socket) =
                Socket::open(target, &format!("/api/games/{}/events?since={}", self.id, self.version)).await
            {
                let _open = Counted::new(&hall.sockets);
                loop {
                    let seen = self.turns.len();
                    let event = tokio::select! {
                        event = socket.next() => event,
                        _ = last.wait_for(|&last| last <= seen) => return Ok(self.turns),
                    };
                    let Some(event) = event else { break };
                    self.note(&event)?;
                }
            }
            sleep(RETRY_PAUSE).await;
        }
        Ok(self.turns)
    }

    fn note(&mut self, event: &Value) -> Result<()> {
        ensure!(event["version"] == self.version + 1, "{event} came after version {}", self.version);
        self.version += 1;
        if event["type"] == "turn" {
            let sent = self.sent.lock().get(self.turns.len()).copied();
            let sent = sent.with_context(|| format!("nobody sent {event}"))?;
            self.hall.figures.lock().delivered.0.push(sent.elapsed());
            self.turns.push(event["turn"].clone());
        }
        Ok(())
    }
}

struct Counted<'count>(&'count AtomicUsize);

impl Counted<'_> {
    fn new(count: &AtomicUsize) -> Counted<'_> {
        count.fetch_add(1, Relaxed);
        Counted(count)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
