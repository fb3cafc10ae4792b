use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use quadrille_core::{Limits, Stop};

use crate::Instant;

/// The time and nodes left to one search, shared by its threads.
#[derive(Debug)]
pub struct Budget {
    started: Instant,
    time: Option<Duration>,
    most_nodes: u64,
    nodes: AtomicU64,
    finished: AtomicBool,
    stop: Stop,
}

impl Budget {
    /// Starts the clock.
    pub fn new(limits: &Limits) -> Budget {
        Budget {
            started: Instant::now(),
            time: limits.time,
            most_nodes: limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
            stop: limits.stop.clone(),
        }
    }

    /// Lowers the node limit, as a weak level does.
    #[must_use]
    pub fn with_at_most(self, nodes: u64) -> Budget {
        Budget { most_nodes: self.most_nodes.min(nodes), ..self }
    }

    /// Takes other limits, which count from the same start.
    pub(crate) fn keep_to(&mut self, limits: &Limits) {
        (self.time, self.most_nodes) = (limits.time, limits.nodes.unwrap_or(u64::MAX));
    }

    /// A budget for a smaller search within this one. What it spends is not counted here.
    #[must_use]
    pub fn part(&self, nodes: u64) -> Budget {
        Budget {
            started: self.started,
            time: self.time,
            most_nodes: nodes.min(self.nodes_left() as u64),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
            stop: self.stop.clone(),
        }
    }

    /// Records work done. Threads share the counter, so call it once for many nodes.
    pub fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Ordering::Relaxed);
    }

    /// Ends the search on every thread.
    pub fn finish(&self) {
        self.finished.store(true, Ordering::Relaxed);
    }

    /// Whether a limit has been met. Reads the clock, which costs as much as a small evaluation.
    pub fn is_spent(&self) -> bool {
        self.finished.load(Ordering::Relaxed)
            || self.stop.is_raised()
            || self.nodes() >= self.most_nodes
            || self.time.is_some_and(|time| self.elapsed() >= time)
    }

    /// The nodes spent so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    /// The nodes that may still be spent.
    pub fn nodes_left(&self) -> usize {
        usize::try_from(self.most_nodes.saturating_sub(self.nodes())).unwrap_or(usize::MAX)
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.elapsed()))
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

/// The most nodes that fit in some limits, at this speed on each thread. A table need be no larger than they can fill.
pub fn most_nodes(limits: &Limits, per_millisecond: u64) -> usize {
    let speed = per_millisecond as f64 * limits.threads.max(1) as f64;
    let in_time = limits.time.map_or(u64::MAX, |time| (time.as_secs_f64() * 1000.0 * speed) as u64);
    usize::try_from(in_time.min(limits.nodes.unwrap_or(u64::MAX))).unwrap_or(usize::MAX)
}

/// Paces a search's reports.
#[derive(Debug)]
pub struct Ticker {
    last: Duration,
}

impl Ticker {
    const PERIOD: Duration = Duration::from_millis(200);

    /// The first report is due a period from now.
    pub fn new(budget: &Budget) -> Ticker {
        Ticker { last: budget.elapsed() }
    }

    /// True a few times a second.
    pub fn is_due(&mut self, budget: &Budget) -> bool {
        let now = budget.elapsed();
        let due = now >= self.last + Ticker::PERIOD;
        if due {
            self.last = now;
        }
        due
    }
}
