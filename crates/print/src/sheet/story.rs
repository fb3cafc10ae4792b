//! What the parts of a played game's page tell.

use quadrille_games::{Game, Seat};
use quadrille_study::review::Review;

use crate::error::PrintError;
use crate::words::Words;

pub(super) struct Story<'a> {
    pub game: Game,
    /// Who made each turn.
    pub seats: Vec<Seat>,
    pub names: Vec<String>,
    pub review: Option<&'a Review>,
    pub words: &'a Words,
}

impl<'a> Story<'a> {
    pub fn of(
        mut game: Game,
        turns: &[String],
        names: &[String],
        review: Option<&'a Review>,
        words: &'a Words,
    ) -> Result<Story<'a>, PrintError> {
        let mut seats = Vec::new();
        for (number, turn) in (1..).zip(turns) {
            let mut everybody = (0..game.seats()).map(Seat::from_index);
            let leaver =
                everybody.find(|&seat| game.leaving_turn(seat).is_some_and(|out| out.eq_ignore_ascii_case(turn)));
            seats.extend(leaver.or(game.status().to_move));
            game.play(turn).map_err(|error| PrintError::Turn(number, error))?;
        }
        Ok(Story { names: words.names(names, game.seats()), game, seats, review, words })
    }
}
