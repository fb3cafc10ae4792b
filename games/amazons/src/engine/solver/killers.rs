//! Turns that won lately. Neighbouring positions are mostly won by the same few.

use crate::rules::board::Change;

const KEPT: usize = 4;

/// By the number of empty squares, the latest first.
pub(super) struct Killers(Vec<[Change; KEPT]>);

impl Killers {
    pub(super) fn new(most_empty: u16) -> Killers {
        Killers(vec![[Change::NOTHING; KEPT]; usize::from(most_empty) + 1])
    }

    pub(super) fn at(&self, empty: u16) -> [Change; KEPT] {
        self.0[usize::from(empty)]
    }

    pub(super) fn remember(&mut self, empty: u16, turn: Change) {
        let latest = &mut self.0[usize::from(empty)];
        let rank = latest.iter().position(|&known| known == turn).unwrap_or(KEPT - 1);
        latest[..=rank].rotate_right(1);
        latest[0] = turn;
    }
}
