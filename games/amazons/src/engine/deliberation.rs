//! One turn: what the solver and the count know, and what the search adds.

use quadrille_core::{Advice, Headway, Level, Limits, Line, Proof};
use quadrille_search::{Budget, Deliberation, LEAST_SOLVING_SHARE};

use super::count::{Filler, Tally};
use super::search::{self, Edge, Root};
use super::{AmazonsEngine, QUICK_COUNT};
use crate::rules::board::{Change, Position};

/// The engine's graph must be ready for a search.
pub(super) struct Turn<'a, const W: usize> {
    pub(super) engine: &'a mut AmazonsEngine,
    pub(super) position: &'a Position<W>,
    /// What the last stage found.
    pub(super) root: Option<Root>,
}

impl<const W: usize> Deliberation for Turn<'_, W> {
    /// A winning turn, if there is one.
    type Solved = Option<Change>;

    /// The solver is for an ending that cannot yet be counted.
    fn solving_share(&self) -> Option<f64> {
        /// With more, the only proofs in reach are of wins so large or so near that the search keeps them too.
        const MOST_CONTESTED: u16 = 36;
        let position = self.position;
        let is_ending = position.is_duel() && !position.is_separated() && position.contested() <= MOST_CONTESTED;
        is_ending.then_some(LEAST_SOLVING_SHARE)
    }

    fn solve(&mut self, limits: &Limits, budget: &Budget, report: &mut dyn FnMut(Headway)) -> Option<Option<Change>> {
        self.engine.prove(self.position, limits, budget, &[], report)
    }

    fn search(
        &mut self,
        limits: &Limits,
        budget: &Budget,
        proved: Option<Option<Change>>,
        report: &mut dyn FnMut(&Advice),
    ) -> Advice {
        let position = self.position;
        let (shared, filler, _) = self.engine.equip(position.players(), budget);
        let winning = proved.flatten().map(|change| Edge { change, winners: 1 << position.mover, ..Edge::default() });
        let known = winning.or_else(|| filling_turn(position, filler, limits, budget));
        let known = known.map(|edge| search::line(position, &edge, shared));
        if let Some(line) = known.clone().filter(|line| line.proved.is_some() && limits.lines <= 1) {
            return Advice::new(vec![line], budget.nodes().max(1));
        }
        let advise = |root: &Root| {
            let searched = search::advise(position, root, shared, limits.lines);
            if proved == Some(None) {
                let lost = |line: Line| Line::new(line.turns, 0.0, Some(Proof::Loss));
                return Advice::new(searched.lines.into_iter().map(lost).collect(), searched.nodes);
            }
            let Some(mut first) = known.clone() else { return searched };
            // No turn is better than one that wastes nothing, so the search only says how good it is.
            if first.proved.is_none() {
                first.win_probability = searched.win_probability.clamp(0.001, 0.999);
            }
            let others = searched.lines.into_iter().filter(|line| line.turns[0] != first.turns[0]);
            let lines = std::iter::once(first.clone()).chain(others).take(limits.lines.max(1));
            Advice::new(search::in_falling_order(lines), searched.nodes)
        };
        let root =
            search::search(position, shared, filler, limits, self.root.take(), &mut |root| report(&advise(root)));
        advise(self.root.insert(root))
    }
}

/// Where nobody can affect the mover any more, the turn that keeps the most turns in hand.
fn filling_turn<const W: usize>(
    position: &Position<W>,
    filler: &mut Filler,
    limits: &Limits,
    budget: &Budget,
) -> Option<Edge> {
    if !position.is_alone(position.mover) {
        return None;
    }
    let effort = if limits.level == Level::FULL { 100 * QUICK_COUNT } else { QUICK_COUNT };
    let own = Tally::of(position, 1 << position.mover, filler, effort, budget);
    let mut edge = Edge { change: own.turn?, ..Edge::default() };
    if position.is_separated() {
        let all = Tally::of(position, position.playing, filler, QUICK_COUNT, budget).with_mover_from(own, position);
        (edge.leads, edge.winners) = (all.leads(position), all.winner(position).map_or(0, |winner| 1 << winner));
    }
    Some(edge)
}
