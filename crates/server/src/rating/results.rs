//! People's counted games, and the ratings that follow from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::count::catch_up;
use super::glicko::{Rating, Strength};
use crate::app::App;
use crate::error::ApiResult;
use crate::storage::{Statement, statement};

/// A game as one of its players had it: a row of `results`, but for what it did to their rating.
#[derive(Deserialize)]
pub(super) struct Played {
    pub number: i64,
    pub stream: String,
    pub seat: usize,
    pub kind: String,
    pub ended_ms: i64,
    pub halves: u8,
    pub opponent: Option<String>,
    pub opposing_level: Option<u8>,
    pub opposing_rating: f64,
    pub opposing_deviation: f64,
}

/// A person's id and a game's name.
pub(super) type Holder = (String, String);

/// Changes some ratings by one game after another, and gives the statements that store it all.
#[derive(Default)]
pub(super) struct Ledger {
    ratings: BTreeMap<Holder, Rating>,
    statements: Vec<Statement>,
}

impl Ledger {
    pub fn starting_from(stored: impl Iterator<Item = (Holder, Rating)>) -> Ledger {
        Ledger { ratings: stored.collect(), statements: Vec::new() }
    }

    pub fn rating(&self, person: &str, kind: &str) -> Rating {
        self.ratings.get(&(person.to_owned(), kind.to_owned())).copied().unwrap_or_default()
    }

    pub fn enter(&mut self, person: &str, played: &Played) {
        let opposing = Strength { rating: played.opposing_rating, deviation: played.opposing_deviation };
        let before = self.rating(person, &played.kind);
        let after = before.after(&[(opposing, played.halves)]);
        self.ratings.insert((person.to_owned(), played.kind.clone()), after);
        self.statements.push(statement!(
            "INSERT INTO results VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)",
            person,
            played.number,
            played.stream,
            played.seat,
            played.kind,
            played.ended_ms,
            played.halves,
            played.opponent,
            played.opposing_level,
            opposing.rating,
            opposing.deviation,
            after.rating - before.rating,
            after.rating,
            after.deviation,
            after.volatility
        ));
    }

    pub fn into_statements(self) -> impl Iterator<Item = Statement> {
        let sql = "INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (person, kind)
            DO UPDATE SET rating = $3, deviation = $4, volatility = $5, games = $6";
        let ratings = self.ratings.into_iter().map(|((person, kind), now)| {
            statement!(sql, person, kind, now.rating, now.deviation, now.volatility, now.games)
        });
        self.statements.into_iter().chain(ratings)
    }
}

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
