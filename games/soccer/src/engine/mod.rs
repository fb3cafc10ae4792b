//! The engine: a best-first search over whole turns, shared by all threads and kept between turns.

mod bench;
mod contest;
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
use quadrille_search::{Budget, LEAST_SOLVING_SHARE, Proofs, Proving, Ticker, most_nodes, solve_in_play, with_helpers};

pub use self::forcing::Forcing;
use self::levels::Effort;
use self::lines::Candidate;
use self::network::Network;
use self::race::Race;
use self::ranking::Ranking;
use self::search::{Search, Worker};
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
        let (budget, threads) = match levels::effort(limits.level, View::of(&position.pitch)) {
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
            None => self.search(position, limits, &budget, threads, report),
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

    /// What the solver proves with its share of a turn. It sees through the crowded ending of a match much sooner than
    /// the tree, so there its share grows as the fresh points run out.
    fn prove_in_play(&mut self, position: &Soccer, limits: &Limits, budget: &Budget) -> Option<Solved> {
        let play = &position.play;
        let fresh = (0..play.board.grid.points()).filter(|&point| play.board.is_fresh(point)).count();
        let late_share = (8.0 / fresh.max(10) as f64).max(LEAST_SOLVING_SHARE);
        let share = if play.next_goal_wins() { LEAST_SOLVING_SHARE } else { late_share };
        solve_in_play(limits, budget, share, |limits, budget| self.prove(position, limits, budget, &[], &mut |_| {}))
    }

    fn search(
        &mut self,
        position: &Soccer,
        limits: &Limits,
        budget: &Budget,
        threads: usize,
        report: &mut dyn FnMut(&Advice),
    ) -> Advice {
        /// Once the result is known, the search only looks for the quickest win, the longest defence and other lines.
        const NODES_AFTER_PROOF: u64 = 50_000;
        /// Draws keep the values of a match closer together than those of a single goal.
        const MATCH_SWING: f32 = 0.6;
        let (play, race) = (&position.play, &Race::from(&position.play));
        let solved = self.prove_in_play(position, limits, budget);
        let (spent, rest) = (budget.nodes(), solved.is_some().then(|| budget.part(NODES_AFTER_PROOF)));
        let nodes = || rest.as_ref().map_or(budget.nodes(), |rest| spent + rest.nodes());
        let budget = rest.as_ref().unwrap_or(budget);
        let eye = self.eye(position, limits);
        let swing = if eye.view == View::Match { MATCH_SWING } else { race.swing(play) };
        let parameters = self.parameters.scaled(swing);
        let memory = self.memory_for(position, &eye, limits, threads);
        let advise = |tree: &Tree| {
            let mut candidates = lines::candidates(tree, &parameters, limits, swing);
            let proved = value::is_proved(tree.node(tree.root).value());
            if candidates.is_empty() {
                candidates.push(lines::last_resort(play, proved));
            } else if !proved && candidates[0].value < -1.0 {
                // The turns not tried yet may hold.
                candidates[0].value = -0.999;
            }
            if let Some(solved) = solved.as_ref().filter(|_| !proved) {
                lines::overrule(&mut candidates, solved);
                candidates.truncate(limits.lines.max(1));
            }
            lines::advice(&candidates, nodes())
        };
        let mut ticker = Ticker::default();
        loop {
            if memory.tree.is_full() {
                memory.tree.shrink();
            }
            let (tree, workers) = (&memory.tree, &memory.workers);
            let search = Search { tree, play, race, parameters, budget, threads };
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
