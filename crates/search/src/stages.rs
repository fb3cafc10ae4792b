//! Shares a turn between an engine's solver and its search.
//!
//! A solver has nothing to show until it is done, and a turn can be stopped at any moment. So a long turn is taken in
//! stages, each eight times as long as the one before, and only the first begins without advice.

use std::time::Duration;

use quadrille_core::{Advice, Headway, Level, Limits};

use crate::Budget;

/// With this share of each turn, whatever a solver proves in a tenth of the turn is known in play.
pub const LEAST_SOLVING_SHARE: f64 = 0.125;

const GROWTH: f64 = 8.0;
const LONGEST_FIRST_TIME: Duration = Duration::from_millis(64);
const MOST_FIRST_NODES: u64 = 200_000;
/// The stage in which the solver has its last try, in a turn that goes on until it is stopped.
const LAST_NODES_OF_THE_ENDLESS: u64 = 160_000_000;
/// Setting a solver up for fewer nodes costs more than they can find.
const FEWEST_SOLVING_NODES: u64 = 1_000;

/// The two ways in which an engine looks at one position.
pub trait Deliberation {
    /// What the solver proves.
    type Solved;

    /// The solver's share of the turn, if it is worth asking.
    fn solving_share(&self) -> Option<f64>;

    /// Tries for a proof, with a budget of its own.
    fn solve(&mut self, limits: &Limits, budget: &Budget, report: &mut dyn FnMut(Headway)) -> Option<Self::Solved>;

    /// Searches on from where the last stage ended, whose findings count even if no budget is left.
    /// The limits and the budget count from the turn's start.
    fn search(
        &mut self,
        limits: &Limits,
        budget: &Budget,
        solved: Option<Self::Solved>,
        report: &mut dyn FnMut(&Advice),
    ) -> Advice;
}

/// Takes a whole turn. Levels below full strength ask no solver.
pub fn deliberate(
    engine: &mut impl Deliberation,
    limits: &Limits,
    mut budget: Budget,
    report: &mut dyn FnMut(&Advice),
) -> Advice {
    let Some(share) = engine.solving_share().filter(|_| limits.level == Level::FULL) else {
        return engine.search(limits, &budget, None, report);
    };
    let mut stages = stages(limits);
    let mut earlier: Option<Advice> = None;
    loop {
        let stage = stages.pop().unwrap_or_else(|| limits.clone());
        let solved = solve(engine, &scaled(&stage, share), &budget, &mut |nodes| {
            earlier.iter().for_each(|advice| report(&Advice::new(advice.lines.clone(), nodes)));
        });
        if solved.is_some() || stages.is_empty() {
            return engine.search(limits, &budget, solved, report);
        }
        budget.keep_to(&stage);
        let advice = engine.search(&stage, &budget, None, report);
        if limits.stop.is_raised() || !budget.is_spent() {
            return advice;
        }
        budget.keep_to(limits);
        earlier = Some(advice);
    }
}

/// The longest first.
fn stages(limits: &Limits) -> Vec<Limits> {
    let mut last = limits.clone();
    last.nodes = limits.nodes.or(limits.time.is_none().then_some(LAST_NODES_OF_THE_ENDLESS));
    let is_long = |stage: &Limits| {
        stage.time.is_none_or(|time| time > LONGEST_FIRST_TIME)
            && stage.nodes.is_none_or(|nodes| nodes > MOST_FIRST_NODES)
    };
    std::iter::successors(Some(last), |stage| is_long(stage).then(|| scaled(stage, 1.0 / GROWTH))).collect()
}

fn scaled(limits: &Limits, share: f64) -> Limits {
    let mut part = limits.clone();
    part.time = limits.time.map(|time| time.mul_f64(share));
    part.nodes = limits.nodes.map(|nodes| (nodes as f64 * share) as u64);
    part
}

/// Reports the nodes of the whole turn.
fn solve<Engine: Deliberation>(
    engine: &mut Engine,
    share: &Limits,
    turn: &Budget,
    report: &mut dyn FnMut(u64),
) -> Option<Engine::Solved> {
    if share.nodes.is_some_and(|nodes| nodes < FEWEST_SOLVING_NODES) {
        return None;
    }
    let mut own = share.clone();
    own.time = share.time.min(turn.time_left());
    own.memory_mb = share.memory_mb / 16;
    let budget = Budget::new(&own);
    let solved = engine.solve(&own, &budget, &mut |headway| report(turn.nodes() + headway.nodes));
    turn.spend(budget.nodes());
    solved
}

#[cfg(test)]
mod tests {
    use quadrille_core::Line;

    use super::*;

    const STEP: u64 = 100;

    /// Its advice is the number of nodes in its searches. It raises the stop once it has spent `patience`.
    struct Idler {
        patience: u64,
        proof_nodes: u64,
        spent: u64,
        searched: u64,
        longest_try: u64,
    }

    impl Idler {
        fn new(patience: u64, proof_nodes: u64) -> Idler {
            Idler { patience, proof_nodes, spent: 0, searched: 0, longest_try: 0 }
        }

        fn work(&mut self, limits: &Limits, budget: &Budget, most: u64) -> u64 {
            let before = self.spent;
            while !budget.is_spent() && self.spent - before < most {
                budget.spend(STEP);
                self.spent += STEP;
                if self.spent >= self.patience {
                    limits.stop.raise();
                }
            }
            self.spent - before
        }

        fn take(&mut self, nodes: Option<u64>) -> Advice {
            let mut limits = Limits::default();
            (limits.time, limits.nodes) = (None, nodes);
            deliberate(self, &limits, Budget::new(&limits), &mut |_| ())
        }
    }

    impl Deliberation for Idler {
        type Solved = ();

        fn solving_share(&self) -> Option<f64> {
            Some(LEAST_SOLVING_SHARE)
        }

        fn solve(&mut self, limits: &Limits, budget: &Budget, _: &mut dyn FnMut(Headway)) -> Option<()> {
            let worked = self.work(limits, budget, self.proof_nodes);
            self.longest_try = self.longest_try.max(worked);
            (worked >= self.proof_nodes).then_some(())
        }

        fn search(
            &mut self,
            limits: &Limits,
            budget: &Budget,
            proof: Option<()>,
            _: &mut dyn FnMut(&Advice),
        ) -> Advice {
            self.searched += self.work(limits, budget, u64::MAX);
            let turn = proof.map_or_else(|| self.searched.to_string(), |()| "proved".to_owned());
            Advice::new(vec![Line::new(vec![turn], 0.5, None)], budget.nodes())
        }
    }

    #[test]
    fn a_turn_that_is_stopped_has_searched_for_a_fair_part_of_its_length() {
        for limit in [None, Some(20_000_000)] {
            for patience in std::iter::successors(Some(50_000), |nodes| Some(nodes * 5 / 4)).take(25) {
                let advice = Idler::new(patience, u64::MAX).take(limit);
                let searched: u64 = advice.turn.parse().unwrap();
                assert!(3 * searched > patience, "{searched} of {patience}");
                assert!(advice.nodes.abs_diff(patience) < STEP);
            }
        }
    }

    #[test]
    fn the_solver_proves_what_it_can_in_a_tenth_of_the_turn_and_the_turn_keeps_to_its_limit() {
        for nodes in [10_000, 200_000, 200_800, 5_000_000] {
            assert_eq!(Idler::new(u64::MAX, nodes / 10).take(Some(nodes)).turn, "proved");
            let mut failing = Idler::new(u64::MAX, u64::MAX);
            assert_eq!(failing.take(Some(nodes)).nodes, nodes);
            assert!(failing.longest_try.abs_diff(nodes / 8) < STEP);
        }
    }
}
