//! A game with the people round it, and what can be asked of it.

use std::sync::Arc;

use quadrille_games::{Game, Level, Reason, Seat, Status};
use quadrille_study::link::End;

use super::clock::{Clock, Earning};
use super::event::{Declined, Occupant, Offer, Series, Setup};
use super::phrase::Said;
use super::undone::Undone;
use crate::Key;

/// A game with the people round it: what a game's events fold into.
#[derive(Clone)]
pub struct Table {
    pub id: String,
    pub created_ms: i64,
    /// With today's seats and hints.
    pub setup: Setup,
    pub board: Game,
    /// One for each of the board's turns.
    pub plies: Vec<Ply>,
    /// The last event that changed the position or ended the game.
    pub position_version: u32,
    /// The last event but those that no turn depends on, such as a phrase.
    pub(super) turn_version: u32,
    /// The play time since which the seat to move has been waited for.
    pub(super) waiting_since: Option<i64>,
    pub clock: Option<Clock>,
    pub offer: Option<Offer>,
    /// Kept until whoever made the offer has played on.
    pub declined: Option<Declined>,
    /// The seats that have offered a draw since their latest turn.
    pub(super) offered_draw: Vec<Seat>,
    pub(super) said: Vec<Said>,
    /// Whether the computer that is to move has failed, and waits to be asked again.
    pub stalled: bool,
    pub rematch: Option<String>,
    /// Every event as watchers get it, written once for all of them.
    pub log: Vec<Arc<str>>,
    pub ending: Option<End>,
    pub(super) undone: Undone,
    /// The lines of `log` that name a seat, as they read without the name.
    pub(super) nameless: Vec<(Seat, usize, Arc<str>)>,
}

#[derive(Clone, Copy)]
pub struct Ply {
    pub seat: Seat,
    pub version: u32,
    /// The earliest version of the game for which it could be sent.
    pub(super) since: u32,
    /// Whether the seat left the game with it.
    pub left: bool,
    pub(super) earning: Earning,
}

impl Table {
    pub fn status(&self) -> Status {
        let Some(End { winner, reason, out: placed }) = &self.ending else { return self.board.status() };
        let mut status = self.board.status().ended(*winner, *reason);
        match (&mut status.out, reason) {
            (Some(out), Reason::Resign | Reason::Time | Reason::Abandoned) => {
                out.extend(self.board.still_playing().filter(|&seat| Some(seat) != *winner))
            }
            (Some(out), Reason::Ruling) if self.board.seats() > 2 => out.clone_from(placed),
            (Some(out), _) => out.extend(placed),
            (None, _) => {}
        }
        status
    }

    pub fn is_called_off(&self) -> bool {
        self.ending.as_ref().is_some_and(|ending| ending.reason == Reason::CalledOff)
    }

    /// Whether the game has a result.
    fn is_decided(&self) -> bool {
        self.status().over && !self.is_called_off()
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Occupant)> {
        self.setup.seats.iter().enumerate().map(|(index, occupant)| (Seat::from_index(index), occupant))
    }

    pub fn seats_of(&self, holder: &Key) -> Vec<Seat> {
        self.seats_of_any(std::slice::from_ref(holder))
    }

    pub fn seats_of_any(&self, keys: &[Key]) -> Vec<Seat> {
        let held = |occupant: &Occupant| matches!(occupant, Occupant::Human { key, .. } if keys.contains(key));
        self.seats().filter(|(_, occupant)| held(occupant)).map(|(seat, _)| seat).collect()
    }

    /// The seats that are played by link.
    pub(super) fn friends(&self) -> Vec<Seat> {
        self.seats_of(&Key::away())
    }

    pub fn computer_to_move(&self) -> Option<(Seat, Level)> {
        let seat = self.status().to_move.filter(|_| !self.stalled)?;
        match self.setup.seats[seat.index()] {
            Occupant::Engine { level } => Some((seat, Level::new(level)?)),
            _ => None,
        }
    }

    /// Whether only computers are still playing, so that nobody waits for their turns.
    pub fn computers_alone(&self) -> bool {
        self.board.still_playing().all(|seat| self.is_computer(seat))
    }

    pub(super) fn is_computer(&self, seat: Seat) -> bool {
        matches!(self.setup.seats[seat.index()], Occupant::Engine { .. })
    }

    pub(super) fn has_open_seat(&self) -> bool {
        self.setup.seats.iter().any(|occupant| matches!(occupant, Occupant::Open))
    }

    pub(super) fn has_played(&self, seat: Seat) -> bool {
        self.plies.iter().any(|ply| ply.seat == seat)
    }

    /// Whether it belongs on a list for watchers.
    pub fn is_shown(&self) -> bool {
        self.setup.shown && !self.is_called_off()
    }

    /// The series, with this game's result once there is one.
    pub fn series(&self) -> Series {
        let mut series = self.setup.series.clone();
        match self.status() {
            Status { winner: Some(seat), .. } => series.score[seat.index()] += 1,
            _ => series.draws += u32::from(self.is_decided()),
        }
        series
    }

    pub fn series_is_over(&self) -> bool {
        self.is_decided() && self.setup.series.games == Some(self.setup.series.number)
    }

    pub fn version(&self) -> u32 {
        self.log.len() as u32
    }
}
