//! Who is asking about a room, and how changes reach it and its games.

use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use futures_util::future::try_join_all;
use quadrille_api::game::{Table, TimeControl};
use serde::Deserialize;
use utoipa::IntoParams;

use super::commands::Events;
use super::members::PlayerSettings;
use super::rounds::Board;
use super::state::Room;
use super::view::RoomView;
use crate::app::App;
use crate::club::organising_key;
use crate::error::{ApiError, ApiResult, Code, Refusal, require};
use crate::game;
use crate::http::Path;
use crate::limits::Client;
use crate::person::keys_in;
use crate::secrets::{CODE_LENGTH, Key};
use crate::storage::wall_ms;
use crate::streams::{Live, room_stream};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct RoomName {
    /// The room's id or its code.
    room: String,
}

/// A request for a room that exists.
pub(super) struct Visitor {
    pub app: App,
    pub live: Arc<Live<Room>>,
    /// Those that the token sent stands for here.
    pub keys: Vec<Key>,
}

impl FromRequestParts<App> for Visitor {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Visitor> {
        let Path(RoomName { room: name }) = Path::from_request_parts(parts, app).await?;
        let by_code = name.len() == CODE_LENGTH;
        if by_code {
            app.codes.charge(Client::from_request_parts(parts, app).await?)?;
        }
        // A wrong id gets the same answer whether or not its code is in use.
        let live = app.rooms.fresh(&room_stream(&name)).await?;
        require(by_code || live.state().setup.id.eq_ignore_ascii_case(&name), Refusal::NoSuchRoom)?;
        let (mut keys, room) = (keys_in(app, &parts.headers, &room_stream(&name)).await?, live.state());
        keys.extend(organising_key(app, &parts.headers, &room).await?);
        Ok(Visitor { app: app.clone(), live, keys })
    }
}

pub(super) struct Organiser(pub Visitor);

impl FromRequestParts<App> for Organiser {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Organiser> {
        let visitor = Visitor::from_request_parts(parts, app).await?;
        let room = visitor.live.state();
        let refusal = if room.player_among(&visitor.keys).is_some() { Code::NotOrganiser } else { Code::BadToken };
        require(visitor.keys.contains(&room.setup.organiser), refusal).map(|()| Organiser(visitor))
    }
}

impl Visitor {
    /// The server itself, on behalf of somebody whom it has let in by other means.
    pub async fn trusted(app: &App, room: &str) -> ApiResult<Visitor> {
        Ok(Visitor { app: app.clone(), live: app.rooms.fresh(&room_stream(room)).await?, keys: Vec::new() })
    }

    /// The games whose results the room has yet to record.
    async fn open_games(&self, room: &Room) -> ApiResult<Vec<Arc<Live<Table>>>> {
        let boards = room.open_games().filter(|board| board.is_on_screens() && !room.finished);
        try_join_all(Vec::from_iter(boards.map(|board| self.app.games.fresh(&board.id)))).await
    }

    pub async fn room_with_results(&self) -> ApiResult<Room> {
        let room = self.live.state();
        Ok(room.with_results(&self.open_games(&room).await?))
    }

    pub async fn view(&self) -> ApiResult<Json<RoomView>> {
        let mut room = self.room_with_results().await?;
        // A room can still be read while nothing can be stored.
        if self.advance(&room, wall_ms()).await.unwrap_or(false) {
            room = self.room_with_results().await?;
        }
        Ok(Json(RoomView::of(room, &self.keys)))
    }

    /// Moves an arena on, if the room that was `seen` with its results calls for that.
    pub async fn advance(&self, seen: &Room, now: i64) -> ApiResult<bool> {
        let due = !seen.advance(now).is_empty();
        if due && self.live.state().version == seen.version {
            let room = self.commit(|room| room.changes(room.advance(now).into_iter().map(Some))).await?;
            let was_open = |board: &&Board| seen.open_games().any(|open| open.id == board.id);
            self.correct(room.latest_games().iter().filter(|board| board.called_off).filter(was_open).collect())
                .await?;
        }
        Ok(due)
    }

    /// Commits what `command` makes of the room [with its results](Room::with_results).
    pub async fn commit(&self, command: impl Fn(&Room) -> Events) -> ApiResult<Arc<Room>> {
        let games = self.open_games(&self.live.state()).await?;
        let over_days = self.live.state().setup.clock.is_some_and(TimeControl::is_over_days);
        let now = if over_days { Some(self.app.play_time.now().await?) } else { None };
        self.app.rooms.commit(&self.live, |room| room.with_new_games(command(&room.with_results(&games))?, now)).await
    }

    /// Changes the room, then its current games and the others that are `touched`. The second step
    /// follows from the room's state, so a request repeated after a failure completes it.
    pub async fn change(&self, command: impl Fn(&Room) -> Events, touched: impl Fn(&Board) -> bool) -> ApiResult<()> {
        let room = self.commit(command).await?;
        let current = room.current_games().into_iter().filter(|board| !touched(board));
        self.correct(Vec::from_iter(current.chain(room.boards().filter(|board| touched(board))))).await
    }

    /// Brings these boards' games into line with the room.
    pub async fn correct(&self, boards: Vec<&Board>) -> ApiResult<()> {
        let games = boards.into_iter().filter(|board| board.has_game).map(|board| self.correct_game(&board.id));
        try_join_all(Vec::from_iter(games)).await.map(drop)
    }

    async fn correct_game(&self, id: &str) -> ApiResult<()> {
        let game = self.app.games.get(id).await?;
        game::act(&self.app, &game, |table, now| self.live.state().corrections(table, now)).await.map(drop)
    }
}

/// A room with the results so far. No game of a finished one is read.
pub(crate) async fn with_results(app: &App, room: &str) -> ApiResult<Room> {
    Visitor::trusted(app, room).await?.room_with_results().await
}

/// Enters players by their keys, and brings back those of them who are away.
pub(crate) async fn enter(app: &App, room: &str, roster: &[(String, Key)]) -> ApiResult<()> {
    Visitor::trusted(app, room).await?.commit(|room| room.welcome(roster)).await.map(drop)
}

/// Renames the player who has this key, if there is one.
pub(crate) async fn rename(app: &App, room: &str, key: &Key, name: &str) -> ApiResult<()> {
    let visitor = Visitor::trusted(app, room).await?;
    let Some(player) = visitor.live.state().player_of(key) else { return Ok(()) };
    let settings = PlayerSettings { name: Some(name.to_owned()), ..PlayerSettings::default() };
    visitor.change(|room| room.change_player(player, &settings), |board| board.players.contains(&player)).await
}
