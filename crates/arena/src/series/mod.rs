//! A match: rounds in which every player takes every seat after the same opening.

mod rating;
mod referee;
mod schedule;
mod summary;
mod usage;

use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use quadrille_games::{Game, Stop};

pub use rating::{Sprt, SprtState, Verdict};
pub use referee::{Forfeit, GameReport};
pub use summary::Summary;
pub use usage::Usage;

use crate::{Entrant, FaultKind, Pace, SetupError};
use referee::Table;
use schedule::Schedule;
use summary::Standings;

/// A refereed series.
#[derive(Clone, Debug)]
pub struct Match {
    start: Game,
    entrants: Vec<Entrant>,
    /// How many games to play, at most. A multiple of the number of players is fair.
    pub games: usize,
    /// The limits of players that have none of their own. Without any, a turn takes 100 ms.
    pub pace: Pace,
    /// How late an answer may be.
    pub margin: Duration,
    /// How long a UGI or UCI program may take to greet, and to get ready for each game.
    pub start_time: Duration,
    /// The random turns that open each round. By default, enough for thousands of different openings.
    pub opening_turns: Option<usize>,
    /// How many games to play at once.
    pub parallel: usize,
    /// Decides the openings and the choices of the built-in players.
    pub seed: u64,
    /// A test that ends the match once it is decided.
    pub sprt: Option<Sprt>,
    /// Ends the match at once. Unfinished games are left out.
    pub stop: Stop,
}

/// What the tables share.
struct Progress<F> {
    schedule: Schedule,
    standings: Standings,
    on_game: F,
    failure: Option<SetupError>,
}

impl Match {
    /// A match of about 100 games of the kind that `game` is, with one entrant for each seat.
    pub fn new(game: Game, entrants: Vec<Entrant>) -> Result<Match, SetupError> {
        let start = game.rewound(0);
        let (spec, seats) = (start.spec(), start.seats());
        if entrants.len() != seats {
            return Err(SetupError(format!("{spec} needs {seats} players, not {}", entrants.len())));
        }
        if start.status().over {
            return Err(SetupError(format!("{spec} is over before it starts")));
        }
        entrants.iter().try_for_each(|entrant| entrant.check(&start))?;
        Ok(Match {
            games: 100_usize.next_multiple_of(entrants.len()),
            start,
            entrants,
            pace: Pace::default(),
            margin: Duration::from_millis(500),
            start_time: Duration::from_secs(5),
            opening_turns: None,
            parallel: 1,
            seed: 0,
            sprt: None,
            stop: Stop::default(),
        })
    }

    /// Plays the match. `on_game` gets each game as it ends, and the standings after it.
    ///
    /// A program that cannot be started at all is an error, not a forfeit.
    pub fn run(&self, on_game: impl FnMut(&GameReport, &Summary) + Send) -> Result<Summary, SetupError> {
        let progress =
            Progress { schedule: Schedule::new(self)?, standings: Standings::new(self), on_game, failure: None };
        let progress = Mutex::new(progress);
        thread::scope(|scope| {
            for _ in 0..self.parallel.min(self.games).max(1) {
                scope.spawn(|| self.play_at_one_table(&progress));
            }
        });
        let Progress { standings, failure, .. } = progress.into_inner().unwrap_or_else(PoisonError::into_inner);
        failure.map_or(Ok(standings.summary), Err)
    }

    fn play_at_one_table(&self, progress: &Mutex<Progress<impl FnMut(&GameReport, &Summary)>>) {
        let lock = || progress.lock().unwrap_or_else(PoisonError::into_inner);
        let next_fixture = || lock().schedule.next();
        let mut table = Table::new(self);
        while let Some(report) = next_fixture().and_then(|fixture| table.play(fixture)) {
            let progress = &mut *lock();
            let unstarted = report.forfeits.iter().find(|forfeit| forfeit.fault.reason == FaultKind::Start);
            let usage = &progress.standings.summary.usage;
            if let Some(forfeit) = unstarted.filter(|forfeit| usage[forfeit.player - 1].turns == 0) {
                let message = format!("player {}: {}", forfeit.player, forfeit.fault.detail);
                progress.failure = Some(SetupError(message));
                self.stop.raise();
                return;
            }
            progress.standings.add(&report);
            (progress.on_game)(&report, &progress.standings.summary);
            if progress.standings.summary.sprt.is_some_and(|sprt| sprt.verdict.is_some()) {
                progress.schedule.end_with_this_round();
            }
        }
    }
}
