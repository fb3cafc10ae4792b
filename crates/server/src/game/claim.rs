//! Claiming a live game from a player who has gone.

use axum::Json;
use axum::response::Response;
use quadrille_api::game::{Command, GameView, Sign, Table};
use quadrille_games::Seat;
use serde::Serialize;
use utoipa::ToSchema;

use super::player::{Drawing, GameId, Player};
use super::presence::Attendance;
use super::whereabouts::News;
use crate::error::ApiResult;
use crate::http::{Routes, routes_of};

pub(super) fn routes() -> Routes {
    routes_of!(game_presence, claim_game)
}

#[derive(Serialize, ToSchema)]
struct GamePresence {
    /// Null unless your game waits for somebody who seems to have gone.
    gone: Option<Gone>,
}

#[derive(Serialize, ToSchema)]
struct Gone {
    seat: Seat,
    /// 0 once the game can be claimed.
    claim_in_ms: i64,
}

/// What was last heard of the seat that the player waits for, and the play time. Their asking shows that they are there.
async fn look(Player { app, .. }: &Player, table: &Table, mine: &[Seat]) -> ApiResult<(Sign, i64)> {
    if table.claimable(mine).is_none() {
        return Ok(Default::default());
    }
    mine.iter().for_each(|&seat| app.presence.note(&table.id, seat, News::Asked));
    let now = app.play_time.now().await?;
    Ok((Attendance::of(app, &table.id).await?.sign(table, mine, now), now))
}

/// Whether the player whom you wait for has gone
#[utoipa::path(get, path = "/api/games/{id}/presence", tag = "games", params(GameId), security(("token" = [])),
    responses((status = 200, description = "Who has gone", body = GamePresence)))]
async fn game_presence(player: Player) -> ApiResult<Json<GamePresence>> {
    let table = player.app.games.refresh(&player.live).await?;
    let mine = table.seats_of_any(&player.keys);
    let (sign, now) = look(&player, &table, &mine).await?;
    let absence = table.absence(&mine, sign).filter(|absence| absence.tell_at <= now);
    let gone = absence.map(|absence| Gone { seat: absence.seat, claim_in_ms: (absence.claim_at - now).max(0) });
    Ok(Json(GamePresence { gone }))
}

/// Win a live game whose player to move has gone
#[utoipa::path(post, path = "/api/games/{id}/claim", tag = "games", params(GameId, Drawing), security(("token" = [])),
    responses((status = 200, description = "The game", body = GameView)))]
async fn claim_game(player: Player) -> ApiResult<Response> {
    let table = player.app.games.refresh(&player.live).await?;
    let (sign, _) = look(&player, &table, &table.seats_of_any(&player.keys)).await?;
    player.run(Command::Claim { position_version: table.position_version, sign }).await
}
