//! What Quadrille's server and its offline app share: the calls of the API, without I/O.
//!
//! A call is a function from a request to an answer. One that searches also takes a `Computer` and
//! its host's `Limits`. The hosts add transport, storage, clocks and randomness.
//!
//! This crate serves Quadrille's own hosts and may change in any release. Programs should use
//! `quadrille-games` or the HTTP API.

#![allow(missing_docs, reason = "fields are those of docs/api.md, and their comments end up in OpenAPI")]

mod code;
pub mod drawing;
mod error;
pub mod explorer;
pub mod game;
pub mod gestures;
mod key;
pub mod library;
pub mod names;
pub mod positions;
pub mod print;
pub mod study;

pub use code::Code;
pub use error::{ApiError, ApiResult, ErrorBody, Refusal, require};
pub use key::{Key, hex};
