//! Rooms: tournaments of a two-player game. A room's events say who plays whom; the games are
//! streams of their own, and each round records the results of the one before.

mod feed;
mod pairing;
mod routes;
mod standings;
mod state;
mod view;

pub(crate) use routes::routes;
pub(crate) use state::Room;

/// A room's id is its code, a dash and a secret. Its stream goes by the code, which keeps codes unique.
pub(crate) fn stream_of(id_or_code: &str) -> String {
    format!("room:{}", id_or_code.split('-').next().unwrap_or_default().to_ascii_uppercase())
}
