//! Calls that store nothing: the catalogue, and any position drawn or thought about.

mod catalogue;
mod coach;
mod guide;
mod lessons;
mod mistakes;
mod ponder;

use std::time::Duration;

pub use catalogue::{Catalogue, catalogue, lesson_words};
pub use coach::{CoachRequest, Coaching, Slip, SlipKind, coach};
pub use mistakes::{MistakesPart, MistakesRequest};
pub use ponder::{Ponder, PonderRequest, Pondered};
use quadrille_games::{
    Advice, Computer, Count, Game, Level, Limits, PositionKey, Scene, Seat, Shape, Status, StepGraph,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::error::within;
use crate::{ApiResult, Code, Refusal};

const LONGEST_ADVICE_MS: u64 = 10_000;
const MOST_LINES: u64 = 10;
/// What [`foresee`] should be given.
pub const COUNT_TIME: Duration = Duration::from_secs(1);
const PROOF_TIME: Duration = Duration::from_millis(200);

/// A game spec and the turns played.
#[derive(Deserialize, ToSchema)]
pub struct Played {
    pub game: String,
    #[serde(default)]
    pub turns: Vec<String>,
}

impl Played {
    pub fn replay(&self) -> ApiResult<Game> {
        let mut game = quadrille_games::start(&self.game)?;
        for (number, turn) in (1..).zip(&self.turns) {
            game.play(turn).map_err(|why| Refusal::IllegalTurn { number, why: why.into() })?;
        }
        Ok(game)
    }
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
    pub status: Status,
    pub scene: Scene,
    pub steps: Option<StepGraph>,
    pub overlay: Option<Vec<Shape>>,
    /// Numbers that stand for this position and for its left-right mirror image, however they were reached.
    #[schema(value_type = [u64; 2])]
    pub keys: [PositionKey; 2],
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
        keys: [game.key(), game.mirror_key()],
    })
}

#[derive(Default, Deserialize, ToSchema)]
pub struct Thinking {
    #[schema(minimum = 1, maximum = 10, default = 10)]
    pub level: Option<u8>,
    #[schema(maximum = 10000)]
    pub time_ms: Option<u64>,
    #[schema(minimum = 1, maximum = 10, default = 1)]
    pub lines: Option<u64>,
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
    pub level: Level,
    lines: usize,
}

impl Thinking {
    pub fn checked(self, default_time: Duration) -> ApiResult<Search> {
        let level = self.level.map_or(Some(Level::FULL), Level::new);
        let level = level.ok_or(Refusal::OutOfRange { field: "level", least: 1, most: Level::FULL.number().into() })?;
        let lines = within("lines", self.lines.unwrap_or(1), 1..=MOST_LINES)? as usize;
        within("time_ms", self.time_ms.unwrap_or(0), 0..=LONGEST_ADVICE_MS)?;
        Ok(Search { time: self.time_ms.map_or(default_time, Duration::from_millis), level, lines })
    }
}

impl Search {
    pub fn run(&self, game: &Game, computer: &mut Computer, mut limits: Limits) -> ApiResult<Advice> {
        (limits.level, limits.lines) = (self.level, self.lines);
        computer.think(game, &limits).ok_or_else(|| Code::GameOver.into())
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
    pub winner: Option<Seat>,
    /// In a separated position.
    #[schema(value_type = Option<Count>)]
    pub count: Option<Value>,
    /// With three or four players, the seats that would go out, in that order, as far as the count makes it certain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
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
