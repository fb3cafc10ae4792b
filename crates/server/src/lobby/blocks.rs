//! Who is kept apart: by a block, which works both ways and is not announced, or by the host's bar.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use quadrille_api::game::Table;
use quadrille_games::Seat;
use serde::Serialize;
use utoipa::ToSchema;

use super::refusal::LobbyRefusal;
use super::sight::{Somebody, seen, shown_name};
use crate::app::App;
use crate::error::{ApiResult, Code, require};
use crate::game::GameId;
use crate::http::{Path, Routes, routes_of};
use crate::person::Person;
use crate::secrets::Key;
use crate::storage::{statement, wall_ms};

pub(super) const MOST_BLOCKS: i64 = 500;

pub(super) fn routes() -> Routes {
    routes_of!(my_blocks, block_person, unblock_person, my_opponents)
}

pub(crate) async fn expect_unbarred(app: &App, person: &str) -> ApiResult<()> {
    let barred = app.storage.select(statement!("SELECT person FROM barred WHERE person = $1", person)).await?;
    require(barred.is_empty(), Code::Barred)
}

/// Whether one of the people in a game has blocked another, or is barred and not alone there.
pub(crate) async fn are_apart(app: &App, table: &Table) -> ApiResult<bool> {
    let sql = "SELECT one.person FROM places AS one JOIN places AS other ON other.stream = one.stream
        WHERE one.stream = $1 AND other.person <> one.person
        AND (EXISTS (SELECT 1 FROM blocks WHERE blocks.person = one.person AND blocked = other.person)
            OR EXISTS (SELECT 1 FROM barred WHERE barred.person = one.person))";
    Ok(!app.storage.select(statement!(sql, table.id)).await?.is_empty())
}

pub(super) async fn blocked_by(app: &App, person: &str) -> ApiResult<Vec<Somebody>> {
    let sql = concat!(
        "SELECT people.id, ",
        shown_name!("people"),
        " FROM blocks JOIN people ON people.id = blocked WHERE person = $1 ORDER BY blocks.made_ms DESC, people.id"
    );
    Ok(app.storage.rows(statement!(sql, person)).await?)
}

#[derive(Serialize, ToSchema)]
struct Blocks {
    blocked: Vec<Somebody>,
}

/// The people whom you have blocked
#[utoipa::path(get, path = "/api/me/blocks", tag = "lobby", security(("token" = [])),
    responses((status = 200, description = "The latest first", body = Blocks)))]
async fn my_blocks(State(app): State<App>, person: Person) -> ApiResult<Json<Blocks>> {
    Ok(Json(Blocks { blocked: blocked_by(&app, &person.id).await? }))
}

/// Block a person
///
/// Neither of you sees, takes or sends the other's challenges, or gets a rematch or a phrase from the other.
#[utoipa::path(put, path = "/api/me/blocks/{id}", tag = "lobby", params(("id" = String, Path)),
    security(("token" = [])), responses((status = 204, description = "They are blocked")))]
async fn block_person(State(app): State<App>, person: Person, Path(id): Path<String>) -> ApiResult<StatusCode> {
    require(id != person.id, LobbyRefusal::Yourself)?;
    seen(&app, &person.id, &id).await?;
    let sql = "INSERT INTO blocks SELECT $1, id, $3 FROM people WHERE id = $2
        AND (SELECT count(*) FROM blocks WHERE person = $1 AND blocked <> $2) < $4
        ON CONFLICT (person, blocked) DO UPDATE SET made_ms = blocks.made_ms";
    let most = if app.config.no_rate_limit { i64::MAX } else { MOST_BLOCKS };
    let stored = app.storage.attempt(vec![statement!(sql, person.id, id, wall_ms(), most).required()]).await?;
    require(stored, LobbyRefusal::Blocks { most }).map(|()| StatusCode::NO_CONTENT)
}

/// End your block of a person
#[utoipa::path(delete, path = "/api/me/blocks/{id}", tag = "lobby", params(("id" = String, Path)),
    security(("token" = [])), responses((status = 204, description = "You do not block them")))]
async fn unblock_person(State(app): State<App>, person: Person, Path(id): Path<String>) -> ApiResult<StatusCode> {
    let delete = statement!("DELETE FROM blocks WHERE person = $1 AND blocked = $2", person.id, id);
    app.storage.transact(vec![delete]).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
struct GameOpponents {
    opponents: Vec<GameOpponent>,
}

#[derive(Serialize, ToSchema)]
struct GameOpponent {
    seat: Seat,
    /// The person's.
    id: String,
    /// Whether you have blocked them.
    blocked: bool,
}

/// The people whom you play in a game, to block or challenge
#[utoipa::path(get, path = "/api/games/{id}/opponents", tag = "lobby", params(GameId), security(("token" = [])),
    responses((status = 200, description = "By seat; none if you do not play there", body = GameOpponents)))]
async fn my_opponents(
    State(app): State<App>,
    person: Person,
    Path(game): Path<String>,
) -> ApiResult<Json<GameOpponents>> {
    let table = app.games.fresh(&game).await?.state();
    let mut opponents = Vec::new();
    if !table.seats_of_any(&person.keys_in(&app, &game).await?).is_empty() {
        let sql = "SELECT places.person, hashes, blocked FROM places
            LEFT JOIN blocks ON blocks.person = $1 AND blocked = places.person WHERE stream = $2 AND places.person <> $1";
        let others: Vec<(String, String, Option<String>)> = app.storage.rows(statement!(sql, person.id, game)).await?;
        opponents.extend(others.into_iter().filter_map(|(id, hashes, blocked)| {
            Some(GameOpponent { seat: *seats_held(&table, &hashes).first()?, id, blocked: blocked.is_some() })
        }));
        opponents.sort_by_key(|opponent| opponent.seat.index());
    }
    Ok(Json(GameOpponents { opponents }))
}

/// The seats of a row of `places`.
pub(super) fn seats_held(table: &Table, hashes: &str) -> Vec<Seat> {
    table.seats_of_any(&Vec::from_iter(hashes.split_whitespace().map(|hash| Key::stored(hash.to_owned()))))
}
