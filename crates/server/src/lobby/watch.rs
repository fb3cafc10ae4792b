//! The live games whose players let others watch.

use axum::Json;
use quadrille_api::game::{Detail, GameView, Viewer};
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::sight::{hidden, out_of_reach};
use crate::error::{ApiError, ApiResult};
use crate::game::view_json;
use crate::http::{Routes, routes_of};
use crate::person::Asker;
use crate::storage::{Shown, statement, wall_ms};
use crate::streams::unless_gone;

const MOST_LISTED: usize = 12;
/// Nobody is at the board of a game that has stood still for so long.
const IDLE_MS: i64 = 10 * 60_000;

pub(super) fn routes() -> Routes {
    routes_of!(games_to_watch)
}

#[derive(Serialize, ToSchema)]
struct GamesToWatch {
    /// With their scenes.
    #[schema(value_type = Vec<GameView>)]
    games: Vec<Box<RawValue>>,
}

/// Up to 12 games that are being played now, and whose players let others watch
#[utoipa::path(get, path = "/api/watch", tag = "lobby", security((), ("token" = [])),
    responses((status = 200, description = "The newest first", body = GamesToWatch)))]
async fn games_to_watch(Asker { app, person }: Asker) -> ApiResult<Json<GamesToWatch>> {
    let mut games = Vec::new();
    if app.config.no_public_list {
        return Ok(Json(GamesToWatch { games }));
    }
    // By their beginning, so that the list does not change with every turn.
    let sql = concat! {
        "SELECT id FROM streams WHERE shown = $2 AND updated_ms > $3 AND NOT EXISTS (
            SELECT 1 FROM places JOIN people ON people.id = places.person
            WHERE places.stream = streams.id AND (", hidden!("people"), " OR ", out_of_reach!("people"), "))
        ORDER BY (SELECT at_ms FROM events WHERE stream = streams.id AND events.version = 1) DESC, id LIMIT $4"
    };
    let viewer = person.map(|person| person.id).unwrap_or_default();
    let find = statement!(sql, viewer, Shown::Live as i64, wall_ms() - IDLE_MS, MOST_LISTED);
    for (id,) in app.storage.rows::<(String,)>(find).await? {
        let Some(live) = unless_gone(app.games.fresh(&id).await)? else { continue };
        let game = view_json(&app, live.state(), Viewer::default(), Detail::Scene).await?;
        games.push(RawValue::from_string(game).map_err(ApiError::internal)?);
    }
    Ok(Json(GamesToWatch { games }))
}
