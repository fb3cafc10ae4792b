//! Served games: their events, the state that those fold into, and what players may do.

mod clock;
mod commands;
mod computer;
mod event;
mod routes;
mod table;
mod view;

use std::sync::Arc;

pub(crate) use clock::TimeControl;
pub(crate) use computer::wake_computers;
pub(crate) use event::{Event, Occupant, RoomLink, Series, Setup};
pub(crate) use routes::routes;
pub(crate) use table::Table;
pub(crate) use view::{Detail, record, view_json};

use crate::app::App;
use crate::error::ApiResult;
use crate::streams::{Decision, Live};

/// Calls time if a clock has run out, then commits what `decide` makes of the game and the play time.
pub(crate) async fn act<D: Into<Decision<Event>>>(
    app: &App,
    live: &Live<Table>,
    decide: impl Fn(&Table, i64) -> ApiResult<D>,
) -> ApiResult<Arc<Table>> {
    let now = if live.state().clock.is_some() { app.play_time.now().await? } else { 0 };
    loop {
        let called_time = std::sync::atomic::AtomicBool::new(false);
        let decide = |table: &Table| {
            let time = table.call_time(now);
            called_time.store(time.is_some(), std::sync::atomic::Ordering::Relaxed);
            time.map_or_else(|| decide(table, now).map(Into::into), |event| Ok(Decision::from(vec![event])))
        };
        let table = app.games.commit(live, decide).await?;
        if table.computer_to_move().is_some() {
            wake_computers(app, &table.id);
        }
        if !called_time.into_inner() {
            return Ok(table);
        }
    }
}
