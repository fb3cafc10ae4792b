//! The whole turns that a search chooses between.

use std::cmp::Reverse;

use super::graph::{Edge, Outlook, Trip};
use super::level::{Skill, notice};
use super::ranking::Ranking;
use super::worker::Shared;
use super::{Parameters, curiosity};
use crate::rules::board::{Change, Position};

const LONGEST_TRIP: u32 = 128;
/// More visits could not change the answer.
const ENOUGH_FOR_A_FORCED_TURN: u32 = 500;

pub(crate) struct Root {
    /// In order of their first evaluation.
    candidates: Vec<Edge>,
    /// Whether every legal turn is a candidate.
    pub(super) is_complete: bool,
    mover: usize,
    visits: u32,
    trips: usize,
    lines: usize,
    /// The best candidates of a moment ago, where several lines are wanted.
    leaders: Vec<usize>,
}

impl Root {
    /// Evaluates the turns that a player of this skill notices, those of the best queen moves first, until
    /// `is_enough`. There is at least one candidate.
    pub(super) fn new<const W: usize>(
        position: &Position<W>,
        Shared { evaluator, budget, .. }: Shared,
        (skill, seed, lines): (Skill, u64, usize),
        is_enough: impl Fn() -> bool,
    ) -> Root {
        let (mover, seed) = (position.mover, position.key().with(seed));
        let mut ranking = Ranking::new();
        let mut is_complete = true;
        let mut score_noticed = |ranking: &mut Ranking, noticed: usize| {
            is_complete &= ranking.changes.len() <= noticed;
            notice::<W>(&mut ranking.changes, noticed, seed);
            is_complete &= ranking.score(position, evaluator, budget);
        };
        position.for_each_change(|change| ranking.changes.push(change));
        score_noticed(&mut ranking, skill.moves);
        let starts: Vec<_> = ranking.best(usize::MAX).collect();
        let mut candidates = Vec::new();
        let mut is_cut_short = false;
        for (start, leads) in starts {
            if !start.owes_arrow() {
                candidates.push(Edge::new(start, leads, mover));
                continue;
            } else if !candidates.is_empty() && (budget.is_spent() || candidates.len() >= lines && is_enough()) {
                is_cut_short = true;
                break;
            }
            ranking.changes.clear();
            position.for_each_turn_with(start, |turn| ranking.changes.push(turn));
            score_noticed(&mut ranking, skill.arrows);
            candidates.extend(ranking.scored().map(|(turn, leads)| Edge::new(turn, leads, mover)));
        }
        let lot = |turn: Change| seed.with(turn.from().into()).with(turn.to().into()).with(turn.arrow().into());
        candidates.sort_by_cached_key(|edge| (Reverse(edge.worth), lot(edge.change).check as u16));
        let lines = lines.clamp(1, candidates.len());
        let leaders = Vec::with_capacity(candidates.len());
        Root { candidates, is_complete: is_complete && !is_cut_short, mover, visits: 0, trips: 0, lines, leaders }
    }

    /// Enters the most urgent candidate, unless nothing is left to find out.
    pub(super) fn enter(&mut self, parameters: &Parameters) -> Option<Trip> {
        // Each line in turn is searched as though the better ones were not there.
        let line = self.trips % self.lines;
        if line == 1 && (self.trips / self.lines).is_multiple_of(16) {
            let mut leaders = std::mem::take(&mut self.leaders);
            self.rank_into(&mut leaders, parameters);
            self.leaders = leaders;
        }
        let chosen = self.most_urgent(line, parameters).or_else(|| self.most_urgent(0, parameters))?;
        let trip = self.candidates[chosen].enter(chosen, LONGEST_TRIP, parameters);
        (self.visits, self.trips) = (self.visits.saturating_add(trip.visits), self.trips.wrapping_add(1));
        Some(trip)
    }

    fn most_urgent(&self, line: usize, parameters: &Parameters) -> Option<usize> {
        let curiosity = curiosity(parameters.exploration, self.visits);
        let mut width = self.lines + 1 + (parameters.widening * (self.visits as f32).sqrt()) as usize;
        let (mut chosen, mut most_urgent, mut wins) = (None, f32::MIN, 0);
        for (index, edge) in self.candidates.iter().enumerate() {
            wins += usize::from(edge.winners == 1 << self.mover);
            if edge.is_settled() || self.leaders[..line].contains(&index) {
                continue;
            }
            let urgency = edge.urgency(curiosity, parameters);
            if urgency > most_urgent {
                (chosen, most_urgent) = (Some(index), urgency);
            }
            width -= 1;
            if edge.visits == 0 || width == 0 {
                break;
            }
        }
        let is_decided = self.candidates.len() == 1 && self.visits >= ENOUGH_FOR_A_FORCED_TURN;
        chosen.filter(|_| wins < self.lines && !is_decided)
    }

    pub(super) fn leave(&mut self, index: usize, found: Option<Outlook>) {
        self.candidates[index].leave(found, self.mover);
    }

    /// Proved wins first, then by worth less a margin for having been read little.
    fn rank_into(&self, order: &mut Vec<usize>, parameters: &Parameters) {
        let merit = |index: usize| {
            let edge = &self.candidates[index];
            let doubt = if edge.is_settled() { 0.0 } else { parameters.caution / (edge.visits as f32 + 1.0).sqrt() };
            (edge.winners == 1 << self.mover, edge.visits > 0, (16.0 * (f32::from(edge.worth) - doubt)) as i32)
        };
        order.clear();
        let read = self.candidates.iter().rposition(|edge| edge.visits > 0).map_or(0, |last| last + 1);
        order.extend(0..read);
        order.sort_unstable_by_key(|&index| (Reverse(merit(index)), index));
        order.extend(read..self.candidates.len());
    }

    /// The best candidates, best first.
    pub(crate) fn best(&self, wanted: usize, parameters: &Parameters) -> Vec<Edge> {
        let mut order = Vec::new();
        self.rank_into(&mut order, parameters);
        order.iter().take(wanted.max(1)).map(|&index| self.candidates[index]).collect()
    }

    /// Whether every legal turn is proved to lose.
    pub(super) fn is_lost(&self) -> bool {
        self.is_complete && self.candidates.iter().all(|edge| edge.is_settled() && edge.winners >> self.mover & 1 == 0)
    }
}
