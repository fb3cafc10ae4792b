use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Response;
use futures_util::future::try_join_all;
use quadrille_api::names;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::pairing::System;
use super::standings::{standings, to_csv};
use super::state::{Board, Event, PlayerId, Room, Setup};
use super::view::{RoomView, latest_games, with_results};
use super::{feed, stream_of};
use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::game::{self, TimeControl};
use crate::http::{Body, PGN, Path, Query, Routes, Token, Upgrade, download};
use crate::limits::Client;
use crate::secrets::{CODE_LENGTH, Key, chosen_or_new_token, new_code, new_id, new_token};
use crate::streams::Live;

pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_room))
        .routes(routes!(show_room, configure_room))
        .routes(routes!(join_room))
        .routes(routes!(start_round))
        .routes(routes!(rename_player, remove_player))
        .routes(routes!(room_standings))
        .routes(routes!(room_records))
        .routes(routes!(room_events))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct RoomName {
    /// The room's id or its code.
    room: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct PlayerNumber {
    player: usize,
}

/// A request for a room that exists.
struct Visitor {
    app: App,
    live: Arc<Live<Room>>,
    key: Option<Key>,
}

impl FromRequestParts<App> for Visitor {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Visitor> {
        let Path(RoomName { room: name }) = Path::from_request_parts(parts, app).await?;
        let by_code = name.len() == CODE_LENGTH;
        if by_code {
            app.codes.charge(Client::from_request_parts(parts, app).await?)?;
        }
        if !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            return Err(ApiError::not_found("room"));
        }
        // A wrong id gets the same answer whether or not its code is in use.
        let live = app.rooms.fresh(&stream_of(&name)).await?;
        if !by_code && !live.state().setup.id.eq_ignore_ascii_case(&name) {
            return Err(ApiError::not_found("room"));
        }
        let Ok(Token(key)) = Token::from_request_parts(parts, app).await;
        Ok(Visitor { app: app.clone(), live, key })
    }
}

impl Visitor {
    async fn room_with_results(&self) -> ApiResult<Room> {
        let room = self.live.state();
        Ok(with_results(&room, &latest_games(&self.app, &room).await?))
    }

    async fn view(&self) -> ApiResult<Json<RoomView>> {
        Ok(Json(RoomView::of(self.room_with_results().await?, self.key.as_ref())))
    }
}

struct Organiser(Visitor);

impl FromRequestParts<App> for Organiser {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Organiser> {
        let visitor = Visitor::from_request_parts(parts, app).await?;
        let room = visitor.live.state();
        match &visitor.key {
            Some(key) if *key == room.setup.organiser => Ok(Organiser(visitor)),
            Some(key) if room.player_of(key).is_some() => {
                Err(ApiError::forbidden("not-organiser", "only the room's organiser can do that"))
            }
            _ => Err(ApiError::bad_token()),
        }
    }
}

impl Organiser {
    /// Changes the room, then the latest games and all of `player`'s. The second step follows from
    /// the room's state, so a request repeated after a failure completes it.
    async fn change(
        &self,
        player: Option<PlayerId>,
        command: impl Fn(&Room) -> ApiResult<Vec<Event>>,
    ) -> ApiResult<Json<RoomView>> {
        let Visitor { app, live, .. } = &self.0;
        let room = app.rooms.commit(live, command).await?;
        let earlier = room.rounds.iter().rev().skip(1).flat_map(|round| &round.games);
        let played = earlier.filter(|board| player.is_some_and(|player| board.players.contains(&player)));
        let corrections: Vec<_> = played.chain(room.latest_games()).map(|board| self.correct(board)).collect();
        try_join_all(corrections).await?;
        self.0.view().await
    }

    async fn correct(&self, board: &Board) -> ApiResult<()> {
        let Visitor { app, live, .. } = &self.0;
        let game = app.games.get(&board.id).await?;
        game::act(app, &game, |table, now| Ok(live.state().corrections(board, table, now))).await.map(drop)
    }
}

#[derive(Deserialize, ToSchema)]
struct NewRoom {
    /// The spec of a game for two.
    #[schema(example = "soccer")]
    game: String,
    title: Option<String>,
    system: Option<System>,
    clock: Option<TimeControl>,
    /// True by default.
    hints: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct CreatedRoom {
    id: String,
    code: String,
    /// The organiser's.
    token: String,
}

/// Open a room
#[utoipa::path(post, path = "/api/rooms", tag = "rooms", request_body = NewRoom,
    responses((status = 201, description = "The new room", body = CreatedRoom)))]
async fn create_room(
    State(app): State<App>,
    client: Client,
    Body(request): Body<NewRoom>,
) -> ApiResult<(StatusCode, Json<CreatedRoom>)> {
    let board = quadrille_games::start(&request.game)?;
    if board.seats() != 2 {
        return Err(ApiError::invalid("bad-game", "a room plays a game for two"));
    }
    let token = new_token();
    let setup = Setup {
        id: String::new(),
        organiser: Key::of(&token),
        title: names::tidy("title", request.title.as_deref())?,
        game: board.spec(),
        system: request.system.unwrap_or_default(),
        clock: request.clock.map(TimeControl::checked).transpose()?,
        hints: request.hints.unwrap_or(true),
    };
    app.new_games.charge(client)?;
    let named = || {
        let id = format!("{}-{}", new_code(), new_id());
        (stream_of(&id), Event::Created(Setup { id, ..setup.clone() }))
    };
    let room = app.rooms.create(named).await?.state();
    Ok((StatusCode::CREATED, Json(CreatedRoom { id: room.setup.id.clone(), code: room.code().to_owned(), token })))
}

/// A room with its rounds and standings
#[utoipa::path(get, path = "/api/rooms/{room}", tag = "rooms", params(RoomName), security((), ("token" = [])),
    responses((status = 200, description = "The room", body = RoomView)))]
async fn show_room(visitor: Visitor) -> ApiResult<Json<RoomView>> {
    visitor.view().await
}

#[derive(Deserialize, ToSchema)]
struct RoomSettings {
    title: Option<String>,
    /// Applies to the games under way too.
    hints: Option<bool>,
}

/// Change a room's title, or switch hints on or off
#[utoipa::path(patch, path = "/api/rooms/{room}", tag = "rooms", params(RoomName), security(("token" = [])),
    request_body = RoomSettings, responses((status = 200, description = "The room", body = RoomView)))]
async fn configure_room(organiser: Organiser, Body(settings): Body<RoomSettings>) -> ApiResult<Json<RoomView>> {
    let title = settings.title.map(|title| names::tidy("title", Some(&title))).transpose()?;
    organiser.change(None, |room| room.configure(title.clone(), settings.hints)).await
}

#[derive(Deserialize, ToSchema)]
struct JoinRoom {
    name: String,
    /// A token of your own making, 32 to 128 random characters, so that the request can be repeated.
    token: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct JoinedRoom {
    /// The room's id.
    room: String,
    player: usize,
    /// Plays this player's seat in each of their games.
    token: String,
}

/// Join a room, to play from the next round on
#[utoipa::path(post, path = "/api/rooms/{room}/join", tag = "rooms", params(RoomName), request_body = JoinRoom,
    responses((status = 200, description = "The new player", body = JoinedRoom)))]
async fn join_room(Visitor { app, live, .. }: Visitor, Body(request): Body<JoinRoom>) -> ApiResult<Json<JoinedRoom>> {
    let (name, token) = (names::required("name", &request.name)?, chosen_or_new_token(request.token)?);
    let key = Key::of(&token);
    let room = app.rooms.commit(&live, |room| room.join(&name, &key)).await?;
    Ok(Json(JoinedRoom { room: room.setup.id.clone(), player: room.player_of(&key).unwrap_or_default(), token }))
}

#[derive(Deserialize, ToSchema)]
struct StartRound {
    /// Counted from 1. A round that has been started is left alone.
    round: usize,
}

/// Pair the players and start their games
#[utoipa::path(post, path = "/api/rooms/{room}/rounds", tag = "rooms", params(RoomName), security(("token" = [])),
    request_body = StartRound, responses((status = 200, description = "The room", body = RoomView)))]
async fn start_round(
    Organiser(visitor): Organiser,
    client: Client,
    Body(request): Body<StartRound>,
) -> ApiResult<Json<RoomView>> {
    let Visitor { app, live, .. } = &visitor;
    app.new_games.charge(client)?;
    let known = live.state();
    let games = latest_games(app, &known).await?;
    let start = |room: &Room| {
        // If a round has begun meanwhile, these games are not its own, and it is not over.
        let games = if room.rounds.len() == known.rounds.len() { &games[..] } else { &[] };
        with_results(room, games).start_round(request.round)
    };
    app.rooms.commit(live, start).await?;
    visitor.view().await
}

#[derive(Deserialize, ToSchema)]
struct Rename {
    name: String,
}

/// Rename a player, in their games too
#[utoipa::path(patch, path = "/api/rooms/{room}/players/{player}", tag = "rooms", params(RoomName, PlayerNumber),
    security(("token" = [])), request_body = Rename, responses((status = 200, description = "The room", body = RoomView)))]
async fn rename_player(
    organiser: Organiser,
    Path(PlayerNumber { player }): Path<PlayerNumber>,
    Body(request): Body<Rename>,
) -> ApiResult<Json<RoomView>> {
    let name = names::required("name", &request.name)?;
    organiser.change(Some(player), |room| room.rename(player, &name)).await
}

/// Remove a player, who loses an unfinished game
#[utoipa::path(delete, path = "/api/rooms/{room}/players/{player}", tag = "rooms", params(RoomName, PlayerNumber),
    security(("token" = [])), responses((status = 200, description = "The room", body = RoomView)))]
async fn remove_player(organiser: Organiser, Path(number): Path<PlayerNumber>) -> ApiResult<Json<RoomView>> {
    organiser.change(None, |room| room.remove(number.player)).await
}

/// The standings as CSV
#[utoipa::path(get, path = "/api/rooms/{room}/standings.csv", tag = "rooms", params(RoomName),
    responses((status = 200, description = "The standings", content_type = "text/csv")))]
async fn room_standings(visitor: Visitor) -> ApiResult<Response> {
    let room = visitor.room_with_results().await?;
    let csv = to_csv(standings(&room)).map_err(ApiError::internal)?;
    Ok(download("text/csv; charset=utf-8", &format!("standings-{}.csv", room.code()), csv))
}

/// Every game as PGN
#[utoipa::path(get, path = "/api/rooms/{room}/games.pgn", tag = "rooms", params(RoomName),
    responses((status = 200, description = "The records", content_type = "application/x-chess-pgn")))]
async fn room_records(Visitor { app, live, .. }: Visitor) -> ApiResult<Response> {
    let (room, mut pgn) = (live.state(), String::new());
    for round in &room.rounds {
        for board in &round.games {
            pgn += &game::record(&app.games.fresh(&board.id).await?.state()).to_pgn();
        }
    }
    Ok(download(PGN, &format!("games-{}.pgn", room.code()), pgn))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Boards {
    /// Adds the games of the latest round, with their scenes.
    boards: Option<bool>,
}

/// A WebSocket with the room, at once and after each change
#[utoipa::path(get, path = "/api/rooms/{room}/events", tag = "rooms", params(RoomName, Boards),
    responses((status = 101, description = "Messages of `type` `room` with `room`, and `board` with `game`")))]
async fn room_events(visitor: Visitor, Query(query): Query<Boards>, upgrade: Upgrade) -> Response {
    upgrade.feed(feed::feed(visitor.app, visitor.live, query.boards.unwrap_or(false)))
}
