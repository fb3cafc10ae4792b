//! As much of the API's games, challenges and rooms as a bot needs.

use std::time::Duration;

use quadrille_arena::Clock;
use quadrille_games::{Game, Reason, Seat, Status};
use serde::Deserialize;

use crate::failure::{Failure, Outcome};
use crate::output::printable;

#[derive(Deserialize)]
pub struct GameView {
    pub id: String,
    game: String,
    pub version: u32,
    pub turns: Vec<String>,
    pub status: Status,
    seats: Vec<SeatView>,
    yours: Vec<Seat>,
    pub clock: Option<ClockView>,
    pub offer: Option<Offer>,
    pub series: Series,
    pub rematch: Option<String>,
    pub in_room: bool,
    pub rated: bool,
    /// Whether it is played at one sitting.
    pub live: bool,
}

#[derive(Deserialize)]
struct SeatView {
    kind: String,
    name: Option<String>,
    level: Option<u8>,
}

#[derive(Deserialize)]
pub struct ClockView {
    #[serde(flatten)]
    pub control: Control,
    pub remaining_ms: Vec<u64>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Control {
    initial_ms: u64,
    increment_ms: u64,
    per_turn_ms: Option<u64>,
}

impl Control {
    pub fn at_first(self) -> u64 {
        self.per_turn_ms.unwrap_or(self.initial_ms)
    }

    /// The longest that a turn may be thought about.
    pub fn share(self, left_ms: u64, round_trip: Duration) -> Duration {
        // Hearing of the opponent's turn and delivering one's own take a round trip each.
        let (left, lag) = (Duration::from_millis(left_ms), 2 * round_trip);
        match self.per_turn_ms {
            // Nothing is saved for later turns, but a program that fails must have time to start again.
            Some(_) => (left / 2).saturating_sub(lag).max(Duration::from_millis(1)),
            None => Clock::remote_share(left, Duration::from_millis(self.increment_ms), lag),
        }
    }
}

#[derive(Deserialize)]
pub struct Challenge {
    pub id: String,
    pub game: String,
    pub clock: Option<Control>,
    pub by: Someone,
    pub to: Option<Someone>,
    /// Whether its maker will play a program.
    pub bots: bool,
    pub live: bool,
}

#[derive(Deserialize)]
pub struct Someone {
    pub id: String,
}

#[derive(Deserialize)]
pub struct Offer {
    pub version: u32,
    pub kind: String,
    pub waiting: Vec<Seat>,
}

#[derive(Deserialize)]
pub struct Series {
    games: Option<u32>,
    over: bool,
    pub previous: Option<String>,
}

/// Only a server of another release has rules that differ from ours.
pub fn board(spec: &str, turns: &[String]) -> Outcome<Game> {
    let unknown = |why: String| Failure::input(format!("this release cannot follow the server's game: {why}"));
    let mut game = quadrille_games::start(spec).map_err(|error| unknown(error.to_string()))?;
    turns.iter().try_for_each(|turn| game.play(turn)).map_err(|error| unknown(error.to_string()))?;
    Ok(game)
}

impl GameView {
    pub fn board(&self) -> Outcome<Game> {
        board(&self.game, &self.turns)
    }

    pub fn own_seat(&self) -> Outcome<Seat> {
        self.yours.first().copied().ok_or_else(|| Failure::input("the bot's seat is somebody else's now"))
    }

    pub fn series_goes_on(&self) -> bool {
        self.series.games.is_some() && !self.series.over && self.status.reason != Some(Reason::CalledOff)
    }

    pub fn opponents(&self) -> String {
        let others = self.seats.iter().enumerate().filter(|&(index, _)| !self.yours.contains(&Seat::from_index(index)));
        let names = others.map(|(index, seat)| match (&seat.name, seat.level) {
            (Some(name), _) => printable(name),
            (_, Some(level)) => format!("Quadrille level {level}"),
            _ if seat.kind == "open" => format!("whoever takes seat {}", index + 1),
            _ => format!("seat {}", index + 1),
        });
        Vec::from_iter(names).join(" and ")
    }

    /// How it stands for the bot.
    pub fn result(&self) -> String {
        let Some(reason) = self.status.reason else { return "left unfinished".to_owned() };
        match self.status.winner {
            _ if reason == Reason::CalledOff => "called off".to_owned(),
            Some(seat) if self.yours.contains(&seat) => format!("won ({reason})"),
            Some(_) => format!("lost ({reason})"),
            None => format!("drawn ({reason})"),
        }
    }
}

#[derive(Deserialize)]
pub struct RoomView {
    pub id: String,
    pub game: String,
    system: String,
    pub finished: bool,
    more_rounds: bool,
    players: Vec<Player>,
    rounds: Vec<Round>,
    pub standings: Vec<Standing>,
}

#[derive(Deserialize)]
pub struct Player {
    id: usize,
    pub removed: bool,
    pub absent: bool,
}

#[derive(Deserialize)]
struct Round {
    over: bool,
    games: Vec<Pairing>,
}

#[derive(Deserialize)]
pub struct Pairing {
    pub id: String,
    players: Vec<usize>,
    pub paper: bool,
    over: bool,
}

#[derive(Deserialize)]
pub struct Standing {
    pub player: usize,
    pub rank: usize,
    pub points: f64,
}

impl RoomView {
    pub fn player(&self, id: usize) -> Option<&Player> {
        self.players.iter().find(|player| player.id == id)
    }

    pub fn is_arena(&self) -> bool {
        self.system == "arena"
    }

    /// The game that a player has to play now.
    pub fn game_of(&self, player: usize) -> Option<&Pairing> {
        let games = &self.rounds.last().filter(|_| !self.finished)?.games;
        games.iter().find(|game| !game.over && game.players.contains(&player))
    }

    /// Whether a round robin has been played out. Whoever is absent may come back for more.
    pub fn all_have_met(&self) -> bool {
        self.system.ends_with("round-robin")
            && self.rounds.last().is_some_and(|round| round.over && !self.more_rounds)
            && self.players.iter().all(|player| player.removed || !player.absent)
    }
}
