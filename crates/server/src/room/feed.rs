//! A room's WebSocket. It sends how things stand, so a slow reader skips states instead of queueing them.

use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use futures_util::future::{FutureExt, select_all};
use futures_util::{Stream, StreamExt, stream};
use quadrille_api::game::{Detail, GameView, Table};
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::state::Room;
use super::view::{RoomView, latest_games};
use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::game::view_json;
use crate::streams::{Folded, Live};

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum RoomFrame {
    Room {
        room: Box<RoomView>,
    },
    Board {
        #[schema(value_type = GameView)]
        game: Box<RawValue>,
    },
}

struct Feed {
    app: App,
    room: Arc<Live<Room>>,
    boards: bool,
    /// The round that `games` are of.
    round: usize,
    games: Vec<Arc<Live<Table>>>,
    /// For each game, the version last dealt with.
    seen: Vec<u32>,
    /// The room's version and its number of finished games, as last sent.
    sent: (u32, usize),
}

pub(super) fn feed(app: App, room: Arc<Live<Room>>, boards: bool) -> impl Stream<Item = Utf8Bytes> {
    let watched = room.clone();
    let feed = Feed { app, room, boards, round: 0, games: Vec::new(), seen: Vec::new(), sent: (0, 0) };
    let next =
        |mut feed: Feed| async move { Some((serde_json::to_string(&feed.next().await.ok()?).ok()?.into(), feed)) };
    stream::unfold(feed, next).take_until(async move { watched.gone().await })
}

impl Feed {
    async fn next(&mut self) -> ApiResult<RoomFrame> {
        loop {
            let room = self.room.state();
            if room.rounds.len() != self.round {
                self.games = latest_games(&self.app, &room).await?;
                (self.round, self.seen) = (room.rounds.len(), vec![0; self.games.len()]);
            }
            let tables: Vec<_> = self.games.iter().map(|game| game.state()).collect();
            let standing = (room.version(), tables.iter().filter(|table| table.status().over).count());
            if std::mem::replace(&mut self.sent, standing) != standing {
                return Ok(RoomFrame::Room { room: Box::new(RoomView::of(room.with_results(&self.games), None)) });
            }
            // The board that is furthest behind goes first, so that a quick game starves no other.
            let behind = tables.iter().zip(&mut self.seen).filter(|(table, seen)| table.version() > **seen);
            if let Some((table, seen)) = behind.max_by_key(|(table, seen)| table.version() - **seen) {
                *seen = table.version();
                if self.boards {
                    let game = view_json(&self.app, table.clone(), Default::default(), Detail::Scene).await?;
                    return Ok(RoomFrame::Board { game: RawValue::from_string(game).map_err(ApiError::internal)? });
                }
                continue;
            }
            let games = self.games.iter().zip(&self.seen).map(|(game, &seen)| game.after(seen).map(drop).boxed());
            let changes: Vec<_> = games.chain([self.room.after(room.version()).map(drop).boxed()]).collect();
            select_all(changes).await;
        }
    }
}
