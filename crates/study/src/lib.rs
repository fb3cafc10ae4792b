//! Records, reviews and puzzles for Quadrille's games.
