//! One game of a match.

use std::time::Duration;

use quadrille_games::{Game, Seat, quote};
use serde::Serialize;

use super::schedule::Fixture;
use super::{Match, Usage};
use crate::player::{Answer, Player, Request};
use crate::{Clock, Fault, FaultKind, Pace};

/// How long an outside player with only a node limit may take before it counts as hung.
const UNTIMED_PATIENCE: Duration = Duration::from_secs(60);

/// A game that a player lost by misconduct.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// The game's number, from 1.
    pub game: usize,
    /// The player's number, from 1.
    pub player: usize,
    /// What it did.
    #[serde(flatten)]
    pub fault: Fault,
}

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameReport {
    /// From 1, in the order of the schedule.
    pub number: usize,
    /// Every turn, the opening's included. After a forfeit the board may be undecided.
    pub game: Game,
    /// How many of the turns were the opening.
    pub opening_turns: usize,
    /// For each seat, the index of its player.
    pub seating: Vec<usize>,
    /// `None` in a draw.
    pub winner: Option<Seat>,
    /// In the order in which they happened.
    pub forfeits: Vec<Forfeit>,
    /// For each seat.
    pub usage: Vec<Usage>,
}

/// A set of players that plays one game after another.
pub(super) struct Table<'a> {
    series: &'a Match,
    /// Each is made when its first turn comes.
    players: Vec<Option<Box<dyn Player>>>,
}

impl<'a> Table<'a> {
    pub fn new(series: &'a Match) -> Table<'a> {
        Table { series, players: series.entrants.iter().map(|_| None).collect() }
    }

    /// Plays a game to its end; `None` if the match is stopped first.
    pub fn play(&mut self, Fixture { index, game, seating, seed }: Fixture) -> Option<GameReport> {
        let series = self.series;
        for player in &mut self.players {
            player.take_if(|player| !player.stays_for_next_game());
        }
        let mut clocks: Vec<_> =
            seating.iter().map(|&player| series.entrants[player].pace(series.pace, true).clock).collect();
        let mut report = GameReport {
            number: index + 1,
            opening_turns: game.turns().len(),
            usage: vec![Usage::default(); seating.len()],
            game,
            seating,
            winner: None,
            forfeits: Vec::new(),
        };
        while let Some(seat) = report.game.status().to_move {
            let played = self.play_turn(&mut report, seat, &mut clocks, seed);
            if series.stop.is_raised() {
                return None;
            }
            let Err(fault) = played else { continue };
            let player = report.seating[seat.index()];
            // Whatever state it is in must not spoil its next game.
            self.players[player] = None;
            report.forfeits.push(Forfeit { game: report.number, player: player + 1, fault });
            match report.game.leaving_turn(seat) {
                Some(turn) => report.game.play(&turn).expect("a seat may leave"),
                None => {
                    report.winner = report.game.still_playing().find(|&other| other != seat);
                    return Some(report);
                }
            }
        }
        report.winner = report.game.status().winner;
        Some(report)
    }

    fn play_turn(
        &mut self,
        report: &mut GameReport,
        seat: Seat,
        clocks: &mut [Option<Clock>],
        seed: u64,
    ) -> Result<(), Fault> {
        let (series, player) = (self.series, report.seating[seat.index()]);
        let (entrant, usage) = (&series.entrants[player], &mut report.usage[seat.index()]);
        let pace = Pace { clock: clocks[seat.index()], ..entrant.pace(series.pace, usage.turns == 0) };
        let limit = pace.limit().or(entrant.protocol().map(|_| UNTIMED_PATIENCE));
        let patience = limit.map_or(Duration::MAX, |limit| limit + series.margin);
        let request =
            Request { game: &report.game, pace, clocks, patience, start_time: series.start_time, stop: &series.stop };
        let player = self.players[player].get_or_insert_with(|| entrant.player(seed.wrapping_add(player as u64)));
        let Answer { turn, time, nodes, .. } = player.turn(&request)?;
        usage.add(&Usage::of_turn(time, nodes));
        if time > patience {
            let detail = format!("it took {} ms of {} allowed", time.as_millis(), patience.as_millis());
            return Err(Fault::new(FaultKind::Time, detail));
        }
        if let Some(clock) = &mut clocks[seat.index()] {
            clock.charge(time);
        }
        report.game = after_turn(&series.start, &report.game, &turn)?;
        Ok(())
    }
}

fn after_turn(start: &Game, game: &Game, turn: &str) -> Result<Game, Fault> {
    let mut next = game.clone();
    next.play(turn).map_err(Fault::illegal)?;
    // The rules let any seat leave at any time, but only the referee may say that one has.
    if game.still_playing().any(|seat| start.leaving_turn(seat).as_ref() == next.turns().last()) {
        return Err(Fault::illegal(format!("illegal turn {}: only the referee puts a player out", quote(turn))));
    }
    Ok(next)
}
