//! The other ways in which this game is written down.

use quadrille_core::Notation;

pub(crate) const NOTATION: &dyn Notation = &SoccerNotation;

struct SoccerNotation;

impl Notation for SoccerNotation {}
