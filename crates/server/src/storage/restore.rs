//! Puts a backup in the place of a database.

use std::fs;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::time::Duration;

use quadrille_games::Stop;
use rusqlite::{Connection, ErrorCode};
use tokio_postgres::binary_copy::BinaryCopyInWriter;
use tokio_postgres::types::{ToSql, Type};

use super::backup::{TABLES, copy_sqlite, go_on, unless_stopped};
use super::sqlite::draft::{draft_beside, keep};
use super::sqlite::{self, files};
use super::{FORMAT, StorageError, StorageResult, postgres};
use crate::{Database, Error};

/// Makes `database` hold what the file `backup` does, and loses nothing by it.
///
/// An SQLite file must not be in use; it is kept under the name that comes back. A PostgreSQL database
/// must have no games or people. Raising `stop` ends it with an error, and changes nothing.
pub fn restore(backup: &Path, database: &Database, stop: &Stop) -> Result<Option<PathBuf>, Error> {
    let runtime = crate::system::new_runtime()?;
    let restored = match database {
        Database::Sqlite(path) => restore_sqlite(backup, path, stop),
        Database::Postgres(url) => {
            runtime.block_on(unless_stopped(stop, restore_postgres(backup, url, stop))).map(|()| None)
        }
    };
    restored.map_err(|error| Error(format!("cannot restore {} to {database}: {error}", backup.display())))
}

fn read_backup(backup: &Path, draft: &Path, stop: &Stop) -> StorageResult<()> {
    let copied = copy_sqlite(backup, draft, stop);
    go_on(stop)?;
    copied.map_err(|error| StorageError::Failed(format!("the backup cannot be copied: {error}")))
}

fn restore_sqlite(backup: &Path, path: &Path, stop: &Stop) -> StorageResult<Option<PathBuf>> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    files::create_folder(&path)?;
    let draft = draft_beside(&path, |draft| read_backup(backup, draft, stop))?;
    if fs::exists(&path)? {
        refuse_to_replace(&path)?;
    }
    go_on(stop)?;
    let aside = files::spare_name(&path, "before-restore");
    for suffix in files::SUFFIXES.iter().filter(|suffix| files::beside(&path, suffix).exists()) {
        fs::rename(files::beside(&path, suffix), files::beside(&aside, suffix))?;
    }
    files::make_private(&aside);
    keep(draft, &path)?;
    Ok(aside.exists().then_some(aside))
}

/// A database that is damaged, or from a newer release, may well be what the backup is for.
fn refuse_to_replace(path: &Path) -> StorageResult<()> {
    let refuse = |reason: &str| Err(StorageError::Failed(reason.to_owned()));
    if !path.is_file() {
        return refuse("that is no file");
    }
    let connection = files::open_untouched(path)?;
    connection.busy_timeout(Duration::ZERO)?;
    let locked = connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK");
    match (locked.err().and_then(|error| error.sqlite_error_code()), sqlite::format_of(&connection)) {
        (Some(ErrorCode::DatabaseBusy), _) => refuse("a server is using it; stop that first"),
        (_, Err(foreign @ StorageError::Foreign)) => Err(foreign),
        _ => Ok(()),
    }
}

async fn restore_postgres(backup: &Path, url: &str, stop: &Stop) -> StorageResult<()> {
    let draft = draft_beside(&std::env::temp_dir().join("backup"), |draft| read_backup(backup, draft, stop))?;
    let mut source = Connection::open(&draft)?;
    sqlite::migrate(&mut source, FORMAT)?;

    let mut client = postgres::one_connection(url).await?;
    let target = client.transaction().await?;
    postgres::migrate(&target).await?;
    target.batch_execute("LOCK TABLE streams, people").await?;
    if target.query_opt("SELECT 1 FROM streams UNION ALL SELECT 1 FROM people LIMIT 1", &[]).await?.is_some() {
        return Err(StorageError::Failed("it holds games already; restore into a new, empty database".to_owned()));
    }
    for table in TABLES {
        target.batch_execute(&format!("DELETE FROM {table}")).await?;
        let select = format!("SELECT * FROM {table}");
        let types =
            Vec::from_iter(target.prepare(&select).await?.columns().iter().map(|column| column.type_().clone()));
        let sink = target.copy_in(&format!("COPY {table} FROM STDIN BINARY")).await?;
        let (mut writer, mut select) = (pin!(BinaryCopyInWriter::new(sink, &types)), source.prepare(&select)?);
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            go_on(stop)?;
            let values = types.iter().enumerate().map(|(at, kind)| value(row, at, kind));
            writer.as_mut().write_raw(values.collect::<Result<Vec<_>, _>>()?).await?;
        }
        writer.finish().await?;
    }
    Ok(target.commit().await?)
}

fn value(row: &rusqlite::Row, at: usize, kind: &Type) -> rusqlite::Result<Box<dyn ToSql + Sync>> {
    Ok(match *kind {
        Type::INT8 => Box::new(row.get::<_, Option<i64>>(at)?),
        Type::FLOAT8 => Box::new(row.get::<_, Option<f64>>(at)?),
        Type::BOOL => Box::new(row.get::<_, Option<bool>>(at)?),
        _ => Box::new(row.get::<_, Option<String>>(at)?),
    })
}
