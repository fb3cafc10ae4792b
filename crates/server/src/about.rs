//! Routes about the server itself.

use std::net::IpAddr;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::Config;
use crate::app::App;
use crate::error::{ApiResult, Code, Unfit, require};
use crate::http::{Body, Peer, Query, Routes, routes_of};
use crate::limits::{is_proxy, sender};
use crate::storage::StorageError;

const LONGEST_QR_TEXT: usize = 1_000;

pub(crate) fn routes() -> Routes {
    routes_of!(health, server, qr_code, secret_qr_code, metrics)
}

#[derive(Serialize, ToSchema)]
struct Health {
    ok: bool,
}

/// Whether the server can store turns
#[utoipa::path(get, path = "/api/health", tag = "server", responses((status = 200, description = "It can", body = Health)))]
async fn health(State(app): State<App>) -> ApiResult<Json<Health>> {
    require(!app.play_time.disk_is_full(), StorageError::Full)?;
    // A recent beat of play time is a recent write.
    app.play_time.now().await?;
    Ok(Json(Health { ok: true }))
}

#[derive(Serialize, ToSchema)]
struct About {
    version: &'static str,
    /// The start of a link that others can open; null if nobody else can reach the server.
    origin: Option<String>,
    /// Whether `/engine.wasm` is served, with which the app thinks in the visitor's browser.
    browser_engine: bool,
    lobby: crate::lobby::Prominence,
}

/// The server's version and address
#[utoipa::path(get, path = "/api/server", tag = "server", responses((status = 200, description = "The server", body = About)))]
async fn server(State(app): State<App>) -> Json<About> {
    Json(About {
        version: env!("CARGO_PKG_VERSION"),
        origin: crate::address::shared_urls(&app.config, app.address).into_iter().next(),
        browser_engine: quadrille_web::has_engine(),
        lobby: crate::lobby::Prominence::of(&app.config, app.address),
    })
}

#[derive(Deserialize, IntoParams, ToSchema)]
#[into_params(parameter_in = Query)]
struct QrText {
    /// At most 1,000 bytes.
    text: String,
}

/// A QR code
#[utoipa::path(get, path = "/api/qr", tag = "server", params(QrText),
    responses((status = 200, description = "The code", content_type = "image/svg+xml")))]
async fn qr_code(State(app): State<App>, Query(QrText { text }): Query<QrText>) -> ApiResult<impl IntoResponse> {
    let svg =
        app.compute_briefly(move || (text.len() <= LONGEST_QR_TEXT).then(|| crate::qr::svg(&text)).flatten()).await?;
    let svg = svg.ok_or(Unfit::QrText { most: LONGEST_QR_TEXT })?;
    Ok(([(CONTENT_TYPE, "image/svg+xml")], svg))
}

/// A QR code of a text that should stay out of addresses, and so of logs
#[utoipa::path(post, path = "/api/qr", tag = "server", request_body = QrText,
    responses((status = 200, description = "The code", content_type = "image/svg+xml")))]
async fn secret_qr_code(app: State<App>, Body(text): Body<QrText>) -> ApiResult<impl IntoResponse> {
    qr_code(app, Query(text)).await
}

/// Counters for Prometheus
///
/// Only for the server's own computer, and for the addresses that `--metrics-from` names.
#[utoipa::path(get, path = "/api/metrics", tag = "server",
    responses((status = 200, description = "The counters", content_type = "application/openmetrics-text")))]
async fn metrics(
    State(app): State<App>,
    Extension(Peer(peer)): Extension<Peer>,
    headers: HeaderMap,
) -> ApiResult<impl IntoResponse> {
    require(may_scrape(peer, &headers, &app.config), Code::NotAScraper)?;
    let gauges = [
        ("sockets", "Open WebSockets", app.sockets.total()),
        ("games_in_memory", "Games in the cache", app.games.cached()),
        ("searches", "Searches running or waiting", app.engines.searches()),
    ];
    Ok(([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], app.metrics.text(&gauges)))
}

fn may_scrape(peer: IpAddr, headers: &HeaderMap, config: &Config) -> bool {
    let is_named = |ip| config.metrics_from.iter().any(|network| network.contains(ip));
    let mut names = headers.keys().map(|name| name.as_str());
    if !names.any(|name| name.starts_with("x-forwarded-") || ["forwarded", "via", "x-real-ip"].contains(&name)) {
        return peer.to_canonical().is_loopback() || is_named(peer);
    }
    // Anybody may be behind a proxy, unless it is trusted to say who.
    let sender = sender(peer, headers, config);
    is_proxy(peer, config) && !is_proxy(sender, config) && is_named(sender)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_computer_gets_metrics_only_if_it_is_named() {
        let mut config = Config::new("unused".parse().unwrap());
        config.metrics_from = vec!["192.0.2.0/28".parse().unwrap()];
        let peers = ["127.0.0.1", "::ffff:127.0.0.1", "::1", "192.0.2.9", "192.0.2.99"];
        let allowed = peers.map(|peer| may_scrape(peer.parse().unwrap(), &HeaderMap::new(), &config));
        assert_eq!(allowed, [true, true, true, true, false]);
    }
}
