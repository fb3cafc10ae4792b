//! What searches have lately found out about the evaluation's mistakes.
//!
//! A move or an arrow that proved better than it looked is mostly so again in the positions near by.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use quadrille_search::Key;

use crate::rules::board::{Change, Position};

const KINDS: usize = 1 << 14;
/// Errors are held in this many parts of a lead's unit.
const PARTS: i32 = 16;
/// An error moves one part in this many of the way to each new surprise.
const MEMORY: i32 = 4;

/// For each kind of change, by how much more than its evaluation it was worth. Threads may race.
#[derive(Debug)]
pub(crate) struct Hindsight(Box<[AtomicI16; KINDS]>);

impl Default for Hindsight {
    fn default() -> Hindsight {
        Hindsight(bytemuck::zeroed_box())
    }
}

impl Hindsight {
    /// The errors of this very change, and of all that fill its square.
    fn errors<const W: usize>(&self, position: &Position<W>, change: Change) -> [&AtomicI16; 2] {
        let (start, end) =
            if change.owes_arrow() { (change.from(), change.to()) } else { (position.shooter, change.arrow()) };
        let kind = u64::from(end) << 3 | (position.mover as u64) << 1 | u64::from(change.owes_arrow());
        [kind | u64::from(start + 1) << 12, kind].map(|kind| &self.0[Key::START.with(kind).slot(KINDS)])
    }

    pub(super) fn learn<const W: usize>(&self, position: &Position<W>, change: Change, surprise: i16) {
        for error in self.errors(position, change) {
            let before = i32::from(error.load(Relaxed));
            error.store((before + (PARTS * i32::from(surprise) - before) / MEMORY) as i16, Relaxed);
        }
    }

    /// The sum of a change's errors, to be trusted in part.
    pub(super) fn error<const W: usize>(&self, position: &Position<W>, change: Change) -> f32 {
        let [exact, rough] = self.errors(position, change).map(|error| f32::from(error.load(Relaxed)));
        (exact + rough) / PARTS as f32
    }
}
