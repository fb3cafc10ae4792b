//! Best-first search over evaluations, with no playouts.
//!
//! A turn is two plies, the queen move and the arrow, so arrows are tried only for promising moves. In each ply the
//! policy picks the few changes that are evaluated.
//! Values mix the mean with minimax, and proofs are carried up.

mod graph;
mod hindsight;
mod level;
mod ranking;
mod root;
mod worker;

use std::num::NonZeroU8;
use std::sync::{Mutex, PoisonError};

use quadrille_core::{Advice, Limits, Line, Proof};
use quadrille_search::{Ticker, with_helpers};

pub(crate) use graph::{Edge, Graph};
pub(crate) use hindsight::Hindsight;
pub(crate) use level::Skill;
pub(crate) use ranking::Ranking;
pub(crate) use root::Root;
pub(crate) use worker::Shared;
use worker::Worker;

use super::count::Filler;
use crate::rules::board::{Change, Position};

/// The size of the table in which a helper thread counts.
pub(crate) const HELPER_FILLER_ENTRIES: usize = 1 << 13;
const LONGEST_LINE: usize = 12;

/// The search's tunable numbers. Leads are in 64ths of a turn.
#[derive(Clone, Copy, Debug)]
pub struct Parameters {
    /// The lead that a whole turn at the root is credited with for being little visited.
    pub exploration: f32,
    /// The same for a queen move further down.
    pub move_exploration: f32,
    /// The same for an arrow or a placing.
    pub arrow_exploration: f32,
    /// The share of the best edge in a node's leads; the rest is the mean.
    pub minimax: f32,
    /// How many whole turns are read, per square root of the visits.
    pub widening: f32,
    /// The lead held against a turn, in the final choice, for being little visited.
    pub caution: f32,
    /// The lead held against an edge for each thread that is below it.
    pub busy_penalty: f32,
    /// The share of its visits so far that an edge is given at once.
    pub batching: f32,
    /// How fast the odds grow, with the number of choices, that one of several rivals takes the next best change.
    pub second_choice: f32,
    /// The share of its kinds' recent errors by which a change's evaluation is corrected.
    pub hindsight: f32,
    /// The share of an edge's evaluation in its leads after one visit.
    pub first_impression: f32,
}

impl Default for Parameters {
    fn default() -> Parameters {
        Parameters {
            exploration: 22.0,
            move_exploration: 33.0,
            arrow_exploration: 13.0,
            minimax: 0.62,
            widening: 1.3,
            caution: 160.0,
            busy_penalty: 16.0,
            batching: 0.08,
            second_choice: 0.1,
            hindsight: 0.3,
            first_impression: 0.4,
        }
    }
}

impl Parameters {
    /// A round of three or four is long, so there fewer turns are read, and those more evenly.
    pub(crate) fn for_crowd(self) -> Parameters {
        Parameters {
            exploration: 1.7 * self.exploration,
            move_exploration: 0.4 * self.move_exploration,
            arrow_exploration: 0.8 * self.arrow_exploration,
            widening: 0.5 * self.widening,
            caution: 0.4 * self.caution,
            ..self
        }
    }

    /// In 256ths, how likely one of several rivals is to take a change, beside the one that looks a little better.
    fn second_odds(&self, choices: usize) -> NonZeroU8 {
        let odds = (self.second_choice * ((choices as f32).sqrt() - 1.0)).clamp(0.05, 0.6);
        NonZeroU8::new((256.0 * odds) as u8).unwrap_or(NonZeroU8::MIN)
    }
}

/// What an exploration grows to with a position's visits.
// Square roots are exact on every machine, unlike logarithms, so levels play alike everywhere.
fn curiosity(exploration: f32, visits: u32) -> f32 {
    exploration * (visits as f32 + 1.0).sqrt().sqrt()
}

/// Searches a game that is not over, from the root of an earlier stage if there was one.
pub(crate) fn search<const W: usize>(
    position: &Position<W>,
    shared: Shared,
    filler: &mut Filler,
    limits: &Limits,
    earlier: Option<Root>,
    report: &mut dyn FnMut(&Root),
) -> Root {
    let Shared { budget, parameters, .. } = shared;
    let skill = Skill::of(limits.level, position);
    let most_nodes = skill.nodes.min(limits.nodes.unwrap_or(u64::MAX));
    // Leave most of a small budget for reading ahead.
    let (nodes_before, time_before) = (budget.nodes(), budget.elapsed());
    let is_enough = || {
        (skill.nodes > 0 && budget.nodes() >= nodes_before + most_nodes.saturating_sub(nodes_before) / 5)
            || limits.time.is_some_and(|time| budget.elapsed() >= time_before + time.saturating_sub(time_before) / 5)
    };
    // A root that left turns out is made anew, now that there is more to spend.
    let earlier = earlier.filter(|root| root.is_complete || budget.is_spent());
    let root = Mutex::new(
        earlier.unwrap_or_else(|| Root::new(position, shared, (skill, limits.seed, limits.lines), is_enough)),
    );
    let lock = || root.lock().unwrap_or_else(PoisonError::into_inner);
    let work = |filler: &mut Filler, between_visits: &mut dyn FnMut()| {
        let mut worker = Worker { shared, filler, ranking: Ranking::new() };
        let mut finished = None;
        loop {
            let mut root = lock();
            if let Some((index, found)) = finished {
                root.leave(index, found);
            }
            if budget.nodes() >= most_nodes || budget.is_spent() {
                return;
            }
            let Some(trip) = root.enter(parameters) else { return };
            drop(root);
            finished = Some((trip.index, worker.visit(&position.after(trip.change), 0, trip.visits)));
            between_visits();
        }
    };
    let mut ticker = Ticker::new(budget);
    let threads = if skill.nodes == u64::MAX { limits.threads } else { 1 };
    let help = |_| work(&mut Filler::new(HELPER_FILLER_ENTRIES), &mut || ());
    with_helpers(threads, help, || {
        work(filler, &mut || {
            if ticker.is_due(budget) {
                report(&lock());
            }
        });
    });
    root.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Puts a search's findings into words.
pub(crate) fn advise<const W: usize>(position: &Position<W>, root: &Root, shared: Shared, lines: usize) -> Advice {
    let mut best = root.best(lines, shared.parameters);
    // The first line speaks for the position, which one losing turn does not prove lost.
    if best[0].winners != 1 << position.mover && !root.is_lost() {
        best[0].winners = 0;
    }
    Advice::new(in_falling_order(best.iter().map(|edge| line(position, edge, shared))), shared.budget.nodes())
}

/// A line that was read less may look better than one that is trusted more. It is shown no higher.
pub(crate) fn in_falling_order(lines: impl Iterator<Item = Line>) -> Vec<Line> {
    let mut ceiling = 1.0_f32;
    let capped = lines.map(|mut line| {
        line.win_probability = line.win_probability.min(ceiling);
        ceiling = line.win_probability;
        line
    });
    capped.collect()
}

pub(crate) fn line<const W: usize>(position: &Position<W>, edge: &Edge, shared: Shared) -> Line {
    let mut turns = vec![edge.change.text::<W>()];
    let mut next = position.after(edge.change);
    while let Some(turn) = expected_turn(&next, shared.graph).filter(|_| turns.len() < LONGEST_LINE) {
        turns.push(turn.text::<W>());
        next = next.after(turn);
    }
    let own = 1 << position.mover;
    match edge.winners {
        winners if winners == own => Line::new(turns, 1.0, Some(Proof::Win)),
        winners if winners != 0 && winners & own == 0 => Line::new(turns, 0.0, Some(Proof::Loss)),
        _ => Line::new(turns, shared.evaluator.win_probability(position, edge.leads), None),
    }
}

fn expected_turn<const W: usize>(position: &Position<W>, graph: &Graph) -> Option<Change> {
    let expected_change = |position: &Position<W>| {
        let merit = |edge: &Edge| (edge.winners == 1 << position.mover, edge.visits, edge.worth);
        let best_on =
            |page| graph.with(position.key().with(page), |node| node.edges().iter().copied().max_by_key(merit));
        (0..)
            .map_while(|page| best_on(page).flatten())
            .map(|edge| edge.change)
            .find(|&change| change != Change::NOTHING)
    };
    let start = expected_change(position)?;
    Some(if start.owes_arrow() { start.then(expected_change(&position.after(start))?) } else { start })
}
