//! The time that game clocks run on. It is kept in the database and moves only while some server
//! keeps writing to it, so a crash, a full disk or a closed laptop costs no player anything.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::storage::{Storage, StorageResult};

/// How long a reading may be carried forward without asking again.
const TRUSTED_FOR: Duration = Duration::from_secs(1);

pub(crate) struct PlayTime {
    storage: Arc<dyn Storage>,
    /// `None` until the first beat, and after one that failed.
    reading: Mutex<Option<(i64, Instant)>>,
    beating: tokio::sync::Mutex<()>,
}

impl PlayTime {
    pub fn new(storage: Arc<dyn Storage>) -> PlayTime {
        PlayTime { storage, reading: Mutex::default(), beating: tokio::sync::Mutex::default() }
    }

    pub async fn now(&self) -> StorageResult<i64> {
        self.read_within(TRUSTED_FOR).await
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
        let was_up = self.reading.lock().is_some();
        let now = self.storage.beat(was_up).await;
        *self.reading.lock() = now.as_ref().ok().map(|&now| (now, Instant::now()));
        now
    }

    /// Notes an outage that something else has met.
    pub fn interrupt(&self) {
        *self.reading.lock() = None;
    }

    fn carried(&self, age: Duration) -> Option<i64> {
        let (now, read_at) = (*self.reading.lock())?;
        let elapsed = read_at.elapsed();
        (elapsed < age).then_some(now + elapsed.as_millis() as i64)
    }
}
