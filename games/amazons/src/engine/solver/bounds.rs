//! Positions that are decided because one side is sure of more turns than the other can make at all.
//!
//! The winner only ever takes single steps and blocks the square behind it, so it frees nothing for the loser.

use quadrille_search::Lanes;

use super::duel::Duels;
use crate::rules::board::Bits;

pub(super) const MOVER: usize = 0;
pub(super) const RIVAL: usize = 1;

/// Who can get where, in a duel in each lane.
pub(super) struct Bounds<L, const W: usize> {
    pub amazons: [Bits<L, W>; 2],
    /// The empty squares that each side can get to.
    pub areas: [Bits<L, W>; 2],
    paper: bool,
}

impl<L: Lanes, const W: usize> Bounds<L, W> {
    #[inline(always)]
    pub fn of(Duels { empty, mover, rival, paper }: Duels<L, W>) -> Self {
        let mut areas = [mover.grown() & empty, rival.grown() & empty];
        loop {
            let nearer = [areas[0].grown() & empty, areas[1].grown() & empty];
            areas = [nearer[0].grown() & empty, nearer[1].grown() & empty];
            if ((areas[0] ^ nearer[0]) | (areas[1] ^ nearer[1])).is_empty() {
                return Bounds { amazons: [mover, rival], areas, paper };
            }
        }
    }

    /// All ones in those of the `wanted` lanes where a side is sure to win.
    #[inline(always)]
    pub fn outlasts(&self, side: usize, wanted: L) -> L {
        let (shared, per_turn) = (self.areas[0] & self.areas[1], u32::from(self.paper));
        let needed = self.areas[1 - side].count().shift_down(per_turn).plus(L::splat((side == MOVER).into()));
        let is_enough = |turns: L| turns.short_of(needed).equals(L::splat(0));
        let private = self.areas[side] - shared;
        let hopeful =
            is_enough(private.count().shift_down(per_turn).plus(self.raid(side, self.amazons[side]))).and(wanted);
        if hopeful.is_all_zero() {
            return hopeful;
        }
        let (turns, idle) = self.safe_turns(self.amazons[side], private & Bits([hopeful; W]));
        is_enough(turns.plus(self.raid(side, idle))).and(hopeful)
    }

    /// 2 where one of these amazons is sure to get a step on to a shared square: it gains a turn, and takes one from
    /// the other side. A turn that comes first fills at most two of those squares.
    #[inline(always)]
    fn raid(&self, side: usize, amazons: Bits<L, W>) -> L {
        let steps = (amazons.grown() & self.areas[0] & self.areas[1]).count();
        let is_sure = steps.short_of(L::splat(if side == MOVER { 1 } else { 3 })).equals(L::splat(0));
        is_sure.and(L::splat(if self.paper { 0 } else { 2 }))
    }

    /// The turns that some amazons can make in squares that nobody else can get to, and the amazons that make none.
    #[inline(always)]
    fn safe_turns(&self, mut idle: Bits<L, W>, mut private: Bits<L, W>) -> (L, Bits<L, W>) {
        let (mut turns, mut walker, raiders) = (L::splat(0), Bits::none(), (self.areas[0] & self.areas[1]).grown());
        loop {
            let ([two_ways, four_ways, _], one_way) = (private.crowding(), private.neighbours());
            let landings = if self.paper { private & one_way } else { private };
            let beside = landings.neighbours();
            if ((walker | idle) & beside).is_empty() {
                return (turns, idle);
            }
            walker = (walker & beside).or_else(((idle & beside) - raiders).or_else(idle & beside).lowest());
            idle = idle - walker;
            // Tight squares go first, as long as there is a way on from them.
            let steps = walker.grown() & landings;
            let tightest = if self.paper { two_ways - four_ways } else { one_way - two_ways };
            walker = (steps & tightest)
                .or_else((steps & two_ways) - four_ways)
                .or_else(steps & four_ways)
                .or_else(steps)
                .lowest();
            (private, turns) = (private - walker, turns.plus(L::splat(1).without(walker.empty_lanes())));
            if self.paper {
                let arrows = walker.grown() & private;
                private = private - (arrows - two_ways).or_else(arrows - four_ways).or_else(arrows).lowest();
            }
        }
    }
}
