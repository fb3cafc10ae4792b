//! Proofs and themes for soccer puzzles.

use quadrille_games::{Computer, Game, Limits, Reason, Seat};
use quadrille_soccer::Soccer;

use super::reasons;
use crate::Message;
use crate::coach::{Coach, Effort, Lapse, Outlook, after, turns_of};
use crate::puzzle::Theme;

/// On a larger pitch, hardly any position has all of its turns decided within a few more.
const LARGEST_SHARP_PITCH: usize = 8 * 10;

#[derive(Default)]
pub(crate) struct SoccerCoach {
    solver: Computer,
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
    let (most_turns, nodes) = if effort == Effort::Sifting { (5, 30_000) } else { (12, 500_000) };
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
    /// For wins that are too long to be found turn by turn.
    fn solve(&mut self, game: &Game) -> Option<quadrille_games::Solution> {
        let mut limits = Limits::for_nodes(500_000);
        limits.memory_mb = 16;
        self.solver.solve(game, &limits, |_| {})
    }

    /// Whether the mover's own goal is in reach, and most turns let the opponent win at once.
    fn is_under_threat(game: &Game, seat: Seat) -> bool {
        let lets_win = |turn: &&String| {
            let next = after(game, turn);
            soccer(&next).scoring_turn(seat.opponent()).is_some() || next.status().over
        };
        let turns = turns_of(game, 1_000).unwrap_or_default();
        soccer(game).scoring_turn(seat.opponent()).is_some() && 2 * turns.iter().filter(lets_win).count() > turns.len()
    }
}

impl Coach for SoccerCoach {
    fn explain(&mut self, lapse: &Lapse) -> Option<Message> {
        reasons::explain(lapse)
    }

    fn winner(&mut self, game: &Game, effort: Effort) -> Option<Seat> {
        let quick = foresee(game, Effort::Sifting).win;
        if quick.is_some() || effort == Effort::Sifting {
            return quick.map(|(seat, _)| seat);
        }
        foresee(game, effort).win.map(|(seat, _)| seat).or_else(|| self.solve(game)?.winner)
    }

    fn attack(&mut self, game: &Game) -> Option<String> {
        let foresight = foresee(game, Effort::Judging);
        if foresight.win.is_some() { foresight.turn } else { self.solve(game)?.turn }
    }

    fn defend(&mut self, game: &Game) -> Option<String> {
        foresee(game, Effort::Judging).turn
    }

    fn tolerates_doubt(&self, start: &Game) -> bool {
        let ((width, height), status) = (soccer(start).size(), start.status());
        width * height > LARGEST_SHARP_PITCH || status.score.is_some_and(|score| score[0] != score[1])
    }

    fn appeal(&self, game: &Game, seat: Seat) -> i32 {
        // Nobody is drawn to a turn that ends the game against them.
        if game.status().over { i32::MIN } else { progress(game, seat) }
    }

    fn themes(&self) -> &'static [Theme] {
        &[Theme::Score, Theme::Escape, Theme::Trap]
    }

    fn theme(&mut self, solution: Outlook, own_turns: usize) -> Option<(Theme, Message)> {
        let seat = solution.game.status().to_move?;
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
