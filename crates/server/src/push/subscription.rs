//! A device's subscription. It hangs on the device's key, so it ends when the person signs out there or is deleted.

use std::time::Duration;

use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderName, Request, StatusCode};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use quadrille_text::Language;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use web_push_native::p256::PublicKey;
use web_push_native::{Auth, WebPushBuilder};

use super::identity::Identity;
use super::notice::Notice;
use super::service::Endpoint;
use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::secrets::Key;
use crate::storage::statement;

const PATIENCE: Duration = Duration::from_secs(10);
/// How long a service keeps a notification for a device that is off.
const KEPT_FOR: Duration = Duration::from_hours(3 * 24);

#[derive(Clone, Deserialize)]
pub(super) struct Subscription {
    pub endpoint: String,
    pub p256dh: String,
    pub auth: String,
    pub language: String,
}

/// A device that gets notifications.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Subscribed {
    /// The id of its key.
    device: String,
    endpoint: String,
    language: String,
}

/// For a person's download.
pub(crate) async fn subscribed(app: &App, person: &str) -> ApiResult<Vec<Subscribed>> {
    let sql =
        "SELECT id, endpoint, language FROM keys JOIN subscriptions ON device = hash WHERE person = $1 ORDER BY id";
    Ok(app.storage.rows(statement!(sql, person)).await?)
}

pub(super) async fn of_holders(app: &App, key: &Key) -> ApiResult<Vec<Subscription>> {
    let sql = "SELECT endpoint, p256dh, auth, language FROM holders JOIN keys ON keys.person = holders.person
        JOIN subscriptions ON device = keys.hash WHERE holders.hash = $1";
    Ok(app.storage.rows(statement!(sql, key)).await?)
}

pub(super) async fn end(app: &App, device: &Key) -> ApiResult<()> {
    Ok(app.storage.transact(vec![statement!("DELETE FROM subscriptions WHERE device = $1", device)]).await?)
}

impl Subscription {
    pub fn keys(&self) -> Option<(PublicKey, Auth)> {
        let bytes = |text: &str| BASE64.decode(text.strip_suffix("==").or(text.strip_suffix('=')).unwrap_or(text)).ok();
        let auth: [u8; 16] = bytes(&self.auth)?.try_into().ok()?;
        Some((PublicKey::from_sec1_bytes(&bytes(&self.p256dh)?).ok()?, auth.into()))
    }

    /// A browser has one endpoint for all who share it, so whoever had that before loses it.
    pub async fn store(&self, app: &App, device: &Key) -> ApiResult<()> {
        let Subscription { endpoint, p256dh, auth, language } = self;
        let insert =
            "INSERT INTO subscriptions SELECT hash, $2, $3, $4, $5 FROM keys WHERE hash = $1 ON CONFLICT DO NOTHING";
        let statements = vec![
            statement!("DELETE FROM subscriptions WHERE device = $1 OR endpoint = $2", device, endpoint),
            statement!(insert, device, endpoint, p256dh, auth, language),
        ];
        Ok(app.storage.transact(statements).await?)
    }

    /// Tries once: a service that fails to answer may have passed it on all the same.
    pub async fn deliver(self, app: &App, identity: &Identity, notice: &Notice) -> ApiResult<()> {
        // The operator may have stopped naming its service.
        let Some(endpoint) = Endpoint::allowed(&self.endpoint, &app.config.push_services) else { return Ok(()) };
        let _connection = app.push.connections.acquire().await;
        let (text, topic) = (notice.json(self.language.parse::<Language>().unwrap_or_default()), notice.topic());
        let (sealer, identity) = (self.clone(), identity.clone());
        let seal = move || sealer.seal(&endpoint, &identity, text, &topic).map(|request| (endpoint, request));
        let (endpoint, request) = app.compute_briefly(seal).await??;
        let service = &endpoint.origin;
        match tokio::time::timeout(PATIENCE, endpoint.post(request)).await {
            Ok(Ok(status)) if status.is_success() => {}
            Ok(Ok(StatusCode::NOT_FOUND | StatusCode::GONE)) => {
                let delete = statement!("DELETE FROM subscriptions WHERE endpoint = $1", self.endpoint);
                app.storage.transact(vec![delete]).await?;
            }
            Ok(Ok(status)) => tracing::warn!("push: {service} answers {status}"),
            Ok(Err(error)) => tracing::warn!("push: cannot reach {service}: {error}"),
            Err(_) => tracing::warn!("push: {service} does not answer"),
        }
        Ok(())
    }

    fn seal(&self, to: &Endpoint, from: &Identity, text: String, topic: &str) -> ApiResult<Request<Vec<u8>>> {
        let (key, auth) = self.keys().ok_or_else(|| ApiError::internal("a subscription's keys are damaged"))?;
        let builder = WebPushBuilder::new(to.uri.clone(), key, auth).with_valid_duration(KEPT_FOR);
        let mut request = builder.build(text).map_err(ApiError::internal)?;
        for (name, value) in [
            (AUTHORIZATION, &*from.authorization(&to.origin)?),
            (HeaderName::from_static("topic"), topic),
            // Otherwise a sleeping phone may be told only when it is next picked up.
            (HeaderName::from_static("urgency"), "high"),
        ] {
            request.headers_mut().insert(name, value.try_into().map_err(ApiError::internal)?);
        }
        Ok(request)
    }
}
