//! Who is at a live game, and how far away. It is kept in the database, in play time, so that every server knows it
//! and an outage counts against nobody.

use std::time::Duration;

use quadrille_api::game::{Sign, Table};
use quadrille_games::Seat;
use serde::Deserialize;

use super::whereabouts::News;
use crate::app::App;
use crate::storage::{Statement, StorageResult, statement};

/// News is stored in one write so often. It is also well within a beat of play time.
const PERIOD: Duration = Duration::from_millis(500);
/// Play time is kept moving for so many periods after any news, since a game without a clock does not move it.
const LINGERING_PERIODS: u32 = 60;
const PERIODS_BETWEEN_CLEARINGS: u32 = 1_200;
/// Longer than any game waits for anybody.
const KEPT_MS: i64 = 3_600_000;
/// Whoever was not heard for so long has been away.
const GAP_MS: i64 = 15_000;

pub(crate) async fn keep_presence(app: App) {
    let (mut lingering, mut busy_periods) = (0, 0);
    loop {
        tokio::time::sleep(PERIOD).await;
        let news = app.presence.take_news();
        lingering = if news.is_empty() { u32::saturating_sub(lingering, 1) } else { LINGERING_PERIODS };
        if lingering == 0 {
            continue;
        }
        // What is lost to an outage is told again, or errs on the side of waiting.
        let Ok(now) = app.play_time.read_within(PERIOD).await else { continue };
        let writes = Vec::from_iter(news.into_iter().map(|((game, seat), news)| store(&game, seat, news, now)));
        if !writes.is_empty() {
            let _ = app.storage.transact(writes).await;
        }
        busy_periods = (busy_periods + 1) % PERIODS_BETWEEN_CLEARINGS;
        if busy_periods == 1 {
            let _ =
                app.storage.transact(vec![statement!("DELETE FROM presence WHERE seen_at < $1", now - KEPT_MS)]).await;
        }
    }
}

pub(crate) async fn keep_delays(app: App) {
    let sql = "SELECT stream, seat, delay_ms FROM presence
        WHERE delay_ms > 0 AND seen_at >= (SELECT now_ms FROM play_time) - $1";
    loop {
        // Through an outage, the last ones known still hold.
        if let Ok(rows) = app.storage.rows::<(String, usize, u16)>(statement!(sql, GAP_MS)).await {
            app.presence.set_delays(rows.into_iter().map(|(game, seat, delay_ms)| ((game, seat), delay_ms)).collect());
        }
        tokio::time::sleep(PERIOD).await;
    }
}

fn store(game: &str, seat: usize, news: News, now: i64) -> Statement {
    let (hung_up, delay_ms) = match news {
        News::Polled | News::Asked => (None, None),
        News::Connected { delay_ms } => (Some(0), Some(delay_ms)),
        News::HungUp => (Some(1), None),
    };
    statement!(
        "INSERT INTO presence (stream, seat, seen_at, back_at, hung_up, delay_ms)
         VALUES ($1, $2, $3, $3, COALESCE(CAST($4 AS BIGINT), 0), COALESCE(CAST($5 AS BIGINT), 0))
         ON CONFLICT (stream, seat) DO UPDATE SET seen_at = $3,
             back_at = CASE WHEN presence.seen_at < $6 THEN $3 ELSE presence.back_at END,
             hung_up = COALESCE($4, presence.hung_up), delay_ms = COALESCE($5, presence.delay_ms)
         WHERE presence.hung_up <= $7",
        game,
        seat,
        now,
        hung_up,
        delay_ms,
        now - GAP_MS,
        i64::from(news != News::Polled)
    )
}

#[derive(Deserialize)]
struct Row {
    seat: usize,
    seen_at: i64,
    back_at: i64,
    hung_up: u8,
}

/// What is stored of one game's seats.
#[derive(Default)]
pub(super) struct Attendance(Vec<Row>);

impl Attendance {
    pub async fn of(app: &App, game: &str) -> StorageResult<Attendance> {
        let find = statement!("SELECT seat, seen_at, back_at, hung_up FROM presence WHERE stream = $1", game);
        app.storage.rows(find).await.map(Attendance)
    }

    fn row(&self, seat: Seat) -> Option<&Row> {
        self.0.iter().find(|row| row.seat == seat.index())
    }

    /// Of the seat that is to move, for those who wait in the seats `mine`.
    pub fn sign(&self, table: &Table, mine: &[Seat], now: i64) -> Sign {
        let here = mine.iter().filter_map(|&seat| self.row(seat)).filter(|row| row.seen_at >= now - GAP_MS);
        let awaited = table.awaited().and_then(|seat| self.row(seat));
        Sign {
            seen_at: awaited.map_or(0, |row| row.seen_at),
            hung_up: awaited.is_some_and(|row| row.hung_up == 1),
            witnessed_from: here.map(|row| row.back_at).min().unwrap_or(now),
        }
    }
}
