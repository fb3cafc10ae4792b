use std::collections::HashSet;
use std::net::SocketAddr;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::Config;
use crate::engines::{Engines, cores};
use crate::error::{ApiError, ApiResult};
use crate::game::Table;
use crate::limits::{Rate, Tally};
use crate::metrics::Metrics;
use crate::play_time::PlayTime;
use crate::room::Room;
use crate::storage::Storage;
use crate::streams::Streams;

/// The memory for large answers that their readers have not yet taken.
const UNREAD_BYTES: usize = 64 << 20;

pub(crate) type App = Arc<Shared>;

/// Everything that requests share.
pub(crate) struct Shared {
    pub config: Config,
    pub address: SocketAddr,
    pub storage: Arc<dyn Storage>,
    pub games: Streams<Table>,
    pub rooms: Streams<Room>,
    pub play_time: Arc<PlayTime>,
    pub engines: Engines,
    /// The games whose computers this server is playing right now.
    pub thinking: Mutex<HashSet<String>>,
    pub requests: Rate,
    pub new_games: Rate,
    pub codes: Rate,
    pub connections: Tally,
    pub sockets: Tally,
    pub unread_bytes: Arc<Semaphore>,
    pub metrics: Metrics,
    pub stopping: CancellationToken,
    /// The connections that a clean stop waits for.
    pub tasks: TaskTracker,
    computing: Arc<Semaphore>,
}

impl Shared {
    pub fn new(config: Config, address: SocketAddr, storage: Arc<dyn Storage>) -> App {
        let play_time = Arc::new(PlayTime::new(storage.clone()));
        Arc::new(Shared {
            address,
            games: Streams::new(storage.clone(), play_time.clone()),
            rooms: Streams::new(storage.clone(), play_time.clone()),
            play_time,
            storage,
            engines: Engines::new(&config),
            thinking: Mutex::default(),
            requests: Rate::new(config.requests_per_minute, "requests"),
            new_games: Rate::new(config.games_per_minute, "new games"),
            codes: Rate::new(config.codes_per_minute, "room codes"),
            connections: Tally::new(&config, "connections"),
            sockets: Tally::new(&config, "sockets"),
            unread_bytes: Arc::new(Semaphore::new(UNREAD_BYTES)),
            metrics: Metrics::new(),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            computing: Arc::new(Semaphore::new(cores().max(2))),
            config,
        })
    }

    /// Runs work of up to some tenths of a second, such as drawing, where it holds up no other request.
    pub async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> ApiResult<T> {
        let permit = self.computing.clone().acquire_owned().await.map_err(ApiError::internal)?;
        let work = move || {
            let _permit = permit;
            work()
        };
        tokio::task::spawn_blocking(work).await.map_err(ApiError::internal)
    }
}
