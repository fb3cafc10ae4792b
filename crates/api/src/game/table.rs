use std::sync::Arc;
use std::time::Duration;

use quadrille_games::{Game, Level, Reason, Seat, Status};

use super::clock::Clock;
use super::event::{Event, Occupant, Offer, Series, Setup};
use crate::Key;

/// The weaker levels do a fixed amount of work, which a slow machine should be let finish.
const FIXED_WORK_TIME: Duration = Duration::from_secs(5);

/// A game with the people round it: what a game's events fold into.
#[derive(Clone)]
pub struct Table {
    pub id: String,
    pub created_ms: i64,
    /// With today's seats and hints.
    pub setup: Setup,
    pub board: Game,
    /// One for each of the board's turns.
    pub plies: Vec<Ply>,
    pub clock: Option<Clock>,
    pub offer: Option<Offer>,
    pub rematch: Option<String>,
    /// Every event as watchers get it, written once for all of them.
    pub log: Vec<Arc<str>>,
    /// An end that the board does not show.
    ending: Option<(Option<Seat>, Reason)>,
}

#[derive(Clone, Copy)]
pub struct Ply {
    pub seat: Seat,
    pub version: u32,
    /// Whether the seat left the game with it.
    pub left: bool,
}

impl Table {
    pub fn status(&self) -> Status {
        let Some((winner, reason)) = self.ending else { return self.board.status() };
        let mut status = self.board.status().ended(winner, reason);
        if let (Some(out), Reason::Resign | Reason::Time) = (&mut status.out, reason) {
            out.extend(self.still_playing().filter(|&seat| Some(seat) != winner));
        }
        status
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Occupant)> {
        self.setup.seats.iter().enumerate().map(|(index, occupant)| (Seat::from_index(index), occupant))
    }

    pub fn seats_of(&self, holder: &Key) -> Vec<Seat> {
        let held = |occupant: &Occupant| matches!(occupant, Occupant::Human { key, .. } if key == holder);
        self.seats().filter(|(_, occupant)| held(occupant)).map(|(seat, _)| seat).collect()
    }

    pub fn still_playing(&self) -> impl Iterator<Item = Seat> {
        let out = self.board.status().out.unwrap_or_default();
        self.seats().map(|(seat, _)| seat).filter(move |seat| !out.contains(seat))
    }

    pub fn computer_to_move(&self) -> Option<(Seat, Level)> {
        let seat = self.status().to_move?;
        match self.setup.seats[seat.index()] {
            Occupant::Engine { level } => Some((seat, Level::new(level)?)),
            _ => None,
        }
    }

    /// How long a computer in this seat may think, if full strength takes `full_time` without a clock.
    pub fn thinking_time(&self, seat: Seat, level: Level, full_time: Duration) -> Duration {
        let time = if level == Level::FULL { full_time } else { FIXED_WORK_TIME };
        let Some(clock) = &self.clock else { return time };
        let share = clock.remaining(None)[seat.index()] as u64 / 25 + u64::from(clock.control.increment_ms) / 2;
        time.min(Duration::from_millis(share.max(20)))
    }

    /// A computer may be kept waiting by other games, so it has no flag.
    pub fn flag_at(&self) -> Option<i64> {
        self.clock.as_ref()?.flag_at().filter(|_| self.computer_to_move().is_none())
    }

    /// The series, with this game's result once there is one.
    pub fn series(&self) -> Series {
        let mut series = self.setup.series.clone();
        match self.status() {
            Status { winner: Some(seat), .. } => series.score[seat.index()] += 1,
            status => series.draws += u32::from(status.over),
        }
        series
    }

    pub fn series_is_over(&self) -> bool {
        self.status().over && self.setup.series.games == Some(self.setup.series.number)
    }

    /// After anything that changes the position or ends the game.
    fn move_on(&mut self, now: i64, mover: Option<Seat>) {
        self.offer = None;
        let status = self.status();
        if let Some(clock) = &mut self.clock {
            clock.stop(now, mover);
            status.out.into_iter().flatten().for_each(|seat| clock.excuse(seat));
            clock.start(now, status.to_move);
        }
    }

    fn occupant(&mut self, seat: Seat) -> Result<&mut Occupant, String> {
        self.setup.seats.get_mut(seat.index()).ok_or_else(|| format!("there is no seat {seat}"))
    }

    pub fn begin(stream: &str, event: Event, at_ms: i64) -> Result<Table, String> {
        let log = vec![event.public(1).to_string().into()];
        let Event::Created(setup) = event else { return Err("the first event creates no game".to_owned()) };
        Ok(Table {
            id: stream.to_owned(),
            created_ms: at_ms,
            board: quadrille_games::start(&setup.game).map_err(|error| error.to_string())?,
            plies: Vec::new(),
            clock: setup.clock.map(|control| Clock::new(control, setup.seats.len())),
            offer: None,
            rematch: None,
            log,
            ending: None,
            setup: *setup,
        })
    }

    pub fn apply(&mut self, event: Event) -> Result<(), String> {
        let version = self.version() + 1;
        self.log.push(event.public(version).to_string().into());
        match event {
            Event::Created(_) => return Err("the game is created twice".to_owned()),
            Event::Join { seat, name, key } => *self.occupant(seat)? = Occupant::Human { key, name },
            Event::Rename { seat, name: new } => {
                if let Occupant::Human { name, .. } = self.occupant(seat)? {
                    *name = Some(new);
                }
            }
            Event::Turn { turn, seat, now } => {
                let left = self.board.leaving_turn(seat).is_some_and(|leaving| leaving == turn);
                self.board.play(&turn).map_err(|error| error.to_string())?;
                self.plies.push(Ply { seat, version, left });
                self.move_on(now, (!left).then_some(seat));
            }
            Event::Offer(offer) => self.offer = Some(offer),
            Event::Accept { seats } => {
                self.offer.as_mut().ok_or("nothing was offered")?.waiting.retain(|seat| !seats.contains(seat));
            }
            Event::Decline { .. } => self.offer = None,
            Event::Takeback { ply, now } => {
                self.board = self.board.rewound(ply);
                self.plies.truncate(ply);
                self.ending = None;
                self.move_on(now, None);
            }
            Event::End { winner, reason, now } => {
                self.ending = Some((winner, reason));
                self.move_on(now, None);
            }
            Event::Rematch { id } => self.rematch = Some(id),
            Event::Hints { hints } => self.setup.hints = hints,
        }
        Ok(())
    }

    pub fn version(&self) -> u32 {
        self.log.len() as u32
    }
}
