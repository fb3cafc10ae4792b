//! Every call on a game, and what follows from it.

use quadrille_games::Seat;
use serde::{Deserialize, Serialize};

use super::deadline::Sign;
use super::event::Event;
use super::link::Follow;
use super::refusal::GameRefusal;
use super::requests::{Answer, AtVersion, PlayTurn, Rename, Resign, Say, TakeBack};
use super::table::Table;
use super::work::{Found, Task, Work};
use crate::{ApiResult, Key, names, require};

/// In JSON it is `{"NAME": BODY}`, with the name and body of its route.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    Show {},
    Join {
        name: Option<String>,
        bot: bool,
    },
    Rename(Rename),
    Turns(PlayTurn),
    Takeback(TakeBack),
    Redo(AtVersion),
    Count(AtVersion),
    Draw(AtVersion),
    Answer(Answer),
    Resign(Resign),
    CallOff(AtVersion),
    /// With what the host last heard of the seat that is to move in that position.
    #[serde(skip)]
    Claim {
        position_version: u32,
        sign: Sign,
    },
    Hide {},
    Say(Say),
    Retry {},
    Hint {},
    /// With the id that the host has for the next game.
    Rematch(String),
    Follow(Follow),
    /// The host's own: work comes back, with nothing found if the engine has failed.
    Done {
        work: Work,
        found: Option<Found>,
    },
}

/// What a host is to do.
#[derive(Default, Serialize)]
pub struct Decision {
    /// To store. None, where the command has been carried out already.
    pub events: Vec<Event>,
    /// To store with them: the id and first event of another game.
    pub next: Option<(String, Event)>,
    /// To do. Advice goes to the asker, and anything else comes back as [`Command::Done`].
    pub work: Option<Work>,
}

impl From<Work> for Decision {
    fn from(work: Work) -> Decision {
        Decision { work: Some(work), ..Decision::default() }
    }
}

impl Table {
    /// What follows when the holder of `key` asks for this at the play time `now`.
    pub fn decide(&self, key: &Key, now: i64, command: &Command) -> ApiResult<Decision> {
        self.decide_for(key, &self.seats_of(key), now, 0, command)
    }

    /// The same for somebody who plays the seats `mine`, with whatever keys. `delay_ms` is how long the network takes
    /// to the seat that is to move and back.
    pub fn decide_for(
        &self,
        key: &Key,
        mine: &[Seat],
        now: i64,
        delay_ms: u16,
        command: &Command,
    ) -> ApiResult<Decision> {
        // Friends by link cannot be asked to agree, so the asker speaks for them.
        let ours = &[mine, &self.friends()].concat();
        let events = match command {
            Command::Show {} => Vec::new(),
            Command::Join { name, bot } => self.join(key, names::name(name.as_deref())?, *bot, now)?,
            Command::Rename(Rename { seat, name }) => self.rename(mine, *seat, name)?,
            Command::Turns(PlayTurn { ply, turn, version }) => self.play(mine, *ply, turn, *version, now, delay_ms)?,
            Command::Takeback(TakeBack { ply, version }) => {
                let ply = if ours == mine { *ply } else { Some(self.at(*version)?.unanswered(mine, *ply)?) };
                self.at(*version)?.take_back(ours, ply, now)?
            }
            Command::Redo(AtVersion { version }) => self.at(*version)?.redo(ours, now)?,
            Command::Count(AtVersion { version }) => {
                self.to_move()?;
                // A proof would be a hint.
                return Ok(self.work(Task::Count { prove: self.setup.hints, version: *version }).into());
            }
            Command::Draw(AtVersion { version }) => self.at(*version)?.draw(mine, now)?,
            Command::Answer(Answer { offer, accept }) => self.answer(mine, *offer, *accept, now)?,
            Command::Resign(Resign { seat, version }) => self.at(*version)?.resign(mine, *seat, now)?,
            Command::CallOff(AtVersion { version }) => self.at(*version)?.call_off(mine, now)?,
            Command::Claim { position_version, sign } => self.claim(mine, *position_version, *sign, now)?,
            Command::Hide {} => self.hide(),
            Command::Say(Say { phrase }) => self.say(mine, *phrase)?,
            Command::Retry {} => self.retry(now)?,
            Command::Hint {} => return self.allow_hint(mine).map(|()| self.work(Task::Hint).into()),
            Command::Rematch(id) => {
                let next = self.next_setup(now)?.map(|setup| (id.clone(), Event::Created(Box::new(setup))));
                let events = Vec::from_iter(next.is_some().then(|| Event::Rematch { id: id.clone() }));
                return Ok(Decision { events, next, work: None });
            }
            Command::Follow(follow) => self.follow(mine, follow)?,
            Command::Done { work, found } => return self.take_up(ours, work, found.as_ref(), now),
        };
        Ok(Decision { events, ..Decision::default() })
    }

    fn take_up(&self, ours: &[Seat], work: &Work, found: Option<&Found>, now: i64) -> ApiResult<Decision> {
        let events = match (work.task, found) {
            (Task::Count { version, .. }, Some(Found::Outcome(outcome))) => {
                require(work.fits(self.at(version)?), GameRefusal::MovedOnWhileCounted)?;
                self.count(ours, outcome, now)?
            }
            (Task::Turn { .. }, _) if !work.is_awaited(self) => Vec::new(),
            (Task::Turn { .. }, Some(Found::Turn(turn))) if self.board.clone().play(turn).is_ok() => {
                vec![Event::turn(turn.clone(), self.to_move()?, now)]
            }
            // No turn is ever made up for an engine that has failed.
            (Task::Turn { level, most_ms, measured, second_try: false }, _) => {
                return Ok(self.work(Task::Turn { level, most_ms, measured, second_try: true }).into());
            }
            (Task::Turn { .. }, _) => vec![Event::Stall { now }],
            _ => Vec::new(),
        };
        Ok(Decision { events, ..Decision::default() })
    }
}
