//! Proofs and themes for Amazons puzzles.

use quadrille_core::{Allowance, Computer, Effort, Forecast, Game, Message, Outlook, Prover, Seat, Solution, Theme};

use super::race::filling_race;
use super::room::{freedom, shut_in, territory_lead};
use super::{QUICK_NODES, amazons, quick_limits};
use crate::rules::Square;
use crate::texts::TEXTS;

pub(super) const TRAP: Theme = Theme { name: "trap", hardness_per_turn: 3.0 };
pub(super) const TERRITORY: Theme = Theme { name: "territory", ..TRAP };
/// Filling a closed region is mostly routine, so its turns add less.
pub(super) const FILL: Theme = Theme { name: "fill", hardness_per_turn: 1.75 };

/// More turns than any position after a puzzle's has.
const MOST_TURNS: usize = 2_000;
/// How many of the most promising defences are compared.
const DEFENCES_TRIED: usize = 6;
const LONGEST_FIGHT: usize = 5;

struct AmazonsProver {
    solver: Computer,
    player: Computer,
    allow: Allowance,
}

pub(super) fn start(allow: Allowance) -> Box<dyn Prover> {
    Box::new(AmazonsProver { solver: Computer::default(), player: Computer::default(), allow })
}

fn is_closed(game: &Game) -> bool {
    game.status().over || amazons(game).is_separated()
}

impl AmazonsProver {
    fn solve(&mut self, game: &Game, effort: Effort) -> Option<Solution> {
        let nodes = match effort {
            Effort::Glance => 1_000,
            Effort::Sifting | Effort::Showing => QUICK_NODES,
            Effort::Judging => 4_000_000,
        };
        self.solver.solve(game, &(self.allow)(effort, nodes)?, |_| {})
    }

    fn winner(&mut self, game: &Game, effort: Effort) -> Option<Seat> {
        self.solve(game, effort)?.winner
    }

    /// A turn by which the mover wins and has the borders closed within so many turns of their own.
    fn closing_turn(&mut self, game: &Game, turns: u32, effort: Effort) -> Option<String> {
        let mover = game.status().to_move?;
        (self.allow)(effort, 0)?;
        game.legal_turns(MOST_TURNS)?.into_iter().find(|turn| {
            let next = game.after(turn);
            let mut replies = std::iter::once_with(|| next.legal_turns(MOST_TURNS)).flatten().flatten();
            // The cheaper test comes first: a look at the borders, unless that needs further proofs.
            if turns == 1 {
                (is_closed(&next) || replies.all(|reply| is_closed(&next.after(&reply))))
                    && self.winner(&next, effort) == Some(mover)
            } else {
                self.winner(&next, effort) == Some(mover)
                    && (is_closed(&next)
                        || replies
                            .map(|reply| next.after(&reply))
                            .all(|then| is_closed(&then) || self.closing_turn(&then, turns - 1, effort).is_some()))
            }
        })
    }

    /// How hard a defence makes it to go on: whether the fight lasts, and how few turns win.
    fn stubbornness(&mut self, game: &Game) -> (bool, usize) {
        let (mover, turns) = (game.status().to_move, game.legal_turns(MOST_TURNS).unwrap_or_default());
        let winning = turns.iter().filter(|turn| self.winner(&game.after(turn), Effort::Showing) == mover).count();
        (self.closing_turn(game, 1, Effort::Showing).is_none(), 100 * turns.len() / winning.max(1))
    }
}

impl Prover for AmazonsProver {
    fn forecast(&mut self, game: &Game, effort: Effort) -> Forecast {
        self.winner(game, effort).map_or(Forecast::Unknown, Forecast::Won)
    }

    fn compose(&self, theme: &str, start: &Game, choose: &mut dyn FnMut(usize) -> usize) -> Option<Game> {
        (theme == FILL.name).then(|| filling_race(start, choose))?
    }

    fn prove(&mut self, game: &Game) -> Option<Solution> {
        self.solve(game, Effort::Judging)
    }

    fn attack(&mut self, game: &Game, effort: Effort) -> Option<String> {
        let longest = if effort == Effort::Judging { 2 } else { 1 };
        (1..=longest).filter(|_| !is_closed(game)).find_map(|turns| self.closing_turn(game, turns, Effort::Showing))
    }

    fn defend(&mut self, game: &Game, effort: Effort) -> Option<String> {
        if is_closed(game) || effort != Effort::Judging {
            return Some(self.player.think(game, &quick_limits())?.turn);
        }
        let mover = game.status().to_move?;
        let mut options: Vec<_> = game.legal_turns(MOST_TURNS)?.iter().map(|turn| game.after(turn)).collect();
        // Those that look best for the mover come first.
        options.sort_by_cached_key(|next| -territory_lead(amazons(next), mover));
        let open = options.iter().filter(|next| !is_closed(next)).take(DEFENCES_TRIED);
        let hardest = open.min_by_key(|next| std::cmp::Reverse(self.stubbornness(next)));
        hardest.or(options.first())?.turns().last().cloned()
    }

    fn settlement(&self, start: &Game, game: &Game) -> Option<Message> {
        (!is_closed(start) && is_closed(game)).then(|| TEXTS.say("puzzle-settled"))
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

    fn task(&mut self, solution: Outlook, own_turns: usize) -> Option<(Theme, Message)> {
        let opponent = solution.game.status().to_move?.opponent();
        let trapped = |game: &Game| shut_in(amazons(game), opponent).iter().filter(|&&(_, room)| room <= 1).count();
        let traps = |turns: usize| trapped(&solution.after(turns + 1)) > trapped(&solution.after(turns));
        let (theme, task) = match own_turns {
            _ if is_closed(solution.game) => (FILL, "puzzle-task-fill"),
            ..=LONGEST_FIGHT if (0..solution.line.len()).step_by(2).any(traps) => (TRAP, "puzzle-task-shut-in"),
            ..=LONGEST_FIGHT => (TERRITORY, "puzzle-task-territory"),
            _ => return None,
        };
        Some((theme, TEXTS.say(task)))
    }

    fn needs_three_turns(&mut self, start: &Game) -> bool {
        is_closed(start) || self.closing_turn(start, 2, Effort::Judging).is_none()
    }
}
