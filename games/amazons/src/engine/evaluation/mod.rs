//! The evaluation: a tuned territory count with a network on top, for many siblings at a time.

mod features;
mod layer;
mod leads;
mod policy;
mod squares;
mod weights;

use quadrille_search::{Kernel, Lanes, MOST_LANES, VectorPath, outlined};

#[cfg(feature = "training")]
pub use features::{AMAZON_FEATURES, TERRITORY};
pub use features::{BOARD_FEATURES, OPENNESS};
pub(crate) use features::{Features, Pieces, Question};
use layer::pack;
pub(crate) use leads::Leads;
use policy::Promises;
use squares::Squares;
pub use weights::*;
#[cfg(feature = "training")]
pub(crate) use {policy::Prospects, squares::Rows};

use crate::rules::board::{Change, ChangeLanes, Position};

/// The most changes that are scored in one call. Searches look at the clock between calls.
pub(crate) const BATCH: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'a> {
    pub(crate) weights: &'a Weights,
    pub(crate) path: VectorPath,
}

impl Evaluator<'_> {
    fn model<const W: usize>(&self, position: &Position<W>) -> &Model {
        &self.weights.models[Weights::family(position.players(), position.paper)]
    }

    /// Appends the leads after each of a batch of changes. Either all of them owe an arrow, or none.
    pub(crate) fn score<const W: usize>(&self, position: &Position<W>, changes: &[Change], leads: &mut Vec<Leads>) {
        let owes_arrow = changes[0].owes_arrow();
        let model = self.model(position);
        let head = &model.heads[usize::from(owes_arrow)];
        let with_network = i16::from(position.width) * i16::from(position.height) <= model.network_squares;
        let judge = |seat| {
            self.path.run(Judge { question: Question { position, seat, owes_arrow }, changes, head, with_network })
        };
        if position.players() == 2 {
            let (mover, rival) = (position.mover, position.next_seat());
            leads.extend(judge(mover)[..changes.len()].iter().map(|&lead| Leads::duel(mover, rival, lead)));
        } else {
            let mut by_seat = [[0; BATCH]; 4];
            position.turn_order().for_each(|seat| by_seat[seat] = judge(seat));
            let of_change = |change| Leads(std::array::from_fn(|seat| by_seat[seat][change]));
            leads.extend((0..changes.len()).map(|change| of_change(change).with_the_out_last(position.playing)));
        }
    }

    /// Appends how promising each of some queen moves or arrows looks, as a number that fits an `i16`.
    pub(crate) fn promise<const W: usize>(&self, position: &Position<W>, changes: &[Change], promises: &mut Vec<i32>) {
        let policy = &self.model(position).heads[usize::from(changes[0].owes_arrow())].policy;
        self.path.run(Promises { position, changes, policy, promises });
    }

    /// The mover's chance of winning with these leads.
    pub(crate) fn win_probability<const W: usize>(&self, position: &Position<W>, leads: Leads) -> f32 {
        let [constant, growing, optimism] = self.model(position).doubt.map(|part| f32::from(part) / 10_000.0);
        let doubt = (constant + growing * f32::from(position.contested())) * f32::from(Leads::TURN);
        let own = f32::from(leads.0[position.mover]);
        let rivals = position.turn_order().filter(|&seat| seat != position.mover);
        let odds = rivals.map(|seat| exp((f32::from(leads.0[seat]) - own) / (2.0 * doubt) + optimism));
        // Only a proof is certain.
        (1.0 / (1.0 + odds.sum::<f32>())).clamp(0.001, 0.999)
    }
}

/// Close to `power.exp()`, and unlike it the same on every machine.
fn exp(power: f32) -> f32 {
    (0..10).fold(1.0 + power.clamp(-20.0, 20.0) / 1024.0, |root, _| root * root)
}

/// One seat's lead after each of a batch of changes.
struct Judge<'a, const W: usize> {
    question: Question<'a, W>,
    changes: &'a [Change],
    head: &'a Head,
    with_network: bool,
}

impl<const W: usize> Kernel for Judge<'_, W> {
    type Output = [i16; BATCH];

    #[inline(always)]
    fn run<L: Lanes>(self) -> [i16; BATCH] {
        let mut leads = [0; BATCH];
        let (mut board, mut pieces) = ([L::splat(0); BOARD_FEATURES], Pieces::new());
        let mut features = Features::<L, W>::new(&mut board, &mut pieces);
        let network = &self.head.network;
        let mut squares = Squares::new(self.question, &network.amazons);
        if self.with_network {
            outlined!(L, squares.prepare());
        }
        let mut inputs = [L::splat(0); TRUNK_INPUTS / 4];
        for (changes, leads) in self.changes.chunks(L::COUNT).zip(leads.chunks_exact_mut(L::COUNT)) {
            features.describe_board(self.question, ChangeLanes::load(changes));
            pack(features.board, &mut inputs);
            let [closed, open] = outlined!(L, self.head.tuned.sums(&inputs));
            let (closed, open, openness) = (closed.words(), open.words(), features.board[OPENNESS].words());
            let mut correction = [0; MOST_LANES];
            if self.with_network {
                outlined!(L, squares.pool(&features, changes, &mut inputs[BOARD_FEATURES / 4..]));
                correction = outlined!(L, network.trunk.output(&inputs)).words();
            }
            for lane in 0..L::COUNT {
                let to_leads = |sum: u64, bits: u32| sum as i32 >> (bits - Leads::TURN.ilog2());
                let (closed, open) = (to_leads(closed[lane], WEIGHT_BITS), to_leads(open[lane], WEIGHT_BITS));
                let tuned = closed + (open - closed).wrapping_mul((openness[lane] as i32).min(FULLY_OPEN)) / FULLY_OPEN;
                let lead = tuned + to_leads(correction[lane], WEIGHT_BITS + UNIT_BITS);
                leads[lane] = lead.clamp((-Leads::MOST).into(), Leads::MOST.into()) as i16;
            }
        }
        leads
    }
}
