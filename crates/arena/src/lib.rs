//! Engine protocols and refereed matches for Quadrille's games.
