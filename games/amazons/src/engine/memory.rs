//! The tables that an engine keeps between calls, sized to its limits.
//!
//! Clearing memory takes time, so a table is only as large as the search could fill.

use quadrille_core::Limits;
use quadrille_search::{Proofs, most_nodes};

use super::count::Filler;
use super::search::{Graph, HELPER_FILLER_ENTRIES, Hindsight, Skill};

/// On one thread, at the most.
const NODES_PER_MILLISECOND: u64 = 8_000;

#[derive(Debug, Default)]
pub(super) struct Memory {
    pub(super) graph: Graph,
    pub(super) hindsight: Hindsight,
    pub(super) filler: Filler,
    pub(super) proofs: Proofs,
}

/// How many entries a table should have, and may have.
#[derive(Clone, Copy)]
struct Size {
    wanted: usize,
    most: usize,
}

impl Size {
    /// For a table that takes `eighths` of the memory, and an entry for every so many nodes.
    fn new(limits: &Limits, eighths: usize, entry_bytes: usize, nodes_per_entry: u64) -> Size {
        const FEWEST_ENTRIES: u64 = 1 << 10;
        let helpers = limits.threads.saturating_sub(1).saturating_mul(2 * HELPER_FILLER_ENTRIES * Filler::ENTRY_BYTES);
        let bytes = limits.memory_mb.saturating_mul(1 << 20).saturating_sub(helpers) / 8 * eighths;
        let nodes = most_nodes(limits, NODES_PER_MILLISECOND) as u64;
        let most = (bytes / entry_bytes).max(FEWEST_ENTRIES as usize);
        Size { wanted: (nodes / nodes_per_entry).clamp(FEWEST_ENTRIES, most as u64) as usize, most }
    }

    fn at_most(self, entries: u64) -> Size {
        Size { wanted: (self.wanted as u64).min(entries) as usize, ..self }
    }

    /// Keeps a table that is nearly right, with what it knows. The old one goes before the new one comes.
    fn fit<T: Default>(self, table: &mut T, entries: usize, make: fn(usize) -> T) {
        if entries <= self.wanted / 2 || entries > self.most + 4 {
            *table = T::default();
            *table = make(self.wanted);
        }
    }
}

impl Memory {
    pub(super) fn prepare_to_search(&mut self, limits: &Limits, skill: Skill) {
        const NODES_PER_ENTRY: u64 = 24;
        let of_level = (skill.nodes / NODES_PER_ENTRY).max(1 << 10);
        self.proofs.fit(0, limits.memory_mb.saturating_mul(1 << 20) / 16);
        let (nodes, entries) = (self.graph.capacity(), self.filler.entries());
        let graph = Size::new(limits, 6, Graph::NODE_BYTES, NODES_PER_ENTRY).at_most(of_level);
        graph.fit(&mut self.graph, nodes, Graph::new);
        let filler = Size::new(limits, 1, Filler::ENTRY_BYTES, NODES_PER_ENTRY).at_most(of_level.max(1 << 14));
        filler.fit(&mut self.filler, entries, Filler::new);
        self.graph.begin_search();
    }

    pub(super) fn prepare_to_advise_solver(&mut self, limits: &Limits, empty_squares: u16) {
        self.filler = Filler::default();
        let (nodes, positions) = (self.graph.capacity(), 1 << empty_squares.min(32));
        Size::new(limits, 1, Graph::NODE_BYTES, 256).at_most(positions).fit(&mut self.graph, nodes, Graph::new);
    }

    pub(super) fn prepare_to_prove(&mut self, limits: &Limits, empty_squares: u16, lemmas: usize) {
        let positions = usize::try_from(1u64 << (10 + empty_squares.min(32))).unwrap_or(usize::MAX);
        let entries = (most_nodes(limits, NODES_PER_MILLISECOND) / 4).min(positions) + 4 * lemmas;
        self.proofs.fit(entries, limits.memory_mb.saturating_mul(1 << 20) / 8 * 6);
    }

    /// The largest table that is worth having for a count.
    pub(super) fn filler_entries(limits: &Limits) -> usize {
        Size::new(limits, 7, Filler::ENTRY_BYTES, 8).wanted
    }
}
