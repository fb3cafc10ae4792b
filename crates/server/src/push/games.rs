//! Who is to hear of a change in a game.

use parking_lot::Mutex;
use quadrille_api::game::{Occupant, Table};
use quadrille_games::{Reason, Seat};

use super::notice::{Headline, Notice};
use super::{in_background, tell};
use crate::app::App;
use crate::error::ApiResult;
use crate::secrets::Key;

/// Tells what one commit did to a game from what others did meanwhile.
#[derive(Default)]
pub(crate) struct Lookout(Mutex<Option<Before>>);

struct Before {
    version: u32,
    open_seats: Vec<Seat>,
    had_rematch: bool,
}

impl Lookout {
    /// Is shown each state on which a decision is taken. Only the last can have been stored.
    pub fn note(&self, table: &Table) {
        let open = table.seats().filter(|(_, occupant)| matches!(occupant, Occupant::Open));
        *self.0.lock() = is_played_apart(table).then(|| Before {
            version: table.version(),
            open_seats: open.map(|(seat, _)| seat).collect(),
            had_rematch: table.rematch.is_some(),
        });
    }

    /// Is shown the state after the commit.
    pub fn tell(&self, app: &App, table: &Table) {
        let Some(before) = self.0.lock().take().filter(|before| before.version < table.version()) else { return };
        for (key, headline) in news(&before, table) {
            let (id, since) = (table.id.clone(), table.position_version);
            in_background(app, async move |app| {
                hold_back(&app).await;
                let table = app.games.fresh(&id).await?.state();
                let is_answered = headline == Headline::Offer && table.offer.is_none();
                let is_stale = table.position_version != since || is_answered;
                if is_stale { Ok(()) } else { tell(&app, &key, Notice::of_game(headline, &table)).await }
            });
        }
        if let Some(next) = table.rematch.clone().filter(|_| !before.had_rematch) {
            in_background(app, move |app| tell_of_rematch(app, next));
        }
    }
}

/// Nobody leaves a game with a quick clock, or waits long for a computer.
fn is_played_apart(table: &Table) -> bool {
    let mut people = table.seats().filter(|(_, occupant)| !matches!(occupant, Occupant::Engine { .. }));
    let first = people.next().and_then(|(seat, _)| key_at(table, seat));
    table.setup.clock.is_none_or(|clock| clock.is_over_days())
        && people.any(|(seat, _)| first.is_none() || key_at(table, seat) != first)
}

fn key_at(table: &Table, seat: Seat) -> Option<&Key> {
    match &table.setup.seats[seat.index()] {
        Occupant::Human { key, .. } => Some(key),
        _ => None,
    }
}

/// Nobody is told of their own deed, as far as the game shows whose it was.
fn news(before: &Before, table: &Table) -> Vec<(Key, Headline)> {
    let (status, has_changed) = (table.status(), table.position_version > before.version);
    let has_filled = |&seat: &Seat| key_at(table, seat).is_some();
    let may_begin = table.plies.is_empty() && before.open_seats.iter().any(has_filled);
    let offer = table.offer.as_ref().filter(|offer| offer.version > before.version);
    let has_resigned = |seat| status.reason == Some(Reason::Resign) && status.winner != Some(seat);
    let headline = |seat: Seat| match status.winner {
        _ if offer.is_some_and(|offer| offer.waiting.contains(&seat)) => Some(Headline::Offer),
        _ if status.to_move == Some(seat) && (has_changed || may_begin) => Some(Headline::Turn),
        _ if !status.over || !has_changed || has_resigned(seat) => None,
        Some(winner) if winner == seat => Some(Headline::Won),
        None if !table.is_called_off() => Some(Headline::Drawn),
        _ => Some(Headline::Over),
    };
    let mover = table.plies.last().filter(|ply| ply.version > before.version).map(|ply| ply.seat);
    let mut left_out = Vec::from_iter(before.open_seats.iter().chain(&mover).filter_map(|&seat| key_at(table, seat)));
    let mut news = Vec::new();
    for (key, headline) in table.seats().filter_map(|(seat, _)| key_at(table, seat).zip(headline(seat))) {
        if !left_out.contains(&key) {
            left_out.push(key);
            news.push((key.clone(), headline));
        }
    }
    news
}

/// Whoever has the first turn hears of it, unless they have played it. The others hear of their turns.
async fn tell_of_rematch(app: App, id: String) -> ApiResult<()> {
    hold_back(&app).await;
    let table = app.games.fresh(&id).await?.state();
    match table.status().to_move.filter(|_| table.plies.is_empty()).and_then(|seat| key_at(&table, seat)) {
        Some(key) => tell(&app, key, Notice::of_game(Headline::Rematch, &table)).await,
        None => Ok(()),
    }
}

/// A server that is stopping sends at once.
async fn hold_back(app: &App) {
    let _ = tokio::time::timeout(app.config.push_delay, app.stopping.cancelled()).await;
}
