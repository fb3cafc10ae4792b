//! The route that turns a drawing back into a game.

use axum::Json;
use axum::extract::State;
use quadrille_api::drawing::{self, DrawingRequest};
use quadrille_study::Explanation;
use utoipa_axum::routes;

use crate::app::App;
use crate::error::ApiResult;
use crate::http::{Body, Routes};

/// Room for every segment of the largest board.
const LARGEST_DRAWING: usize = 256 << 10;

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(explain))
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
