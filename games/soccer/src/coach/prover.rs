//! Proofs and themes for soccer puzzles.

use quadrille_core::{
    Advice, Allowance, Computer, Effort, Forecast, Game, Message, Outlook, Proof, Prover, Reason, Seat, Solution, Theme,
};

use super::foresight::{Foresight, foresee};
use super::{progress, soccer};
use crate::texts::TEXTS;

pub(super) const SCORE: Theme = Theme { name: "score", hardness_per_turn: 3.0 };
/// Get away from your own goal, and go on to score.
pub(super) const ESCAPE: Theme = Theme { name: "escape", ..SCORE };
pub(super) const TRAP: Theme = Theme { name: "trap", ..SCORE };

/// A greater chance than this may be a win that is only too long to prove.
const DOUBTFUL_CHANCE: f32 = 0.85;
const STEPS_AT_A_GLANCE: i32 = 3;
const SOLVER_NODES: u64 = 300_000;
/// A fraction of a second, and far more than the later turns of a task take.
const TASK_NODES: u64 = 3_000_000;

pub(super) struct SoccerProver {
    pub engine: Computer,
    pub allow: Allowance,
}

impl SoccerProver {
    /// The engine proves long wins much sooner than [`foresee`], but does not say how long they are.
    fn think(&mut self, game: &Game, effort: Effort) -> Option<Advice> {
        let nodes = match effort {
            Effort::Glance => 300,
            Effort::Sifting | Effort::Showing => 3_000,
            Effort::Judging => 200_000,
        };
        self.engine.think(game, &(self.allow)(effort, nodes)?)
    }

    /// Whether the mover's own goal is in reach, and most turns let the opponent win within two.
    fn is_under_threat(game: &Game, seat: Seat) -> bool {
        let lets_win =
            |turn: &&String| soccer(&game.after(turn)).force(seat.opponent(), 2, 10_000).is_some_and(|it| it.wins);
        let turns = game.legal_turns(1_000).unwrap_or_default();
        soccer(game).scoring_turn(seat.opponent()).is_some() && 2 * turns.iter().filter(lets_win).count() > turns.len()
    }
}

impl Prover for SoccerProver {
    fn forecast(&mut self, game: &Game, effort: Effort) -> Forecast {
        let status = game.status();
        let Some(mover) = status.to_move else { return status.winner.map_or(Forecast::Open, Forecast::Won) };
        let Some(advice) = self.think(game, effort) else { return Forecast::Unknown };
        match advice.proved {
            Some(Proof::Win) => Forecast::Won(mover),
            Some(Proof::Loss) => Forecast::Won(mover.opponent()),
            _ if advice.win_probability > DOUBTFUL_CHANCE => Forecast::Doubtful(mover),
            _ if 1.0 - advice.win_probability > DOUBTFUL_CHANCE => Forecast::Doubtful(mover.opponent()),
            _ => Forecast::Open,
        }
    }

    fn prove(&mut self, game: &Game) -> Option<Solution> {
        let status = game.status();
        let Some(mover) = status.to_move else { return Some(Solution { winner: status.winner, turn: None }) };
        if let Foresight { win: Some((winner, _)), turn } = foresee(game, Effort::Showing) {
            return Some(Solution { winner: Some(winner), turn: turn.filter(|_| winner == mover) });
        }
        let Advice { proved, turn, .. } = self.think(game, Effort::Judging)?;
        match proved {
            Some(Proof::Win) => Some(Solution { winner: Some(mover), turn: Some(turn) }),
            Some(Proof::Draw) => Some(Solution { winner: None, turn: Some(turn) }),
            Some(Proof::Loss) => Some(Solution { winner: Some(mover.opponent()), turn: None }),
            // The solver sees long forced play that the engine misjudges.
            None => Computer::default().solve(game, &(self.allow)(Effort::Judging, SOLVER_NODES)?, |_| {}),
        }
    }

    fn wins_within(&self, game: &Game, seat: Seat, turns: u32, effort: Effort) -> Option<bool> {
        let nodes = match effort {
            Effort::Judging if (self.allow)(effort, 0).is_some_and(|limits| limits.time.is_none()) => u64::MAX,
            Effort::Judging => TASK_NODES,
            _ => SOLVER_NODES,
        };
        Some(soccer(game).force(seat, turns, nodes)?.wins)
    }

    fn attack(&mut self, game: &Game, effort: Effort) -> Option<String> {
        let Foresight { win, turn } = foresee(game, effort);
        win.and(turn)
    }

    fn defend(&mut self, game: &Game, effort: Effort) -> Option<String> {
        let Foresight { win, turn } = foresee(game, effort);
        if win.is_some() { turn } else { self.think(game, Effort::Showing).map(|advice| advice.turn).or(turn) }
    }

    /// Beginners go forward by the shortest way, and overlook long ones.
    fn appeal(&self, _before: &Game, game: &Game, seat: Seat) -> i32 {
        let steps = game.turns().last().map_or(0, String::len) as i32;
        if game.status().over || steps > STEPS_AT_A_GLANCE { -steps } else { 10 * progress(game, seat) + 10 - steps }
    }

    fn task(&mut self, solution: Outlook, own_turns: usize) -> Option<(Theme, Message)> {
        let seat = solution.game.status().to_move?;
        // The task states a number of turns, so that number must be proved.
        foresee(solution.game, Effort::Judging).win.filter(|&(_, turns)| turns as usize == own_turns)?;
        let (end, last_mover) = (solution.after(usize::MAX), solution.after(solution.line.len() - 1).status().to_move);
        let (theme, task) = match end.status().reason? {
            Reason::NoKickOff => return None,
            _ if last_mover != Some(seat) => (TRAP, "puzzle-task-trap"),
            _ if SoccerProver::is_under_threat(solution.game, seat) => (ESCAPE, "puzzle-task-escape"),
            _ => (SCORE, "puzzle-task-score"),
        };
        Some((theme, TEXTS.say(task).with("count", own_turns)))
    }
}
