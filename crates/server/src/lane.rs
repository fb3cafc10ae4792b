//! Work that would hold up other requests if it ran where they do.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::error::{ApiError, ApiResult};

/// Threads with a queue in front.
pub(crate) struct Lane {
    threads: Arc<Semaphore>,
    /// For jobs running or waiting.
    places: Semaphore,
}

impl Lane {
    pub fn new(threads: usize, most_waiting: usize) -> Lane {
        Lane { threads: Arc::new(Semaphore::new(threads)), places: Semaphore::new(threads + most_waiting) }
    }

    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> ApiResult<T> {
        let _place = self.places.try_acquire().map_err(|_| ApiError::busy("too much work is waiting"))?;
        let thread = self.threads.clone().acquire_owned().await.map_err(ApiError::internal)?;
        let work = move || {
            let _thread = thread;
            work()
        };
        tokio::task::spawn_blocking(work).await.map_err(ApiError::internal)
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_full_lane_refuses_at_once_and_recovers() {
        let (lane, (release, released)) = (Lane::new(1, 1), std::sync::mpsc::channel());
        let (mut running, mut waiting) = (pin!(lane.run(move || released.recv())), pin!(lane.run(|| 2)));
        assert!((&mut running).now_or_never().is_none() && (&mut waiting).now_or_never().is_none());
        assert!(lane.run(|| 3).now_or_never().unwrap().is_err());
        release.send(1).unwrap();
        assert_eq!((running.await.unwrap(), waiting.await.unwrap()), (Ok(1), 2));
        assert_eq!(lane.run(|| 3).await.unwrap(), 3);
    }
}
