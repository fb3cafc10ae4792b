//! What takebacks have removed, kept for as long as it can be put back.

use quadrille_games::Seat;
use quadrille_study::link::End;

use super::event::Event;

#[derive(Clone, PartialEq, Eq)]
pub enum Deed {
    Turn { turn: String, seat: Seat },
    End(End),
}

/// The deeds of each takeback in the order of play, with the latest takeback last.
#[derive(Clone, Default)]
pub struct Undone(Vec<Vec<Deed>>);

impl Undone {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, deeds: impl Iterator<Item = Deed>) {
        self.0.extend(Some(Vec::from_iter(deeds)).filter(|deeds| !deeds.is_empty()));
    }

    /// Keeps what lies ahead for as long as the game goes the same way again.
    pub fn follow(&mut self, deed: &Deed) {
        match self.0.pop() {
            Some(deeds) if deeds[0] == *deed => self.push(deeds.into_iter().skip(1)),
            _ => self.0.clear(),
        }
    }

    /// The events that put back what the latest takeback removed.
    pub fn redo(&self, now: i64) -> Option<Vec<Event>> {
        let event = |deed| match deed {
            Deed::Turn { turn, seat } => Event::turn(turn, seat, now),
            Deed::End(end) => Event::end(end, now),
        };
        Some(self.0.last()?.iter().cloned().map(event).collect())
    }
}
