//! Turns that won lately. Neighbouring positions are mostly won by the same few.

use crate::rules::board::{Change, Position};

const KEPT: usize = 4;

/// By the number of empty squares, the latest first.
pub(super) struct Killers(Vec<[Change; KEPT]>);

impl Killers {
    pub(super) fn new<const W: usize>(root: &Position<W>) -> Killers {
        Killers(vec![[Change::NOTHING; KEPT]; usize::from(root.empty.len()) + 1])
    }

    pub(super) fn legal_in<const W: usize>(&self, position: &Position<W>) -> impl Iterator<Item = Change> {
        self.0[usize::from(position.empty.len())].into_iter().filter(|&turn| position.allows(turn))
    }

    pub(super) fn remember<const W: usize>(&mut self, position: &Position<W>, turn: Change) {
        let latest = &mut self.0[usize::from(position.empty.len())];
        let rank = latest.iter().position(|&known| known == turn).unwrap_or(KEPT - 1);
        latest[..=rank].rotate_right(1);
        latest[0] = turn;
    }
}
