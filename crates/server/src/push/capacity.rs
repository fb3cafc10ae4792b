//! How many notifications a server handles at once.

use std::sync::Arc;

use tokio::sync::Semaphore;

/// Past this many, news is dropped.
const MOST_PENDING: usize = 65_536;
const MOST_CONNECTIONS: usize = 256;

pub(crate) struct Push {
    pub(super) pending: Arc<Semaphore>,
    pub(super) connections: Semaphore,
}

impl Push {
    pub fn new() -> Push {
        Push { pending: Arc::new(Semaphore::new(MOST_PENDING)), connections: Semaphore::new(MOST_CONNECTIONS) }
    }
}
