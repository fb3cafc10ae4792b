//! Puts a Quadrille server under load and through faults.
//!
//! It starts every server and database itself, and can connect to nothing but their ports on
//! loopback. The server's tests use its client and its PostgreSQL, and run its trials in small.

mod client;
mod crowd;
mod figures;
mod postgres;
mod process;
mod stage;
pub mod trials;

pub use client::{Answer, Client, Socket, Target};
pub use figures::Report;
pub use postgres::Postgres;
pub use process::ServerProcess;
pub use stage::{Stage, Store};
pub use {hyper, tokio_tungstenite::tungstenite};
