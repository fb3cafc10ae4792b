//! Counting the games that have ended, each exactly once.
//!
//! Whatever changes ratings first moves on the revision in the one row of `tally`. A count is stored only if that is
//! still the revision which it read, so of two servers one wins and the other reads again.

use std::time::{Duration, Instant};

use serde::Deserialize;

use super::boards::level_strength;
use super::glicko::Rating;
use super::ledger::{Holder, Ledger, Played};
use crate::app::App;
use crate::storage::{Statement, StorageError, StorageResult, statement};

pub(super) const MOST_ATTEMPTS: usize = 64;
const MOST_SEATS: usize = 512;
const PERIOD: Duration = Duration::from_secs(1);

/// One statement, so that it is all of one moment.
const ENDED: &str =
    "SELECT counted, revision, stream, seat, seats.person, seats.kind, opposing_level, halves, ended_ms,
        rating, deviation, volatility, games
    FROM rated_seats AS seats CROSS JOIN tally
    LEFT JOIN ratings ON ratings.person = seats.person AND ratings.kind = seats.kind
    WHERE ended_ms IS NOT NULL ORDER BY ended_ms, stream LIMIT $1";

#[derive(Deserialize)]
struct Ended {
    counted: i64,
    revision: i64,
    stream: String,
    seat: usize,
    person: String,
    kind: String,
    opposing_level: Option<u8>,
    halves: u8,
    ended_ms: i64,
    rating: Option<f64>,
    deviation: Option<f64>,
    volatility: Option<f64>,
    games: Option<u32>,
}

impl Ended {
    fn stored_rating(&self) -> Option<(Holder, Rating)> {
        let (rating, deviation, volatility) = (self.rating?, self.deviation?, self.volatility?);
        Some(((self.person.clone(), self.kind.clone()), Rating { rating, deviation, volatility, games: self.games? }))
    }
}

/// Counts every game that has ended by now. Those who ask at once share one count. A fault leaves the games for the
/// next, and is no reason to refuse a reader.
pub(crate) async fn catch_up(app: &App) {
    let asked = Instant::now();
    let mut latest = app.counter.lock().await;
    if latest.is_some_and(|began| began > asked) {
        return;
    }
    let began = Instant::now();
    for _ in 0..MOST_ATTEMPTS {
        match count_some(app).await {
            Ok(true) | Err(StorageError::Conflict) => continue,
            Ok(false) => {}
            Err(error) => tracing::debug!("cannot count results: {error}"),
        }
        break;
    }
    *latest = Some(began);
}

pub(crate) async fn keep_counting(app: App) {
    loop {
        tokio::time::sleep(PERIOD).await;
        catch_up(&app).await;
    }
}

/// Begins a transaction that changes ratings without reading them.
pub(crate) fn take_turn() -> Statement {
    statement!("UPDATE tally SET revision = revision + 1")
}

/// Begins a transaction that rests on what was read at this revision.
pub(super) fn take_turn_after(revision: i64, counted: i64) -> Statement {
    statement!("UPDATE tally SET revision = revision + 1, counted = $2 WHERE revision = $1", revision, counted)
        .required()
}

/// True if more may be waiting.
async fn count_some(app: &App) -> StorageResult<bool> {
    let seats: Vec<Ended> = app.storage.rows(statement!(ENDED, MOST_SEATS)).await?;
    let Some(&Ended { mut counted, revision, .. }) = seats.first() else { return Ok(false) };
    let mut games = Vec::from_iter(seats.chunk_by(|one, other| one.stream == other.stream));
    let is_cut = seats.len() == MOST_SEATS;
    if is_cut {
        // Its other seat may be missing.
        games.pop();
    }
    let mut ledger = Ledger::starting_from(seats.iter().filter_map(Ended::stored_rating));
    for game in &games {
        counted += i64::from(enter(&mut ledger, counted + 1, game));
    }
    let done = games.iter().map(|game| statement!("DELETE FROM rated_seats WHERE stream = $1", game[0].stream));
    let all = [take_turn_after(revision, counted)].into_iter().chain(done).chain(ledger.into_statements());
    app.storage.transact(all.collect()).await.map(|()| is_cut)
}

/// False for a game that counts for nobody: one person's against themselves, an empty seat or somebody now deleted.
fn enter(ledger: &mut Ledger, number: i64, game: &[Ended]) -> bool {
    let before = |seat: &Ended| ledger.rating(&seat.person, &seat.kind).strength();
    let computer = game[0].opposing_level.and_then(|level| level_strength(&game[0].kind, level));
    let sides = match (game, computer) {
        ([one, other], _) if one.person != other.person => {
            vec![(one, Some(&other.person), before(other)), (other, Some(&one.person), before(one))]
        }
        ([alone], Some(computer)) => vec![(alone, None, computer)],
        _ => return false,
    };
    for (seat, opponent, opposing) in sides {
        let played = Played {
            number,
            stream: seat.stream.clone(),
            seat: seat.seat,
            kind: seat.kind.clone(),
            ended_ms: seat.ended_ms,
            halves: seat.halves,
            opponent: opponent.cloned(),
            opposing_level: seat.opposing_level,
            opposing_rating: opposing.rating,
            opposing_deviation: opposing.deviation,
        };
        ledger.enter(&seat.person, &played);
    }
    true
}
