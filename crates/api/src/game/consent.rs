//! The commands that the other people in a game must agree to: takebacks, counts and draws.

use quadrille_games::{Reason, Seat};
use quadrille_study::link::End;

use super::event::{Event, Offer, OfferKind};
use super::play::Events;
use super::refusal::GameRefusal;
use super::table::Table;
use crate::positions::Outcome;
use crate::{ApiResult, Code, require};

impl Table {
    /// By default it undoes an end that the board does not show, or else goes back to before the asker's latest turn.
    pub(super) fn take_back(&self, mine: &[Seat], ply: Option<usize>, now: i64) -> Events {
        require(!self.setup.rated, Code::RatedGame)?;
        let alone = self.is_alone(mine);
        if !alone || self.rematch.is_some() {
            self.to_move()?;
        }
        let latest = || self.plies.iter().rposition(|ply| mine.contains(&ply.seat));
        let only_the_ending = self.ending.as_ref().map(|_| self.plies.len());
        let ply = ply.or(only_the_ending).or_else(latest);
        let ply = ply.filter(|&ply| ply < self.plies.len() || Some(ply) == only_the_ending);
        let ply = ply.ok_or(GameRefusal::NoSuchTurn)?;
        require(alone || !self.plies[ply..].iter().any(|ply| ply.left), GameRefusal::LeftSince)?;
        self.propose(mine, OfferKind::Takeback, ply, None, now)
    }

    /// Puts back what the latest takeback removed. Where others agreed to that, they play their own turns again.
    pub(super) fn redo(&self, mine: &[Seat], now: i64) -> Events {
        self.to_move()?;
        self.expect_space()?;
        require(!mine.is_empty() && self.is_alone(mine), Code::NotYourSeat)?;
        Ok(self.undone.redo(now).ok_or(Code::NothingToRedo)?)
    }

    pub(super) fn count(&self, mine: &[Seat], outcome: &Outcome, now: i64) -> Events {
        self.to_move()?;
        require(outcome.decided, Code::NotDecided)?;
        self.propose(mine, OfferKind::Count, self.plies.len(), Some(outcome.clone()), now)
    }

    pub(super) fn draw(&self, mine: &[Seat], now: i64) -> Events {
        if self.ending.as_ref().is_some_and(|ending| ending.reason == Reason::Agreement) {
            return Ok(Vec::new());
        }
        match &self.offer {
            Some(offer) if offer.kind == OfferKind::Draw => self.answer(mine, offer.version, true, now),
            _ => self.allow_draw(mine).and_then(|()| self.propose(mine, OfferKind::Draw, self.plies.len(), None, now)),
        }
    }

    /// Whether they may make a new offer of a draw.
    pub(super) fn allow_draw(&self, mine: &[Seat]) -> ApiResult<()> {
        self.to_move()?;
        require(self.board.has_draws(), GameRefusal::NoDraws)?;
        require(!mine.is_empty(), Code::NotYourSeat)?;
        let unasked = self.board.still_playing().any(|seat| self.is_computer(seat)) || !self.friends().is_empty();
        require(!unasked, GameRefusal::DrawUnasked)?;
        require(self.board.still_playing().all(|seat| self.has_played(seat)), GameRefusal::DrawEarly)?;
        require(!mine.iter().any(|seat| self.offered_draw.contains(seat)), GameRefusal::DrawAgain)?;
        require(self.offer.is_none(), Code::OfferPending)
    }

    fn propose(&self, mine: &[Seat], kind: OfferKind, ply: usize, outcome: Option<Outcome>, now: i64) -> Events {
        self.expect_space()?;
        let playing: Vec<Seat> = self.board.still_playing().collect();
        let others: Vec<Seat> = self.other_people(mine).collect();
        let by = mine.iter().find(|seat| others.is_empty() || playing.contains(seat)).ok_or(Code::NotYourSeat)?;
        let waiting = others.into_iter().filter(|seat| playing.contains(seat)).collect();
        let offer = Offer { version: self.version() + 1, kind, by: *by, ply, outcome, waiting };
        match &self.offer {
            // Asking for what another has offered is agreeing to it.
            Some(pending) if (pending.kind, pending.ply) == (kind, ply) => {
                self.answer(mine, pending.version, true, now)
            }
            Some(_) => Err(Code::OfferPending.into()),
            None if offer.waiting.is_empty() => Ok(vec![carry_out(&offer, now)]),
            None => Ok(vec![Event::Offer(offer)]),
        }
    }

    pub(super) fn answer(&self, mine: &[Seat], version: u32, accept: bool, now: i64) -> Events {
        let offer = self.offer.as_ref().filter(|offer| offer.version == version).ok_or(Code::NoOffer)?;
        let seat = self.board.still_playing().find(|seat| mine.contains(seat)).ok_or(Code::NotYourSeat)?;
        let seats: Vec<Seat> = offer.waiting.iter().copied().filter(|seat| mine.contains(seat)).collect();
        Ok(match seats.len() {
            _ if !accept => vec![Event::Decline { seat }],
            0 => Vec::new(),
            agreed if agreed == offer.waiting.len() => vec![carry_out(offer, now)],
            _ => vec![Event::Accept { seats }],
        })
    }
}

fn carry_out(offer: &Offer, now: i64) -> Event {
    match &offer.outcome {
        Some(outcome) => {
            Event::end(End { winner: outcome.winner, reason: Reason::Count, out: outcome.out.clone() }, now)
        }
        None if offer.kind == OfferKind::Draw => Event::End { winner: None, reason: Reason::Agreement, now },
        None => Event::Undo { ply: offer.ply, now },
    }
}
