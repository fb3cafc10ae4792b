//! The numbers that `setoption` sets.

use std::ops::RangeInclusive;
use std::time::Duration;

use quadrille_games::{Level, Limits, quote};

use crate::{Clock, MOST_MEMORY_MB, MOST_THREADS, number};

pub(super) struct Options {
    pub limits: Limits,
    /// Kept back from a clock for the way to the referee.
    pub overhead: Duration,
}

struct Spin {
    name: &'static str,
    range: RangeInclusive<u64>,
    get: fn(&Options) -> u64,
    set: fn(&mut Options, u64),
}

const SPINS: [Spin; 6] = [
    Spin {
        name: "Threads",
        range: 1..=MOST_THREADS,
        get: |options| options.limits.threads as u64,
        set: |options, threads| options.limits.threads = threads as usize,
    },
    Spin {
        name: "Hash",
        range: 1..=MOST_MEMORY_MB,
        get: |options| options.limits.memory_mb as u64,
        set: |options, megabytes| options.limits.memory_mb = megabytes as usize,
    },
    Spin {
        name: "Level",
        range: 1..=10,
        get: |options| options.limits.level.number().into(),
        set: |options, level| options.limits.level = Level::new(level as u8).unwrap_or(Level::FULL),
    },
    Spin {
        name: "MultiPV",
        range: 1..=32,
        get: |options| options.limits.lines as u64,
        set: |options, lines| options.limits.lines = lines as usize,
    },
    Spin {
        name: "Seed",
        range: 0..=i32::MAX as u64,
        get: |options| options.limits.seed,
        set: |options, seed| options.limits.seed = seed,
    },
    Spin {
        name: "Move Overhead",
        range: 0..=10_000,
        get: |options| options.overhead.as_millis() as u64,
        set: |options, overhead| options.overhead = Duration::from_millis(overhead),
    },
];

impl Options {
    pub fn new(limits: Limits) -> Options {
        Options { limits, overhead: Clock::OVERHEAD }
    }

    /// The `option` lines of the greeting.
    pub fn describe(&self) -> impl Iterator<Item = String> {
        SPINS.into_iter().map(|Spin { name, range, get, .. }| {
            format!("option name {name} type spin default {} min {} max {}", get(self), range.start(), range.end())
        })
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let spin = SPINS.into_iter().find(|spin| spin.name.eq_ignore_ascii_case(name));
        let spin = spin.ok_or_else(|| format!("unknown option {}", quote(name)))?;
        (spin.set)(self, number(spin.name, value, spin.range)?);
        Ok(())
    }
}
