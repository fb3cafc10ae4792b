//! Finding puzzles: close games are played, and their endings sifted by proof.

use std::collections::HashSet;

use fastrand::Rng;
use quadrille_games::{Computer, Game, Limits, Seat};

use super::{Puzzle, PuzzleError, Theme, no_puzzles};
use crate::coach::{Coach, Effort, Outlook, after, best_play, coach_of, turns_of};

const MOST_LEGAL_TURNS: usize = 300;
const MOST_WINNING_TURNS: usize = 3;
/// At most one turn in so many wins.
const LEAST_ODDS: usize = 4;
const LONGEST_SOLUTION: usize = 15;
/// The least hardness of grades 2 to 5.
const GRADES: [f64; 4] = [50.0, 120.0, 300.0, 800.0];
const PLAYING_NODES: u64 = 60;
/// A player whose chance is above this plays carelessly, which keeps games close.
const COMFORTABLE: f32 = 0.6;

/// Makes puzzles. The same game and seed give the same ones, on every machine.
pub struct Maker {
    start: Game,
    random: Rng,
    player: Computer,
    coach: Box<dyn Coach>,
    /// The fingerprints of the positions already used.
    used: HashSet<Vec<String>>,
}

impl Maker {
    /// A maker of puzzles that arise from a game's present position.
    pub fn new(game: &Game, seed: u64) -> Result<Maker, PuzzleError> {
        let coach = coach_of(game).filter(|_| game.seats() == 2).ok_or_else(|| no_puzzles(game))?;
        let (random, player) = (Rng::with_seed(seed), Computer::default());
        Ok(Maker { start: game.clone(), random, player, coach, used: HashSet::new() })
    }

    /// The themes that this game's puzzles have.
    pub fn themes(&self) -> &'static [Theme] {
        self.coach.themes()
    }

    /// Plays up to so many games in search of a new puzzle that is `wanted`. No game gives more than one.
    pub fn find(&mut self, games: usize, mut wanted: impl FnMut(&Puzzle) -> bool) -> Option<Puzzle> {
        (0..games).find_map(|_| {
            let mut found = self.puzzles_of_a_game();
            self.random.shuffle(&mut found);
            let is_new = |(_, game): &(Puzzle, Game)| !self.used.contains(&fingerprint(game));
            let (puzzle, game) = found.into_iter().filter(is_new).find(|(puzzle, _)| wanted(puzzle))?;
            self.used.insert(fingerprint(&game));
            Some(puzzle)
        })
    }

    fn puzzles_of_a_game(&mut self) -> Vec<(Puzzle, Game)> {
        let (mut found, mut unproved) = (Vec::new(), 0);
        for game in self.play_a_close_game().into_iter().rev() {
            match self.coach.winner(&game, Effort::Sifting) {
                None if unproved == 1 => break,
                None => unproved += 1,
                winner if winner == game.status().to_move => found.extend(self.puzzle_at(&game).zip(Some(game))),
                Some(_) => {}
            }
        }
        found
    }

    /// Every position of a game but the last.
    fn play_a_close_game(&mut self) -> Vec<Game> {
        let mut limits = Limits::for_nodes(PLAYING_NODES);
        (limits.seed, limits.memory_mb) = (self.random.u64(..), 4);
        let (mut game, mut positions) = (self.start.clone(), Vec::new());
        while let Some(advice) = self.player.think(&game, &limits) {
            let careless = advice.win_probability > COMFORTABLE && self.random.bool() || positions.len() < 4;
            // Drawn as 32 bits, because `usize` draws differently in a browser.
            let whim = game.random_turn(|choices| self.random.u32(..choices as u32) as usize).filter(|_| careless);
            let next = whim.map(|turn| after(&game, &turn)).filter(|next| !next.status().over);
            let next = next.unwrap_or_else(|| after(&game, &advice.turn));
            positions.push(std::mem::replace(&mut game, next));
        }
        positions
    }

    fn puzzle_at(&mut self, game: &Game) -> Option<Puzzle> {
        let seat = game.status().to_move?;
        let odds = self.odds(game, seat)?;
        let solution = best_play(&mut *self.coach, game, game, seat, LONGEST_SOLUTION);
        let outlook = Outlook { game, line: &solution };
        let own_turns =
            (0..solution.len()).filter(|&turns| outlook.after(turns).status().to_move == Some(seat)).count();
        let alternates = own_turns == solution.len().div_ceil(2);
        if !alternates || !self.coach.is_settled(game, &outlook.after(usize::MAX)) {
            return None;
        }
        let (theme, task) = self.coach.theme(outlook, own_turns)?;
        // Filling is mostly routine, so its turns add less.
        let per_turn = if theme == Theme::Fill { 1.75 } else { 3.0 };
        let hardness = (0..own_turns).fold(odds, |hardness, _| hardness * per_turn);
        let mut difficulty = 1 + GRADES.iter().filter(|&&least| hardness >= least).count() as u8;
        if difficulty > 3 && (own_turns < 3 || !self.coach.needs_three_turns(game)) {
            difficulty = 3;
        }
        let (spec, after) = (game.spec(), game.turns().to_vec());
        Some(Puzzle { id: String::new(), game: spec, after, seat, theme, difficulty, task, solution })
    }

    /// The legal turns for each winning one, if few win, none of them is obvious, and the others lose.
    fn odds(&mut self, game: &Game, seat: Seat) -> Option<f64> {
        let turns = turns_of(game, MOST_LEGAL_TURNS)?;
        let mut options: Vec<_> = turns.iter().map(|turn| after(game, turn)).collect();
        if options.iter().any(|next| next.status().winner == Some(seat)) {
            return None;
        }
        let appeal = |next: &Game| self.coach.appeal(next, seat);
        options.sort_by_cached_key(|next| std::cmp::Reverse(appeal(next)));
        let most_appealing = options.iter().take_while(|next| appeal(next) == appeal(&options[0])).count();
        let mut winning = 0;
        for (rank, next) in options.iter().enumerate() {
            match self.coach.winner(next, Effort::Sifting) {
                Some(winner) => winning += usize::from(winner == seat),
                None if self.coach.tolerates_doubt(game) => {}
                None => return None,
            }
            let is_obvious = rank < most_appealing && 2 * winning >= most_appealing;
            if is_obvious || winning > MOST_WINNING_TURNS.min(turns.len() / LEAST_ODDS) {
                return None;
            }
        }
        (winning > 0).then(|| turns.len() as f64 / winning as f64)
    }
}

/// The same for two games that show the same choice, however they came about.
fn fingerprint(game: &Game) -> Vec<String> {
    let graph = game.step_graph();
    let places = graph.nodes.into_iter().filter_map(|node| Some(format!("{}{}", node.gesture?.name, node.edges.len())));
    places.collect()
}
