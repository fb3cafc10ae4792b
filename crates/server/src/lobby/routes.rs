//! The routes of challenges.

use std::net::SocketAddr;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::challenge::{Challenge, ChallengeState, closing, find, open_to_all, own};
use super::post::{NewChallenge, post};
use super::{blocks, take, waiting, watch};
use crate::Config;
use crate::app::App;
use crate::error::{ApiResult, Code, Refusal, require};
use crate::http::{Body, Path, Query, Routes, routes_of};
use crate::limits::Client;
use crate::person::{Asker, Person};

const LONGEST_LIST: usize = 1_000;

pub(crate) fn routes() -> Routes {
    routes_of!(list_challenges, create_challenge, show_challenge, wait_on_challenge)
        .merge(routes_of!(accept_challenge, withdraw_challenge, decline_challenge))
        .merge(blocks::routes())
        .merge(watch::routes())
}

/// How much the app makes of the lobby: it is on the `first-page`, only in the `menu`, or has its lists `off`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Prominence {
    FirstPage,
    Menu,
    Off,
}

impl Prominence {
    pub fn of(config: &Config, bound: SocketAddr) -> Prominence {
        let is_behind_a_proxy = config.public_url.is_some() || !config.trusted_proxies.is_empty();
        match config {
            Config { no_public_list: true, .. } => Prominence::Off,
            Config { lan: false, .. } if is_behind_a_proxy || !bound.ip().is_loopback() => Prominence::FirstPage,
            _ => Prominence::Menu,
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WantedChallenges {
    /// Only those that you have made or been sent.
    mine: Option<bool>,
    /// At most 1,000, which is the default.
    limit: Option<usize>,
}

#[derive(Serialize, ToSchema)]
struct Challenges {
    challenges: Vec<Challenge>,
}

/// The open challenges
///
/// Those that you have made or been sent come first. The others follow in the order in which they would lapse.
#[utoipa::path(get, path = "/api/challenges", tag = "lobby", params(WantedChallenges), security((), ("token" = [])),
    responses((status = 200, description = "Those that you may see", body = Challenges)))]
async fn list_challenges(
    Asker { app, person }: Asker,
    Query(wanted): Query<WantedChallenges>,
) -> ApiResult<Json<Challenges>> {
    let most = wanted.limit.unwrap_or(LONGEST_LIST).min(LONGEST_LIST);
    require(most > 0, Refusal::OutOfRange { field: "limit", least: 1, most: LONGEST_LIST as u64 })?;
    let (viewer, is_bot) = person.map(|person| (person.id, person.bot)).unwrap_or_default();
    let mut challenges = if viewer.is_empty() { Vec::new() } else { own(&app, &viewer, most).await? };
    if wanted.mine != Some(true) && !app.config.no_public_list {
        challenges.extend(open_to_all(&app, &viewer, is_bot, most - challenges.len()).await?);
    }
    Ok(Json(Challenges { challenges }))
}

/// Challenge anybody, or one person
///
/// A live challenge lapses after two minutes, unless you `wait` on it. One over days stays for 30 days.
#[utoipa::path(post, path = "/api/challenges", tag = "lobby", security(("token" = [])), request_body = NewChallenge,
    responses((status = 201, description = "The challenge, which `pair` may have had taken", body = Challenge)))]
async fn create_challenge(
    State(app): State<App>,
    client: Client,
    person: Person,
    Body(request): Body<NewChallenge>,
) -> ApiResult<(StatusCode, Json<Challenge>)> {
    Ok((StatusCode::CREATED, Json(post(&app, client, &person, request).await?)))
}

/// What has become of a challenge, until a day after its end
#[utoipa::path(get, path = "/api/challenges/{id}", tag = "lobby", params(("id" = String, Path)),
    security(("token" = [])), responses((status = 200, description = "The challenge", body = Challenge)))]
async fn show_challenge(State(app): State<App>, person: Person, Path(id): Path<String>) -> ApiResult<Json<Challenge>> {
    Ok(Json(find(&app, &person.id, &id).await?))
}

/// Wait up to 20 seconds for an answer to your challenge
///
/// A live one lapses if this connection is cut, or if the next wait does not follow within ten seconds.
#[utoipa::path(post, path = "/api/challenges/{id}/wait", tag = "lobby", params(("id" = String, Path)),
    security(("token" = [])), responses((status = 200, description = "The challenge", body = Challenge)))]
async fn wait_on_challenge(
    State(app): State<App>,
    person: Person,
    Path(id): Path<String>,
    // Until the body has been read, a cut connection is not noticed.
    Body(serde::de::IgnoredAny): Body<serde::de::IgnoredAny>,
) -> ApiResult<Json<Challenge>> {
    Ok(Json(waiting::wait(&app, &person.id, &id).await?))
}

#[derive(Deserialize, ToSchema)]
struct AcceptChallenge {
    /// Lists the game for watchers, if its maker asked for that too.
    watch: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct AcceptedChallenge {
    /// Its id. Your token plays your seat.
    game: String,
}

/// Take a challenge, with the seats drawn by lot
#[utoipa::path(post, path = "/api/challenges/{id}/accept", tag = "lobby", params(("id" = String, Path)),
    security(("token" = [])), request_body = Option<AcceptChallenge>,
    responses((status = 200, description = "The game, the same each time", body = AcceptedChallenge)))]
async fn accept_challenge(
    State(app): State<App>,
    person: Person,
    Path(id): Path<String>,
    Body(request): Body<AcceptChallenge>,
) -> ApiResult<Json<AcceptedChallenge>> {
    Ok(Json(AcceptedChallenge { game: take::accept(&app, &person, &id, request.watch == Some(true)).await? }))
}

/// Withdraw your challenge
#[utoipa::path(delete, path = "/api/challenges/{id}", tag = "lobby", params(("id" = String, Path)),
    security(("token" = [])), responses((status = 204, description = "Nobody can take it")))]
async fn withdraw_challenge(State(app): State<App>, person: Person, Path(id): Path<String>) -> ApiResult<StatusCode> {
    require(find(&app, &person.id, &id).await?.by.person.id == person.id, Code::NotYourChallenge)?;
    close(&app, &person, &id, ChallengeState::Withdrawn).await
}

/// Say no to a challenge that was sent to you
#[utoipa::path(post, path = "/api/challenges/{id}/decline", tag = "lobby", params(("id" = String, Path)),
    security(("token" = [])), responses((status = 204, description = "It is closed")))]
async fn decline_challenge(State(app): State<App>, person: Person, Path(id): Path<String>) -> ApiResult<StatusCode> {
    require(find(&app, &person.id, &id).await?.to.is_some_and(|to| to.id == person.id), Code::NotYourChallenge)?;
    close(&app, &person, &id, ChallengeState::Declined).await
}

/// One that has ended in any other way than with a game is as good as closed.
async fn close(app: &App, person: &Person, id: &str, state: ChallengeState) -> ApiResult<StatusCode> {
    if !app.storage.attempt(vec![closing(id, state, None)]).await? {
        require(find(app, &person.id, id).await?.state != ChallengeState::Taken, Code::ChallengeTaken)?;
    }
    Ok(StatusCode::NO_CONTENT)
}
