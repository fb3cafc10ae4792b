//! What players may do. Each command looks at the table and gives the events that follow: none if
//! it has been done already. `mine` is the seats of the asker's token.

use quadrille_games::{Reason, Seat};

use super::event::{Event, Occupant, Offer, OfferKind, Series, Setup};
use super::table::Table;
use crate::Key;
use crate::error::{ApiError, ApiResult};
use crate::positions::Outcome;

/// Past this many events there are no more offers and takebacks, so that every game is finite.
const MOST_EVENTS: u32 = 5_000;

type Events = ApiResult<Vec<Event>>;

fn not_your_seat() -> ApiError {
    ApiError::forbidden("not-your-seat", "your token does not play that seat")
}

impl Table {
    pub fn expect_version(&self, version: Option<u32>) -> ApiResult<()> {
        match version.filter(|&version| version != self.version()) {
            Some(version) => {
                let message = format!("the game is at version {}, not {version}", self.version());
                Err(ApiError::conflict("stale-version", message))
            }
            None => Ok(()),
        }
    }

    /// Refuses a game that is over.
    pub fn to_move(&self) -> ApiResult<Seat> {
        self.status().to_move.ok_or_else(ApiError::game_over)
    }

    pub fn expect_turn(&self, mine: &[Seat]) -> ApiResult<Seat> {
        let seat = self.to_move()?;
        let refusal = || ApiError::forbidden("not-your-turn", format_args!("it is seat {seat}'s turn"));
        mine.contains(&seat).then_some(seat).ok_or_else(refusal)
    }

    pub fn allow_hint(&self, mine: &[Seat]) -> ApiResult<()> {
        if !self.setup.hints {
            return Err(ApiError::forbidden("hints-off", "hints are switched off in this game"));
        }
        self.expect_turn(mine).map(drop)
    }

    pub fn join(&self, key: &Key, name: Option<String>) -> Events {
        if !self.seats_of(key).is_empty() {
            return Ok(Vec::new());
        }
        let open = self.seats().find(|(_, occupant)| matches!(occupant, Occupant::Open));
        let (seat, _) = open.ok_or_else(|| ApiError::conflict("no-open-seat", "every seat is taken"))?;
        self.to_move()?;
        Ok(vec![Event::Join { seat, name, key: key.clone() }])
    }

    pub fn play(&self, mine: &[Seat], ply: usize, text: &str, version: Option<u32>, now: i64) -> Events {
        if self.was_played(mine, ply, text, version) {
            return Ok(Vec::new());
        }
        self.to_move()?;
        if ply != self.plies.len() {
            let message = format!("{} turns have been played, not {ply}", self.plies.len());
            return Err(ApiError::conflict("stale-ply", message));
        }
        self.expect_version(version)?;
        let mut board = self.board.clone();
        let turn = board.play(text).map(|()| board.turns()[ply].clone());
        // Leaving is written as a turn, but belongs to the seat that leaves, whoever is to move.
        let leaver =
            self.still_playing().find(|&seat| turn.is_ok() && self.board.leaving_turn(seat) == turn.clone().ok());
        let seat = match leaver {
            Some(seat) => mine.contains(&seat).then_some(seat).ok_or_else(not_your_seat)?,
            None => self.expect_turn(mine)?,
        };
        let turn = turn.map_err(|error| ApiError::invalid("illegal-turn", error))?;
        Ok(vec![Event::Turn { turn, seat, now }])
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
            && version.is_none_or(|version| version == made.version - 1)
            && (stored == text || same_but_spelled_otherwise())
    }

    pub fn resign(&self, mine: &[Seat], seat: Option<Seat>, now: i64) -> Events {
        let to_move = self.to_move()?;
        let mut able = [to_move].into_iter().chain(self.still_playing()).filter(|seat| mine.contains(seat));
        let seat = able.find(|&able| seat.is_none_or(|seat| seat == able)).ok_or_else(not_your_seat)?;
        Ok(vec![self.leave(seat, Reason::Resign, now)])
    }

    pub fn call_time(&self, now: i64) -> Option<Event> {
        self.flag_at().filter(|&flag_at| flag_at <= now)?;
        Some(self.leave(self.status().to_move?, Reason::Time, now))
    }

    fn leave(&self, seat: Seat, reason: Reason, now: i64) -> Event {
        match self.board.leaving_turn(seat) {
            Some(turn) => Event::Turn { turn, seat, now },
            None => Event::End { winner: self.still_playing().find(|&other| other != seat), reason, now },
        }
    }

    fn other_people(&self, mine: &[Seat]) -> impl Iterator<Item = Seat> {
        let people = self.seats().filter(|(_, occupant)| matches!(occupant, Occupant::Human { .. }));
        people.map(|(seat, _)| seat).filter(|seat| !mine.contains(seat))
    }

    pub fn take_back(&self, mine: &[Seat], ply: Option<usize>, now: i64) -> Events {
        let alone = self.other_people(mine).next().is_none();
        if !alone || self.rematch.is_some() {
            self.to_move()?;
        }
        let latest = || self.plies.iter().rposition(|ply| mine.contains(&ply.seat));
        let ply = ply.or_else(latest).filter(|&ply| ply < self.plies.len());
        let ply =
            ply.ok_or_else(|| ApiError::conflict("nothing-to-take-back", "there is no such turn to take back"))?;
        if !alone && self.plies[ply..].iter().any(|ply| ply.left) {
            return Err(ApiError::conflict("nothing-to-take-back", "a player has left the game since that turn"));
        }
        self.propose(mine, OfferKind::Takeback, ply, None, now)
    }

    pub fn count(&self, mine: &[Seat], outcome: &Outcome, now: i64) -> Events {
        self.to_move()?;
        if !outcome.decided {
            return Err(ApiError::conflict("not-decided", "the result is not yet certain"));
        }
        self.propose(mine, OfferKind::Count, self.plies.len(), Some(outcome.clone()), now)
    }

    fn propose(&self, mine: &[Seat], kind: OfferKind, ply: usize, outcome: Option<Outcome>, now: i64) -> Events {
        if self.version() >= MOST_EVENTS {
            return Err(ApiError::conflict("too-many-events", "this game has had too many offers and takebacks"));
        }
        let playing: Vec<Seat> = self.still_playing().collect();
        let others: Vec<Seat> = self.other_people(mine).collect();
        let by = mine.iter().find(|seat| others.is_empty() || playing.contains(seat)).ok_or_else(not_your_seat)?;
        let waiting = others.into_iter().filter(|seat| playing.contains(seat)).collect();
        let offer = Offer { version: self.version() + 1, kind, by: *by, ply, outcome, waiting };
        match &self.offer {
            // Asking for what another has offered is agreeing to it.
            Some(pending) if (pending.kind, pending.ply) == (kind, ply) => {
                self.answer(mine, pending.version, true, now)
            }
            Some(_) => Err(ApiError::conflict("offer-pending", "another offer is waiting for an answer")),
            None if offer.waiting.is_empty() => Ok(vec![carry_out(&offer, now)]),
            None => Ok(vec![Event::Offer(offer)]),
        }
    }

    pub fn answer(&self, mine: &[Seat], version: u32, accept: bool, now: i64) -> Events {
        let offer = self.offer.as_ref().filter(|offer| offer.version == version);
        let offer = offer.ok_or_else(|| ApiError::conflict("no-offer", "that offer is no longer open"))?;
        let seat = self.still_playing().find(|seat| mine.contains(seat)).ok_or_else(not_your_seat)?;
        let seats: Vec<Seat> = offer.waiting.iter().copied().filter(|seat| mine.contains(seat)).collect();
        Ok(match seats.len() {
            _ if !accept => vec![Event::Decline { seat }],
            0 => Vec::new(),
            agreed if agreed == offer.waiting.len() => vec![carry_out(offer, now)],
            _ => vec![Event::Accept { seats }],
        })
    }

    pub fn rule(&self, key: &Key, winner: Option<Seat>, now: i64) -> Events {
        if self.setup.room.is_none() || self.setup.host != *key {
            return Err(ApiError::forbidden("not-organiser", "only a room's organiser can settle a game"));
        }
        if self.status() == self.board.status().ended(winner, Reason::Ruling) {
            return Ok(Vec::new());
        }
        self.to_move()?;
        if winner.is_some_and(|seat| seat.index() >= self.board.seats()) {
            return Err(ApiError::bad_value("winner must be one of the game's seats, or null"));
        }
        Ok(vec![Event::End { winner, reason: Reason::Ruling, now }])
    }

    /// The set-up of the game after this one, unless that has begun already.
    pub fn next_setup(&self) -> ApiResult<Option<Setup>> {
        if self.setup.room.is_some() {
            return Err(ApiError::conflict("room-game", "in a room, the organiser starts the next game"));
        }
        if !self.status().over {
            return Err(ApiError::conflict("game-not-over", "the game is not over"));
        }
        if self.rematch.is_some() {
            return Ok(None);
        }
        let played = self.series();
        let series = if self.series_is_over() {
            Series::new(played.games, self.board.seats())
        } else {
            Series { number: played.number + 1, ..played }
        };
        let mut setup = Setup { series: Series { previous: Some(self.id.clone()), ..series }, ..self.setup.clone() };
        setup.seats.rotate_left(1);
        setup.series.score.rotate_left(1);
        Ok(Some(setup))
    }
}

fn carry_out(offer: &Offer, now: i64) -> Event {
    match &offer.outcome {
        Some(outcome) => Event::End { winner: outcome.winner, reason: Reason::Count, now },
        None => Event::Takeback { ply: offer.ply, now },
    }
}
