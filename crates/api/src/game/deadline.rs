//! What happens when a player does not play: their flag falls, the game is called off, or another claims it.

use quadrille_games::{Reason, Seat};

use super::event::{Event, Occupant};
use super::play::Events;
use super::table::Table;
use super::time_control::TimeControl;
use crate::{Code, require};

/// For a first turn in a live game.
const FIRST_TURN_MS: i64 = 60_000;
/// How long a live game waits for somebody who has left: a tenth of its clock, within these.
const LEAST_PATIENCE_MS: i64 = 30_000;
const MOST_PATIENCE_MS: i64 = 120_000;
const TIME_TO_RELOAD_MS: i64 = 10_000;
const TIME_TO_RECONNECT_MS: i64 = 20_000;
/// A program may think in silence.
const PROGRAM_PATIENCE_MS: i64 = 600_000;

/// The last that was heard of a seat that is waited for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sign {
    /// In play time.
    pub seen_at: i64,
    /// Whether a running server saw its connection end. Mere silence may be a lost server's, or a program's.
    pub hung_up: bool,
    /// Since when whoever waits has been there. If they were cut off too, the fault may be the server's.
    pub witnessed_from: i64,
}

/// A seat that is to move and is not heard from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Absence {
    pub seat: Seat,
    /// The play time from which the game can be claimed.
    pub claim_at: i64,
    /// The one from which the others are told.
    pub tell_at: i64,
}

impl Table {
    pub fn is_over_days(&self) -> bool {
        self.setup.clock.is_some_and(TimeControl::is_over_days)
    }

    /// Whether it is played at one sitting. Friends may take weeks over a game without a clock.
    pub fn is_live(&self) -> bool {
        self.setup.keeps_time() && !self.is_over_days()
    }

    /// The person who is to move, once every seat is taken.
    pub fn awaited(&self) -> Option<Seat> {
        self.status().to_move.filter(|&seat| !self.is_computer(seat) && !self.has_open_seat())
    }

    /// The play time at which a first turn is too late. Clocks start only once everybody has played.
    pub(super) fn first_turn_by(&self) -> Option<i64> {
        let control = self.clock.as_ref().filter(|clock| clock.running().is_none())?.control;
        let Occupant::Human { key, .. } = &self.setup.seats[self.awaited()?.index()] else { return None };
        let limited = match (control, &self.setup.room) {
            _ if self.setup.paired || self.setup.rated => true,
            (TimeControl::Total { .. }, _) => false,
            (TimeControl::PerTurn { .. }, None) => !self.is_alone(&self.seats_of(key)),
            // At a sitting, the organiser sees who has not begun.
            (TimeControl::PerTurn { .. }, Some(_)) => control.is_over_days(),
        };
        let allowed = match control {
            TimeControl::Total { .. } if !control.is_over_days() => FIRST_TURN_MS,
            _ => control.initial_ms().max(FIRST_TURN_MS),
        };
        Some(self.waiting_since.filter(|_| limited)? + allowed)
    }

    /// A computer may be kept waiting by other games, so it has no flag.
    pub fn flag_at(&self) -> Option<i64> {
        let flag_at = self.clock.as_ref()?.flag_at().filter(|_| self.computer_to_move().is_none());
        flag_at.or_else(|| self.first_turn_by())
    }

    /// A turn may be on its way for `delay_ms` after its player's clock has run out.
    pub fn call_time(&self, now: i64, delay_ms: u16) -> Option<Event> {
        self.flag_at().filter(|&flag_at| flag_at + i64::from(delay_ms) <= now)?;
        // A room needs a result.
        if self.first_turn_by().is_some() && self.setup.room.is_none() {
            return Some(Event::called_off(now));
        }
        Some(self.leave(self.status().to_move?, Reason::Time, now))
    }

    /// The seat from whose absence these could claim the game. In a room, the organiser settles that.
    pub fn claimable(&self, mine: &[Seat]) -> Option<Seat> {
        let plays_on = self.board.still_playing().any(|seat| mine.contains(&seat));
        self.awaited().filter(|seat| plays_on && !mine.contains(seat) && self.is_live() && self.setup.room.is_none())
    }

    /// What follows if nothing is heard of that seat after `sign`. Nobody is missed before it is their turn.
    pub fn absence(&self, mine: &[Seat], sign: Sign) -> Option<Absence> {
        let seat = self.claimable(mine)?;
        let patience = match (self.setup.clock, &self.setup.seats[seat.index()]) {
            (_, Occupant::Human { bot: true, .. }) if !sign.hung_up => PROGRAM_PATIENCE_MS,
            (Some(control), _) if sign.hung_up => {
                (control.initial_ms() / 10).clamp(LEAST_PATIENCE_MS, MOST_PATIENCE_MS)
            }
            _ => MOST_PATIENCE_MS,
        };
        let since = sign.seen_at.max(self.waiting_since?);
        let claim_at = (since + patience).max(sign.witnessed_from + TIME_TO_RECONNECT_MS);
        let tell_at = since + if sign.hung_up { TIME_TO_RELOAD_MS } else { patience - LEAST_PATIENCE_MS };
        Some(Absence { seat, claim_at, tell_at })
    }

    /// `sign` is the seat's that was to move at `position_version`.
    pub(super) fn claim(&self, mine: &[Seat], position_version: u32, sign: Sign, now: i64) -> Events {
        if self.is_called_off() || self.ending.as_ref().is_some_and(|ending| ending.reason == Reason::Abandoned) {
            return Ok(Vec::new());
        }
        self.to_move()?;
        require(position_version == self.position_version, Code::NotGone)?;
        let absence = self.absence(mine, sign).filter(|absence| absence.claim_at <= now).ok_or(Code::NotGone)?;
        let begun = self.has_played(absence.seat);
        Ok(vec![if begun { self.leave(absence.seat, Reason::Abandoned, now) } else { Event::called_off(now) }])
    }
}
