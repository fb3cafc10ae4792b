//! Between a room and its games on screens: how they begin, what it reads from them, and how they follow it.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use quadrille_api::game::{self, Occupant, RoomLink, Table};
use quadrille_games::{Reason, Seat, Status};

use super::event::{Event, Setup};
use super::rounds::{Board, Places, ranked, sole_first};
use super::state::{Player, Room};
use crate::error::{ApiError, ApiResult, Refusal, require};
use crate::streams::{Decision, Folded, Live, beginning};

impl Room {
    /// The room with what these of its games say: their results, and whether they have begun.
    pub fn with_results(&self, games: &[Arc<Live<Table>>]) -> Room {
        let mut room = self.clone();
        let Some(round) = room.rounds.last_mut().filter(|_| !self.finished) else { return room };
        let tables = Vec::from_iter(games.iter().map(|game| game.state()));
        for board in round.games.iter_mut().filter(|board| board.is_on_screens()) {
            let fits = |table: &&Arc<Table>| table.id == board.id && table.board.seats() == board.players.len();
            let Some(table) = tables.iter().find(fits) else { continue };
            board.settle(result(table));
            (board.unrecorded, board.unbegun) = (board.over, table.plies.len() < board.players.len());
        }
        round.recount();
        room
    }

    /// These events, with a new game for each board that they put on screens for the first time.
    pub(super) fn with_new_games(&self, events: Vec<Event>, now: Option<i64>) -> ApiResult<Decision<Event>> {
        let mut next = self.clone();
        events.iter().try_for_each(|event| next.apply(event.clone())).map_err(ApiError::internal)?;
        let begun = BTreeSet::from_iter(self.latest_games().iter().filter(|it| it.has_game).map(|it| &it.id));
        let new = next.open_games().filter(|board| board.has_game && !begun.contains(&board.id));
        let created = new.map(|board| beginning::<Table>(&board.id, next.new_game(board, next.rounds.len(), now)));
        Ok(Decision { beginning: created.collect::<ApiResult<_>>()?, events })
    }

    fn new_game(&self, board: &Board, round: usize, now: Option<i64>) -> game::Event {
        let Setup { id, organiser, title, clock, hints, .. } = self.setup.clone();
        let players = self.players_at(board).into_iter().cloned();
        let seats = players.map(|Player { key, name, bot, .. }| Occupant::Human { key, name: Some(name), bot });
        game::Event::Created(Box::new(game::Setup {
            clock: clock.filter(|_| !board.paper),
            hints,
            room: Some(RoomLink { id, title, round }),
            now,
            ..game::Setup::new(self.spec_of(board).to_owned(), seats.collect(), organiser)
        }))
    }

    /// A game on paper, of which only the players and the result are known.
    pub(super) fn paper_game(&self, board: &Board, round: usize) -> ApiResult<Table> {
        let mut table = Table::begin(&board.id, self.new_game(board, round, None), self.created_ms)?;
        board.places.iter().try_for_each(|places| table.apply(ruling(places, 0)))?;
        Ok(table)
    }

    /// The events that bring one of the room's games into line with it.
    pub(super) fn corrections(&self, table: &Table, now: i64) -> ApiResult<Vec<game::Event>> {
        let board = self.board(&table.id)?;
        let is_ours = table.setup.room.as_ref().is_some_and(|room| room.id == self.setup.id);
        require(is_ours && table.board.seats() == board.players.len(), Refusal::NoSuchGame)?;
        let players = self.players_at(board);
        let mut events = Vec::new();
        for ((seat, occupant), player) in table.seats().zip(&players) {
            let (key, name) = (player.key.clone(), player.name.clone());
            match occupant {
                Occupant::Human { key: held, .. } if *held != key => {
                    events.push(game::Event::Join { seat, name: Some(name), key, bot: player.bot, now: None });
                }
                Occupant::Human { name: Some(known), .. } if *known == name => {}
                _ => events.push(game::Event::Rename { seat, name }),
            }
        }
        let under_way = !table.status().over;
        if board.paper || board.called_off {
            events.extend(under_way.then_some(game::Event::called_off(now)));
        } else if let Some(places) = board.places.as_ref().filter(|_| board.ruled) {
            events.extend((!shows(table, places)).then(|| ruling(places, now)));
        } else if table.is_called_off() {
            // It is back from paper, and goes on from where it was.
            events.push(game::Event::Undo { ply: table.plies.len(), now });
        } else if under_way {
            let hints = self.setup.hints;
            events.extend((table.setup.hints != hints).then_some(game::Event::Hints { hints }));
            events.extend(forfeits(table, |seat| players[seat.index()].removed, now));
        }
        Ok(events)
    }
}

fn result(table: &Table) -> Option<Places> {
    let status = table.status();
    (status.over && !table.is_called_off()).then(|| places(&status, table.board.seats(), |_| false))
}

/// The winner is first. At a larger table those who are still in follow by score, and then the others, the last out first.
fn places(status: &Status, seats: usize, forfeits: impl Fn(Seat) -> bool) -> Places {
    let standing = |seat: Seat| {
        let out = status.out.iter().flatten().rev().position(|&other| other == seat);
        let score = status.score.as_ref().map(|score| Reverse(score[seat.index()]));
        (status.winner != Some(seat), out.filter(|_| seats > 2), forfeits(seat), score.filter(|_| seats > 2))
    };
    ranked(&Vec::from_iter((0..seats).map(Seat::from_index).map(standing)))
}

/// As much of some places as a game can show: the winner, and the order of going out up to the first tie.
fn ending(places: &[usize]) -> (Option<Seat>, Vec<Seat>) {
    let holder = |place: usize| {
        let seat = places.iter().position(|&other| other == place);
        seat.filter(|_| seat == places.iter().rposition(|&other| other == place)).map(Seat::from_index)
    };
    (sole_first(places).map(Seat::from_index), (2..=places.len()).rev().map_while(holder).collect())
}

fn ruling(places: &[usize], now: i64) -> game::Event {
    match ending(places) {
        (winner, out) if places.len() > 2 => game::Event::Ruling { winner, out, now },
        (winner, _) => game::Event::End { winner, reason: Reason::Ruling, now },
    }
}

fn shows(table: &Table, places: &Places) -> bool {
    let (winner, out) = ending(places);
    let ruled = table.ending.as_ref().filter(|ending| ending.reason == Reason::Ruling);
    result(table).as_ref() == Some(places) || ruled.is_some_and(|ending| (ending.winner, &ending.out) == (winner, &out))
}

/// The seats of removed players leave the game, or end it where it cannot go on without them.
fn forfeits(table: &Table, is_removed: impl Fn(Seat) -> bool, now: i64) -> Vec<game::Event> {
    let (mut game, mut events) = (table.board.clone(), Vec::new());
    while let Some(seat) = game.still_playing().find(|&seat| is_removed(seat)).filter(|_| !game.status().over) {
        match game.leaving_turn(seat).filter(|turn| game.play(turn).is_ok()) {
            Some(turn) => events.push(game::Event::turn(turn, seat, now)),
            None => {
                events.push(ruling(&places(&game.status(), game.seats(), &is_removed), now));
                break;
            }
        }
    }
    events
}
