//! What only Amazons needs.

mod botzone;
mod diagram;
mod fen;
mod notation;
mod sgf;

pub(crate) use botzone::{is_botzone_json, is_log_entry, read_botzone, read_botzone_json, starts_botzone};
pub(crate) use fen::{start_from_fen, starts_fen, take_fen};
pub(crate) use notation::{begins_turn, take_contest_header, take_slip, take_turn};
pub(crate) use sgf::{read_sgf, sgf_encoding, starts_sgf_game, write_sgf};
