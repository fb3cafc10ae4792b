//! Routes for records, reviews and puzzles.

use std::pin::pin;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use quadrille_api::library::{self, PgnRequest, PieceRead, PieceRequest};
use quadrille_api::study::{
    self, Attempt, LARGEST_RECORDS, PuzzleList, ReadRequest, Readings, RecordText, ReviewPart, ReviewRequest,
    STUDY_TIME, WriteRequest,
};
use quadrille_games::Level;
use quadrille_study::puzzle::{Judgement, Puzzle};
use tokio::time::timeout;

use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::http::{Body, Path, Routes, json_text, routes_of};
use crate::scheduler::Kind;

/// A review that has waited this long is told to ask again, before the app or a proxy gives up on it.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub(crate) fn routes() -> Routes {
    routes_of!(read_records, write_record, read_piece, write_pgn, review, puzzles, puzzle, judge)
}

/// The games of a text or a file, in any known format
#[utoipa::path(post, path = "/api/records/read", tag = "study", request_body = ReadRequest,
    responses((status = 200, description = "Each game, or what is wrong with it", body = Readings)))]
async fn read_records(
    State(app): State<App>,
    Body(request): Body<ReadRequest, LARGEST_RECORDS>,
) -> ApiResult<Response> {
    let read = move || serde_json::to_string(&study::read_records(request)?).map_err(ApiError::internal);
    Ok(json_text(app.compute(read).await??))
}

/// A record as PGN, JSON or in a format of its own game
#[utoipa::path(post, path = "/api/records/write", tag = "study", request_body = WriteRequest,
    responses((status = 200, description = "The text", body = RecordText)))]
async fn write_record(
    State(app): State<App>,
    Body(request): Body<WriteRequest, LARGEST_RECORDS>,
) -> ApiResult<Json<RecordText>> {
    Ok(Json(app.compute(move || study::write_record(request)).await??))
}

/// The games in the next piece of a file of any size
#[utoipa::path(post, path = "/api/library/read", tag = "study", request_body = PieceRequest,
    responses((status = 200, description = "Each game or what is wrong with it, and where to go on", body = PieceRead)))]
async fn read_piece(State(app): State<App>, Body(request): Body<PieceRequest, LARGEST_RECORDS>) -> ApiResult<Response> {
    let read = move || serde_json::to_string(&library::read_piece(request)?).map_err(ApiError::internal);
    Ok(json_text(app.compute(read).await??))
}

/// Many records as PGN
#[utoipa::path(post, path = "/api/library/pgn", tag = "study", request_body = PgnRequest,
    responses((status = 200, description = "The text", body = RecordText)))]
async fn write_pgn(
    State(app): State<App>,
    Body(request): Body<PgnRequest, LARGEST_RECORDS>,
) -> ApiResult<Json<RecordText>> {
    Ok(Json(app.compute(move || library::write_pgn(request)).await??))
}

/// The next turns of a game's review
#[utoipa::path(post, path = "/api/review", tag = "study", request_body = ReviewRequest,
    responses((status = 200, description = "About a second's worth of turns; on a busy server fewer, or none", body = ReviewPart)))]
async fn review(State(app): State<App>, Body(request): Body<ReviewRequest>) -> ApiResult<Json<ReviewPart>> {
    let plan = app.compute_briefly(move || request.checked()).await??;
    let mut taking = pin!(app.engines.take(Kind::Review, Level::FULL));
    let engine = match (timeout(LONGEST_WAIT, &mut taking).await, plan.postponed()) {
        (Ok(engine), _) => engine?,
        (Err(_), Some(no_turns)) => return Ok(Json(no_turns)),
        (Err(_), None) => taking.await?,
    };
    let slice = engine.slice();
    let review = move |computer: &mut _, limits| plan.run(computer, limits, || !slice.is_over());
    Ok(Json(engine.run(STUDY_TIME, review).await?))
}

/// Every shipped puzzle
#[utoipa::path(get, path = "/api/puzzles", tag = "study",
    responses((status = 200, description = "The puzzles, easiest first", body = PuzzleList)))]
async fn puzzles() -> Json<PuzzleList> {
    Json(study::puzzles())
}

/// One puzzle, or with the id `GAME-YYYY-MM-DD` that day's, or with `GAME-YYYY-MM-DD-gradeN` that day's of a grade
#[utoipa::path(get, path = "/api/puzzles/{id}", tag = "study", params(("id" = String, Path)),
    responses((status = 200, description = "The puzzle", body = Puzzle)))]
async fn puzzle(Path(id): Path<String>) -> ApiResult<Json<&'static Puzzle>> {
    Ok(Json(study::puzzle(&id)?))
}

/// Whether a turn solves a puzzle, and if not, its refutation
#[utoipa::path(post, path = "/api/puzzles/judge", tag = "study", request_body = Attempt,
    responses((status = 200, description = "The verdict", body = Judgement)))]
async fn judge(State(app): State<App>, Body(attempt): Body<Attempt>) -> ApiResult<Json<Judgement>> {
    let engine = app.engines.take(Kind::Puzzle, Level::FULL).await?;
    Ok(Json(engine.run(STUDY_TIME, move |_, limits| study::judge(attempt, &limits)).await??))
}
