//! The time that one answer may take, shared out among its searches.

use std::time::Duration;

use quadrille_games::{Allowance, Effort, Limits};
use quadrille_search::Instant;

/// Starts the clock on the time and the stop of these limits. Small searches only polish an answer, so they end
/// at half time and leave the rest to proofs.
pub(super) fn within(whole: &Limits) -> Allowance {
    let (clock, stop) = (whole.time.map(|time| (Instant::now(), time)), whole.stop.clone());
    Box::new(move |effort, nodes| {
        let share = if effort == Effort::Judging { 1 } else { 2 };
        let mut limits = Limits::for_nodes(nodes);
        limits.time = clock.map(|(started, time)| (time / share).saturating_sub(started.elapsed()));
        (limits.memory_mb, limits.stop) = (16, stop.clone());
        (limits.time != Some(Duration::ZERO) && !stop.is_raised()).then_some(limits)
    })
}

/// No clock, so that every machine finds the same.
pub(super) fn untimed() -> Limits {
    Limits::for_nodes(u64::MAX)
}
