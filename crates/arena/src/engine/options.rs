//! The numbers that `setoption` sets.

use std::ops::RangeInclusive;
use std::time::Duration;

use quadrille_games::{Level, Limits, quote};

use crate::{Clock, MOST_MEMORY_MB, MOST_THREADS, number};

/// Each option's name, range and value.
pub(super) struct Options([(&'static str, RangeInclusive<u64>, u64); 6]);

impl Options {
    pub fn new(limits: &Limits) -> Options {
        Options([
            ("Threads", 1..=MOST_THREADS, limits.threads as u64),
            ("Hash", 1..=MOST_MEMORY_MB, limits.memory_mb as u64),
            ("Level", 1..=10, limits.level.number().into()),
            ("MultiPV", 1..=32, limits.lines as u64),
            ("Seed", 0..=i32::MAX as u64, limits.seed),
            ("Move Overhead", 0..=10_000, Clock::OVERHEAD.as_millis() as u64),
        ])
    }

    /// The limits that they set, and the time to keep back from a clock for the way to the referee.
    pub fn limits(&self) -> (Limits, Duration) {
        let [threads, hash, level, lines, seed, overhead] = self.0.each_ref().map(|&(.., value)| value);
        let mut limits = Limits::default();
        (limits.threads, limits.memory_mb, limits.lines) = (threads as usize, hash as usize, lines as usize);
        (limits.level, limits.seed) = (Level::new(level as u8).unwrap_or(Level::FULL), seed);
        (limits, Duration::from_millis(overhead))
    }

    /// The `option` lines of the greeting.
    pub fn describe(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(name, range, value)| {
            format!("option name {name} type spin default {value} min {} max {}", range.start(), range.end())
        })
    }

    pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        let option = self.0.iter_mut().find(|(known, ..)| known.eq_ignore_ascii_case(name));
        let (name, range, value) = option.ok_or_else(|| format!("unknown option {}", quote(name)))?;
        *value = number(name, text, range.clone())?;
        Ok(())
    }
}
