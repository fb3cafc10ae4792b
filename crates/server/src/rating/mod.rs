//! Glicko-2 ratings, one for each person and game.
//!
//! A rated game's events carry statements that note who sits in it and how it ended (`seats`). Counting then turns
//! those notes into each person's results, in one order for all servers (`count`).

mod boards;
mod count;
mod game;
mod glicko;
mod ledger;
mod merge;
mod profile;
mod refusal;
mod results;
mod routes;
mod seats;

pub(crate) use boards::{check, check_board, check_joiner};
pub(crate) use count::{catch_up, keep_counting, take_turn};
pub(crate) use glicko::Rating;
pub(crate) use merge::merge;
pub(crate) use results::{RatedResult, all_results, ratings_of};
pub(crate) use routes::routes;
pub(crate) use seats::consequences;

/// SQL for whether others may see the row of `people`.
macro_rules! is_listed {
    () => {
        "(people.listed = 1 AND NOT EXISTS (SELECT 1 FROM barred WHERE barred.person = people.id))"
    };
}
use is_listed;
