//! The computer player.
#![allow(clippy::needless_range_loop, reason = "vector kernels index their arrays: see `Kernel`")]

mod bench;
mod count;
mod deliberation;
mod evaluation;
mod memory;
mod search;
mod solver;
#[cfg(feature = "training")]
pub mod training;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use quadrille_core::{Advice, Count, Engine, Headway, Lemma, Limits, Rules, Seat, Solution, Speed};
use quadrille_search::{Budget, Proofs, Proving, VectorPath, deliberate};

use crate::Amazons;
use crate::rules::board::{Change, Position, with_position};
use count::{Filler, Tally};
use deliberation::Turn;
use evaluation::{Evaluator, Weights};
use memory::Memory;
use search::{Parameters, Shared, Skill};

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
        deliberate(&mut Turn { engine: self, position, root: None }, limits, budget, report)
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
}

/// The positions visited by a count that must not take long. Nearly all regions need far fewer.
const QUICK_COUNT: u64 = 100_000;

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
