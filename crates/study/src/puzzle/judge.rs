//! Judging an attempt by proving it, so that every winning turn is accepted.

use serde::Serialize;

use super::{Puzzle, PuzzleError, no_puzzles, play_all};
use crate::Message;
use crate::coach::{Coach, Effort, Lapse, Outlook, after, best_play, coach_of};
use quadrille_games::Game;

const LONGEST_REFUTATION: usize = 9;

/// What an attempt came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It wins, and the puzzle goes on.
    Right,
    /// It wins, and nothing is left to ask.
    Solved,
    /// It does not win.
    Wrong,
}

/// The answer to an attempt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// What it came to.
    pub verdict: Verdict,
    /// The opponent's answer to a winning turn.
    pub reply: Option<String>,
    /// A winning turn after the reply.
    pub hint: Option<String>,
    /// The play that punishes a wrong turn, the opponent's turn first.
    pub refutation: Vec<String>,
    /// The verdict in words.
    pub reason: Message,
}

impl Puzzle {
    /// Judges the last of the turns played from the puzzle's position, which must be the solver's.
    pub fn judge(&self, turns: &[String]) -> Result<Judgement, PuzzleError> {
        let start = self.position()?;
        let played = play_all(start.clone(), turns)?;
        let before = played.rewound(played.turns().len().saturating_sub(1));
        if turns.is_empty() || before.status().to_move != Some(self.seat) {
            return Err(PuzzleError::Impossible(format!("the last turn must be an attempt by seat {}", self.seat)));
        }
        let coach = &mut *coach_of(&start).filter(|_| start.seats() == 2).ok_or_else(|| no_puzzles(&start))?;
        let on_main_line = self.solution.starts_with(&played.turns()[self.after.len()..]);
        let winner = if on_main_line { Some(self.seat) } else { coach.winner(&played, Effort::Judging) };
        if winner == Some(self.seat) {
            let onward = match on_main_line {
                true => self.solution[turns.len()..].to_vec(),
                false => best_play(coach, &start, &played, self.seat, 2),
            };
            let verdict = if onward.len() < 2 { Verdict::Solved } else { Verdict::Right };
            let key = match verdict {
                Verdict::Solved => "puzzle-solved",
                _ if turns.len() >= self.solution.len() => "puzzle-right-but-slower",
                _ => "puzzle-right",
            };
            let (reply, hint) = (onward.first().cloned(), onward.get(1).cloned());
            return Ok(Judgement { verdict, reply, hint, refutation: Vec::new(), reason: Message::new(key) });
        }
        let (refutation, reason) = match winner {
            Some(winner) => {
                // A turn that settles the game the wrong way is refuted by playing the game out.
                let origin = if coach.is_settled(&start, &played) { &played } else { &start };
                let refutation = best_play(coach, origin, &played, winner, LONGEST_REFUTATION);
                let reason = self.explain(coach, &before, Outlook { game: &played, line: &refutation });
                (refutation, reason)
            }
            None => {
                let defence = coach.defend(&played);
                let reason = defence.as_deref().map(|turn| Message::new("puzzle-too-slow").with("turn", turn));
                (Vec::from_iter(defence), reason.unwrap_or_else(|| Message::new("puzzle-draws")))
            }
        };
        Ok(Judgement { verdict: Verdict::Wrong, reply: None, hint: None, refutation, reason })
    }

    fn explain(&self, coach: &mut dyn Coach, before: &Game, played: Outlook) -> Message {
        let reason = coach.attack(before).and_then(|turn| {
            let better = Outlook { game: &after(before, &turn), line: &[] };
            coach.explain(&Lapse { seat: self.seat, before, played, better })
        });
        // What was missed is a hint at the solution, and no refutation.
        reason.filter(|reason| !reason.key.contains("-misses-")).unwrap_or_else(|| match played.line {
            [] => Message::new("why-loses-game"),
            [reply, ..] => Message::new("puzzle-loses").with("turn", reply.as_str()),
        })
    }
}
