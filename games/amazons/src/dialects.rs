//! How other sites' bots speak of this game.

use quadrille_core::Dialect;

pub(crate) const DIALECTS: &[&dyn Dialect] = &[];
