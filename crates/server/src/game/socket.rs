//! A game's WebSocket. A player who says who they are is noted as present, has their delay measured, and is sent the
//! game itself, so that a turn costs them one round trip.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::Response;
use futures_util::stream;
use quadrille_api::game::{Detail, GameFrame, GameView, Table};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::player::GameId;
use super::whereabouts::News;
use super::{keys_for, seen_by};
use crate::app::App;
use crate::error::ApiResult;
use crate::http::{Listener, Path, Query, Routes, Upgrade, routes_of};
use crate::secrets::Key;
use crate::streams::Live;

/// The most that a turn is credited, and so the most that anybody gains by answering pings late.
const MOST_DELAY: Duration = Duration::from_millis(500);
const ROUND_TRIPS_KEPT: usize = 5;

pub(super) fn routes() -> Routes {
    routes_of!(game_events)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Since {
    /// The last version already known; 0 by default.
    since: Option<u32>,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum PlayerFrame {
    Game {
        #[schema(value_type = GameView)]
        game: Box<RawValue>,
    },
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum GameMessage<'event> {
    #[expect(dead_code, reason = "a table has its events written already")]
    Event(GameFrame<'event>),
    Player(PlayerFrame),
}

/// A WebSocket with every later event, in order
///
/// A player of a live game may send `{"token":"…"}`, to be noted as present and credited their network delay.
/// Events then come after a `{"type":"game","game":{…}}` that includes them.
#[utoipa::path(get, path = "/api/games/{id}/events", tag = "games", params(GameId, Since),
    responses((status = 101, description = "Its messages", body = GameMessage)))]
async fn game_events(
    State(app): State<App>,
    Path(game): Path<GameId>,
    Query(Since { since }): Query<Since>,
    upgrade: Upgrade,
) -> ApiResult<Response> {
    let line = Arc::new(Line { live: app.games.fresh(&game.id).await?, app, keys: OnceLock::new() });
    let feed = stream::unfold((line.clone(), since.unwrap_or(0), 0), |(line, sent, shown)| async move {
        let table = tokio::select! {
            table = line.live.after(sent) => table,
            () = line.live.gone() => return None,
        };
        if shown <= sent
            && let Some(game) = line.game_message(table.clone()).await
        {
            return Some((game.into(), (line, sent, table.version())));
        }
        Some((table.log[sent as usize].as_ref().into(), (line, sent + 1, shown)))
    });
    Ok(upgrade.converse(feed, Attendant { line, greeted: false, round_trips: RoundTrips::default() }))
}

struct Line {
    app: App,
    live: Arc<Live<Table>>,
    /// Once it is known to be a player's.
    keys: OnceLock<Vec<Key>>,
}

impl Line {
    /// Where there is none, the event tells the player to ask.
    async fn game_message(&self, table: Arc<Table>) -> Option<String> {
        let game = seen_by(&self.app, table, self.keys.get()?, Detail::Steps).await.ok()?;
        serde_json::to_string(&GameMessage::Player(PlayerFrame::Game { game: RawValue::from_string(game).ok()? })).ok()
    }
}

struct Attendant {
    line: Arc<Line>,
    /// A socket has one try.
    greeted: bool,
    round_trips: RoundTrips,
}

#[derive(Deserialize)]
struct Greeting {
    token: String,
}

impl Attendant {
    async fn players_keys(&self, text: &str) -> Option<Vec<Key>> {
        let Greeting { token } = serde_json::from_str(text).ok()?;
        let headers = HeaderMap::from_iter([(header::AUTHORIZATION, format!("Bearer {token}").parse().ok()?)]);
        let table = self.line.live.state();
        let keys = keys_for(&self.line.app, &headers, &table).await.ok()?;
        (table.is_live() && !table.seats_of_any(&keys).is_empty()).then_some(keys)
    }
}

impl Listener for Attendant {
    async fn hear(&mut self, text: &str) -> bool {
        if std::mem::replace(&mut self.greeted, true) {
            return false;
        }
        self.players_keys(text).await.is_some_and(|keys| self.line.keys.set(keys).is_ok())
    }

    fn echo(&mut self, round_trip: Option<Duration>) {
        let Line { app, live, keys } = &*self.line;
        let table = live.state();
        let Some(keys) = keys.get().filter(|_| !table.status().over) else { return };
        let news = round_trip.map_or(News::HungUp, |time| News::Connected { delay_ms: self.round_trips.add(time) });
        table.seats_of_any(keys).into_iter().for_each(|seat| app.presence.note(&table.id, seat, news));
    }
}

#[derive(Default)]
struct RoundTrips(VecDeque<Duration>);

impl RoundTrips {
    /// Gives the delay to credit: the middle one of the latest, so that one slow answer earns nothing.
    fn add(&mut self, round_trip: Duration) -> u16 {
        self.0.truncate(ROUND_TRIPS_KEPT - 1);
        self.0.push_front(round_trip.min(MOST_DELAY));
        let mut sorted = Vec::from(self.0.clone());
        sorted.sort();
        sorted[(sorted.len() - 1) / 2].as_millis() as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_credit_follows_a_steady_delay_up_to_its_cap_and_ignores_a_spike() {
        let mut round_trips = RoundTrips::default();
        let times = [200, 3_000, 210, 190, 200, 3_000, 3_000, 3_000];
        let credits = times.map(|ms| round_trips.add(Duration::from_millis(ms)));
        assert_eq!(credits, [200, 200, 210, 200, 200, 210, 210, 500]);
    }
}
