//! Deleting a person. Their names go first, so a request that was cut off can be repeated.

use futures_util::{StreamExt, TryStreamExt, stream};

use super::places::{AT_ONCE, split};
use crate::app::App;
use crate::error::ApiResult;
use crate::rating;
use crate::secrets::Key;
use crate::storage::Standing::{Club, Over, Room, Waiting};
use crate::storage::statement;
use crate::streams::unless_gone;

/// Takes the names of these keys' places out of a stream, and out of its stored events.
pub(crate) async fn erase_names(app: &App, stream: &str, keys: &[Key]) -> ApiResult<()> {
    unless_gone(app.streams_of(stream).forget(stream, keys).await).map(drop)
}

/// Deletes a person with their keys, progress and ratings. Their games stay, without their name.
pub(crate) async fn erase(app: &App, person: &str) -> ApiResult<()> {
    // Clubs come before rooms and rooms before games, so that none hands the name on again. Within each the
    // oldest come first, so that a rematch which has just copied the name is still to come.
    let sql = "SELECT begun_ms, stream, hashes FROM places
        WHERE person = $1 AND standing >= $2 AND standing <= $3 AND (begun_ms, stream) > ($4, $5)
        ORDER BY begun_ms, stream LIMIT 512";
    for (least, most) in [(Club, Club), (Room, Room), (Waiting, Over)] {
        let mut last = (0, String::new());
        loop {
            let find = statement!(sql, person, least as i64, most as i64, last.0, last.1);
            let rows: Vec<(i64, String, String)> = app.storage.rows(find).await?;
            let Some((begun_ms, stream, _)) = rows.last() else { break };
            last = (*begun_ms, stream.clone());
            let forget = |(_, stream, hashes): (i64, String, String)| async move {
                erase_names(app, &stream, &split(&hashes)).await
            };
            stream::iter(rows).map(Ok).try_for_each_concurrent(AT_ONCE, forget).await?;
        }
    }
    delete(app, person).await
}

pub(super) async fn delete(app: &App, person: &str) -> ApiResult<()> {
    // Their opponents keep what a game that has just ended is worth.
    rating::catch_up(app).await;
    let delete = vec![
        rating::take_turn(),
        statement!("DELETE FROM people WHERE id = $1", person),
        statement!("DELETE FROM places WHERE person = $1", person).erasing(),
    ];
    Ok(app.storage.transact(delete).await?)
}

/// Deletes some people who are in no club, and have neither been seen nor played since `before_ms`, and counts them.
/// Their games then expire like anybody's.
pub(crate) async fn expire_people(app: &App, before_ms: i64) -> ApiResult<u64> {
    let sql = "SELECT id FROM people WHERE made_ms < $1
        AND NOT EXISTS (SELECT 1 FROM keys WHERE person = people.id AND used_ms >= $1)
        AND NOT EXISTS (SELECT 1 FROM places JOIN streams ON streams.id = stream
            WHERE person = people.id AND (standing = $2 OR updated_ms >= $1)) LIMIT 50";
    let idle: Vec<(String,)> = app.storage.rows(statement!(sql, before_ms, Club as i64)).await?;
    for (person,) in &idle {
        delete(app, person).await?;
    }
    Ok(idle.len() as u64)
}
