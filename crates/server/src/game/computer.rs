//! Plays the computers' seats. Nothing of a search is stored: after a restart it simply begins again.

use std::time::Duration;

use quadrille_games::{Level, Seat};

use super::{Event, Table, act};
use crate::app::App;
use crate::error::ApiResult;
use crate::secrets::random_number;
use crate::streams::Live;

/// Games beyond these wait in the database.
const MOST_THINKING: usize = 512;
/// Between computers, so that a watcher can follow.
const PACE: Duration = Duration::from_millis(300);

/// Plays for as long as a computer is to move, unless this server is doing so already.
pub(crate) fn wake_computers(app: &App, id: &str) {
    let mut thinking = app.thinking.lock();
    if thinking.len() >= MOST_THINKING || !thinking.insert(id.to_owned()) {
        return;
    }
    let (app, id) = (app.clone(), id.to_owned());
    tokio::spawn(async move {
        if play_on(&app, &id).await.is_err() {
            // The sweep will try again.
            tokio::time::sleep(Duration::from_secs(1)).await;
            app.thinking.lock().remove(&id);
        }
    });
}

async fn play_on(app: &App, id: &str) -> ApiResult<()> {
    let live = app.games.fresh(id).await?;
    loop {
        let (table, seat, level) = {
            // Under the lock, so that a wake-up cannot fall between the look and the leaving.
            let mut thinking = app.thinking.lock();
            let table = live.state();
            let Some((seat, level)) = table.computer_to_move() else {
                thinking.remove(id);
                return Ok(());
            };
            (table, seat, level)
        };
        let turn = tokio::select! {
            turn = choose(app, &table, seat, level) => turn,
            () = overtaken(&live, &table) => continue,
        };
        let play = |latest: &Table, now| {
            let wanted = same_position(latest, &table);
            Ok(Vec::from_iter(wanted.then(|| Event::Turn { turn: turn.clone(), seat, now })))
        };
        if act(app, &live, play).await?.computer_to_move().is_some() {
            tokio::time::sleep(PACE).await;
        }
    }
}

fn same_position(latest: &Table, searched: &Table) -> bool {
    !latest.status().over && latest.board.turns() == searched.board.turns()
}

/// Ends when a takeback, a resignation or another server has made the search useless.
async fn overtaken(live: &Live<Table>, searched: &Table) {
    let mut latest = live.state();
    while same_position(&latest, searched) {
        latest = live.after(latest.version()).await;
    }
}

async fn choose(app: &App, table: &Table, seat: Seat, level: Level) -> String {
    let time = table.thinking_time(seat, level, app.config.engine_time);
    let board = table.board.clone();
    let search = app.engines.run_admitted(time, move |computer, mut limits| {
        limits.level = level;
        computer.think(&board, &limits)
    });
    let advised = search.await.ok().flatten().map(|advice| advice.turn);
    advised.filter(|turn| table.board.clone().play(turn).is_ok()).unwrap_or_else(|| {
        tracing::error!("the engine failed in {:?}; playing at random so that the game goes on", table.board);
        table.board.random_turn(|count| random_number() as usize % count).unwrap_or_default()
    })
}
