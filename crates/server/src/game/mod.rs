//! Served games: the tables of `quadrille-api`, stored as streams and played over HTTP.

mod claim;
mod computer;
mod places;
mod player;
mod presence;
mod routes;
mod socket;
mod whereabouts;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use axum::http::HeaderMap;
use axum::response::Response;
pub(crate) use computer::wake_computers;
use parking_lot::Mutex;
pub(crate) use player::{Drawing, GameId, Player};
pub(crate) use presence::{keep_delays, keep_presence};
use quadrille_api::game::{Command, Detail, Event, Table, Viewer, Work, forget, view};
pub(crate) use routes::routes;
pub(crate) use whereabouts::Presence;

use crate::app::App;
use crate::club::organising_key;
use crate::error::{ApiError, ApiResult, Refusal};
use crate::http::json_text;
use crate::person::keys_in;
use crate::push::Lookout;
use crate::rating;
use crate::secrets::Key;
use crate::storage::{Agenda, Shown, Statement};
use crate::streams::{Decision, Folded, Live, beginning, room_stream};

impl Folded for Table {
    type Event = Event;
    const MISSING: Refusal = Refusal::NoSuchGame;

    fn begin(stream: &str, event: Event, at_ms: i64) -> Result<Table, String> {
        Table::begin(stream, event, at_ms).map_err(|damage| damage.to_string())
    }

    fn apply(&mut self, event: Event) -> Result<(), String> {
        Table::apply(self, event).map_err(|damage| damage.to_string())
    }

    fn version(&self) -> u32 {
        Table::version(self)
    }

    fn agenda(&self) -> Agenda {
        Agenda {
            room: self.setup.room.as_ref().map(|room| room_stream(&room.id)),
            flag_at: self.flag_at(),
            engine_to_move: self.computer_to_move().is_some(),
            computers_alone: self.computers_alone(),
            kind: self.board.kind().name(),
            places: places::places(self),
            shown: self.is_shown().then(|| if self.status().over { Shown::Finished } else { Shown::Live }),
            lasting: false,
        }
    }

    fn consequences(&self, before: Option<&Table>) -> Vec<Statement> {
        rating::consequences(before, self)
    }

    fn forget(events: &mut [Event], keys: &[Key]) -> Vec<Event> {
        forget(events, keys)
    }
}

/// Calls time if a clock has run out, then commits what `decide` makes of the game and the play time.
pub(crate) async fn act<D: Into<Decision<Event>>>(
    app: &App,
    live: &Live<Table>,
    decide: impl Fn(&Table, i64) -> ApiResult<D>,
) -> ApiResult<Arc<Table>> {
    act_with_delay(app, live, |table, now, _| decide(table, now)).await
}

/// The same, where `decide` is also told the network delay of the seat that is to move.
async fn act_with_delay<D: Into<Decision<Event>>>(
    app: &App,
    live: &Live<Table>,
    decide: impl Fn(&Table, i64, u16) -> ApiResult<D>,
) -> ApiResult<Arc<Table>> {
    let now = if live.state().setup.keeps_time() { app.play_time.now().await? } else { 0 };
    loop {
        let called_time = AtomicBool::new(false);
        let lookout = Lookout::default();
        let decide = |table: &Table| {
            lookout.note(table);
            let delay_ms = app.presence.delay_ms(table);
            let time = table.call_time(now, delay_ms);
            called_time.store(time.is_some(), Relaxed);
            time.map_or_else(|| decide(table, now, delay_ms).map(Into::into), |event| Ok(Decision::from(vec![event])))
        };
        let table = app.games.commit(live, decide).await?;
        lookout.tell(app, &table);
        if table.computer_to_move().is_some() {
            wake_computers(app, &table.id);
        }
        if !called_time.into_inner() {
            return Ok(table);
        }
    }
}

/// The keys that a request's token stands for in a game. In a room's game they are the room's, or its club's.
async fn keys_for(app: &App, headers: &HeaderMap, table: &Table) -> ApiResult<Vec<Key>> {
    let Some(room) = table.setup.room.as_ref().map(|room| room_stream(&room.id)) else {
        return keys_in(app, headers, &table.id).await;
    };
    let mut keys = keys_in(app, headers, &room).await?;
    if keys.is_empty() {
        keys.extend(organising_key(app, headers, &app.rooms.get(&room).await?.state()).await?);
    }
    Ok(keys)
}

/// Stores what follows from a command by the holder of `keys`, which are at least one. Gives the game, and any work that the command needs.
async fn carry_out(
    app: &App,
    live: &Live<Table>,
    keys: &[Key],
    command: &Command,
) -> ApiResult<(Arc<Table>, Option<Work>)> {
    let work = Mutex::new(None);
    let decide = |table: &Table, now, delay_ms| {
        let decision = table.decide_for(&keys[0], &table.seats_of_any(keys), now, delay_ms, command)?;
        *work.lock() = decision.work;
        let next = decision.next.map(|(id, event)| beginning::<Table>(&id, event)).transpose()?;
        Ok(Decision { events: decision.events, beginning: Vec::from_iter(next) })
    };
    Ok((act_with_delay(app, live, decide).await?, work.into_inner()))
}

async fn show(app: &App, table: Arc<Table>, keys: &[Key], detail: Detail) -> ApiResult<Response> {
    seen_by(app, table, keys, detail).await.map(json_text)
}

/// The game as the holder of some keys sees it, in JSON.
async fn seen_by(app: &App, table: Arc<Table>, keys: &[Key], detail: Detail) -> ApiResult<String> {
    let seats = table.seats_of_any(keys);
    let knows_room = match &table.setup.room {
        Some(room) if !keys.is_empty() && seats.is_empty() && !keys.contains(&table.setup.host) => {
            let room = app.rooms.fresh(&room_stream(&room.id)).await?.state();
            keys.iter().any(|key| room.player_of(key).is_some())
        }
        _ => !keys.is_empty(),
    };
    view_json(app, table, Viewer { seats, knows_room }, detail).await
}

pub(crate) async fn view_json(app: &App, table: Arc<Table>, viewer: Viewer, detail: Detail) -> ApiResult<String> {
    let ticking = table.clock.as_ref().is_some_and(|clock| clock.running().is_some()) || table.flag_at().is_some();
    let now = if ticking { app.play_time.to_show().await } else { None };
    let write = move || serde_json::to_string(&view(&table, viewer, now, detail));
    if detail == Detail::Plain { write() } else { app.compute_briefly(write).await? }.map_err(ApiError::internal)
}
