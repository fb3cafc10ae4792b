use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use quadrille_text::{faults, quote};

/// How well the computer plays, from 1 to 10.
///
/// Levels 1 to 9 do a fixed amount of work on one thread, so they play alike on every device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

faults! {
    /// A level that does not exist.
    pub enum LevelError {
        Unknown { level: String } = "unknown-level",
    }
}

impl Level {
    /// Full strength.
    pub const FULL: Level = Level(10);

    /// The level with this number, if there is one.
    pub fn new(number: u8) -> Option<Level> {
        (1..=Level::FULL.0).contains(&number).then_some(Level(number))
    }

    /// From 1 to 10.
    pub fn number(self) -> u8 {
        self.0
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Level, LevelError> {
        text.parse().ok().and_then(Level::new).ok_or_else(|| LevelError::Unknown { level: quote(text) })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Ends or suspends a search from another thread. Clones share one signal.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Signal>);

#[derive(Debug, Default)]
struct Signal {
    raised: AtomicBool,
    held: AtomicBool,
}

impl Stop {
    /// Asks the search to answer now.
    pub fn raise(&self) {
        self.0.raised.store(true, Ordering::Relaxed);
    }

    /// Makes the search wait where it is, or lets it go on. A time limit runs on meanwhile.
    pub fn hold(&self, held: bool) {
        self.0.held.store(held, Ordering::Relaxed);
    }

    /// Whether an answer has been asked for. While the search is held, this waits.
    pub fn is_raised(&self) -> bool {
        const NAP: Duration = Duration::from_millis(10);
        while self.0.held.load(Ordering::Relaxed) && !self.0.raised.load(Ordering::Relaxed) {
            std::thread::sleep(NAP);
        }
        self.0.raised.load(Ordering::Relaxed)
    }
}

/// What a search may use. It ends at the first limit it meets.
///
/// On one thread, without a time limit, a fresh [`Computer`](crate::Computer) gives the same answer
/// for the same limits on every machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Wall-clock time. One second by default.
    pub time: Option<Duration>,
    /// Positions evaluated.
    pub nodes: Option<u64>,
    /// Threads, the caller's included. One by default.
    pub threads: usize,
    /// Megabytes for trees and tables.
    pub memory_mb: usize,
    /// Full strength by default.
    pub level: Level,
    /// Decides what a weak level overlooks, and the choice between equal turns.
    pub seed: u64,
    /// How many of the best turns to report. One by default.
    pub lines: usize,
    /// Ends the search early.
    pub stop: Stop,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time: Some(Duration::from_secs(1)),
            nodes: None,
            threads: 1,
            memory_mb: 192,
            level: Level::FULL,
            seed: 0,
            lines: 1,
            stop: Stop::default(),
        }
    }
}

impl Limits {
    /// The defaults, with this much time.
    pub fn for_time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// The defaults, with this many nodes and no time limit.
    pub fn for_nodes(nodes: u64) -> Limits {
        Limits { time: None, nodes: Some(nodes), ..Limits::default() }
    }
}
