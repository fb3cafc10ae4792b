//! Calls that store nothing: the catalogue, and any position drawn or thought about.

use std::time::Duration;

use quadrille_games::{
    Advice, Computer, Count, Game, KINDS, Language, Level, Limits, Scene, Seat, Shape, Status, StepGraph,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::{ApiError, ApiResult};

const LONGEST_ADVICE_MS: u64 = 10_000;
const MOST_LINES: usize = 10;
/// What [`foresee`] should be given.
pub const COUNT_TIME: Duration = Duration::from_secs(1);
const PROOF_TIME: Duration = Duration::from_millis(200);

pub fn catalogue() -> ApiResult<Value> {
    let languages: Vec<_> = Language::all().map(Language::code).collect();
    let mut games = Vec::new();
    for kind in KINDS {
        let read = |file| serde_json::from_str::<Value>(file).map_err(ApiError::internal);
        let (about, lessons) = (read(kind.guide().about)?, read(kind.guide().lessons)?);
        let (name, counts) = (kind.name(), kind.counts());
        games.push(json!({"name": name, "counts": counts, "about": about, "lessons": lessons, "languages": languages}));
    }
    Ok(json!({"games": games}))
}

/// Every message, in English where a translation is missing.
pub fn messages(language: &str) -> impl Serialize + use<> {
    quadrille_games::messages(language.parse().unwrap_or_default())
}

/// A game spec and the turns played.
#[derive(Deserialize, ToSchema)]
pub struct Played {
    #[schema(example = "soccer")]
    pub game: String,
    #[serde(default)]
    pub turns: Vec<String>,
}

impl Played {
    pub fn replay(&self) -> ApiResult<Game> {
        let mut game = quadrille_games::start(&self.game)?;
        for (number, turn) in (1..).zip(&self.turns) {
            game.play(turn).map_err(|error| ApiError::invalid("illegal-turn", format!("turn {number}: {error}")))?;
        }
        Ok(game)
    }
}

/// Where a game stands.
// Describes `quadrille_games::Status`, which knows nothing of OpenAPI.
#[derive(ToSchema)]
#[schema(as = Status)]
pub struct StatusSchema {
    pub over: bool,
    pub to_move: Option<u8>,
    /// Null during play and in a draw.
    pub winner: Option<u8>,
    /// `goal`, `stuck`, `no-kick-off`, `resign`, `time`, `count`, `ruling` or `called-off`.
    pub reason: Option<String>,
    /// In games that keep one.
    pub score: Option<Vec<u32>>,
    /// In games where players drop out: their seats, in order of going out.
    pub out: Option<Vec<u8>>,
}

#[derive(Deserialize, ToSchema)]
pub struct PositionRequest {
    #[serde(flatten)]
    pub played: Played,
    /// True by default.
    pub steps: Option<bool>,
    /// False by default.
    pub overlay: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct Position {
    /// The spec in its standard form.
    pub game: String,
    pub seats: usize,
    pub turns: Vec<String>,
    #[schema(value_type = StatusSchema)]
    pub status: Status,
    #[schema(value_type = Object)]
    pub scene: Scene,
    #[schema(value_type = Option<Object>)]
    pub steps: Option<StepGraph>,
    #[schema(value_type = Option<Vec<Object>>)]
    pub overlay: Option<Vec<Shape>>,
}

pub fn position(request: PositionRequest) -> ApiResult<Position> {
    let game = request.played.replay()?;
    Ok(Position {
        game: game.spec(),
        seats: game.seats(),
        turns: game.turns().to_vec(),
        status: game.status(),
        scene: game.scene(),
        steps: request.steps.unwrap_or(true).then(|| game.step_graph()),
        overlay: request.overlay.unwrap_or(false).then(|| game.overlay()),
    })
}

#[derive(Default, Deserialize, ToSchema)]
pub struct Thinking {
    #[schema(minimum = 1, maximum = 10, default = 10)]
    pub level: Option<u8>,
    #[schema(maximum = 10000)]
    pub time_ms: Option<u64>,
    #[schema(minimum = 1, maximum = 10, default = 1)]
    pub lines: Option<usize>,
}

#[derive(Deserialize, ToSchema)]
pub struct AdviceRequest {
    #[serde(flatten)]
    pub played: Played,
    #[serde(flatten)]
    pub thinking: Thinking,
}

/// A search that is within the limits of the API.
pub struct Search {
    /// What the host should give it.
    pub time: Duration,
    level: Level,
    lines: usize,
}

impl Thinking {
    pub fn checked(self, default_time: Duration) -> ApiResult<Search> {
        let level = self.level.map_or(Some(Level::FULL), Level::new);
        let level = level.ok_or_else(|| ApiError::bad_value("level must be from 1 to 10"))?;
        let lines = self.lines.unwrap_or(1);
        if !(1..=MOST_LINES).contains(&lines) {
            return Err(ApiError::bad_value(format!("lines must be from 1 to {MOST_LINES}")));
        }
        if self.time_ms > Some(LONGEST_ADVICE_MS) {
            return Err(ApiError::bad_value(format!("time_ms may be at most {LONGEST_ADVICE_MS}")));
        }
        Ok(Search { time: self.time_ms.map_or(default_time, Duration::from_millis), level, lines })
    }
}

impl Search {
    pub fn run(&self, game: &Game, computer: &mut Computer, mut limits: Limits) -> ApiResult<Advice> {
        (limits.level, limits.lines) = (self.level, self.lines);
        computer.think(game, &limits).ok_or_else(ApiError::game_over)
    }
}

#[derive(Deserialize, ToSchema)]
pub struct OutcomeRequest {
    #[serde(flatten)]
    pub played: Played,
    /// Whether to search for a proof where there is no count. True by default.
    pub prove: Option<bool>,
}

impl OutcomeRequest {
    pub fn may_prove(&self) -> bool {
        self.prove.unwrap_or(true)
    }
}

/// How a game would end, where that is certain.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Outcome {
    pub decided: bool,
    /// Null in a draw, and when nothing is decided.
    #[schema(value_type = Option<u8>)]
    pub winner: Option<Seat>,
    /// In a separated position: `moves`, `moves_at_most`, `free`, `exact` and `winner`.
    #[schema(value_type = Option<Object>)]
    pub count: Option<Value>,
    /// With three or four players, the seats that would go out, in that order, as far as the count makes it certain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<u8>)]
    pub out: Vec<Seat>,
}

/// The count of a separated position, or else a quickly proved result.
pub fn foresee(game: &Game, may_prove: bool, computer: &mut Computer, mut limits: Limits) -> Outcome {
    if let Some(count) = game.count(&limits) {
        let out = going_out(&game.status(), &count);
        return Outcome { decided: count.winner.is_some(), winner: count.winner, count: Some(json!(count)), out };
    }
    (limits.time, limits.threads) = (Some(PROOF_TIME), 1);
    let proof = may_prove.then(|| computer.solve(game, &limits, |_| {})).flatten();
    Outcome { decided: proof.is_some(), winner: proof.and_then(|proof| proof.winner), count: None, out: Vec::new() }
}

fn going_out(status: &Status, count: &Count) -> Vec<Seat> {
    let seats = count.moves.len();
    let (Some(mover), Some(gone), 3..) = (status.to_move, &status.out, seats) else { return Vec::new() };
    // Of equal counts, the one that comes first in turn order runs out first.
    let lasts = |turns: &[u32], seat: Seat| (turns[seat.index()], (seat.index() + seats - mover.index()) % seats);
    let mut playing: Vec<Seat> = (0..seats).map(Seat::from_index).filter(|seat| !gone.contains(seat)).collect();
    playing.sort_by_key(|&seat| lasts(&count.moves, seat));
    let certain =
        playing.windows(2).take_while(|pair| lasts(&count.moves_at_most, pair[0]) < lasts(&count.moves, pair[1]));
    certain.map(|pair| pair[0]).collect()
}
