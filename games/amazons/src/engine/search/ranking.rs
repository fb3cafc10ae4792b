//! Puts a position's changes in order, by the policy or by the evaluation.

use std::ops::Range;

use quadrille_search::Budget;

use crate::engine::evaluation::{BATCH, Evaluator, Leads};
use crate::rules::board::{Change, Position};

/// Some changes of one position, to be put in order of their evaluation.
pub(crate) struct Ranking {
    pub(crate) changes: Vec<Change>,
    leads: Vec<Leads>,
    /// Each change's worth, negated, above its index.
    order: Vec<i32>,
}

impl Ranking {
    pub(crate) fn new() -> Ranking {
        /// More than the queen moves of sixteen amazons on the largest board.
        const ROOM: usize = 1280;
        Ranking { changes: Vec::with_capacity(ROOM), leads: Vec::with_capacity(ROOM), order: Vec::with_capacity(ROOM) }
    }

    /// Evaluates the changes: the first batch always, the others while the budget lasts. True if that was all.
    pub(crate) fn score<const W: usize>(&mut self, position: &Position<W>, by: Evaluator, budget: &Budget) -> bool {
        self.leads.clear();
        for batch in self.changes.chunks(BATCH) {
            if !self.leads.is_empty() && budget.is_spent() {
                break;
            }
            by.score(position, batch, &mut self.leads);
            budget.spend(batch.len() as u64);
        }
        self.put_in_order(position);
        self.leads.len() == self.changes.len()
    }

    /// Evaluates all the changes, at nobody's cost.
    pub(crate) fn score_all<const W: usize>(&mut self, position: &Position<W>, by: Evaluator) {
        self.leads.clear();
        self.changes.chunks(BATCH).for_each(|batch| by.score(position, batch, &mut self.leads));
        self.put_in_order(position);
    }

    /// Keeps only the changes that have these ranks by promise, in that order.
    pub(crate) fn keep_promising<const W: usize>(
        &mut self,
        position: &Position<W>,
        by: Evaluator,
        ranks: Range<usize>,
    ) {
        if position.is_placing() {
            self.score_all(position, by);
        } else {
            self.order.clear();
            by.promise(position, &self.changes, &mut self.order);
            self.order.iter_mut().zip(0..).for_each(|(entry, index)| *entry = -*entry << 16 | index);
        }
        let (listed, ranked) = (self.changes.len(), self.sort_best(ranks.end));
        self.order[ranks.start..ranked]
            .iter()
            .for_each(|&entry| self.changes.push(self.changes[usize::from(entry as u16)]));
        self.changes.drain(..listed);
    }

    /// Brings the best to the front of the order, and says how many those are.
    fn sort_best(&mut self, wanted: usize) -> usize {
        let wanted = wanted.min(self.order.len());
        if wanted < self.order.len() {
            self.order.select_nth_unstable(wanted);
        }
        self.order[..wanted].sort_unstable();
        wanted
    }

    fn put_in_order<const W: usize>(&mut self, position: &Position<W>) {
        let (mover, is_duel) = (position.mover, position.players() == 2);
        let worth = |leads: &Leads| i32::from(if is_duel { leads.0[mover] } else { leads.worth(mover) });
        self.order.clear();
        self.order.extend(self.leads.iter().zip(0..).map(|(leads, index)| -worth(leads) << 16 | index));
    }

    /// The evaluated changes, in the order given.
    pub(super) fn scored(&self) -> impl Iterator<Item = (Change, Leads)> {
        self.changes.iter().copied().zip(self.leads.iter().copied())
    }

    /// The best of the evaluated changes, best first.
    pub(crate) fn best(&mut self, wanted: usize) -> impl Iterator<Item = (Change, Leads)> {
        let wanted = self.sort_best(wanted);
        let indices = self.order[..wanted].iter().map(|&entry| usize::from(entry as u16));
        indices.map(|index| (self.changes[index], self.leads[index]))
    }
}

#[cfg(test)]
mod tests {
    use quadrille_core::{Rules, Spec};
    use quadrille_search::VectorPath;

    use super::*;
    use crate::Amazons;
    use crate::engine::evaluation::Weights;
    use crate::engine::search::graph::PAGE;

    #[test]
    fn the_policys_pages_hold_each_change_once_and_the_first_mostly_has_the_best() {
        let (weights, mut rng) = (Weights::built_in(), fastrand::Rng::with_seed(1));
        let by = Evaluator { weights: &weights, path: VectorPath::in_use() };
        // For arrows and for queen moves: the positions with three pages or more, and those with the best on the first.
        let (mut crowded, mut found) = ([0; 2], [0; 2]);
        for spec in ["amazons", "amazons:paper"].repeat(20) {
            let mut position = Position::<2>::of(&Amazons::from_spec(&Spec::parse(spec).unwrap()).unwrap());
            for _ in 0..40 {
                let (mut all, mut ranking) = (Vec::new(), Ranking::new());
                position.for_each_change(|change| all.push(change));
                let mut page = |page: usize| {
                    ranking.changes.clone_from(&all);
                    ranking.keep_promising(&position, by, page * PAGE..(page + 1) * PAGE);
                    ranking.changes.clone()
                };
                let mut paged = Vec::from_iter((0..all.len().div_ceil(PAGE)).flat_map(&mut page));
                ranking.changes.clone_from(&all);
                ranking.score_all(&position, by);
                let best = Vec::from_iter(ranking.best(3).map(|(change, _)| change));
                if all.len() > 2 * PAGE {
                    crowded[usize::from(best[0].owes_arrow())] += 1;
                    found[usize::from(best[0].owes_arrow())] += usize::from(paged[..PAGE].contains(&best[0]));
                }
                paged.sort_unstable();
                all.sort_unstable();
                assert_eq!(paged, all);
                position.make(best[rng.usize(..best.len())]);
            }
        }
        assert!(
            (0..2).all(|kind| crowded[kind] > 200 && 4 * found[kind] > 3 * crowded[kind]),
            "{found:?} of {crowded:?}"
        );
    }
}
