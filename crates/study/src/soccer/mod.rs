//! What only paper soccer needs.

mod drawing;
mod notation;

pub use drawing::{Explanation, explain_drawing};
pub(crate) use notation::{begins_turn, is_kurnik, is_slip, split_turns, take_steps};
