//! What the catalogue's games add to records.

use quadrille_games::cursor::Cursor;
use quadrille_games::drawing::{Corner, Explanation};
use quadrille_games::transcript::ReadError;
use quadrille_games::{Game, KINDS, Kind, Notation};

pub(crate) fn notations() -> impl Iterator<Item = &'static dyn Notation> {
    KINDS.iter().filter_map(Kind::notation)
}

/// The first game whose notation is like this.
pub(crate) fn kind_with(fits: impl Fn(&dyn Notation) -> bool) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.notation().is_some_and(&fits))
}

/// Starts the game that a record names on this line.
pub(crate) fn start(spec: &str, line: usize) -> Result<Game, ReadError> {
    quadrille_games::start(spec).map_err(|error| ReadError::at(line, error))
}

/// Whether the `(` here opens a game, and no variation.
pub(crate) fn brackets_game(cursor: Cursor) -> bool {
    notations().any(|notation| notation.brackets_game(cursor))
}

pub(crate) fn is_set_up(game: &Game) -> bool {
    game.kind().notation().is_some_and(|notation| notation.is_set_up(game))
}

/// Explains segments drawn on a game's empty board. `None` for a game that is not drawn so.
pub fn explain_drawing(game: &Game, segments: &[[Corner; 2]]) -> Option<Explanation> {
    game.kind().notation()?.explain_drawing(&game.rewound(0), segments)
}
