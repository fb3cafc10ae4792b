//! What Quadrille's engines share: budgets, threads, proofs and the vector layer.
//!
//! This crate serves the game crates. It is no interface for other programs.

mod budget;
mod clock;
mod key;
mod proof;
mod speed;
mod stages;
mod vector;

pub use budget::{Budget, Ticker, most_nodes};
pub use clock::{Instant, set_clock};
pub use key::Key;
pub use proof::{Hint, Pace, Proofs, Proving, Stopped};
pub use speed::measure;
pub use stages::{Deliberation, LEAST_SOLVING_SHARE, deliberate};
pub use vector::{Kernel, Lanes, MOST_LANES, VectorPath};

/// The number of threads that can run at once here.
pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `lead` on this thread and `help(1)`, `help(2)`, … beside it, `threads` in all.
///
/// A helper that the system cannot start is done without, so `lead` must not wait for one.
pub fn with_helpers<T>(threads: usize, help: impl Fn(usize) + Sync, lead: impl FnOnce() -> T) -> T {
    if threads <= 1 {
        return lead();
    }
    std::thread::scope(|scope| {
        for number in 1..threads {
            let help = &help;
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || help(number));
        }
        lead()
    })
}
