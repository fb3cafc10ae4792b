//! The database's file and its write-ahead log: who may read them, and whether they still belong together.
//!
//! SQLite writes on into a file that was deleted, and applies a log to whatever file has its name. So every
//! commit counts itself in `stamp`, from a random start, and notes the count that has been folded into the
//! file. A file belongs to a log only if its own count lies between those two.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};

use super::APPLICATION_ID;
use crate::storage::{StorageError, StorageResult};

/// Of the file, its log and the log's index.
pub const SUFFIXES: [&str; 3] = ["", "-wal", "-shm"];

pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The first of `PATH.WORD-1`, `PATH.WORD-2`, … that is free.
pub fn spare_name(path: &Path, word: &str) -> PathBuf {
    let mut names = (1..).map(|number| beside(path, &format!(".{word}-{number}")));
    let is_free = |name: &PathBuf| SUFFIXES.iter().all(|suffix| beside(name, suffix).symlink_metadata().is_err());
    names.find(is_free).expect("numbers do not run out")
}

/// Makes the folders that are missing, for their owner alone.
pub fn create_folder(path: &Path) -> io::Result<()> {
    let mut folder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(path.parent().unwrap_or(Path::new("")))
}

/// Makes the file if it is missing, for its owner alone; SQLite gives the log the same rights. The path
/// that comes back has no links, and is never taken for `:memory:` or a URI, which would keep nothing.
pub fn create(path: &Path) -> io::Result<PathBuf> {
    if !fs::exists(path)? {
        create_folder(path)?;
        let mut file = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
        file.create(true).append(true).open(path)?;
    }
    fs::canonicalize(path)
}

/// Takes files that anybody can read back for their owner. Those shared with only a group were meant to be.
pub fn make_private(path: &Path) {
    #[cfg(unix)]
    for file in SUFFIXES.map(|suffix| beside(path, suffix)) {
        use std::os::unix::fs::PermissionsExt;
        if fs::metadata(&file).is_ok_and(|found| found.permissions().mode() & 0o007 != 0)
            && let Err(error) = fs::set_permissions(&file, fs::Permissions::from_mode(0o600))
        {
            tracing::warn!("anybody on this computer can read {}: {error}", file.display());
        }
    }
    #[cfg(not(unix))]
    let _ = path;
}

/// Opens a database that exists. Closing it will not fold a log that is there now into it.
pub fn open_untouched(path: &Path) -> StorageResult<Connection> {
    let has_log = fs::exists(beside(path, "-wal"))?;
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
    Ok(connection)
}

/// Refuses a file that was put under the log of another.
pub fn refuse_stale_log(path: &Path) -> StorageResult<()> {
    let log = beside(path, "-wal");
    if !fs::metadata(&log).is_ok_and(|log| log.len() > 0) {
        return Ok(());
    }
    let verdict = match Stamp::read(&open_untouched(path)?) {
        Ok(Stamp { folded: Some(_), .. }) => count_in_file(&open_untouched(path)?, path).is_ok(),
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => return Err(error.into()),
        // The log has spoilt what the file alone can tell.
        Err(_) if Stamp::read_without_log(path).is_ok() => false,
        // Without a stamp, it can still be told that a backup has never had a log.
        _ => {
            let mut header = [0; 19];
            File::open(path)?.read_exact(&mut header).is_err() || header[18] != 1
        }
    };
    let message = format!(
        "{} is the log of another database, which this file has replaced, and would corrupt it. Nothing was changed. \
         Move the log away to use this file as it is, or put a backup in place with `quadrille restore`",
        log.display()
    );
    verdict.then_some(()).ok_or(StorageError::Failed(message))
}

struct Stamp {
    commits: i64,
    /// `None` until the file itself has a stamp.
    folded: Option<i64>,
}

impl Stamp {
    fn read(connection: &Connection) -> rusqlite::Result<Stamp> {
        let mut query = connection.prepare_cached("SELECT commits, folded FROM stamp")?;
        query.query_one([], |row| Ok(Stamp { commits: row.get(0)?, folded: row.get(1)? }))
    }

    /// SQLite does the reading, since closing a handle of our own would drop its locks on the file.
    fn read_without_log(path: &Path) -> rusqlite::Result<Stamp> {
        let name = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        let file = Connection::open_with_flags(format!("file:{name}?immutable=1"), flags)?;
        // Halfway through a checkpoint, the file is shorter than its first page says.
        file.set_db_config(DbConfig::SQLITE_DBCONFIG_WRITABLE_SCHEMA, true)?;
        Stamp::read(&file)
    }
}

/// Gives a copy a count of its own, so that no log of the original fits it.
pub fn stamp_anew(copy: &Connection) -> rusqlite::Result<()> {
    copy.execute("UPDATE stamp SET commits = ?1, folded = ?1", [(crate::secrets::random_number() >> 2) as i64])
        .map(drop)
}

/// The count in the file itself, unless that does not belong to the log.
fn count_in_file(connection: &Connection, path: &Path) -> Result<Option<i64>, Loss> {
    // In this order, because another server may be writing.
    match (
        Stamp::read(connection),
        Stamp::read_without_log(path).ok().map(|stamp| stamp.commits),
        Stamp::read(connection),
    ) {
        (Ok(Stamp { folded: None, .. }), count, _) => Ok(count),
        (Ok(Stamp { folded: Some(least), .. }), Some(count), Ok(now)) if (least..=now.commits).contains(&count) => {
            Ok(Some(count))
        }
        _ => Err(Loss::Overwritten),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Loss {
    #[error("its file was deleted, moved or replaced")]
    File,
    #[error("its log was deleted, moved or replaced")]
    Log,
    #[error("its file was overwritten")]
    Overwritten,
}

impl From<Loss> for StorageError {
    fn from(loss: Loss) -> StorageError {
        StorageError::Failed(loss.to_string())
    }
}

/// Looks after the files of an open database.
pub struct Watch {
    pub path: PathBuf,
    opened: [Option<Identity>; 3],
    /// The file's time and size when it was last read, and its count then.
    last_read: Option<((SystemTime, u64), Option<i64>)>,
}

type Identity = (u64, u64);

/// Elsewhere than on Unix, a file that is open cannot lose its name.
fn identities(path: &Path) -> [Option<Identity>; 3] {
    #[cfg(unix)]
    let identity =
        |file: fs::Metadata| (std::os::unix::fs::MetadataExt::dev(&file), std::os::unix::fs::MetadataExt::ino(&file));
    #[cfg(not(unix))]
    let identity = |_| (0, 0);
    SUFFIXES.map(|suffix| fs::metadata(beside(path, suffix)).ok().map(identity))
}

impl Watch {
    pub fn new(connection: &Connection, path: PathBuf) -> StorageResult<Watch> {
        let mut watch = Watch { opened: identities(&path), path, last_read: None };
        if Stamp::read(connection)?.folded.is_none() {
            connection.query_row("PRAGMA wal_checkpoint(FULL)", [], |_| Ok(()))?;
            let transaction = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
            watch.stamp(&transaction)?;
            transaction.commit()?;
        }
        Ok(watch)
    }

    /// Whether a restart would find what this connection has committed. Gives the count in the file.
    pub fn check(&mut self, connection: &Connection) -> Result<Option<i64>, Loss> {
        let found = identities(&self.path);
        if found[0] != self.opened[0] {
            return Err(Loss::File);
        }
        let file =
            fs::metadata(&self.path).and_then(|file| Ok((file.modified()?, file.len()))).map_err(|_| Loss::File)?;
        let count = match self.last_read {
            Some((unchanged, count)) if unchanged == file => count,
            _ => count_in_file(connection, &self.path)?,
        };
        self.last_read = Some((file, count));
        if found == self.opened { Ok(count) } else { Err(Loss::Log) }
    }

    /// Counts the transaction under way.
    pub fn stamp(&mut self, connection: &Connection) -> StorageResult<()> {
        let folded = self.check(connection)?;
        connection.prepare_cached("UPDATE stamp SET commits = commits + 1, folded = ?1")?.execute([folded])?;
        // This puts the first page in the log too, so that the log's stamp is found whatever file lies under it.
        Ok(connection.pragma_update(None, "application_id", APPLICATION_ID)?)
    }
}
