use axum::Json;
use axum::extract::State;
use quadrille_games::KINDS;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::count::catch_up;
use super::game::{SeatRating, seat_ratings};
use super::glicko::SETTLED;
use super::is_listed;
use super::profile::{Profile, profile};
use super::results::{RatedResult, results_after};
use crate::app::App;
use crate::error::{ApiResult, Code, Refusal, require};
use crate::http::{Path, Query, Routes, routes_of};
use crate::person::{Asker, Person};
use crate::storage::{Flag, statement};

const RESULTS_A_PAGE: usize = 500;
const BEST: &str = concat!(
    "SELECT id, name, bot, rating, deviation, games FROM ratings CROSS JOIN people
    WHERE people.id = person AND kind = $1 AND deviation <= $2 AND ",
    is_listed!(),
    " ORDER BY rating DESC LIMIT 200"
);

pub(crate) fn routes() -> Routes {
    routes_of!(rating_table, show_profile, my_results, game_ratings)
}

#[derive(Serialize, ToSchema)]
struct RatingTable {
    players: Vec<RatedPlayer>,
}

#[derive(Serialize, ToSchema)]
struct RatedPlayer {
    id: String,
    name: Option<String>,
    bot: bool,
    rating: f64,
    deviation: f64,
    games: u32,
}

/// The 200 highest settled ratings in a game, of those who are listed
#[utoipa::path(get, path = "/api/ratings/{game}", tag = "ratings", params(("game" = String, Path)),
    responses((status = 200, description = "Highest first", body = RatingTable)))]
async fn rating_table(State(app): State<App>, Path(game): Path<String>) -> ApiResult<Json<RatingTable>> {
    require(!app.config.no_public_list, Code::ListOff)?;
    require(KINDS.iter().any(|kind| kind.name() == game), Refusal::NoSuchGame)?;
    catch_up(&app).await;
    let player =
        |(id, name, Flag(bot), rating, deviation, games)| RatedPlayer { id, name, bot, rating, deviation, games };
    let players = app.storage.rows(statement!(BEST, game, SETTLED)).await?.into_iter().map(player).collect();
    Ok(Json(RatingTable { players }))
}

/// The profile of a person who is listed, or your own
#[utoipa::path(get, path = "/api/people/{id}", tag = "ratings", params(("id" = String, Path)),
    security((), ("token" = [])), responses((status = 200, description = "Their ratings", body = Profile)))]
async fn show_profile(Asker { app, person }: Asker, Path(id): Path<String>) -> ApiResult<Json<Profile>> {
    Ok(Json(profile(&app, &id, person.as_ref().map(|person| &*person.id)).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ResultsWanted {
    /// The `next` of the page before.
    after: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct MyResults {
    results: Vec<RatedResult>,
    /// Continues the list, as `after`. Null at its end.
    next: Option<i64>,
}

/// Your rated games in the order in which they were counted, 500 a page
#[utoipa::path(get, path = "/api/me/results", tag = "ratings", params(ResultsWanted), security(("token" = [])),
    responses((status = 200, description = "Oldest first", body = MyResults)))]
async fn my_results(
    State(app): State<App>,
    person: Person,
    Query(wanted): Query<ResultsWanted>,
) -> ApiResult<Json<MyResults>> {
    catch_up(&app).await;
    let results = results_after(&app, &person.id, wanted.after.unwrap_or(0), RESULTS_A_PAGE as i64).await?;
    let next = results.get(RESULTS_A_PAGE - 1).map(|last| last.number);
    Ok(Json(MyResults { results, next }))
}

#[derive(Serialize, ToSchema)]
struct GameRatings {
    /// Null for a seat that is not playing for rating, and unless you play too, for a person who is not listed.
    seats: Vec<Option<SeatRating>>,
}

/// The ratings of a game's players, and what its end did to them
#[utoipa::path(get, path = "/api/games/{id}/ratings", tag = "ratings", params(("id" = String, Path)),
    security((), ("token" = [])), responses((status = 200, description = "By seat", body = GameRatings)))]
async fn game_ratings(Asker { app, person }: Asker, Path(id): Path<String>) -> ApiResult<Json<GameRatings>> {
    let table = app.games.fresh(&id).await?.state();
    Ok(Json(GameRatings { seats: seat_ratings(&app, &table, person.as_ref().map(|person| &*person.id)).await? }))
}
