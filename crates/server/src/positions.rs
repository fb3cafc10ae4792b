//! Routes that store nothing: the catalogue, and any position drawn or thought about.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use quadrille_api::drawing::{self, DrawingRequest};
use quadrille_api::positions::{
    self, AdviceRequest, COUNT_TIME, Catalogue, CoachRequest, Coaching, MistakesPart, MistakesRequest, Outcome,
    OutcomeRequest, Played, PonderRequest, Pondered, Position, PositionRequest,
};
use quadrille_api::study::STUDY_TIME;
use quadrille_games::{Advice, Game, Level};
use quadrille_study::Explanation;
use quadrille_text::Text;

use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::http::{Body, Path, Routes, json_text, routes_of};
use crate::scheduler::Kind;

/// Room for every segment of the largest board.
const LARGEST_DRAWING: usize = 256 << 10;

pub(crate) fn routes() -> Routes {
    routes_of!(catalogue, messages, position, advice, ponder, mistakes, outcome, coach, explain)
}

/// Every game, with its presets, options and rules pages
#[utoipa::path(get, path = "/api/catalogue", tag = "positions",
    responses((status = 200, description = "The games", body = Catalogue)))]
async fn catalogue() -> ApiResult<Json<Catalogue>> {
    positions::catalogue().map(Json)
}

/// Every message of the app and the games, in English where a translation is missing
#[utoipa::path(get, path = "/api/messages/{language}", tag = "positions", params(("language" = String, Path, example = "en")),
    responses((status = 200, description = "Texts by key", body = BTreeMap<String, Text>)))]
async fn messages(Path(language): Path<String>) -> Json<BTreeMap<String, Text>> {
    let language = language.parse().unwrap_or_default();
    Json(quadrille_web::messages(language, quadrille_games::messages(language)))
}

async fn replay(app: &App, played: Played) -> ApiResult<Game> {
    app.compute_briefly(move || played.replay()).await?
}

/// A position's drawing, and every way to make its next turn
#[utoipa::path(post, path = "/api/position", tag = "positions", request_body = PositionRequest,
    responses((status = 200, description = "The position", body = Position)))]
async fn position(State(app): State<App>, Body(request): Body<PositionRequest>) -> ApiResult<Response> {
    let describe = move || serde_json::to_string(&positions::position(request)?).map_err(ApiError::internal);
    Ok(json_text(app.compute_briefly(describe).await??))
}

/// The computer's choice of turn
#[utoipa::path(post, path = "/api/advice", tag = "positions", request_body = AdviceRequest,
    responses((status = 200, description = "The advice", body = Advice)))]
async fn advice(State(app): State<App>, Body(request): Body<AdviceRequest>) -> ApiResult<Json<Advice>> {
    let game = replay(&app, request.played).await?;
    let search = request.thinking.checked(app.config.engine_time)?;
    let engine = app.engines.take(Kind::Advice, search.level).await?;
    engine.run(search.time, move |computer, limits| search.run(&game, computer, limits)).await?.map(Json)
}

/// One more slice of a search that goes on until it is stopped: for the best turns, or for a proof
///
/// Send the same request again to go on. The search runs only while a request waits for it.
#[utoipa::path(post, path = "/api/ponder", tag = "positions", request_body = PonderRequest,
    responses((status = 200, description = "How far it has come, after at most half a second's work", body = Pondered)))]
async fn ponder(State(app): State<App>, Body(request): Body<PonderRequest>) -> ApiResult<Json<Pondered>> {
    let subject = app.compute_briefly(move || request.checked()).await??;
    app.engines.ponder(subject).await.map(Json)
}

/// The next part of a search for one seat's mistakes
///
/// It is done in the background, and stands still while the computer makes a turn in anybody's game.
#[utoipa::path(post, path = "/api/mistakes", tag = "study", request_body = MistakesRequest,
    responses((status = 200, description = "At most one mistake, and where to go on", body = MistakesPart)))]
async fn mistakes(State(app): State<App>, Body(request): Body<MistakesRequest>) -> ApiResult<Json<MistakesPart>> {
    let hunt = app.compute_briefly(move || request.checked()).await??;
    let engine = app.engines.take(Kind::Background, Level::FULL).await?;
    engine.run(STUDY_TIME, move |computer, limits| hunt.run(computer, limits)).await.map(Json)
}

/// The count of a separated position, or else a quickly proved result
#[utoipa::path(post, path = "/api/outcome", tag = "positions", request_body = OutcomeRequest,
    responses((status = 200, description = "The outcome", body = Outcome)))]
async fn outcome(State(app): State<App>, Body(request): Body<OutcomeRequest>) -> ApiResult<Json<Outcome>> {
    let may_prove = request.may_prove();
    let game = replay(&app, request.played).await?;
    let engine = app.engines.take(Kind::Count, Level::FULL).await?;
    engine
        .run(COUNT_TIME, move |computer, limits| positions::foresee(&game, may_prove, computer, limits))
        .await
        .map(Json)
}

/// Whether a turn loses at once, lets the next player win on the spot, or misses such a win
#[utoipa::path(post, path = "/api/coach", tag = "positions", request_body = CoachRequest,
    responses((status = 200, description = "What is proved of the turn", body = Coaching)))]
async fn coach(State(app): State<App>, Body(request): Body<CoachRequest>) -> ApiResult<Json<Coaching>> {
    app.compute(move || positions::coach(request)).await?.map(Json)
}

/// An order of legal turns that draws these segments, or why there is none
#[utoipa::path(post, path = "/api/drawing", tag = "positions", request_body = DrawingRequest,
    responses((status = 200, description = "`orders`, `certain`, `basis` and `fault`", body = Explanation)))]
async fn explain(
    State(app): State<App>,
    Body(request): Body<DrawingRequest, LARGEST_DRAWING>,
) -> ApiResult<Json<Explanation>> {
    app.compute(move || drawing::explain(&request)).await?.map(Json)
}
