//! Proves who wins a game of two: a depth-first search, cut off by bounds on each side's turns.
//!
//! Turns that look likely to win with a short proof go first. A reply that refutes one turn is tried against all the
//! others at once. Where a proof drags on, the playing search is asked for a better turn.

mod bounds;
mod duel;
mod killers;
mod sieves;
#[cfg(test)]
mod tests;

use quadrille_core::{Headway, Limits};
use quadrille_search::{Key, Pace, Proving, Stopped};

use duel::Duel;
use killers::Killers;
use sieves::{List, RATING_OF_A_TURN, Rate, Refute};

use super::count::{Filler, Tally};
use super::evaluation::Leads;
use super::search::{HELPER_FILLER_ENTRIES, Shared, search};
use crate::rules::board::{Board, Change, Position};

/// The nodes after which a proof first takes advice.
const FIRST_PATIENCE: u64 = 500_000;
/// Nodes. More would not fit in the share of the memory that advice has.
const LONGEST_ADVICE: u64 = 4_000_000;
/// With fewer empty squares, a proof is too short to repay the evaluation of its turns.
const WORTH_EVALUATING: u16 = 13;
/// How many of the best rated turns are evaluated.
const EVALUATED: usize = 16;
/// After so many turns have failed, all will probably have to be refuted.
const HOPEFUL_TURNS: usize = 3;

/// `Some` winning turn or `None` if the mover loses; or nothing at all, if the budget runs out first.
pub(crate) fn solve<const W: usize>(
    position: &Position<W>,
    shared: Shared,
    proving: Proving,
    report: &mut dyn FnMut(Headway),
) -> Option<Option<Change>> {
    proving.run(report, |pace| {
        let mut solver = Solver {
            root: position,
            pace,
            shared,
            filler: Filler::new(HELPER_FILLER_ENTRIES),
            stack: Vec::with_capacity(1 << 12),
            rated: Vec::new(),
            leads: Vec::new(),
            killers: Killers::new(position.empty.len()),
            symmetric_from: position.empty.len().saturating_sub(3 << u16::from(position.paper)),
        };
        solver.winning_turn(Duel::of(position))
    })
}

struct Solver<'a, 'b, const W: usize> {
    root: &'b Position<W>,
    pace: Pace<'a>,
    shared: Shared<'b>,
    filler: Filler,
    /// The turns still to be tried in every position on the current line, each position's next one last.
    stack: Vec<Change>,
    rated: Vec<(i32, Change)>,
    leads: Vec<Leads>,
    killers: Killers,
    /// Mirror images are looked for among positions with this many empty squares or more.
    symmetric_from: u16,
}

impl<const W: usize> Solver<'_, '_, W> {
    /// `None` if the mover loses. Else a winning turn, or [`Change::NOTHING`] if the win is known without one.
    fn solve(&mut self, duel: Duel<W>) -> Result<Option<Change>, Stopped> {
        let (key, begun_at) = (self.key(duel), self.pace.work());
        if let Some(wins) = self.pace.proofs.get(key) {
            return Ok(wins.then_some(Change::NOTHING));
        }
        let turn = match self.count(duel) {
            Some(wins) => wins.then_some(Change::NOTHING),
            None => self.winning_turn(duel)?,
        };
        self.pace.record(key, turn.is_some(), begun_at);
        Ok(turn)
    }

    /// Whether the mover wins, if the position is separated and a count decides it.
    fn count(&mut self, duel: Duel<W>) -> Option<bool> {
        let position = Some(duel.on(self.root)).filter(|position| position.is_alone(position.mover))?;
        let tally = Tally::of(&position, position.playing, &mut self.filler, 1 << 12, self.shared.budget);
        tally.winner(&position).map(|winner| winner == position.mover)
    }

    /// Tries with growing patience, and takes advice in between. The table keeps what each try proved.
    fn winning_turn(&mut self, duel: Duel<W>) -> Result<Option<Change>, Stopped> {
        let height = self.stack.len();
        let (mut patience, mut advised) = (FIRST_PATIENCE, None);
        loop {
            let begun = self.pace.begin_try(patience);
            let tried = self.try_turns(duel, advised);
            self.stack.truncate(height);
            if let Some(turn) = self.pace.end_try(begun, tried)? {
                return Ok(turn);
            }
            let (position, nodes) = (duel.on(self.root), (patience / 32).min(LONGEST_ADVICE));
            let budget = self.shared.budget.part(nodes);
            let shared = Shared { budget: &budget, ..self.shared };
            let root = search(&position, shared, &mut self.filler, &Limits::for_nodes(nodes), None, &mut |_| ());
            self.pace.spend(budget.nodes())?;
            let best = root.best(1, shared.parameters)[0];
            if best.winners == 1 << position.mover {
                return Ok(Some(best.change));
            }
            // In a lost position every turn must be refuted, so their order does not matter.
            let is_hopeless = best.worth < -Leads::TURN;
            (patience, advised) = (patience.saturating_mul(if is_hopeless { 32 } else { 4 }), Some(best.change));
        }
    }

    fn try_turns(&mut self, duel: Duel<W>, advised: Option<Change>) -> Result<Option<Change>, Stopped> {
        if let Some(turn) = advised
            && self.solve(duel.after_turn(turn))?.is_none()
        {
            return Ok(advised);
        }
        let (first, line, empty) = (self.stack.len(), self.pace.refuted.len(), duel.empty.len());
        let won = self.shared.evaluator.path.run(List { duel, turns: &mut self.stack });
        let listed = self.stack.len() - first;
        self.pace.spend(listed as u64)?;
        if won.is_some() {
            return Ok(won);
        }
        self.killers.at(empty).into_iter().for_each(|reply| self.refute(duel, first, reply));
        self.put_in_order(duel, first);
        for tried in 1.. {
            let Some(turn) = self.stack[first..].last().copied() else { break };
            self.stack.pop();
            let Some(reply) = self.solve(duel.after_turn(turn))? else { return Ok(Some(turn)) };
            if reply != Change::NOTHING {
                self.killers.remember(empty, reply);
                self.refute(duel, first, reply);
            }
            let left = &mut self.stack[first..];
            if tried == HOPEFUL_TURNS {
                left.rotate_right(self.pace.start_among(left.len()));
            }
            if tried >= HOPEFUL_TURNS {
                self.pace.refuted.truncate(line);
                self.pace.refuted.push((listed - left.len(), listed));
            }
        }
        Ok(None)
    }

    /// Drops the turns from `first` on that this reply is seen to refute.
    fn refute(&mut self, duel: Duel<W>, first: usize, reply: Change) {
        if !(duel.rival & Board::only(reply.from())).is_empty() {
            let kept = self.shared.evaluator.path.run(Refute { duel, turns: &mut self.stack[first..], reply });
            self.stack.truncate(first + kept);
        }
    }

    /// Sorts the turns from `first` on, and drops those that the bounds show to lose.
    fn put_in_order(&mut self, duel: Duel<W>, first: usize) {
        let evaluator = self.shared.evaluator;
        self.rated.clear();
        evaluator.path.run(Rate { duel, turns: &self.stack[first..], rated: &mut self.rated });
        self.rated.sort_unstable();
        if duel.empty.len() >= WORTH_EVALUATING && self.rated.len() > 1 {
            let worse = self.rated.len().saturating_sub(EVALUATED);
            let best = &mut self.rated[worse..];
            self.stack.splice(first.., best.iter().map(|&(_, turn)| turn));
            self.leads.clear();
            evaluator.score(&duel.on(self.root), &self.stack[first..], &mut self.leads);
            for ((rating, _), leads) in best.iter_mut().zip(&self.leads) {
                *rating += RATING_OF_A_TURN * i32::from(leads.0[0]) / i32::from(Leads::TURN);
            }
            best.sort_unstable();
        }
        self.stack.truncate(first);
        self.stack.extend(self.rated.iter().map(|&(_, turn)| turn));
    }

    fn key(&self, duel: Duel<W>) -> Key {
        if duel.empty.len() < self.symmetric_from {
            return duel.key();
        }
        duel.symmetric_key(self.root.width.into(), self.root.height.into())
    }
}
