//! The bodies of the calls that start and change a game.

use quadrille_games::{Level, Seat, quote};
use serde::Deserialize;
use utoipa::ToSchema;

use super::event::{Occupant, Series, Setup};
use super::phrase::Phrase;
use super::refusal::SetupRefusal;
use super::time_control::TimeControl;
use crate::{ApiResult, Code, Key, names, require};

const LONGEST_SERIES: u32 = 120;

#[derive(Default, Deserialize, ToSchema)]
pub struct NewGame {
    pub game: String,
    /// For each seat `me`, `open`, `engine` or `engine:LEVEL`.
    #[schema(example = json!(["me", "open"]))]
    pub seats: Vec<String>,
    /// Of the `me` seats.
    pub name: Option<String>,
    /// One for each seat, or null: a `me` seat's own name, in the place of `name`.
    pub names: Option<Vec<Option<String>>>,
    pub clock: Option<TimeControl>,
    /// The length of a series: a multiple of the number of seats.
    pub games: Option<u32>,
    /// True by default. A rated game has none.
    pub hints: Option<bool>,
    /// Makes it count for ratings. It needs a person's token. Without a clock, each turn has 14 days.
    pub rated: Option<bool>,
    /// Lists it for watchers. Not with an open seat, and only for a person who plays under their own name.
    pub shown: Option<bool>,
}

impl NewGame {
    pub fn setup(self, host: Key) -> ApiResult<Setup> {
        let board = quadrille_games::start(&self.game)?;
        let seats = board.seats();
        require(self.seats.len() == seats, SetupRefusal::Seats { listed: self.seats.len(), seats })?;
        let is_fair = |games: u32| (1..=LONGEST_SERIES).contains(&games) && games.is_multiple_of(seats as u32);
        require(self.games.is_none_or(is_fair), SetupRefusal::Games { seats, most: LONGEST_SERIES })?;
        let name = names::name(self.name.as_deref())?;
        let own_names = self.names.unwrap_or_else(|| vec![None; seats]);
        require(own_names.len() == seats, SetupRefusal::Names { listed: own_names.len(), seats })?;
        let occupant = |(seat, own_name): (&String, Option<String>)| match seat.as_str() {
            "me" => {
                let name = names::name(own_name.as_deref())?.or(name.clone());
                Ok(Occupant::Human { key: host.clone(), name, bot: false })
            }
            "open" => Ok(Occupant::Open),
            "engine" => Ok(Occupant::Engine { level: Level::FULL.number() }),
            _ => {
                let level = seat.strip_prefix("engine:").ok_or(SetupRefusal::UnknownSeat { seat: quote(seat) })?;
                let level = level.parse::<Level>().map_err(|error| Code::BadValue.because(error))?;
                Ok(Occupant::Engine { level: level.number() })
            }
        };
        let occupants = self.seats.iter().zip(own_names).map(occupant).collect::<ApiResult<_>>()?;
        let (rated, shown) = (self.rated == Some(true), self.shown == Some(true));
        require(!shown || self.seats.iter().all(|seat| seat != "open"), SetupRefusal::ShownOpen)?;
        Ok(Setup {
            // Or a lost game could be left for ever.
            clock: self.clock.or(rated.then_some(TimeControl::SLOWEST)).map(TimeControl::checked).transpose()?,
            hints: !rated && self.hints.unwrap_or(true),
            series: Series::new(self.games, seats),
            rated,
            shown,
            ..Setup::new(board.spec(), occupants, host)
        })
    }
}

#[derive(Deserialize, ToSchema)]
pub struct PlayTurn {
    /// The number of turns already played.
    pub ply: usize,
    pub turn: String,
    /// If given, it must be the game's.
    pub version: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
pub struct Say {
    pub phrase: Phrase,
}

#[derive(Deserialize, ToSchema)]
pub struct TakeBack {
    /// The number of turns to keep. By default, those before your latest.
    pub ply: Option<usize>,
    pub version: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
pub struct AtVersion {
    /// If given, it must be the game's.
    pub version: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
pub struct Answer {
    /// The offer's `version`.
    pub offer: u32,
    pub accept: bool,
}

#[derive(Deserialize, ToSchema)]
pub struct Resign {
    /// By default your seat that is to move, or else your first.
    pub seat: Option<Seat>,
    pub version: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
pub struct Rename {
    /// One of your seats.
    pub seat: Seat,
    pub name: String,
}
