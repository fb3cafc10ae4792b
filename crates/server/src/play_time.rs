//! The time that game clocks run on. It is kept in the database and moves only while some server
//! keeps writing to it, so a crash, a full disk or a closed laptop costs no player anything.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::storage::{Storage, StorageError, StorageResult};

/// How long a reading may be carried forward without asking again.
const TRUSTED_FOR: Duration = Duration::from_secs(1);
/// How long a disk is taken to stay full, unless something is stored. Longer than players wait between attempts.
const FULL_FOR: Duration = Duration::from_secs(10);

pub(crate) struct PlayTime {
    storage: Arc<dyn Storage>,
    known: Mutex<Known>,
    beating: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Known {
    /// What the last beat gave.
    now: Option<i64>,
    /// When that was; `None` after an outage.
    read_at: Option<Instant>,
    found_full: Option<Instant>,
}

impl PlayTime {
    pub fn new(storage: Arc<dyn Storage>) -> PlayTime {
        PlayTime { storage, known: Mutex::default(), beating: tokio::sync::Mutex::default() }
    }

    pub async fn now(&self) -> StorageResult<i64> {
        self.read_within(TRUSTED_FOR).await
    }

    /// During an outage, the time at which it stopped.
    pub async fn to_show(&self) -> Option<i64> {
        self.now().await.ok().or_else(|| self.known.lock().now)
    }

    /// Moves the time on in the database, unless that was done within `age`.
    pub async fn read_within(&self, age: Duration) -> StorageResult<i64> {
        if let Some(now) = self.carried(age) {
            return Ok(now);
        }
        let _alone = self.beating.lock().await;
        if let Some(now) = self.carried(age) {
            return Ok(now);
        }
        let was_up = !self.disk_is_full() && self.known.lock().read_at.is_some();
        let now = self.storage.beat(was_up).await.inspect_err(|_| self.interrupt())?;
        let mut known = self.known.lock();
        (known.now, known.read_at) = (Some(now), Some(Instant::now()));
        Ok(now)
    }

    /// Notes an outage that something else has met.
    pub fn interrupt(&self) {
        self.known.lock().read_at = None;
    }

    /// A beat rewrites one row in place, so it can succeed on a disk that has no room for a turn.
    pub fn note_append(&self, outcome: &StorageResult<()>) {
        let mut known = self.known.lock();
        match outcome {
            // The time since the last beat was still part of the outage.
            Ok(()) if known.found_full.is_some() => (known.found_full, known.read_at) = (None, None),
            Err(StorageError::Full) => known.found_full = Some(Instant::now()),
            _ => {}
        }
    }

    pub fn disk_is_full(&self) -> bool {
        self.known.lock().found_full.is_some_and(|found| found.elapsed() < FULL_FOR)
    }

    fn carried(&self, age: Duration) -> Option<i64> {
        let Known { now, read_at, .. } = *self.known.lock();
        let elapsed = Some(read_at?.elapsed()).filter(|&elapsed| elapsed < age)?;
        Some(now? + if self.disk_is_full() { 0 } else { elapsed.as_millis() as i64 })
    }
}
