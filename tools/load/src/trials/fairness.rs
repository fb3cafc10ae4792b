//! One visitor asks for a lot, while people at the same address play weak computers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::aside;
use crate::client::PATIENCE;
use crate::crowd::table::{self, SPECS, text};
use crate::figures::Times;
use crate::{Client, Report, Stage, Target};

const LEVELS: usize = 7;
/// A person at each level in each game, at this pace, is a class that plays very fast.
const PAUSE: Duration = Duration::from_millis(250);
/// How long the app waits for any answer.
const APP_PATIENCE: Duration = Duration::from_secs(20);
const COMPUTERS_GAMES: usize = 136;

/// How hard [`fairness`] tries the server.
#[derive(Clone, Copy)]
pub struct Demands {
    /// How long a load lasts that has no end of its own.
    pub time: Duration,
    /// What a review spends on each position.
    pub review_time: Duration,
    /// The length of the thirty games that are reviewed to their end.
    pub review_turns: usize,
    /// The p99 of replies that no level may reach.
    pub slowest_reply: Duration,
}

/// Puts each load on a server in turn, and measures the computers' replies at levels 1 to 7 under it.
pub async fn fairness(stage: &Stage, demands: Demands) -> Result<Report> {
    let mut server = stage.serve()?;
    let (target, time) = (&server.target.clone(), demands.time);
    let mut trial = Trial { target, demands, report: Report::default() };

    let endless_review = async |number| -> Result<()> {
        loop {
            review(target, number, 20, demands.review_time).await?;
        }
    };
    let reviews = async {
        timeout(time, try_join_all((0..12).map(endless_review))).await.ok().transpose()?;
        Ok("their callers left".to_owned())
    };
    trial.under("12 slow reviews", reviews).await?;
    let left = Instant::now();
    while searches(target).await? > 0 {
        ensure!(left.elapsed() < PATIENCE, "searches went on after their callers had left");
        sleep(Duration::from_millis(10)).await;
    }
    trial.report.note(format!("  every search had ended {:.0?} later", left.elapsed()));

    let reviews = async {
        let started = Instant::now();
        let reviews = (0..30).map(|number| review(target, number, demands.review_turns, demands.review_time));
        let answers = Times(try_join_all(reviews).await?.concat());
        Ok(format!("all 30 finished, in {:.1?}; their requests: {answers}", started.elapsed()))
    };
    trial.under("30 slow reviews", reviews).await?;

    let hints = async {
        let (started, mut rounds) = (Instant::now(), Times::default());
        while started.elapsed() < time {
            let asked = Instant::now();
            try_join_all((0..30).map(|number| hint(target, number))).await?;
            rounds.0.push(asked.elapsed());
        }
        Ok(format!("rounds of 30 hints: {rounds}"))
    };
    trial.under("30 hints at once", hints).await?;

    let mut client = Client::new(target);
    for number in 0..COMPUTERS_GAMES {
        let request = json!({"game": SPECS[number % SPECS.len()], "seats": ["engine", "engine"]});
        client.call("POST", "/api/games", "", &request).await?.success()?;
    }
    let hint_beside = async || {
        sleep(time).await;
        let asked = Instant::now();
        hint(target, 0).await?;
        Ok(format!("a hint took {:.0?}, beside {} searches", asked.elapsed(), searches(target).await?))
    };
    trial.under(&format!("{COMPUTERS_GAMES} games between computers"), hint_beside()).await?;
    aside(|| server.start())?;
    trial.under("the same after a restart", hint_beside()).await?;
    Ok(trial.report)
}

struct Trial<'target> {
    target: &'target Target,
    demands: Demands,
    report: Report,
}

impl Trial<'_> {
    /// Plays every level until `load` ends with a line for the report, and each level has replied.
    async fn under(&mut self, title: &str, load: impl Future<Output = Result<String>>) -> Result<()> {
        let replies = Arc::new(Mutex::new(<[Times; LEVELS]>::default()));
        let challenge = |number: usize| {
            let (replies, level) = (replies.clone(), number / SPECS.len());
            let replied = move |time| replies.lock()[level].0.push(time);
            table::challenge(self.target.clone(), number, level + 1, PAUSE, replied)
        };
        let mut people: JoinSet<_> = (0..LEVELS * SPECS.len()).map(challenge).collect();
        let outcome = load.await;
        let ended = Instant::now();
        while replies.lock().iter().any(|times| times.0.is_empty()) && ended.elapsed() < PATIENCE {
            sleep(PAUSE).await;
        }
        let refused = people.try_join_next().transpose()?.and_then(Result::err);
        people.shutdown().await;

        self.report.note(format!("{title}: {}", outcome.as_deref().unwrap_or("failed")));
        self.report.faults.extend(outcome.err().into_iter().chain(refused).map(|error| format!("{title}: {error:#}")));
        for (level, times) in (1..).zip(replies.lock().iter()) {
            self.report.note(format!("  replies at level {level}: {times}"));
            let in_time = times.percentile_ms(99) < self.demands.slowest_reply.as_secs_f64() * 1e3;
            self.report.require(in_time, format!("{title}: level {level} replied too slowly"));
        }
        Ok(())
    }
}

/// Reviews a random opening as the app does, and gives the time of each request.
async fn review(target: &Target, number: usize, turns: usize, time: Duration) -> Result<Vec<Duration>> {
    let (spec, mut random) = (SPECS[number % SPECS.len()], fastrand::Rng::with_seed(number as u64));
    let mut board = quadrille_games::start(spec)?;
    while let Some(turn) = table::random_turn(&board, &mut random).filter(|_| board.turns().len() < turns) {
        board.play(&turn)?;
    }
    let mut request = json!({"game": spec, "turns": board.turns(), "time_ms": time.as_millis() as u64});
    let (mut client, mut reviewed, mut answers) = (Client::new(target), Vec::new(), Vec::new());
    loop {
        let asked = Instant::now();
        let answer = timeout(APP_PATIENCE, client.call("POST", "/api/review", "", &request)).await;
        let mut part = answer.context("the app would have given up on a review")??.success()?;
        answers.push(asked.elapsed());
        reviewed.extend(part["turns"].as_array().into_iter().flatten().map(|row| row["turn"].clone()));
        request["resume"] = part["resume"].take();
        if request["resume"].is_null() {
            ensure!(Value::from(reviewed) == request["turns"], "a review left turns out");
            return Ok(answers);
        }
    }
}

async fn hint(target: &Target, number: usize) -> Result<()> {
    let (mut client, request) =
        (Client::new(target), json!({"game": SPECS[number % SPECS.len()], "seats": ["me", "me"]}));
    let game = client.call("POST", "/api/games", "", &request).await?.success()?;
    let path = format!("/api/games/{}/hint", text(&game["id"])?);
    text(&client.call("POST", &path, &text(&game["token"])?, &Value::Null).await?.success()?["turn"]).map(drop)
}

async fn searches(target: &Target) -> Result<usize> {
    let metrics = Client::new(target).get("/api/metrics").await?.text();
    let count = metrics.lines().find_map(|line| line.strip_prefix("quadrille_searches ")?.parse().ok());
    count.context("the metrics count no searches")
}
