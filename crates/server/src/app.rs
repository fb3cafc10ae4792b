use std::collections::HashSet;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use quadrille_api::game::Table;
use tokio::sync::{Mutex, Semaphore, watch};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::Config;
use crate::club::{CLUB_PREFIX, Club};
use crate::engines::Engines;
use crate::error::ApiResult;
use crate::game::Presence;
use crate::http::Guard;
use crate::limits::{Limited, Rate, Tally};
use crate::metrics::Metrics;
use crate::play_time::PlayTime;
use crate::push::Push;
use crate::room::Room;
use crate::scheduler::Scheduler;
use crate::storage::Storage;
use crate::streams::{AnyStreams, ROOM_PREFIX, Streams};
use crate::system::cores;
use crate::thinking::Thinking;

/// The memory for large answers that their readers have not yet taken.
const UNREAD_BYTES: usize = 64 << 20;
/// The memory for large requests that are still arriving.
const ARRIVING_BYTES: usize = 128 << 20;
const IMPORTS_A_MINUTE: u32 = 6;
const MOST_SLOW_JOBS: usize = 64;
const MOST_FAST_JOBS: usize = 4_096;

pub(crate) type App = Arc<Shared>;

/// Everything that requests share.
pub(crate) struct Shared {
    pub config: Config,
    pub address: SocketAddr,
    pub storage: Arc<dyn Storage>,
    pub games: Streams<Table>,
    pub rooms: Streams<Room>,
    pub clubs: Streams<Club>,
    pub play_time: Arc<PlayTime>,
    pub engines: Engines,
    pub thinking: Thinking,
    /// When this server last began to count rated games.
    pub counter: Mutex<Option<Instant>>,
    pub presence: Presence,
    /// The ids of the challenges that any server has closed lately. One query serves all who wait.
    pub closings: watch::Sender<HashSet<String>>,
    pub push: Push,
    pub guard: Guard,
    pub requests: Rate,
    pub new_games: Rate,
    pub new_keys: Rate,
    pub codes: Rate,
    pub club_imports: Rate,
    pub connections: Tally,
    pub sockets: Tally,
    pub unread_bytes: Arc<Semaphore>,
    pub arriving_bytes: Semaphore,
    pub metrics: Metrics,
    pub stopping: CancellationToken,
    /// The connections that a clean stop waits for.
    pub tasks: TaskTracker,
    slow_lane: Scheduler,
    fast_lane: Scheduler,
}

impl Shared {
    pub fn new(config: Config, address: SocketAddr, storage: Arc<dyn Storage>) -> App {
        let play_time = Arc::new(PlayTime::new(storage.clone()));
        Arc::new(Shared {
            address,
            games: Streams::new(storage.clone(), play_time.clone()),
            rooms: Streams::new(storage.clone(), play_time.clone()),
            clubs: Streams::new(storage.clone(), play_time.clone()),
            play_time,
            storage,
            engines: Engines::new(&config),
            thinking: Thinking::new(),
            counter: Default::default(),
            presence: Presence::default(),
            closings: Default::default(),
            push: Push::new(),
            guard: Guard::new(&config),
            requests: Rate::new(config.requests_per_minute, Limited::Requests),
            new_games: Rate::new(config.games_per_minute, Limited::NewGames),
            new_keys: Rate::new(config.keys_per_minute, Limited::NewKeys),
            codes: Rate::new(config.codes_per_minute, Limited::RoomCodes),
            club_imports: Rate::new(if config.no_rate_limit { 0 } else { IMPORTS_A_MINUTE }, Limited::ClubImports),
            connections: Tally::new(config.max_sockets, config.sockets_per_address, Limited::Connections),
            sockets: Tally::new(config.max_sockets, config.sockets_per_address, Limited::Sockets),
            unread_bytes: Arc::new(Semaphore::new(UNREAD_BYTES)),
            arriving_bytes: Semaphore::new(ARRIVING_BYTES),
            metrics: Metrics::new(),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            slow_lane: Scheduler::new(cores().div_ceil(2), MOST_SLOW_JOBS),
            fast_lane: Scheduler::new(cores().max(2), MOST_FAST_JOBS),
            config,
        })
    }

    /// The streams that one of this name is among.
    pub fn streams_of(&self, stream: &str) -> &dyn AnyStreams {
        match stream {
            _ if stream.starts_with(ROOM_PREFIX) => &self.rooms,
            _ if stream.starts_with(CLUB_PREFIX) => &self.clubs,
            _ => &self.games,
        }
    }

    /// Deletes a room with its games, or a club with its cards.
    pub async fn delete_with_kin(&self, stream: &str) -> ApiResult<()> {
        for deleted in self.storage.delete_room(stream).await? {
            self.games.bury(&deleted);
            self.rooms.bury(&deleted);
            self.clubs.bury(&deleted);
        }
        Ok(())
    }

    /// Runs work of up to some seconds, such as reading records or printing. No turn waits behind it.
    pub async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> ApiResult<T> {
        self.slow_lane.run(work).await
    }

    /// Runs work of some milliseconds, such as drawing one position.
    pub async fn compute_briefly<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> ApiResult<T> {
        self.fast_lane.run(work).await
    }
}
