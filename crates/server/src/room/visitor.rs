//! Who is asking about a room, and how the organiser's changes reach its games.

use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use futures_util::future::try_join_all;
use serde::Deserialize;
use utoipa::IntoParams;

use super::rounds::Board;
use super::state::{Event, Room};
use super::view::{RoomView, latest_games};
use crate::app::App;
use crate::error::{ApiError, ApiResult, Code, Refusal, require};
use crate::game;
use crate::http::{Path, bearer_key};
use crate::limits::Client;
use crate::secrets::{CODE_LENGTH, Key};
use crate::streams::{Decision, Live, room_stream};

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
    pub key: Option<Key>,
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
        Ok(Visitor { app: app.clone(), live, key: bearer_key(&parts.headers) })
    }
}

impl Visitor {
    pub async fn room_with_results(&self) -> ApiResult<Room> {
        let room = self.live.state();
        Ok(room.with_results(&latest_games(&self.app, &room).await?))
    }

    pub async fn view(&self) -> ApiResult<Json<RoomView>> {
        Ok(Json(RoomView::of(self.room_with_results().await?, self.key.as_ref())))
    }

    /// Commits what `command` makes of the room [with its results](Room::with_results).
    pub async fn commit_with_results<D: Into<Decision<Event>>>(
        &self,
        command: impl Fn(&Room) -> ApiResult<D>,
    ) -> ApiResult<Arc<Room>> {
        let known = self.live.state();
        let games = latest_games(&self.app, &known).await?;
        let decide = |room: &Room| {
            // If a round has begun meanwhile, these games are not its own, and it is not over.
            let games = if room.rounds.len() == known.rounds.len() { &games[..] } else { &[] };
            command(&room.with_results(games))
        };
        self.app.rooms.commit(&self.live, decide).await
    }
}

pub(super) struct Organiser(pub Visitor);

impl FromRequestParts<App> for Organiser {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Organiser> {
        let visitor = Visitor::from_request_parts(parts, app).await?;
        let room = visitor.live.state();
        match &visitor.key {
            Some(key) if *key == room.setup.organiser => Ok(Organiser(visitor)),
            Some(key) if room.player_of(key).is_some() => Err(Code::NotOrganiser.into()),
            _ => Err(Code::BadToken.into()),
        }
    }
}

impl Organiser {
    /// Changes the room, then its latest games and the earlier ones that are `touched`. The second step
    /// follows from the room's state, so a request repeated after a failure completes it.
    pub async fn change(
        &self,
        command: impl Fn(&Room) -> ApiResult<Vec<Event>>,
        touched: impl Fn(&Board) -> bool,
    ) -> ApiResult<Json<RoomView>> {
        let room = self.0.commit_with_results(command).await?;
        let earlier = room.rounds.iter().rev().skip(1).flat_map(|round| &round.games);
        let boards = earlier.filter(|board| touched(board)).chain(room.latest_games());
        try_join_all(Vec::from_iter(boards.map(|board| self.correct(&board.id)))).await?;
        self.0.view().await
    }

    pub async fn correct(&self, game: &str) -> ApiResult<()> {
        let Visitor { app, live, .. } = &self.0;
        let game = app.games.get(game).await?;
        game::act(app, &game, |table, now| live.state().corrections(table, now)).await.map(drop)
    }
}
