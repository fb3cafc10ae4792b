//! Proves results under the full rules, several goals and draws included.
//!
//! This is depth-first proof-number search over single steps, so turns that draw the same
//! segments meet in the table, and a position with a million turns costs only those that are looked at.

mod glance;
mod table;

use quadrille_core::{Limits, Progress, Proof, Seat};
use quadrille_search::{Budget, Ticker};

use self::glance::Glance;
use self::table::{Drawing, Key, Table};
use crate::rules::board::Direction;
use crate::rules::play::{Play, Standing};

/// For each seat, an estimate of the work left in proving that it wins: 0 if it does, [`NEVER`] if it does not.
type Efforts = [u32; 2];

const NEVER: u32 = u32::MAX;

fn won_by(seat: Seat) -> Efforts {
    if seat == Seat::FIRST { [0, NEVER] } else { [NEVER, 0] }
}

/// A position's result for its mover, with a turn that gets it unless it is a loss.
pub(crate) struct Solved {
    pub proof: Proof,
    pub turn: Option<Vec<Direction>>,
}

pub(crate) fn solve(play: &Play, limits: &Limits, budget: &Budget, report: &mut dyn FnMut(u64)) -> Option<Solved> {
    let mover = play.standing.mover;
    let mut solver = Solver {
        play: play.clone(),
        draws_go_to: mover.opponent(),
        table: Table::new(limits),
        glance: Glance::default(),
        line: Vec::new(),
        budget,
        ticker: Ticker::default(),
        report,
        unreported: 0,
    };
    if let Some(turn) = solver.winning_turn()? {
        return Some(Solved { proof: Proof::Win, turn: Some(turn) });
    }
    solver.draws_go_to = mover;
    let turn = if play.next_goal_wins() { None } else { solver.winning_turn()? };
    Some(Solved { proof: if turn.is_some() { Proof::Draw } else { Proof::Loss }, turn })
}

/// A position on the line being searched.
struct Frame {
    ball: usize,
    standing: Standing,
    drawing: Drawing,
    key: Key,
    /// The search comes back up once either effort reaches its threshold.
    thresholds: Efforts,
    /// By step. One that is not free counts as lost.
    children: [Efforts; 8],
    /// The step being searched.
    step: Direction,
    nodes_before: u64,
}

impl Frame {
    /// The position's efforts, the most promising step, and the thresholds for searching that.
    fn choose(&self) -> (Efforts, Direction, Efforts) {
        let (own, other) = (self.standing.mover.index(), self.standing.mover.opponent().index());
        let (mut best, mut least, mut second, mut unrefuted, mut most) = (0, NEVER, NEVER, 0, 0);
        // Among equals, a step toward the mover's target goes first.
        for step in [0, 1, 7, 2, 6, 3, 5, 4].map(|digit| digit ^ (4 * own)) {
            let child = self.children[step];
            if child[own] < least {
                (best, least, second) = (step, child[own], least);
            } else {
                second = second.min(child[own]);
            }
            (unrefuted, most) = (unrefuted + u8::from(child[other] > 0), most.max(child[other]));
        }
        // Steps share most of their proofs, which a sum would count many times.
        let all = most.saturating_add((unrefuted > 1).into());
        let (mut efforts, mut thresholds) = ([least; 2], self.thresholds);
        efforts[other] = if least == 0 { NEVER } else { all.min(NEVER - 1) };
        // Staying a little longer than the runner-up warrants saves going up and down.
        thresholds[own] = thresholds[own].min(second.saturating_add(second / 4 + 1));
        thresholds[other] = thresholds[other].saturating_sub(efforts[other]).saturating_add(self.children[best][other]);
        (efforts, Direction::ALL[best], thresholds)
    }
}

struct Solver<'a> {
    play: Play,
    /// A search has two outcomes, so it counts a draw as a win for this seat.
    draws_go_to: Seat,
    table: Table,
    glance: Glance,
    /// A turn can have thousands of steps, which would overflow the call stack.
    line: Vec<Frame>,
    budget: &'a Budget,
    ticker: Ticker,
    report: &'a mut dyn FnMut(u64),
    unreported: u64,
}

impl Solver<'_> {
    /// Like [`Solver::winning_step`], for a whole turn.
    fn winning_turn(&mut self) -> Option<Option<Vec<Direction>>> {
        let mut turn = Vec::new();
        while let Some(step) = self.winning_step()? {
            turn.push(step);
            if self.play.step(step) == Progress::TurnEnded {
                return Some(Some(turn));
            }
        }
        Some(None)
    }

    /// `Some` step that wins or `None` if there is none; or nothing at all, if the budget runs out first.
    fn winning_step(&mut self) -> Option<Option<Direction>> {
        let (mover, mut nodes) = (self.play.standing.mover, 1 << 12);
        loop {
            // Proof numbers drown among the countless ways through a tangle, where a plunge soon finds a good one.
            for (plunges, nodes) in [(true, nodes / 8), (false, nodes)] {
                match self.search(plunges, self.nodes() + nodes)? {
                    (efforts, step) if efforts == won_by(mover) => return Some(Some(step)),
                    (efforts, _) if efforts == won_by(mover.opponent()) => return Some(None),
                    _ => {}
                }
            }
            nodes *= 2;
        }
    }

    /// The efforts and the best step once this many nodes are spent. A plunge finishes each step that it begins.
    fn search(&mut self, plunges: bool, until: u64) -> Option<(Efforts, Direction)> {
        self.enter(Drawing::of(&self.play.board), [NEVER; 2])?;
        loop {
            let goes_on = self.nodes() < until;
            let frame = self.line.last_mut()?;
            let (efforts, step, thresholds) = frame.choose();
            if goes_on && efforts[0] < frame.thresholds[0] && efforts[1] < frame.thresholds[1] {
                frame.step = step;
                let drawing = frame.drawing.with(&self.play.board, step);
                self.play.step(step);
                self.enter(drawing, if plunges { [NEVER; 2] } else { thresholds })?;
                continue;
            }
            let left = self.line.pop()?;
            self.table.put(left.key, efforts, self.nodes() - left.nodes_before);
            let Some(parent) = self.line.last_mut() else {
                return Some((efforts, step));
            };
            parent.children[parent.step.index()] = efforts;
            self.play.board.toggle(parent.ball, parent.step);
            (self.play.board.ball, self.play.standing) = (parent.ball, parent.standing);
        }
    }

    /// Adds the current position to the line, unless the budget is spent.
    fn enter(&mut self, drawing: Drawing, thresholds: Efforts) -> Option<()> {
        const BETWEEN_CHECKS: u64 = 64;
        let (ball, standing, nodes_before) = (self.play.board.ball, self.play.standing, self.nodes());
        let Solver { play, table, glance, draws_go_to, .. } = self;
        let mut children = [won_by(standing.mover.opponent()); 8];
        for step in Direction::each_in(play.open_directions()) {
            let drawing = drawing.with(&play.board, step);
            self.unreported += 1;
            children[step.index()] = play.trying(step, |play, _| match play.standing.result {
                Some((winner, _)) => won_by(winner.unwrap_or(*draws_go_to)),
                None => table.get(drawing.key(play, *draws_go_to)).unwrap_or_else(|| glance.efforts(play)),
            });
        }
        let (key, step) = (drawing.key(play, *draws_go_to), Direction::default());
        self.line.push(Frame { ball, standing, drawing, key, thresholds, children, step, nodes_before });
        if self.unreported < BETWEEN_CHECKS {
            return Some(());
        }
        self.budget.spend(std::mem::take(&mut self.unreported));
        if self.ticker.is_due(self.budget) {
            (self.report)(self.budget.nodes());
        }
        (!self.budget.is_spent()).then_some(())
    }

    fn nodes(&self) -> u64 {
        self.budget.nodes() + self.unreported
    }
}
