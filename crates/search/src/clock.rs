//! The engines' time source. Bare WebAssembly has none, so there the embedder supplies one.

use std::sync::OnceLock;
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;

static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Supplies the time since any fixed moment. `wasm32-unknown-unknown` needs this before its first
/// search; other targets use the system's clock.
pub fn set_clock(now: fn() -> Duration) {
    CLOCK.get_or_init(|| now);
}

/// A reading of the clock given to [`set_clock`].
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[derive(Clone, Copy, Debug)]
pub struct Instant(Duration);

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
impl Instant {
    /// Reads the clock.
    pub fn now() -> Instant {
        Instant(CLOCK.get().expect("this target has no clock: call quadrille_search::set_clock first")())
    }

    /// The time since this reading.
    pub fn elapsed(&self) -> Duration {
        Instant::now().0.saturating_sub(self.0)
    }
}
