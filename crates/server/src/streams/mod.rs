//! The cache of games and rooms, and the one way to change them: decide, store, then show.

mod personal;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

use parking_lot::Mutex;
pub(crate) use personal::AnyStreams;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::error::{ApiError, ApiResult, Busy, Code, Refusal, require};
use crate::play_time::PlayTime;
use crate::secrets::Key;
use crate::storage::{Agenda, Append, Statement, Storage, StorageError, StorageResult, StoredEvent, wall_ms};

/// Past this many, whatever is not in use is dropped from the cache.
const MOST_CACHED: usize = 8_192;
const MOST_ATTEMPTS: usize = 64;
pub(crate) const ROOM_PREFIX: &str = "room:";

/// A state that is made from a stream of events.
pub(crate) trait Folded: Clone + Send + Sync + 'static {
    type Event: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// What to say of a stream that does not exist.
    const MISSING: Refusal;
    /// What the names of its streams start with. Letters and digits follow.
    const PREFIX: &'static str = "";

    /// The state after a stream's first event.
    fn begin(stream: &str, event: Self::Event, at_ms: i64) -> Result<Self, String>;
    fn apply(&mut self, event: Self::Event) -> Result<(), String>;
    /// The number of events so far.
    fn version(&self) -> u32;
    fn agenda(&self) -> Agenda;

    /// What to store together with the events that led here from `before`, which a new stream has not.
    fn consequences(&self, _before: Option<&Self>) -> Vec<Statement> {
        Vec::new()
    }

    /// Takes the names of these keys' places out of the stored events, in place. Gives the events that do the same to a
    /// state which was folded before: none if there was nothing to take out. Those must hold no name themselves.
    fn forget(_events: &mut [Self::Event], _keys: &[Key]) -> Vec<Self::Event> {
        Vec::new()
    }

    /// What it has stored about the holder of these keys, for their download.
    fn about(&self, _keys: &[Key]) -> serde_json::Value {
        serde_json::json!({})
    }
}

/// What a command decided: events of its own stream, and streams that begin with them or not at all.
pub(crate) struct Decision<Event> {
    pub events: Vec<Event>,
    pub beginning: Vec<Append>,
}

impl<Event> From<Vec<Event>> for Decision<Event> {
    fn from(events: Vec<Event>) -> Decision<Event> {
        Decision { events, beginning: Vec::new() }
    }
}

/// A cached stream. It stays in the cache, and is kept up to date, while anybody holds it.
pub(crate) struct Live<State> {
    stream: String,
    state: watch::Sender<Arc<State>>,
    writing: tokio::sync::Mutex<()>,
    used: AtomicBool,
    deleted: CancellationToken,
}

impl<State: Folded> Live<State> {
    pub fn state(&self) -> Arc<State> {
        self.state.borrow().clone()
    }

    /// Waits for a state later than `version`.
    pub async fn after(&self, version: u32) -> Arc<State> {
        let mut states = self.state.subscribe();
        let state = states.wait_for(|state| state.version() > version).await;
        state.expect("the sender is ours").clone()
    }

    /// Waits until the stream is found to be deleted.
    pub async fn gone(&self) {
        self.deleted.cancelled().await;
    }

    fn advance(&self, next: Arc<State>) {
        self.state.send_if_modified(|state| {
            let later = next.version() > state.version();
            if later {
                *state = next;
            }
            later
        });
    }
}

pub(crate) struct Streams<State> {
    storage: Arc<dyn Storage>,
    play_time: Arc<PlayTime>,
    cache: Mutex<HashMap<String, Arc<Live<State>>>>,
}

/// A room's id is its code, a dash and a secret. Its stream goes by the code, which keeps codes unique.
pub(crate) fn room_stream(id_or_code: &str) -> String {
    format!("{ROOM_PREFIX}{}", id_or_code.split('-').next().unwrap_or_default().to_ascii_uppercase())
}

/// The time, put off by up to a second so that streams which begin in one millisecond keep their order.
fn beginning_ms() -> i64 {
    static LATEST: AtomicI64 = AtomicI64::new(0);
    let now = wall_ms();
    let next = |latest: i64| (latest + 1).clamp(now, now + 1_000);
    LATEST.fetch_update(Relaxed, Relaxed, |latest| Some(next(latest))).map_or(now, next)
}

/// What to store for a new stream.
pub(crate) fn beginning<State: Folded>(stream: &str, event: State::Event) -> ApiResult<Append> {
    let (events, at_ms) = (vec![to_json(&event)], beginning_ms());
    let state = State::begin(stream, event, at_ms).map_err(|error| broken(stream, error))?;
    Ok(Append { at_ms, statements: state.consequences(None), ..Append::new(stream, 0, events, state.agenda()) })
}

impl<State: Folded> Streams<State> {
    pub fn new(storage: Arc<dyn Storage>, play_time: Arc<PlayTime>) -> Streams<State> {
        Streams { storage, play_time, cache: Mutex::default() }
    }

    pub async fn append(&self, appends: Vec<Append>) -> StorageResult<()> {
        let outcome = self.storage.append(appends).await;
        self.play_time.note_append(&outcome);
        outcome
    }

    /// Stores a new stream under a name that `make` draws, again if it is taken.
    pub async fn create(&self, make: impl Fn() -> (String, State::Event)) -> ApiResult<Arc<Live<State>>> {
        for _ in 0..MOST_ATTEMPTS {
            let (stream, event) = make();
            match self.append(vec![beginning::<State>(&stream, event)?]).await {
                Err(StorageError::Conflict) => continue,
                stored => stored?,
            }
            return self.get(&stream).await;
        }
        Err(Busy::Ids.into())
    }

    /// A stream as it is stored, without putting it in the cache.
    pub async fn load(&self, stream: &str) -> ApiResult<State> {
        let id = stream.strip_prefix(State::PREFIX).ok_or(State::MISSING)?;
        require(id.bytes().all(|byte| byte.is_ascii_alphanumeric()), State::MISSING)?;
        let mut events = self.storage.read(stream, 0).await?.into_iter();
        let first = events.next().ok_or(State::MISSING)?;
        let begun = parse::<State>(&first).and_then(|event| State::begin(stream, event, first.at_ms));
        begun.and_then(|state| fold(state, events)).map_err(|error| broken(stream, error))
    }

    /// A stream that may be a little behind, which is enough for [`Streams::commit`].
    pub async fn get(&self, stream: &str) -> ApiResult<Arc<Live<State>>> {
        if let Some(live) = self.cache.lock().get(stream) {
            live.used.store(true, Relaxed);
            return Ok(live.clone());
        }
        let state = self.load(stream).await?;
        let mut cache = self.cache.lock();
        if cache.len() >= MOST_CACHED && cache.len().is_multiple_of(256) {
            cache.retain(|_, live| Arc::strong_count(live) > 1);
        }
        let live = cache.entry(stream.to_owned()).or_insert_with(|| {
            let state = watch::Sender::new(Arc::new(state));
            Arc::new(Live {
                stream: stream.to_owned(),
                state,
                writing: Default::default(),
                used: true.into(),
                deleted: Default::default(),
            })
        });
        Ok(live.clone())
    }

    /// A stream with everything that any server has acknowledged.
    pub async fn fresh(&self, stream: &str) -> ApiResult<Arc<Live<State>>> {
        let live = self.get(stream).await?;
        self.refresh(&live).await?;
        Ok(live)
    }

    pub async fn refresh(&self, live: &Live<State>) -> ApiResult<Arc<State>> {
        let known = live.state();
        // The last known event is read again, to tell a quiet stream from one that has expired.
        let mut events = self.storage.read(&live.stream, known.version() - 1).await?.into_iter();
        if events.next().is_none() {
            self.bury(&live.stream);
            return Err(State::MISSING.into());
        }
        if events.len() > 0 {
            live.advance(Arc::new(fold(State::clone(&known), events).map_err(|error| broken(&live.stream, error))?));
        }
        Ok(live.state())
    }

    /// Stores what `decide` makes of the latest state, and gives the state after it.
    ///
    /// The first guess is the cached state. The database refuses events decided on an old one, and
    /// a refusal or a "nothing to do" stands only once the state is known to be the latest.
    pub async fn commit<D: Into<Decision<State::Event>>>(
        &self,
        live: &Live<State>,
        decide: impl Fn(&State) -> ApiResult<D>,
    ) -> ApiResult<Arc<State>> {
        let _alone = live.writing.lock().await;
        for _ in 0..MOST_ATTEMPTS {
            let state = live.state();
            let decision: ApiResult<Decision<_>> = decide(&state).map(Into::into);
            let verdict = match decision {
                Ok(decision) if !decision.events.is_empty() => match self.store(live, &state, decision).await? {
                    Some(next) => return Ok(next),
                    // If no later event explains the conflict, it was a new stream's id.
                    None => Err(Busy::Ids.into()),
                },
                verdict => verdict.map(drop),
            };
            if self.refresh(live).await?.version() == state.version() {
                return verdict.map(|()| state);
            }
        }
        Err(Busy::Changes.into())
    }

    async fn store(
        &self,
        live: &Live<State>,
        state: &State,
        decision: Decision<State::Event>,
    ) -> ApiResult<Option<Arc<State>>> {
        let events = decision.events.iter().map(to_json).collect();
        let mut next = state.clone();
        for event in decision.events {
            next.apply(event).map_err(|error| broken(&live.stream, error))?;
        }
        let own = Append::new(&live.stream, state.version(), events, next.agenda());
        let mut appends = vec![Append { statements: next.consequences(Some(state)), ..own }];
        appends.extend(decision.beginning);
        match self.append(appends).await {
            Err(StorageError::Conflict) => return Ok(None),
            stored => stored?,
        }
        let next = Arc::new(next);
        live.advance(next.clone());
        Ok(Some(next))
    }

    /// Reads a cached stream up to a version that was announced. False if that should be tried again.
    pub async fn catch_up(&self, stream: &str, version: u32) -> bool {
        let Some(live) = self.cache.lock().get(stream).cloned() else { return true };
        if live.state().version() < version {
            // Most often the news is of our own write, which is about to reach the cache.
            drop(live.writing.lock().await);
        }
        live.state().version() >= version
            || self.refresh(&live).await.is_ok()
            || !self.cache.lock().contains_key(stream)
    }

    /// Drops a deleted stream from the cache, and tells those who hold it.
    pub fn bury(&self, stream: &str) {
        if let Some(live) = self.cache.lock().remove(stream) {
            live.deleted.cancel();
        }
    }

    pub fn in_use(&self) -> Vec<String> {
        let cache = self.cache.lock();
        cache.values().filter(|live| Arc::strong_count(live) > 1).map(|live| live.stream.clone()).collect()
    }

    pub fn cached(&self) -> usize {
        self.cache.lock().len()
    }

    /// Drops what nobody has asked for since the last call.
    pub fn forget_idle(&self) {
        self.cache.lock().retain(|_, live| live.used.swap(false, Relaxed) || Arc::strong_count(live) > 1);
    }
}

/// `None` for what has been deleted.
pub(crate) fn unless_gone<T>(found: ApiResult<T>) -> ApiResult<Option<T>> {
    match found {
        Err(refusal) if refusal.code() == Code::NotFound => Ok(None),
        found => found.map(Some),
    }
}

fn to_json(event: &impl Serialize) -> String {
    serde_json::to_string(event).expect("events are plain data")
}

fn parse<State: Folded>(event: &StoredEvent) -> Result<State::Event, String> {
    serde_json::from_str(&event.body).map_err(|error| error.to_string())
}

fn fold<State: Folded>(mut state: State, events: impl IntoIterator<Item = StoredEvent>) -> Result<State, String> {
    for event in events {
        state.apply(parse::<State>(&event)?)?;
    }
    Ok(state)
}

fn broken(stream: &str, error: String) -> ApiError {
    ApiError::internal(format_args!("the events of {stream} do not fit together: {error}"))
}
