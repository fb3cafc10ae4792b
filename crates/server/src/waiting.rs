//! What waits for a person. Every open tab and every bot asks again and again, so no game is loaded for it.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::app::App;
use crate::error::ApiResult;
use crate::http::{Routes, routes_of};
use crate::lobby::challenges_to;
use crate::person::Person;
use crate::storage::{Standing, statement};

const MOST_LISTED: usize = 200;

/// Somebody who joined by a link need not be a person, and then only the events know of them.
const GAMES: &str = r#"SELECT id FROM places JOIN streams ON id = stream WHERE person = $1 AND standing = $2 AND (
        flag_at IS NOT NULL OR room IS NOT NULL
        OR EXISTS (SELECT 1 FROM places AS other WHERE other.stream = id AND other.person <> $1)
        OR EXISTS (SELECT 1 FROM events WHERE events.stream = id AND body LIKE '{"type":"join"%'))
    ORDER BY flag_at NULLS LAST, updated_ms, id LIMIT $3"#;

pub(crate) fn routes() -> Routes {
    routes_of!(waiting)
}

#[derive(Serialize, ToSchema)]
struct Waiting {
    /// The ids of up to 200 games in which another player or a clock waits for you. Those whose time ends soonest
    /// come first, then those that have waited longest.
    games: Vec<String>,
    /// How many open challenges were sent to you.
    challenges: usize,
}

/// What waits for you
#[utoipa::path(get, path = "/api/me/waiting", tag = "people", security(("token" = [])),
    responses((status = 200, description = "Games and challenges", body = Waiting)))]
async fn waiting(State(app): State<App>, person: Person) -> ApiResult<Json<Waiting>> {
    let games = app.storage.rows(statement!(GAMES, person.id, Standing::Waiting as i64, MOST_LISTED)).await?;
    let challenges = challenges_to(&app, &person.id).await?;
    Ok(Json(Waiting { games: games.into_iter().map(|(id,)| id).collect(), challenges }))
}
