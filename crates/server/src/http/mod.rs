//! From a TCP connection to a route, and what all routes share.

mod connection;
mod extract;
mod guard;
mod layers;
mod socket;

use axum::http::HeaderValue;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
pub(crate) use connection::{Peer, accept};
pub(crate) use extract::{Body, Path, Query, bearer, given};
pub(crate) use guard::Guard;
pub(crate) use layers::around;
pub(crate) use socket::{Listener, Upgrade};
use utoipa_axum::router::OpenApiRouter;

use crate::app::App;

/// Routes together with their OpenAPI description.
pub(crate) type Routes = OpenApiRouter<App>;

/// The [`Routes`] of these handlers, which each name their own path and method.
macro_rules! routes_of {
    ($($handler:ident),* $(,)?) => {
        $crate::http::Routes::new()$(.routes(utoipa_axum::routes!($handler)))*
    };
}
pub(crate) use routes_of;

pub(crate) const PGN: &str = "application/x-chess-pgn; charset=utf-8";

/// An answer that is JSON already.
pub(crate) fn json_text(text: impl Into<axum::body::Body>) -> Response {
    ([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], text.into()).into_response()
}

/// An answer that a browser saves as a file. Only the plain characters of `name` are kept.
pub(crate) fn download(content_type: &'static str, name: &str, content: impl Into<axum::body::Body>) -> Response {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
    let disposition = [(CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))];
    ([(CONTENT_TYPE, content_type)], disposition, content.into()).into_response()
}
