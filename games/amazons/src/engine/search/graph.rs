//! The searched positions, in a hash table that all threads share.
//!
//! Transpositions meet in one node, the next search finds what this one learned, and a full table
//! forgets its least visited nodes.

use std::hint::select_unpredictable;
use std::num::NonZeroU8;
use std::sync::{Mutex, MutexGuard, PoisonError};

use quadrille_search::Key;

use super::{Parameters, curiosity};
use crate::engine::evaluation::Leads;
use crate::rules::board::Change;

/// The changes in a node. Where there are more, a further edge leads to a node with the next most promising.
pub(super) const PAGE: usize = 8;
const EDGES: usize = PAGE + 1;
const WAYS: usize = 4;

/// What is believed of a position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlook {
    pub(crate) leads: Leads,
    /// One bit for each seat that may still win, once that is proved; otherwise 0.
    pub(crate) winners: u8,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edge {
    /// [`Change::NOTHING`] on the way to further changes.
    pub(crate) change: Change,
    pub(crate) visits: u32,
    pub(crate) leads: Leads,
    /// The leads' worth to the mover.
    pub(crate) worth: i16,
    /// The worth that the evaluation gave it.
    pub(crate) first_worth: i16,
    pub(crate) winners: u8,
    /// How many threads are searching below.
    pub(crate) busy: u8,
}

/// Some visits to one edge.
#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub(super) index: usize,
    pub(super) change: Change,
    pub(super) visits: u32,
    pub(super) first_worth: i16,
    /// These and all before them.
    pub(super) all_visits: u32,
}

impl Edge {
    pub(super) fn new(change: Change, leads: Leads, mover: usize) -> Edge {
        let worth = leads.worth(mover);
        Edge { change, leads, worth, first_worth: worth, ..Edge::default() }
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.winners != 0
    }

    /// How much a visit is called for, given a [`curiosity`].
    pub(super) fn urgency(&self, curiosity: f32, parameters: &Parameters) -> f32 {
        f32::from(self.worth) + curiosity / (self.visits as f32 + 1.0).sqrt()
            - f32::from(self.busy) * parameters.busy_penalty
    }

    /// Books at most `most` visits. A much visited edge takes several at once, which saves walks from the root.
    pub(super) fn enter(&mut self, index: usize, most: u32, parameters: &Parameters) -> Trip {
        let visits = most.min(1 + (parameters.batching * self.visits as f32) as u32);
        self.visits = self.visits.saturating_add(visits);
        self.busy = self.busy.saturating_add(1);
        Trip { index, change: self.change, visits, first_worth: self.first_worth, all_visits: self.visits }
    }

    pub(super) fn leave(&mut self, found: Option<Outlook>, mover: usize) {
        self.busy = self.busy.saturating_sub(1);
        if let Some(Outlook { leads, winners }) = found.filter(|_| !self.is_settled()) {
            (self.leads, self.worth, self.winners) = (leads, leads.worth(mover), winners);
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    edges: [Edge; EDGES],
    length: u8,
    /// If the mover is expected to take each edge with some chance, rather than the best: the odds of each against
    /// the one before, in 256ths.
    second_odds: Option<NonZeroU8>,
    /// The number of the last search that came here.
    search: u8,
    visits: u32,
}

impl Node {
    pub(super) fn new(second_odds: Option<NonZeroU8>) -> Node {
        Node { second_odds, ..Node::default() }
    }

    fn odds_by_rank(&self) -> impl Iterator<Item = f32> {
        let second = f32::from(self.second_odds.map_or(0, NonZeroU8::get)) / 256.0;
        std::iter::successors(Some(1.0), move |odds| Some(odds * second))
    }

    pub(super) fn push(&mut self, edge: Edge) {
        self.edges[usize::from(self.length)] = edge;
        self.length += 1;
    }

    pub(super) fn edges(&self) -> &[Edge] {
        &self.edges[..self.length.into()]
    }

    /// Enters the most urgent edge, unless the node's result is proved.
    pub(super) fn enter(&mut self, mover: usize, most: u32, parameters: &Parameters) -> Option<Trip> {
        let are_moves = self.edges[0].change.owes_arrow();
        let curiosity =
            curiosity(if are_moves { parameters.move_exploration } else { parameters.arrow_exploration }, self.visits);
        let (mut chosen, mut most_urgent) = (None, f32::MIN);
        for (index, (edge, odds)) in self.edges().iter().zip(self.odds_by_rank()).enumerate() {
            if edge.winners == 1 << mover {
                return None;
            }
            let urgency = if self.second_odds.is_some() {
                odds / (edge.visits as f32 + 0.5)
            } else {
                edge.urgency(curiosity, parameters)
            };
            let is_better = !edge.is_settled() & (urgency > most_urgent);
            (chosen, most_urgent) = select_unpredictable(is_better, (Some(index), urgency), (chosen, most_urgent));
        }
        let trip = self.edges[chosen?].enter(chosen?, most, parameters);
        self.visits = self.visits.saturating_add(trip.visits);
        Some(trip)
    }

    pub(super) fn leave(&mut self, index: usize, found: Option<Outlook>, mover: usize) {
        self.edges[index].leave(found, mover);
    }

    /// A mix of the best edge's leads and the mean over all visits; or for an open choice, the expected leads.
    pub(super) fn outlook(&self, mover: usize, parameters: &Parameters) -> Outlook {
        let mut best = &self.edges[0];
        let (mut all_settled, mut winners) = (true, 0);
        let (mut sums, mut visits) = ([0.0; 4], 0.0);
        for (edge, odds) in self.edges().iter().zip(self.odds_by_rank()) {
            if edge.winners == 1 << mover {
                return Outlook { leads: edge.leads, winners: edge.winners };
            }
            all_settled &= edge.is_settled();
            winners |= edge.winners;
            best = select_unpredictable(edge.worth > best.worth, edge, best);
            let weight = if self.second_odds.is_some() { odds } else { edge.visits as f32 };
            visits += weight;
            sums = std::array::from_fn(|seat| sums[seat] + weight * f32::from(edge.leads.0[seat]));
        }
        let winners = if all_settled { winners } else { 0 };
        if self.second_odds.is_some() {
            return Outlook { leads: Leads(sums.map(|sum| (sum / visits) as i16)), winners };
        } else if best.is_settled() || visits == 0.0 {
            return Outlook { leads: best.leads, winners };
        }
        let per_visit = (1.0 - parameters.minimax) / visits;
        let mix = |seat: usize| (parameters.minimax * f32::from(best.leads.0[seat]) + per_visit * sums[seat]) as i16;
        Outlook { leads: Leads(std::array::from_fn(mix)), winners: 0 }
    }
}

#[derive(Debug, Default)]
#[repr(C)]
struct Bucket {
    checks: [u64; WAYS],
    nodes: [Node; WAYS],
}

#[derive(Debug, Default)]
pub(crate) struct Graph {
    buckets: Vec<Mutex<Bucket>>,
    search: u8,
}

impl Graph {
    pub(crate) const NODE_BYTES: usize = size_of::<Mutex<Bucket>>() / WAYS;

    pub(crate) fn new(nodes: usize) -> Graph {
        Graph { buckets: (0..nodes.div_ceil(WAYS).max(1)).map(|_| Mutex::default()).collect(), search: 0 }
    }

    pub(crate) fn capacity(&self) -> usize {
        self.buckets.len() * WAYS
    }

    /// From now on, nodes that are not visited again are the first to be forgotten.
    pub(crate) fn begin_search(&mut self) {
        self.search = self.search.wrapping_add(1);
    }

    fn bucket(&self, key: Key) -> MutexGuard<'_, Bucket> {
        self.buckets[key.slot(self.buckets.len())].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn with<T>(&self, key: Key, work: impl FnOnce(&mut Node) -> T) -> Option<T> {
        let mut bucket = self.bucket(key);
        let way = bucket.checks.iter().position(|&check| check == key.check | 1)?;
        bucket.nodes[way].search = self.search;
        Some(work(&mut bucket.nodes[way]))
    }

    pub(super) fn insert(&self, key: Key, node: Node) {
        let mut bucket = self.bucket(key);
        if bucket.checks.contains(&(key.check | 1)) {
            return;
        }
        let importance = |way: &usize| {
            let node = &bucket.nodes[*way];
            (u8::MAX - self.search.wrapping_sub(node.search), node.visits)
        };
        let free = bucket.checks.iter().position(|&check| check == 0);
        let way = free.or_else(|| (0..WAYS).min_by_key(importance)).unwrap_or(0);
        bucket.checks[way] = key.check | 1;
        bucket.nodes[way] = Node { search: self.search, ..node };
    }
}
