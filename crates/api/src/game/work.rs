//! What a game needs an engine for. The host chooses where and when that is done.

use std::time::Duration;

use quadrille_games::{Advice, Computer, Level, Limits, Stop};
use serde::{Deserialize, Serialize};

use super::refusal::GameRefusal;
use super::table::Table;
use crate::ApiResult;
use crate::positions::{COUNT_TIME, Outcome, Played, foresee};

/// The weaker levels do a fixed amount of work, which a slow machine should be let finish.
const FIXED_WORK_TIME: Duration = Duration::from_secs(5);
/// The work of the top level, as in the matches that gave the levels their ratings.
const MEASURED_NODES: u64 = 120_000;
/// Between computers, so that a watcher can follow.
const PACE_MS: u64 = 300;

#[derive(Clone, Serialize, Deserialize)]
pub struct Work {
    game: String,
    turns: Vec<String>,
    pub task: Task,
    /// How long to wait before beginning.
    pub pause_ms: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// `most_ms` is what the computer's clock can spare. A `measured` level plays as in the matches that rated it,
    /// whatever the clock and the machine.
    Turn {
        level: u8,
        most_ms: Option<u64>,
        measured: bool,
        second_try: bool,
    },
    Hint,
    /// `version` is the one that the asker saw.
    Count {
        prove: bool,
        version: Option<u32>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Found {
    Turn(String),
    Outcome(Outcome),
    #[serde(skip_deserializing)]
    Advice(Advice),
}

impl Table {
    pub(super) fn work(&self, task: Task) -> Work {
        Work { game: self.setup.game.clone(), turns: self.board.turns().to_vec(), task, pause_ms: 0 }
    }

    /// The search for a computer's turn, if one is to move.
    pub fn computer_work(&self) -> Option<Work> {
        let (seat, level) = self.computer_to_move()?;
        let measured = self.setup.rated;
        let clock = self.clock.as_ref().filter(|_| !measured);
        let most_ms = clock.map(|clock| clock.control.share_of(clock.remaining(None)[seat.index()] as u64).max(20));
        let pause_ms = if self.plies.last().is_some_and(|ply| self.is_computer(ply.seat)) { PACE_MS } else { 0 };
        Some(Work { pause_ms, ..self.work(Task::Turn { level: level.number(), most_ms, measured, second_try: false }) })
    }
}

impl Work {
    pub(super) fn fits(&self, table: &Table) -> bool {
        self.turns == table.board.turns()
    }

    /// Whether a game still waits for this turn: a takeback, a resignation or another host may have come first.
    pub fn is_awaited(&self, table: &Table) -> bool {
        table.computer_to_move().is_some() && self.fits(table)
    }

    pub fn level(&self) -> Level {
        let Task::Turn { level, .. } = self.task else { return Level::FULL };
        Level::new(level).unwrap_or(Level::FULL)
    }

    /// What the host should give it, if full strength takes `full_time` without a clock.
    pub fn time(&self, full_time: Duration) -> Duration {
        let time = if self.level() == Level::FULL { full_time } else { FIXED_WORK_TIME };
        match self.task {
            Task::Turn { measured: true, .. } => FIXED_WORK_TIME,
            Task::Turn { most_ms: Some(most_ms), .. } => time.min(Duration::from_millis(most_ms)),
            Task::Count { .. } => COUNT_TIME,
            _ => time,
        }
    }

    pub fn run(self, computer: &mut Computer, mut limits: Limits) -> ApiResult<Found> {
        limits.level = self.level();
        let game = Played { game: self.game, turns: self.turns }.replay()?;
        match self.task {
            Task::Count { prove, .. } => Some(Found::Outcome(foresee(&game, prove, computer, limits))),
            Task::Hint => computer.think(&game, &limits).map(Found::Advice),
            Task::Turn { measured, second_try, .. } => {
                if measured && limits.level == Level::FULL {
                    (limits.nodes, limits.threads, limits.stop) = (Some(MEASURED_NODES), 1, Stop::default());
                }
                if second_try {
                    *computer = Computer::default();
                }
                computer.think(&game, &limits).map(|advice| Found::Turn(advice.turn))
            }
        }
        .ok_or_else(|| GameRefusal::Over.into())
    }
}
