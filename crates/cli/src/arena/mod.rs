//! Commands for engines and matches.

pub mod engine;
mod report;
pub mod series;
