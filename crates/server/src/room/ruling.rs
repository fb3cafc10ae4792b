//! The organiser's word on a game. The room records it, and the game follows.

use axum::response::Response;
use quadrille_api::game::{Command, GameView};
use quadrille_games::Seat;
use serde::Deserialize;
use utoipa::ToSchema;

use super::visitor::{Organiser, Visitor};
use crate::error::{ApiResult, Refusal};
use crate::game::{Drawing, GameId, Player};
use crate::http::Body;
use crate::streams::room_stream;

#[derive(Deserialize, ToSchema)]
pub(super) struct Ruling {
    /// Null for a draw.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required)]
    winner: Option<Seat>,
}

/// Settle a game or correct its result, as its room's organiser
#[utoipa::path(post, path = "/api/games/{id}/ruling", tag = "games", params(GameId, Drawing), security(("token" = [])),
    request_body = Ruling, responses((status = 200, description = "The game", body = GameView)))]
pub(super) async fn ruling(player: Player, Body(Ruling { winner }): Body<Ruling>) -> ApiResult<Response> {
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
