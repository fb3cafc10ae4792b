//! Counting a separated position: the most turns that each seat can still make.

mod filler;

use arrayvec::ArrayVec;
use quadrille_core::{Count, Seat};
use quadrille_search::Budget;

pub(crate) use filler::Filler;
use filler::{Known, Region};

use super::evaluation::Leads;
use crate::rules::board::{Board, Change, Position};

/// Bounds on each seat's turns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    at_least: [u16; Seat::MAX],
    at_most: [u16; Seat::MAX],
    /// The mover's first turn on the way to its lower bound, unless that is 0.
    pub(crate) turn: Option<Change>,
}

impl Tally {
    /// Counts the turns of some seats, which nobody else can affect, in at most about `effort` positions.
    pub(crate) fn of<const W: usize>(
        position: &Position<W>,
        seats: u8,
        filler: &mut Filler,
        effort: u64,
        budget: &Budget,
    ) -> Tally {
        let mut regions = ArrayVec::<(usize, Region<W>, Known), 64>::new();
        for seat in position.turn_order().filter(|seat| seats >> seat & 1 != 0) {
            let all = Region { empty: position.empty, amazons: position.amazons[seat], paper: position.paper };
            regions.extend(all.parts().map(|region| (seat, region, filler.recall(region))));
        }
        // Rounds of growing effort, so that one hard region does not starve the others.
        let (mut round, mut spent) = (0, 0);
        while spent < effort && regions.iter().any(|(.., known)| !known.is_exact()) {
            for (_, region, known) in regions.iter_mut().filter(|(.., known)| !known.is_exact()) {
                spent += filler.improve(*region, known, round, budget);
            }
            round += 1;
            if budget.is_spent() {
                break;
            }
        }
        let mut tally = Tally::default();
        // A turn in a region that is not yet understood might be a waste, so those come last.
        regions.sort_unstable_by_key(|(_, region, known)| (!known.is_exact(), region.amazons.first()));
        for (seat, _, known) in regions {
            tally.at_least[seat] += known.at_least;
            tally.at_most[seat] += known.at_most;
            if seat == position.mover && known.at_least > 0 {
                tally.turn.get_or_insert(known.turn);
            }
        }
        tally
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.at_least == self.at_most
    }

    /// The tighter of two counts' bounds, without a turn.
    pub(crate) fn narrowed_by(self, other: Tally) -> Tally {
        Tally {
            at_least: std::array::from_fn(|seat| self.at_least[seat].max(other.at_least[seat])),
            at_most: std::array::from_fn(|seat| self.at_most[seat].min(other.at_most[seat])),
            turn: None,
        }
    }

    /// The mover's bounds and turn from another count.
    pub(crate) fn with_mover_from<const W: usize>(mut self, other: Tally, position: &Position<W>) -> Tally {
        self.at_least[position.mover] = other.at_least[position.mover];
        self.at_most[position.mover] = other.at_most[position.mover];
        Tally { turn: other.turn, ..self }
    }

    /// The seat that outlasts all others wherever the counts lie within their bounds.
    pub(crate) fn winner<const W: usize>(&self, position: &Position<W>) -> Option<usize> {
        // Of equal counts, the one that comes later in turn order lasts longer.
        let order = || position.turn_order().enumerate();
        let outlasts_all = |&(place, seat): &(usize, usize)| {
            order().all(|(other_place, other)| {
                other == seat || (self.at_least[seat], place) > (self.at_most[other], other_place)
            })
        };
        order().find(outlasts_all).map(|(_, seat)| seat)
    }

    /// The leads that the lower bounds give.
    pub(crate) fn leads<const W: usize>(&self, position: &Position<W>) -> Leads {
        let (players, turn) = (position.players() as i32, i32::from(Leads::TURN));
        let mut lasts = [0; Seat::MAX];
        for (place, seat) in position.turn_order().enumerate() {
            lasts[seat] = i32::from(self.at_least[seat]) * turn + place as i32 * turn / players;
        }
        if players == 1 {
            let lead = (lasts[position.mover] + turn / 2) as i16;
            return Leads(std::array::from_fn(|seat| if seat == position.mover { lead } else { -lead }));
        }
        let total: i32 = lasts.iter().sum();
        Leads(lasts.map(|own| (own - (total - own) / (players - 1)) as i16)).with_the_out_last(position.playing)
    }

    pub(crate) fn report<const W: usize>(&self, position: &Position<W>, seats: usize) -> Count {
        let free = |amazons: &Board<W>| u32::from((amazons.flooded(position.empty) & position.empty).len());
        let mut count = Count::default();
        count.moves = self.at_least[..seats].iter().map(|&turns| turns.into()).collect();
        count.moves_at_most = self.at_most[..seats].iter().map(|&turns| turns.into()).collect();
        count.free = position.amazons[..seats].iter().map(free).collect();
        count.exact = self.is_exact();
        count.winner = self.winner(position).map(Seat::from_index);
        count
    }
}
