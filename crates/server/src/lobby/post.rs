//! Making a challenge.

use std::ops::RangeInclusive;

use quadrille_api::game::TimeControl;
use serde::Deserialize;
use utoipa::ToSchema;

use super::blocks::expect_unbarred;
use super::challenge::{Challenge, Terms, find};
use super::refusal::LobbyRefusal;
use super::sight::seen;
use super::take::pair;
use super::waiting::BETWEEN_WAITS_MS;
use crate::app::App;
use crate::error::{ApiResult, Code, require};
use crate::limits::Client;
use crate::person::Person;
use crate::secrets::new_id;
use crate::storage::{statement, wall_ms};
use crate::streams::unless_gone;

/// How long a live challenge lasts whose maker never waits on it.
const UNATTENDED_MS: i64 = 2 * 60_000;
const OVER_DAYS_MS: i64 = 30 * 24 * 3_600_000;
const MOST_OF_A_PERSON: i64 = 20;
/// Live ones, and as many over days, so that those which stay cannot crowd out the others.
const MOST_IN_ALL: i64 = 10_000;
const ID_LENGTHS: RangeInclusive<usize> = 12..=32;
const BAD_ID: LobbyRefusal = LobbyRefusal::Id { least: *ID_LENGTHS.start(), most: *ID_LENGTHS.end() };

#[derive(Deserialize, ToSchema)]
pub(super) struct NewChallenge {
    game: String,
    clock: Option<TimeControl>,
    /// Only on a standard board.
    rated: Option<bool>,
    /// The id of the one person who is to see it.
    to: Option<String>,
    /// Takes a like challenge, if there is one.
    pair: Option<bool>,
    /// Whether a bot may take it. True by default.
    bots: Option<bool>,
    /// Lists the game for watchers, if your opponent asks for that too.
    watch: Option<bool>,
    /// Says that you will `wait` on it at once. A live one then lapses in ten seconds if you do not.
    waits: Option<bool>,
    /// An id of your own making, 12 to 32 random lower-case letters and digits, so that the request can be repeated.
    id: Option<String>,
}

pub(super) async fn post(app: &App, client: Client, maker: &Person, request: NewChallenge) -> ApiResult<Challenge> {
    let pairs = request.pair == Some(true);
    require(!pairs || request.to.is_none(), LobbyRefusal::PairTo)?;
    expect_unbarred(app, &maker.id).await?;
    let id = request.id.clone().unwrap_or_else(new_id);
    let is_plain = id.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    require(is_plain && ID_LENGTHS.contains(&id.len()), BAD_ID)?;

    let known = if request.id.is_some() { unless_gone(find(app, &maker.id, &id).await)? } else { None };
    let challenge = match known {
        Some(known) => known,
        None => store(app, client, maker, &id, request).await?,
    };
    require(challenge.by.person.id == maker.id, BAD_ID)?;
    if pairs && challenge.to.is_none() { pair(app, challenge).await } else { Ok(challenge) }
}

async fn store(app: &App, client: Client, maker: &Person, id: &str, request: NewChallenge) -> ApiResult<Challenge> {
    let board = quadrille_games::start(&request.game)?;
    let terms = Terms {
        game: board.spec(),
        clock: request.clock.map(TimeControl::checked).transpose()?,
        rated: request.rated == Some(true),
        computers: board.seats() - 2,
    };
    require(!board.status().over, Code::GameOver)?;
    if terms.rated {
        crate::rating::check_board(&terms.game)?;
    }
    match &request.to {
        Some(to) => {
            require(*to != maker.id, LobbyRefusal::Yourself)?;
            require(seen(app, &maker.id, to).await?.reachable, LobbyRefusal::Apart)?;
        }
        None => require(!app.config.no_public_list, Code::ListOff)?,
    }
    app.new_games.charge(client)?;

    let (now, live) = (wall_ms(), i64::from(terms.is_live()));
    let count = "SELECT count(*) FROM challenges WHERE state = 'open' AND ends_ms > $1 AND live = $2";
    let (open,): (i64,) = app.storage.row(statement!(count, now, live)).await?.unwrap_or_default();
    require(open < MOST_IN_ALL, LobbyRefusal::Full)?;

    let lasts_ms = match request.waits {
        _ if !terms.is_live() => OVER_DAYS_MS,
        Some(true) => BETWEEN_WAITS_MS,
        _ => UNATTENDED_MS,
    };
    let insert = statement!(
        "INSERT INTO challenges (id, maker, target, kind, terms, live, bots, watch, made_ms, ends_ms, state)
        SELECT $1, id, $3, $4, $5, $6, $7, $8, $9, $10, 'open' FROM people WHERE id = $2
        AND (SELECT count(*) FROM challenges WHERE maker = $2 AND state = 'open' AND ends_ms > $9) < $11
        ON CONFLICT DO NOTHING",
        id,
        maker.id,
        request.to,
        board.kind().name(),
        terms.stored(),
        live,
        i64::from(request.bots != Some(false) || request.to.is_some()),
        i64::from(request.watch == Some(true)),
        now,
        now + lasts_ms,
        if app.config.no_rate_limit { i64::MAX } else { MOST_OF_A_PERSON },
    );
    if !app.storage.attempt(vec![insert.required()]).await? {
        // A copy of this very request may have been quicker.
        let used = app.storage.row::<(String,)>(statement!("SELECT maker FROM challenges WHERE id = $1", id)).await?;
        require(used.ok_or(LobbyRefusal::Challenges { most: MOST_OF_A_PERSON })?.0 == maker.id, BAD_ID)?;
    } else if let Some(to) = &request.to {
        crate::push::challenged(app, to, seen(app, to, &maker.id).await?.name.as_deref(), &terms.game);
    }
    find(app, &maker.id, id).await
}
