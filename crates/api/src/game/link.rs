//! Play by link: each device keeps the whole game, and a link brings another's up to date.

use quadrille_games::{Reason, Seat};
use quadrille_study::link::{End, Link, Player};
use serde::Deserialize;

use super::event::{Event, Occupant, Series};
use super::play::Events;
use super::refusal::{GameRefusal, LinkRefusal, SetupRefusal};
use super::requests::NewGame;
use super::table::Table;
use crate::{ApiResult, Code, Key, names, require};

const LONGEST_SERIES: u32 = 1_000_000;

#[derive(Deserialize)]
pub struct Follow {
    link: Link<Series>,
    /// Of the seat that a new device takes.
    name: Option<String>,
    /// Whether the link counts even where it changes what this device knows, or acts for it.
    #[serde(default)]
    pub trust: bool,
}

impl NewGame {
    /// The first event of a game that a device keeps. Its open seats are played by link.
    pub fn on_device(self) -> ApiResult<Event> {
        let mut setup = self.setup(Key::here())?;
        require(!setup.rated, SetupRefusal::RatedOffline)?;
        for seat in setup.seats.iter_mut().filter(|seat| matches!(seat, Occupant::Open)) {
            require(setup.clock.is_none(), SetupRefusal::ClockByLink)?;
            *seat = Occupant::Human { key: Key::away(), name: None, bot: false };
        }
        Ok(Event::Created(Box::new(setup)))
    }
}

impl Follow {
    /// The first event of the link's game, for a device that takes the link's seat.
    pub fn created(&self) -> ApiResult<Event> {
        let link = &self.link;
        let seats =
            link.players.iter().map(|player| player.level.map_or("me".into(), |level| format!("engine:{level}")));
        let games = link.series.as_ref().and_then(|series| series.games);
        let game = NewGame { game: link.game.clone(), seats: seats.collect(), games, ..NewGame::default() };
        let mut setup = game.setup(Key::here())?;
        let is_person = link.players.get(link.seat.index()).is_some_and(|player| player.level.is_none());
        require(is_person, LinkRefusal::Seat { seat: link.seat.index() + 1 })?;
        for (index, player) in link.players.iter().enumerate().filter(|(_, player)| player.level.is_none()) {
            let name = names::name(player.name.as_deref())?;
            setup.seats[index] = if index == link.seat.index() {
                Occupant::Human { key: Key::here(), name: names::name(self.name.as_deref())?.or(name), bot: false }
            } else {
                Occupant::Human { key: Key::away(), name, bot: false }
            };
        }
        if let Some(series) = &link.series {
            let mut counts = series.score.iter().chain([&series.number, &series.draws]);
            let fits = series.score.len() == link.players.len() && counts.all(|&count| count <= LONGEST_SERIES);
            require(fits, LinkRefusal::Series)?;
            setup.series = series.clone();
        }
        Ok(Event::Created(Box::new(setup)))
    }

    /// The game that the link describes, checked against the rules.
    fn replay(&self) -> ApiResult<Table> {
        let link = &self.link;
        let mut table = Table::begin(&link.id, self.created()?, 0)?;
        let everybody: Vec<Seat> = (0..link.players.len()).map(Seat::from_index).collect();
        for (ply, turn) in link.turns.iter().enumerate() {
            for event in
                table.play(&everybody, ply, turn, None, 0, 0).map_err(|_| LinkRefusal::Turn { number: ply + 1 })?
            {
                table.apply(event)?;
            }
        }
        if let Some(end @ End { winner, reason, out }) = &link.end {
            let mut playing: Vec<Seat> = table.board.still_playing().collect();
            let mut take = |seat: &Seat| playing.iter().position(|other| other == seat).map(|at| playing.remove(at));
            let seats_fit = winner.iter().chain(out).all(|seat| take(seat).is_some());
            let reason_fits = match reason {
                Reason::Count => true,
                Reason::Resign => out.is_empty(),
                Reason::CalledOff => winner.is_none() && out.is_empty(),
                _ => false,
            };
            require(!table.status().over && seats_fit && reason_fits, LinkRefusal::End)?;
            table.apply(Event::end(end.clone(), 0))?;
        }
        Ok(table)
    }
}

impl Table {
    /// What to send to the friend who is to move, or else to the first.
    pub fn link(&self) -> ApiResult<Link<Series>> {
        let friends = self.friends();
        let seat = self.status().to_move.filter(|seat| friends.contains(seat)).or(friends.first().copied());
        let player = |occupant: &Occupant| match occupant {
            Occupant::Human { name, .. } => Player { name: name.clone(), level: None },
            Occupant::Open => Player { name: None, level: None },
            Occupant::Engine { level } => Player { name: None, level: Some(*level) },
        };
        let series = &self.setup.series;
        Ok(Link {
            id: self.id.clone(),
            game: self.setup.game.clone(),
            players: self.setup.seats.iter().map(player).collect(),
            seat: seat.ok_or(LinkRefusal::NoFriend)?,
            turns: self.board.turns().to_vec(),
            end: self.ending.clone(),
            series: (series.number > 1 || series.games.is_some()).then(|| series.clone()),
        })
    }

    /// The events that bring the game up to date with a link: none if the link is an old one.
    pub(super) fn follow(&self, mine: &[Seat], follow: &Follow) -> Events {
        let sent = follow.replay()?;
        require(sent.setup.game == self.setup.game, LinkRefusal::AnotherGame)?;
        let mut events = differences(self, &sent);
        let surprising = |event: &Event| match event {
            Event::Turn { seat, .. } => mine.contains(seat),
            Event::End { winner, reason: Reason::Resign, .. } => {
                sent.board.still_playing().any(|seat| Some(seat) != *winner && mine.contains(&seat))
            }
            Event::End { reason: Reason::CalledOff, .. } => self.plies.iter().any(|ply| mine.contains(&ply.seat)),
            event => matches!(event, Event::Takeback { .. }),
        };
        require(follow.trust || !events.iter().any(surprising), Code::LinkDiffers)?;
        for ((seat, known), (_, told)) in self.seats().zip(sent.seats()) {
            if let (Occupant::Human { name: None, .. }, Occupant::Human { name: Some(name), .. }) = (known, told) {
                events.push(Event::Rename { seat, name: name.clone() });
            }
        }
        Ok(events)
    }

    /// The ply to go back to, by default the asker's latest, unless a friend has played since.
    pub(super) fn unanswered(&self, mine: &[Seat], ply: Option<usize>) -> ApiResult<usize> {
        self.to_move()?;
        let friends = self.friends();
        let ply = ply.or_else(|| self.plies.iter().rposition(|ply| mine.contains(&ply.seat)));
        let ply = ply.filter(|&ply| !self.plies.iter().skip(ply).any(|ply| friends.contains(&ply.seat)));
        Ok(ply.ok_or(GameRefusal::Answered)?)
    }
}

fn differences(known: &Table, sent: &Table) -> Vec<Event> {
    let (ours, theirs) = (known.board.turns(), sent.board.turns());
    let shared = ours.iter().zip(theirs).take_while(|(ours, theirs)| ours == theirs).count();
    let mut events = Vec::new();
    if shared < ours.len().min(theirs.len()) {
        events.push(Event::Takeback { ply: shared, now: 0 });
    } else if known.status().over {
        return events;
    }
    let turns = theirs.iter().zip(&sent.plies).skip(shared);
    events.extend(turns.map(|(turn, ply)| Event::turn(turn.clone(), ply.seat, 0)));
    events.extend(sent.ending.clone().map(|end| Event::end(end, 0)));
    events
}
