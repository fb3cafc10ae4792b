//! What is measured, and how it is told.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

/// Faults past this many are only counted.
const MOST_SHOWN: usize = 10;

/// Durations, to be shown by their percentiles.
#[derive(Default)]
pub(crate) struct Times(pub Vec<Duration>);

impl Times {
    pub fn percentile_ms(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_unstable();
        let rank = (sorted.len() * percent).div_ceil(100);
        sorted.get(rank.saturating_sub(1)).map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
    }
}

impl fmt::Display for Times {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [median, high, most] = [50, 99, 100].map(|percent| self.percentile_ms(percent));
        write!(formatter, "{} in all, median {median:.1} ms, p99 {high:.1} ms, longest {most:.1} ms", self.0.len())
    }
}

/// What a crowd met in a stretch of time.
#[derive(Default)]
pub(crate) struct Figures {
    /// From first sending a turn to its acknowledgement.
    pub answered: Times,
    /// From first sending a turn to its arrival at a watcher.
    pub delivered: Times,
    /// Requests that had to be repeated, by their verdict.
    pub repeated: BTreeMap<String, usize>,
}

/// What a trial found.
#[derive(Debug, Default)]
pub struct Report {
    lines: Vec<String>,
    /// What should have held and did not.
    pub faults: Vec<String>,
}

impl Report {
    pub(crate) fn note(&mut self, line: String) {
        self.lines.push(line);
    }

    pub(crate) fn require(&mut self, holds: bool, fault: impl Into<String>) {
        if !holds {
            self.faults.push(fault.into());
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(formatter, "{line}"))?;
        self.faults.iter().take(MOST_SHOWN).try_for_each(|fault| writeln!(formatter, "FAULT: {fault}"))?;
        writeln!(formatter, "faults: {}", self.faults.len())
    }
}
