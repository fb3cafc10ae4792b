//! A hosted game: its events, the table that those fold into, and what players may do.

mod clock;
mod commands;
mod event;
mod requests;
mod table;
mod view;

pub use clock::TimeControl;
pub use event::{Event, Occupant, RoomLink, Series, Setup};
pub use requests::{Answer, CountAndFinish, NewGame, PlayTurn, Resign, TakeBack};
pub use table::Table;
pub use view::{Detail, GameView, record, view};
