//! The ratings beside a game's names, and what its end did to them.

use quadrille_api::game::{Occupant, Table};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::boards::level_strength;
use super::count::catch_up;
use super::glicko::{Rating, Strength};
use super::is_listed;
use crate::app::App;
use crate::error::ApiResult;
use crate::storage::{Flag, statement};

const SEATED: &str = concat!(
    "SELECT seat, people.id, CAST(CASE WHEN ",
    is_listed!(),
    " THEN 1 ELSE 0 END AS BIGINT), rating, deviation, gain FROM people JOIN (
        SELECT seat, person, rating, deviation, gain FROM results WHERE stream = $1
        UNION ALL SELECT seat, seats.person, rating, deviation, NULL FROM rated_seats AS seats
        LEFT JOIN ratings ON ratings.person = seats.person AND ratings.kind = seats.kind WHERE stream = $1
    ) AS seated ON seated.person = people.id"
);

#[derive(Deserialize)]
struct Seated {
    seat: usize,
    person: String,
    listed: Flag,
    rating: Option<f64>,
    deviation: Option<f64>,
    gain: Option<f64>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct SeatRating {
    /// The id of a person whose profile you may see.
    person: Option<String>,
    /// Today's, or once the game is counted, the one after it.
    rating: f64,
    deviation: f64,
    /// Null until the game is counted, and for the computer.
    gain: Option<f64>,
}

/// An unlisted person's rating is shown to the game's players alone.
pub(super) async fn seat_ratings(app: &App, table: &Table, asker: Option<&str>) -> ApiResult<Vec<Option<SeatRating>>> {
    catch_up(app).await;
    let seated: Vec<Seated> = app.storage.rows(statement!(SEATED, table.id)).await?;
    let plays = seated.iter().any(|row| asker == Some(&row.person));
    let of_person = |row: &Seated| {
        let is_open = row.listed.0 && !app.config.no_public_list || asker == Some(&row.person);
        let first = Rating::default();
        (is_open || plays).then(|| SeatRating {
            person: is_open.then(|| row.person.clone()),
            rating: row.rating.unwrap_or(first.rating),
            deviation: row.deviation.unwrap_or(first.deviation),
            gain: row.gain,
        })
    };
    let of_seat = |(index, occupant): (usize, &Occupant)| match occupant {
        Occupant::Engine { level } if table.setup.rated => {
            let Strength { rating, deviation } = level_strength(table.board.kind().name(), *level)?;
            Some(SeatRating { person: None, rating, deviation, gain: None })
        }
        _ => of_person(seated.iter().find(|row| row.seat == index)?),
    };
    Ok(table.setup.seats.iter().enumerate().map(of_seat).collect())
}
