//! Shares workers out by visitor and by kind of work, so that nobody starves the others.

mod queue;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::oneshot;

use self::queue::{Job, Queue};
use crate::error::{ApiError, ApiResult, Busy, require};
use crate::limits::Client;

/// While work waits, slices shrink so that all of it gets a turn in about this long.
const ROUND: Duration = Duration::from_secs(2);
pub(crate) const SHORTEST_SLICE: Duration = Duration::from_millis(50);

tokio::task_local! {
    static VISITOR: Visitor;
}

/// Whom work is done for. What the server takes up by itself, as after a restart, counts as one more visitor's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Visitor(pub Option<Client>);

impl Visitor {
    /// Charges all that `work` schedules to this visitor.
    pub async fn serve<T>(self, work: impl Future<Output = T>) -> T {
        VISITOR.scope(self, work).await
    }

    pub fn current() -> Visitor {
        VISITOR.try_get().unwrap_or(Visitor(None))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// A computer's turn at this level, in a game with a person.
    Reply(u8),
    /// A hint, or the analysis of a position.
    Advice,
    /// A slice of a search that goes on until it is stopped.
    Ponder,
    Count,
    Puzzle,
    Review,
    /// A review that nobody is waiting for.
    Background,
    /// A turn in a game between computers.
    Exhibition,
    /// Reading, drawing or printing.
    Paperwork,
}

impl Kind {
    pub fn is_reply(self) -> bool {
        matches!(self, Kind::Reply(_))
    }
}

#[derive(Clone)]
pub(crate) struct Scheduler(Arc<Mutex<State>>);

struct State {
    queue: Queue,
    calls: HashMap<u64, oneshot::Sender<()>>,
}

impl State {
    fn call_next(&mut self) {
        while let Some(job) = self.queue.start() {
            // If its caller has just left, the ticket ends the job.
            let _ = self.calls.remove(&job.number).map(|call| call.send(()));
        }
    }
}

impl Scheduler {
    pub fn new(workers: usize, most_waiting: usize) -> Scheduler {
        Scheduler(Arc::new(Mutex::new(State { queue: Queue::new(workers, most_waiting), calls: HashMap::new() })))
    }

    /// Jobs running or waiting.
    pub fn jobs(&self) -> usize {
        self.0.lock().queue.len()
    }

    /// Whether a reply in somebody's game is running or waiting.
    pub fn has_replies(&self) -> bool {
        self.0.lock().queue.has_replies()
    }

    /// Refuses new work from a visitor who has filled the queue.
    pub fn admit(&self, kind: Kind) -> ApiResult<()> {
        require(self.0.lock().queue.has_room(Visitor::current(), kind), Busy::Queue)
    }

    /// Does paperwork on a thread that may block, where it holds up no other request.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> ApiResult<T> {
        self.admit(Kind::Paperwork)?;
        let ticket = self.turn(Kind::Paperwork).await;
        let work = move || {
            let _ticket = ticket;
            work()
        };
        tokio::task::spawn_blocking(work).await.map_err(ApiError::internal)
    }

    /// Waits for a worker. A caller who gives up leaves the queue.
    pub async fn turn(&self, kind: Kind) -> Ticket {
        let (call, called) = oneshot::channel();
        let mut ticket = {
            let mut state = self.0.lock();
            let job = state.queue.add(Visitor::current(), kind);
            state.calls.insert(job.number, call);
            state.call_next();
            Ticket(Slice { scheduler: self.clone(), job, started: Instant::now() })
        };
        let _ = called.await;
        ticket.0.started = Instant::now();
        ticket
    }
}

/// Holds a worker until it is dropped.
pub(crate) struct Ticket(Slice);

impl Ticket {
    pub fn slice(&self) -> Slice {
        self.0.clone()
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let Slice { scheduler, job, started } = &self.0;
        let mut state = scheduler.0.lock();
        state.calls.remove(&job.number);
        state.queue.end(*job, started.elapsed());
        state.call_next();
    }
}

/// A job's time on a worker.
#[derive(Clone)]
pub(crate) struct Slice {
    scheduler: Scheduler,
    job: Job,
    started: Instant,
}

impl Slice {
    /// Whether others wait, and the job has had its share.
    pub fn is_over(&self) -> bool {
        let share = self.scheduler.0.lock().queue.share(self.job, ROUND);
        share.is_some_and(|share| self.started.elapsed() >= share.max(SHORTEST_SLICE))
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_full_lane_refuses_at_once_and_recovers() {
        let (lane, (release, released)) = (Scheduler::new(1, 1), std::sync::mpsc::channel());
        let (mut running, mut waiting) = (pin!(lane.run(move || released.recv())), pin!(lane.run(|| 2)));
        assert!((&mut running).now_or_never().is_none() && (&mut waiting).now_or_never().is_none());
        assert!(lane.run(|| 3).now_or_never().unwrap().is_err());
        release.send(1).unwrap();
        assert_eq!((running.await.unwrap(), waiting.await.unwrap()), (Ok(1), 2));
        assert_eq!(lane.run(|| 3).await.unwrap(), 3);
    }
}
