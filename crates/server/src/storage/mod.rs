//! Streams of numbered events, and who has a place in them, in SQLite or PostgreSQL. Storage knows nothing of games.

mod backup;
mod postgres;
mod restore;
mod sqlite;
mod statement;

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use async_trait::async_trait;
pub use backup::backup;
pub use restore::restore;
pub(crate) use statement::{Flag, Statement, statement};
use tokio::sync::broadcast;

use crate::error::{ApiError, Code};
use crate::secrets::Key;
use crate::{Database, Error};

/// The number of migrations. Raise it for any change to the tables or to the events' JSON that
/// an older release could not read, and freeze a database of the new format under `tests/frozen`.
const FORMAT: usize = 4;
/// A longer wait between two beats of play time was an outage.
const LONGEST_BEAT_MS: i64 = 2_000;
/// A database that takes longer than this over anything is taken to be gone.
const PATIENCE: Duration = Duration::from_secs(5);
const CHANGES_KEPT: usize = 4_096;
/// Writes in the queue, and in one transaction.
const MOST_WAITING: usize = 8_192;
const LARGEST_GROUP: usize = 512;

// These mean the same to both databases.
const READ: &str = "SELECT at_ms, body FROM events WHERE stream = $1 AND version > $2 ORDER BY version";
const ENGINES_DUE: &str = "SELECT id FROM streams WHERE engine_to_move AND computers_alone = $1 AND updated_ms <= $2 ORDER BY updated_ms LIMIT 256";
const CLOCKS_DUE: &str = "
    SELECT * FROM (SELECT id, flag_at FROM streams WHERE flag_at IS NOT NULL ORDER BY flag_at LIMIT 1) AS soonest
    UNION SELECT * FROM (SELECT id, flag_at FROM streams WHERE flag_at <= (SELECT now_ms + 2000 FROM play_time)
        ORDER BY flag_at LIMIT 256) AS falling ORDER BY 2";
const DELETE_ROOM: &str = "DELETE FROM streams WHERE room = $1 RETURNING id";
const EXPIRE: &str = "DELETE FROM streams WHERE updated_ms < $1 AND id IN (
    SELECT id FROM streams AS old WHERE updated_ms < $1 AND NOT lasting
    AND NOT EXISTS (SELECT 1 FROM places WHERE stream = old.id)
    AND NOT EXISTS (SELECT 1 FROM streams AS kin WHERE kin.room = old.room AND (kin.updated_ms >= $1 OR kin.lasting))
    AND NOT EXISTS (SELECT 1 FROM streams AS kin JOIN places ON stream = kin.id WHERE kin.room = old.room) LIMIT 200)";

pub(crate) type StorageResult<T> = Result<T, StorageError>;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StorageError {
    #[error("the stream is not at the version expected")]
    Conflict,
    #[error("the disk is full, or refuses writes")]
    Full,
    #[error("it has format {0}, from a newer Quadrille; this one reads formats up to {FORMAT}, and changed nothing")]
    Newer(usize),
    #[error("it belongs to another program")]
    Foreign,
    #[error("too many writes are waiting")]
    Overloaded,
    #[error("the writer has stopped")]
    WriterStopped,
    /// A write that fails like this may yet have been stored.
    #[error("{0}")]
    Failed(String),
}

/// What can be looked up about a stream without reading it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    /// The stream of the room that it is or belongs to.
    pub room: Option<String>,
    /// The play time at which a clock runs out.
    pub flag_at: Option<i64>,
    pub engine_to_move: bool,
    /// Whether no person is left to wait for that engine.
    pub computers_alone: bool,
    /// Keeps it and its room from expiring, as a person's place in it does.
    pub lasting: bool,
    /// `None` keeps it off the public lists.
    pub shown: Option<Shown>,
    /// What a list of places can be narrowed by: a game's name.
    pub kind: &'static str,
    /// It is listed for whoever holds one of these keys.
    pub places: Vec<Place>,
}

/// How far a game is that anybody may look at. The numbers are stored.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shown {
    Live = 1,
    Finished = 2,
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub key: Key,
    pub standing: Standing,
    /// `None` until it has won or lost.
    pub won: Option<bool>,
}

/// What a stream is to the holder of a key. The numbers are stored. Of several keys, the lowest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// A game that waits for them.
    Waiting = 0,
    /// The latest game of a series whose next has not begun.
    Between = 1,
    Playing = 2,
    Over = 3,
    Room = 4,
    Club = 5,
}

impl Agenda {
    /// The places as a JSON list of `[key, standing, won]`.
    fn places_json(&self) -> String {
        let row = |place: &Place| serde_json::json!([place.key, place.standing as i64, place.won.map(i64::from)]);
        serde_json::Value::from_iter(self.places.iter().map(row)).to_string()
    }
}

/// Events for a stream that has exactly `after` events so far. With none, it only brings the agenda up to date.
#[derive(Clone, Debug)]
pub(crate) struct Append {
    pub stream: String,
    pub after: u32,
    pub events: Vec<String>,
    pub at_ms: i64,
    pub agenda: Agenda,
    /// Run after the events, and stored with them or not at all.
    pub statements: Vec<Statement>,
}

impl Append {
    /// At this moment, and with no statements.
    pub fn new(stream: &str, after: u32, events: Vec<String>, agenda: Agenda) -> Append {
        Append { stream: stream.to_owned(), after, events, at_ms: wall_ms(), agenda, statements: Vec::new() }
    }

    fn version(&self) -> u32 {
        self.after + self.events.len() as u32
    }
}

pub(crate) struct StoredEvent {
    pub at_ms: i64,
    pub body: String,
}

/// News of a write, by this server or another.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    Stream(String, u32),
    /// News may have been missed.
    Unknown,
}

impl Change {
    /// A version that no stream reaches, so that whoever has it cached looks again.
    const DELETED: u32 = u32::MAX;
}

pub(crate) struct Due {
    /// Games in which a person waits for a computer.
    pub engines: Vec<String>,
    /// Games between computers.
    pub exhibitions: Vec<String>,
    /// The running clock that ends first, and those others that may have ended by the next beat.
    pub clocks: Vec<(String, i64)>,
}

#[async_trait]
pub(crate) trait Storage: Send + Sync {
    /// Stores all or nothing, and answers once it would survive a power cut.
    async fn append(&self, appends: Vec<Append>) -> StorageResult<()>;

    async fn read(&self, stream: &str, after: u32) -> StorageResult<Vec<StoredEvent>>;

    fn changes(&self) -> broadcast::Receiver<Change>;

    /// Gives the play time, first adding the time since the last beat if the caller `was_up` all along.
    async fn beat(&self, was_up: bool) -> StorageResult<i64>;

    /// The clocks, and the computers that have been to move since `engines_before`.
    async fn due(&self, engines_before: i64) -> StorageResult<Due>;

    /// Deletes some streams untouched since `before`, and counts them. A room and its games age together, and
    /// stay while one of them is lasting or a person's.
    async fn expire(&self, before: i64) -> StorageResult<u64>;

    /// Deletes a room's stream and those of its games, and names them.
    async fn delete_room(&self, room: &str) -> StorageResult<Vec<String>>;

    async fn select(&self, statement: Statement) -> StorageResult<Vec<Vec<serde_json::Value>>>;

    /// Stores all or nothing, and answers once it would survive a power cut.
    async fn transact(&self, statements: Vec<Statement>) -> StorageResult<()>;
}

pub(crate) async fn open(database: &Database) -> Result<Arc<dyn Storage>, Error> {
    let opened: StorageResult<Arc<dyn Storage>> = match database {
        Database::Sqlite(path) => sqlite::Sqlite::open(path).map(|storage| Arc::new(storage) as _),
        Database::Postgres(url) => postgres::Postgres::open(url).await.map(|storage| Arc::new(storage) as _),
    };
    opened.map_err(|error| Error(format!("cannot use the database ({database}): {error}")))
}

pub(crate) fn wall_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as i64)
}

/// The migrations that a database of this format still needs.
fn pending(migrations: &'static [&'static str; FORMAT], format: usize) -> StorageResult<&'static [&'static str]> {
    migrations.get(format..).ok_or(StorageError::Newer(format))
}

impl From<std::io::Error> for StorageError {
    fn from(error: std::io::Error) -> StorageError {
        StorageError::Failed(error.to_string())
    }
}

impl From<StorageError> for ApiError {
    fn from(error: StorageError) -> ApiError {
        tracing::warn!("storage: {error}");
        if matches!(error, StorageError::Full) { Code::StorageFull } else { Code::StorageUnavailable }.into()
    }
}
