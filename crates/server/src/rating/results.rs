//! People's counted games, and the ratings that follow from them.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::count::catch_up;
use super::glicko::{Rating, Strength};
use crate::app::App;
use crate::error::ApiResult;
use crate::storage::statement;

/// By game, and with every game that has ended.
pub(crate) async fn ratings_of(app: &App, person: &str) -> ApiResult<BTreeMap<String, Rating>> {
    catch_up(app).await;
    let find = statement!("SELECT kind, rating, deviation, volatility, games FROM ratings WHERE person = $1", person);
    let entry = |(kind, rating, deviation, volatility, games)| (kind, Rating { rating, deviation, volatility, games });
    Ok(app.storage.rows(find).await?.into_iter().map(entry).collect())
}

#[derive(Serialize, ToSchema)]
pub(crate) struct RatedResult {
    /// Its place in the order of all the server's results.
    pub number: i64,
    /// The game's id.
    game: String,
    /// The game's name.
    kind: String,
    ended_ms: i64,
    /// 1, 0.5 or 0.
    score: f64,
    opponent: Strength,
    gain: f64,
    after: RatingAfter,
}

#[derive(Serialize, ToSchema)]
struct RatingAfter {
    rating: f64,
    deviation: f64,
    volatility: f64,
}

/// Oldest first.
pub(super) async fn results_after(app: &App, person: &str, number: i64, most: i64) -> ApiResult<Vec<RatedResult>> {
    let sql = "SELECT number, stream, kind, ended_ms, halves, opposing_rating, opposing_deviation, gain, rating,
        deviation, volatility FROM results WHERE person = $1 AND number > $2 ORDER BY number LIMIT $3";
    let result = |row: (_, _, _, _, u8, _, _, _, _, _, _)| {
        let (number, game, kind, ended_ms, halves, theirs, doubt, gain, rating, deviation, volatility) = row;
        let (opponent, after) =
            (Strength { rating: theirs, deviation: doubt }, RatingAfter { rating, deviation, volatility });
        RatedResult { number, game, kind, ended_ms, score: f64::from(halves) / 2.0, opponent, gain, after }
    };
    Ok(app.storage.rows(statement!(sql, person, number, most)).await?.into_iter().map(result).collect())
}

pub(crate) async fn all_results(app: &App, person: &str) -> ApiResult<Vec<RatedResult>> {
    results_after(app, person, 0, i64::MAX).await
}
