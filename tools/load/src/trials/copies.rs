//! Filling a database with more games than a trial has time to play.

use anyhow::Result;

use crate::Store;

/// Adds `copies` copies of each of the first `count` games that meet an SQL condition. No server may be running.
pub(super) fn copy_games(store: &Store, condition: &str, count: usize, copies: usize) -> Result<()> {
    let (before, after) = match store {
        Store::Sqlite(_) => ("PRAGMA foreign_keys = OFF", "PRAGMA wal_checkpoint(TRUNCATE)"),
        Store::Postgres(_) => ("SET session_replication_role = replica", "ANALYZE; CHECKPOINT"),
    };
    let copies =
        format!("WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {copies})");
    let columns = "version, updated_ms, room, flag_at, engine_to_move, computers_alone, lasting";
    store.execute(&format!(
        "{before};
         CREATE TEMPORARY TABLE originals AS SELECT * FROM streams WHERE {condition} LIMIT {count};
         {copies} INSERT INTO streams (id, {columns}) SELECT id || n, {columns} FROM originals CROSS JOIN copies;
         {copies} INSERT INTO events
             SELECT id || n, events.version, at_ms, body FROM originals CROSS JOIN copies CROSS JOIN events WHERE stream = id;
         {copies} INSERT INTO places (stream, person, begun_ms, kind, standing, won, hashes)
             SELECT id || n, person, begun_ms, kind, standing, won, hashes
             FROM originals CROSS JOIN copies CROSS JOIN places WHERE stream = id"
    ))?;
    store.execute(after)
}
