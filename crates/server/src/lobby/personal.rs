//! What the lobby has about a person, for their download and for making one of two. Deleting them cascades.

use serde_json::{Value, json};

use super::blocks::{MOST_BLOCKS, blocked_by};
use super::challenge::own;
use crate::app::App;
use crate::error::ApiResult;
use crate::storage::{Statement, statement};

pub(crate) async fn about(app: &App, person: &str) -> ApiResult<Value> {
    let barred = app.storage.row::<(i64,)>(statement!("SELECT made_ms FROM barred WHERE person = $1", person)).await?;
    Ok(json!({
        "challenges": own(app, person, u32::MAX as usize).await?,
        "blocked": blocked_by(app, person).await?,
        "barred_ms": barred.map(|(since,)| since),
    }))
}

/// Blocks, in both directions, and a bar pass to the heir. Open challenges end with `other`.
pub(crate) fn merging(heir: &str, other: &str) -> Vec<Statement> {
    let blocks = "INSERT INTO blocks SELECT $1, blocked, made_ms FROM blocks WHERE person = $2 AND blocked <> $1
        AND (SELECT count(*) FROM blocks WHERE person = $1) < $3 ON CONFLICT DO NOTHING";
    let blockers = "INSERT INTO blocks SELECT person, $1, made_ms FROM blocks WHERE blocked = $2 AND person <> $1
        ON CONFLICT DO NOTHING";
    let bar = "INSERT INTO barred SELECT $1, made_ms FROM barred WHERE person = $2 ON CONFLICT DO NOTHING";
    vec![statement!(blocks, heir, other, MOST_BLOCKS), statement!(blockers, heir, other), statement!(bar, heir, other)]
}
