//! What a server does unasked. All of it is safe for several servers to do at once.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::broadcast::{self, error::RecvError};
use tokio::time::sleep;

use crate::app::App;
use crate::error::ApiResult;
use crate::storage::{Change, StorageResult, wall_ms};
use crate::{club, game, person};

const SWEEP_PERIOD: Duration = Duration::from_millis(250);
const RETRY_PERIOD: Duration = Duration::from_millis(500);
/// A computer's turn that has waited this long may have lost its server.
const ORPHANED_AFTER_MS: i64 = 5_000;
const FAR_OFF_MS: i64 = 3_600_000;
const AT_ONCE: usize = 16;

pub(crate) fn start(app: &App) {
    tokio::spawn(follow(app.clone(), app.storage.changes()));
    tokio::spawn(sweep(app.clone()));
    tokio::spawn(game::keep_presence(app.clone()));
    tokio::spawn(game::keep_delays(app.clone()));
    tokio::spawn(crate::rating::keep_counting(app.clone()));
    tokio::spawn(forget(app.clone()));
    tokio::spawn(crate::explorer::keep_index(app.clone()));
    tokio::spawn(clear_imports(app.clone()));
    crate::lobby::start(app);
    if let Some(age) = app.config.expire_after {
        tokio::spawn(expire(app.clone(), age));
    }
}

/// Brings watched games and rooms up to date with what others have written.
async fn follow(app: App, mut changes: broadcast::Receiver<Change>) {
    let mut behind: HashMap<String, u32> = HashMap::new();
    loop {
        while behind.is_empty() || !changes.is_empty() {
            match changes.recv().await {
                Ok(Change::Stream(id, version)) => {
                    let wanted = behind.entry(id).or_default();
                    *wanted = version.max(*wanted);
                }
                Ok(Change::Unknown) | Err(RecvError::Lagged(_)) => {
                    behind.extend(app.games.in_use().into_iter().chain(app.rooms.in_use()).map(|id| (id, u32::MAX)));
                }
                Err(RecvError::Closed) => return,
            }
        }
        let app = &app;
        let attempts = stream::iter(behind).map(|(id, version)| async move {
            let done = app.games.catch_up(&id, version).await && app.rooms.catch_up(&id, version).await;
            (!done).then_some((id, version))
        });
        behind = attempts.buffer_unordered(AT_ONCE).filter_map(std::future::ready).collect().await;
        if !behind.is_empty() {
            sleep(RETRY_PERIOD).await;
        }
    }
}

/// Keeps play time moving, calls time, and takes up the computers' turns that nobody is playing.
async fn sweep(app: App) {
    let started = wall_ms();
    let mut failing = false;
    loop {
        let outcome = sweep_once(&app, started.max(wall_ms() - ORPHANED_AFTER_MS)).await;
        match &outcome {
            Err(error) if !failing => tracing::warn!("storage: {error}"),
            Ok(()) if failing => tracing::info!("storage is back"),
            _ => {}
        }
        failing = outcome.is_err();
        if failing {
            app.play_time.interrupt();
        }
        sleep(SWEEP_PERIOD).await;
    }
}

async fn sweep_once(app: &App, orphaned_before: i64) -> StorageResult<()> {
    let due = app.storage.due(orphaned_before).await?;
    for id in &due.engines {
        game::wake_computers(app, id);
    }
    due.exhibitions
        .iter()
        .filter(|id| game::wake_computers(app, id))
        .take(app.thinking.room_for_backlog())
        .for_each(drop);
    let Some(&(_, soonest)) = due.clocks.first() else { return Ok(()) };
    // Games over days need only keep play time moving, which takes fewer writes.
    if soonest - app.play_time.now().await? > FAR_OFF_MS {
        return Ok(());
    }
    let now = app.play_time.read_within(SWEEP_PERIOD / 2).await?;
    let fallen = due.clocks.into_iter().filter(|&(_, flag_at)| flag_at <= now);
    let call_time = |(id, _): (String, i64)| async move {
        if let Ok(live) = app.games.fresh(&id).await {
            let _ = game::act(app, &live, |_, _| Ok(Vec::new())).await;
        }
    };
    stream::iter(fallen).for_each_concurrent(AT_ONCE, call_time).await;
    Ok(())
}

async fn forget(app: App) {
    loop {
        sleep(Duration::from_secs(60)).await;
        app.games.forget_idle();
        app.rooms.forget_idle();
        app.clubs.forget_idle();
        app.engines.forget_idle();
        for rate in [&app.requests, &app.new_games, &app.new_keys, &app.codes, &app.club_imports] {
            rate.forget_idle();
        }
    }
}

async fn clear_imports(app: App) {
    loop {
        // A fault has been logged, and the next round tries again.
        let _ = club::clear_abandoned_imports(&app).await;
        sleep(Duration::from_secs(600)).await;
    }
}

async fn expire(app: App, age: Duration) {
    let age_ms = i64::try_from(age.as_millis()).unwrap_or(i64::MAX);
    loop {
        match expire_some(&app, wall_ms() - age_ms).await {
            Ok(0) => sleep(Duration::from_secs(3600)).await,
            Ok(count) => tracing::info!("{count} people, games and rooms expired"),
            Err(error) => {
                tracing::warn!("cannot expire old games: {}", error.code());
                sleep(Duration::from_secs(60)).await;
            }
        }
    }
}

async fn expire_some(app: &App, before_ms: i64) -> ApiResult<u64> {
    Ok(person::expire_people(app, before_ms).await? + app.storage.expire(before_ms).await?)
}
