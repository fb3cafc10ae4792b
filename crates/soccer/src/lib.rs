//! Paper soccer: rules and engine.
