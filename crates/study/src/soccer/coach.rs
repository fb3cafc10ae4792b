//! Proofs and themes for soccer puzzles.

use quadrille_games::{Advice, Computer, Game, Limits, Proof, Reason, Seat, Solution};
use quadrille_soccer::Soccer;

use super::reasons;
use crate::Message;
use crate::coach::{Coach, Effort, Forecast, Lapse, Outlook, after, turns_of};
use crate::puzzle::Theme;

/// A greater chance than this may be a win that is only too long to prove.
const DOUBTFUL_CHANCE: f32 = 0.85;
const STEPS_AT_A_GLANCE: i32 = 3;
/// How many of the engine's best turns the solver may turn down as a defence.
const DEFENCES_TRIED: usize = 24;
const SOLVER_NODES: u64 = 300_000;

#[derive(Default)]
pub(crate) struct SoccerCoach {
    engine: Computer,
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

/// The solver sees long forced play that the engine misjudges.
fn solve(game: &Game) -> Option<Solution> {
    let mut limits = Limits::for_nodes(SOLVER_NODES);
    limits.memory_mb = 16;
    Computer::default().solve(game, &limits, |_| {})
}

/// How many rows the ball is from a seat's own goal line.
pub(super) fn progress(game: &Game, seat: Seat) -> i32 {
    let ((_, row), (_, height)) = (soccer(game).ball(), soccer(game).size());
    if seat == Seat::FIRST { row } else { height as i32 - row }
}

impl SoccerCoach {
    /// The engine proves long wins much sooner than [`foresee`], but does not say how long they are.
    fn think(&mut self, game: &Game, effort: Effort, lines: usize) -> Option<Advice> {
        let mut limits = Limits::for_nodes(match effort {
            Effort::Glance => 300,
            Effort::Sifting => 3_000,
            Effort::Judging => 200_000,
        });
        (limits.memory_mb, limits.lines) = (16, lines);
        self.engine.think(game, &limits)
    }

    /// The solver's winning turn, or else the engine's best turn that the solver cannot beat.
    fn sound_turn(&mut self, game: &Game) -> Option<String> {
        let advice = self.think(game, Effort::Judging, DEFENCES_TRIED)?;
        if advice.proved.is_some() {
            return Some(advice.turn);
        } else if let Some(solution) = solve(game) {
            return solution.turn.or(Some(advice.turn));
        }
        let opponent = game.status().to_move?.opponent();
        let holds = |turn: &&String| solve(&after(game, turn)).is_none_or(|solution| solution.winner != Some(opponent));
        Some(advice.lines.iter().filter_map(|line| line.turns.first()).find(holds).unwrap_or(&advice.turn).clone())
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
        if effort == Effort::Judging
            && let Some((winner, _)) = foresee(game, Effort::Sifting).win
        {
            return Forecast::Won(winner);
        }
        let Some(advice) = self.think(game, effort, 1) else { return Forecast::Unknown };
        if effort == Effort::Judging
            && advice.proved.is_none()
            && let Some(winner) = solve(game).and_then(|solution| solution.winner)
        {
            return Forecast::Won(winner);
        }
        match advice.proved {
            Some(Proof::Win) => Forecast::Won(mover),
            Some(Proof::Loss) => Forecast::Won(mover.opponent()),
            _ if advice.win_probability > DOUBTFUL_CHANCE => Forecast::Doubtful(mover),
            _ if 1.0 - advice.win_probability > DOUBTFUL_CHANCE => Forecast::Doubtful(mover.opponent()),
            _ => Forecast::Open,
        }
    }

    fn attack(&mut self, game: &Game) -> Option<String> {
        self.defend(game)
    }

    fn defend(&mut self, game: &Game) -> Option<String> {
        let foresight = foresee(game, Effort::Judging);
        if foresight.win.is_some() { foresight.turn } else { self.sound_turn(game) }
    }

    /// Beginners go forward by the shortest way, and overlook long ones.
    fn appeal(&self, _before: &Game, game: &Game, seat: Seat) -> i32 {
        let steps = game.turns().last().map_or(0, String::len) as i32;
        if game.status().over || steps > STEPS_AT_A_GLANCE { -steps } else { 10 * progress(game, seat) + 10 - steps }
    }

    fn wins_in_time(&self, start: &Game, turns: &[String], own_turns: usize) -> Option<usize> {
        let (seat, turns_left) = (start.status().to_move?, own_turns.saturating_sub(1) as u32);
        let may_win =
            |turn: &&String| soccer(&after(start, turn)).force(seat, turns_left, SOLVER_NODES).is_none_or(|it| it.wins);
        Some(turns.iter().filter(may_win).count())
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
        Some((theme, Message::new(task).with("count", own_turns)))
    }
}
