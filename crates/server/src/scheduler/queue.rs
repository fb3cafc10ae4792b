//! Whose work comes next. Nothing here reads a clock or starts a thread.
//!
//! Visitors take turns, and so do the kinds of work of one visitor. Whoever has used the least time goes
//! next, so a slow slice buys the others many quick ones. Equals go in the order they came.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;
use std::time::Duration;

use super::{Kind, Visitor};

/// The debts that are remembered for lines without a job.
const MOST_ABSENT: usize = 1_024;

/// A job that waits or runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Job {
    pub number: u64,
    pub visitor: Visitor,
    pub kind: Kind,
}

/// The jobs of one visitor and kind.
#[derive(Default)]
struct Line {
    waiting: BTreeSet<u64>,
    /// For each job, running ones too: the most that the line has held since it came.
    peaks: HashMap<u64, usize>,
}

/// How much more time each has used than the one who was served last.
type Debts<Key> = HashMap<Key, Duration>;

fn debt<Key: Eq + Hash>(debts: &Debts<Key>, key: &Key) -> Duration {
    debts.get(key).copied().unwrap_or_default()
}

/// Those who were away gain nothing by it, and those who leave and come back still owe.
fn serve<Key: Eq + Hash>(debts: &mut Debts<Key>, key: &Key, rival: impl Fn(&Key) -> bool) {
    let paid = debt(debts, key);
    debts.retain(|key, debt| {
        *debt = debt.saturating_sub(if rival(key) { paid } else { Duration::ZERO });
        !debt.is_zero()
    });
}

/// Either the replies in people's games, or all the rest.
#[derive(Default)]
struct Rank {
    lines: HashMap<(Visitor, Kind), Line>,
    running: usize,
    visitor_debts: Debts<Visitor>,
    line_debts: Debts<(Visitor, Kind)>,
}

impl Rank {
    fn start(&mut self) -> Option<Job> {
        let heads = self
            .lines
            .iter()
            .filter_map(|(&(visitor, kind), line)| line.waiting.first().map(|&number| Job { number, visitor, kind }));
        let heads = Vec::from_iter(heads);
        let visitor = heads.iter().min_by_key(|job| (debt(&self.visitor_debts, &job.visitor), job.number))?.visitor;
        let own = heads.into_iter().filter(|job| job.visitor == visitor);
        let job = own.min_by_key(|job| (debt(&self.line_debts, &(visitor, job.kind)), job.number))?;
        serve(&mut self.visitor_debts, &visitor, |_| true);
        serve(&mut self.line_debts, &(visitor, job.kind), |line| line.0 == visitor);
        self.lines.get_mut(&(visitor, job.kind))?.waiting.remove(&job.number);
        self.running += 1;
        Some(job)
    }

    fn end(&mut self, job: Job, used: Duration) {
        let key = (job.visitor, job.kind);
        let Some(line) = self.lines.get_mut(&key) else { return };
        line.peaks.remove(&job.number);
        if !line.waiting.remove(&job.number) {
            self.running -= 1;
            *self.visitor_debts.entry(job.visitor).or_default() += used;
            *self.line_debts.entry(key).or_default() += used;
        }
        if line.peaks.is_empty() {
            self.lines.remove(&key);
        }
        if self.lines.is_empty() {
            *self = Rank::default();
        } else if self.line_debts.len() > 2 * self.lines.len() + MOST_ABSENT {
            // Only its own visitor pays a line's debt off, and that one may never come back.
            self.line_debts.retain(|key, _| self.lines.contains_key(key));
        }
    }
}

pub(super) struct Queue {
    workers: usize,
    most_waiting: usize,
    replies: Rank,
    rest: Rank,
    numbered: u64,
}

impl Queue {
    pub fn new(workers: usize, most_waiting: usize) -> Queue {
        Queue { workers, most_waiting, replies: Rank::default(), rest: Rank::default(), numbered: 0 }
    }

    fn rank(&mut self, kind: Kind) -> &mut Rank {
        if kind.is_reply() { &mut self.replies } else { &mut self.rest }
    }

    fn lines(&self) -> impl Iterator<Item = (&(Visitor, Kind), &Line)> {
        self.replies.lines.iter().chain(&self.rest.lines)
    }

    /// Jobs running or waiting.
    pub fn len(&self) -> usize {
        self.lines().map(|(_, line)| line.peaks.len()).sum()
    }

    pub fn has_replies(&self) -> bool {
        !self.replies.lines.is_empty()
    }

    /// A full queue refuses only a visitor who has an equal share of it already. Games between
    /// computers fill it for nobody, and only replies fill it for replies.
    pub fn has_room(&self, visitor: Visitor, kind: Kind) -> bool {
        let in_the_way = |other: Kind| if kind.is_reply() { other.is_reply() } else { other != Kind::Exhibition };
        let mut held = HashMap::from([(visitor, 0)]);
        for (&(holder, _), line) in self.lines().filter(|((_, kind), _)| in_the_way(*kind)) {
            *held.entry(holder).or_default() += line.peaks.len();
        }
        held.values().sum::<usize>() < self.workers + self.most_waiting
            || held[&visitor] < self.most_waiting / held.len()
    }

    pub fn add(&mut self, visitor: Visitor, kind: Kind) -> Job {
        self.numbered += 1;
        let job = Job { number: self.numbered, visitor, kind };
        let line = self.rank(kind).lines.entry((visitor, kind)).or_default();
        line.waiting.insert(job.number);
        line.peaks.insert(job.number, 0);
        let length = line.peaks.len();
        line.peaks.values_mut().for_each(|peak| *peak = length.max(*peak));
        job
    }

    /// The next job, if one may run now. Either rank may use every worker, and there is one more
    /// than that: so a reply never waits for a long slice, and replies never shut the rest out.
    pub fn start(&mut self) -> Option<Job> {
        if self.replies.running + self.rest.running > self.workers {
            return None;
        }
        [&mut self.replies, &mut self.rest].into_iter().filter(|rank| rank.running < self.workers).find_map(Rank::start)
    }

    /// Takes out a job that ran for this long, or that still waited.
    pub fn end(&mut self, job: Job, used: Duration) {
        self.rank(job.kind).end(job, used);
    }

    /// A job's part of a round in which everything that is here gets its turn. `None` if nothing waits.
    pub fn share(&mut self, job: Job, round: Duration) -> Option<Duration> {
        let (workers, lines) = (self.workers, &self.rank(job.kind).lines);
        let jobs = *lines.get(&(job.visitor, job.kind))?.peaks.get(&job.number)?;
        let kinds = lines.keys().filter(|(visitor, _)| *visitor == job.visitor).count();
        let visitors = HashSet::<_>::from_iter(lines.keys().map(|(visitor, _)| visitor)).len();
        let crowded = lines.values().any(|line| !line.waiting.is_empty());
        crowded.then(|| round.mul_f64(workers as f64 / (visitors * kinds * jobs) as f64))
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;
    use crate::limits::Client;

    const SECOND: Duration = Duration::from_secs(1);

    fn visitor(name: char) -> Visitor {
        Visitor(Some(Client::at(Ipv4Addr::new(192, 0, 2, name as u8).into())))
    }

    fn add(queue: &mut Queue, name: char, kind: Kind, count: usize) -> Vec<Job> {
        (0..count).map(|_| queue.add(visitor(name), kind)).collect()
    }

    /// Runs one job after another: a review for a second, and anything else for a quarter.
    /// Gives each one's visitor, as a capital for a review.
    fn run(queue: &mut Queue, count: usize) -> String {
        let next = || {
            let job = queue.start()?;
            let name = ('a'..='z').find(|&name| visitor(name) == job.visitor)?;
            queue.end(job, if job.kind == Kind::Review { SECOND } else { SECOND / 4 });
            Some(if job.kind == Kind::Review { name.to_ascii_uppercase() } else { name })
        };
        std::iter::from_fn(next).take(count).collect()
    }

    #[test]
    fn visitors_take_turns_however_much_each_asks_for() {
        let mut queue = Queue::new(1, 128);
        for (name, count) in [('a', 5), ('b', 2), ('c', 1)] {
            add(&mut queue, name, Kind::Advice, count);
        }
        assert_eq!(run(&mut queue, 99), "abcabaaa");
        assert_eq!(queue.len(), 0);
    }

    #[test]
    fn a_slow_slice_buys_the_others_as_much_time_also_behind_one_address() {
        for (asker, order) in [('b', "AbbbbAbbbbA"), ('a', "AaaaaAaaaaA")] {
            let mut queue = Queue::new(1, 128);
            add(&mut queue, 'a', Kind::Review, 3);
            add(&mut queue, asker, Kind::Advice, 8);
            assert_eq!(run(&mut queue, 99), order);
        }
    }

    #[test]
    fn leaving_clears_no_debt_and_coming_late_earns_no_credit() {
        let mut queue = Queue::new(1, 128);
        add(&mut queue, 'a', Kind::Review, 1);
        add(&mut queue, 'b', Kind::Advice, 20);
        assert_eq!(run(&mut queue, 1), "A");
        add(&mut queue, 'a', Kind::Review, 1);
        assert_eq!(run(&mut queue, 10), "bbbbbAbbbb");
        add(&mut queue, 'c', Kind::Advice, 4);
        assert_eq!(run(&mut queue, 6), "cbcbcb");
    }

    #[test]
    fn a_reply_waits_for_no_slice_and_replies_shut_nothing_out() {
        for workers in 1..=4 {
            for (first, then) in [(Kind::Review, Kind::Reply(10)), (Kind::Reply(10), Kind::Review)] {
                let mut queue = Queue::new(workers, 128);
                add(&mut queue, 'a', first, 30);
                assert_eq!(std::iter::from_fn(|| queue.start()).count(), workers);
                let late = add(&mut queue, 'a', then, 2);
                assert_eq!([queue.start(), queue.start()], [Some(late[0]), None]);
            }
        }
    }

    #[test]
    fn a_worker_that_comes_free_goes_to_a_reply() {
        let mut queue = Queue::new(3, 128);
        let reviews = add(&mut queue, 'a', Kind::Review, 9);
        while queue.start().is_some() {}
        let replies = add(&mut queue, 'b', Kind::Reply(10), 9);
        queue.start();
        let freed = [0, 1, 2].map(|at| {
            queue.end(reviews[at], SECOND);
            queue.start().unwrap()
        });
        assert_eq!(freed, [replies[1], replies[2], reviews[3]]);
    }

    #[test]
    fn a_job_that_is_given_up_never_runs() {
        let mut queue = Queue::new(1, 128);
        let jobs = add(&mut queue, 'a', Kind::Review, 2);
        queue.end(jobs[0], Duration::ZERO);
        assert_eq!((queue.len(), queue.start(), queue.start()), (1, Some(jobs[1]), None));
    }

    #[test]
    fn a_full_queue_refuses_only_those_who_filled_it() {
        let mut queue = Queue::new(1, 8);
        add(&mut queue, 'a', Kind::Exhibition, 136);
        let mut fill = |name, kind| {
            let add = || queue.has_room(visitor(name), kind).then(|| queue.add(visitor(name), kind));
            std::iter::from_fn(add).count()
        };
        assert_eq!([fill('a', Kind::Review), fill('b', Kind::Advice), fill('c', Kind::Advice)], [9, 4, 2]);
        assert_eq!(fill('a', Kind::Reply(10)), 9);
    }

    #[test]
    fn a_crowd_of_hints_takes_one_round_and_shortens_only_its_own() {
        let (mut queue, round) = (Queue::new(1, 128), 30 * SECOND);
        let hints = add(&mut queue, 'a', Kind::Advice, 30);
        let other = queue.add(visitor('b'), Kind::Advice);
        assert_eq!([hints[0], other].map(|job| queue.share(job, round)), [Some(SECOND / 2), Some(15 * SECOND)]);
        queue.end(other, Duration::ZERO);
        for hint in &hints {
            assert_eq!(queue.start(), Some(*hint));
            assert_eq!(queue.share(*hint, round), (*hint != hints[29]).then_some(SECOND));
            queue.end(*hint, SECOND);
        }
    }
}
