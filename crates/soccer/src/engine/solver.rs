//! Proves results under the full rules, several goals and draws included.

use std::cmp::Ordering;

use quadrille_core::{Limits, Progress, Seat, Solution};
use quadrille_search::{Budget, Ticker};

use super::turns::{scramble, segment_key};
use crate::board::{Direction, Reach};
use crate::play::Play;

/// A result for seat 1: -1, 0 or 1.
type Score = i8;

/// What is known of a position, which may be in the middle of a turn.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Bounds {
    key: u64,
    /// How far the result is known to lie above a loss and below a win for seat 1.
    above_loss: i8,
    below_win: i8,
}

struct Solver<'a> {
    table: Box<[Bounds]>,
    reach: Reach,
    budget: &'a Budget,
    ticker: Ticker,
    report: &'a mut dyn FnMut(u64),
    nodes: u64,
}

pub(crate) fn solve(play: &Play, limits: &Limits, budget: &Budget, report: &mut dyn FnMut(u64)) -> Option<Solution> {
    let entries = (limits.memory_mb.clamp(1, 1024) << 20) / size_of::<Bounds>();
    let table = bytemuck::allocation::zeroed_slice_box(entries);
    let mut solver = Solver { table, reach: Reach::default(), budget, ticker: Ticker::default(), report, nodes: 0 };
    let (mut play, mover) = (play.clone(), play.standing.mover);
    let score = solver.search(&mut play, 0, -1, 1)?;
    let winner = match score.cmp(&0) {
        Ordering::Greater => Some(Seat::FIRST),
        Ordering::Equal => None,
        Ordering::Less => Some(Seat::SECOND),
    };
    let turn = if winner == Some(mover) { Some(solver.winning_turn(&mut play, score)?) } else { None };
    Some(Solution { winner, turn })
}

fn score_of(winner: Option<Seat>) -> Score {
    winner.map_or(0, |seat| if seat == Seat::FIRST { 1 } else { -1 })
}

impl Solver<'_> {
    /// Alpha-beta over single steps. `drawn` identifies the segments drawn since the root.
    fn search(&mut self, play: &mut Play, drawn: u64, mut alpha: Score, mut beta: Score) -> Option<Score> {
        if let Some((winner, _)) = play.standing.result {
            return Some(score_of(winner));
        }
        self.count_node()?;
        let (mover, [first, second]) = (play.standing.mover, play.standing.score);
        let key = drawn
            ^ scramble(
                u64::from_le_bytes([first, second, mover.index() as u8, 0, 0, 0, 0, 1])
                    ^ (play.board.ball as u64) << 32,
            );
        let slot = (key % self.table.len() as u64) as usize;
        let known = Some(self.table[slot]).filter(|known| known.key == key);
        let (mut lowest, mut highest) = known.map_or((-1, 1), |known| (known.above_loss - 1, 1 - known.below_win));
        if lowest >= beta || lowest == highest {
            return Some(lowest);
        } else if highest <= alpha {
            return Some(highest);
        } else if self.scores_the_winner(play) {
            return Some(score_of(Some(mover)));
        }
        let window = (alpha, beta);
        let mut best = -score_of(Some(mover));
        for step in forward_first(play) {
            let score = self.after_step(play, step, drawn, alpha, beta)?;
            if mover == Seat::FIRST {
                (best, alpha) = (best.max(score), alpha.max(score));
            } else {
                (best, beta) = (best.min(score), beta.min(score));
            }
            if alpha >= beta {
                break;
            }
        }
        if best > window.0 {
            lowest = lowest.max(best);
        }
        if best < window.1 {
            highest = highest.min(best);
        }
        self.table[slot] = Bounds { key, above_loss: lowest + 1, below_win: 1 - highest };
        Some(best)
    }

    fn after_step(&mut self, play: &mut Play, step: Direction, drawn: u64, alpha: Score, beta: Score) -> Option<Score> {
        let drawn = with_step(play, step, drawn);
        play.trying(step, |play, _| self.search(play, drawn, alpha, beta))
    }

    fn scores_the_winner(&mut self, play: &Play) -> bool {
        let (board, mover) = (&play.board, play.standing.mover);
        play.standing.score[mover.index()] + 1 == play.stakes.goals_to_win && {
            self.reach.explore(board, board.ball, |point| !board.ends_turn(point));
            self.reach.goal_for(&board.grid, mover).is_some()
        }
    }

    fn count_node(&mut self) -> Option<()> {
        const BETWEEN_CHECKS: u64 = 256;
        self.nodes += 1;
        if self.nodes.is_multiple_of(BETWEEN_CHECKS) {
            self.budget.spend(BETWEEN_CHECKS);
            if self.ticker.is_due(self.budget) {
                (self.report)(self.budget.nodes());
            }
            return (!self.budget.is_spent()).then_some(());
        }
        Some(())
    }

    fn winning_turn(&mut self, play: &mut Play, win: Score) -> Option<String> {
        let (mut steps, mut drawn) = (Vec::new(), 0);
        loop {
            let mut winning = None;
            for step in forward_first(play) {
                if self.after_step(play, step, drawn, win.min(0), win.max(0))? == win {
                    winning = Some(step);
                    break;
                }
            }
            let step = winning.expect("a won position has a winning step");
            drawn = with_step(play, step, drawn);
            steps.push(step);
            if play.step(step) == Progress::TurnEnded {
                return Some(Direction::write(&steps));
            }
        }
    }
}

fn with_step(play: &Play, step: Direction, drawn: u64) -> u64 {
    drawn ^ segment_key(play.board.ball, play.board.grid.neighbour(play.board.ball, step))
}

/// The legal steps, those toward the mover's target first.
fn forward_first(play: &Play) -> impl Iterator<Item = Direction> + use<> {
    let (open, turned) = (play.open_directions(), 4 * play.standing.mover.index());
    [0, 1, 7, 2, 6, 3, 5, 4]
        .into_iter()
        .map(move |digit| Direction::ALL[digit ^ turned])
        .filter(move |step| open & step.bit() != 0)
}
