use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use quadrille_text::Language;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::identity::Identity;
use super::service::Endpoint;
use super::subscription::{self, Subscription};
use crate::app::App;
use crate::error::{ApiResult, require};
use crate::http::{Body, Routes, bearer, routes_of};
use crate::person::Person;
use crate::secrets::Key;

quadrille_api::refusals! {
    enum PushRefusal {
        Off = "push-off" as BadValue,
        Endpoint = "push-endpoint" as BadValue,
        Keys = "push-keys" as BadValue,
    }
}

pub(crate) fn routes() -> Routes {
    routes_of!(push_key, subscribe, unsubscribe)
}

#[derive(Serialize, ToSchema)]
struct PushKey {
    /// The `applicationServerKey`, in base64url. Null if the server sends no notifications.
    key: Option<String>,
}

/// The key that a browser subscribes to notifications with
#[utoipa::path(get, path = "/api/push", tag = "people", responses((status = 200, description = "The key", body = PushKey)))]
async fn push_key(State(app): State<App>) -> ApiResult<Json<PushKey>> {
    let key = if app.config.no_push { None } else { Some(Identity::of(&app).await?.public) };
    Ok(Json(PushKey { key }))
}

/// A browser's `PushSubscription`, and a language.
#[derive(Deserialize, ToSchema)]
struct NewSubscription {
    endpoint: String,
    keys: SubscriptionKeys,
    /// English by default.
    #[schema(value_type = Option<String>)]
    language: Option<Language>,
}

#[derive(Deserialize, ToSchema)]
struct SubscriptionKeys {
    p256dh: String,
    auth: String,
}

fn device(headers: &HeaderMap) -> Key {
    Key::of(bearer(headers).unwrap_or_default())
}

/// Get notifications on this device
///
/// It takes the place of the device's earlier subscription, and of anybody else's with the same endpoint.
#[utoipa::path(put, path = "/api/me/push", tag = "people", security(("token" = [])), request_body = NewSubscription,
    responses((status = 204, description = "It is subscribed")))]
async fn subscribe(
    State(app): State<App>,
    _: Person,
    headers: HeaderMap,
    Body(NewSubscription { endpoint, keys, language }): Body<NewSubscription>,
) -> ApiResult<StatusCode> {
    require(!app.config.no_push, PushRefusal::Off)?;
    require(Endpoint::allowed(&endpoint, &app.config.push_services).is_some(), PushRefusal::Endpoint)?;
    let language = language.unwrap_or_default().code().to_owned();
    let subscription = Subscription { endpoint, p256dh: keys.p256dh, auth: keys.auth, language };
    require(subscription.keys().is_some(), PushRefusal::Keys)?;
    subscription.store(&app, &device(&headers)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Get no more notifications on this device
#[utoipa::path(delete, path = "/api/me/push", tag = "people", security(("token" = [])),
    responses((status = 204, description = "It is not subscribed")))]
async fn unsubscribe(State(app): State<App>, _: Person, headers: HeaderMap) -> ApiResult<StatusCode> {
    subscription::end(&app, &device(&headers)).await?;
    Ok(StatusCode::NO_CONTENT)
}
