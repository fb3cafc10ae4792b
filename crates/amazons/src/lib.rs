//! The game of the Amazons: rules and engine.
