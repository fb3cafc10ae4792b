//! A maker's wait for an answer, which is also how the server knows that they are still there.

use std::time::Duration;

use tokio::runtime::Handle;
use tokio::time::{sleep, timeout};

use super::challenge::{Challenge, ChallengeState, find};
use crate::app::App;
use crate::error::{ApiResult, Code, require};
use crate::storage::{Statement, statement, wall_ms};

/// Shorter than proxies wait for an answer.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
pub(super) const BETWEEN_WAITS_MS: i64 = 10_000;
const ATTENDED_MS: i64 = LONGEST_WAIT.as_millis() as i64 + BETWEEN_WAITS_MS;
const LOOK_PERIOD: Duration = Duration::from_millis(150);
/// Allows for a slow commit, and for servers whose clocks differ.
const RECENT_MS: i64 = 10_000;
/// How long a repeated request still finds what became of a challenge.
const KEPT_MS: i64 = 24 * 3_600_000;
const CLEARING_PERIOD: Duration = Duration::from_secs(60);

pub(crate) fn start(app: &App) {
    tokio::spawn(look(app.clone()));
    tokio::spawn(clear(app.clone()));
}

async fn look(app: App) {
    let sql = "SELECT id FROM challenges WHERE state IN ('taken', 'withdrawn', 'declined') AND ends_ms > $1";
    loop {
        sleep(LOOK_PERIOD).await;
        if app.closings.receiver_count() > 0
            && let Ok(rows) = app.storage.rows::<(String,)>(statement!(sql, wall_ms() - RECENT_MS)).await
        {
            app.closings.send_replace(rows.into_iter().map(|(id,)| id).collect());
        }
    }
}

async fn clear(app: App) {
    let sql = "DELETE FROM challenges WHERE id IN (SELECT id FROM challenges
        WHERE state IN ('open', 'taken', 'withdrawn', 'declined') AND ends_ms < $1 LIMIT 1000)";
    loop {
        sleep(CLEARING_PERIOD).await;
        // After a fault the next round tries again.
        while let Ok(true) = app.storage.attempt(vec![statement!(sql, wall_ms() - KEPT_MS).required()]).await {}
    }
}

/// Gives a maker their challenge as soon as it is closed, or else after a while.
pub(super) async fn wait(app: &App, maker: &str, id: &str) -> ApiResult<Challenge> {
    let challenge = find(app, maker, id).await?;
    require(challenge.by.person.id == maker, Code::NotYourChallenge)?;
    if challenge.state != ChallengeState::Open {
        return Ok(challenge);
    }
    let mut leaving = Leaving { app: app.clone(), lapse: None };
    if challenge.live {
        let (now, until) = (wall_ms(), wall_ms() + ATTENDED_MS);
        // A later wait has another `until`, and is not ended by this one.
        let lapse = "UPDATE challenges SET ends_ms = $3 WHERE id = $1 AND state = 'open' AND ends_ms = $2";
        leaving.lapse = Some(statement!(lapse, id, until, now));
        let keep = "UPDATE challenges SET ends_ms = $2 WHERE id = $1 AND state = 'open' AND ends_ms > $3";
        if !app.storage.attempt(vec![statement!(keep, id, until, now).required()]).await? {
            return find(app, maker, id).await;
        }
    }
    let mut closings = app.closings.subscribe();
    let closed = async { drop(closings.wait_for(|closed| closed.contains(id)).await) };
    app.stopping.run_until_cancelled(timeout(LONGEST_WAIT, closed)).await;
    leaving.lapse = None;
    find(app, maker, id).await
}

/// Lets a challenge lapse if the request is dropped, as it is when its connection closes.
struct Leaving {
    app: App,
    lapse: Option<Statement>,
}

impl Drop for Leaving {
    fn drop(&mut self) {
        if let (Some(lapse), Ok(runtime)) = (self.lapse.take(), Handle::try_current()) {
            let storage = self.app.storage.clone();
            runtime.spawn(async move { storage.transact(vec![lapse]).await });
        }
    }
}
