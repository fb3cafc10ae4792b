//! The positions of many games, in memory.

use std::collections::HashMap;

use quadrille_games::{Game, PositionKey};

use super::{Count, Line, Score, Spellings, lines};
use crate::Record;

/// An [`Index`] in the making. It takes 16 bytes for each turn, besides the turn's text.
#[derive(Default)]
pub struct Gatherer {
    /// Each position, with where its line of `text` starts.
    entries: Vec<(PositionKey, usize)>,
    /// A line for each entry: the sign of the game's score, then the turn.
    text: String,
    only: Option<Vec<PositionKey>>,
}

impl Gatherer {
    /// Leaves out, from now on, every position that has not been named here.
    pub fn keep_only(&mut self, game: &Game) {
        self.only.get_or_insert_default().extend([game.key(), game.mirror_key()]);
    }

    /// Adds a game's main line, but for the turns that are only a guess.
    pub fn add(&mut self, record: &Record) {
        let (game, sign) = (record.game(), Score::of(record).sign());
        for (key, turn) in game.keys().into_iter().zip(game.turns()).skip(record.guessed_turns()) {
            if self.only.as_ref().is_none_or(|only| only.contains(&key)) {
                self.entries.push((key, self.text.len()));
                self.text.push(sign);
                self.text.extend([turn, "\n"]);
            }
        }
    }

    /// Makes it ready for questions.
    pub fn finish(mut self) -> Index {
        self.entries.sort_unstable();
        Index(self)
    }
}

/// Answers for any position, in a time that grows only with the games that reach it.
///
/// ```
/// use quadrille_study::Record;
/// use quadrille_study::explore::{Gatherer, Spellings};
///
/// let start = quadrille_games::start(quadrille_games::KINDS[0].name())?;
/// let (turn, mut game) = (start.random_turn(|_| 0).unwrap(), start.clone());
/// game.play(&turn)?;
/// let mut gatherer = Gatherer::default();
/// gatherer.add(&Record::new(&game));
/// assert_eq!(gatherer.finish().lines(&start, Spellings::Apart)[0].turn, turn);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Index(Gatherer);

impl Index {
    /// What was played here, as [`lines`] gives it.
    pub fn lines(&self, game: &Game, spellings: Spellings) -> Vec<Line> {
        let mut counts = Vec::from_iter(self.counts(game.key(), false));
        if game.mirror_key() != game.key() {
            counts.extend(self.counts(game.mirror_key(), true));
        }
        lines(game, &counts, spellings)
    }

    fn counts(&self, key: PositionKey, mirrored: bool) -> impl Iterator<Item = Count> {
        let Gatherer { entries, text, .. } = &self.0;
        let from_here = &entries[entries.partition_point(|&(other, _)| other < key)..];
        let mut games: HashMap<&str, u32> = HashMap::new();
        for &(_, start) in from_here.iter().take_while(|&&(other, _)| other == key) {
            *games.entry(text[start..].lines().next().unwrap_or_default()).or_default() += 1;
        }
        games.into_iter().filter_map(move |(line, games)| {
            let mut characters = line.chars();
            let score = Score::from_sign(characters.next()?);
            Some(Count { turn: characters.as_str().to_owned(), mirrored, score, games })
        })
    }
}
