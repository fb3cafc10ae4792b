//! The other ways in which this game is written down.

use quadrille_core::Notation;

pub(crate) const NOTATION: &dyn Notation = &AmazonsNotation;

struct AmazonsNotation;

impl Notation for AmazonsNotation {}
