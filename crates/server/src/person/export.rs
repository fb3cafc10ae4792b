//! A person's downloads, which are sent as they are read.

use std::collections::BTreeMap;

use axum::body::Body;
use axum::extract::State;
use axum::response::Response;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use quadrille_api::game::{Detail, GameView, record};
use serde::Serialize;
use utoipa::ToSchema;

use super::asker::Person;
use super::games::{all_games, shown};
use super::keys::{ListedKey, listed};
use super::places::split;
use super::progress::{Progress, changed_since};
use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::http::{PGN, Routes, download, routes_of};
use crate::push::{Subscribed, subscribed};
use crate::rating::{RatedResult, Rating, all_results, ratings_of};
use crate::share::{self, SharedStudy};
use crate::storage::{Standing, statement};

pub(super) fn routes() -> Routes {
    routes_of!(my_records, export)
}

/// A failure breaks the connection, so that half a file is not taken for all of it.
fn streamed(parts: impl Stream<Item = ApiResult<String>> + Send + 'static) -> Body {
    Body::from_stream(parts.map_err(|refusal| refusal.code().to_string()))
}

/// All your games as PGN, newest first
#[utoipa::path(get, path = "/api/me/games.pgn", tag = "people", security(("token" = [])),
    responses((status = 200, description = "The records", content_type = "application/x-chess-pgn")))]
async fn my_records(State(app): State<App>, person: Person) -> Response {
    let records = all_games(app, person.id).map_ok(|(table, _)| record(&table).to_pgn());
    download(PGN, "quadrille-games.pgn", streamed(records))
}

#[derive(Serialize, ToSchema)]
struct Export {
    id: String,
    name: Option<String>,
    bot: bool,
    listed: bool,
    keys: Vec<ListedKey>,
    ratings: BTreeMap<String, Rating>,
    results: Vec<RatedResult>,
    studies: Vec<SharedStudy>,
    notifications: Vec<Subscribed>,
    /// Your challenges, whom you have blocked, and any bar.
    #[schema(value_type = BTreeMap<String, Value>)]
    lobby: serde_json::Value,
    progress: Progress,
    /// The rooms and clubs that you are in, each with what it has stored about you.
    #[schema(value_type = Vec<Value>)]
    memberships: Vec<serde_json::Value>,
    /// Last, so that they can follow the rest as they are read.
    #[schema(value_type = Vec<GameView>)]
    games: [(); 0],
}

/// All that is stored about you
#[utoipa::path(get, path = "/api/me/export", tag = "people", security(("token" = [])),
    responses((status = 200, description = "One file", body = Export)))]
async fn export(
    State(app): State<App>,
    Person { id, name, bot, listed: is_listed, .. }: Person,
) -> ApiResult<Response> {
    let sql = "SELECT stream, hashes FROM places WHERE person = $1 AND standing > $2 ORDER BY begun_ms";
    let mut memberships = Vec::new();
    for (stream, hashes) in app.storage.rows::<(String, String)>(statement!(sql, id, Standing::Over as i64)).await? {
        memberships.push(app.streams_of(&stream).about(&stream, &split(&hashes)).await?);
    }
    let all = Export {
        id: id.clone(),
        name,
        bot,
        listed: is_listed,
        keys: listed(&app, &id).await?,
        ratings: ratings_of(&app, &id).await?,
        results: all_results(&app, &id).await?,
        studies: share::all_of(&app, &id).await?,
        notifications: subscribed(&app, &id).await?,
        lobby: crate::lobby::about(&app, &id).await?,
        progress: changed_since(&app, &id, 0).await?,
        memberships,
        games: [],
    };
    let mut start = serde_json::to_string(&all).map_err(ApiError::internal)?;
    let end = start.split_off(start.len() - "]}".len());
    let games = all_games(app.clone(), id).enumerate().then(move |(index, game)| {
        let app = app.clone();
        async move {
            let (table, keys) = game?;
            Ok(format!("{}\n{}", if index == 0 { "" } else { "," }, shown(&app, table, &keys, Detail::Plain).await?))
        }
    });
    let parts = stream::iter([Ok(start)]).chain(games).chain(stream::iter([Ok(end)]));
    Ok(download("application/json", "quadrille-me.json", streamed(parts)))
}
