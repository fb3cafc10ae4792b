//! Proves who wins a game of two: a depth-first search ordered by the evaluation and cut off by
//! bounds on each side's turns.

use std::sync::atomic::{AtomicU64, Ordering};

use quadrille_search::{Budget, Ticker, with_helpers};

use super::board::{Board, Change, Key, Position};
use super::count::{Filler, Tally};
use super::evaluation::Evaluator;
use super::search::{HELPER_FILLER_ENTRIES, Ranking};
use crate::Square;

/// Results by position. An entry is 56 bits of hash, 7 of the work that it saves, and whether the mover wins.
#[derive(Debug, Default)]
pub(crate) struct Proofs(Vec<[AtomicU64; 4]>);

impl Proofs {
    pub(crate) const ENTRY_BYTES: usize = size_of::<AtomicU64>();

    pub(crate) fn new(entries: usize) -> Proofs {
        Proofs((0..entries.div_ceil(4).max(1)).map(|_| Default::default()).collect())
    }

    pub(crate) fn entries(&self) -> usize {
        4 * self.0.len()
    }

    fn get(&self, key: Key) -> Option<bool> {
        let mut entries = self.0[key.slot(self.0.len())].iter().map(|entry| entry.load(Ordering::Relaxed));
        entries.find(|&entry| entry != 0 && entry >> 8 == key.check >> 8).map(|entry| entry & 1 != 0)
    }

    fn put(&self, key: Key, wins: bool, work: u64) {
        let cheapest = self.0[key.slot(self.0.len())].iter().min_by_key(|entry| entry.load(Ordering::Relaxed) as u8);
        let entry = key.check & !0xff | u64::from((work + 2).ilog2()) << 1 | u64::from(wins);
        cheapest.inspect(|cheapest| cheapest.store(entry, Ordering::Relaxed));
    }
}

/// The budget ran out.
struct Spent;

/// `Some` winning turn or `None` if the mover loses; or nothing at all, if the budget runs out first.
pub(crate) fn solve<const W: usize>(
    position: &Position<W>,
    (proofs, evaluator, budget): (&Proofs, Evaluator, &Budget),
    threads: usize,
    report: &mut dyn FnMut(u64),
) -> Option<Option<Change>> {
    let result = std::sync::OnceLock::new();
    let work = |thread: usize, report: &mut dyn FnMut(u64)| {
        let mut solver = Solver {
            proofs,
            evaluator,
            budget,
            thread,
            report,
            ticker: Ticker::default(),
            filler: Filler::new(HELPER_FILLER_ENTRIES),
            ranking: Ranking::new(),
            stack: Vec::with_capacity(1 << 14),
            visited: 0,
            symmetric_from: position.empty.len().saturating_sub(3 << u16::from(position.paper)),
        };
        if let Ok(turn) = solver.winning_turn(position) {
            let _ = result.set(turn);
            budget.finish();
        }
    };
    with_helpers(threads, |thread| work(thread, &mut |_| ()), || work(0, report));
    result.into_inner()
}

struct Solver<'a> {
    proofs: &'a Proofs,
    evaluator: Evaluator<'a>,
    budget: &'a Budget,
    thread: usize,
    report: &'a mut dyn FnMut(u64),
    ticker: Ticker,
    filler: Filler,
    ranking: Ranking,
    /// The queen moves and turns of every position on the current line.
    stack: Vec<Change>,
    visited: u64,
    /// Mirror images are looked for among positions with this many empty squares or more.
    symmetric_from: u16,
}

impl Solver<'_> {
    fn mover_wins<const W: usize>(&mut self, position: &Position<W>) -> Result<bool, Spent> {
        self.visited += 1;
        if let Some(wins) = decided_by_safe_turns(position) {
            return Ok(wins);
        }
        let key = self.key(position);
        if let Some(wins) = self.proofs.get(key) {
            return Ok(wins);
        }
        let visited_before = self.visited;
        let counted = position
            .is_separated()
            .then(|| Tally::of(position, position.playing, &mut self.filler, 1 << 12, self.budget).winner(position));
        let wins = match counted.flatten() {
            Some(winner) => winner == position.mover,
            None => self.winning_turn(position)?.is_some(),
        };
        self.proofs.put(key, wins, self.visited - visited_before);
        Ok(wins)
    }

    fn winning_turn<const W: usize>(&mut self, position: &Position<W>) -> Result<Option<Change>, Spent> {
        if self.visited.is_multiple_of(64) && self.ticker.is_due(self.budget) {
            (self.report)(self.budget.nodes());
        }
        let first_move = self.stack.len();
        self.ranking.changes.clear();
        position.for_each_change(|change| self.ranking.changes.push(change));
        self.push_ranked(position)?;
        let first_turn = self.stack.len();
        // One of the best few moves usually wins, which spares evaluating the others' arrows.
        let (mut next_move, mut group) = (first_move, 2);
        while next_move < first_turn {
            self.ranking.changes.clear();
            for &start in self.stack[next_move..first_turn].iter().take(group) {
                position.for_each_turn_with(start, |turn| self.ranking.changes.push(turn));
            }
            self.push_ranked(position)?;
            if next_move > first_move + 2 {
                // All turns will probably have to be refuted, so threads start on different ones.
                let turns = &mut self.stack[first_turn..];
                turns.rotate_left(self.thread * 0x9e37 % 0x10000 * turns.len() / 0x10000);
            }
            for index in first_turn..self.stack.len() {
                let turn = self.stack[index];
                let next = position.after(turn);
                if next.is_over() || !self.mover_wins(&next)? {
                    self.stack.truncate(first_move);
                    return Ok(Some(turn));
                }
            }
            self.stack.truncate(first_turn);
            (next_move, group) = (next_move + group, (3 * group).min(16));
        }
        self.stack.truncate(first_move);
        Ok(None)
    }

    fn push_ranked<const W: usize>(&mut self, position: &Position<W>) -> Result<(), Spent> {
        if self.budget.is_spent() || !self.ranking.score(position, self.evaluator, self.budget) {
            return Err(Spent);
        }
        self.stack.extend(self.ranking.best(usize::MAX).map(|(change, _)| change));
        Ok(())
    }

    /// The same for positions that differ only in squares and amazons that can play no further part.
    fn key<const W: usize>(&self, position: &Position<W>) -> Key {
        let (own, rival) = (position.amazons[position.mover], position.rivals(position.mover));
        let live = ((own | rival) & position.empty.grown()).flooded(position.empty | own | rival);
        let boards = [position.empty & live, own & live, rival & live];
        let key = |boards: [Board<W>; 3]| Key::of(&boards, position.paper.into());
        if position.empty.len() < self.symmetric_from {
            return key(boards);
        }
        let (width, height) = (usize::from(position.width), usize::from(position.height));
        let image = |symmetry: u8, board: Board<W>| {
            board.squares().map(Board::<W>::square).fold(Board::none(), |image, square| {
                let column = if symmetry & 1 == 0 { square.column() } else { width - 1 - square.column() };
                let row = if symmetry & 2 == 0 { square.row() } else { height - 1 - square.row() };
                let square = if symmetry & 4 == 0 { Square::at(column, row) } else { Square::at(row, column) };
                image | Board::only(Board::<W>::number(square))
            })
        };
        (1..8).map(|symmetry| key(boards.map(|board| image(symmetry, board)))).fold(key(boards), Key::min)
    }
}

/// Whether the mover wins, if one side has more turns behind its own lines than the other can make at all.
fn decided_by_safe_turns<const W: usize>(position: &Position<W>) -> Option<bool> {
    let Position { empty, paper, .. } = *position;
    let (own, rival) = (position.amazons[position.mover], position.rivals(position.mover));
    let (own_area, rival_area) = (own.flooded(empty) & empty, rival.flooded(empty) & empty);
    let room = |area: Board<W>| area.len() >> u16::from(paper);
    let (own_private, rival_private) = (own_area - rival_area, rival_area - own_area);
    if room(own_private) > room(rival_area) && safe_turns(own, own_private, paper) > room(rival_area) {
        Some(true)
    } else if room(rival_private) >= room(own_area) && safe_turns(rival, rival_private, paper) >= room(own_area) {
        Some(false)
    } else {
        None
    }
}

/// The turns that some amazons can make by single steps, leaving every square behind them blocked so
/// that nobody can follow.
fn safe_turns<const W: usize>(amazons: Board<W>, mut private: Board<W>, paper: bool) -> u16 {
    // The square beside this one with the fewest ways on, but some if possible.
    let tightest = |square: u16, free: Board<W>, fewest: u16| {
        let ways_on = |next: &u16| (Board::only(*next).neighbours() & free).len().wrapping_sub(fewest);
        (Board::only(square).neighbours() & free).squares().min_by_key(ways_on)
    };
    let mut turns = 0;
    for mut square in amazons.squares() {
        while let Some(next) = tightest(square, private, 1 + u16::from(paper)) {
            let mut left = private - Board::only(next);
            if paper {
                let Some(arrow) = tightest(next, left, 0) else { break };
                left = left - Board::only(arrow);
            }
            (square, private, turns) = (next, left, turns + 1);
        }
    }
    turns
}
