//! Which game a request is about, and whose it is.

use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use quadrille_api::game::{Command, Detail, Found, Table};
use serde::Deserialize;
use utoipa::IntoParams;

use super::computer::work_on;
use super::{carry_out, keys_for, show};
use crate::app::App;
use crate::error::{ApiError, ApiResult, Code, require};
use crate::http::{Path, Query};
use crate::secrets::Key;
use crate::streams::Live;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct GameId {
    pub id: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Drawing {
    /// Adds `scene` and `steps`.
    draw: Option<bool>,
}

impl Drawing {
    pub(super) fn detail(&self) -> Detail {
        if self.draw == Some(true) { Detail::Steps } else { Detail::Plain }
    }
}

/// A request with a token that the game knows.
pub(crate) struct Player {
    pub app: App,
    pub live: Arc<Live<Table>>,
    /// The host's, if they have it.
    pub key: Key,
    /// A person may hold several.
    pub(super) keys: Vec<Key>,
    pub(super) detail: Detail,
}

impl FromRequestParts<App> for Player {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Player> {
        let live = app.games.get(&Path::<GameId>::from_request_parts(parts, app).await?.0.id).await?;
        let keys = keys_for(app, &parts.headers, &live.state()).await?;
        let host = live.state().setup.host.clone();
        let key = keys.iter().find(|&key| *key == host).or(keys.first()).ok_or(Code::BadToken)?.clone();
        let is_known = |table: Arc<Table>| key == host || !table.seats_of_any(&keys).is_empty();
        // The seat may have been taken through another server just now.
        require(is_known(live.state()) || is_known(app.games.refresh(&live).await?), Code::BadToken)?;
        let detail = Query::<Drawing>::from_request_parts(parts, app).await?.0.detail();
        Ok(Player { app: app.clone(), live, key, keys, detail })
    }
}

impl Player {
    /// Carries a command out, and answers with the game, or with advice if that is what it comes to.
    pub async fn run(self, mut command: Command) -> ApiResult<Response> {
        let Player { app, live, keys, detail, .. } = &self;
        loop {
            let (table, work) = carry_out(app, live, keys, &command).await?;
            let Some(work) = work else { return show(app, table, keys, *detail).await };
            command = match work_on(app, &table, work.clone()).await? {
                Found::Advice(advice) => return Ok(Json(advice).into_response()),
                found => Command::Done { work, found: Some(found) },
            };
        }
    }
}
