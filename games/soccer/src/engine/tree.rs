//! The search tree: a fixed block of nodes that all threads share without locks.

use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::RwLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use bytemuck::Zeroable;
use crossbeam_utils::CachePadded;

use super::hindsight::Impression;
use super::value;
use crate::rules::board::Direction;

pub(crate) type NodeId = usize;

/// How a node follows from its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// A turn: three bits a step, the first lowest, under a leading one.
    Short(u64),
    /// A turn too long for that, by its place among the tree's long turns.
    Long(u32),
    /// A turn that concedes a goal, so that its player kicks off next. Stored as a long one.
    Conceding(u32),
    /// No turn, but the parent's other turns: those first listed in round `round`, without the best `skip`.
    Rest { round: u8, skip: u32 },
}

impl Link {
    const LONG: u64 = 1 << 61;
    const CONCEDING: u64 = 1 << 62;
    const REST: u64 = 1 << 63;
    const MOST_SHORT_STEPS: usize = 20;

    fn pack(self) -> u64 {
        match self {
            Link::Short(steps) => steps,
            Link::Long(index) => Link::LONG | u64::from(index),
            Link::Conceding(index) => Link::CONCEDING | u64::from(index),
            Link::Rest { round, skip } => Link::REST | u64::from(round) << 32 | u64::from(skip),
        }
    }

    fn unpack(bits: u64) -> Link {
        match bits {
            Link::REST.. => Link::Rest { round: (bits >> 32) as u8, skip: bits as u32 },
            Link::CONCEDING.. => Link::Conceding(bits as u32),
            Link::LONG.. => Link::Long(bits as u32),
            _ => Link::Short(bits),
        }
    }

    pub fn is_turn(self) -> bool {
        !matches!(self, Link::Rest { .. })
    }

    /// Whether the other player moves next.
    pub fn hands_over(self) -> bool {
        matches!(self, Link::Short(_) | Link::Long(_))
    }
}

#[derive(Zeroable)]
pub(crate) struct Node {
    link: AtomicU64,
    /// The first child and the number of children, or `LEAF` or `CLAIMED`.
    children: AtomicU64,
    /// For the player who chooses this node.
    value: AtomicU32,
    visits: AtomicU32,
    impression: AtomicU64,
}

impl Node {
    const LEAF: u64 = 0;
    /// A leaf that a thread is expanding: an empty range of children.
    const CLAIMED: u64 = 1 << 32;

    pub fn link(&self) -> Link {
        Link::unpack(self.link.load(Relaxed))
    }

    pub fn value(&self) -> f32 {
        f32::from_bits(self.value.load(Relaxed))
    }

    pub fn visits(&self) -> u32 {
        self.visits.load(Relaxed)
    }

    pub fn impression(&self) -> Impression {
        bytemuck::cast(self.impression.load(Relaxed))
    }

    pub fn children(&self) -> Range<NodeId> {
        let bits = self.children.load(Acquire);
        let first = (bits >> 32) as usize;
        first..first + (bits as u32) as usize
    }

    pub fn is_claimed(&self) -> bool {
        self.children.load(Relaxed) == Node::CLAIMED
    }

    /// Takes the right to expand this leaf.
    pub fn claim(&self) -> bool {
        self.children.compare_exchange(Node::LEAF, Node::CLAIMED, Acquire, Relaxed).is_ok()
    }

    /// Gives the node its children, which may be none, and ends any claim.
    pub fn publish(&self, children: Range<NodeId>) {
        let bits = if children.is_empty() { Node::LEAF } else { (children.start as u64) << 32 | children.len() as u64 };
        self.children.store(bits, Release);
    }

    /// Racing threads may lose a visit, which costs less than a locked instruction.
    pub fn add_visits(&self, visits: u32) {
        self.visits.store(self.visits().saturating_add(visits), Relaxed);
    }

    /// An estimate that loses a race with a proof is proved again on the next visit.
    pub fn set_value(&self, value: f32) {
        if value::is_proved(value) || !value::is_proved(self.value()) {
            self.value.store(value.to_bits(), Relaxed);
        }
    }

    /// Makes this an unvisited leaf.
    pub fn reset(&self, link: Link, value: f32, impression: Impression) {
        self.link.store(link.pack(), Relaxed);
        self.impression.store(bytemuck::cast(impression), Relaxed);
        self.children.store(Node::LEAF, Relaxed);
        self.value.store(value.to_bits(), Relaxed);
        self.visits.store(0, Relaxed);
    }
}

pub(crate) struct Tree {
    nodes: Box<[Node]>,
    /// On a cache line of its own: it changes often, and the other fields are read at every step.
    used: CachePadded<AtomicUsize>,
    long_turns: RwLock<Vec<Box<[Direction]>>>,
    pub root: NodeId,
}

impl Tree {
    /// What [`Tree::shrink`] keeps at most: few enough to copy in a few milliseconds.
    const MOST_KEPT: usize = 150_000;

    /// The system hands over zeroed memory page by page, so only the part in use costs anything.
    pub fn new(mut capacity: usize) -> Tree {
        let nodes = loop {
            match bytemuck::allocation::try_zeroed_slice_box(capacity) {
                Ok(nodes) => break nodes,
                Err(()) => capacity /= 2,
            }
        };
        let mut tree = Tree { nodes, used: CachePadded::default(), long_turns: RwLock::default(), root: 0 };
        tree.clear();
        tree
    }

    pub fn clear(&mut self) {
        self.root = 0;
        self.nodes[0].reset(Link::Short(1), 0.0, Impression::default());
        *self.used.get_mut() = 1;
        self.long_turns = RwLock::default();
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }

    pub fn nodes(&self, ids: Range<NodeId>) -> &[Node] {
        &self.nodes[ids]
    }

    /// Room for `count` nodes in a row, unless the tree is full.
    pub fn allocate(&self, count: usize) -> Option<Range<NodeId>> {
        let first = self.used.fetch_add(count, Relaxed);
        (first + count <= self.nodes.len()).then_some(first..first + count)
    }

    pub fn is_full(&self) -> bool {
        self.used.load(Relaxed) > self.nodes.len()
    }

    /// The link for a turn whose steps come last first.
    pub fn link_for<Steps: Iterator<Item = Direction>>(&self, steps_back: impl Fn() -> Steps) -> Link {
        let (length, bits) =
            steps_back().fold((0, 1), |(length, bits), step| (length + 1, bits << 3 | step.index() as u64));
        if length <= Link::MOST_SHORT_STEPS {
            return Link::Short(bits);
        }
        let mut steps: Box<[Direction]> = steps_back().collect();
        steps.reverse();
        Link::Long(self.store(steps))
    }

    /// Keeps a turn's steps among the long turns, and gives its place.
    pub fn store(&self, steps: Box<[Direction]>) -> u32 {
        // Counted as nodes, so that the memory limit covers long turns too.
        self.used.fetch_add(2 + steps.len().div_ceil(size_of::<Node>()), Relaxed);
        let mut long_turns = self.long_turns.write().expect("no thread panics while it holds the lock");
        long_turns.push(steps);
        long_turns.len() as u32 - 1
    }

    pub fn for_each_step(&self, link: Link, mut visit: impl FnMut(Direction)) {
        match link {
            Link::Short(mut bits) => {
                while bits > 1 {
                    visit(Direction::ALL[bits as usize % 8]);
                    bits >>= 3;
                }
            }
            Link::Long(index) | Link::Conceding(index) => {
                let long_turns = self.long_turns.read().expect("no thread panics while it holds the lock");
                long_turns[index as usize].iter().copied().for_each(visit);
            }
            Link::Rest { .. } => {}
        }
    }

    pub fn steps(&self, id: NodeId) -> Vec<Direction> {
        let mut steps = Vec::new();
        self.for_each_step(self.node(id).link(), |step| steps.push(step));
        steps
    }

    /// The turns that have been tried from a position, those under its rest nodes included.
    pub fn turns(&self, id: NodeId) -> Vec<NodeId> {
        let under = |child: NodeId| if self.node(child).link().is_turn() { vec![child] } else { self.turns(child) };
        self.node(id).children().flat_map(under).collect()
    }

    /// Frees most of the memory. The most visited nodes stay; the others become leaves with their values.
    pub fn shrink(&mut self) {
        let room = Tree::MOST_KEPT.min(self.nodes.len() / 4);
        let copy = |tree: &Tree, id: NodeId| {
            let node = tree.node(id);
            let is_stored = matches!(node.link(), Link::Long(_) | Link::Conceding(_));
            let long_steps = is_stored.then(|| tree.steps(id).into_boxed_slice());
            (node.link(), long_steps, (node.value(), node.impression()), 0, 0..0)
        };
        let mut kept = vec![copy(self, self.root)];
        let mut cost = 0;
        let mut waiting = BinaryHeap::from([(u32::MAX, self.root, 0)]);
        while let Some((_, old, new)) = waiting.pop().filter(|_| cost < room) {
            let children = self.node(old).children();
            (kept[new].3, kept[new].4) = (self.node(old).visits(), kept.len()..kept.len() + children.len());
            for child in children {
                let node = self.node(child);
                if !node.children().is_empty() {
                    // Without the children of a proved win, its winning turn would be forgotten.
                    let priority = if node.value() > 1.0 { self.node(old).visits() } else { node.visits() };
                    waiting.push((priority, child, kept.len()));
                }
                kept.push(copy(self, child));
                cost += 1 + kept[kept.len() - 1].1.as_ref().map_or(0, |steps| steps.len() / 4);
            }
        }
        self.clear();
        *self.used.get_mut() = kept.len();
        for (id, (link, long_steps, (value, impression), visits, children)) in kept.into_iter().enumerate() {
            let node = self.node(id);
            let stored = if link.hands_over() { Link::Long } else { Link::Conceding };
            node.reset(long_steps.map_or(link, |steps| stored(self.store(steps))), value, impression);
            node.visits.store(visits, Relaxed);
            node.publish(children);
        }
    }
}
