use std::fs::File;
use std::path::Path;
use std::pin::pin;

use futures_util::TryStreamExt;
use rusqlite::{Connection, OpenFlags, params};
use tokio_postgres::{IsolationLevel, Row};

use super::{FORMAT, StorageError, StorageResult, postgres, sqlite};
use crate::{Database, Error};

/// Writes a database, as it stands at one moment, to an SQLite file that a server can use.
///
/// It is safe while servers run. The file must be new, and appears only when it is complete.
pub fn backup(database: &Database, output: &Path) -> Result<(), Error> {
    let runtime = crate::server::new_runtime()?;
    let write = || -> StorageResult<()> {
        if output.symlink_metadata().is_ok() {
            return Err(StorageError::Failed("that file exists already".to_owned()));
        }
        let output = std::path::absolute(output)?;
        let partial = tempfile::NamedTempFile::new_in(output.parent().unwrap_or(&output))?.into_temp_path();
        match database {
            Database::Sqlite(path) => copy_sqlite(path, &partial)?,
            Database::Postgres(url) => runtime.block_on(copy_postgres(url, &partial))?,
        }
        File::options().write(true).open(&partial)?.sync_all()?;
        Ok(partial.persist_noclobber(output).map_err(|failure| failure.error)?)
    };
    write().map_err(|error| Error(format!("cannot back up {database} to {}: {error}", output.display())))
}

fn check_format(format: usize) -> StorageResult<()> {
    match format {
        0 => Err(StorageError::Failed("it holds no Quadrille games".to_owned())),
        1..=FORMAT => Ok(()),
        _ => Err(StorageError::Newer(format)),
    }
}

fn copy_sqlite(path: &Path, output: &Path) -> StorageResult<()> {
    let source = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    sqlite::refuse_untouched(&source, path)?;
    check_format(sqlite::format_of(&source)?)?;
    let output = output.to_str().ok_or_else(|| StorageError::Failed("the folder's name is not UTF-8".to_owned()))?;
    source.execute("VACUUM INTO ?1", [output])?;
    Ok(())
}

async fn copy_postgres(url: &str, output: &Path) -> StorageResult<()> {
    let mut client = postgres::connect(url)?.1.get().await?;
    let source =
        client.build_transaction().isolation_level(IsolationLevel::RepeatableRead).read_only(true).start().await?;
    check_format(postgres::format_of(&source).await?)?;
    let mut copy = Connection::open(output)?;
    sqlite::migrate(&mut copy)?;
    let copy = copy.transaction()?;
    let (number, text) =
        (|row: &Row, at| row.get::<_, Option<i64>>(at), |row: &Row, at| row.get::<_, Option<String>>(at));

    let mut streams = pin!(source.query_raw("SELECT * FROM streams", [0_i64; 0]).await?);
    while let Some(row) = &streams.try_next().await? {
        let row =
            params![text(row, 0), number(row, 1), number(row, 2), text(row, 3), number(row, 4), row.get::<_, bool>(5)];
        copy.prepare_cached("INSERT INTO streams VALUES (?, ?, ?, ?, ?, ?)")?.execute(row)?;
    }
    let mut events = pin!(source.query_raw("SELECT * FROM events ORDER BY stream, version", [0_i64; 0]).await?);
    while let Some(row) = &events.try_next().await? {
        let row = params![text(row, 0), number(row, 1), number(row, 2), text(row, 3)];
        copy.prepare_cached("INSERT INTO events VALUES (?, ?, ?, ?)")?.execute(row)?;
    }
    let now: i64 = source.query_one("SELECT now_ms FROM play_time", &[]).await?.get(0);
    copy.execute("UPDATE play_time SET now_ms = ?", [now])?;
    Ok(copy.commit()?)
}
