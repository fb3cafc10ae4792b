//! The key by which push services know a server (VAPID, RFC 8292). It is in the database, so all servers share it.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use serde_json::{Value, json};
use web_push_native::p256::ecdsa::signature::Signer;
use web_push_native::p256::ecdsa::{Signature, SigningKey};
use web_push_native::p256::elliptic_curve::rand_core::OsRng;

use crate::Config;
use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::storage::{statement, wall_ms};

/// A service refuses more than a day, by its own clock.
const SIGNATURE_LASTS_S: i64 = 12 * 3_600;

#[derive(Clone)]
pub(super) struct Identity {
    secret: String,
    /// What a browser subscribes with.
    pub public: String,
    contact: String,
}

impl Identity {
    /// The first server that needs it makes it.
    pub async fn of(app: &App) -> ApiResult<Identity> {
        loop {
            if let Some((secret, public)) = app.storage.row(statement!("SELECT secret, shown FROM push_key")).await? {
                return Ok(Identity { secret, public, contact: contact(&app.config) });
            }
            let key = SigningKey::random(&mut OsRng);
            let public = BASE64.encode(key.verifying_key().to_encoded_point(false));
            let sql = "INSERT INTO push_key VALUES (1, $1, $2) ON CONFLICT DO NOTHING";
            app.storage.transact(vec![statement!(sql, BASE64.encode(key.to_bytes()), public)]).await?;
        }
    }

    /// The `Authorization` for the push service at an origin.
    pub fn authorization(&self, origin: &str) -> ApiResult<String> {
        let key = SigningKey::from_slice(&BASE64.decode(&self.secret).unwrap_or_default());
        let part = |value: Value| BASE64.encode(value.to_string());
        let claims = json!({"aud": origin, "exp": wall_ms() / 1_000 + SIGNATURE_LASTS_S, "sub": self.contact});
        let signed = format!("{}.{}", part(json!({"typ": "JWT", "alg": "ES256"})), part(claims));
        let signature: Signature = key.map_err(ApiError::internal)?.sign(signed.as_bytes());
        Ok(format!("vapid t={signed}.{}, k={}", BASE64.encode(signature.to_bytes()), self.public))
    }
}

/// Where a service's operator can find ours. It must be an HTTPS address.
fn contact(config: &Config) -> String {
    let public = config.public_url.iter().map(|url| url.0.replacen("http:", "https:", 1));
    let named = config.allowed_hosts.iter().map(|host| format!("https://{}", host.0));
    public.chain(named).next().unwrap_or_else(|| "https://localhost".to_owned())
}
