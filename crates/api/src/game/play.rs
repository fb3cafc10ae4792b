//! What players may do alone. Each looks at the table and gives the events that follow: none if it has been done
//! already. `mine` is the seats of the asker's token.

use quadrille_games::{Reason, Seat};

use super::event::{Event, Occupant, Series, Setup};
use super::refusal::GameRefusal;
use super::table::Table;
use crate::{ApiResult, Code, Key, names, require};

/// Past this many events there are no more offers, takebacks, names and retries, so that every game is finite.
const MOST_EVENTS: u32 = 5_000;

pub(super) type Events = ApiResult<Vec<Event>>;

impl Table {
    /// The game, unless the asker saw another version of it. A phrase must not cost anybody their turn.
    pub(super) fn at(&self, version: Option<u32>) -> ApiResult<&Table> {
        let (version, asked) = (self.version(), version.unwrap_or(self.version()));
        require((self.turn_version..=version).contains(&asked), GameRefusal::StaleVersion { version, asked })
            .map(|()| self)
    }

    pub(super) fn expect_space(&self) -> ApiResult<()> {
        require(self.version() < MOST_EVENTS, Code::TooManyEvents)
    }

    /// Refuses a game that is over.
    pub(super) fn to_move(&self) -> ApiResult<Seat> {
        Ok(self.status().to_move.ok_or(GameRefusal::Over)?)
    }

    fn expect_turn(&self, mine: &[Seat]) -> ApiResult<Seat> {
        let seat = self.to_move()?;
        require(mine.contains(&seat), GameRefusal::NotYourTurn { seat: seat.index() + 1 }).map(|()| seat)
    }

    pub(super) fn allow_hint(&self, mine: &[Seat]) -> ApiResult<()> {
        require(self.setup.hints, Code::HintsOff)?;
        self.expect_turn(mine).map(drop)
    }

    pub(super) fn join(&self, key: &Key, name: Option<String>, bot: bool, now: i64) -> Events {
        if !self.seats_of(key).is_empty() {
            return Ok(Vec::new());
        }
        let open = self.seats().find(|(_, occupant)| matches!(occupant, Occupant::Open));
        let (seat, _) = open.ok_or(GameRefusal::NoOpenSeat)?;
        self.to_move()?;
        Ok(vec![Event::Join { seat, name, key: key.clone(), bot, now: self.setup.keeps_time().then_some(now) }])
    }

    pub(super) fn rename(&self, mine: &[Seat], seat: Seat, name: &str) -> Events {
        require(self.setup.room.is_none(), GameRefusal::OrganiserNames)?;
        // Between strangers, names would be a way to chat.
        require(!self.setup.paired, Code::PairedGame)?;
        require(mine.contains(&seat), Code::NotYourSeat)?;
        let name = names::required_name(name)?;
        if matches!(&self.setup.seats[seat.index()], Occupant::Human { name: Some(known), .. } if *known == name) {
            return Ok(Vec::new());
        }
        self.expect_space()?;
        // A name that the public sees must be one that a host can change.
        Ok([vec![Event::Rename { seat, name }], self.hide()].concat())
    }

    pub(super) fn play(
        &self,
        mine: &[Seat],
        ply: usize,
        text: &str,
        version: Option<u32>,
        now: i64,
        delay_ms: u16,
    ) -> Events {
        if self.was_played(mine, ply, text, version) {
            return Ok(Vec::new());
        }
        self.to_move()?;
        require(ply == self.plies.len(), GameRefusal::StalePly { played: self.plies.len(), asked: ply })?;
        let mut board = self.at(version)?.board.clone();
        let turn = board.play(text).map(|()| board.turns()[ply].clone());
        // Leaving is written as a turn, but belongs to the seat that leaves, whoever is to move.
        let leaver =
            self.board.still_playing().find(|&seat| turn.is_ok() && self.board.leaving_turn(seat) == turn.clone().ok());
        let seat = match leaver {
            Some(seat) => mine.contains(&seat).then_some(seat).ok_or(Code::NotYourSeat)?,
            None => self.expect_turn(mine)?,
        };
        let turn = turn.map_err(|error| Code::IllegalTurn.because(error))?;
        Ok(vec![Event::Turn { turn, seat, now, delay_ms }])
    }

    /// Whether this very request is what made that ply.
    fn was_played(&self, mine: &[Seat], ply: usize, text: &str, version: Option<u32>) -> bool {
        let Some(made) = self.plies.get(ply) else { return false };
        let stored = &self.board.turns()[ply];
        let same_but_spelled_otherwise = || {
            let mut board = self.board.rewound(ply);
            board.play(text).is_ok() && board.turns().last() == Some(stored)
        };
        mine.contains(&made.seat)
            && version.is_none_or(|version| (made.since..made.version).contains(&version))
            && (stored == text || same_but_spelled_otherwise())
    }

    pub(super) fn resign(&self, mine: &[Seat], seat: Option<Seat>, now: i64) -> Events {
        let to_move = self.to_move()?;
        let mut able = [to_move].into_iter().chain(self.board.still_playing()).filter(|seat| mine.contains(seat));
        let seat = able.find(|&able| seat.is_none_or(|seat| seat == able)).ok_or(Code::NotYourSeat)?;
        Ok(vec![self.leave(seat, Reason::Resign, now)])
    }

    /// Whether no person has moved, or the only one is still waiting for somebody to join. Whoever did not choose
    /// their opponent may until everybody has moved.
    pub(super) fn may_call_off(&self, mine: &[Seat]) -> bool {
        let unanswered = self.is_alone(mine) && self.has_open_seat();
        let unbegun = self.setup.paired && !self.seats().all(|(seat, _)| self.has_played(seat));
        let unplayed = unanswered || unbegun || self.plies.iter().all(|ply| self.is_computer(ply.seat));
        unplayed && !mine.is_empty() && self.setup.room.is_none() && !self.status().over
    }

    pub(super) fn call_off(&self, mine: &[Seat], now: i64) -> Events {
        if self.is_called_off() {
            return Ok(Vec::new());
        }
        require(self.setup.room.is_none(), GameRefusal::OrganiserSettles)?;
        self.to_move()?;
        require(!mine.is_empty(), Code::NotYourSeat)?;
        require(self.may_call_off(mine), GameRefusal::Begun)?;
        Ok(vec![Event::called_off(now)])
    }

    /// Asks a computer that has failed for its turn again.
    pub(super) fn retry(&self, now: i64) -> Events {
        self.expect_space()?;
        Ok(Vec::from_iter(self.stalled.then_some(Event::Retry { now })))
    }

    pub(super) fn hide(&self) -> Vec<Event> {
        Vec::from_iter(self.setup.shown.then_some(Event::Hide))
    }

    pub(super) fn leave(&self, seat: Seat, reason: Reason, now: i64) -> Event {
        match self.board.leaving_turn(seat) {
            Some(turn) => Event::turn(turn, seat, now),
            None => Event::End { winner: self.board.still_playing().find(|&other| other != seat), reason, now },
        }
    }

    pub(super) fn other_people(&self, mine: &[Seat]) -> impl Iterator<Item = Seat> {
        let people = self.seats().filter(|(_, occupant)| matches!(occupant, Occupant::Human { .. }));
        people.map(|(seat, _)| seat).filter(|seat| !mine.contains(seat))
    }

    pub(super) fn is_alone(&self, mine: &[Seat]) -> bool {
        self.other_people(mine).next().is_none()
    }

    /// The set-up of the game after this one, unless that has begun already.
    pub(super) fn next_setup(&self, now: i64) -> ApiResult<Option<Setup>> {
        require(self.setup.room.is_none(), GameRefusal::OrganiserStarts)?;
        require(self.status().over, Code::GameNotOver)?;
        if self.rematch.is_some() {
            return Ok(None);
        }
        let (played, same_seats) = (self.series(), self.is_called_off());
        let series = if self.series_is_over() {
            Series::new(played.games, self.board.seats())
        } else {
            Series { number: played.number + u32::from(!same_seats), ..played }
        };
        let series = Series { previous: Some(self.id.clone()), same_seats, ..series };
        let mut setup = Setup { series, now: self.setup.keeps_time().then_some(now), ..self.setup.clone() };
        if !same_seats {
            setup.seats.rotate_left(1);
            setup.series.score.rotate_left(1);
        }
        Ok(Some(setup))
    }
}
