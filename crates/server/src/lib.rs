//! Quadrille's web app, HTTP API and storage.
//!
//! ```no_run
//! use quadrille_server::{Config, Database, Server};
//!
//! let server = Server::start(Config::new(Database::Sqlite("games.db".into())))?;
//! server.run_until_signal(|server| println!("{}", server.url()))?;
//! # Ok::<(), quadrille_server::Error>(())
//! ```
//!
//! The database is the truth: a game or a room is a stream of numbered events, and memory holds
//! only their folded state. So a restart or a second server is no special case.

mod about;
mod address;
mod app;
mod assets;
mod club;
mod config;
mod engines;
mod error;
mod explorer;
mod game;
mod gestures;
mod http;
mod lessons;
mod limits;
mod lobby;
mod metrics;
mod openapi;
mod person;
mod play_time;
mod positions;
mod print;
mod push;
mod qr;
mod rating;
mod room;
mod routes;
mod scheduler;
mod secrets;
mod server;
mod share;
mod spreadsheet;
mod storage;
mod streams;
mod study;
mod system;
mod thinking;
mod tls;
mod upkeep;
mod waiting;

pub use config::{Config, Database, HostName, Network, PublicUrl};
pub use error::Error;
pub use lobby::{Moderator, PersonFound};
pub use routes::description;
pub use server::Server;
pub use storage::{backup, restore};
pub use tls::trusting_the_system;
