//! Finding puzzles: close games are played, and their endings sifted by proof.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use quadrille_games::{Computer, Effort, Forecast, Game, Limits, Outlook, Prover, PuzzleBook, Seat, Theme};

use super::lines::{best_play, is_settled};
use super::{Puzzle, PuzzleError, book_of, deadline, easy};

const MOST_LEGAL_TURNS: usize = 300;
const MOST_WINNING_TURNS: usize = 4;
/// At most one turn in so many wins.
const LEAST_ODDS: usize = 4;
const LONGEST_SOLUTION: usize = 15;
/// The least hardness of grades 2 to 5.
const GRADES: [f64; 4] = [70.0, 150.0, 250.0, 625.0];
const PLAYING_NODES: u64 = 60;
/// A player whose chance is above this is sometimes careless, which keeps games close.
const COMFORTABLE: f32 = 0.6;
const HOPEFUL: f32 = 0.4;
const RANDOM_OPENING: usize = 4;
/// A game is read from its end backwards, past so many positions that have no proof.
const MOST_UNPROVED: usize = 2;
const RIVALS_TRIED: usize = 30;
const MOST_DOUBTS_AT_A_GLANCE: u64 = 3;
const MOST_RANDOM_TURNS: usize = 40;

/// Makes puzzles. The same game and seed give the same ones, on every machine.
pub struct Maker {
    start: Game,
    random: Rng,
    themes: &'static [Theme],
    /// The only theme that is wanted.
    theme: Option<&'static str>,
    easy: bool,
    player: Computer,
    prover: Box<dyn Prover>,
    /// The fingerprints of the positions already used.
    used: HashSet<Vec<String>>,
}

impl Maker {
    /// A maker of puzzles that arise from a game's present position.
    pub fn new(game: &Game, seed: u64) -> Result<Maker, PuzzleError> {
        let PuzzleBook { themes, prover, .. } = book_of(game)?;
        let (random, player, prover) =
            (Rng::with_seed(seed), Computer::default(), prover(deadline::within(&deadline::untimed())));
        Ok(Maker {
            start: game.clone(),
            random,
            themes,
            theme: None,
            easy: false,
            player,
            prover,
            used: HashSet::new(),
        })
    }

    /// The themes that this game's puzzles have.
    pub fn themes(&self) -> Vec<&'static str> {
        self.themes.iter().map(|theme| theme.name).collect()
    }

    /// Makes only puzzles of one theme. For some a game composes positions, each with a spec of its own.
    pub fn with_theme(self, theme: &str) -> Result<Maker, PuzzleError> {
        let (game, themes) = (self.start.kind().name().to_owned(), self.themes());
        match themes.iter().find(|known| known.eq_ignore_ascii_case(theme)) {
            Some(known) => Ok(Maker { theme: Some(known), ..self }),
            None => Err(PuzzleError::NoTheme { game, theme: theme.to_owned(), themes: themes.join(", ") }),
        }
    }

    /// Makes only [easy](Puzzle::easy) puzzles. They take a small board with few pieces.
    #[must_use]
    pub fn easy(self) -> Maker {
        Maker { easy: true, ..self }
    }

    /// Plays up to so many games in search of a new puzzle that is `wanted`. No game gives more than one.
    pub fn find(&mut self, games: usize, mut wanted: impl FnMut(&Puzzle) -> bool) -> Option<Puzzle> {
        (0..games).find_map(|_| {
            let mut won = if self.easy { self.sparse_positions() } else { self.won_positions() };
            while !won.is_empty() {
                let game = won.swap_remove(below(&mut self.random, won.len()));
                let puzzle = if self.easy { self.easy_puzzle_at(&game) } else { self.puzzle_at(&game) };
                let puzzle = puzzle.filter(|it| self.theme.is_none_or(|theme| theme == it.theme));
                if puzzle.as_ref().is_some_and(&mut wanted) && self.used.insert(fingerprint(&game)) {
                    return puzzle;
                }
            }
            None
        })
    }

    /// Positions from the end of a new game in which the mover is proved to win.
    fn won_positions(&mut self) -> Vec<Game> {
        let (mut won, mut unproved) = (Vec::new(), 0);
        for game in self.compose().unwrap_or_else(|| self.play_a_close_game()).into_iter().rev() {
            let mut forecast = self.prover.forecast(&game, Effort::Glance);
            if let Forecast::Doubtful(_) = forecast {
                forecast = self.prover.forecast(&game, Effort::Sifting);
            }
            match forecast {
                Forecast::Won(seat) if Some(seat) == game.status().to_move => won.push(game),
                Forecast::Won(_) => {}
                _ if unproved == MOST_UNPROVED => break,
                _ => unproved += 1,
            }
        }
        // The turn that lost the game had rivals, and the subtler ones lead to deeper puzzles.
        if let Some(earliest) = won.last().filter(|earliest| earliest.turns().len() > self.start.turns().len()) {
            let before = earliest.rewound(earliest.turns().len() - 1);
            let rivals: BTreeSet<_> = (0..RIVALS_TRIED).filter_map(|_| self.random_turn(&before)).collect();
            won.extend(rivals.iter().map(|turn| before.after(turn)).filter(|game| {
                Some(self.prover.forecast(game, Effort::Sifting)) == game.status().to_move.map(Forecast::Won)
            }));
        }
        won
    }

    /// The same for easy puzzles. Good play fills the paper before it comes to a win, so these games are random.
    fn sparse_positions(&mut self) -> Vec<Game> {
        let mut positions = self.compose().unwrap_or_else(|| self.play_at_random());
        positions.retain(|game| {
            let Some(seat) = game.status().to_move.filter(|_| easy::is_sparse(game)) else { return false };
            self.prover.wins_within(game, seat, 2, Effort::Glance) != Some(false)
                && self.prover.forecast(game, Effort::Glance) == Forecast::Won(seat)
        });
        positions
    }

    fn compose(&mut self) -> Option<Vec<Game>> {
        let mut choose = |choices| below(&mut self.random, choices);
        Some(vec![self.prover.compose(self.theme?, &self.start, &mut choose)?])
    }

    fn play_at_random(&mut self) -> Vec<Game> {
        let start = Some(self.start.clone());
        std::iter::successors(start, |game| Some(game.after(&self.random_turn(game)?)))
            .take(MOST_RANDOM_TURNS)
            .collect()
    }

    fn random_turn(&mut self, game: &Game) -> Option<String> {
        game.random_turn(|choices| below(&mut self.random, choices))
    }

    /// The positions of a game in which the mover had some hope.
    fn play_a_close_game(&mut self) -> Vec<Game> {
        let mut limits = Limits::for_nodes(PLAYING_NODES);
        (limits.seed, limits.memory_mb) = (self.random.u64(..), 4);
        let (mut game, mut positions) = (self.start.clone(), Vec::new());
        while let Some(advice) = self.player.think(&game, &limits) {
            let chance = advice.win_probability;
            let careless =
                game.turns().len() < RANDOM_OPENING || chance > COMFORTABLE && below(&mut self.random, 3) == 0;
            let whim = self.random_turn(&game).filter(|_| careless).map(|turn| game.after(&turn));
            let next = whim.filter(|next| !next.status().over).unwrap_or_else(|| game.after(&advice.turn));
            let position = std::mem::replace(&mut game, next);
            positions.extend((chance >= HOPEFUL).then_some(position));
        }
        positions
    }

    /// A position's puzzle, not yet graded.
    fn work_out(&mut self, game: &Game) -> Option<(Puzzle, Theme)> {
        let seat = game.status().to_move?;
        let solution = best_play(&mut *self.prover, game, game, seat, LONGEST_SOLUTION, Effort::Judging);
        let outlook = Outlook { game, line: &solution };
        let own_turns =
            (0..solution.len()).filter(|&turns| outlook.after(turns).status().to_move == Some(seat)).count();
        let alternates = own_turns == solution.len().div_ceil(2);
        if !alternates || !is_settled(&*self.prover, game, &outlook.after(usize::MAX)) {
            return None;
        }
        let (theme, task) = self.prover.task(outlook, own_turns)?;
        let puzzle = Puzzle {
            id: String::new(),
            game: game.spec(),
            after: game.turns().to_vec(),
            seat,
            theme: theme.name.to_owned(),
            difficulty: 1,
            easy: self.easy,
            task,
            solution,
        };
        Some((puzzle, theme))
    }

    /// Here the obvious turn may be right, and may win on the spot.
    fn easy_puzzle_at(&mut self, game: &Game) -> Option<Puzzle> {
        let turns = game.legal_turns(MOST_LEGAL_TURNS).filter(|turns| turns.len() >= LEAST_ODDS)?;
        let (puzzle, theme) = self.work_out(game)?;
        if !easy::is_short(Outlook { game, line: &puzzle.solution }, hardness(1.0, &puzzle, theme)) {
            return None;
        }
        let solutions = puzzle.solutions_by(&mut *self.prover, game).ok()?;
        let is_trivial = solutions.iter().any(|turn| easy::is_won_by_one_step(&game.after(turn)));
        (!is_trivial && !are_too_many(solutions.len(), turns.len())).then_some(puzzle)
    }

    fn puzzle_at(&mut self, game: &Game) -> Option<Puzzle> {
        let seat = game.status().to_move?;
        let turns = game.legal_turns(MOST_LEGAL_TURNS).filter(|turns| turns.len() >= LEAST_ODDS)?;
        let odds = self.odds(game, &turns, seat)?;
        let (puzzle, theme) = self.work_out(game)?;
        let difficulty = 1 + GRADES.iter().filter(|&&least| hardness(odds, &puzzle, theme) >= least).count() as u8;
        if let Some(limit) = puzzle.turn_limit() {
            // Forecasts can overlook a quick win, so those are counted exactly.
            let wins = |turn: &str| self.prover.wins_within(&game.after(turn), seat, limit as u32 - 1, Effort::Sifting);
            if are_too_many(turns.iter().filter(|turn| wins(turn) != Some(false)).count(), turns.len()) {
                return None;
            }
        }
        let is_overrated = difficulty > 3 && (puzzle.own_turns() < 3 || !self.prover.needs_three_turns(game));
        Some(Puzzle { difficulty: if is_overrated { 3 } else { difficulty }, ..puzzle })
    }

    /// The legal turns for each winning one, if few win, none of them is obvious, and the others throw the win away.
    fn odds(&mut self, game: &Game, turns: &[String], seat: Seat) -> Option<f64> {
        let mut options: Vec<_> = turns.iter().map(|turn| game.after(turn)).collect();
        if options.iter().any(|next| next.status().winner == Some(seat)) {
            return None;
        }
        let appeal = |next: &Game| self.prover.appeal(game, next, seat);
        options.sort_by_cached_key(|next| std::cmp::Reverse(appeal(next)));
        let most_appeal = appeal(&options[0]);
        let most_appealing = options.iter().take_while(|next| appeal(next) == most_appeal).count();
        let (mut winning, mut winning_by_looks) = (0, 0);
        let mut open: Vec<_> = options.iter().enumerate().collect();
        for (effort, most_doubts) in [(Effort::Glance, MOST_DOUBTS_AT_A_GLANCE), (Effort::Sifting, 0)] {
            let mut doubts = 0;
            for (rank, next) in std::mem::take(&mut open) {
                match self.prover.forecast(next, effort) {
                    Forecast::Won(winner) if winner == seat => {
                        winning += 1;
                        winning_by_looks += usize::from(rank < most_appealing);
                    }
                    Forecast::Won(_) => {}
                    forecast => {
                        doubts += u64::from([Forecast::Unknown, Forecast::Doubtful(seat)].contains(&forecast));
                        open.push((rank, next));
                    }
                }
                if are_too_many(winning, turns.len()) || doubts > most_doubts || 2 * winning_by_looks >= most_appealing
                {
                    return None;
                }
            }
        }
        (winning > 0).then(|| turns.len() as f64 / winning as f64)
    }
}

/// A number below `bound`. It is drawn as 32 bits, because `usize` draws differently in a browser.
fn below(random: &mut Rng, bound: usize) -> usize {
    random.u32(..bound as u32) as usize
}

fn hardness(odds: f64, puzzle: &Puzzle, theme: Theme) -> f64 {
    (0..puzzle.own_turns()).fold(odds, |hardness, _| hardness * theme.hardness_per_turn)
}

fn are_too_many(winning_turns: usize, legal_turns: usize) -> bool {
    winning_turns > MOST_WINNING_TURNS.min(legal_turns / LEAST_ODDS)
}

/// The same for two games that show the same choice, however they came about.
fn fingerprint(game: &Game) -> Vec<String> {
    let graph = game.step_graph();
    let places = graph.nodes.into_iter().filter_map(|node| Some(format!("{}{}", node.gesture?.name, node.edges.len())));
    places.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which positions a seed leads to changes with the engines. What is made of a position should not.
    #[test]
    fn the_shipped_easy_puzzles_are_still_made_of_their_positions() {
        for kind in quadrille_games::KINDS {
            for shipped in crate::puzzle::shipped(kind.name()).iter().filter(|puzzle| puzzle.easy).step_by(10) {
                let game = shipped.position().unwrap();
                let made = Maker::new(&game, 1).unwrap().easy().easy_puzzle_at(&game);
                assert_eq!(made.map(|made| made.task).as_ref(), Some(&shipped.task), "{}", shipped.id);
            }
        }
    }
}
