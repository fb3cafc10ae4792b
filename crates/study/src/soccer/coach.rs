//! Proofs and themes for soccer puzzles.

use quadrille_games::{Advice, Computer, Game, Proof, Reason, Seat, Solution};
use quadrille_soccer::Soccer;

use super::reasons;
use crate::Message;
use crate::coach::{Coach, Effort, Forecast, Lapse, Outlook, after, turns_of};
use crate::deadline::Deadline;
use crate::puzzle::Theme;

/// A greater chance than this may be a win that is only too long to prove.
const DOUBTFUL_CHANCE: f32 = 0.85;
const STEPS_AT_A_GLANCE: i32 = 3;
const SOLVER_NODES: u64 = 300_000;
/// A fraction of a second, and far more than the later turns of a task take.
const TASK_NODES: u64 = 3_000_000;

pub(crate) struct SoccerCoach {
    engine: Computer,
    deadline: Deadline,
}

/// What a search of growing depth found.
pub(super) struct Foresight {
    /// Who can force a win, and in how few turns of their own.
    pub win: Option<(Seat, u32)>,
    /// The mover's quickest win, or else the turn that holds out longest.
    pub turn: Option<String>,
}

pub(super) fn soccer(game: &Game) -> &Soccer {
    game.position().expect("the soccer coach is given soccer")
}

pub(super) fn foresee(game: &Game, effort: Effort) -> Foresight {
    let (most_turns, nodes) = if effort == Effort::Judging { (12, 500_000) } else { (5, 30_000) };
    let (status, mut defence) = (game.status(), None);
    let Some(mover) = status.to_move else { return Foresight { win: status.winner.map(|seat| (seat, 0)), turn: None } };
    let mut seats = vec![mover, mover.opponent()];
    for turns in 0..=most_turns {
        for seat in std::mem::take(&mut seats) {
            let Some(forcing) = soccer(game).force(seat, turns, nodes) else { continue };
            if forcing.wins {
                let turn = forcing.turn.or(defence).or_else(|| game.random_turn(|_| 0));
                return Foresight { win: Some((seat, turns)), turn };
            }
            defence = forcing.turn.or(defence);
            seats.push(seat);
        }
    }
    Foresight { win: None, turn: defence.or_else(|| game.random_turn(|_| 0)) }
}

/// How many rows the ball is from a seat's own goal line.
pub(super) fn progress(game: &Game, seat: Seat) -> i32 {
    let ((_, row), (_, height)) = (soccer(game).ball(), soccer(game).size());
    if seat == Seat::FIRST { row } else { height as i32 - row }
}

impl SoccerCoach {
    pub fn new(deadline: Deadline) -> SoccerCoach {
        SoccerCoach { engine: Computer::default(), deadline }
    }

    /// The engine proves long wins much sooner than [`foresee`], but does not say how long they are.
    fn think(&mut self, game: &Game, effort: Effort) -> Option<Advice> {
        let nodes = match effort {
            Effort::Glance => 300,
            Effort::Sifting => 3_000,
            Effort::Judging => 200_000,
        };
        self.engine.think(game, &self.deadline.allow(effort, nodes)?)
    }

    /// Whether the mover's own goal is in reach, and most turns let the opponent win within two.
    fn is_under_threat(game: &Game, seat: Seat) -> bool {
        let lets_win =
            |turn: &&String| soccer(&after(game, turn)).force(seat.opponent(), 2, 10_000).is_some_and(|it| it.wins);
        let turns = turns_of(game, 1_000).unwrap_or_default();
        soccer(game).scoring_turn(seat.opponent()).is_some() && 2 * turns.iter().filter(lets_win).count() > turns.len()
    }
}

impl Coach for SoccerCoach {
    fn explain(&mut self, lapse: &Lapse) -> Option<Message> {
        reasons::explain(lapse)
    }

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
        if let Foresight { win: Some((winner, _)), turn } = foresee(game, Effort::Sifting) {
            return Some(Solution { winner: Some(winner), turn: turn.filter(|_| winner == mover) });
        }
        let Advice { proved, turn, .. } = self.think(game, Effort::Judging)?;
        match proved {
            Some(Proof::Win) => Some(Solution { winner: Some(mover), turn: Some(turn) }),
            Some(Proof::Draw) => Some(Solution { winner: None, turn: Some(turn) }),
            Some(Proof::Loss) => Some(Solution { winner: Some(mover.opponent()), turn: None }),
            // The solver sees long forced play that the engine misjudges.
            None => Computer::default().solve(game, &self.deadline.allow(Effort::Judging, SOLVER_NODES)?, |_| {}),
        }
    }

    fn wins_within(&self, game: &Game, seat: Seat, turns: u32, effort: Effort) -> Option<bool> {
        let nodes = match effort {
            Effort::Judging if self.deadline.is_timed() => TASK_NODES,
            Effort::Judging => u64::MAX,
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
        if win.is_some() { turn } else { self.think(game, Effort::Sifting).map(|advice| advice.turn).or(turn) }
    }

    /// Beginners go forward by the shortest way, and overlook long ones.
    fn appeal(&self, _before: &Game, game: &Game, seat: Seat) -> i32 {
        let steps = game.turns().last().map_or(0, String::len) as i32;
        if game.status().over || steps > STEPS_AT_A_GLANCE { -steps } else { 10 * progress(game, seat) + 10 - steps }
    }

    fn themes(&self) -> &'static [Theme] {
        &[Theme::Score, Theme::Escape, Theme::Trap]
    }

    fn theme(&mut self, solution: Outlook, own_turns: usize) -> Option<(Theme, Message)> {
        let seat = solution.game.status().to_move?;
        // The task states a number of turns, so that number must be proved.
        foresee(solution.game, Effort::Judging).win.filter(|&(_, turns)| turns as usize == own_turns)?;
        let (end, last_mover) = (solution.after(usize::MAX), solution.after(solution.line.len() - 1).status().to_move);
        let (theme, task) = match end.status().reason? {
            Reason::NoKickOff => return None,
            _ if last_mover != Some(seat) => (Theme::Trap, "puzzle-task-trap"),
            _ if SoccerCoach::is_under_threat(solution.game, seat) => (Theme::Escape, "puzzle-task-escape"),
            _ => (Theme::Score, "puzzle-task-score"),
        };
        Some((theme, quadrille_soccer::TEXTS.say(task).with("count", own_turns)))
    }
}
