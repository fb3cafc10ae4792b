//! The server as its clients meet it: over HTTP and WebSockets on loopback.

mod clocks;
mod consent;
mod games;
mod printing;
mod rooms;
mod safety;
mod site;
mod storage;
mod study;
