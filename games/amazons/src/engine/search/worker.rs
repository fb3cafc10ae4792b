//! One thread's walks down the graph.

use quadrille_search::Budget;

use super::Parameters;
use super::graph::{Edge, Graph, Node, Outlook, PAGE, Trip};
use super::hindsight::Hindsight;
use super::ranking::Ranking;
use crate::engine::count::{Filler, Tally};
use crate::engine::evaluation::{Evaluator, Leads};
use crate::rules::board::{Change, NOWHERE, Position};

/// The changes that the policy passed over are hoped to hold one as good as the third best that it chose.
const RANK_OF_THE_REST: usize = 2;
/// A larger surprise comes of a tactic in that position, and says no more about the change.
const LARGEST_SURPRISE: i16 = 2 * Leads::TURN;

/// What all threads of a search share.
#[derive(Clone, Copy)]
pub(crate) struct Shared<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) hindsight: &'a Hindsight,
    pub(crate) evaluator: Evaluator<'a>,
    pub(crate) parameters: &'a Parameters,
    pub(crate) budget: &'a Budget,
}

pub(super) struct Worker<'a> {
    pub(super) shared: Shared<'a>,
    pub(super) filler: &'a mut Filler,
    pub(super) ranking: Ranking,
}

impl Worker<'_> {
    /// Follows the most urgent edges to a position that is not in the graph and adds it, so many times, and
    /// returns the new outlook. `page` counts the nodes of better changes that this position has.
    pub(super) fn visit<const W: usize>(
        &mut self,
        position: &Position<W>,
        page: usize,
        mut visits: u32,
    ) -> Option<Outlook> {
        let Shared { graph, parameters, budget, .. } = self.shared;
        let (key, mover) = (position.key().with(page as u64), position.mover);
        let go_on = |node: &mut Node, visits: u32| {
            let trip = if visits > 0 { node.enter(mover, visits, parameters) } else { None };
            trip.ok_or_else(|| node.outlook(mover, parameters))
        };
        let Some(mut next) = graph.with(key, |node| go_on(node, visits)) else {
            return self.count(position).or_else(|| {
                let node = self.expand(position, page)?;
                graph.insert(key, node);
                Some(node.outlook(mover, parameters))
            });
        };
        loop {
            let trip = match next {
                Ok(trip) => trip,
                Err(outlook) => return Some(outlook),
            };
            let found = match trip.change {
                Change::NOTHING => self.visit(position, page + 1, trip.visits),
                change => self.visit(&position.after(change), 0, trip.visits),
            };
            let found = found.map(|found| self.weigh(position, trip, found));
            visits = if visits == trip.visits || budget.is_spent() { 0 } else { visits - trip.visits };
            next = graph.with(key, |node| {
                node.leave(trip.index, found, mover);
                go_on(node, visits)
            })?;
        }
    }

    /// Learns from what was found below an edge, and tempers it with the edge's evaluation while it has few visits.
    #[inline(always)]
    fn weigh<const W: usize>(&self, position: &Position<W>, trip: Trip, found: Outlook) -> Outlook {
        if found.winners != 0 || trip.change == Change::NOTHING || !position.is_duel() {
            return found;
        }
        let lead = found.leads.0[position.mover];
        let surprise = lead.saturating_sub(trip.first_worth).clamp(-LARGEST_SURPRISE, LARGEST_SURPRISE);
        self.shared.hindsight.learn(position, trip.change, surprise);
        let doubted = self.shared.parameters.first_impression * f32::from(surprise) / trip.all_visits as f32;
        Outlook { leads: Leads::duel(position.mover, position.next_seat(), lead - doubted as i16), winners: 0 }
    }

    /// The result of a finished or separated position, if a quick count decides it.
    #[inline(never)]
    fn count<const W: usize>(&mut self, position: &Position<W>) -> Option<Outlook> {
        if position.shooter != NOWHERE || !(position.is_over() || position.is_separated()) {
            return None;
        }
        self.shared.budget.spend(1);
        let tally = Tally::of(position, position.playing, self.filler, 1, self.shared.budget);
        Some(Outlook { leads: tally.leads(position), winners: 1 << tally.winner(position)? })
    }

    #[inline(never)]
    fn expand<const W: usize>(&mut self, position: &Position<W>, page: usize) -> Option<Node> {
        self.ranking.changes.clear();
        position.for_each_change(|change| self.ranking.changes.push(change));
        let (Shared { evaluator, hindsight, budget, parameters, .. }, listed) =
            (self.shared, self.ranking.changes.len());
        if listed > PAGE {
            self.ranking.keep_promising(position, evaluator, page * PAGE..(page + 1) * PAGE);
            budget.spend(listed as u64);
        }
        self.ranking.score(position, evaluator, budget);
        let mut node = Node::new(position.is_crowds_turn().then(|| parameters.second_odds(listed)));
        for (change, leads) in self.ranking.best(PAGE) {
            let mut edge = Edge::new(change, leads, position.mover);
            if position.is_duel() {
                edge.worth += (parameters.hindsight * hindsight.error(position, change)) as i16;
                edge.leads = Leads::duel(position.mover, position.next_seat(), edge.worth);
            }
            node.push(edge);
        }
        if listed > (page + 1) * PAGE {
            node.push(Edge { change: Change::NOTHING, ..node.edges()[RANK_OF_THE_REST] });
        }
        Some(node)
    }
}
