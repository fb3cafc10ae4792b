//! What only paper soccer needs.

mod coach;
mod notation;
mod reasons;

pub(crate) use coach::SoccerCoach;
pub(crate) use notation::{begins_turn, is_kurnik, split_turns};
