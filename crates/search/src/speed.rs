use std::time::Duration;

use quadrille_core::Speed;

use crate::Instant;

/// Repeats `batch`, which returns how much it did, for about this long.
pub fn measure(game: &str, measure: &'static str, time: Duration, mut batch: impl FnMut() -> u64) -> Speed {
    let started = Instant::now();
    let mut done = batch();
    while started.elapsed() < time {
        done += batch();
    }
    Speed { game: game.to_owned(), measure, per_second: (done as f64 / started.elapsed().as_secs_f64()) as u64 }
}
