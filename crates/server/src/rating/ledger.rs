//! Turning games into rows of `results` and `ratings`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::glicko::{Rating, Strength};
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
