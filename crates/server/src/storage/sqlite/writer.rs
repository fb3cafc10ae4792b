//! One thread writes, and whatever waits for it shares one transaction and one sync to disk.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, TransactionBehavior, params};
use tokio::sync::{broadcast, oneshot};

use super::draft::{draft_beside, keep, vacuum_into};
use super::files::{self, Loss, Watch};
use super::{Reader, statements};
use crate::storage::*;

/// How often to look for writes by another process, and at the files.
const LOOK_PERIOD: Duration = Duration::from_millis(200);

const UNLIST: &str = "DELETE FROM places WHERE stream = ?1
    AND person NOT IN (SELECT person FROM json_each(?2) CROSS JOIN holders ON hash = value ->> 0)";
const LIST: &str = "INSERT INTO places
    SELECT ?1, person, (SELECT at_ms FROM events WHERE stream = ?1 AND version = 1), ?3, min(value ->> 1),
        iif(min(value ->> 2) = max(value ->> 2), min(value ->> 2), NULL), string_agg(hash, ' ' ORDER BY hash)
    FROM json_each(?2) CROSS JOIN holders ON hash = value ->> 0 WHERE true GROUP BY person
    ON CONFLICT DO UPDATE SET standing = excluded.standing, won = excluded.won, hashes = excluded.hashes
    WHERE (standing, won, hashes) IS NOT (excluded.standing, excluded.won, excluded.hashes)";

pub(super) enum Write {
    Append(Vec<Append>),
    Beat { was_up: bool },
    Expire { before: i64 },
    DeleteRoom(String),
    Statements(Vec<Statement>),
}

/// What a write gives back: the play time or the count of expired streams, and the streams of a deleted room.
#[derive(Clone, Default)]
pub(super) struct Written {
    pub number: i64,
    pub deleted: Vec<String>,
    /// Whether it removed something that is not to stay in the log.
    pub erased: bool,
}

pub(super) type Job = (Write, oneshot::Sender<StorageResult<Written>>);

pub(super) struct Writer {
    pub connection: Connection,
    pub watch: Watch,
    pub reader: Arc<Reader>,
    pub news: broadcast::Sender<Change>,
}

impl Writer {
    pub fn run(mut self, waiting: mpsc::Receiver<Job>) {
        // This number moves only when another connection commits.
        let foreign_writes =
            |connection: &Connection| connection.query_row("PRAGMA data_version", [], |row| row.get(0)).ok();
        let (mut seen, mut looked): (Option<i64>, _) = (foreign_writes(&self.connection), Instant::now());
        loop {
            match waiting.recv_timeout(LOOK_PERIOD) {
                Ok(first) => {
                    self.write_group([first].into_iter().chain(waiting.try_iter()).take(LARGEST_GROUP).collect())
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if looked.elapsed() >= LOOK_PERIOD {
                looked = Instant::now();
                let now = foreign_writes(&self.connection);
                if self.look_at_files().is_ok() && std::mem::replace(&mut seen, now) != now {
                    let _ = self.news.send(Change::Unknown);
                }
            }
        }
        // The last connection to close folds the log into the file, which must not happen to another file.
        let is_another = matches!(self.look_at_files(), Err(Loss::File | Loss::Overwritten));
        for connection in [&self.connection, &self.reader.connection.blocking_lock()] {
            let _ = connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, is_another);
        }
    }

    /// While the files are not ours, nothing is read or written.
    fn look_at_files(&mut self) -> Result<(), Loss> {
        let loss = self.watch.check(&self.connection).err();
        let known = std::mem::replace(&mut *self.reader.loss.lock(), loss);
        if let (None, Some(loss)) = (known, loss) {
            let path = self.watch.path.display();
            tracing::error!("the database {path} is lost: {loss}. Nothing can be played until the server is restarted");
            if loss != Loss::Overwritten {
                self.rescue();
            }
        }
        loss.map_or(Ok(()), Err)
    }

    /// A file without a name can still be read through the connection that has it open.
    fn rescue(&self) {
        let copy = files::spare_name(&self.watch.path, "rescued");
        let draft = || draft_beside(&copy, |draft| vacuum_into(&self.connection, draft));
        match files::create_folder(&copy).map_err(StorageError::from).and_then(|()| keep(draft()?, &copy)) {
            Ok(()) => tracing::error!("its games are saved in {}, for `quadrille restore`", copy.display()),
            Err(error) => tracing::error!("its games cannot be saved in {}: {error}", copy.display()),
        }
    }

    fn write_group(&mut self, group: Vec<Job>) {
        let results = self.commit_group(&group).unwrap_or_else(|error| vec![Err(error); group.len()]);
        if results.iter().flatten().any(|written| written.erased) {
            let _ = self.empty_log();
        }
        for ((write, reply), result) in group.into_iter().zip(results) {
            let stored = result.is_ok();
            let _ = reply.send(result);
            if let (Write::Append(appends), true) = (write, stored) {
                for append in appends {
                    let _ = self.news.send(Change::Stream(append.stream.clone(), append.version()));
                }
            }
        }
    }

    /// Folds the log into the file, so that no old page stays in it. It does not wait for a backup to end.
    fn empty_log(&self) -> rusqlite::Result<()> {
        self.connection.busy_timeout(LOOK_PERIOD)?;
        let emptied = self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()));
        self.connection.busy_timeout(PATIENCE).and(emptied)
    }

    /// A conflict undoes one job; any other error, all of them.
    fn commit_group(&mut self, group: &[Job]) -> StorageResult<Vec<StorageResult<Written>>> {
        let mut transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        self.watch.stamp(&transaction)?;
        let mut results = Vec::new();
        for (write, _) in group {
            let savepoint = transaction.savepoint()?;
            let result = perform(&savepoint, write);
            match result {
                Ok(_) => savepoint.commit()?,
                Err(StorageError::Conflict) => savepoint.finish()?,
                Err(error) => return Err(error),
            }
            results.push(result);
        }
        transaction.commit()?;
        self.look_at_files()?;
        Ok(results)
    }
}

fn perform(connection: &Connection, write: &Write) -> StorageResult<Written> {
    let mut written = Written::default();
    match write {
        Write::Append(appends) => appends.iter().try_for_each(|append| insert(connection, append))?,
        Write::Beat { was_up } => {
            let mut beat = connection.prepare_cached(
                "UPDATE play_time SET now_ms = now_ms + iif(?1 AND ?2 - beat_ms BETWEEN 0 AND ?3, ?2 - beat_ms, 0),
                 beat_ms = ?2 RETURNING now_ms",
            )?;
            written.number = beat.query_one(params![was_up, wall_ms(), LONGEST_BEAT_MS], |row| row.get(0))?;
        }
        Write::Expire { before } => written.number = connection.execute(EXPIRE, [before])? as i64,
        Write::DeleteRoom(room) => {
            let mut delete = connection.prepare(DELETE_ROOM)?;
            written.deleted = delete.query_map([room], |row| row.get(0))?.collect::<Result<_, _>>()?;
            written.erased = !written.deleted.is_empty();
        }
        Write::Statements(all) => {
            all.iter().try_for_each(|statement| statements::execute(connection, statement))?;
            written.erased = all.iter().any(|statement| statement.erases);
        }
    }
    Ok(written)
}

fn insert(connection: &Connection, append: &Append) -> StorageResult<()> {
    let Append { stream, after, at_ms, agenda, .. } = append;
    let Agenda { room, flag_at, engine_to_move, computers_alone, lasting, .. } = agenda;
    let mut head = connection.prepare_cached(match after {
        0 => "INSERT INTO streams SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?8, ?9, ?10 WHERE ?7 = 0 ON CONFLICT DO NOTHING",
        _ => {
            "UPDATE streams SET version = ?2, updated_ms = ?3, flag_at = ?5, engine_to_move = ?6, computers_alone = ?8,
              lasting = ?9, shown = ?10 WHERE id = ?1 AND version = ?7"
        }
    })?;
    let (version, shown) = (append.version(), agenda.shown.map(|shown| shown as i64));
    let row = params![stream, version, at_ms, room, flag_at, engine_to_move, after, computers_alone, lasting, shown];
    if head.execute(row)? == 0 {
        return Err(StorageError::Conflict);
    }
    let mut insert = connection.prepare_cached("INSERT INTO events VALUES (?1, ?2, ?3, ?4)")?;
    for (version, body) in (after + 1..).zip(&append.events) {
        insert.execute(params![stream, version, at_ms, body])?;
    }
    let places = agenda.places_json();
    connection.prepare_cached(UNLIST)?.execute(params![stream, places])?;
    connection.prepare_cached(LIST)?.execute(params![stream, places, agenda.kind])?;
    append.statements.iter().try_for_each(|statement| statements::execute(connection, statement))
}
