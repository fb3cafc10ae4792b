//! Lists the positions of shown games once they are over.
//!
//! A game's rows hold for one version of its stream. So whatever changes the game, such as an erased name or a
//! player who hides it, takes it out of the explorer at once, and it comes back only as it is then.

use std::time::Duration;

use quadrille_api::game::{Occupant, Table};
use quadrille_games::PositionKey;
use quadrille_study::explore::{Score, folded_name};
use tokio::time::sleep;

use crate::app::App;
use crate::error::ApiResult;
use crate::storage::{Statement, statement, wall_ms};

const PERIOD: Duration = Duration::from_secs(1);
/// How far a pass looks back beyond the one before: a write may be slow, or from a server whose clock is behind.
const OVERLAP_MS: i64 = 60_000;
/// How often every game is looked at, for whatever was later still.
const FULL_PASS_MS: i64 = 3_600_000;
/// Later positions of a game are not listed.
const MOST_TURNS: usize = 200;
/// Stands for the rating of a game that was not rated.
pub(super) const UNRATED: i64 = -1;

/// Stands for a name, so that the index holds none.
pub(super) fn name_number(name: &str) -> u64 {
    PositionKey::of("name", folded_name(name).bytes().map(usize::from)).number()
}

/// Several servers may do this at once.
pub(crate) async fn keep_index(app: App) {
    let (mut passed_ms, mut full_ms) = (0, 0);
    loop {
        let now = wall_ms();
        let full = now - full_ms >= FULL_PASS_MS;
        // A fault has been logged, and the next pass covers the same games.
        if pass(&app, if full { None } else { Some(passed_ms - OVERLAP_MS) }).await.is_ok() {
            (passed_ms, full_ms) = (now, if full { now } else { full_ms });
        }
        sleep(PERIOD).await;
    }
}

async fn pass(app: &App, since_ms: Option<i64>) -> ApiResult<()> {
    // A rated game waits until its result is counted, which gives its players' ratings.
    let sql = "SELECT updated_ms, id, CAST(CASE
            WHEN EXISTS (SELECT 1 FROM explored_games WHERE stream = id AND explored_games.version = streams.version)
            OR EXISTS (SELECT 1 FROM rated_seats WHERE stream = id) THEN 0 ELSE 1 END AS BIGINT)
        FROM streams WHERE shown = 2 AND (updated_ms, id) > ($1, $2) ORDER BY updated_ms, id LIMIT 256";
    let mut last = (since_ms.unwrap_or(0), String::new());
    loop {
        let rows: Vec<(i64, String, i64)> = app.storage.rows(statement!(sql, last.0, last.1)).await?;
        let Some((updated_ms, id, _)) = rows.last() else { break };
        last = (*updated_ms, id.clone());
        for (updated_ms, id, _) in rows.into_iter().filter(|&(_, _, due)| due == 1) {
            // One game that cannot be read must not keep the others out.
            if let Ok(table) = app.games.load(&id).await {
                list(app, table, updated_ms).await?;
            }
        }
    }
    if since_ms.is_none() { drop_withdrawn(app).await } else { Ok(()) }
}

async fn list(app: &App, table: Table, ended_ms: i64) -> ApiResult<()> {
    let sql = "SELECT (rating - gain + opposing_rating) / 2 FROM results WHERE stream = $1 LIMIT 1";
    let rating: Option<(f64,)> = app.storage.row(statement!(sql, table.id)).await?;
    let rating = rating.map_or(UNRATED, |(rating,)| rating.max(0.0) as i64);
    let statements = app.compute_briefly(move || rows_of(&table, ended_ms, rating)).await?;
    // It fails to apply where another server was first, or the game has changed again.
    Ok(app.storage.attempt(statements).await.map(drop)?)
}

fn rows_of(table: &Table, ended_ms: i64, rating: i64) -> Vec<Statement> {
    let (id, version, score) = (&table.id, table.version(), Score::decided(table.status().winner).sign());
    let begin = "INSERT INTO explored_games SELECT id, version, CAST($3 AS TEXT) FROM streams
        WHERE id = $1 AND version = $2 AND shown = 2 ON CONFLICT DO NOTHING";
    let mut rows = vec![
        statement!("DELETE FROM explored_games WHERE stream = $1 AND version < $2", id, version),
        statement!(begin, id, version, score).required(),
    ];
    for (seat, occupant) in table.seats() {
        if let Occupant::Human { key, name, .. } = occupant {
            let name = name.as_deref().map(name_number);
            let sql = "INSERT INTO explored_seats VALUES ($1, $2, $3, $4, $5)";
            rows.push(statement!(sql, id, seat, name, key, ended_ms));
        }
    }
    let turns = table.board.keys().into_iter().zip(table.board.turns()).take(MOST_TURNS).enumerate();
    let sql = "INSERT INTO explored_turns VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING";
    rows.extend(turns.map(|(ply, (key, turn))| statement!(sql, key, ended_ms, id, ply, turn, rating)));
    rows
}

/// Deletes the rows of games that were hidden or taken up again.
async fn drop_withdrawn(app: &App) -> ApiResult<()> {
    let sql = "SELECT stream, explored_games.version, COALESCE(shown, 0) FROM explored_games CROSS JOIN streams
        WHERE id = stream AND stream > $1 ORDER BY stream LIMIT 256";
    let mut last = String::new();
    loop {
        let rows: Vec<(String, i64, i64)> = app.storage.rows(statement!(sql, last)).await?;
        let Some((stream, ..)) = rows.last() else { return Ok(()) };
        last.clone_from(stream);
        for (stream, version, _) in rows.into_iter().filter(|&(.., shown)| shown != 2) {
            let delete = statement!("DELETE FROM explored_games WHERE stream = $1 AND version = $2", stream, version);
            app.storage.transact(vec![delete]).await?;
        }
    }
}
