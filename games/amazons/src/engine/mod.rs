//! The computer player.
#![allow(clippy::needless_range_loop, reason = "vector kernels index their arrays: see `Kernel`")]

mod bench;
mod count;
mod evaluation;
mod memory;
mod search;
mod solver;
#[cfg(feature = "training")]
pub mod training;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use quadrille_core::{Advice, Count, Engine, Headway, Lemma, Level, Limits, Line, Proof, Rules, Seat, Solution, Speed};
use quadrille_search::{Budget, LEAST_SOLVING_SHARE, Proofs, Proving, VectorPath, solve_in_play};

use crate::Amazons;
use crate::rules::board::{Change, Position, with_position};
use count::{Filler, Tally};
use evaluation::{Evaluator, Weights};
use memory::Memory;
use search::{Edge, Parameters, Root, Shared, Skill};

/// The computer player of Amazons. Kept between turns, it reuses its search.
pub struct AmazonsEngine {
    weights: Arc<Weights>,
    /// For two players, and for more.
    parameters: [Parameters; 2],
    path: VectorPath,
    memory: Memory,
}

impl Default for AmazonsEngine {
    fn default() -> AmazonsEngine {
        AmazonsEngine::with(Weights::built_in(), Parameters::default())
    }
}

impl fmt::Debug for AmazonsEngine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("AmazonsEngine").field("path", &self.path).finish_non_exhaustive()
    }
}

impl Engine<Amazons> for AmazonsEngine {
    const COUNTS: bool = true;

    fn think(&mut self, game: &Amazons, limits: &Limits, report: &mut dyn FnMut(&Advice)) -> Advice {
        with_position!(game, |position| self.think_about(&position, limits, report))
    }

    fn solve(
        &mut self,
        game: &Amazons,
        limits: &Limits,
        lemmas: &[Lemma],
        report: &mut dyn FnMut(Headway),
    ) -> Option<Solution> {
        with_position!(game, |position| self.solve_position(&position, limits, lemmas, report))
    }

    fn count(game: &Amazons, limits: &Limits) -> Option<Count> {
        with_position!(game, |position| count(&position, limits).map(|tally| tally.report(&position, game.seats())))
    }

    fn bench(time: Duration) -> Vec<Speed> {
        ["amazons", "amazons:size=8x8"].into_iter().flat_map(|spec| bench::speeds(spec, time)).collect()
    }
}

impl AmazonsEngine {
    fn with(weights: Arc<Weights>, parameters: Parameters) -> AmazonsEngine {
        let parameters = [parameters, parameters.for_crowd()];
        AmazonsEngine { weights, parameters, path: VectorPath::in_use(), memory: Memory::default() }
    }

    fn equip<'a>(&'a mut self, players: usize, budget: &'a Budget) -> (Shared<'a>, &'a mut Filler, &'a Proofs) {
        let Memory { graph, hindsight, filler, proofs } = &mut self.memory;
        let evaluator = Evaluator { weights: &self.weights, path: self.path };
        let parameters = &self.parameters[usize::from(players > 2)];
        (Shared { graph, hindsight, evaluator, parameters, budget }, filler, proofs)
    }

    fn think_about<const W: usize>(
        &mut self,
        position: &Position<W>,
        limits: &Limits,
        report: &mut dyn FnMut(&Advice),
    ) -> Advice {
        let budget = Budget::new(limits);
        self.memory.prepare_to_search(limits, Skill::of(limits.level, position));
        let proved = self.prove_in_play(position, limits, &budget);
        let (shared, filler, _) = self.equip(position.players(), &budget);
        let winning = proved.flatten().map(|change| Edge { change, winners: 1 << position.mover, ..Edge::default() });
        let known = winning.or_else(|| filling_turn(position, filler, limits, &budget));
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
        advise(&search::search(position, shared, filler, limits, &mut |root| report(&advise(root))))
    }

    fn solve_position<const W: usize>(
        &mut self,
        position: &Position<W>,
        limits: &Limits,
        lemmas: &[Lemma],
        report: &mut dyn FnMut(Headway),
    ) -> Option<Solution> {
        if !position.is_duel() {
            return None;
        }
        let budget = Budget::new(limits);
        let counted = position.is_separated().then(|| {
            let tally = Tally::of(position, position.playing, &mut Filler::new(1 << 14), QUICK_COUNT, &budget);
            tally.winner(position).map(|winner| tally.turn.filter(|_| winner == position.mover))
        });
        let turn = counted.flatten().or_else(|| {
            self.memory.prepare_to_advise_solver(limits, position.empty.len());
            self.prove(position, limits, &budget, lemmas, report)
        })?;
        let winner = if turn.is_some() { position.mover } else { position.next_seat() };
        Some(Solution { winner: Some(Seat::from_index(winner)), turn: turn.map(|turn| turn.text::<W>()) })
    }

    /// The graph must be ready for a search.
    fn prove<const W: usize>(
        &mut self,
        position: &Position<W>,
        limits: &Limits,
        budget: &Budget,
        lemmas: &[Lemma],
        report: &mut dyn FnMut(Headway),
    ) -> Option<Option<Change>> {
        self.memory.prepare_to_prove(limits, position.empty.len(), lemmas.len());
        let (shared, _, proofs) = self.equip(position.players(), budget);
        let proving = Proving { proofs, budget, lemmas, threads: limits.threads };
        solver::solve(position, shared, proving, report)
    }

    /// What the solver proves with its share of a turn, in an ending that cannot yet be counted.
    fn prove_in_play<const W: usize>(
        &mut self,
        position: &Position<W>,
        limits: &Limits,
        budget: &Budget,
    ) -> Option<Option<Change>> {
        /// With more, the only proofs in reach are of wins so large or so near that the search keeps them too.
        const MOST_CONTESTED: u16 = 36;
        let is_ending = position.is_duel() && !position.is_separated() && position.contested() <= MOST_CONTESTED;
        let prove = |limits: &Limits, budget: &Budget| self.prove(position, limits, budget, &[], &mut |_| ());
        is_ending.then(|| solve_in_play(limits, budget, LEAST_SOLVING_SHARE, prove))?
    }
}

/// The positions visited by a count that must not take long. Nearly all regions need far fewer.
const QUICK_COUNT: u64 = 100_000;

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

fn count<const W: usize>(position: &Position<W>, limits: &Limits) -> Option<Tally> {
    if !position.is_separated() {
        return None;
    }
    let budget = &Budget::new(limits);
    // Most counts are over before a large table could be cleared.
    let quick = Tally::of(position, position.playing, &mut Filler::new(1 << 14), QUICK_COUNT / 4, budget);
    if quick.is_exact() || budget.is_spent() {
        return Some(quick);
    }
    let mut filler = Filler::new(Memory::filler_entries(limits));
    Some(Tally::of(position, position.playing, &mut filler, u64::MAX, budget).narrowed_by(quick))
}
