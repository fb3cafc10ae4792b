//! The opening books that come with Quadrille: games that its engines played against themselves.

use quadrille_games::Game;

use super::{Count, Score};

/// The turns of a game that were chosen with care. The rest only played it out, and are no part of the book.
pub const OPENING_TURNS: usize = 8;

/// A game of the book that reaches a position.
pub struct Visit {
    /// What it played there.
    pub count: Count,
    /// After how many turns.
    pub ply: usize,
    /// All of its turns.
    pub turns: Vec<&'static str>,
}

/// The book's games on this board: the sign of each one's score, and its turns.
fn games(game: &Game) -> impl Iterator<Item = (char, &'static str)> + use<> {
    let spec = game.spec();
    game.kind().book().lines().filter_map(move |line| {
        let (sign, turns) = line.strip_prefix(&spec)?.strip_prefix(' ')?.split_once(' ')?;
        Some((sign.parse().ok()?, turns))
    })
}

/// Whether there is a book for this board.
pub fn covers(game: &Game) -> bool {
    games(game).next().is_some()
}

/// The games that reach this position or its mirror image in their opening. A book is small, so it needs no index.
pub fn visits(game: &Game) -> Vec<Visit> {
    let (start, keys) = (game.rewound(0), [game.key(), game.mirror_key()]);
    let visit = |(sign, turns): (char, &'static str)| {
        let mut played = start.clone();
        for (ply, turn) in turns.split(' ').take(OPENING_TURNS).enumerate() {
            let key = played.key();
            if keys.contains(&key) {
                let score = Score::from_sign(sign);
                let count = Count { turn: turn.to_owned(), mirrored: key != keys[0], score, games: 1 };
                return Some(Visit { count, ply, turns: turns.split(' ').collect() });
            }
            played.play(turn).expect("books are tested");
        }
        None
    };
    games(game).filter_map(visit).collect()
}
