//! The policy: how promising a queen move or an arrow looks, at a fraction of the cost of evaluating it.

use quadrille_search::{Kernel, Lanes, outlined};

use super::layer::pack;
use super::weights::{POLICY_FEATURES, Policy, UNIT_BITS, WEIGHT_BITS};
use crate::rules::board::{Bits, Change, ChangeLanes, Position, Rays};

/// The first features say by how much a change alters some counts. The others count around the square that it fills.
const CHANGING: usize = 20;

/// What all changes of one position are measured against. Side 0 is the mover and side 1 all its rivals.
pub(crate) struct Prospects<'a, L, const W: usize> {
    position: &'a Position<W>,
    rays: Rays<L, W>,
    /// The squares that each side reaches first as a king, before the change.
    home: [Bits<L, W>; 2],
    /// The changing counts before the change, negated.
    before: [L; CHANGING],
}

/// The empty squares after a change, as each side stands to them.
struct Reaches<L, const W: usize> {
    empty: Bits<L, W>,
    /// Within one and two queen moves.
    queen: [[Bits<L, W>; 2]; 2],
    /// Within one and two king steps.
    king: [[Bits<L, W>; 2]; 2],
}

impl<'a, L: Lanes, const W: usize> Prospects<'a, L, W> {
    #[inline(always)]
    pub(crate) fn new(position: &'a Position<W>) -> Self {
        let (mut within, mut home) =
            ([position.amazons[position.mover], position.rivals(position.mover)], [Bits::none(); 2]);
        loop {
            let grown = [0, 1].map(|side| within[side] | (within[side].grown() & position.empty));
            if grown[0] | grown[1] == within[0] | within[1] {
                break;
            }
            within = grown;
            home = [home[0] | (grown[0] - grown[1]), home[1] | (grown[1] - grown[0])];
        }
        let home = [Bits::splat(home[0] & position.empty), Bits::splat(home[1] & position.empty)];
        let mut prospects = Prospects { position, rays: Rays::new(), home, before: [L::splat(0); CHANGING] };
        let mut unchanged = [L::splat(0); POLICY_FEATURES];
        prospects.describe(ChangeLanes::load(&[Change::NOTHING]), &mut unchanged);
        for count in 0..CHANGING {
            prospects.before[count] = unchanged[count].xor(L::splat(u64::MAX)).plus(L::splat(1));
        }
        prospects
    }

    /// The features of the change in each lane, as `i16` in the low quarter.
    #[inline(always)]
    pub(crate) fn describe(&mut self, changes: ChangeLanes<L>, features: &mut [L; POLICY_FEATURES]) {
        outlined!(L, {
            let reaches = self.reaches(changes);
            let Reaches { empty, queen, king } = &reaches;
            for side in 0..2 {
                let (own, rival, abroad) = (queen[side], queen[1 - side], self.home[1 - side]);
                let counts = [
                    own[0].count(),
                    own[1].count(),
                    (own[0] - rival[0]).count(),
                    (own[0] - rival[1]).count(),
                    (own[1] - rival[1]).count(),
                    (own[0] & abroad).count(),
                    (own[1] & abroad).count(),
                    king[side][0].count(),
                    king[side][1].count(),
                    (king[side][1] - king[1 - side][1]).count(),
                ];
                for count in 0..CHANGING / 2 {
                    let feature = side * CHANGING / 2 + count;
                    features[feature] = counts[count].plus(self.before[feature]).and(L::splat(0xffff));
                }
            }
            let filled = Bits::at(changes.to) | Bits::at(changes.arrow);
            let origin = Bits::at(changes.from) | Bits::at(L::splat(self.position.shooter.into()));
            let (reach, beside) = (self.rays.spread(filled) & *empty, filled.grown() & *empty);
            let (around, left) = (beside.grown() & *empty, origin.grown() & *empty);
            features[CHANGING..].copy_from_slice(&[
                beside.count(),
                around.count(),
                (around & self.home[0]).count(),
                (around & self.home[1]).count(),
                (around.grown() & self.home[1]).count(),
                reach.count(),
                (reach & self.home[1]).count(),
                (reach & king[1][0]).count(),
                (beside & queen[1][0]).count(),
                left.count(),
                (left.grown() & self.home[0]).count(),
                (queen[0][1] & queen[1][1]).count(),
            ]);
        });
    }

    #[inline(always)]
    fn reaches(&mut self, changes: ChangeLanes<L>) -> Reaches<L, W> {
        let (position, none) = (self.position, [[Bits::none(); 2]; 2]);
        let own = (Bits::splat(position.amazons[position.mover]) - Bits::at(changes.from)) | Bits::at(changes.to);
        let mut reaches = Reaches { empty: changes.empty_after(position), queen: none, king: none };
        self.rays.aim(reaches.empty);
        for side in 0..2 {
            let amazons = if side == 0 { own } else { Bits::splat(position.rivals(position.mover)) };
            let (reach, beside) = (self.rays.spread(amazons) & reaches.empty, amazons.grown() & reaches.empty);
            reaches.queen[side] = [reach, self.rays.spread(reach)];
            reaches.king[side] = [beside, beside.grown() & reaches.empty];
        }
        reaches
    }
}

/// Appends each change's promise: the higher, the likelier it is to be among the best.
pub(super) struct Promises<'a, const W: usize> {
    pub(super) position: &'a Position<W>,
    pub(super) changes: &'a [Change],
    pub(super) policy: &'a Policy,
    pub(super) promises: &'a mut Vec<i32>,
}

impl<const W: usize> Kernel for Promises<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let mut prospects = Prospects::<L, W>::new(self.position);
        let (mut features, mut packed) = ([L::splat(0); POLICY_FEATURES], [L::splat(0); POLICY_FEATURES / 4]);
        for changes in self.changes.chunks(L::COUNT) {
            prospects.describe(ChangeLanes::load(changes), &mut features);
            pack(&features, &mut packed);
            let outputs = outlined!(L, self.policy.output(&packed)).words();
            // In 1,024ths of log-odds.
            let promise = |&output: &u64| (output as i32 >> (WEIGHT_BITS + UNIT_BITS - 10)).clamp(-32_000, 32_000);
            self.promises.extend(outputs[..changes.len()].iter().map(promise));
        }
    }
}
