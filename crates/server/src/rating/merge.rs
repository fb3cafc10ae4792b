//! The ratings of two people who become one.

use super::count::{MOST_ATTEMPTS, take_turn_after};
use super::ledger::{Ledger, Played};
use crate::app::App;
use crate::error::{ApiResult, Busy};
use crate::storage::statement;

const AGAINST_OTHERS: &str = "SELECT number, stream, seat, kind, ended_ms, halves, opponent, opposing_level,
        opposing_rating, opposing_deviation
    FROM results WHERE person IN ($1, $2) AND (opponent IS NULL OR opponent NOT IN ($1, $2)) ORDER BY number";

/// Gives `heir` the rating that the games of both would have earned, without those between the two.
/// Their opponents keep what they won and lost.
pub(crate) async fn merge(app: &App, heir: &str, other: &str) -> ApiResult<()> {
    for _ in 0..MOST_ATTEMPTS {
        let tally = app.storage.row(statement!("SELECT revision, counted FROM tally")).await?;
        let (revision, counted) = tally.unwrap_or_default();
        let mut ledger = Ledger::default();
        for played in app.storage.rows::<Played>(statement!(AGAINST_OTHERS, heir, other)).await? {
            ledger.enter(heir, &played);
        }
        let mut statements = vec![take_turn_after(revision, counted)];
        let moving = [
            "DELETE FROM results WHERE person IN ($1, $2)",
            "DELETE FROM ratings WHERE person IN ($1, $2)",
            "UPDATE results SET opponent = $1 WHERE opponent = $2",
            "UPDATE rated_seats SET person = $1 WHERE person = $2",
            "UPDATE people SET listed = 0 WHERE id = $1 AND (SELECT listed FROM people WHERE id = $2) = 0",
            "UPDATE people SET bot = 1 WHERE id = $1 AND (SELECT bot FROM people WHERE id = $2) = 1",
        ];
        statements.extend(moving.map(|sql| statement!(sql, heir, other)).into_iter().chain(ledger.into_statements()));
        if app.storage.attempt(statements).await? {
            return Ok(());
        }
    }
    Err(Busy::Changes.into())
}
