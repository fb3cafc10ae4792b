//! How much time the players of a game have.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::refusal::SetupRefusal;
use crate::{ApiResult, require};

const HOUR_MS: u32 = 3_600_000;
const LONGEST_MS: u32 = 30 * 24 * HOUR_MS;
const PER_TURN_MS: RangeInclusive<u32> = 1_000..=14 * 24 * HOUR_MS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(untagged, try_from = "Fields")]
pub enum TimeControl {
    /// So long for the whole game.
    Total {
        initial_ms: u32,
        /// Earned by each whole turn.
        #[serde(default)]
        increment_ms: u32,
    },
    /// So long for each turn. What is not used is not kept.
    PerTurn { per_turn_ms: u32 },
}

/// Read by way of this, a mixture of the two kinds is refused, and a wrong field is named.
#[derive(Deserialize)]
struct Fields {
    initial_ms: Option<u32>,
    increment_ms: Option<u32>,
    per_turn_ms: Option<u32>,
}

impl TryFrom<Fields> for TimeControl {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<TimeControl, Self::Error> {
        match (fields.initial_ms, fields.increment_ms.unwrap_or(0), fields.per_turn_ms) {
            (Some(initial_ms), increment_ms, None) => Ok(TimeControl::Total { initial_ms, increment_ms }),
            (None, 0, Some(per_turn_ms)) => Ok(TimeControl::PerTurn { per_turn_ms }),
            _ => Err("a clock has either initial_ms and increment_ms, or per_turn_ms"),
        }
    }
}

impl TimeControl {
    pub(super) const SLOWEST: TimeControl = TimeControl::PerTurn { per_turn_ms: *PER_TURN_MS.end() };

    pub fn checked(self) -> ApiResult<TimeControl> {
        match self {
            TimeControl::Total { initial_ms, increment_ms } => {
                require(initial_ms > 0 && initial_ms.max(increment_ms) <= LONGEST_MS, SetupRefusal::Clock)?
            }
            TimeControl::PerTurn { per_turn_ms } => {
                require(PER_TURN_MS.contains(&per_turn_ms), SetupRefusal::ClockPerTurn)?
            }
        }
        Ok(self)
    }

    /// Whether it is so slow that nobody is expected to stay at the board.
    pub fn is_over_days(self) -> bool {
        match self {
            TimeControl::Total { initial_ms, increment_ms } => initial_ms >= 6 * HOUR_MS || increment_ms >= HOUR_MS,
            TimeControl::PerTurn { per_turn_ms } => per_turn_ms >= HOUR_MS,
        }
    }

    /// What each clock shows at the start.
    pub(super) fn initial_ms(self) -> i64 {
        let (TimeControl::Total { initial_ms, .. } | TimeControl::PerTurn { per_turn_ms: initial_ms }) = self;
        initial_ms.into()
    }

    /// What a computer may spend on a turn.
    pub(super) fn share_of(self, remaining_ms: u64) -> u64 {
        match self {
            TimeControl::Total { increment_ms, .. } => remaining_ms / 25 + u64::from(increment_ms) / 2,
            TimeControl::PerTurn { .. } => remaining_ms / 2,
        }
    }
}

impl fmt::Display for TimeControl {
    /// As in PGN's `TimeControl` tag, where `1/86400` is one move in so many seconds, again and again.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let seconds = |ms| f64::from(ms) / 1_000.0;
        match *self {
            TimeControl::Total { initial_ms, increment_ms } => {
                write!(formatter, "{}+{}", seconds(initial_ms), seconds(increment_ms))
            }
            TimeControl::PerTurn { per_turn_ms } => write!(formatter, "1/{}", seconds(per_turn_ms)),
        }
    }
}
