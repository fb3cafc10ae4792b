//! One turn that reads ahead: what the solver proves, and what the tree adds.

use quadrille_core::{Advice, Headway, Limits};
use quadrille_search::{Budget, Deliberation, LEAST_SOLVING_SHARE, Ticker, with_helpers};

use super::race::Race;
use super::search::Search;
use super::solver::Solved;
use super::tree::Tree;
use super::view::View;
use super::{SoccerEngine, lines, value};
use crate::Soccer;

pub(super) struct Turn<'a> {
    pub(super) engine: &'a mut SoccerEngine,
    pub(super) position: &'a Soccer,
    pub(super) threads: usize,
}

impl Deliberation for Turn<'_> {
    type Solved = Solved;

    /// The solver sees through the crowded ending of a match much sooner than the tree, so there its share grows as
    /// the fresh points run out.
    fn solving_share(&self) -> Option<f64> {
        let play = &self.position.play;
        let fresh = (0..play.board.grid.points()).filter(|&point| play.board.is_fresh(point)).count();
        let late_share = (8.0 / fresh.max(10) as f64).max(LEAST_SOLVING_SHARE);
        Some(if play.next_goal_wins() { LEAST_SOLVING_SHARE } else { late_share })
    }

    fn solve(&mut self, limits: &Limits, budget: &Budget, report: &mut dyn FnMut(Headway)) -> Option<Solved> {
        self.engine.prove(self.position, limits, budget, &[], report)
    }

    fn search(
        &mut self,
        limits: &Limits,
        budget: &Budget,
        solved: Option<Solved>,
        report: &mut dyn FnMut(&Advice),
    ) -> Advice {
        /// Once the result is known, the search only looks for the quickest win, the longest defence and other lines.
        const NODES_AFTER_PROOF: u64 = 50_000;
        /// Draws keep the values of a match closer together than those of a single goal.
        const MATCH_SWING: f32 = 0.6;
        let Turn { position, threads, .. } = *self;
        let (play, race) = (&position.play, &Race::from(&position.play));
        let (spent, rest) = (budget.nodes(), solved.is_some().then(|| budget.part(NODES_AFTER_PROOF)));
        let nodes = || rest.as_ref().map_or(budget.nodes(), |rest| spent + rest.nodes());
        let budget = rest.as_ref().unwrap_or(budget);
        let eye = self.engine.eye(position, limits);
        let swing = if eye.view == View::Match { MATCH_SWING } else { race.swing(play) };
        let parameters = self.engine.parameters.scaled(swing);
        let memory = self.engine.memory_for(position, &eye, limits, threads);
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
        let mut ticker = Ticker::new(budget);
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
}
