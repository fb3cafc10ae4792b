//! Routes that store nothing: the catalogue, and any position drawn or thought about.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use quadrille_games::{Advice, Game, KINDS, Level, Scene, Seat, Shape, Status, StepGraph};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::http::{Body, Path, Routes, json_text};

const LONGEST_ADVICE_MS: u64 = 10_000;
const MOST_LINES: usize = 10;
const COUNT_TIME: Duration = Duration::from_secs(1);
const PROOF_TIME: Duration = Duration::from_millis(200);

pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(catalogue))
        .routes(routes!(messages))
        .routes(routes!(position))
        .routes(routes!(advice))
        .routes(routes!(outcome))
}

/// Every game, with its presets, options and rules pages
#[utoipa::path(get, path = "/api/catalogue", tag = "positions",
    responses((status = 200, description = "`games`, each with `name`, `counts`, `about` and `languages`", body = Object)))]
async fn catalogue() -> ApiResult<Json<Value>> {
    let mut games = Vec::new();
    for kind in KINDS {
        let about: Value = serde_json::from_str(kind.guide().about).map_err(ApiError::internal)?;
        let languages: Vec<_> = kind.guide().messages.iter().map(|(language, _)| language).collect();
        games.push(json!({"name": kind.name(), "counts": kind.counts(), "about": about, "languages": languages}));
    }
    Ok(Json(json!({"games": games})))
}

/// The games' messages, in English where a translation is missing
#[utoipa::path(get, path = "/api/messages/{language}", tag = "positions", params(("language" = String, Path, example = "en")),
    responses((status = 200, description = "Texts by key", body = Object)))]
async fn messages(Path(language): Path<String>) -> ApiResult<Json<Map<String, Value>>> {
    let mut merged = Map::new();
    for wanted in ["en", &language] {
        for (_, text) in KINDS.iter().flat_map(|kind| kind.guide().messages).filter(|(known, _)| *known == wanted) {
            merged.append(&mut serde_json::from_str(text).map_err(ApiError::internal)?);
        }
    }
    Ok(Json(merged))
}

/// A game spec and the turns played.
#[derive(Deserialize, ToSchema)]
pub(crate) struct Played {
    #[schema(example = "soccer")]
    pub game: String,
    #[serde(default)]
    pub turns: Vec<String>,
}

impl Played {
    pub async fn replay(self, app: &App) -> ApiResult<Game> {
        app.compute(move || {
            let mut game = quadrille_games::start(&self.game)?;
            for (number, turn) in (1..).zip(&self.turns) {
                game.play(turn)
                    .map_err(|error| ApiError::invalid("illegal-turn", format!("turn {number}: {error}")))?;
            }
            Ok(game)
        })
        .await?
    }
}

/// Where a game stands.
#[derive(ToSchema)]
#[schema(as = Status)]
#[expect(dead_code, reason = "describes quadrille_games::Status, which knows nothing of OpenAPI")]
pub(crate) struct StatusSchema {
    over: bool,
    to_move: Option<u8>,
    /// Null during play and in a draw.
    winner: Option<u8>,
    /// `goal`, `stuck`, `no-kick-off`, `resign`, `time`, `count` or `ruling`.
    reason: Option<String>,
    /// In games that keep one.
    score: Option<Vec<u32>>,
    /// In games where players drop out: their seats, in order of going out.
    out: Option<Vec<u8>>,
}

#[derive(Deserialize, ToSchema)]
struct PositionRequest {
    #[serde(flatten)]
    played: Played,
    /// True by default.
    steps: Option<bool>,
    /// False by default.
    overlay: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct Position {
    /// The spec in its standard form.
    game: String,
    seats: usize,
    turns: Vec<String>,
    #[schema(value_type = StatusSchema)]
    status: Status,
    #[schema(value_type = Object)]
    scene: Scene,
    #[schema(value_type = Option<Object>)]
    steps: Option<StepGraph>,
    #[schema(value_type = Option<Vec<Object>>)]
    overlay: Option<Vec<Shape>>,
}

/// A position's drawing, and every way to make its next turn
#[utoipa::path(post, path = "/api/position", tag = "positions", request_body = PositionRequest,
    responses((status = 200, description = "The position", body = Position)))]
async fn position(State(app): State<App>, Body(request): Body<PositionRequest>) -> ApiResult<Response> {
    let game = request.played.replay(&app).await?;
    let describe = move || {
        serde_json::to_string(&Position {
            game: game.spec(),
            seats: game.seats(),
            turns: game.turns().to_vec(),
            status: game.status(),
            scene: game.scene(),
            steps: request.steps.unwrap_or(true).then(|| game.step_graph()),
            overlay: request.overlay.unwrap_or(false).then(|| game.overlay()),
        })
    };
    Ok(json_text(app.compute(describe).await?.map_err(ApiError::internal)?))
}

#[derive(Default, Deserialize, ToSchema)]
pub(crate) struct Thinking {
    #[schema(minimum = 1, maximum = 10, default = 10)]
    level: Option<u8>,
    #[schema(maximum = 10000)]
    time_ms: Option<u64>,
    #[schema(minimum = 1, maximum = 10, default = 1)]
    lines: Option<usize>,
}

#[derive(Deserialize, ToSchema)]
struct AdviceRequest {
    #[serde(flatten)]
    played: Played,
    #[serde(flatten)]
    thinking: Thinking,
}

/// The computer's choice of turn
#[utoipa::path(post, path = "/api/advice", tag = "positions", request_body = AdviceRequest,
    responses((status = 200, description = "`turn`, `win_probability`, `nodes`, `proved` and `lines`", body = Object)))]
async fn advice(State(app): State<App>, Body(request): Body<AdviceRequest>) -> ApiResult<Json<Advice>> {
    Ok(Json(advise(&app, request.played.replay(&app).await?, request.thinking).await?))
}

pub(crate) async fn advise(app: &App, game: Game, thinking: Thinking) -> ApiResult<Advice> {
    let level = thinking.level.map_or(Some(Level::FULL), Level::new);
    let level = level.ok_or_else(|| ApiError::bad_value("level must be from 1 to 10"))?;
    let lines = thinking.lines.unwrap_or(1);
    if !(1..=MOST_LINES).contains(&lines) {
        return Err(ApiError::bad_value(format!("lines must be from 1 to {MOST_LINES}")));
    }
    if thinking.time_ms > Some(LONGEST_ADVICE_MS) {
        return Err(ApiError::bad_value(format!("time_ms may be at most {LONGEST_ADVICE_MS}")));
    }
    let time = thinking.time_ms.map_or(app.config.engine_time, Duration::from_millis);
    let search = app.engines.run(time, move |computer, mut limits| {
        (limits.level, limits.lines) = (level, lines);
        computer.think(&game, &limits)
    });
    search.await?.ok_or_else(ApiError::game_over)
}

/// How a game would end, where that is certain.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub(crate) struct Outcome {
    pub decided: bool,
    /// Null in a draw, and when nothing is decided.
    #[schema(value_type = Option<u8>)]
    pub winner: Option<Seat>,
    /// In a separated position: `moves`, `moves_at_most`, `free`, `exact` and `winner`.
    #[schema(value_type = Option<Object>)]
    pub count: Option<Value>,
}

/// The count of a separated position, or else a quickly proved result
#[utoipa::path(post, path = "/api/outcome", tag = "positions", request_body = Played,
    responses((status = 200, description = "The outcome", body = Outcome)))]
async fn outcome(State(app): State<App>, Body(played): Body<Played>) -> ApiResult<Json<Outcome>> {
    Ok(Json(foresee(&app, played.replay(&app).await?, true).await?))
}

pub(crate) async fn foresee(app: &App, game: Game, may_prove: bool) -> ApiResult<Outcome> {
    let search = app.engines.run(COUNT_TIME, move |computer, mut limits| {
        if let Some(count) = game.count(&limits) {
            return Outcome { decided: count.winner.is_some(), winner: count.winner, count: Some(json!(count)) };
        }
        (limits.time, limits.threads) = (Some(PROOF_TIME), 1);
        let proof = may_prove.then(|| computer.solve(&game, &limits, |_| {})).flatten();
        Outcome { decided: proof.is_some(), winner: proof.and_then(|proof| proof.winner), count: None }
    });
    search.await
}
