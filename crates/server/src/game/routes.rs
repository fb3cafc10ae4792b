use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use quadrille_api::game::{
    Answer, AtVersion, Command, Detail, Event, GameView, NewGame, Occupant, PlayTurn, Rename, Resign, Say, TakeBack,
    record,
};
use quadrille_games::{Advice, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::computer::wake_computers;
use super::player::{Drawing, GameId, Player};
use super::whereabouts::News;
use super::{carry_out, claim, keys_for, show, socket};
use crate::app::App;
use crate::error::{ApiResult, require};
use crate::http::{Body, PGN, Path, Query, Routes, download, routes_of};
use crate::limits::Client;
use crate::lobby::{LobbyRefusal, are_apart};
use crate::person::Asker;
use crate::rating;
use crate::secrets::{Key, new_id, new_token};

pub(crate) fn routes() -> Routes {
    routes_of!(create_game, show_game, join_game, retry, hint, rematch, game_record, say, hide)
        .merge(socket::routes())
        .merge(claim::routes())
        .merge(command_routes())
}

#[derive(Serialize, ToSchema)]
struct CreatedGame {
    id: String,
    /// Plays every `me` seat.
    token: String,
}

/// Start a game
#[utoipa::path(post, path = "/api/games", tag = "games", request_body = NewGame, security((), ("token" = [])),
    responses((status = 201, description = "The new game", body = CreatedGame)))]
async fn create_game(
    asker: Asker,
    client: Client,
    Body(mut request): Body<NewGame>,
) -> ApiResult<(StatusCode, Json<CreatedGame>)> {
    let (app, token) = (&asker.app, new_token());
    if request.seats.iter().filter(|seat| *seat == "me").count() == 1 {
        request.name = request.name.or_else(|| asker.name());
    }
    let mut setup = request.setup(Key::of(&token))?;
    // The public sees only people's own names, which a host can change.
    let is_alias = |seat: &Occupant| matches!(seat, Occupant::Human { name: Some(name), .. } if Some(name) != asker.name().as_ref());
    setup.shown &= asker.person.is_some() && !setup.seats.iter().any(is_alias);
    rating::check(&setup, asker.person.is_some())?;
    app.new_games.charge(client)?;
    if setup.rated {
        setup.now = Some(app.play_time.now().await?);
    }
    if setup.seats.iter().any(|seat| matches!(seat, Occupant::Engine { .. })) {
        app.engines.admit()?;
    }
    let table = asker
        .take(&setup.host, app.games.create(|| (new_id(), Event::Created(Box::new(setup.clone())))))
        .await?
        .state();
    if table.computer_to_move().is_some() {
        wake_computers(app, &table.id);
    }
    Ok((StatusCode::CREATED, Json(CreatedGame { id: table.id.clone(), token })))
}

/// A game as it stands
#[utoipa::path(get, path = "/api/games/{id}", tag = "games", params(GameId, Drawing), security((), ("token" = [])),
    responses((status = 200, description = "The game", body = GameView)))]
async fn show_game(
    State(app): State<App>,
    Path(game): Path<GameId>,
    headers: HeaderMap,
    Query(drawing): Query<Drawing>,
) -> ApiResult<Response> {
    let table = app.games.fresh(&game.id).await?.state();
    let keys = keys_for(&app, &headers, &table).await?;
    if let Some(seat) = table.awaited().filter(|_| table.is_live()) {
        if table.seats_of_any(&keys).contains(&seat) {
            app.presence.note(&table.id, seat, News::Asked);
        } else if keys.is_empty() && drawing.detail() == Detail::Plain {
            app.presence.note(&table.id, seat, News::Polled);
        }
    }
    show(&app, table, &keys, drawing.detail()).await
}

#[derive(Deserialize, ToSchema)]
struct JoinGame {
    name: Option<String>,
    /// A token of your own making, 32 to 128 random characters, so that the request can be repeated.
    token: Option<String>,
    /// Marks the seat as a program's.
    bot: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct JoinedGame {
    seat: Seat,
    token: String,
}

/// Take the next open seat
#[utoipa::path(post, path = "/api/games/{id}/join", tag = "games", params(GameId), request_body = Option<JoinGame>,
    security((), ("token" = [])), responses((status = 200, description = "The seat", body = JoinedGame)))]
async fn join_game(
    asker: Asker,
    Path(game): Path<GameId>,
    Body(request): Body<JoinGame>,
) -> ApiResult<Json<JoinedGame>> {
    let command = &Command::Join { name: request.name.or_else(|| asker.name()), bot: request.bot == Some(true) };
    let app = &asker.app;
    let live = &app.games.get(&game.id).await?;
    rating::check_joiner(&asker, &live.state()).await?;
    let join = |key| async move { carry_out(app, live, &[key], command).await };
    let (token, key, (table, _)) = asker.join(&game.id, &live.state().setup.host, request.token, join).await?;
    Ok(Json(JoinedGame { seat: table.seats_of(&key)[0], token }))
}

/// The routes that hand their body to a [`Command`] and answer with the game. An `Option` body may be left out.
macro_rules! commands {
    ($($(#[$($about:tt)*])* $name:ident($path:tt, $body:ty) => $command:ident($request:ty),)*) => {
        $(
            $(#[$($about)*])*
            #[utoipa::path(post, path = $path, tag = "games", params(GameId, Drawing), security(("token" = [])),
                request_body = $body, responses((status = 200, description = "The game", body = GameView)))]
            async fn $name(player: Player, Body(request): Body<$request>) -> ApiResult<Response> {
                player.run(Command::$command(request)).await
            }
        )*

        fn command_routes() -> Routes {
            routes_of!($($name),*)
        }
    };
}

commands! {
    /// Play a turn
    ///
    /// Answers once the turn is stored durably. The same request again changes nothing.
    play_turn("/api/games/{id}/turns", PlayTurn) => Turns(PlayTurn),
    /// Take turns back, or offer to
    take_back("/api/games/{id}/takeback", Option<TakeBack>) => Takeback(TakeBack),
    /// Put back what the latest takeback removed
    redo("/api/games/{id}/redo", Option<AtVersion>) => Redo(AtVersion),
    /// End a decided game without playing it out, or offer to
    count_and_finish("/api/games/{id}/count", Option<AtVersion>) => Count(AtVersion),
    /// Offer a draw, or accept one
    offer_draw("/api/games/{id}/draw", Option<AtVersion>) => Draw(AtVersion),
    /// Accept, decline or withdraw an offer
    answer_offer("/api/games/{id}/answer", Answer) => Answer(Answer),
    /// Resign
    resign("/api/games/{id}/resign", Option<Resign>) => Resign(Resign),
    /// End a game in which nobody has moved, with no result
    call_off("/api/games/{id}/call-off", Option<AtVersion>) => CallOff(AtVersion),
    /// Name one of your seats
    rename("/api/games/{id}/rename", Rename) => Rename(Rename),
}

/// Say one of the set phrases to the other players
#[utoipa::path(post, path = "/api/games/{id}/say", tag = "games", params(GameId, Drawing), security(("token" = [])),
    request_body = Say, responses((status = 200, description = "The game", body = GameView)))]
async fn say(player: Player, Body(request): Body<Say>) -> ApiResult<Response> {
    // Whoever is blocked is not told so.
    let is_silenced = are_apart(&player.app, &player.live.state()).await?;
    player.run(if is_silenced { Command::Show {} } else { Command::Say(request) }).await
}

/// Take a game off the list for watchers
#[utoipa::path(post, path = "/api/games/{id}/hide", tag = "games", params(GameId, Drawing), security(("token" = [])),
    responses((status = 200, description = "The game", body = GameView)))]
async fn hide(player: Player) -> ApiResult<Response> {
    player.run(Command::Hide {}).await
}

/// Ask a computer that has failed for its turn again
#[utoipa::path(post, path = "/api/games/{id}/retry", tag = "games", params(GameId, Drawing), security(("token" = [])),
    responses((status = 200, description = "The game", body = GameView)))]
async fn retry(player: Player) -> ApiResult<Response> {
    player.run(Command::Retry {}).await
}

/// The computer's choice for your turn
#[utoipa::path(post, path = "/api/games/{id}/hint", tag = "games", params(GameId), security(("token" = [])),
    responses((status = 200, description = "The advice", body = Advice)))]
async fn hint(player: Player) -> ApiResult<Response> {
    player.run(Command::Hint {}).await
}

#[derive(Serialize, ToSchema)]
struct Rematch {
    id: String,
}

/// Start the next game of the series, with the seats rotated
#[utoipa::path(post, path = "/api/games/{id}/rematch", tag = "games", params(GameId), security(("token" = [])),
    responses((status = 200, description = "The next game, the same for all who ask", body = Rematch)))]
async fn rematch(Player { app, live, keys, .. }: Player, client: Client) -> ApiResult<Json<Rematch>> {
    app.new_games.charge(client)?;
    let table = live.state();
    require(table.rematch.is_some() || !are_apart(&app, &table).await?, LobbyRefusal::Apart)?;
    let id = carry_out(&app, &live, &keys, &Command::Rematch(new_id())).await?.0.rematch.clone().unwrap_or_default();
    wake_computers(&app, &id);
    Ok(Json(Rematch { id }))
}

/// A game as PGN
#[utoipa::path(get, path = "/api/games/{id}/record", tag = "games", params(GameId),
    responses((status = 200, description = "The record", content_type = "application/x-chess-pgn")))]
async fn game_record(State(app): State<App>, Path(game): Path<GameId>) -> ApiResult<Response> {
    let table = app.games.fresh(&game.id).await?.state();
    Ok(download(PGN, &format!("{}-{}.pgn", table.board.kind().name(), table.id), record(&table).to_pgn()))
}
