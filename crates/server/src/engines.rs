//! The queue that all searching goes through. Searches run on threads of their own, at low priority.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use quadrille_games::{Computer, Limits, Stop};
use tokio::sync::{Semaphore, oneshot};

use crate::Config;
use crate::error::{ApiError, ApiResult};

/// While searches wait, the running ones are cut short so that the whole queue takes about this long.
const QUEUE_TIME: Duration = Duration::from_secs(3);
const SHORTEST_SEARCH: Duration = Duration::from_millis(50);

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The cores that several searches may share. One is left to requests, which would otherwise wait
/// for the scheduler's next tick at every step.
pub(crate) fn shared_cores() -> usize {
    (cores() - 1).max(1)
}

pub(crate) struct Engines {
    workers: usize,
    memory_mb: usize,
    longest_queue: usize,
    free: Arc<Semaphore>,
    /// Searches running or waiting.
    searches: AtomicUsize,
    resting: Arc<Mutex<Vec<Computer>>>,
    used: AtomicBool,
}

/// Counts a search, and stops it if whoever wanted it goes away.
struct Ticket<'engines>(&'engines AtomicUsize, Stop);

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
        self.1.raise();
    }
}

impl Engines {
    pub fn new(config: &Config) -> Engines {
        let workers = config.engines.max(1);
        Engines {
            workers,
            memory_mb: config.engine_memory_mb,
            longest_queue: config.engine_queue,
            free: Arc::new(Semaphore::new(workers)),
            searches: AtomicUsize::new(0),
            resting: Arc::default(),
            used: AtomicBool::new(false),
        }
    }

    pub fn searches(&self) -> usize {
        self.searches.load(Relaxed)
    }

    /// Refuses new work while the queue is full.
    pub fn admit(&self) -> ApiResult<()> {
        if self.searches() >= self.workers + self.longest_queue {
            return Err(ApiError::busy("the computer has too much to think about; try again shortly"));
        }
        Ok(())
    }

    /// Runs one search for a request, with limits of at most `time` and a fair share of the machine.
    /// Their stop is raised early when others wait, so long work should come one position at a time.
    pub async fn run<T: Send + 'static>(
        &self,
        time: Duration,
        search: impl FnOnce(&mut Computer, Limits) -> T + Send + 'static,
    ) -> ApiResult<T> {
        self.admit()?;
        self.run_admitted(time, search).await
    }

    /// Like [`Engines::run`], for work that cannot be refused: a turn in a game under way.
    pub async fn run_admitted<T: Send + 'static>(
        &self,
        time: Duration,
        search: impl FnOnce(&mut Computer, Limits) -> T + Send + 'static,
    ) -> ApiResult<T> {
        let mut limits = Limits::for_time(time);
        self.searches.fetch_add(1, Relaxed);
        let ticket = Ticket(&self.searches, limits.stop.clone());
        let worker = self.free.clone().acquire_owned().await.map_err(ApiError::internal)?;
        self.used.store(true, Relaxed);
        limits.threads = match self.searches() {
            1 => cores(),
            searches => (shared_cores() / searches.min(self.workers)).max(1),
        };
        limits.memory_mb = self.memory_mb;
        limits.seed = crate::secrets::random_number();

        let (reply, mut answer) = oneshot::channel();
        let resting = self.resting.clone();
        let thread = std::thread::Builder::new().name("search".to_owned()).stack_size(16 << 20).spawn(move || {
            yield_to_requests();
            let mut computer = resting.lock().pop().unwrap_or_default();
            let result = search(&mut computer, limits);
            resting.lock().push(computer);
            drop(worker);
            let _ = reply.send(result);
        });
        thread.map_err(|error| ApiError::busy(format_args!("cannot start a search: {error}")))?;

        let started = Instant::now();
        loop {
            if let Ok(result) = tokio::time::timeout(SHORTEST_SEARCH, &mut answer).await {
                return result.map_err(|_| ApiError::internal("a search panicked"));
            }
            let searches = self.searches();
            if searches > self.workers && started.elapsed() >= QUEUE_TIME * self.workers as u32 / searches as u32 {
                ticket.1.raise();
            }
        }
    }

    /// Gives the engines' memory back if nothing was searched since the last call.
    pub fn forget_idle(&self) {
        if !self.used.swap(false, Relaxed) {
            let resting = std::mem::take(&mut *self.resting.lock());
            tokio::task::spawn_blocking(|| drop(resting));
        }
    }
}

/// Lowers the priority of this thread and of those it starts. Elsewhere than on Linux the same
/// call would slow the whole process.
fn yield_to_requests() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
