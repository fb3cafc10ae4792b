//! Proves results under the full rules, several goals and draws included.
//!
//! This is depth-first proof-number search over whole turns, which starts from the network's odds. A position with too
//! many turns to list is taken a step at a time, so that ways through a tangle meet in the table.

mod choices;
mod glance;
mod guesses;
mod skeleton;

use quadrille_core::{Headway, Progress, Proof, Seat};
use quadrille_search::{Hint, Pace, Proving, Stopped};

use self::choices::{Choice, Choices};
use self::glance::Glance;
use self::guesses::{Efforts, Guesses, LOSS, NEVER, TRIFLING, WIN};
use self::skeleton::Skeleton;
use super::race::Race;
use super::ranking::Ranking;
use super::view::Eye;
use crate::Soccer;
use crate::rules::board::Direction;
use crate::rules::play::Play;

/// Deeper than this, the call stack might overflow.
const DEEPEST: usize = 600;
/// Threads keep out of each other's way down to this depth.
const SHARED_DEPTH: usize = 16;

/// A position's result for its mover, with a turn that gets it unless it is a loss.
pub(crate) struct Solved {
    pub proof: Proof,
    pub turn: Option<Vec<Direction>>,
}

/// `spare_bytes` is the memory that it may use beside the table of proofs.
pub(crate) fn solve(
    game: &Soccer,
    eye: &Eye,
    (proving, spare_bytes): (Proving, usize),
    report: &mut dyn FnMut(Headway),
) -> Option<Solved> {
    if let Some(shot) = game.play.winning_shot() {
        return Some(Solved { proof: Proof::Win, turn: Some(shot) });
    }
    let (mover, race, guesses) = (game.play.standing.mover, &Race::from(&game.play), &Guesses::new(spare_bytes));
    proving.lemmas.iter().filter_map(Hint::in_lemma).for_each(|hint| guesses.store(hint));
    proving.run(report, |pace| {
        let ranking = Ranking::new(game, eye);
        let mut solver = Solver {
            play: game.play.clone(),
            draws_go_to: mover.opponent(),
            pace,
            guesses,
            choices: Choices { stack: Vec::new(), steps: Vec::new(), ranking, race },
            skeleton: Skeleton::new(&game.play.board),
            glance: Glance::default(),
            depth: 0,
            shared_depth: if proving.threads > 1 { SHARED_DEPTH } else { 0 },
            plunges: false,
        };
        if let Some(turn) = solver.winning_turn()? {
            return Ok(Solved { proof: Proof::Win, turn: Some(turn) });
        }
        solver.draws_go_to = mover;
        let turn = if game.play.next_goal_wins() { None } else { solver.winning_turn()? };
        Ok(Solved { proof: if turn.is_some() { Proof::Draw } else { Proof::Loss }, turn })
    })
}

struct Solver<'a, 'b> {
    play: Play,
    /// A search has two outcomes, so it counts a draw as a win for this seat.
    draws_go_to: Seat,
    pace: Pace<'a>,
    guesses: &'b Guesses,
    choices: Choices<'b>,
    skeleton: Skeleton,
    glance: Glance,
    depth: usize,
    shared_depth: usize,
    /// Whether each choice that is begun is also finished.
    plunges: bool,
}

impl Solver<'_, '_> {
    fn winning_turn(&mut self) -> Result<Option<Vec<Direction>>, Stopped> {
        let (mut turn, mut hash) = (Vec::new(), self.skeleton.key(&self.play, self.draws_go_to).check);
        while let Some(choice) = self.winning_choice(hash)? {
            hash = choice.hash;
            for &step in &self.choices.steps[choice.steps] {
                turn.push(step);
                if self.play.step(step) == Progress::TurnEnded {
                    return Ok(Some(turn));
                }
            }
        }
        Ok(None)
    }

    fn winning_choice(&mut self, hash: u64) -> Result<Option<Choice>, Stopped> {
        let mut patience: u64 = 1 << 14;
        loop {
            // Proof numbers drown among the countless ways through a tangle, where a plunge soon finds a good one.
            let plunge = patience / if self.play.next_goal_wins() { 16 } else { 3 };
            for (plunges, nodes) in [(true, plunge), (false, patience)] {
                self.plunges = plunges;
                self.choices.truncate((0, 0));
                let begun = self.pace.begin_try(nodes);
                let outcome = self.search(hash, [NEVER; 2]);
                if self.pace.end_try(begun, outcome)?.is_some() {
                    return Ok(self.choices.stack.iter().find(|choice| choice.efforts == WIN).cloned());
                }
            }
            patience = patience.saturating_mul(2);
        }
    }

    /// Lists the position's choices, and works on them until one of its efforts reaches its threshold.
    fn search(&mut self, hash: u64, thresholds: Efforts) -> Result<Efforts, Stopped> {
        let (first, line) = (self.choices.stack.len(), self.pace.refuted.len());
        self.pace.spend(self.choices.list(&mut self.play, hash, self.draws_go_to) as u64)?;
        for choice in self.choices.stack[first..].iter_mut().filter(|choice| choice.efforts != WIN) {
            choice.efforts = self.guesses.get(choice.hash).unwrap_or(choice.efforts);
        }
        loop {
            let choices = &self.choices.stack[first..];
            let Survey { mut best, efforts, mut runner_up, refuted } = Survey::of(choices);
            self.pace.refuted.truncate(line);
            if efforts[0] >= thresholds[0] || efforts[1] >= thresholds[1] {
                return Ok(efforts);
            } else if efforts[1] < efforts[0] {
                self.pace.refuted.push((refuted, choices.len()));
                // All will have to be refuted, so another is as useful as the one that a thread is in.
                let is_free = |choice: &Choice| choice.efforts[1] > TRIFLING && !self.guesses.is_busy(choice.hash);
                if self.depth < self.shared_depth && self.guesses.is_busy(choices[best].hash) {
                    best = choices.iter().position(is_free).unwrap_or(best);
                    runner_up = runner_up.max(choices[best].efforts[0]);
                }
            }
            // Staying much longer than the runner-up warrants saves listing the same turns again.
            let choice = choices[best].clone();
            let own = thresholds[0].min(3.0 * runner_up).max(1.5 * choice.efforts[0]);
            let rival = (thresholds[1] - efforts[1] + choice.efforts[1]).max(1.5 * choice.efforts[1]);
            let thresholds = if self.plunges { [NEVER; 2] } else { [own, rival] };
            self.choices.stack[first + best].efforts = self.work_on(choice, thresholds)?;
        }
    }

    /// A choice's efforts after some work.
    fn work_on(&mut self, choice: Choice, thresholds: Efforts) -> Result<Efforts, Stopped> {
        let (ball, standing, begun_at) = (self.play.board.ball, self.play.standing, self.pace.work());
        self.choices.steps[choice.steps.clone()].iter().for_each(|&step| _ = self.play.step(step));
        let hands_over = self.play.standing.mover != standing.mover;
        let turned = |[one, other]: Efforts| if hands_over { [other, one] } else { [one, other] };
        let efforts = match self.play.standing.result {
            Some((winner, _)) => Ok(if winner.unwrap_or(self.draws_go_to) == standing.mover { WIN } else { LOSS }),
            None => self.enter(choice.hash, turned(thresholds)).map(turned),
        };
        self.choices.steps[choice.steps].iter().fold(ball, |point, &step| self.play.board.toggle(point, step));
        (self.play.board.ball, self.play.standing) = (ball, standing);
        efforts
            .inspect(|&efforts| self.guesses.put(choice.hash, efforts, self.pace.work() - begun_at, self.pace.proofs))
    }

    fn enter(&mut self, hash: u64, thresholds: Efforts) -> Result<Efforts, Stopped> {
        /// A glance and a key take about as long as this many evaluations.
        const NODES: u64 = 4;
        self.pace.spend(NODES)?;
        if self.glance.is_lost(&self.play) {
            return Ok(LOSS);
        }
        let (key, begun_at) = (self.skeleton.key(&self.play, self.draws_go_to), self.pace.work());
        if let Some(wins) = self.pace.proofs.get(key) {
            return Ok(if wins { WIN } else { LOSS });
        } else if self.depth == DEEPEST {
            return Err(Stopped);
        }
        let heights = self.choices.heights();
        let _busy = (self.depth < self.shared_depth).then(|| self.guesses.occupy(hash));
        self.depth += 1;
        let efforts = self.search(hash, thresholds);
        self.depth -= 1;
        self.choices.truncate(heights);
        if let Ok(efforts @ (WIN | LOSS)) = efforts {
            self.pace.record(key, efforts == WIN, begun_at.saturating_sub(self.guesses.work(hash)));
        }
        efforts
    }
}

/// What a position's choices come to.
struct Survey {
    /// The place of the one that is easiest to prove a win.
    best: usize,
    efforts: Efforts,
    /// The mover's effort with the next easiest.
    runner_up: f32,
    refuted: usize,
}

impl Survey {
    fn of(choices: &[Choice]) -> Survey {
        let (mut best, mut least, mut runner_up, mut sum, mut refuted) = (0, NEVER, NEVER, 0.0f32, 0);
        for (place, &Choice { efforts: [own, rival], .. }) in choices.iter().enumerate() {
            if own < least {
                (best, least, runner_up) = (place, own, least);
            } else {
                runner_up = runner_up.min(own);
            }
            (sum, refuted) = (sum + rival, refuted + usize::from(rival <= TRIFLING));
        }
        let efforts = match least {
            0.0 => WIN,
            NEVER => LOSS,
            _ => guesses::unproved([least, sum]),
        };
        Survey { best, efforts, runner_up, refuted }
    }
}
