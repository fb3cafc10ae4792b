//! Judging an attempt by the puzzle's task, and saying only what is proved.

use quadrille_games::{Effort, Game, Lapse, Limits, Message, Outlook, Prover, Solution};
use serde::Serialize;

use super::lines::{best_play, is_settled};
use super::{Puzzle, PuzzleError, book_of, deadline, play_all, shipped};
use crate::game_message::other_answer;

const LONGEST_REFUTATION: usize = 9;

/// What an attempt came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = PuzzleVerdict))]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It meets the task, and the puzzle goes on.
    Right,
    /// It meets the task, and nothing is left to ask.
    Solved,
    /// It does not win in the stated number of turns, but is not proved to give the win away.
    Slower,
    /// It is proved to give the win away.
    Wrong,
}

/// The answer to an attempt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Judgement {
    /// What it came to.
    pub verdict: Verdict,
    /// The opponent's answer to a turn that meets the task.
    pub reply: Option<String>,
    /// A turn that meets the task after the reply.
    pub hint: Option<String>,
    /// The play that punishes a wrong turn, the opponent's turn first.
    pub refutation: Vec<String>,
    /// The verdict in words.
    pub reason: Message,
}

impl Judgement {
    fn of(verdict: Verdict, reason: Message) -> Judgement {
        Judgement { verdict, reply: None, hint: None, refutation: Vec::new(), reason }
    }
}

impl Puzzle {
    /// Judges the last of the turns played from the puzzle's position, which must be the solver's.
    pub fn judge(&self, turns: &[String]) -> Result<Judgement, PuzzleError> {
        self.judge_within(turns, &deadline::untimed())
    }

    /// Like [`Puzzle::judge`], keeping to the time and the stop of `limits`. With less time it proves less.
    pub fn judge_within(&self, turns: &[String], limits: &Limits) -> Result<Judgement, PuzzleError> {
        let (allowance, start) = (deadline::within(limits), self.position()?);
        let played = play_all(start.clone(), turns)?;
        let before = played.rewound(played.turns().len().saturating_sub(1));
        if turns.is_empty() || before.status().to_move != Some(self.seat) {
            return Err(PuzzleError::NoAttempt { seat: self.seat.number() });
        }
        let prover = &mut *(book_of(&start)?.prover)(allowance);
        // The first turn has the deepest proof, which a shipped puzzle brings along.
        let known = shipped::solutions(self).filter(|_| turns.len() == 1);
        let meets_task = |prover: &mut dyn Prover| match &known {
            Some(solutions) => Ok(solutions.contains(&played.turns()[self.after.len()])),
            None => self.meets_task(prover, &played),
        };
        let onward = match self.solution.strip_prefix(&played.turns()[self.after.len()..]) {
            Some(main_line) => main_line.to_vec(),
            None if meets_task(prover)? => self.way_on(prover, &start, &played)?,
            None => return self.judge_failure(prover, &start, &played),
        };
        let (verdict, reason) = match onward.len() {
            2.. => (Verdict::Right, Message::new("puzzle-right")),
            _ => {
                let end = Outlook { game: &played, line: &onward }.after(1);
                let settlement = prover.settlement(&start, &end).filter(|_| !end.status().over);
                (Verdict::Solved, settlement.unwrap_or_else(|| Message::new("puzzle-solved")))
            }
        };
        let (reply, hint) = (onward.first().cloned(), onward.get(1).cloned());
        Ok(Judgement { reply, hint, ..Judgement::of(verdict, reason) })
    }

    /// Every first turn that meets the task, the main line's first. Shipped puzzles have theirs at hand.
    pub fn solutions(&self) -> Vec<String> {
        shipped::solutions(self).unwrap_or_else(|| self.prove_solutions().unwrap_or_else(|_| self.solution[..1].into()))
    }

    /// [`Puzzle::solutions`], by trying every turn.
    pub fn prove_solutions(&self) -> Result<Vec<String>, PuzzleError> {
        let start = self.position()?;
        let prover = &mut *(book_of(&start)?.prover)(deadline::within(&deadline::untimed()));
        self.solutions_by(prover, &start)
    }

    pub(super) fn solutions_by(&self, prover: &mut dyn Prover, start: &Game) -> Result<Vec<String>, PuzzleError> {
        let mut solutions = Vec::new();
        for turn in start.legal_turns(usize::MAX).unwrap_or_default() {
            if self.meets_task(prover, &start.after(&turn))? {
                solutions.push(turn);
            }
        }
        solutions.sort_by_key(|turn| Some(turn) != self.solution.first());
        Ok(solutions)
    }

    /// Whether the task is certain to be met after these turns, the last of which is the solver's.
    fn meets_task(&self, prover: &mut dyn Prover, played: &Game) -> Result<bool, PuzzleError> {
        let Some(limit) = self.turn_limit() else {
            return Ok(prover.prove(played).ok_or(PuzzleError::Undecided)?.winner == Some(self.seat));
        };
        let own = |&ply: &usize| played.rewound(ply).status().to_move == Some(self.seat);
        let used = (self.after.len()..played.turns().len()).filter(own).take(limit as usize + 1).count();
        let Some(left) = limit.checked_sub(used as u64) else { return Ok(false) };
        prover.wins_within(played, self.seat, left as u32, Effort::Judging).ok_or(PuzzleError::Undecided)
    }

    /// The opponent's reply and the next turn, as far as the puzzle goes on.
    fn way_on(&self, prover: &mut dyn Prover, start: &Game, played: &Game) -> Result<Vec<String>, PuzzleError> {
        let line = best_play(prover, start, played, self.seat, 2, Effort::Judging);
        let is_whole = line.len() == 2 || is_settled(prover, start, &Outlook { game: played, line: &line }.after(2));
        if is_whole { Ok(line) } else { Err(PuzzleError::Undecided) }
    }

    fn judge_failure(&self, prover: &mut dyn Prover, start: &Game, played: &Game) -> Result<Judgement, PuzzleError> {
        let Some(Solution { winner, turn }) = prover.prove(played).filter(|proof| proof.winner != Some(self.seat))
        else {
            let count = self.turn_limit().ok_or(PuzzleError::Undecided)?;
            return Ok(Judgement::of(Verdict::Slower, Message::new("puzzle-slower").with("count", count)));
        };
        let Some(winner) = winner else {
            let draw = Judgement::of(Verdict::Wrong, Message::new("puzzle-draws"));
            return Ok(Judgement { refutation: Vec::from_iter(turn), ..draw });
        };
        let answer = turn.map(|turn| prover.attack(played, Effort::Showing).unwrap_or(turn));
        // A turn that settles the game the wrong way is refuted by playing the game out.
        let origin = if is_settled(prover, start, played) { played } else { start };
        let refute = |prover: &mut dyn Prover, answer: Option<String>| {
            let mut line = Vec::from_iter(answer);
            let answered = Outlook { game: played, line: &line }.after(1);
            line.extend(best_play(prover, origin, &answered, winner, LONGEST_REFUTATION - 1, Effort::Showing));
            line
        };
        let mut refutation = refute(prover, answer);
        let reason = self.explain(prover, Outlook { game: played, line: &refutation });
        if let Some(named) = other_answer(&reason, &refutation) {
            refutation = refute(prover, Some(named.to_owned()));
        }
        Ok(Judgement { refutation, ..Judgement::of(Verdict::Wrong, reason) })
    }

    fn explain(&self, prover: &mut dyn Prover, played: Outlook) -> Message {
        let before = &played.game.rewound(played.game.turns().len() - 1);
        let main_line = self.solution.strip_prefix(&before.turns()[self.after.len()..]).and_then(<[_]>::first);
        let reason = main_line.cloned().or_else(|| prover.prove(before)?.turn).and_then(|turn| {
            let better = Outlook { game: &before.after(&turn), line: &[] };
            before.kind().teacher()?.explain(&Lapse { seat: self.seat, before, played, better })
        });
        // What was missed is a hint at the solution, and no refutation.
        reason.filter(|reason| !reason.key.contains("-misses-")).unwrap_or_else(|| match played.line {
            [] => Message::new("why-loses-game"),
            [reply, ..] => Message::new("puzzle-loses").with("turn", reply.as_str()),
        })
    }
}
