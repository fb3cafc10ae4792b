//! A room as the API shows it.

use std::sync::Arc;

use futures_util::future::try_join_all;
use quadrille_api::game::{Table, TimeControl};
use serde::Serialize;
use utoipa::ToSchema;

use super::rounds::{Round, System};
use super::standings::{Standing, standings};
use super::state::{Player, Room};
use crate::app::App;
use crate::error::ApiResult;
use crate::secrets::Key;
use crate::streams::{Folded, Live};

#[derive(Serialize, ToSchema)]
#[schema(as = Room)]
pub(super) struct RoomView {
    id: String,
    code: String,
    /// The number of the room's last event. A result changes it only if the organiser gave it.
    version: u32,
    title: Option<String>,
    game: String,
    system: System,
    clock: Option<TimeControl>,
    hints: bool,
    /// Nobody new can join.
    locked: bool,
    /// The standings are final.
    finished: bool,
    /// Whether the token sent is the organiser's.
    organiser: bool,
    /// The player whose token was sent.
    you: Option<usize>,
    more_rounds: bool,
    players: Vec<Player>,
    rounds: Vec<Round>,
    standings: Vec<Standing>,
}

impl RoomView {
    /// For a room [with its results](Room::with_results).
    pub fn of(room: Room, key: Option<&Key>) -> RoomView {
        RoomView {
            code: room.code().to_owned(),
            version: room.version(),
            organiser: key == Some(&room.setup.organiser),
            you: key.and_then(|key| room.player_of(key)),
            more_rounds: room.has_more_rounds(),
            standings: standings(&room),
            id: room.setup.id,
            title: room.setup.title,
            game: room.setup.game,
            system: room.setup.system,
            clock: room.setup.clock,
            hints: room.setup.hints,
            locked: room.locked,
            finished: room.finished,
            players: room.players,
            rounds: room.rounds,
        }
    }
}

pub(super) async fn latest_games(app: &App, room: &Room) -> ApiResult<Vec<Arc<Live<Table>>>> {
    try_join_all(room.latest_games().iter().map(|board| app.games.fresh(&board.id))).await
}
