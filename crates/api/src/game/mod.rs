//! A hosted game: its events, the table that those fold into, and the one path that a call takes.
//!
//! A host hands [`Table::decide`] a [`Command`], stores the events of the [`Decision`], and has an engine do its
//! [`Work`]. Unasked, it does [`Table::computer_work`] and [calls time](Table::call_time).

mod clock;
mod command;
mod consent;
mod deadline;
mod event;
mod fold;
mod forget;
mod frame;
mod link;
mod phrase;
mod play;
mod refusal;
mod requests;
mod table;
mod talk;
#[cfg(test)]
mod tests;
mod time_control;
mod undone;
mod view;
mod work;

pub use command::{Command, Decision};
pub use deadline::{Absence, Sign};
pub use event::{Event, Occupant, RoomLink, Series, Setup};
pub use forget::forget;
pub use frame::GameFrame;
pub use link::Follow;
pub use refusal::GameRefusal;
pub use requests::{Answer, AtVersion, NewGame, PlayTurn, Rename, Resign, Say, TakeBack};
pub use table::Table;
pub use time_control::TimeControl;
pub use view::{Detail, GameView, Viewer, record, view};
pub use work::{Found, Task, Work};
