//! Every route, and their description.

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::get;

use crate::app::App;
use crate::error::{ApiError, Code};
use crate::http::{Routes, around, json_text};
use crate::{about, assets, club, game, lessons, openapi, person, positions, print, room, study};

fn api() -> Routes {
    let parts = [
        about::routes,
        positions::routes,
        lessons::routes,
        person::routes,
        game::routes,
        crate::rating::routes,
        crate::lobby::routes,
        room::routes,
        club::routes,
        study::routes,
        crate::gestures::routes,
        crate::share::routes,
        crate::explorer::routes,
        crate::push::routes,
        crate::waiting::routes,
        print::routes,
    ];
    parts.into_iter().fold(Routes::new(), |all, part| all.merge(part()))
}

/// The OpenAPI description of the HTTP API as JSON, which a server gives at `/api/openapi.json`.
pub fn description() -> &'static str {
    static DESCRIPTION: std::sync::OnceLock<String> = std::sync::OnceLock::new();
    DESCRIPTION.get_or_init(|| openapi::complete(api().into_openapi()).to_string())
}

pub(crate) fn router(app: &App) -> Router {
    Router::from(api())
        .route("/api/openapi.json", get(async || json_text(description())))
        .method_not_allowed_fallback(async || ApiError::from(Code::BadMethod))
        .fallback(assets::serve)
        .layer(from_fn_with_state(app.clone(), around))
        .with_state(app.clone())
}
