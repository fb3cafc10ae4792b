//! What the parts of a played game's page tell.

use quadrille_games::{Game, Seat};
use quadrille_study::review::Review;

use crate::words::Words;

pub(super) struct Story<'a> {
    pub game: Game,
    /// Who made each turn.
    pub seats: Vec<Seat>,
    pub names: Vec<String>,
    pub review: Option<&'a Review>,
    pub words: &'a Words,
}
