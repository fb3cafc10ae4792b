//! Trials in which something breaks.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use tokio::time::sleep;

use super::stopwatch::Stopwatch;
use super::{Plan, aside};
use crate::client::PATIENCE;
use crate::crowd::Crowd;
use crate::{Client, Report, Stage, Store};

/// A file system with more room than this is not one to fill up.
const MOST_BALLAST: u64 = 256 << 20;
const FULL_FOR: Duration = Duration::from_secs(2);

/// `kill -9` at random moments. The server stays down for up to half a second, and for 2.5 s every 20th time.
pub async fn kills(stage: &Stage, plan: Plan, times: usize) -> Result<Report> {
    let (mut server, mut report, mut random) = (stage.serve()?, Report::default(), Rng::with_seed(9));
    let stopwatch = Stopwatch::start(&server.target).await?;
    let (started, first) = (Instant::now(), stopwatch.read().await?);
    let mut crowd = Crowd::gather(plan, &[&server.target]).await?;
    let mut down = Duration::ZERO;
    for time in 1..=times {
        crowd.all_play(1).await?;
        sleep(Duration::from_millis(random.u64(200..500))).await;
        let before = stopwatch.read().await?;
        aside(|| server.kill())?;
        let outage = Duration::from_millis(if time % 20 == 0 { 2_500 } else { random.u64(..500) });
        sleep(outage).await;
        aside(|| server.start())?;
        stopwatch.check(before, outage, &mut report).await?;
        down += outage;
    }
    let charged = stopwatch.check(first, down, &mut report).await?;
    report.require(charged > 0, "the clock did not run at all");
    let (up, charged) = (started.elapsed() - down, charged as f64 / 1e3);
    report.note(format!("{times} kills: down for {down:.1?}, up or starting for {up:.1?}; a clock lost {charged:.1}s"));
    report.note(format!("requests repeated: {:?}", crowd.take_figures().repeated));
    let ledger = crowd.disperse(&mut report).await;
    aside(|| server.start())?;
    ledger.audit(&server.target, &mut report).await?;
    Ok(report)
}

/// Two servers get rival turns for every ply, and each has half of the watchers. Meanwhile a
/// PostgreSQL is restarted, in turn after a crash and after an orderly stop.
pub async fn rivals(stage: &mut Stage, plan: Plan, restarts: usize) -> Result<Report> {
    let (mut servers, mut report) = ([stage.serve()?, stage.serve()?], Report::default());
    let mut crowd = Crowd::gather(plan, &[&servers[0].target, &servers[1].target]).await?;
    for restart in 0..restarts {
        crowd.all_play(3).await?;
        if let Store::Postgres(postgres) = &mut stage.store {
            aside(|| if restart % 2 == 0 { postgres.crash() } else { postgres.stop() })?;
            sleep(Duration::from_millis(300)).await;
            aside(|| postgres.start())?;
        }
    }
    crowd.all_play(3).await?;
    let figures = crowd.take_figures();
    report.note(format!("contested plies: {}", figures.answered));
    report.note(format!("deliveries: {}", figures.delivered));
    report.note(format!("requests repeated: {:?}", figures.repeated));
    let ledger = crowd.disperse(&mut report).await;
    // One as it is, to show that it converged, and one that knows only the database.
    aside(|| servers[1].start())?;
    for server in &servers {
        ledger.audit(&server.target, &mut report).await?;
    }
    Ok(report)
}

/// The disk fills up during play, and later has room again. With `fill`, the small file system of
/// that folder really is filled; without it, the system refuses the server's writes by a size limit.
pub async fn disk_full(stage: &Stage, plan: Plan, fill: Option<&Path>) -> Result<Report> {
    ensure!(fill.is_some() || matches!(stage.store, Store::Sqlite(_)), "PostgreSQL's disk can only be filled: --fill");
    let (mut server, mut report) = (stage.serve()?, Report::default());
    let stopwatch = Stopwatch::start(&server.target).await?;
    let mut crowd = Crowd::gather(plan, &[&server.target]).await?;

    let ballast = match fill {
        Some(folder) => Some(aside(|| ballast(folder))?),
        None => server.refuse_writes(true).map(|()| None)?,
    };
    let filled = Instant::now();
    // Files that were written ahead take turns for a while yet.
    loop {
        sleep(plan.period * 2).await;
        let figures = crowd.take_figures();
        if figures.answered.0.is_empty() && !figures.repeated.is_empty() {
            break;
        }
        ensure!(filled.elapsed() < PATIENCE, "turns are still acknowledged on a full disk");
    }
    let before = stopwatch.read().await?;
    sleep(FULL_FOR).await;
    let health = Client::new(&server.target).get("/api/health").await?;
    report.require(health.status == 503, format!("/api/health answered {} on a full disk", health.status));
    let refusals = crowd.take_figures().repeated;
    let clear = !refusals.is_empty() && refusals.keys().all(|verdict| verdict == "503 storage-full");
    report.require(clear, "the refusals do not name the cause");
    report.note(format!("while full: {refusals:?}, and from /api/health {}", health.text()));

    match ballast {
        Some(ballast) => drop(ballast),
        None => server.refuse_writes(false)?,
    }
    let freed = Instant::now();
    crowd.all_play(1).await?;
    let charged = stopwatch.check(before, FULL_FOR, &mut report).await?;
    report.note(format!(
        "a clock lost {charged} ms; every game went on within {:.0?} of the room's return",
        freed.elapsed()
    ));
    let ledger = crowd.disperse(&mut report).await;
    aside(|| server.start())?;
    ledger.audit(&server.target, &mut report).await?;
    Ok(report)
}

/// A nameless file that takes all the room there is.
fn ballast(folder: &Path) -> Result<File> {
    ensure!(free_bytes(folder)? <= MOST_BALLAST, "{} has over 256 MiB free; mount a smaller one", folder.display());
    let mut file = tempfile::tempfile_in(folder)?;
    loop {
        match file.write_all(&[1; 4096]) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::StorageFull => return Ok(file),
            Err(error) => bail!(error),
        }
    }
}

#[cfg(unix)]
fn free_bytes(folder: &Path) -> Result<u64> {
    let room = rustix::fs::statvfs(folder)?;
    Ok(room.f_bfree * room.f_frsize)
}

#[cfg(not(unix))]
fn free_bytes(_: &Path) -> Result<u64> {
    bail!("--fill needs Unix")
}
