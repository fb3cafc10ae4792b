//! A room's events, whose JSON is part of the database's format, and what they fold into.

use std::sync::Arc;

use quadrille_api::game::{Table, TimeControl};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::pairing;
use super::refusal::RoomRefusal;
use super::rounds::{Board, PlayerId, Round, System};
use crate::error::{ApiResult, Refusal};
use crate::secrets::Key;
use crate::storage::Agenda;
use crate::streams::{Folded, Live, ROOM_PREFIX, room_stream};

const MOST_ROUNDS: usize = 128;

/// Tells the addresses of one room's players apart, and is too short to give one away.
pub(super) type AddressMark = u16;

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Event {
    Created(Setup),
    Join { name: String, key: Key, from: Option<AddressMark> },
    Rename { player: PlayerId, name: String },
    Remove { player: PlayerId },
    Restore { player: PlayerId },
    Absence { player: PlayerId, absent: bool },
    Settings { title: Option<String>, hints: bool },
    Lock { locked: bool },
    Round { games: Vec<(String, [PlayerId; 2])>, byes: Vec<PlayerId>, winners_before: Vec<Option<PlayerId>> },
    Ruling { game: String, winner: Option<PlayerId> },
    Finish { winners: Vec<(String, Option<PlayerId>)> },
    Reopen,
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
    /// Not paired for now.
    pub absent: bool,
    #[serde(skip)]
    pub key: Key,
    /// None for those whom the organiser entered.
    #[serde(skip)]
    pub from: Option<AddressMark>,
}

#[derive(Clone)]
pub(crate) struct Room {
    /// With today's title and hints.
    pub setup: Setup,
    pub players: Vec<Player>,
    /// Until the room is finished, the last one lacks the results that [`Room::with_results`] adds.
    pub rounds: Vec<Round>,
    pub locked: bool,
    pub finished: bool,
    version: u32,
}

impl Room {
    pub fn code(&self) -> &str {
        self.setup.id.split('-').next().unwrap_or_default()
    }

    pub fn latest_games(&self) -> &[Board] {
        self.rounds.last().map_or(&[], |round| &round.games)
    }

    /// The room with the results so far of its latest round, given that round's games.
    pub fn with_results(&self, games: &[Arc<Live<Table>>]) -> Room {
        let results = self.latest_games().iter().zip(games).map(|(board, game)| {
            let status = game.state().status();
            status.over.then(|| status.winner.map(|seat| board.players[seat.index()]))
        });
        let mut room = self.clone();
        if let Some(round) = room.rounds.last_mut().filter(|_| !self.finished) {
            round.settle(results);
        }
        room
    }

    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.rounds.iter().flat_map(|round| &round.games)
    }

    pub fn board(&self, game: &str) -> ApiResult<&Board> {
        self.boards().find(|board| board.id == game).ok_or_else(|| Refusal::NoSuchGame.into())
    }

    /// Those who would be paired now.
    pub fn present(&self) -> Vec<PlayerId> {
        self.players.iter().filter(|player| !player.removed && !player.absent).map(|player| player.id).collect()
    }

    /// Those in the standings. Whoever has had a game stays there, since others' results rest on it.
    pub fn listed(&self) -> impl Iterator<Item = &Player> {
        self.players
            .iter()
            .filter(|player| !player.removed || self.boards().any(|board| board.players.contains(&player.id)))
    }

    pub fn player(&self, id: PlayerId) -> ApiResult<&Player> {
        self.players.get(id.wrapping_sub(1)).ok_or_else(|| RoomRefusal::NoSuchPlayer.into())
    }

    pub fn player_of(&self, key: &Key) -> Option<PlayerId> {
        self.players.iter().find(|player| player.key == *key).map(|player| player.id)
    }

    pub fn has_more_rounds(&self) -> bool {
        !self.finished
            && self.rounds.len() < MOST_ROUNDS
            && pairing::has_more(self.setup.system, &self.present(), &self.rounds)
    }

    /// Gives one game its result.
    fn record(&mut self, game: &str, winner: Option<PlayerId>) -> Result<&mut Board, String> {
        let found = self
            .rounds
            .iter_mut()
            .find_map(|round| Some((round.games.iter().position(|board| board.id == game)?, round)));
        let (index, round) = found.ok_or_else(|| format!("there is no game {game}"))?;
        (round.games[index].over, round.games[index].winner) = (true, winner);
        round.over = round.games.iter().all(|board| board.over);
        Ok(&mut round.games[index])
    }

    fn player_mut(&mut self, id: PlayerId) -> Result<&mut Player, String> {
        self.players.get_mut(id.wrapping_sub(1)).ok_or_else(|| format!("there is no player {id}"))
    }
}

impl Folded for Room {
    type Event = Event;
    const MISSING: Refusal = Refusal::NoSuchRoom;
    const PREFIX: &'static str = ROOM_PREFIX;

    fn begin(_: &str, event: Event, _: i64) -> Result<Room, String> {
        let Event::Created(setup) = event else { return Err("the first event creates no room".to_owned()) };
        Ok(Room { setup, players: Vec::new(), rounds: Vec::new(), locked: false, finished: false, version: 1 })
    }

    fn apply(&mut self, event: Event) -> Result<(), String> {
        self.version += 1;
        match event {
            Event::Created(_) => return Err("the room is created twice".to_owned()),
            Event::Join { name, key, from } => {
                self.players.push(Player { id: self.players.len() + 1, name, removed: false, absent: false, key, from })
            }
            Event::Rename { player, name } => self.player_mut(player)?.name = name,
            Event::Remove { player } => self.player_mut(player)?.removed = true,
            Event::Restore { player } => self.player_mut(player)?.removed = false,
            Event::Absence { player, absent } => self.player_mut(player)?.absent = absent,
            Event::Lock { locked } => self.locked = locked,
            Event::Settings { title, hints } => (self.setup.title, self.setup.hints) = (title, hints),
            Event::Round { games, byes, winners_before } => {
                if let Some(round) = self.rounds.last_mut() {
                    round.settle(winners_before.into_iter().map(Some));
                }
                let games = games.into_iter().map(|(id, players)| Board { id, players, ..Board::default() });
                self.rounds.push(Round { over: false, byes, games: games.collect(), joined: self.players.len() });
            }
            Event::Ruling { game, winner } => self.record(&game, winner)?.ruled = true,
            Event::Finish { winners } => {
                for (game, winner) in winners {
                    self.record(&game, winner)?;
                }
                self.finished = true;
            }
            Event::Reopen => self.finished = false,
        }
        Ok(())
    }

    fn version(&self) -> u32 {
        self.version
    }

    fn agenda(&self) -> Agenda {
        Agenda { room: Some(room_stream(&self.setup.id)), ..Agenda::default() }
    }
}
