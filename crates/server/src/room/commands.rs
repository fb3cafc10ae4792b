//! What may be done to a room. Each command gives the events that follow: none if it has been done already.

use quadrille_api::game::{self, Occupant, RoomLink, Series, Table};
use quadrille_api::names;
use quadrille_games::Seat;
use serde::Deserialize;
use utoipa::ToSchema;

use super::pairing;
use super::refusal::RoomRefusal;
use super::rounds::{Board, MOST_PLAYERS, PlayerId};
use super::state::{AddressMark, Event, Player, Room, Setup};
use crate::error::{ApiError, ApiResult, Code, require};
use crate::secrets::{Key, new_id};
use crate::streams::{Decision, Folded, beginning};

/// Removed players included.
const MOST_JOINS: usize = 256;
const MOST_EVENTS: u32 = 10_000;
/// Lower, so that no player can use up the organiser's.
const MOST_EVENTS_FOR_PLAYERS: u32 = 2_000;

type Events = ApiResult<Vec<Event>>;

/// What is left out stays as it is.
#[derive(Default, Deserialize, ToSchema)]
pub(super) struct PlayerSettings {
    /// Changes in their games too.
    pub name: Option<String>,
    /// False lets a removed player back in.
    pub removed: Option<bool>,
    /// An absent player is not paired, and earns nothing.
    pub absent: Option<bool>,
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
pub(super) struct RoomSettings {
    pub title: Option<String>,
    /// Applies to the games under way too.
    pub hints: Option<bool>,
    /// While it is locked, nobody new can join.
    pub locked: Option<bool>,
    /// While it is finished, the standings do not change. A game that is under way is not counted.
    pub finished: Option<bool>,
}

fn expect_not_removed(player: &Player) -> ApiResult<()> {
    require(!player.removed, Code::PlayerRemoved)
}

impl Room {
    fn expect_unfinished(&self) -> ApiResult<()> {
        require(!self.finished, Code::RoomFinished)
    }

    fn members(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| !player.removed)
    }

    fn expect_place(&self, for_newcomer: bool) -> ApiResult<()> {
        let full = self.members().count() >= MOST_PLAYERS || (for_newcomer && self.players.len() >= MOST_JOINS);
        require(!full, RoomRefusal::Full { most: MOST_PLAYERS })
    }

    fn expect_free(&self, name: &str, but_for: Option<PlayerId>) -> ApiResult<()> {
        let taken = self.listed().any(|player| Some(player.id) != but_for && names::same(&player.name, name));
        require(!taken, RoomRefusal::NameTaken { name: name.to_owned() })
    }

    /// The events that change something, if the room has space for them.
    fn changes(&self, most: u32, events: impl IntoIterator<Item = Option<Event>>) -> Events {
        let events = Vec::from_iter(events.into_iter().flatten());
        require(events.is_empty() || self.version() < most, Code::TooManyEvents)?;
        Ok(events)
    }

    /// `holding` is the key that the request came with. One address may take `most_from_one` places; 0 is no limit.
    pub(super) fn join(
        &self,
        name: &str,
        key: &Key,
        holding: Option<&Key>,
        from: AddressMark,
        most_from_one: usize,
    ) -> Events {
        let mut known = self.players.iter().filter(|player| player.key == *key || Some(&player.key) == holding);
        known.try_for_each(expect_not_removed)?;
        if self.player_of(key).is_some() {
            return Ok(Vec::new());
        }
        self.expect_unfinished()?;
        require(!self.locked, Code::RoomLocked)?;
        let event = self.enter(name, key, Some(from))?;
        let taken = self.members().filter(|player| player.from == Some(from)).count();
        require(most_from_one == 0 || taken < most_from_one, RoomRefusal::AddressFull { most: most_from_one })?;
        Ok(vec![event])
    }

    fn enter(&self, name: &str, key: &Key, from: Option<AddressMark>) -> ApiResult<Event> {
        self.expect_place(true)?;
        self.expect_free(name, None)?;
        Ok(Event::Join { name: name.to_owned(), key: key.clone(), from })
    }

    /// Enters all of these players, or none.
    pub(super) fn enter_roster(&self, roster: &[(&String, Key)]) -> Events {
        let (mut room, mut events) = (self.clone(), Vec::new());
        for (name, key) in roster.iter().filter(|(_, key)| self.player_of(key).is_none()) {
            self.expect_unfinished()?;
            let event = room.enter(name, key, None)?;
            room.apply(event.clone()).map_err(ApiError::internal)?;
            events.push(event);
        }
        Ok(events)
    }

    pub(super) fn change_player(&self, player: PlayerId, change: &PlayerSettings) -> Events {
        let name = change.name.as_deref().map(names::required_name).transpose()?;
        let before = self.player(player)?;
        let name = name.filter(|name| *name != before.name);
        let removed = change.removed.filter(|&removed| removed != before.removed);
        let absent = change.absent.filter(|&absent| absent != before.absent);
        if removed.is_some() || absent.is_some() {
            self.expect_unfinished()?;
        }
        if removed == Some(false) {
            self.expect_place(false)?;
        }
        if name.is_some() || removed == Some(false) {
            self.expect_free(name.as_ref().unwrap_or(&before.name), Some(player))?;
        }
        let events = [
            name.map(|name| Event::Rename { player, name }),
            removed.map(|removed| if removed { Event::Remove { player } } else { Event::Restore { player } }),
            absent.map(|absent| Event::Absence { player, absent }),
        ];
        self.changes(MOST_EVENTS, events)
    }

    /// A player's own word that they have left, or are back.
    pub(super) fn report_absence(&self, player: PlayerId, absent: bool) -> Events {
        expect_not_removed(self.player(player)?)?;
        let events =
            self.change_player(player, &PlayerSettings { absent: Some(absent), ..PlayerSettings::default() })?;
        self.changes(MOST_EVENTS_FOR_PLAYERS, events.into_iter().map(Some))
    }

    /// For a room [with its results](Room::with_results).
    pub(super) fn configure(&self, change: &RoomSettings) -> Events {
        let title =
            if change.title.is_some() { names::title(change.title.as_deref())? } else { self.setup.title.clone() };
        let hints = change.hints.unwrap_or(self.setup.hints);
        let results = self.latest_games().iter().filter(|board| board.over);
        let finish = Event::Finish { winners: results.map(|board| (board.id.clone(), board.winner)).collect() };
        let events = [
            (title != self.setup.title || hints != self.setup.hints).then_some(Event::Settings { title, hints }),
            change.locked.filter(|&locked| locked != self.locked).map(|locked| Event::Lock { locked }),
            (change.finished == Some(!self.finished)).then_some(if self.finished { Event::Reopen } else { finish }),
        ];
        self.changes(MOST_EVENTS, events)
    }

    /// For a room [with its results](Room::with_results).
    pub(super) fn rule(&self, game: &str, winner: Option<Seat>) -> Events {
        let board = self.board(game)?;
        let winner = winner.map(|seat| board.players[seat.index()]);
        if board.over && board.winner == winner {
            return Ok(Vec::new());
        }
        self.expect_unfinished()?;
        self.changes(MOST_EVENTS, [Some(Event::Ruling { game: game.to_owned(), winner })])
    }

    /// For a room [with its results](Room::with_results).
    pub(super) fn start_round(&self, number: usize) -> ApiResult<Decision<Event>> {
        if (1..=self.rounds.len()).contains(&number) {
            return Ok(Vec::new().into());
        }
        self.expect_unfinished()?;
        let next = self.rounds.len() + 1;
        require(number == next, RoomRefusal::WrongRound { next, asked: number })?;
        require(self.rounds.last().is_none_or(|round| round.over), Code::RoundNotOver)?;
        let mut byes = self.present();
        require(byes.len() >= 2, Code::TooFewPlayers)?;
        require(self.has_more_rounds(), Code::NoMoreRounds)?;
        let pairs = pairing::pair(self.setup.system, &byes, &self.rounds, &self.setup.id);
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
    pub(super) fn corrections(&self, table: &Table, now: i64) -> ApiResult<Vec<game::Event>> {
        let Board { players, winner, ruled, .. } = *self.board(&table.id)?;
        let players = players.map(|player| &self.players[player - 1]);
        let mut events = Vec::new();
        for ((seat, occupant), player) in table.seats().zip(players) {
            if !matches!(occupant, Occupant::Human { name: Some(name), .. } if *name == player.name) {
                events.push(game::Event::Rename { seat, name: player.name.clone() });
            }
        }
        let under_way = !table.status().over;
        if ruled || (under_way && players.iter().any(|player| player.removed)) {
            let wins = |player: &&Player| if ruled { winner == Some(player.id) } else { !player.removed };
            let seat = players.iter().position(wins).map(Seat::from_index);
            events.extend(table.rule(&self.setup.organiser, seat, now)?);
        } else if under_way && table.setup.hints != self.setup.hints {
            events.push(game::Event::Hints { hints: self.setup.hints });
        }
        Ok(events)
    }
}
