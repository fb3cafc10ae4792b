//! Challenges as they are stored, and as one person sees them.

use quadrille_api::game::TimeControl;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::refusal::LobbyRefusal;
use super::sight::{Somebody, flag, out_of_reach, shown_name};
use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::storage::{Statement, statement, wall_ms};

/// What is to be played. Its JSON is stored, and is the same for like challenges.
#[derive(Serialize, Deserialize, ToSchema)]
pub(super) struct Terms {
    /// The spec.
    pub game: String,
    pub clock: Option<TimeControl>,
    pub rated: bool,
    /// The seats beyond two, which the computer plays.
    pub computers: usize,
}

impl Terms {
    pub fn is_live(&self) -> bool {
        !self.clock.is_some_and(|clock| clock.is_over_days())
    }

    pub fn stored(&self) -> String {
        serde_json::to_string(self).expect("terms are plain data")
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum ChallengeState {
    Open,
    Taken,
    Withdrawn,
    Declined,
    /// Never stored: it was open until its time ran out.
    Lapsed,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Challenge {
    pub id: String,
    #[serde(flatten)]
    pub terms: Terms,
    pub by: Challenger,
    /// Null if it is open to all.
    pub to: Option<Somebody>,
    /// False for one over days.
    pub live: bool,
    /// Whether a bot may take it.
    pub bots: bool,
    /// Whether its maker lets others watch the game.
    pub watch: bool,
    pub state: ChallengeState,
    /// The game that came of it, for its two players alone.
    pub game_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Challenger {
    #[serde(flatten)]
    pub person: Somebody,
    bot: bool,
    /// Whether they have a profile to look at.
    listed: bool,
    /// In this game, if they have one and are listed.
    rating: Option<ChallengerRating>,
}

#[derive(Serialize, ToSchema)]
struct ChallengerRating {
    rating: f64,
    deviation: f64,
}

#[derive(Deserialize)]
struct Row {
    id: String,
    terms: String,
    #[serde(deserialize_with = "flag")]
    bots: bool,
    #[serde(deserialize_with = "flag")]
    watch: bool,
    state: ChallengeState,
    game_id: Option<String>,
    maker: String,
    maker_name: Option<String>,
    #[serde(deserialize_with = "flag")]
    bot: bool,
    #[serde(deserialize_with = "flag")]
    listed: bool,
    rating: Option<f64>,
    deviation: Option<f64>,
    target: Option<String>,
    target_name: Option<String>,
}

/// The [`Row`]s of the challenges `it` that the person `$1` may know of at the time `$2`, and that meet a condition.
macro_rules! challenges_where {
    ($condition:literal) => {
        concat! {
            "SELECT it.id, it.terms, it.bots, it.watch,
                CASE WHEN it.state = 'open' AND it.ends_ms <= $2 THEN 'lapsed' ELSE it.state END,
                CASE WHEN $1 IN (it.maker, it.taker) THEN it.game END,
                maker.id, ", shown_name!("maker"), ", maker.bot, maker.listed, ratings.rating, ratings.deviation,
                target.id, ", shown_name!("target"), "
            FROM challenges AS it JOIN people AS maker ON maker.id = it.maker
            LEFT JOIN people AS target ON target.id = it.target
            LEFT JOIN ratings ON ratings.person = it.maker AND ratings.kind = it.kind
            WHERE ($1 IN (it.maker, it.taker) OR coalesce(it.target, $1) = $1 AND NOT ", out_of_reach!("maker"), ")
            AND ", $condition
        }
    };
}

async fn read(app: &App, statement: Statement) -> ApiResult<Vec<Challenge>> {
    let challenge = |row: Row| {
        let terms: Terms = serde_json::from_str(&row.terms).map_err(ApiError::internal)?;
        let listed = row.listed && !app.config.no_public_list;
        let rating = row.rating.zip(row.deviation).filter(|_| listed);
        Ok(Challenge {
            id: row.id,
            live: terms.is_live(),
            terms,
            by: Challenger {
                person: Somebody { id: row.maker, name: row.maker_name },
                bot: row.bot,
                listed,
                rating: rating.map(|(rating, deviation)| ChallengerRating { rating, deviation }),
            },
            to: row.target.map(|id| Somebody { id, name: row.target_name }),
            bots: row.bots,
            watch: row.watch,
            state: row.state,
            game_id: row.game_id,
        })
    };
    app.storage.rows(statement).await?.into_iter().map(challenge).collect()
}

pub(super) async fn find(app: &App, viewer: &str, id: &str) -> ApiResult<Challenge> {
    let found = read(app, statement!(challenges_where!("it.id = $3"), viewer, wall_ms(), id)).await?.pop();
    Ok(found.ok_or(LobbyRefusal::NoChallenge)?)
}

/// The open ones that a person has made or been sent, newest first. Joining `''` to the state keeps the
/// databases from going through all that are open.
pub(super) async fn own(app: &App, viewer: &str, most: usize) -> ApiResult<Vec<Challenge>> {
    let sql = challenges_where!(
        "it.id IN (SELECT id FROM challenges WHERE maker = $1 AND state = 'open'
            UNION ALL SELECT id FROM challenges WHERE target = $1)
        AND it.state || '' = 'open' AND it.ends_ms > $2 ORDER BY it.made_ms DESC, it.id LIMIT $3"
    );
    read(app, statement!(sql, viewer, wall_ms(), most)).await
}

/// Those of others that a person could take, the soonest to lapse first. That is the order of the index.
pub(super) async fn open_to_all(app: &App, viewer: &str, is_bot: bool, most: usize) -> ApiResult<Vec<Challenge>> {
    let sql = challenges_where!(
        "it.state = 'open' AND it.ends_ms > $2 AND it.target IS NULL AND it.maker <> $1 AND it.bots >= $3
        ORDER BY it.ends_ms LIMIT $4"
    );
    read(app, statement!(sql, viewer, wall_ms(), i64::from(is_bot), most)).await
}

/// Another's open challenge with the same terms. People meet people, and bots meet bots.
///
/// The nearest in rating comes first, and then the nearest in time, so that a crowd does not all reach for one.
pub(super) async fn like(app: &App, own: &Challenge) -> ApiResult<Option<Challenge>> {
    let sql = challenges_where!(
        "it.state = 'open' AND it.ends_ms > $2 AND it.target IS NULL AND it.maker <> $1
        AND it.terms = $3 AND maker.bot = $4 AND it.bots >= $4
        ORDER BY abs(coalesce(ratings.rating, 1500) - coalesce(
                (SELECT rating FROM ratings AS own WHERE own.person = $1 AND own.kind = it.kind), 1500)),
            abs(it.made_ms - (SELECT made_ms FROM challenges WHERE id = $5)) LIMIT 1"
    );
    let find = statement!(sql, own.by.person.id, wall_ms(), own.terms.stored(), i64::from(own.by.bot), own.id);
    Ok(read(app, find).await?.pop())
}

/// How many wait for a person's answer.
pub(crate) async fn challenges_to(app: &App, person: &str) -> ApiResult<usize> {
    let sql = concat!(
        "SELECT count(*) FROM challenges JOIN people ON people.id = maker
        WHERE target = $1 AND state || '' = 'open' AND ends_ms > $2 AND NOT ",
        out_of_reach!("people")
    );
    Ok(app.storage.row::<(usize,)>(statement!(sql, person, wall_ms())).await?.unwrap_or_default().0)
}

/// Closes a challenge, and undoes its transaction unless that was still open. `taken` has the taker and the game.
pub(super) fn closing(id: &str, state: ChallengeState, taken: Option<(&str, &str)>) -> Statement {
    let sql = "UPDATE challenges SET state = $2, taker = $3, game = $4, ends_ms = $5
        WHERE id = $1 AND state = 'open' AND ends_ms > $5";
    let (taker, game) = taken.unzip();
    statement!(sql, id, state, taker, game, wall_ms()).required()
}
