//! The explorer's routes, and the index of the finished games that anybody may watch.

mod index;
mod search;

use axum::Json;
use axum::extract::State;
pub(crate) use index::keep_index;
use quadrille_api::explorer::{self, BookPage, ExploreRequest, Explored, SumRequest, Sums};
use quadrille_api::study::LARGEST_RECORDS;
use search::ServedRequest;

use crate::app::App;
use crate::error::ApiResult;
use crate::http::{Body, Routes, routes_of};

pub(crate) fn routes() -> Routes {
    routes_of!(explore_book, explore_served, explore_counts)
}

/// What the engine's opening book plays in a position
#[utoipa::path(post, path = "/api/explorer/book", tag = "study", request_body = ExploreRequest,
    responses((status = 200, description = "A line for each turn", body = BookPage)))]
async fn explore_book(State(app): State<App>, Body(request): Body<ExploreRequest>) -> ApiResult<Json<BookPage>> {
    app.compute_briefly(move || explorer::in_book(request)).await?.map(Json)
}

/// What was played in a position in the finished games that anybody may watch
#[utoipa::path(post, path = "/api/explorer/server", tag = "study", request_body = ServedRequest,
    responses((status = 200, description = "A line for each turn", body = Explored)))]
async fn explore_served(State(app): State<App>, Body(request): Body<ServedRequest>) -> ApiResult<Json<Explored>> {
    search::explore(&app, request).await.map(Json)
}

/// Adds up what your own games played in a position, mirror images included
#[utoipa::path(post, path = "/api/explorer/sum", tag = "study", request_body = SumRequest,
    responses((status = 200, description = "A line for each turn", body = Sums)))]
async fn explore_counts(
    State(app): State<App>,
    Body(request): Body<SumRequest, LARGEST_RECORDS>,
) -> ApiResult<Json<Sums>> {
    app.compute(move || explorer::sum(request)).await?.map(Json)
}
