//! How events make a table.

use quadrille_games::{Reason, Seat};
use quadrille_study::link::End;

use super::clock::{Clock, Earning};
use super::event::{Declined, Event, Occupant, Offer, OfferKind};
use super::frame::frame;
use super::phrase::Said;
use super::refusal::Damage;
use super::table::{Ply, Table};
use super::undone::{Deed, Undone};

impl Table {
    /// After anything that changes the position or ends the game.
    fn move_on(&mut self, now: i64, mover: Option<Seat>, delay_ms: u16) -> Earning {
        (self.offer, self.stalled, self.position_version) = (None, false, self.version());
        self.waiting_since = Some(now);
        let status = self.status();
        let Some(clock) = &mut self.clock else { return Earning::default() };
        let earning = clock.stop(now - i64::from(delay_ms), mover);
        status.out.into_iter().flatten().for_each(|seat| clock.excuse(seat));
        clock.start(now, status.to_move);
        earning
    }

    fn add_turn(&mut self, turn: String, seat: Seat, now: i64, delay_ms: u16) -> Result<(), Damage> {
        self.occupant(seat)?;
        let left = self.board.leaving_turn(seat).is_some_and(|leaving| leaving == turn);
        self.board.play(&turn).map_err(|error| Damage::Rules { why: error.into() })?;
        self.undone.follow(&Deed::Turn { turn, seat });
        // A draw is offered, and then the turn is played.
        let standing = self.offer.take_if(|offer| (offer.kind, offer.by) == (OfferKind::Draw, seat) && !left);
        self.drop_offer(None);
        self.declined = self.declined.filter(|declined| declined.by != seat);
        let earning = self.move_on(now, (!left).then_some(seat), delay_ms);
        self.offer = standing.filter(|_| !self.status().over);
        self.offered_draw.retain(|&other| other != seat);
        self.plies.push(Ply { seat, version: self.version(), since: self.turn_version, left, earning });
        Ok(())
    }

    fn go_back(&mut self, ply: usize, now: i64) {
        let turns = self.board.turns().iter().zip(&self.plies).skip(ply);
        let turns = turns.map(|(turn, made)| Deed::Turn { turn: turn.clone(), seat: made.seat });
        self.undone.push(turns.chain(self.ending.take().map(Deed::End)));
        self.board = self.board.rewound(ply);
        self.plies.truncate(ply);
        self.declined = None;
        self.move_on(now, None, 0);
    }

    fn end(&mut self, ending: End, now: i64) -> Result<(), Damage> {
        ending.out.iter().chain(&ending.winner).try_for_each(|&seat| self.occupant(seat).map(drop))?;
        self.undone.follow(&Deed::End(ending.clone()));
        (self.ending, self.declined) = (Some(ending), None);
        self.move_on(now, None, 0);
        Ok(())
    }

    fn drop_offer(&mut self, refuser: Option<Seat>) {
        if let Some(Offer { kind, by, .. }) = self.offer.take() {
            self.declined = (refuser != Some(by)).then_some(Declined { kind, by, seat: refuser });
        }
    }

    fn set_stalled(&mut self, stalled: bool, now: i64) {
        self.stalled = stalled;
        let to_move = self.status().to_move.filter(|_| !stalled);
        if let Some(clock) = &mut self.clock {
            clock.stop(now, None);
            clock.start(now, to_move);
        }
    }

    fn set_name(&mut self, seat: Seat, new: Option<String>) -> Result<(), Damage> {
        if let Occupant::Human { name, .. } = self.occupant(seat)? {
            *name = new;
        }
        Ok(())
    }

    fn occupant(&mut self, seat: Seat) -> Result<&mut Occupant, Damage> {
        self.setup.seats.get_mut(seat.index()).ok_or(Damage::Seats)
    }

    pub fn begin(stream: &str, event: Event, at_ms: i64) -> Result<Table, Damage> {
        let log = vec![frame(&event, 1).into()];
        let Event::Created(setup) = event else { return Err(Damage::Order) };
        let board = quadrille_games::start(&setup.game).map_err(|error| Damage::Rules { why: error.into() })?;
        if setup.seats.len() != board.seats() || setup.series.score.len() != board.seats() {
            return Err(Damage::Seats);
        }
        // A room's games may come from a club's file, which must not bring ratings or a public with it.
        if setup.room.is_some() && (setup.rated || setup.shown || setup.paired) {
            return Err(Damage::Seats);
        }
        Ok(Table {
            id: stream.to_owned(),
            created_ms: at_ms,
            board,
            plies: Vec::new(),
            position_version: 1,
            turn_version: 1,
            waiting_since: setup.now,
            clock: setup.clock.map(|control| Clock::new(control, setup.seats.len())),
            offer: None,
            declined: None,
            offered_draw: Vec::new(),
            said: Vec::new(),
            stalled: false,
            rematch: None,
            log,
            ending: None,
            undone: Undone::default(),
            nameless: Vec::new(),
            setup: *setup,
        })
    }

    /// Events may come from a backup file, so every seat that a table indexes by is checked.
    pub fn apply(&mut self, event: Event) -> Result<(), Damage> {
        if let Some((seat, nameless)) = event.nameless() {
            self.nameless.push((seat, self.log.len(), frame(&nameless, self.version() + 1).into()));
        }
        self.log.push(frame(&event, self.version() + 1).into());
        let is_aside = matches!(event, Event::Say { .. } | Event::Hide);
        match event {
            Event::Created(_) => return Err(Damage::Order),
            Event::Join { seat, name, key, bot, now } => {
                *self.occupant(seat)? = Occupant::Human { key, name, bot };
                self.waiting_since = now.or(self.waiting_since);
            }
            Event::Rename { seat, name } => self.set_name(seat, Some(name))?,
            Event::Forget { seat } => {
                self.set_name(seat, None)?;
                for (_, index, line) in self.nameless.extract_if(.., |(named, ..)| *named == seat) {
                    self.log[index] = line;
                }
            }
            Event::Turn { turn, seat, now, delay_ms } => self.add_turn(turn, seat, now, delay_ms)?,
            Event::Offer(offer) => {
                self.offered_draw.extend((offer.kind == OfferKind::Draw).then_some(offer.by));
                (self.offer, self.declined) = (Some(offer), None);
            }
            Event::Accept { seats } => {
                self.offer.as_mut().ok_or(Damage::Order)?.waiting.retain(|seat| !seats.contains(seat));
            }
            Event::Decline { seat } => self.drop_offer(Some(seat)),
            Event::Takeback { ply, now } => self.go_back(ply, now),
            Event::Undo { ply, now } => {
                if let Some(clock) = &mut self.clock {
                    clock.undo(now, self.plies.iter().skip(ply).map(|made| (made.seat, made.earning)));
                }
                self.go_back(ply, now);
            }
            Event::End { winner, reason, now } => self.end(End { winner, reason, out: Vec::new() }, now)?,
            Event::Count { winner, out, now } => self.end(End { winner, reason: Reason::Count, out }, now)?,
            Event::Ruling { winner, out, now } => self.end(End { winner, reason: Reason::Ruling, out }, now)?,
            Event::Stall { now } => self.set_stalled(true, now),
            Event::Retry { now } => self.set_stalled(false, now),
            Event::Rematch { id } => self.rematch = Some(id),
            Event::Hints { hints } => self.setup.hints = hints,
            Event::Hide => self.setup.shown = false,
            Event::Say { seat, phrase } => {
                self.occupant(seat)?;
                self.said.push(Said { version: self.version(), seat, phrase });
            }
        }
        if !is_aside {
            self.turn_version = self.version();
        }
        Ok(())
    }
}
