//! A room's events, whose JSON is part of the database's format, and what they fold into.

use quadrille_games::Seat;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::pairing::{self, System};
use crate::error::{ApiError, ApiResult};
use crate::game::{self, Occupant, RoomLink, Series, Table, TimeControl};
use crate::secrets::{Key, new_id};
use crate::storage::Agenda;
use crate::streams::{Decision, Folded, beginning};

const MOST_PLAYERS: usize = 64;
/// Removed players included.
const MOST_JOINS: usize = 256;
const MOST_ROUNDS: usize = 128;
const MOST_EVENTS: u32 = 2_000;

/// Counted from 1, in order of joining.
pub(super) type PlayerId = usize;

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Event {
    Created(Setup),
    Join { name: String, key: Key },
    Rename { player: PlayerId, name: String },
    Remove { player: PlayerId },
    Settings { title: Option<String>, hints: bool },
    Round { games: Vec<(String, [PlayerId; 2])>, byes: Vec<PlayerId>, winners_before: Vec<Option<PlayerId>> },
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub id: String,
    pub organiser: Key,
    pub title: Option<String>,
    pub game: String,
    pub system: System,
    pub clock: Option<TimeControl>,
    pub hints: bool,
}

#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct Player {
    pub id: usize,
    pub name: String,
    pub removed: bool,
    #[serde(skip)]
    pub key: Key,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Round {
    pub over: bool,
    /// The players without a game.
    pub byes: Vec<usize>,
    pub games: Vec<Board>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Board {
    pub id: String,
    /// In seat order.
    pub players: [usize; 2],
    pub over: bool,
    /// A player's id; null during play and in a draw.
    pub winner: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct Room {
    /// With today's title and hints.
    pub setup: Setup,
    pub players: Vec<Player>,
    /// The last one shows no results until [`Room::with_results`] adds them.
    pub rounds: Vec<Round>,
    version: u32,
}

impl Round {
    fn settle(&mut self, results: impl Iterator<Item = Option<Option<PlayerId>>>) {
        for (board, result) in self.games.iter_mut().zip(results) {
            (board.over, board.winner) = (result.is_some(), result.flatten());
        }
        self.over = self.games.iter().all(|board| board.over);
    }
}

impl Room {
    pub fn code(&self) -> &str {
        self.setup.id.split('-').next().unwrap_or_default()
    }

    pub fn latest_games(&self) -> &[Board] {
        self.rounds.last().map_or(&[], |round| &round.games)
    }

    /// The room with the results so far of its latest round, given that round's games.
    pub fn with_results<'table>(&self, tables: impl Iterator<Item = &'table Table>) -> Room {
        let results = self.latest_games().iter().zip(tables).map(|(board, table)| {
            let status = table.status();
            status.over.then(|| status.winner.map(|seat| board.players[seat.index()]))
        });
        let mut room = self.clone();
        if let Some(round) = room.rounds.last_mut() {
            round.settle(results);
        }
        room
    }

    pub fn present(&self) -> Vec<PlayerId> {
        self.players.iter().filter(|player| !player.removed).map(|player| player.id).collect()
    }

    pub fn player(&self, id: PlayerId) -> ApiResult<&Player> {
        self.players.get(id.wrapping_sub(1)).ok_or_else(|| ApiError::not_found("player"))
    }

    pub fn player_of(&self, key: &Key) -> Option<PlayerId> {
        self.players.iter().find(|player| player.key == *key).map(|player| player.id)
    }

    pub fn has_more_rounds(&self) -> bool {
        self.rounds.len() < MOST_ROUNDS && pairing::has_more(self.setup.system, &self.present(), &self.rounds)
    }

    fn expect_free(&self, name: &str, but_for: Option<PlayerId>) -> ApiResult<()> {
        let mut others = self.players.iter().filter(|player| !player.removed && Some(player.id) != but_for);
        if others.any(|player| player.name.to_lowercase() == name.to_lowercase()) {
            return Err(ApiError::conflict("name-taken", "somebody in the room has that name"));
        }
        Ok(())
    }

    /// One event, if it changes anything and the room has space for it.
    fn change(&self, changes: bool, event: Event) -> ApiResult<Vec<Event>> {
        if changes && self.version >= MOST_EVENTS {
            return Err(ApiError::conflict("too-many-events", "this room has been changed too often"));
        }
        Ok(Vec::from_iter(changes.then_some(event)))
    }

    pub fn join(&self, name: &str, key: &Key) -> ApiResult<Vec<Event>> {
        if self.player_of(key).is_some() {
            return Ok(Vec::new());
        }
        if self.present().len() >= MOST_PLAYERS || self.players.len() >= MOST_JOINS {
            return Err(ApiError::conflict("room-full", format_args!("a room holds at most {MOST_PLAYERS} players")));
        }
        self.expect_free(name, None)?;
        Ok(vec![Event::Join { name: name.to_owned(), key: key.clone() }])
    }

    pub fn rename(&self, player: PlayerId, name: &str) -> ApiResult<Vec<Event>> {
        let changes = self.player(player)?.name != name;
        self.expect_free(name, Some(player))?;
        self.change(changes, Event::Rename { player, name: name.to_owned() })
    }

    pub fn remove(&self, player: PlayerId) -> ApiResult<Vec<Event>> {
        Ok(Vec::from_iter((!self.player(player)?.removed).then_some(Event::Remove { player })))
    }

    pub fn configure(&self, title: Option<Option<String>>, hints: Option<bool>) -> ApiResult<Vec<Event>> {
        let (title, hints) = (title.unwrap_or_else(|| self.setup.title.clone()), hints.unwrap_or(self.setup.hints));
        self.change(title != self.setup.title || hints != self.setup.hints, Event::Settings { title, hints })
    }

    /// For a room [with its results](Room::with_results).
    pub fn start_round(&self, number: usize) -> ApiResult<Decision<Event>> {
        if (1..=self.rounds.len()).contains(&number) {
            return Ok(Vec::new().into());
        }
        if number != self.rounds.len() + 1 {
            return Err(ApiError::bad_value(format!("the next round is {}, not {number}", self.rounds.len() + 1)));
        }
        if self.rounds.last().is_some_and(|round| !round.over) {
            return Err(ApiError::conflict("round-not-over", "finish or settle every game of this round first"));
        }
        let mut byes = self.present();
        if byes.len() < 2 {
            return Err(ApiError::conflict("too-few-players", "a round needs at least two players"));
        }
        if !self.has_more_rounds() {
            return Err(ApiError::conflict("no-more-rounds", "every round has been played"));
        }
        let pairs = pairing::pair(self.setup.system, &byes, &self.rounds);
        byes.retain(|player| !pairs.as_flattened().contains(player));
        let games: Vec<_> = pairs.into_iter().map(|players| (new_id(), players)).collect();
        let created = games.iter().map(|(id, players)| beginning::<Table>(id, self.new_game(*players, number)));
        let beginning = created.collect::<ApiResult<_>>()?;
        let winners_before = self.latest_games().iter().map(|board| board.winner).collect();
        Ok(Decision { events: vec![Event::Round { games, byes, winners_before }], beginning })
    }

    fn new_game(&self, players: [PlayerId; 2], round: usize) -> game::Event {
        let Setup { id, organiser, title, game, clock, hints, .. } = self.setup.clone();
        let players = players.map(|player| self.players[player - 1].clone());
        game::Event::Created(Box::new(game::Setup {
            game,
            seats: players.map(|Player { key, name, .. }| Occupant::Human { key, name: Some(name) }).into(),
            host: organiser,
            clock,
            hints,
            series: Series::new(None, 2),
            room: Some(RoomLink { id, title, round }),
        }))
    }

    /// The events that bring one of the room's games into line with it.
    pub fn corrections(&self, board: &Board, table: &Table, now: i64) -> Vec<game::Event> {
        let players = board.players.map(|player| &self.players[player - 1]);
        let mut events = Vec::new();
        for ((seat, occupant), player) in table.seats().zip(players) {
            if !matches!(occupant, Occupant::Human { name: Some(name), .. } if *name == player.name) {
                events.push(game::Event::Rename { seat, name: player.name.clone() });
            }
        }
        if table.status().over {
            return events;
        }
        if players.iter().any(|player| player.removed) {
            let winner = players.iter().position(|player| !player.removed).map(Seat::from_index);
            events.push(game::Event::End { winner, reason: quadrille_games::Reason::Ruling, now });
        } else if table.setup.hints != self.setup.hints {
            events.push(game::Event::Hints { hints: self.setup.hints });
        }
        events
    }

    fn player_mut(&mut self, id: PlayerId) -> Result<&mut Player, String> {
        self.players.get_mut(id.wrapping_sub(1)).ok_or_else(|| format!("there is no player {id}"))
    }
}

impl Folded for Room {
    type Event = Event;
    const NOUN: &'static str = "room";

    fn begin(_: &str, event: Event, _: i64) -> Result<Room, String> {
        let Event::Created(setup) = event else { return Err("the first event creates no room".to_owned()) };
        Ok(Room { setup, players: Vec::new(), rounds: Vec::new(), version: 1 })
    }

    fn apply(&mut self, event: Event) -> Result<(), String> {
        self.version += 1;
        match event {
            Event::Created(_) => return Err("the room is created twice".to_owned()),
            Event::Join { name, key } => {
                self.players.push(Player { id: self.players.len() + 1, name, removed: false, key })
            }
            Event::Rename { player, name } => self.player_mut(player)?.name = name,
            Event::Remove { player } => self.player_mut(player)?.removed = true,
            Event::Settings { title, hints } => (self.setup.title, self.setup.hints) = (title, hints),
            Event::Round { games, byes, winners_before } => {
                if let Some(round) = self.rounds.last_mut() {
                    round.settle(winners_before.into_iter().map(Some));
                }
                let games = games.into_iter().map(|(id, players)| Board { id, players, over: false, winner: None });
                self.rounds.push(Round { over: false, byes, games: games.collect() });
            }
        }
        Ok(())
    }

    fn version(&self) -> u32 {
        self.version
    }

    fn agenda(&self) -> Agenda {
        Agenda { room: Some(super::stream_of(&self.setup.id)), ..Agenda::default() }
    }
}
