//! Game clocks. They are told the play time, and never look at a real clock.

use quadrille_games::Seat;

use super::time_control::TimeControl;

/// The least that a player gets whose time-out is undone, unless the game began with less.
const SECOND_CHANCE_MS: i64 = 15_000;

/// What a turn added to its player's clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Earning {
    increment: i64,
    /// What the clock showed without it.
    before: i64,
}

#[derive(Clone, Debug)]
pub struct Clock {
    pub control: TimeControl,
    /// As of when the running clock was started.
    remaining: Vec<i64>,
    /// What each seat had when its clock was last started.
    started_with: Vec<i64>,
    has_played: Vec<bool>,
    running: Option<(Seat, i64)>,
}

impl Clock {
    pub fn new(control: TimeControl, seats: usize) -> Clock {
        Clock {
            control,
            remaining: vec![control.initial_ms(); seats],
            started_with: vec![control.initial_ms(); seats],
            has_played: vec![false; seats],
            running: None,
        }
    }

    pub fn running(&self) -> Option<Seat> {
        self.running.map(|(seat, _)| seat)
    }

    /// Without the play time, as of the last event.
    pub fn remaining(&self, now: Option<i64>) -> Vec<i64> {
        let mut remaining = self.remaining.clone();
        if let Some(((seat, since), now)) = self.running.zip(now) {
            // Play time can step back a little after a crash.
            remaining[seat.index()] = (remaining[seat.index()] - (now - since).max(0)).max(0);
        }
        remaining
    }

    pub fn flag_at(&self) -> Option<i64> {
        self.running.map(|(seat, since)| since + self.remaining[seat.index()])
    }

    /// Charges the running clock and stops it; a seat that made a whole turn on it earns its increment.
    pub fn stop(&mut self, now: i64, mover: Option<Seat>) -> Earning {
        self.remaining = self.remaining(Some(now));
        let was_running = self.running.take().map(|(seat, _)| seat);
        let Some(seat) = mover else { return Earning::default() };
        self.excuse(seat);
        let before = self.remaining[seat.index()];
        let increment = match self.control {
            _ if was_running != mover => 0,
            TimeControl::Total { increment_ms, .. } => increment_ms.into(),
            TimeControl::PerTurn { per_turn_ms } => i64::from(per_turn_ms) - before,
        };
        self.remaining[seat.index()] += increment;
        Earning { increment, before }
    }

    /// Stops the clock and takes back the increments of these turns, but never so that a flag falls by it.
    /// A flag that has fallen is raised again.
    pub fn undo(&mut self, now: i64, turns: impl DoubleEndedIterator<Item = (Seat, Earning)>) {
        self.stop(now, None);
        if let TimeControl::PerTurn { per_turn_ms } = self.control {
            return self.remaining.fill(per_turn_ms.into());
        }
        let second_chance = SECOND_CHANCE_MS.min(self.control.initial_ms());
        for (remaining, started_with) in self.remaining.iter_mut().zip(&self.started_with) {
            if *remaining == 0 {
                *remaining = second_chance.max(*started_with);
            }
        }
        for (seat, Earning { increment, before }) in turns.rev() {
            let remaining = &mut self.remaining[seat.index()];
            *remaining = (*remaining - increment).max(increment.min(before).min(*remaining));
        }
    }

    /// The clocks do not wait for this seat to play.
    pub fn excuse(&mut self, seat: Seat) {
        self.has_played[seat.index()] = true;
    }

    pub fn start(&mut self, now: i64, to_move: Option<Seat>) {
        self.running = to_move.filter(|_| !self.has_played.contains(&false)).map(|seat| (seat, now));
        if let Some(seat) = self.running() {
            self.started_with[seat.index()] = self.remaining[seat.index()];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starts_once_all_have_played_and_pays_one_increment_a_turn() {
        let mut clock = Clock::new(TimeControl::Total { initial_ms: 1_000, increment_ms: 100 }, 2);
        let mut play = |now, seat: Seat| {
            clock.stop(now, Some(seat));
            clock.start(now, Some(seat.opponent()));
            (clock.remaining(Some(now)), clock.flag_at())
        };
        assert_eq!(play(5_000, Seat::FIRST), (vec![1_000, 1_000], None));
        assert_eq!(play(9_000, Seat::SECOND), (vec![1_000, 1_000], Some(10_000)));
        assert_eq!(play(9_300, Seat::FIRST), (vec![800, 1_000], Some(10_300)));
        assert_eq!(play(9_200, Seat::SECOND), (vec![800, 1_100], Some(10_000)), "time that steps back costs nothing");
        assert_eq!(clock.remaining(Some(99_000)), [0, 1_100]);
    }
}
