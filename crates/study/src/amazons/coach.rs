//! Proofs and themes for Amazons puzzles.

use fastrand::Rng;
use quadrille_amazons::{Amazons, Square};
use quadrille_games::{Computer, Game, Limits, Seat, Solution};

use super::race::filling_race;
use super::reasons;
use super::room::{freedom, shut_in, territory_lead};
use crate::Message;
use crate::coach::{Coach, Effort, Forecast, Lapse, Outlook, after, turns_of};
use crate::deadline::Deadline;
use crate::puzzle::Theme;

/// More turns than any position after a puzzle's has.
const MOST_TURNS: usize = 2_000;
/// How many of the most promising defences are compared.
const DEFENCES_TRIED: usize = 6;
const LONGEST_FIGHT: usize = 5;

pub(crate) struct AmazonsCoach {
    solver: Computer,
    player: Computer,
    deadline: Deadline,
}

pub(super) fn amazons(game: &Game) -> &Amazons {
    game.position().expect("the Amazons coach is given Amazons")
}

fn nodes(effort: Effort) -> u64 {
    match effort {
        Effort::Glance => 1_000,
        Effort::Sifting => 10_000,
        Effort::Judging => 4_000_000,
    }
}

pub(super) fn limits(effort: Effort) -> Limits {
    let mut limits = Limits::for_nodes(nodes(effort));
    limits.memory_mb = 16;
    limits
}

fn is_closed(game: &Game) -> bool {
    game.status().over || amazons(game).is_separated()
}

/// The games after each turn, those that look best for the mover first.
fn options(game: &Game) -> Vec<Game> {
    let mover = game.status().to_move.unwrap_or(Seat::FIRST);
    let mut options: Vec<_> = turns_of(game, MOST_TURNS).iter().flatten().map(|turn| after(game, turn)).collect();
    options.sort_by_cached_key(|next| -territory_lead(amazons(next), mover));
    options
}

fn last_turn(game: &Game) -> Option<String> {
    game.turns().last().cloned()
}

impl AmazonsCoach {
    pub fn new(deadline: Deadline) -> AmazonsCoach {
        AmazonsCoach { solver: Computer::default(), player: Computer::default(), deadline }
    }

    fn solve(&mut self, game: &Game, effort: Effort) -> Option<Solution> {
        self.solver.solve(game, &self.deadline.allow(effort, nodes(effort))?, |_| {})
    }

    /// A turn by which the mover wins and has the borders closed within so many turns of their own.
    fn closing_turn(&mut self, game: &Game, turns: u32, effort: Effort) -> Option<String> {
        let mover = game.status().to_move?;
        self.deadline.allow(effort, 0)?;
        turns_of(game, MOST_TURNS)?.into_iter().find(|turn| {
            let next = after(game, turn);
            let mut replies = std::iter::once_with(|| turns_of(&next, MOST_TURNS)).flatten().flatten();
            // The cheaper test comes first: a look at the borders, unless that needs further proofs.
            if turns == 1 {
                (is_closed(&next) || replies.all(|reply| is_closed(&after(&next, &reply))))
                    && self.winner(&next, effort) == Some(mover)
            } else {
                self.winner(&next, effort) == Some(mover)
                    && (is_closed(&next)
                        || replies
                            .map(|reply| after(&next, &reply))
                            .all(|then| is_closed(&then) || self.closing_turn(&then, turns - 1, effort).is_some()))
            }
        })
    }

    /// How hard a defence makes it to go on: whether the fight lasts, and how few turns win.
    fn stubbornness(&mut self, game: &Game) -> (bool, usize) {
        let (mover, turns) = (game.status().to_move, turns_of(game, MOST_TURNS).unwrap_or_default());
        let winning = turns.iter().filter(|turn| self.winner(&after(game, turn), Effort::Sifting) == mover).count();
        (self.closing_turn(game, 1, Effort::Sifting).is_none(), 100 * turns.len() / winning.max(1))
    }
}

impl Coach for AmazonsCoach {
    fn explain(&mut self, lapse: &Lapse) -> Option<Message> {
        reasons::explain(lapse)
    }

    fn forecast(&mut self, game: &Game, effort: Effort) -> Forecast {
        self.solve(game, effort).and_then(|solution| solution.winner).map_or(Forecast::Unknown, Forecast::Won)
    }

    fn compose(&self, theme: Theme, start: &Game, random: &mut Rng) -> Option<Game> {
        (theme == Theme::Fill).then(|| filling_race(amazons(start), random))?
    }

    fn prove(&mut self, game: &Game) -> Option<Solution> {
        self.solve(game, Effort::Judging)
    }

    fn attack(&mut self, game: &Game, effort: Effort) -> Option<String> {
        let longest = if effort == Effort::Judging { 2 } else { 1 };
        (1..=longest).filter(|_| !is_closed(game)).find_map(|turns| self.closing_turn(game, turns, Effort::Sifting))
    }

    fn defend(&mut self, game: &Game, effort: Effort) -> Option<String> {
        if is_closed(game) || effort != Effort::Judging {
            return Some(self.player.think(game, &limits(Effort::Sifting))?.turn);
        }
        let options = options(game);
        let open = options.iter().filter(|next| !is_closed(next)).take(DEFENCES_TRIED);
        let hardest = open.min_by_key(|next| std::cmp::Reverse(self.stubbornness(next)));
        last_turn(hardest.or(options.first())?)
    }

    fn is_settled(&self, start: &Game, game: &Game) -> bool {
        if is_closed(start) { game.status().over } else { is_closed(game) }
    }

    /// Beginners take moves away from the opponent, and fill a region by a step and a shot straight back.
    fn appeal(&self, before: &Game, game: &Game, seat: Seat) -> i32 {
        let moves = |seat| freedom(amazons(game), seat).into_iter().map(|(_, moves)| moves as i32).sum::<i32>();
        if !is_closed(before) {
            return moves(seat) - moves(seat.opponent());
        }
        let squares = game.turns().last().into_iter().flat_map(|turn| turn.split(['-', '/']));
        let [from, to, arrow] = squares.filter_map(Square::from_name).collect::<Vec<_>>()[..] else { return 0 };
        let steps = from.column().abs_diff(to.column()).max(from.row().abs_diff(to.row()));
        i32::from(steps == 1 && (arrow == from || amazons(game).is_paper()))
    }

    fn themes(&self) -> &'static [Theme] {
        &[Theme::Trap, Theme::Territory, Theme::Fill]
    }

    fn theme(&mut self, solution: Outlook, own_turns: usize) -> Option<(Theme, Message)> {
        let opponent = solution.game.status().to_move?.opponent();
        let trapped = |game: &Game| shut_in(amazons(game), opponent).iter().filter(|&&(_, room)| room <= 1).count();
        let traps = |turns: usize| trapped(&solution.after(turns + 1)) > trapped(&solution.after(turns));
        let (theme, task) = match own_turns {
            _ if is_closed(solution.game) => (Theme::Fill, "puzzle-task-fill"),
            ..=LONGEST_FIGHT if (0..solution.line.len()).step_by(2).any(traps) => (Theme::Trap, "puzzle-task-shut-in"),
            ..=LONGEST_FIGHT => (Theme::Territory, "puzzle-task-territory"),
            _ => return None,
        };
        Some((theme, quadrille_amazons::TEXTS.say(task)))
    }

    fn needs_three_turns(&mut self, start: &Game) -> bool {
        is_closed(start) || self.closing_turn(start, 2, Effort::Judging).is_none()
    }
}
