//! The engines that all searching goes through. Searches run on threads of their own.
//!
//! Levels below full strength do a small, fixed amount of work, so they have engines of their own
//! and never wait for a search that runs against the clock. Background reviews share one more engine, on one
//! thread, which stands still while a reply is being made in anybody's game.

mod pondering;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::JoinHandle;
use std::time::Duration;

use parking_lot::Mutex;
use quadrille_api::positions::{Ponder, Pondered};
use quadrille_games::{Computer, Level, Limits, Stop};
use tokio::sync::oneshot;
use tokio::time::timeout;

use self::pondering::Ponderings;
use crate::Config;
use crate::error::{ApiError, ApiResult, Busy};
use crate::scheduler::{Kind, Scheduler, Slice, Ticket};
use crate::system::{cores, shared_cores, yield_to_requests};

/// How often a running search is looked at.
const CHECK_EVERY: Duration = Duration::from_millis(10);

pub(crate) struct Engines {
    timed: Pool,
    fixed: Pool,
    background: Pool,
    ponderings: Ponderings,
}

struct Pool {
    scheduler: Scheduler,
    workers: usize,
    memory_mb: usize,
    resting: Arc<Mutex<Vec<Computer>>>,
    used: AtomicBool,
}

impl Pool {
    fn new(config: &Config, workers: usize) -> Pool {
        let (workers, memory_mb) = (workers.max(1), config.engine_memory_mb);
        let scheduler = Scheduler::new(workers, config.engine_queue);
        Pool { scheduler, workers, memory_mb, resting: Arc::default(), used: false.into() }
    }
}

impl Engines {
    pub fn new(config: &Config) -> Engines {
        let [timed, fixed, background] = [config.engines, config.engines, 1].map(|workers| Pool::new(config, workers));
        Engines { timed, fixed, background, ponderings: Ponderings::new(config) }
    }

    fn pools(&self) -> [&Pool; 3] {
        [&self.timed, &self.fixed, &self.background]
    }

    /// Searches running or waiting.
    pub fn searches(&self) -> usize {
        self.pools().iter().map(|pool| pool.scheduler.jobs()).sum()
    }

    /// Refuses a new game against the computer to a visitor whose replies have filled a queue.
    pub fn admit(&self) -> ApiResult<()> {
        [&self.timed, &self.fixed].iter().try_for_each(|pool| pool.scheduler.admit(Kind::Reply(Level::FULL.number())))
    }

    /// Waits for an engine. A turn in a game under way is never refused.
    pub async fn take(&self, kind: Kind, level: Level) -> ApiResult<Engine<'_>> {
        let pool = match (kind, level) {
            (Kind::Background, _) => &self.background,
            (_, Level::FULL) => &self.timed,
            _ => &self.fixed,
        };
        if !kind.is_reply() && kind != Kind::Exhibition {
            pool.scheduler.admit(kind)?;
        }
        Ok(Engine { ticket: pool.scheduler.turn(kind).await, engines: self, pool, kind, level })
    }

    /// Goes on for one slice with a search that has no end.
    pub async fn ponder(&self, subject: Ponder) -> ApiResult<Pondered> {
        self.ponderings.advance(subject, &self.timed.scheduler).await
    }

    /// Gives the engines' memory back if nothing was searched since the last call.
    pub fn forget_idle(&self) {
        self.ponderings.forget_idle();
        for pool in self.pools().into_iter().filter(|pool| !pool.used.swap(false, Relaxed)) {
            let resting = std::mem::take(&mut *pool.resting.lock());
            tokio::task::spawn_blocking(|| drop(resting));
        }
    }
}

fn search_thread<T: Send + 'static>(search: impl FnOnce() -> T + Send + 'static) -> ApiResult<JoinHandle<T>> {
    let thread = std::thread::Builder::new().name("search".to_owned()).stack_size(16 << 20).spawn(search);
    Ok(thread.map_err(|error| Busy::Threads { why: error.to_string() })?)
}

/// The right to one search.
pub(crate) struct Engine<'pool> {
    engines: &'pool Engines,
    pool: &'pool Pool,
    ticket: Ticket,
    kind: Kind,
    level: Level,
}

/// Stops a search if whoever wanted it goes away.
struct Caller(Stop);

impl Drop for Caller {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Engine<'_> {
    pub fn slice(&self) -> Slice {
        self.ticket.slice()
    }

    /// Searches with limits of at most `time` and a fair share of the machine. Their stop is raised when
    /// the caller leaves, and at the end of the slice for work that a shorter search only makes weaker.
    pub async fn run<T: Send + 'static>(
        self,
        time: Duration,
        search: impl FnOnce(&mut Computer, Limits) -> T + Send + 'static,
    ) -> ApiResult<T> {
        let Engine { engines, pool, ticket, kind, level } = self;
        pool.used.store(true, Relaxed);
        let mut limits = Limits::for_time(time);
        limits.threads = match pool.scheduler.jobs() {
            _ if kind == Kind::Background => 1,
            1 => cores(),
            jobs => (shared_cores() / jobs.min(pool.workers + 1)).max(1),
        };
        (limits.level, limits.memory_mb, limits.seed) = (level, pool.memory_mb, crate::secrets::random_number());

        let (caller, slice, resting) = (Caller(limits.stop.clone()), ticket.slice(), pool.resting.clone());
        let (reply, mut answer) = oneshot::channel();
        search_thread(move || {
            if level == Level::FULL || !kind.is_reply() {
                yield_to_requests();
            }
            // One that panics is not put back.
            let mut computer = resting.lock().pop().unwrap_or_default();
            let result = search(&mut computer, limits);
            resting.lock().push(computer);
            drop(ticket);
            let _ = reply.send(result);
        })?;

        // Cut short, a review would invent mistakes, a judge would miss a proof, and a level would not be itself.
        let may_be_cut = level == Level::FULL && !matches!(kind, Kind::Review | Kind::Background | Kind::Puzzle);
        loop {
            if kind == Kind::Background {
                caller.0.hold(engines.pools().iter().any(|pool| pool.scheduler.has_replies()));
            }
            if let Ok(result) = timeout(CHECK_EVERY, &mut answer).await {
                return result.map_err(|_| ApiError::internal("a search panicked"));
            }
            if may_be_cut && slice.is_over() {
                caller.0.raise();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;
    use crate::Database;
    use crate::scheduler::SHORTEST_SLICE;

    const HOUR: Duration = Duration::from_secs(3_600);

    fn one_engine() -> Engines {
        Engines::new(&Config { engines: 1, ..Config::new(Database::Sqlite("unused".into())) })
    }

    fn until_stopped(_: &mut Computer, limits: Limits) {
        while !limits.stop.is_raised() {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    #[tokio::test]
    async fn a_weak_reply_waits_for_no_timed_search() {
        let engines = one_engine();
        let at_once = |kind, level| engines.take(kind, Level::new(level).unwrap()).now_or_never();
        let held = [(Kind::Review, 10), (Kind::Reply(10), 10), (Kind::Exhibition, 9)]
            .map(|(kind, level)| at_once(kind, level));
        assert!(held.iter().all(Option::is_some) && at_once(Kind::Advice, 10).is_none());
        assert!((1..=9).all(|level| at_once(Kind::Reply(level), level).is_some()));
    }

    #[tokio::test]
    async fn a_background_review_takes_no_engine_from_others_and_stands_still_for_a_reply() {
        let engines = one_engine();
        let background = engines.take(Kind::Background, Level::FULL).await.unwrap();
        assert!(engines.take(Kind::Advice, Level::FULL).now_or_never().is_some());
        let reply = engines.take(Kind::Reply(1), Level::new(1).unwrap()).await.unwrap();
        let (begin, begun) = std::sync::mpsc::channel();
        let search = move |_: &mut Computer, limits: Limits| (begun.recv(), limits.stop.is_raised(), limits.threads);
        let mut review = pin!(background.run(HOUR, search));
        assert!((&mut review).now_or_never().is_none());
        begin.send(()).unwrap();
        assert!(timeout(2 * SHORTEST_SLICE, &mut review).await.is_err());
        drop(reply);
        assert_eq!(review.await.unwrap(), (Ok(()), false, 1));
    }

    #[tokio::test]
    async fn a_hint_is_cut_short_for_those_who_wait_but_a_review_is_only_cancelled() {
        for (kind, is_cut) in [(Kind::Advice, true), (Kind::Review, false), (Kind::Puzzle, false)] {
            let engines = one_engine();
            let engine = engines.take(kind, Level::FULL).await.unwrap();
            let (slice, mut search) = (engine.slice(), Box::pin(engine.run(HOUR, until_stopped)));
            let mut waiting =
                pin!(futures_util::future::select_all((0..40).map(|_| Box::pin(engines.take(kind, Level::FULL)))));
            assert!((&mut waiting).now_or_never().is_none());
            assert_eq!(timeout(if is_cut { HOUR } else { 4 * SHORTEST_SLICE }, &mut search).await.is_ok(), is_cut);
            assert!(is_cut || slice.is_over());
            drop(search);
            assert!(waiting.await.0.is_ok(), "the search has ended, and the next one begins");
        }
    }
}
