//! The routes of a room as a whole.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use quadrille_api::game::{Command, GameView, TimeControl, record};
use quadrille_api::names;
use quadrille_games::Seat;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::commands::RoomSettings;
use super::refusal::RoomRefusal;
use super::rounds::System;
use super::standings::{standings, to_csv};
use super::state::{Event, Setup};
use super::view::RoomView;
use super::visitor::{Organiser, RoomName, Visitor};
use super::{feed, players};
use crate::app::App;
use crate::error::{ApiError, ApiResult, Refusal, require};
use crate::game::{Drawing, GameId, Player};
use crate::http::{Body, PGN, Query, Routes, Upgrade, download, routes_of};
use crate::limits::Client;
use crate::secrets::{Key, new_code, new_id, new_token};
use crate::streams::room_stream;

pub(crate) fn routes() -> Routes {
    routes_of!(
        create_room,
        show_room,
        configure_room,
        delete_room,
        start_round,
        ruling,
        room_standings,
        room_records,
        room_events
    )
    .merge(players::routes())
}

#[derive(Deserialize, ToSchema)]
struct NewRoom {
    /// The spec of a game for two.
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
    require(board.seats() == 2, RoomRefusal::NotForTwo)?;
    let token = new_token();
    let setup = Setup {
        id: String::new(),
        organiser: Key::of(&token),
        title: names::title(request.title.as_deref())?,
        game: board.spec(),
        system: request.system.unwrap_or_default(),
        clock: request.clock.map(TimeControl::checked).transpose()?,
        hints: request.hints.unwrap_or(true),
    };
    app.new_games.charge(client)?;
    let named = || {
        let id = format!("{}-{}", new_code(), new_id());
        (room_stream(&id), Event::Created(Setup { id, ..setup.clone() }))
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

/// Change a room's title or hints, lock it or finish it
#[utoipa::path(patch, path = "/api/rooms/{room}", tag = "rooms", params(RoomName), security(("token" = [])),
    request_body = RoomSettings, responses((status = 200, description = "The room", body = RoomView)))]
async fn configure_room(organiser: Organiser, Body(settings): Body<RoomSettings>) -> ApiResult<Json<RoomView>> {
    organiser.change(|room| room.configure(&settings), |_| false).await
}

/// Delete a room and all its games, for good
#[utoipa::path(delete, path = "/api/rooms/{room}", tag = "rooms", params(RoomName), security(("token" = [])),
    responses((status = 204, description = "They are gone")))]
async fn delete_room(Organiser(Visitor { app, live, .. }): Organiser) -> ApiResult<StatusCode> {
    for deleted in app.storage.delete_room(&room_stream(&live.state().setup.id)).await? {
        app.games.bury(&deleted);
        app.rooms.bury(&deleted);
    }
    Ok(StatusCode::NO_CONTENT)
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
    visitor.app.new_games.charge(client)?;
    visitor.commit_with_results(|room| room.start_round(request.round)).await?;
    visitor.view().await
}

#[derive(Deserialize, ToSchema)]
struct Ruling {
    /// Null for a draw.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required)]
    winner: Option<Seat>,
}

/// Settle a game or correct its result, as its room's organiser
#[utoipa::path(post, path = "/api/games/{id}/ruling", tag = "games", params(GameId, Drawing), security(("token" = [])),
    request_body = Ruling, responses((status = 200, description = "The game", body = GameView)))]
async fn ruling(player: Player, Body(Ruling { winner }): Body<Ruling>) -> ApiResult<Response> {
    let (app, table) = (player.app.clone(), player.live.state());
    // The game refuses anybody but its organiser, and a seat that it lacks.
    table.rule(&player.key, winner, 0)?;
    let room = table.setup.room.as_ref().ok_or(Refusal::NoSuchRoom)?;
    let live = app.rooms.fresh(&room_stream(&room.id)).await?;
    let organiser = Organiser(Visitor { app, live, key: None });
    organiser.0.commit_with_results(|room| room.rule(&table.id, winner)).await?;
    organiser.correct(&table.id).await?;
    player.run(Command::Show {}).await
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
    for board in room.boards() {
        pgn += &record(&app.games.fresh(&board.id).await?.state()).to_pgn();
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
    responses((status = 101, description = "Its messages", body = feed::RoomFrame)))]
async fn room_events(visitor: Visitor, Query(query): Query<Boards>, upgrade: Upgrade) -> Response {
    upgrade.feed(feed::feed(visitor.app, visitor.live, query.boards.unwrap_or(false)))
}
