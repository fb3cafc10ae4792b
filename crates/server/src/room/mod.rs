//! Rooms: tournaments of a two-player game. A room's events say who plays whom; the games are
//! streams of their own, each round records the results of the one before, and a ruling overrides them.

mod commands;
mod feed;
mod pairing;
mod players;
mod refusal;
mod rounds;
mod routes;
mod standings;
mod state;
mod view;
mod visitor;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

pub(crate) use routes::routes;
pub(crate) use state::Room;

/// A number that looks random, and is the same for the same seed.
fn drawn(seed: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(seed)
}
