//! Many games played at once, and the ledger that the server is held to afterwards.

pub(crate) mod seeker;
pub(crate) mod table;
mod watcher;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::client::PATIENCE;
use crate::figures::Figures;
use crate::{Answer, Client, Report, Target};

pub(crate) const RETRY_PAUSE: Duration = Duration::from_millis(100);

/// How large a crowd is and how it plays. A finished game is replaced by a new one.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Games under way at any time.
    pub games: usize,
    /// WebSockets, shared out among the games.
    pub sockets: usize,
    /// The time between two turns of a game.
    pub period: Duration,
}

/// What the tables share.
pub(crate) struct Hall {
    pub plan: Plan,
    /// With two, every ply is contested between them.
    pub targets: Vec<Target>,
    pub closing: AtomicBool,
    pub figures: Mutex<Figures>,
    /// For each table, the turns acknowledged so far.
    pub progress: Vec<AtomicUsize>,
    pub sockets: AtomicUsize,
    /// Every game with its acknowledged turns.
    pub ledger: Mutex<Vec<(String, Vec<String>)>>,
}

impl Hall {
    /// A `POST` that is repeated until it is answered.
    pub async fn insist(&self, client: &mut Client, path: &str, token: &str, body: &Value) -> Result<Answer> {
        insist(client, "POST", path, token, body, &self.figures).await
    }
}

/// Repeats a request through outages, as the app does, until it is answered for good.
async fn insist(
    client: &mut Client,
    method: &str,
    path: &str,
    token: &str,
    body: &Value,
    figures: &Mutex<Figures>,
) -> Result<Answer> {
    let started = Instant::now();
    loop {
        let verdict = match client.call(method, path, token, body).await {
            Ok(answer) if answer.status != 503 => return Ok(answer),
            Ok(answer) => answer.verdict(),
            Err(_) => "no answer".to_owned(),
        };
        if started.elapsed() > PATIENCE {
            bail!("{path} still gets {verdict}");
        }
        *figures.lock().repeated.entry(verdict).or_default() += 1;
        sleep(RETRY_PAUSE).await;
    }
}

pub(crate) struct Crowd {
    pub hall: Arc<Hall>,
    tables: JoinSet<Result<()>>,
}

impl Crowd {
    /// Returns once every table is playing, with its clocks running.
    pub async fn gather(plan: Plan, targets: &[&Target]) -> Result<Crowd> {
        rlimit::increase_nofile_limit(u64::MAX)?;
        let hall = Arc::new(Hall {
            plan,
            targets: targets.iter().copied().cloned().collect(),
            closing: false.into(),
            figures: Mutex::default(),
            progress: (0..plan.games).map(|_| 0.into()).collect(),
            sockets: 0.into(),
            ledger: Mutex::default(),
        });
        let tables = (0..plan.games).map(|number| table::play(hall.clone(), number)).collect();
        let mut crowd = Crowd { hall, tables };
        crowd.all_play(2).await?;
        crowd.take_figures();
        Ok(crowd)
    }

    /// Waits until every table has had this many more turns acknowledged.
    pub async fn all_play(&mut self, turns: usize) -> Result<()> {
        let goals: Vec<_> = self.hall.progress.iter().map(|played| played.load(Relaxed) + turns).collect();
        while self.hall.progress.iter().zip(&goals).any(|(played, &goal)| played.load(Relaxed) < goal) {
            if let Some(ended) = self.tables.try_join_next() {
                ended??;
            }
            sleep(Duration::from_millis(10)).await;
        }
        Ok(())
    }

    /// The figures since the last call.
    pub fn take_figures(&self) -> Figures {
        std::mem::take(&mut self.hall.figures.lock())
    }

    /// Ends play. Each table first checks that its watchers saw exactly its turns.
    pub async fn disperse(self, report: &mut Report) -> Ledger {
        self.hall.closing.store(true, Relaxed);
        let endings = self.tables.join_all().await;
        report.faults.extend(endings.into_iter().filter_map(|ending| Some(format!("{:#}", ending.err()?))));
        Ledger(std::mem::take(&mut self.hall.ledger.lock()))
    }
}

pub(crate) struct Ledger(Vec<(String, Vec<String>)>);

impl Ledger {
    /// Checks that a server has every acknowledged turn once, in order, and no other.
    pub async fn audit(&self, target: &Target, report: &mut Report) -> Result<()> {
        let mut client = Client::new(target);
        for (id, turns) in &self.0 {
            let stored = &client.get(&format!("/api/games/{id}")).await?.json()["turns"];
            report.require(*stored == json!(turns), format!("{id}: {turns:?} were acknowledged, but it has {stored}"));
        }
        let turns: usize = self.0.iter().map(|(_, turns)| turns.len()).sum();
        report.note(format!("audited: {turns} acknowledged turns in {} games", self.0.len()));
        Ok(())
    }
}
