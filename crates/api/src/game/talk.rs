//! Who may say a phrase, and how often.

use quadrille_games::Seat;

use super::event::Event;
use super::phrase::{Phrase, Said};
use super::play::Events;
use super::refusal::GameRefusal;
use super::table::Table;
use crate::{ApiResult, Code, require};

/// From one seat.
const MOST_IN_A_GAME: usize = 8;
const MOST_IN_A_POSITION: usize = 2;

impl Table {
    pub(super) fn say(&self, mine: &[Seat], phrase: Phrase) -> Events {
        if self.said_here(mine).any(|said| said.phrase == phrase) {
            return Ok(Vec::new());
        }
        Ok(vec![Event::Say { seat: self.speaker(mine)?, phrase }])
    }

    /// The seat that would say another phrase, unless it may not.
    pub(super) fn speaker(&self, mine: &[Seat]) -> ApiResult<Seat> {
        let seat = *mine.first().ok_or(Code::NotYourSeat)?;
        require(!self.is_alone(mine) && self.friends().is_empty(), GameRefusal::NobodyListens)?;
        let in_all = self.said.iter().filter(|said| said.seat == seat).count();
        // The last ones are kept for the end.
        let most = MOST_IN_A_GAME - if self.status().over { 0 } else { MOST_IN_A_POSITION };
        require(in_all < most && self.said_here(mine).count() < MOST_IN_A_POSITION, GameRefusal::SaidEnough)?;
        Ok(seat)
    }

    fn said_here(&self, mine: &[Seat]) -> impl Iterator<Item = &Said> {
        self.said.iter().filter(|said| said.version > self.position_version && mine.contains(&said.seat))
    }
}
