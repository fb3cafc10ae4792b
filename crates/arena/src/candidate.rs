//! Another engine in the place of a game's own, as when a new network is tried.

use std::fmt::Debug;
use std::sync::Arc;

use quadrille_games::Computer;

/// Makes the engine for each game.
pub trait Candidate: Debug + Send + Sync {
    /// An engine that remembers nothing.
    fn computer(&self) -> Computer;
}

pub(crate) fn computer(candidate: &Option<Arc<dyn Candidate>>) -> Computer {
    candidate.as_ref().map_or_else(Computer::default, |candidate| candidate.computer())
}
