//! Where strangers meet: challenges, games to watch, and who is kept apart.
//!
//! A challenge is a row. It is closed in the transaction that stores its game's first event, so it is taken once, and
//! never without a game. Nothing about it is kept in memory.

mod blocks;
mod challenge;
mod moderator;
mod personal;
mod post;
mod refusal;
mod routes;
mod sight;
mod take;
mod waiting;
mod watch;

pub(crate) use blocks::{are_apart, expect_unbarred};
pub(crate) use challenge::challenges_to;
pub use moderator::{Moderator, PersonFound};
pub(crate) use personal::{about, merging};
pub(crate) use refusal::LobbyRefusal;
pub(crate) use routes::{Prominence, routes};
pub(crate) use waiting::start;
