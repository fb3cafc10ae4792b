//! Copies of a database, as SQLite files.

use std::path::Path;
use std::pin::pin;
use std::time::Duration;

use futures_util::TryStreamExt;
use quadrille_games::Stop;
use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};
use tokio_postgres::types::Type;
use tokio_postgres::{IsolationLevel, Row};

use super::sqlite::draft::{draft_beside, keep, vacuum_into};
use super::sqlite::{self, files};
use super::{FORMAT, StorageError, StorageResult, postgres};
use crate::{Database, Error};

/// What both databases have, with the same columns in the same order. Each comes after those that it refers to.
pub(super) const TABLES: [&str; 21] = [
    "streams",
    "events",
    "play_time",
    "people",
    "keys",
    "holders",
    "places",
    "progress",
    "studies",
    "rated_seats",
    "tally",
    "results",
    "ratings",
    "challenges",
    "blocks",
    "barred",
    "explored_games",
    "explored_seats",
    "explored_turns",
    "push_key",
    "subscriptions",
];

/// Writes a database, as it stands at one moment, to an SQLite file that only its owner can read.
///
/// It is safe while servers run. The file must be new, and appears only when it is complete.
/// Raising `stop` ends it with an error, and leaves nothing behind.
pub fn backup(database: &Database, output: &Path, stop: &Stop) -> Result<(), Error> {
    let runtime = crate::system::new_runtime()?;
    let write = || {
        if output.symlink_metadata().is_ok() {
            return Err(StorageError::Failed("that file exists already".to_owned()));
        }
        let draft = draft_beside(output, |draft| match database {
            Database::Sqlite(path) => copy_sqlite(path, draft, stop),
            Database::Postgres(url) => runtime.block_on(unless_stopped(stop, copy_postgres(url, draft))),
        })?;
        go_on(stop)?;
        keep(draft, output)
    };
    write().map_err(|error| Error(format!("cannot back up {database} to {}: {error}", output.display())))
}

pub(super) fn go_on(stop: &Stop) -> StorageResult<()> {
    if stop.is_raised() { Err(StorageError::Failed("interrupted".to_owned())) } else { Ok(()) }
}

/// Does not wait for a database that is slow to answer.
pub(super) async fn unless_stopped(stop: &Stop, work: impl Future<Output = StorageResult<()>>) -> StorageResult<()> {
    let mut work = pin!(work);
    loop {
        go_on(stop)?;
        if let Ok(outcome) = tokio::time::timeout(Duration::from_millis(50), &mut work).await {
            return outcome;
        }
    }
}

fn check_format(format: usize) -> StorageResult<usize> {
    match format {
        0 => Err(StorageError::Failed("it holds no Quadrille games".to_owned())),
        1..=FORMAT => Ok(format),
        _ => Err(StorageError::Newer(format)),
    }
}

pub(super) fn copy_sqlite(path: &Path, output: &Path, stop: &Stop) -> StorageResult<()> {
    let path = std::fs::canonicalize(path)?;
    files::refuse_stale_log(&path)?;
    let (mut source, stop) = (files::open_untouched(&path)?, stop.clone());
    check_format(sqlite::format_of(&source)?)?;
    source.progress_handler(1_000, Some(move || stop.is_raised()))?;
    vacuum_into(&source, output)
}

async fn copy_postgres(url: &str, output: &Path) -> StorageResult<()> {
    let mut client = postgres::one_connection(url).await?;
    let source =
        client.build_transaction().isolation_level(IsolationLevel::RepeatableRead).read_only(true).start().await?;
    let mut copy = Connection::open(output)?;
    sqlite::migrate(&mut copy, check_format(postgres::format_of(&source).await?)?)?;
    let copy = copy.transaction()?;
    for table in TABLES {
        // An older format has fewer.
        if !copy.table_exists(None, table)? {
            continue;
        }
        copy.execute(&format!("DELETE FROM {table}"), [])?;
        let select = source.prepare(&format!("SELECT * FROM {table} ORDER BY 1, 2")).await?;
        let places = vec!["?"; select.columns().len()].join(", ");
        let mut insert = copy.prepare(&format!("INSERT INTO {table} VALUES ({places})"))?;
        let mut rows = pin!(source.query_raw(&select, [0_i64; 0]).await?);
        while let Some(row) = rows.try_next().await? {
            insert.execute(params_from_iter((0..row.len()).map(|at| value(&row, at))))?;
        }
    }
    Ok(copy.commit()?)
}

fn value(row: &Row, at: usize) -> Value {
    match *row.columns()[at].type_() {
        Type::INT8 => row.get::<_, Option<i64>>(at).into(),
        Type::FLOAT8 => row.get::<_, Option<f64>>(at).into(),
        Type::BOOL => row.get::<_, Option<bool>>(at).into(),
        _ => row.get::<_, Option<String>>(at).into(),
    }
}
