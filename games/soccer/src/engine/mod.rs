//! The engine: a best-first search over whole turns, shared by all threads and kept between turns.

mod bench;
mod contest;
mod deliberation;
mod flood;
mod forcing;
mod hindsight;
mod judge;
mod kick_off;
mod levels;
mod lines;
mod network;
mod parameters;
mod race;
mod ranking;
mod search;
mod solver;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
pub mod training;
mod tree;
mod turns;
mod value;
mod view;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossbeam_utils::CachePadded;
use quadrille_core::{Advice, Engine, Headway, Lemma, Level, Limits, Proof, Solution, Speed};
use quadrille_search::{Budget, Proofs, Proving, deliberate, most_nodes};

use self::deliberation::Turn;
pub use self::forcing::Forcing;
use self::levels::Effort;
use self::lines::Candidate;
use self::network::Network;
use self::ranking::Ranking;
use self::search::Worker;
use self::solver::Solved;
use self::tree::{Node, NodeId, Tree};
use self::view::{Eye, View};
use crate::Soccer;
use crate::rules::board::Direction;
use crate::rules::pitch::Pitch;
use crate::rules::play::Play;
use parameters::Parameters;

/// The computer player of paper soccer, on any pitch.
#[derive(Default)]
pub struct SoccerEngine {
    /// Stands in for the built-in networks during training.
    network: Option<Arc<Network>>,
    parameters: Parameters,
    memory: Option<Memory>,
    proofs: Proofs,
}

/// What is kept from one search to the next.
struct Memory {
    pitch: Arc<Pitch>,
    view: View,
    capacity: usize,
    tree: Tree,
    /// The position at the tree's root.
    play: Play,
    workers: Vec<CachePadded<Mutex<Worker>>>,
}

impl Memory {
    fn forget(&mut self) {
        self.tree.clear();
        for worker in &mut self.workers {
            worker.get_mut().expect("no search is running").hindsight.forget();
        }
    }
}

impl Engine<Soccer> for SoccerEngine {
    fn think(&mut self, position: &Soccer, limits: &Limits, report: &mut dyn FnMut(&Advice)) -> Advice {
        let budget = Budget::new(limits);
        let (budget, threads) = match levels::effort(limits.level, &position.pitch) {
            Effort::Glance(glance) => {
                let mut ranking = Ranking::new(position, &self.eye(position, limits));
                let candidates = glance.candidates(&mut ranking, &position.play, limits.seed);
                let nodes = candidates.len();
                return lines::advice(&candidates[..limits.lines.clamp(1, nodes)], nodes as u64);
            }
            Effort::Nodes(nodes) => {
                // An inherited tree would be work beyond the level's.
                self.memory.iter_mut().for_each(Memory::forget);
                (budget.with_at_most(nodes), 1)
            }
            Effort::Full => (budget, limits.threads.max(1)),
        };
        match position.play.winning_shot() {
            Some(shot) => lines::advice(&[Candidate::of(shot, value::WIN)], 1),
            None => deliberate(&mut Turn { engine: self, position, threads }, limits, budget, report),
        }
    }

    fn solve(
        &mut self,
        position: &Soccer,
        limits: &Limits,
        lemmas: &[Lemma],
        report: &mut dyn FnMut(Headway),
    ) -> Option<Solution> {
        self.memory = None;
        let Solved { proof, turn } = self.prove(position, limits, &Budget::new(limits), lemmas, report)?;
        let mover = position.play.standing.mover;
        Some(match proof {
            Proof::Win => Solution { winner: Some(mover), turn: turn.map(|steps| Direction::write(&steps)) },
            Proof::Draw => Solution { winner: None, turn: None },
            Proof::Loss => Solution { winner: Some(mover.opponent()), turn: None },
        })
    }

    fn bench(time: Duration) -> Vec<Speed> {
        ["soccer", "soccer:size=12x16"].into_iter().flat_map(|spec| bench::speeds(spec, time)).collect()
    }
}

impl SoccerEngine {
    fn prove(
        &mut self,
        position: &Soccer,
        limits: &Limits,
        budget: &Budget,
        lemmas: &[Lemma],
        report: &mut dyn FnMut(Headway),
    ) -> Option<Solved> {
        /// On one thread, at the most.
        const NODES_PER_MILLISECOND: u64 = 8_000;
        let bytes = limits.memory_mb.max(1).saturating_mul(1 << 20);
        let nodes = most_nodes(limits, NODES_PER_MILLISECOND);
        self.proofs.fit(nodes.saturating_add(4 * lemmas.len()), bytes / 2);
        let proving = Proving { proofs: &self.proofs, budget, lemmas, threads: limits.threads };
        solver::solve(position, &self.eye(position, limits), (proving, nodes.min(bytes / 8 * 3)), report)
    }

    /// Levels below the highest look no further than the next goal.
    fn eye(&self, position: &Soccer, limits: &Limits) -> Eye {
        let view = if limits.level == Level::FULL { View::of } else { View::of_next_goal }(&position.pitch);
        self.network.clone().map_or_else(|| view.eye(), |network| Eye { view, network })
    }

    /// The memory, with this position at the root of its tree.
    fn memory_for(&mut self, position: &Soccer, eye: &Eye, limits: &Limits, threads: usize) -> &mut Memory {
        // An eighth is left for the workers, the solver and shrinking.
        let capacity = (limits.memory_mb.clamp(1, 1 << 16) << 17) / size_of::<Node>() * 7;
        self.memory
            .take_if(|memory| (&memory.pitch, memory.view, memory.capacity) != (&position.pitch, eye.view, capacity));
        let memory = self.memory.get_or_insert_with(|| Memory {
            pitch: position.pitch.clone(),
            view: eye.view,
            capacity,
            tree: Tree::new(capacity),
            play: position.play.clone(),
            workers: Vec::new(),
        });
        match find(&memory.tree, memory.tree.root, &memory.play, &position.play) {
            Some(id) if !memory.tree.node(id).children().is_empty() => memory.tree.root = id,
            _ => memory.tree.clear(),
        }
        memory.play.reset_to(&position.play);
        while memory.workers.len() < threads {
            memory.workers.push(Mutex::new(Worker::new(position, eye)).into());
        }
        memory
    }
}

/// The node at or under `id` whose position is the wanted one, whichever order drew its segments.
fn find(tree: &Tree, id: NodeId, play: &Play, wanted: &Play) -> Option<NodeId> {
    if play == wanted {
        return Some(id);
    }
    tree.turns(id).into_iter().find_map(|turn| {
        let (mut after, mut on_the_way) = (play.clone(), true);
        tree.for_each_step(tree.node(turn).link(), |step| {
            on_the_way &= !wanted.board.is_free(after.board.ball, step);
            after.step(step);
        });
        on_the_way.then(|| find(tree, turn, &after, wanted))?
    })
}
