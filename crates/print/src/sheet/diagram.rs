//! A position in black and white, with a turn in arrows.

use quadrille_games::{Game, Gesture, TurnError};

use crate::board::{Board, Look};
use crate::canvas::Canvas;

/// The steps of a turn that could be played next.
pub(super) fn gestures(game: &Game, turn: &str) -> Result<Vec<Gesture>, TurnError> {
    let mut game = game.clone();
    game.play(turn)?;
    Ok(game.scene().last_turn)
}

pub(super) fn draw(game: &Game, arrows: &[Gesture], labels: bool) -> Canvas {
    Board { labels, sketch: arrows, ..Board::new(&game.scene(), &Look::PRINT) }.draw()
}
