//! What is stored of a game. This JSON is part of the database's format.

use quadrille_games::{Reason, Seat};
use quadrille_study::link::End;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::phrase::Phrase;
use super::time_control::TimeControl;
use crate::Key;
use crate::positions::Outcome;

/// `now` is the play time, or 0 in a game that keeps no time.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    Created(Box<Setup>),
    Join {
        seat: Seat,
        name: Option<String>,
        key: Key,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        bot: bool,
        /// Where the wait for the first turn begins with it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        now: Option<i64>,
    },
    Rename {
        seat: Seat,
        name: String,
    },
    /// The seat's name is gone, and with it all that it was called before.
    Forget {
        seat: Seat,
    },
    Turn {
        turn: String,
        seat: Seat,
        now: i64,
        /// The network's part of the turn, which its player's clock is not charged.
        #[serde(default, skip_serializing_if = "is_zero")]
        delay_ms: u16,
    },
    Offer(Offer),
    Accept {
        seats: Vec<Seat>,
    },
    Decline {
        seat: Seat,
    },
    /// Goes back to `ply` turns and leaves the clocks as they are.
    Takeback {
        ply: usize,
        now: i64,
    },
    /// A takeback that also takes back what the turns and the ending did to the clocks.
    Undo {
        ply: usize,
        now: i64,
    },
    End {
        winner: Option<Seat>,
        reason: Reason,
        now: i64,
    },
    /// An end by counting that gives places: `out` is the order in which the others would have gone out.
    Count {
        winner: Option<Seat>,
        out: Vec<Seat>,
        now: i64,
    },
    /// A ruling that gives places: `out` is the order of going out, whatever the board says.
    Ruling {
        winner: Option<Seat>,
        out: Vec<Seat>,
        now: i64,
    },
    /// The computer has failed to find a turn, and waits to be asked again.
    Stall {
        now: i64,
    },
    Retry {
        now: i64,
    },
    Rematch {
        id: String,
    },
    Hints {
        hints: bool,
    },
    /// A player has taken the game off the list for watchers.
    Hide,
    Say {
        seat: Seat,
        phrase: Phrase,
    },
}

fn is_zero(number: &u16) -> bool {
    *number == 0
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    pub seats: Vec<Occupant>,
    /// The game's maker, or its room's organiser.
    pub host: Key,
    pub clock: Option<TimeControl>,
    pub hints: bool,
    pub series: Series,
    pub room: Option<RoomLink>,
    /// Whether it counts for ratings, and so has no help and a final result.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    /// Whether its players let it be listed for watchers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shown: bool,
    /// Whether the server brought its players together, who may be strangers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paired: bool,
    /// The play time at which it was made, where that was noted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub now: Option<i64>,
}

impl Setup {
    /// A game without a clock, hints or watchers, which is not rated.
    pub fn new(game: String, seats: Vec<Occupant>, host: Key) -> Setup {
        let series = Series::new(None, seats.len());
        let (hints, rated, shown, paired) = Default::default();
        Setup { game, seats, host, clock: None, hints, series, room: None, rated, shown, paired, now: None }
    }

    /// A game that the server starts at the play time `now`. No token has its host's key.
    pub fn paired(game: String, seats: Vec<Occupant>, clock: Option<TimeControl>, now: i64) -> Setup {
        Setup { clock, paired: true, now: Some(now), ..Setup::new(game, seats, Key::stored("nobody".to_owned())) }
    }

    /// Whether its events need the play time.
    pub fn keeps_time(&self) -> bool {
        self.clock.is_some() || self.paired
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Occupant {
    /// Whoever plays with a token.
    Human {
        key: Key,
        name: Option<String>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        bot: bool,
    },
    Open,
    Engine {
        level: u8,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RoomLink {
    pub id: String,
    pub title: Option<String>,
    pub round: usize,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Series {
    /// This game's place in the series, from 1.
    pub number: u32,
    /// The series' length, if it has one.
    pub games: Option<u32>,
    /// The wins of the players now in each seat.
    pub score: Vec<u32>,
    pub draws: u32,
    /// The id of the game before.
    pub previous: Option<String>,
    /// Whether the game before was called off, so that the seats were not rotated.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub same_seats: bool,
}

impl Series {
    pub fn new(games: Option<u32>, seats: usize) -> Series {
        Series { number: 1, games, score: vec![0; seats], draws: 0, previous: None, same_seats: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum OfferKind {
    Takeback,
    Count,
    Draw,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Offer {
    /// The event that made it, by which it is answered.
    pub version: u32,
    pub kind: OfferKind,
    pub by: Seat,
    /// The number of turns that the game would be left with.
    pub ply: usize,
    /// What a count would end the game with.
    pub outcome: Option<Outcome>,
    /// The seats that have yet to agree.
    pub waiting: Vec<Seat>,
}

/// An offer that came to nothing.
#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct Declined {
    pub kind: OfferKind,
    /// Who made it.
    pub by: Seat,
    /// Who said no. Null where another's turn cancelled it.
    pub seat: Option<Seat>,
}

impl Event {
    /// A turn with no delay to credit.
    pub fn turn(turn: String, seat: Seat, now: i64) -> Event {
        Event::Turn { turn, seat, now, delay_ms: 0 }
    }

    pub fn called_off(now: i64) -> Event {
        Event::End { winner: None, reason: Reason::CalledOff, now }
    }

    /// An end that the board does not show, with any places that it gives.
    pub fn end(End { winner, reason, out }: End, now: i64) -> Event {
        if out.is_empty() { Event::End { winner, reason, now } } else { Event::Count { winner, out, now } }
    }
}
