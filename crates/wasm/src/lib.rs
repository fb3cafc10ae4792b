//! The calls of Quadrille's API as a WebAssembly module, for the offline app.
//!
//! It is built twice. With `rules-only` it is small, runs in the page and answers what needs no
//! engine. Without, it runs in a worker and answers the rest. Storage is the page's business.

#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "other targets build it only to test it"))]

#[cfg(target_arch = "wasm32")]
mod abi;
mod calls;
mod game;
mod json;
mod news;
#[cfg(test)]
mod tests;
