//! What is shown of a person's ratings. Nothing here names somebody who is not listed, or leads to their games.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::glicko::Rating;
use super::is_listed;
use super::refusal::RatingRefusal;
use super::results::ratings_of;
use crate::app::App;
use crate::error::{ApiResult, require};
use crate::storage::{Flag, Standing, statement};

const PERSON: &str = concat!("SELECT name, bot FROM people WHERE id = $1 AND (", is_listed!(), " OR id = $2)");
const HISTORY: &str =
    "SELECT ended_ms, rating FROM results WHERE person = $1 AND kind = $2 ORDER BY number DESC LIMIT 1000";
/// `$3` is whether lists are public. `$4` is the person again if it is they who ask: they know their clubmates.
const OPPONENTS: &str = concat!(
    "WITH met AS (
        SELECT opponent, opposing_level, count(*) FILTER (WHERE halves = 2) AS wins,
            count(*) FILTER (WHERE halves = 1) AS draws, count(*) FILTER (WHERE halves = 0) AS losses
        FROM results WHERE person = $1 AND kind = $2 GROUP BY opponent, opposing_level
    ), known AS (
        SELECT id, name, bot, CASE WHEN CAST($3 AS BIGINT) = 1 AND ",
    is_listed!(),
    " THEN id END AS open_id FROM people WHERE id IN (SELECT opponent FROM met)
    )
    SELECT open_id, name, coalesce(bot, 0), opposing_level, CAST(count(id) AS BIGINT),
        CAST(sum(wins) AS BIGINT), CAST(sum(draws) AS BIGINT), CAST(sum(losses) AS BIGINT)
    FROM met LEFT JOIN known ON id = opponent AND (open_id IS NOT NULL OR EXISTS (
        SELECT 1 FROM places AS own JOIN places AS theirs ON theirs.stream = own.stream AND theirs.person = opponent
        WHERE own.person = $4 AND own.standing = $5))
    GROUP BY id, open_id, name, bot, opposing_level ORDER BY sum(wins + draws + losses) DESC, id, opposing_level LIMIT 200"
);

#[derive(Serialize, ToSchema)]
pub(super) struct Profile {
    id: String,
    name: Option<String>,
    bot: bool,
    /// By game.
    ratings: BTreeMap<String, Career>,
}

#[derive(Serialize, ToSchema)]
struct Career {
    #[serde(flatten)]
    now: Rating,
    /// After each of the latest 1,000 games, oldest first.
    history: Vec<RatingThen>,
    /// The 200 most often met.
    opponents: Vec<Opponent>,
}

#[derive(Serialize, ToSchema)]
struct RatingThen {
    at_ms: i64,
    rating: f64,
}

#[derive(Serialize, ToSchema)]
struct Opponent {
    kind: OpponentKind,
    /// Of a person who is listed.
    id: Option<String>,
    name: Option<String>,
    bot: bool,
    level: Option<u8>,
    /// Of the person whose profile it is.
    wins: u32,
    draws: u32,
    losses: u32,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
enum OpponentKind {
    Person,
    Engine,
    /// All who are unlisted or deleted, together.
    Others,
}

pub(super) async fn profile(app: &App, id: &str, asker: Option<&str>) -> ApiResult<Profile> {
    let (own, is_public) = (asker.filter(|&asker| asker == id), !app.config.no_public_list);
    require(is_public || own.is_some(), RatingRefusal::Unlisted)?;
    let (name, Flag(bot)) = app.storage.row(statement!(PERSON, id, own)).await?.ok_or(RatingRefusal::Unlisted)?;
    let mut ratings = BTreeMap::new();
    for (kind, now) in ratings_of(app, id).await? {
        let history = app.storage.rows(statement!(HISTORY, id, kind)).await?;
        let history = history.into_iter().rev().map(|(at_ms, rating)| RatingThen { at_ms, rating }).collect();
        let met = statement!(OPPONENTS, id, kind, i64::from(is_public), own, Standing::Club as i64);
        let opponent = |(id, name, Flag(bot), level, Flag(is_known), wins, draws, losses)| {
            let kind = match level {
                Some(_) => OpponentKind::Engine,
                None if is_known => OpponentKind::Person,
                None => OpponentKind::Others,
            };
            Opponent { kind, id, name, bot, level, wins, draws, losses }
        };
        let opponents = app.storage.rows(met).await?.into_iter().map(opponent).collect();
        ratings.insert(kind, Career { now, history, opponents });
    }
    Ok(Profile { id: id.to_owned(), name, bot, ratings })
}
