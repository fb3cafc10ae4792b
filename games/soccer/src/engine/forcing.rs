//! Whether a win can be forced within so many turns: what puzzles and explanations rest on.

use quadrille_core::{Progress, Seat};

use super::turns::{scramble, segment_key};
use crate::Soccer;
use crate::rules::board::{Direction, Reach};
use crate::rules::play::Play;

/// The answer of [`Soccer::force`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forcing {
    /// Whether the win can be forced in time.
    pub wins: bool,
    /// The turn by which the mover forces it or prevents it. `None` if the mover cannot have their way.
    pub turn: Option<String>,
}

impl Soccer {
    /// Whether `seat` wins against any defence with at most `turns` more turns of its own.
    /// `None` if that takes more than `nodes` positions to find out.
    pub fn force(&self, seat: Seat, turns: u32, nodes: u64) -> Option<Forcing> {
        let table = vec![0; 1 << (8 + 3 * turns.min(3)).min(nodes.max(2).ilog2())];
        let mut search = Search { seat, table, reach: Reach::default(), nodes_left: nodes };
        let mut play = self.play.clone();
        let wins = search.turn(&mut play, 0, turns)?;
        let mover = play.standing.mover;
        if play.standing.result.is_some() || wins != (mover == seat) {
            return Some(Forcing { wins, turn: None });
        }
        search.nodes_left = u64::MAX;
        let goal = play.winning_shot().map(|steps| Direction::write(&steps));
        Some(Forcing { wins, turn: goal.or_else(|| search.deciding_turn(&mut play, turns, wins)) })
    }
}

struct Search {
    seat: Seat,
    /// Keys of positions, some in the middle of a turn, with the answer in the lowest bit.
    table: Vec<u64>,
    reach: Reach,
    nodes_left: u64,
}

impl Search {
    /// The answer at the start of a turn. `drawn` identifies the segments drawn since the root.
    fn turn(&mut self, play: &mut Play, drawn: u64, turns: u32) -> Option<bool> {
        let (board, mover) = (&play.board, play.standing.mover);
        let attacks = mover == self.seat;
        if let Some((winner, _)) = play.standing.result {
            return Some(winner == Some(self.seat));
        } else if attacks && turns == 0 {
            return Some(false);
        }
        self.reach.explore(board, board.ball, |point| !board.ends_turn(point));
        if play.is_match_point(mover) && self.reach.goal_for(&board.grid, mover).is_some() {
            return Some(attacks);
        }
        let mut ends = self.reach.points.iter().copied().filter(|&point| board.is_fresh(point));
        // A turn uses up one fresh point, so one that has a fresh neighbour is no trap.
        let is_open = |end| Direction::ALL.iter().any(|&step| board.is_fresh(board.grid.neighbour(end, step)));
        if turns == 0 && ends.next().is_some() || attacks && turns == 1 && play.next_goal_wins() && ends.all(is_open) {
            return Some(false);
        }
        self.steps(play, drawn, turns)
    }

    /// The answer where the mover owes a step.
    fn steps(&mut self, play: &mut Play, drawn: u64, turns: u32) -> Option<bool> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let (mover, [first, second]) = (play.standing.mover, play.standing.score);
        let standing = u64::from_le_bytes([0, 0, 0, 0, first, second, turns as u8, 2 | mover.index() as u8]);
        let key = (drawn ^ scramble(standing | play.board.ball as u64)) & !1;
        let slot = (key >> 1) as usize & (self.table.len() - 1);
        if self.table[slot] & !1 == key {
            return Some(self.table[slot] & 1 == 1);
        }
        let wanted = mover == self.seat;
        let wins = if self.deciding_step(play, drawn, turns, wanted)?.is_some() { wanted } else { !wanted };
        self.table[slot] = key | u64::from(wins);
        Some(wins)
    }

    /// The first step that gives the wanted answer, trying those toward the mover's target first.
    fn deciding_step(&mut self, play: &mut Play, drawn: u64, turns: u32, wanted: bool) -> Option<Option<Direction>> {
        let (open, mover) = (play.open_directions(), play.standing.mover);
        let steps = [0, 1, 7, 2, 6, 3, 5, 4].map(|digit| Direction::ALL[digit ^ (4 * mover.index())]);
        for step in steps.into_iter().filter(|step| open & step.bit() != 0) {
            let drawn = drawn ^ step_key(play, step);
            let wins = play.trying(step, |play, progress| match progress {
                Progress::TurnGoesOn => self.steps(play, drawn, turns),
                Progress::TurnEnded => self.turn(play, drawn, turns - u32::from(mover == self.seat)),
            })?;
            if wins == wanted {
                return Some(Some(step));
            }
        }
        Some(None)
    }

    fn deciding_turn(&mut self, play: &mut Play, turns: u32, wanted: bool) -> Option<String> {
        let (mut steps, mut drawn) = (Vec::new(), 0);
        loop {
            let step = self.deciding_step(play, drawn, turns, wanted)??;
            drawn ^= step_key(play, step);
            steps.push(step);
            if play.step(step) == Progress::TurnEnded {
                return Some(Direction::write(&steps));
            }
        }
    }
}

fn step_key(play: &Play, step: Direction) -> u64 {
    segment_key(play.board.ball, play.board.grid.neighbour(play.board.ball, step))
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use quadrille_core::{Rules, Spec};

    use super::*;

    fn after(game: &Soccer, turn: &str) -> Soccer {
        let mut next = game.clone();
        next.play(turn).unwrap();
        next
    }

    fn wins_by_every_turn(game: &Soccer, seat: Seat, turns: u32) -> bool {
        let Some(mover) = game.status().to_move else { return game.status().winner == Some(seat) };
        let attacks = mover == seat;
        let Some(left) = turns.checked_sub(attacks.into()) else { return false };
        let found = game.for_each_turn(&mut |steps| {
            let wins = wins_by_every_turn(&after(game, &game.write_turn(steps)), seat, left);
            if wins == attacks { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found.is_break() == attacks
    }

    fn has_few_lines(game: &Soccer, plies: u32, left: &mut u32) -> bool {
        let mut is_few = |steps: &[Direction]| {
            *left = left.saturating_sub(1);
            *left > 0 && (plies == 1 || has_few_lines(&after(game, &game.write_turn(steps)), plies - 1, left))
        };
        let stop_unless = |few| if few { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        game.for_each_turn(&mut |steps| stop_unless(is_few(steps))).is_continue()
    }

    #[test]
    fn agrees_with_trying_every_turn() {
        let (mut random, mut wins) = (0, 0);
        for options in ["4x4", "4x6", "4x4,goals=2", "4x4,goals=2,stuck=goal"].repeat(10) {
            let mut game = Soccer::from_spec(&Spec::parse(&format!("soccer:size={options}")).unwrap()).unwrap();
            let mut choose = |choices| {
                random = scramble(random);
                random as usize % choices
            };
            while let Some(turn) = game.random_turn(&mut choose) {
                // Trying every turn is slow, so it goes deep only where there are few.
                let deepest = (1..=2).take_while(|&turns| has_few_lines(&game, 2 * turns, &mut 10_000)).count() as u32;
                for (seat, turns) in (0..=deepest).flat_map(|n| [(Seat::FIRST, n), (Seat::SECOND, n)]) {
                    let forcing = game.force(seat, turns, u64::MAX).unwrap();
                    assert_eq!(forcing.wins, wins_by_every_turn(&game, seat, turns), "{seat} in {turns}: {game:?}");
                    let attacks = game.status().to_move == Some(seat);
                    assert_eq!(forcing.turn.is_some(), forcing.wins == attacks);
                    if let Some(turn) = forcing.turn {
                        assert_eq!(wins_by_every_turn(&after(&game, &turn), seat, turns - u32::from(attacks)), attacks);
                    }
                    wins += u32::from(forcing.wins);
                }
                game = after(&game, &turn);
            }
        }
        assert!(wins > 20, "only {wins} positions were won");
    }
}
