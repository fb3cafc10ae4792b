//! The server as its clients meet it: over HTTP and WebSockets on loopback.

mod clocks;
mod clubs;
mod consent;
mod described;
mod encodings;
mod explorer;
mod files;
mod games;
mod guard;
mod library;
mod lobby;
mod people;
mod pondering;
mod printing;
mod push;
mod ratings;
mod room_forms;
mod rooms;
mod safety;
mod showing;
mod site;
mod storage;
mod study;
mod tls;
