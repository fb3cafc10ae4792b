//! The engine: a best-first search over whole turns, shared by all threads and kept between turns.

mod bench;
mod flood;
mod forcing;
mod judge;
mod lanes;
mod levels;
mod lines;
mod network;
mod parameters;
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
use quadrille_core::{Advice, Engine, Limits, Seat, Solution, Speed};
use quadrille_search::{Budget, Ticker, with_helpers};

pub use self::forcing::Forcing;
use self::levels::Effort;
use self::lines::Candidate;
use self::network::Network;
use self::parameters::Parameters;
use self::search::{Search, Worker};
use self::tree::{Node, NodeId, Tree};
use self::view::View;
use crate::Soccer;
use crate::board::Board;
use crate::pitch::Pitch;
use crate::play::Play;

/// The computer player of paper soccer, on any pitch.
#[derive(Default)]
pub struct SoccerEngine {
    /// Stands in for the built-in networks during training.
    network: Option<Arc<Network>>,
    parameters: Parameters,
    memory: Option<Memory>,
}

/// What is kept from one search to the next.
struct Memory {
    pitch: Arc<Pitch>,
    capacity: usize,
    tree: Tree,
    /// The position at the tree's root.
    board: Board,
    mover: Seat,
    workers: Vec<CachePadded<Mutex<Worker>>>,
}

impl Engine<Soccer> for SoccerEngine {
    fn think(&mut self, position: &Soccer, limits: &Limits, report: &mut dyn FnMut(&Advice)) -> Advice {
        let play = &position.play;
        let (board, mover) = (&play.board, play.standing.mover);
        let budget = Budget::new(limits);
        let (budget, threads) = match levels::effort(limits.level) {
            Effort::Glance(glance) => {
                let mut candidates = match glance.spots_goal(board, mover) {
                    Some(way) => vec![Candidate { turns: vec![way], value: value::WIN }],
                    None => glance.candidates(
                        &mut Worker::new(position, self.network_for(position)),
                        board,
                        mover,
                        limits.seed,
                    ),
                };
                if candidates.is_empty() {
                    candidates.push(scoring_turn(play).unwrap_or_else(|| lines::last_resort(play, true)));
                }
                let nodes = candidates.len();
                return lines::advice(play, &candidates[..limits.lines.clamp(1, nodes)], nodes as u64);
            }
            Effort::Nodes(nodes) => {
                // An inherited tree would be work beyond the level's.
                self.memory.iter_mut().for_each(|memory| memory.tree.clear());
                (budget.with_at_most(nodes), 1)
            }
            Effort::Full => (budget, limits.threads.max(1)),
        };
        match scoring_turn(play) {
            Some(goal) => lines::advice(play, &[goal], 1),
            None => self.search(position, limits, &budget, threads, report),
        }
    }

    fn solve(&mut self, position: &Soccer, limits: &Limits, report: &mut dyn FnMut(u64)) -> Option<Solution> {
        self.memory = None;
        solver::solve(&position.play, limits, &Budget::new(limits), report)
    }

    fn bench(time: Duration) -> Vec<Speed> {
        bench::bench(time)
    }
}

fn scoring_turn(play: &Play) -> Option<Candidate> {
    let (grid, reach) = (&play.board.grid, play.board.reach());
    let goal = reach.goal_for(grid, play.standing.mover)?;
    Some(Candidate { turns: vec![reach.way_to(grid, goal)], value: value::WIN })
}

impl SoccerEngine {
    fn search(
        &mut self,
        position: &Soccer,
        limits: &Limits,
        budget: &Budget,
        threads: usize,
        report: &mut dyn FnMut(&Advice),
    ) -> Advice {
        let (play, parameters) = (&position.play, self.parameters);
        let memory = self.memory_for(position, limits, threads);
        let advise = |tree: &Tree| {
            let mut candidates = lines::candidates(tree, &parameters, limits);
            let proved = value::is_proved(tree.node(tree.root).value());
            if candidates.is_empty() {
                candidates.push(lines::last_resort(play, proved));
            } else if !proved && candidates[0].value < -1.0 {
                // The turns not tried yet may hold.
                candidates[0].value = -0.999;
            }
            lines::advice(play, &candidates, budget.nodes())
        };
        let mut ticker = Ticker::default();
        loop {
            if memory.tree.is_full() {
                memory.tree.shrink();
            }
            let (tree, workers) = (&memory.tree, &memory.workers);
            let search = Search { tree, board: &play.board, mover: play.standing.mover, parameters, budget, threads };
            let worker = |number: usize| workers[number].lock().expect("a worker has one thread");
            let report_when_due = || {
                if ticker.is_due(budget) {
                    report(&advise(tree));
                }
            };
            with_helpers(
                threads,
                |number| worker(number).run(&search, || {}),
                || worker(0).run(&search, report_when_due),
            );
            let root = tree.node(tree.root);
            if value::is_proved(root.value()) || budget.is_spent() && !root.children().is_empty() {
                return advise(tree);
            }
        }
    }

    fn network_for(&self, position: &Soccer) -> Arc<Network> {
        self.network.clone().unwrap_or_else(|| View::of(&position.pitch).network())
    }

    /// The memory, with this position at the root of its tree.
    fn memory_for(&mut self, position: &Soccer, limits: &Limits, threads: usize) -> &mut Memory {
        // An eighth is left for the workers and for shrinking.
        let capacity = (limits.memory_mb.clamp(1, 1 << 16) << 17) / size_of::<Node>() * 7;
        let (board, mover) = (&position.play.board, position.play.standing.mover);
        let network = self.network_for(position);
        self.memory.take_if(|memory| memory.pitch != position.pitch || memory.capacity != capacity);
        let memory = self.memory.get_or_insert_with(|| Memory {
            pitch: position.pitch.clone(),
            capacity,
            tree: Tree::new(capacity),
            board: board.clone(),
            mover,
            workers: Vec::new(),
        });
        match find(&memory.tree, memory.tree.root, &memory.board, memory.mover, (board, mover)) {
            Some(id) if !memory.tree.node(id).children().is_empty() => memory.tree.root = id,
            _ => memory.tree.clear(),
        }
        memory.board.reset_to(board);
        memory.mover = mover;
        while memory.workers.len() < threads {
            memory.workers.push(Mutex::new(Worker::new(position, network.clone())).into());
        }
        memory
    }
}

/// The node at or under `id` whose position is the wanted one, whichever order drew its segments.
fn find(tree: &Tree, id: NodeId, board: &Board, mover: Seat, wanted: (&Board, Seat)) -> Option<NodeId> {
    if (board, mover) == wanted {
        return Some(id);
    }
    tree.turns(id).into_iter().find_map(|turn| {
        let (mut after, mut on_the_way) = (board.clone(), true);
        tree.for_each_step(tree.node(turn).link(), |step| {
            on_the_way &= !wanted.0.is_free(after.ball, step);
            after.kick(step);
        });
        on_the_way.then(|| find(tree, turn, &after, mover.opponent(), wanted))?
    })
}
