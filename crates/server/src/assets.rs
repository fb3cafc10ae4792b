//! The app's files.

use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};

use crate::app::App;
use crate::error::{ApiResult, Code, Refusal, require};

/// Of the one page that other sites may frame. It runs without the app's shell, and so acts for nobody.
const EMBED_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'self'; form-action 'none'";
/// The one script that may compile WebAssembly. A worker has the policy of its own answer, not its page's.
const ENGINE_WORKER: &str = "host/offline/worker.js";
const ENGINE_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

pub(crate) async fn serve(State(app): State<App>, method: Method, uri: Uri, headers: HeaderMap) -> ApiResult<Response> {
    let path = uri.path().trim_start_matches('/');
    let is_api = path.split('/').next() == Some("api");
    require(!is_api && matches!(method, Method::GET | Method::HEAD), Refusal::NoSuchRoute)?;
    let is_page = path.rsplit('/').next().is_none_or(|name| !name.contains('.'));
    let file = quadrille_web::file(if is_page { "index.html" } else { path }).ok_or(Code::NotFound)?;

    if let Some(id) = path.strip_prefix("g/").filter(|_| is_page)
        && let Some(tags) = crate::print::link_tags(&app, id.trim_end_matches('/'), &headers).await
    {
        return Ok(
            Html(String::from_utf8_lossy(&file.content).replacen("</head>", &(tags + "</head>"), 1)).into_response()
        );
    }

    if is_page && path.starts_with("embed/") {
        let page = String::from_utf8_lossy(&file.content).replacen("\"main.js\"", "\"embed.js\"", 1);
        return Ok(([(CONTENT_SECURITY_POLICY, EMBED_POLICY)], Html(page)).into_response());
    }

    // Browsers ask each time, so that an upgrade never mixes old and new modules.
    let tag = format!("W/\"{}\"", crate::secrets::hex(&file.hash[..12]));
    let known = headers.get(IF_NONE_MATCH).is_some_and(|known| *known == tag);
    let caching = [(ETAG, tag), (CACHE_CONTROL, "no-cache".to_owned())];
    let policy = (path == ENGINE_WORKER).then_some([(CONTENT_SECURITY_POLICY, ENGINE_POLICY)]);
    if known {
        return Ok((StatusCode::NOT_MODIFIED, caching, policy, ()).into_response());
    }
    let kind = file.media_type;
    let kind = if kind.starts_with("text/") { format!("{kind}; charset=utf-8") } else { kind };
    Ok((caching, policy, [(CONTENT_TYPE, kind)], file.content).into_response())
}
