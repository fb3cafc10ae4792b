//! The route that draws written turns.

use axum::Json;
use axum::extract::State;
use quadrille_api::gestures::{self, DrawnTurns, GesturesRequest};

use crate::app::App;
use crate::error::ApiResult;
use crate::http::{Body, Routes, routes_of};

pub(crate) fn routes() -> Routes {
    routes_of!(draw_turns)
}

/// What each turn of a line, or of a tree of lines, draws
#[utoipa::path(post, path = "/api/gestures", tag = "positions", request_body = GesturesRequest,
    responses((status = 200, description = "The turns' steps", body = DrawnTurns)))]
async fn draw_turns(State(app): State<App>, Body(request): Body<GesturesRequest>) -> ApiResult<Json<DrawnTurns>> {
    app.compute_briefly(move || gestures::gestures(request)).await?.map(Json)
}
