//! What is done for a person to streams of any kind.

use async_trait::async_trait;

use super::{Folded, MOST_ATTEMPTS, Streams, broken, parse, to_json};
use crate::error::{ApiResult, Busy};
use crate::secrets::Key;
use crate::storage::{Append, StorageError, statement};

#[async_trait]
pub(crate) trait AnyStreams: Sync {
    /// Stores the agenda again, which lists the stream for those who have come to hold its keys.
    async fn relist(&self, stream: &str) -> ApiResult<()>;

    /// See [`Folded::forget`].
    async fn forget(&self, stream: &str, keys: &[Key]) -> ApiResult<()>;

    /// See [`Folded::about`].
    async fn about(&self, stream: &str, keys: &[Key]) -> ApiResult<serde_json::Value>;
}

#[async_trait]
impl<State: Folded> AnyStreams for Streams<State> {
    async fn relist(&self, stream: &str) -> ApiResult<()> {
        for _ in 0..MOST_ATTEMPTS {
            let state = self.load(stream).await?;
            match self.append(vec![Append::new(stream, state.version(), Vec::new(), state.agenda())]).await {
                Err(StorageError::Conflict) => continue,
                stored => return Ok(stored?),
            }
        }
        Err(Busy::Changes.into())
    }

    /// Caches learn of it by new events, as of any change. Only then are the old ones rewritten, since a repeated
    /// request would not find the names again.
    async fn forget(&self, stream: &str, keys: &[Key]) -> ApiResult<()> {
        for _ in 0..MOST_ATTEMPTS {
            let stored = self.storage.read(stream, 0).await?;
            let before = stored.iter().map(parse::<State>).collect::<Result<Vec<_>, _>>();
            let before = before.map_err(|error| broken(stream, error))?;
            let mut after = before.clone();
            let news = State::forget(&mut after, keys);
            let changed = (1..).zip(before.iter().map(to_json).zip(after.iter().map(to_json)));
            let rewrites = Vec::from_iter(changed.filter(|(_, (old, new))| old != new).map(|(version, (_, body))| {
                statement!("UPDATE events SET body = $3 WHERE stream = $1 AND version = $2", stream, version, body)
            }));
            if news.is_empty() && rewrites.is_empty() {
                return Ok(());
            }
            let live = self.get(stream).await?;
            let version = self.commit(&live, |_| Ok(news.clone())).await?.version();
            self.storage.transact(rewrites).await?;
            // An event that came in between may have a name too.
            if version as usize == stored.len() + news.len() {
                return Ok(());
            }
        }
        Err(Busy::Changes.into())
    }

    async fn about(&self, stream: &str, keys: &[Key]) -> ApiResult<serde_json::Value> {
        Ok(self.load(stream).await?.about(keys))
    }
}
