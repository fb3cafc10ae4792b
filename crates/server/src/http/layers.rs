//! What happens before and after every route.

use std::io::Write;
use std::time::Instant;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{MatchedPath, Request, State};
use axum::http::header::*;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use hyper::body::Body as _;
use tokio::sync::OwnedSemaphorePermit;

use crate::app::App;
use crate::error::{ApiError, ApiResult, Busy};
use crate::limits::Client;
use crate::scheduler::Visitor;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
    font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'self'; \
    form-action 'self'; frame-ancestors 'none'";
/// Anything smaller fits one packet or two as it is.
const WORTH_PACKING: u64 = 2 << 10;
/// Anything smaller fits the system's own buffer for the connection.
const WORTH_COUNTING: usize = 16 << 10;

pub(crate) async fn around(State(app): State<App>, client: Client, request: Request, next: Next) -> Response {
    let started = Instant::now();
    // The pattern, not the path: ids and codes stay out of logs and metrics.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let method = request.method().clone();
    let gzip = takes_gzip(request.headers());
    let answer = async {
        admit(&app, client, &request)?;
        pack(&app, next.run(request).await, gzip).await
    };
    let mut response = Visitor(Some(client)).serve(answer).await.into_response();

    let headers = response.headers_mut();
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "no-referrer"),
        (CACHE_CONTROL, "no-store"),
    ] {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
    let (route, status) = (route.as_ref().map_or("other", MatchedPath::as_str), response.status().as_u16());
    app.metrics.record(route, status, started.elapsed());
    tracing::debug!("{method} {route} {status} {:.1?}", started.elapsed());
    response
}

fn admit(app: &App, client: Client, request: &Request) -> ApiResult<()> {
    app.guard.admit(request)?;
    if request.uri().path().starts_with("/api/") { app.requests.charge(client) } else { Ok(()) }
}

fn takes_gzip(headers: &HeaderMap) -> bool {
    let accepted = headers.get(ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    accepted.split(',').any(|coding| {
        let (name, weight) = coding.split_once(";q=").unwrap_or((coding, "1"));
        name.trim() == "gzip" && weight.trim().parse() != Ok(0.0)
    })
}

/// An answer that holds its share of the server's memory until its reader has taken it.
struct Unread {
    bytes: Bytes,
    _share: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Unread {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Compresses an answer in one go, so that a slow reader holds no compressor and only counted bytes.
async fn pack(app: &App, response: Response, gzip: bool) -> ApiResult<Response> {
    if response.body().size_hint().exact().is_none_or(|size| size < WORTH_PACKING) {
        return Ok(response);
    }
    let (mut head, body) = response.into_parts();
    let mut bytes = to_bytes(body, usize::MAX).await.map_err(ApiError::internal)?;
    let kind = head.headers.get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default();
    if ["text/", "json", "javascript", "xml", "pgn", "wasm"].iter().any(|text| kind.contains(text)) {
        head.headers.insert(VARY, HeaderValue::from_static("accept-encoding"));
        if gzip {
            bytes = app.compute_briefly(move || compress(&bytes)).await?.map_err(ApiError::internal)?.into();
            head.headers.insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
            head.headers.remove(CONTENT_LENGTH);
        }
    }
    if bytes.len() >= WORTH_COUNTING {
        let share = app.unread_bytes.clone().try_acquire_many_owned(u32::try_from(bytes.len()).unwrap_or(u32::MAX));
        let share = share.map_err(|_| Busy::Answers)?;
        bytes = Bytes::from_owner(Unread { bytes, _share: share });
    }
    Ok(Response::from_parts(head, Body::from(bytes)))
}

fn compress(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(3));
    encoder.write_all(bytes)?;
    encoder.finish()
}
