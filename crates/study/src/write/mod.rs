//! Writing records.

mod pgn;
