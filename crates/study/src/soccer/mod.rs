//! What only paper soccer needs.

mod notation;

pub(crate) use notation::{begins_turn, is_kurnik, split_turns};
