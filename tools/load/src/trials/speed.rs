//! Trials that measure.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::Mutex;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::copies::copy_games;
use super::{Plan, aside};
use crate::crowd::Crowd;
use crate::crowd::table;
use crate::figures::Times;
use crate::{Client, Report, ServerProcess, Stage};

const MOST_MEGABYTES: u64 = 400;
const MOST_SLOWDOWN_BY_ENGINES: f64 = 3.0;
/// A median that grows by more than this is not flat.
const MOST_SLOWDOWN_BY_SIZE: f64 = 1.5;
/// Whose turn it is, of the smaller and the larger database.
const ORDER: [usize; 8] = [0, 1, 1, 0, 1, 0, 0, 1];
const STARTS: usize = 5;
/// The games that are really played; the rest of a large database is copies of them.
const ORIGINALS: usize = 500;

/// A crowd plays for `time`, and then for half as long beside games against full-strength computers.
pub async fn live(stage: &Stage, plan: Plan, time: Duration, engine_games: usize) -> Result<Report> {
    let (mut server, mut report) = (stage.serve()?, Report::default());
    let crowd = Crowd::gather(plan, &[&server.target]).await?;
    let alone = observe(&crowd, &server, time, "people alone", &mut report).await;
    let fault = format!("the server took {MOST_MEGABYTES} MB or more");
    report.require(server.peak_megabytes() < Some(MOST_MEGABYTES), fault);

    if engine_games > 0 {
        let replies = Arc::new(Mutex::new(Times::default()));
        let challenge = |number| {
            let replies = replies.clone();
            table::challenge(server.target.clone(), number, 10, Duration::ZERO, move |time| replies.lock().0.push(time))
        };
        let mut challengers: JoinSet<_> = (0..engine_games).map(challenge).collect();
        let title = format!("beside {engine_games} games against the computer");
        let beside = observe(&crowd, &server, time / 2, &title, &mut report).await;
        if let Some(ended) = challengers.try_join_next() {
            ended??;
        }
        let slowdown = beside.percentile_ms(99) / alone.percentile_ms(99);
        report.note(format!("  computers' replies: {}", replies.lock()));
        report.note(format!("  people's p99 is {slowdown:.2} times what it was"));
        report.require(slowdown <= MOST_SLOWDOWN_BY_ENGINES, "the computers slowed people down too much");
        report.require(replies.lock().0.len() >= engine_games, "the computers hardly played");
    }
    let ledger = crowd.disperse(&mut report).await;
    aside(|| server.start())?;
    ledger.audit(&server.target, &mut report).await?;
    Ok(report)
}

/// Notes what the crowd meets during `time`, and gives its turns' latencies.
async fn observe(crowd: &Crowd, server: &ServerProcess, time: Duration, title: &str, report: &mut Report) -> Times {
    crowd.take_figures();
    let (started, mut fewest_sockets) = (Instant::now(), usize::MAX);
    while started.elapsed() < time {
        fewest_sockets = fewest_sockets.min(crowd.hall.sockets.load(Relaxed));
        sleep(Duration::from_millis(100)).await;
    }
    let (figures, plan) = (crowd.take_figures(), crowd.hall.plan);
    let memory = server.peak_megabytes().map_or("unknown".to_owned(), |megabytes| format!("{megabytes} MB"));
    report.note(format!("{title}: {} games for {time:?}, at least {fewest_sockets} sockets open", plan.games));
    report.note(format!("  turns: {}", figures.answered));
    report.note(format!("  deliveries: {}", figures.delivered));
    report.note(format!("  the server's peak memory: {memory}"));
    let due = plan.games as f64 * time.div_duration_f64(plan.period);
    report.require(figures.answered.0.len() as f64 >= 0.98 * due, format!("{title}: {due:.0} turns were due"));
    report.require(figures.repeated.is_empty(), format!("{title}: requests were refused: {:?}", figures.repeated));
    figures.answered
}

/// Start-up and turn latency with about `games` stored games, and with ten times as many. The two
/// databases take turns, for `time` each, so that a change in the machine's speed meets both.
pub async fn stored(stages: [Stage; 2], plan: Plan, time: Duration, games: usize) -> Result<Report> {
    let (sizes, mut report) = ([games, 10 * games], Report::default());
    for (stage, games) in stages.iter().zip(sizes) {
        fill(stage, games, &mut report).await?;
    }
    let (mut starts, mut turns) = (<[Times; 2]>::default(), <[Times; 2]>::default());
    for side in ORDER {
        let mut server = aside(|| stages[side].serve())?;
        let crowd = Crowd::gather(plan, &[&server.target]).await?;
        sleep(time).await;
        turns[side].0.extend(crowd.take_figures().answered.0);
        let ledger = crowd.disperse(&mut report).await;
        for _ in 0..STARTS {
            aside(|| server.kill())?;
            let started = Instant::now();
            aside(|| server.start())?;
            Client::new(&server.target).get("/api/health").await?.success()?;
            starts[side].0.push(started.elapsed());
        }
        ledger.audit(&server.target, &mut report).await?;
    }
    for (what, times) in [("starts until healthy", starts), ("turns", turns)] {
        (0..2).for_each(|side| report.note(format!("{what}, {} stored: {}", sizes[side], times[side])));
        let slowdown = times[1].percentile_ms(50) / times[0].percentile_ms(50);
        report.require(slowdown <= MOST_SLOWDOWN_BY_SIZE, format!("{what} took {slowdown:.2} times as long"));
    }
    Ok(report)
}

async fn fill(stage: &Stage, games: usize, report: &mut Report) -> Result<()> {
    let server = stage.serve()?;
    let hurried = Plan { games: 50, sockets: 0, period: Duration::from_millis(1) };
    let mut crowd = Crowd::gather(hurried, &[&server.target]).await?;
    while crowd.hall.ledger.lock().len() < ORIGINALS {
        crowd.all_play(1).await?;
    }
    crowd.disperse(report).await;
    drop(server);
    copy_games(&stage.store, "flag_at IS NULL", ORIGINALS, games.div_ceil(ORIGINALS))
}
