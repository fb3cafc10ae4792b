//! The trials. Each with a crowd ends by holding a restarted server to every turn that was acknowledged.

mod copies;
mod days;
mod fairness;
mod faults;
mod glicko;
mod lobby;
mod people;
mod season;
mod speed;
mod stopwatch;

pub use days::waiting;
pub use fairness::{Demands, fairness};
pub use faults::{disk_full, kills, rivals};
pub use lobby::{Seeking, lobby};
pub use people::my_games;
pub use season::season;
pub use speed::{live, stored};

pub use crate::crowd::Plan;

/// Waits for a process or a disk, while the crowd plays on.
fn aside<T>(work: impl FnOnce() -> T) -> T {
    tokio::task::block_in_place(work)
}
