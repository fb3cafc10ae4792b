//! Pictures and printable sheets of Quadrille's games.
