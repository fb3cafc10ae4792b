//! What depth-first solvers share: the table of results, the threads, and the count of work.

mod table;

use std::sync::OnceLock;

use quadrille_core::{Headway, Lemma};
pub use table::{Hint, Proofs};

use crate::{Budget, Key, Ticker, with_helpers};

/// The budget ran out, or the patience of a position further up.
#[derive(Debug)]
pub struct Stopped;

/// One proof, on any number of threads.
#[derive(Clone, Copy)]
pub struct Proving<'a> {
    /// Where results are kept.
    pub proofs: &'a Proofs,
    /// The first thread to have an answer finishes it.
    pub budget: &'a Budget,
    /// Results from an earlier attempt.
    pub lemmas: &'a [Lemma],
    /// The caller's included.
    pub threads: usize,
}

impl Proving<'_> {
    /// Has every thread look for the whole proof. They share the table, and so the work.
    pub fn run<T: Send + Sync>(
        &self,
        report: &mut dyn FnMut(Headway),
        prove: impl Fn(Pace) -> Result<T, Stopped> + Sync,
    ) -> Option<T> {
        self.lemmas.iter().for_each(|&lemma| self.proofs.learn(lemma));
        let (Proving { proofs, budget, threads, .. }, answer) = (*self, OnceLock::new());
        let work = |thread: usize, report: &mut dyn FnMut(Headway)| {
            let (ticker, refuted) = (Ticker::new(budget), Vec::new());
            let report = (thread == 0).then_some(report as _);
            let (work, charged, deadline) = (0, 0, u64::MAX);
            let pace = Pace { proofs, budget, thread, threads, report, ticker, refuted, work, charged, deadline };
            if let Ok(found) = prove(pace) {
                let _ = answer.set(found);
                budget.finish();
            }
        };
        with_helpers(threads, |thread| work(thread, &mut |_| ()), || work(0, report));
        report(headway(proofs, budget, &[]));
        answer.into_inner()
    }
}

fn headway(proofs: &Proofs, budget: &Budget, refuted: &[(usize, usize)]) -> Headway {
    let mut headway = Headway::default();
    (headway.nodes, headway.refuted, headway.lemmas) = (budget.nodes(), refuted.into(), proofs.take_lemmas());
    headway
}

/// One thread's part in a proof.
pub struct Pace<'a> {
    /// The shared table.
    pub proofs: &'a Proofs,
    /// The shared budget.
    pub budget: &'a Budget,
    /// This thread's number, from 0.
    pub thread: usize,
    threads: usize,
    report: Option<&'a mut dyn FnMut(Headway)>,
    ticker: Ticker,
    /// See [`Headway::refuted`].
    pub refuted: Vec<(usize, usize)>,
    work: u64,
    /// The part of the work that the budget has been told of.
    charged: u64,
    /// The work at which some position on the current line wants to think again.
    deadline: u64,
}

/// What to come back to when a try is over.
#[must_use]
pub struct Try {
    deadline: u64,
    depth: usize,
}

impl Pace<'_> {
    /// The nodes that this thread has searched.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Counts nodes, and now and then looks at the limits.
    #[inline]
    pub fn spend(&mut self, nodes: u64) -> Result<(), Stopped> {
        const BETWEEN_CHECKS: u64 = 256;
        self.work += nodes;
        if self.work - self.charged >= BETWEEN_CHECKS { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        self.budget.spend(self.work - std::mem::replace(&mut self.charged, self.work));
        if let Some(report) = self.report.as_mut().filter(|_| self.ticker.is_due(self.budget)) {
            report(headway(self.proofs, self.budget, &self.refuted));
        }
        if self.work >= self.deadline || self.budget.is_spent() { Err(Stopped) } else { Ok(()) }
    }

    /// Keeps the result of a search that began at this much work.
    #[inline]
    pub fn record(&self, key: Key, wins: bool, begun_at: u64) {
        self.proofs.put(key, wins, self.work - begun_at);
    }

    /// From now until [`Pace::end_try`], [`Pace::spend`] stops after this many nodes.
    #[inline]
    pub fn begin_try(&mut self, patience: u64) -> Try {
        let sooner = self.deadline.min(self.work.saturating_add(patience));
        Try { deadline: std::mem::replace(&mut self.deadline, sooner), depth: self.refuted.len() }
    }

    /// Gives a try's answer, or `None` if only its own patience ran out.
    #[inline]
    pub fn end_try<T>(&mut self, begun: Try, outcome: Result<T, Stopped>) -> Result<Option<T>, Stopped> {
        self.deadline = begun.deadline;
        self.refuted.truncate(begun.depth);
        outcome.map(Some).or_else(|Stopped| self.check().map(|()| None))
    }

    /// Where this thread starts among choices that will all have to be refuted, so that the threads work apart.
    #[inline]
    pub fn start_among(&self, choices: usize) -> usize {
        self.thread * choices / self.threads.max(1)
    }
}

impl Drop for Pace<'_> {
    fn drop(&mut self) {
        self.budget.spend(self.work - self.charged);
    }
}
