//! Sheets, pictures, and what a chat app shows beside a game's link.

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{ACCEPT_LANGUAGE, CACHE_CONTROL, CONTENT_TYPE, HOST, VARY};
use axum::http::uri::Authority;
use axum::response::{IntoResponse, Response};
use quadrille_api::game::{Table, record};
use quadrille_api::print::{self, File, PictureRequest, SheetPreview, SheetRequest};
use quadrille_print::{Ending, Language, LinkPreview};

use crate::app::App;
use crate::error::ApiResult;
use crate::http::{Body, Path, Routes, download, routes_of};

/// Holds the longest game with its review.
const LARGEST_SHEET_REQUEST: usize = 1 << 20;

pub(crate) fn routes() -> Routes {
    routes_of!(sheet, sheet_preview, picture, link_picture)
}

/// A printable sheet: blank boards, puzzles or a played game
#[utoipa::path(post, path = "/api/sheet", tag = "printing", request_body = SheetRequest,
    responses((status = 200, description = "The sheet", content_type = "application/pdf")))]
async fn sheet(
    State(app): State<App>,
    Body(request): Body<SheetRequest, LARGEST_SHEET_REQUEST>,
) -> ApiResult<Response> {
    app.compute(|| print::sheet(request)).await?.map(saved)
}

/// A sheet's pages as SVG
#[utoipa::path(post, path = "/api/sheet/preview", tag = "printing", request_body = SheetRequest,
    responses((status = 200, description = "The pages, or what would fit", body = SheetPreview)))]
async fn sheet_preview(
    State(app): State<App>,
    Body(request): Body<SheetRequest, LARGEST_SHEET_REQUEST>,
) -> ApiResult<Json<SheetPreview>> {
    app.compute(|| print::sheet_preview(request)).await?.map(Json)
}

/// A position as SVG or PNG, or a game as an animated GIF
#[utoipa::path(post, path = "/api/picture", tag = "printing", request_body = PictureRequest,
    responses((status = 200, description = "The picture", content(("image/png"), ("image/svg+xml"), ("image/gif")))))]
async fn picture(State(app): State<App>, Body(request): Body<PictureRequest>) -> ApiResult<Response> {
    app.compute(|| print::picture(request)).await?.map(saved)
}

fn saved(file: File) -> Response {
    download(file.content_type, &file.name, file.bytes)
}

/// The picture that chat apps show beside the game's link
#[utoipa::path(get, path = "/api/games/{id}/preview.png", tag = "printing", params(("id" = String, Path)),
    responses((status = 200, description = "1200 × 630 pixels", content_type = "image/png")))]
async fn link_picture(State(app): State<App>, Path(id): Path<String>, headers: HeaderMap) -> ApiResult<Response> {
    let (table, language) = (app.games.fresh(&id).await?.state(), language(&headers));
    let png = app.compute(move || preview(&table, language).png()).await?;
    Ok(([(CONTENT_TYPE, "image/png"), (CACHE_CONTROL, "max-age=10"), (VARY, "accept-language")], png).into_response())
}

/// The Open Graph tags for the head of a game's page; `None` if there is no such game.
pub(crate) async fn link_tags(app: &App, id: &str, headers: &HeaderMap) -> Option<String> {
    let table = app.games.get(id).await.ok()?.state();
    let preview = preview(&table, language(headers));
    let [width, height] = LinkPreview::SIZE;
    // The version makes a chat app fetch the picture again once the game has moved on.
    let image = format!("{}/api/games/{}/preview.png?version={}", origin(app, headers), table.id, table.version());
    let properties = [
        ("og:type", "website"),
        ("og:site_name", "Quadrille"),
        ("og:title", preview.title()),
        ("og:description", &preview.description()),
        ("og:image", &image),
        ("og:image:width", &width.to_string()),
        ("og:image:height", &height.to_string()),
    ];
    let tags = properties.map(|(name, value)| format!("<meta property=\"{name}\" content=\"{}\">\n", escape(value)));
    Some(tags.concat() + "<meta name=\"twitter:card\" content=\"summary_large_image\">\n")
}

fn preview(table: &Table, language: Language) -> LinkPreview<'_> {
    let status = table.status();
    let ending = status.over.then_some(Ending { winner: status.winner, reason: status.reason });
    LinkPreview::new(&table.board, record(table).names(), ending, language)
}

/// Open Graph wants whole addresses. Without a public one, the address that reached us will do.
fn origin(app: &App, headers: &HeaderMap) -> String {
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let secure = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    match (&app.config.public_url, host) {
        (Some(url), _) => url.0.clone(),
        (None, Some(host)) => format!("{}://{host}", if secure { "https" } else { "http" }),
        (None, None) => crate::address::local_url(app.address),
    }
}

fn language(headers: &HeaderMap) -> Language {
    let wanted = headers.get(ACCEPT_LANGUAGE).and_then(|list| list.to_str().ok()).unwrap_or_default();
    wanted.split(',').find_map(|entry| entry.split(';').next()?.parse().ok()).unwrap_or_default()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;").replace('>', "&gt;")
}
