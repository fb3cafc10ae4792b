//! Passes over the turns of one position, several at a time.

use quadrille_search::{Kernel, Lanes};

use super::bounds::{Bounds, MOVER, RIVAL};
use super::duel::{Duel, Duels};
use crate::rules::board::{Bits, Change, ChangeLanes, Rays};

/// Lists a position's turns, and gives one that the bounds show to win.
pub(super) struct List<'a, const W: usize> {
    pub duel: Duel<W>,
    pub turns: &'a mut Vec<Change>,
}

impl<const W: usize> Kernel for List<'_, W> {
    type Output = Option<Change>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Option<Change> {
        let (first, duels) = (self.turns.len(), Duels::<L, W>::splat(self.duel));
        self.duel.list_turns(self.turns);
        for turns in self.turns[first..].chunks(L::COUNT) {
            let wins = Bounds::of(duels.after(ChangeLanes::load(turns))).outlasts(RIVAL, L::splat(u64::MAX));
            if !wins.is_all_zero() {
                return wins.words().iter().position(|&wins| wins != 0).map(|lane| turns[lane]);
            }
        }
        None
    }
}

/// Keeps the turns that one reply is not shown to refute, in their order, and says how many those are.
pub(super) struct Refute<'a, const W: usize> {
    pub duel: Duel<W>,
    pub turns: &'a mut [Change],
    pub reply: Change,
}

impl<const W: usize> Kernel for Refute<'_, W> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self) -> usize {
        let Refute { duel, turns, reply } = self;
        let (duels, replies) = (Duels::<L, W>::splat(duel), ChangeLanes::load(&[reply]));
        let (path, mut kept) = (Bits::splat(Duel::path_of(reply)), 0);
        for first in (0..turns.len()).step_by(L::COUNT) {
            let after = duels.after(ChangeLanes::load(&turns[first..]));
            let is_legal = (path - after.empty).empty_lanes();
            let refuted = Bounds::of(after.after(replies)).outlasts(RIVAL, is_legal).words();
            for lane in 0..L::COUNT.min(turns.len() - first) {
                turns[kept] = turns[first + lane];
                kept += usize::from(refuted[lane] == 0);
            }
        }
        kept
    }
}

/// What each of [`Rate`]'s counts adds to a turn's rating: the opponent's, then the player's own. They were tuned for
/// the fewest nodes in proofs on small boards, so they favour turns that leave the opponent few replies.
const RATINGS: [[i16; 7]; 2] = [[-36, -23, -22, -8, -15, -9, -11], [48, -3, -2, 24, 6, 14, 16]];
/// What a turn's lead in the evaluation adds.
pub(super) const RATING_OF_A_TURN: i32 = 160;

/// Adds each turn that the bounds do not show to lose, with how likely it looks to win with a short proof.
pub(super) struct Rate<'a, const W: usize> {
    pub duel: Duel<W>,
    pub turns: &'a [Change],
    pub rated: &'a mut Vec<(i32, Change)>,
}

impl<const W: usize> Kernel for Rate<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (duels, mut rays) = (Duels::<L, W>::splat(self.duel), Rays::new());
        for turns in self.turns.chunks(L::COUNT) {
            let after = duels.after(ChangeLanes::load(turns));
            let bounds = Bounds::of(after);
            rays.aim(after.empty);
            let reach = [rays.spread(after.mover) & after.empty, rays.spread(after.rival) & after.empty];
            let beside = [after.mover.grown() & after.empty, after.rival.grown() & after.empty];
            let mut rating = L::splat(0);
            for side in [MOVER, RIVAL] {
                let (area, other) = (bounds.areas[side], 1 - side);
                let counts = [
                    (area - bounds.areas[other]).count(),
                    area.count(),
                    reach[side].count(),
                    (reach[side] - reach[other]).count(),
                    beside[side].count(),
                    (beside[side] - beside[other]).count(),
                    (bounds.amazons[side] & (area & bounds.areas[other]).grown()).count(),
                ];
                for count in 0..counts.len() {
                    rating = rating.plus_products(counts[count], L::splat((RATINGS[side][count] as u16).into()));
                }
            }
            let (rating, loses) = (rating.words(), bounds.outlasts(MOVER, L::splat(u64::MAX)).words());
            for (lane, &turn) in turns.iter().enumerate().filter(|&(lane, _)| loses[lane] == 0) {
                self.rated.push((rating[lane] as i32, turn));
            }
        }
    }
}
