//! An SQLite file, with one connection that reads and one that writes.

pub(super) mod draft;
pub(super) mod files;
mod statements;
mod writer;

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use async_trait::async_trait;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, TransactionBehavior, ffi, params};
use tokio::sync::{Mutex, broadcast, oneshot};

use self::files::{Loss, Watch};
use self::writer::{Job, Write, Writer, Written};
use super::*;

const MIGRATIONS: [&str; FORMAT] = [
    include_str!("../migrations/sqlite-1.sql"),
    include_str!("../migrations/sqlite-2.sql"),
    include_str!("../migrations/sqlite-3.sql"),
    include_str!("../migrations/sqlite-4.sql"),
];
/// Marks the file as ours.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Quad");

pub(super) struct Sqlite {
    reader: Arc<Reader>,
    writer: Option<(mpsc::SyncSender<Job>, JoinHandle<()>)>,
    changes: broadcast::Sender<Change>,
}

struct Reader {
    connection: Arc<Mutex<Connection>>,
    /// What the writer has found wrong with the files.
    loss: parking_lot::Mutex<Option<Loss>>,
}

impl Sqlite {
    pub fn open(path: &Path) -> StorageResult<Sqlite> {
        let path = files::create(path)?;
        files::refuse_stale_log(&path)?;
        let mut connection = files::open_untouched(&path)?;
        pending(&MIGRATIONS, format_of(&connection)?)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        files::make_private(&path);
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
             PRAGMA secure_delete = ON",
        )?;
        migrate(&mut connection, FORMAT)?;
        let reading = Connection::open(&path)?;
        // It opens the log at its first read, and by then the name could be another's.
        format_of(&reading)?;
        for connection in [&connection, &reading] {
            connection.set_prepared_statement_cache_capacity(128);
        }
        let reader = Arc::new(Reader { connection: Arc::new(Mutex::new(reading)), loss: Default::default() });
        let (watch, changes) = (Watch::new(&connection, path)?, broadcast::Sender::new(CHANGES_KEPT));
        let writer = Writer { connection, watch, reader: reader.clone(), news: changes.clone() };
        let (jobs, waiting) = mpsc::sync_channel(MOST_WAITING);
        let thread = std::thread::Builder::new().name("sqlite".into()).spawn(move || writer.run(waiting))?;
        Ok(Sqlite { reader, writer: Some((jobs, thread)), changes })
    }

    async fn write(&self, write: Write) -> StorageResult<Written> {
        let (reply, answer) = oneshot::channel();
        let sent = self.writer.as_ref().and_then(|(jobs, _)| jobs.try_send((write, reply)).ok());
        sent.ok_or(StorageError::Overloaded)?;
        answer.await.map_err(|_| StorageError::WriterStopped)?
    }

    async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> StorageResult<T> {
        if let Some(loss) = *self.reader.loss.lock() {
            return Err(loss.into());
        }
        let reader = self.reader.connection.clone().lock_owned().await;
        let rows = tokio::task::spawn_blocking(move || query(&reader)).await;
        Ok(rows.map_err(|error| StorageError::Failed(error.to_string()))??)
    }
}

impl Drop for Sqlite {
    /// Waits for the writer, which closes the files in good order.
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.writer.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

#[async_trait]
impl Storage for Sqlite {
    async fn append(&self, appends: Vec<Append>) -> StorageResult<()> {
        self.write(Write::Append(appends)).await.map(drop)
    }

    async fn read(&self, stream: &str, after: u32) -> StorageResult<Vec<StoredEvent>> {
        let stream = stream.to_owned();
        let event = |row: &rusqlite::Row| Ok(StoredEvent { at_ms: row.get(0)?, body: row.get(1)? });
        self.query(move |reader| reader.prepare_cached(READ)?.query_map(params![stream, after], event)?.collect()).await
    }

    fn changes(&self) -> broadcast::Receiver<Change> {
        self.changes.subscribe()
    }

    async fn beat(&self, was_up: bool) -> StorageResult<i64> {
        Ok(self.write(Write::Beat { was_up }).await?.number)
    }

    async fn due(&self, engines_before: i64) -> StorageResult<Due> {
        self.query(move |reader| {
            let (mut engines, mut clocks) = (reader.prepare_cached(ENGINES_DUE)?, reader.prepare_cached(CLOCKS_DUE)?);
            let mut games = |alone: bool| -> rusqlite::Result<_> {
                engines.query_map(params![alone, engines_before], |row| row.get(0))?.collect()
            };
            let clocks = clocks.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
            Ok(Due { engines: games(false)?, exhibitions: games(true)?, clocks })
        })
        .await
    }

    async fn expire(&self, before: i64) -> StorageResult<u64> {
        Ok(self.write(Write::Expire { before }).await?.number as u64)
    }

    async fn delete_room(&self, room: &str) -> StorageResult<Vec<String>> {
        Ok(self.write(Write::DeleteRoom(room.to_owned())).await?.deleted)
    }

    async fn select(&self, statement: Statement) -> StorageResult<Vec<Vec<serde_json::Value>>> {
        self.query(move |reader| statements::select(reader, &statement)).await
    }

    async fn transact(&self, statements: Vec<Statement>) -> StorageResult<()> {
        self.write(Write::Statements(statements)).await.map(drop)
    }
}

/// 0 for an empty database. Another program's is refused.
pub(super) fn format_of(connection: &Connection) -> StorageResult<usize> {
    let (application, format, tables): (i32, u32, u32) = connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    if application != APPLICATION_ID && (tables, format) != (0, 0) {
        return Err(StorageError::Foreign);
    }
    Ok(format as usize)
}

/// Brings a database up to `format`.
pub(super) fn migrate(connection: &mut Connection, format: usize) -> StorageResult<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let found = format_of(&transaction)?;
    for (reached, migration) in (found + 1..=format).zip(pending(&MIGRATIONS, found)?) {
        transaction.execute_batch(migration)?;
        transaction
            .execute_batch(&format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {reached}"))?;
    }
    Ok(transaction.commit()?)
}

impl From<rusqlite::Error> for StorageError {
    fn from(error: rusqlite::Error) -> StorageError {
        match error.sqlite_error().map(|error| error.extended_code.get()) {
            // A quota or a limit on file size is reported as a failed write.
            Some(ffi::SQLITE_FULL | ffi::SQLITE_IOERR_WRITE | ffi::SQLITE_IOERR_SHMSIZE) => StorageError::Full,
            _ => StorageError::Failed(error.to_string()),
        }
    }
}
