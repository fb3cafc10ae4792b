//! What this server has lately heard of the players of live games.

use std::collections::{BTreeMap, HashMap};

use parking_lot::Mutex;
use quadrille_api::game::Table;
use quadrille_games::Seat;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum News {
    /// Somebody without a token looked at the game as programs do. That may be the seat, unless it has hung up.
    Polled,
    /// It made a request.
    Asked,
    /// Its socket has answered.
    Connected {
        delay_ms: u16,
    },
    HungUp,
}

/// A game's id and a seat's index.
pub(super) type Place = (String, usize);

#[derive(Default)]
pub(crate) struct Presence {
    /// What this server has yet to store. It is in order, so that two servers lock rows in the same one.
    news: Mutex<BTreeMap<Place, News>>,
    /// What all servers have stored, so that a turn need not ask the database.
    delays_ms: Mutex<HashMap<Place, u16>>,
}

impl Presence {
    pub(super) fn note(&self, game: &str, seat: Seat, news: News) {
        let mut all = self.news.lock();
        let known = all.entry((game.to_owned(), seat.index())).or_insert(news);
        *known = if news > News::Asked { news } else { news.max(*known) };
    }

    pub(super) fn take_news(&self) -> BTreeMap<Place, News> {
        std::mem::take(&mut self.news.lock())
    }

    pub(super) fn set_delays(&self, delays_ms: HashMap<Place, u16>) {
        *self.delays_ms.lock() = delays_ms;
    }

    /// The network delay of the seat that is to move.
    pub(super) fn delay_ms(&self, table: &Table) -> u16 {
        let Some(seat) = table.awaited() else { return 0 };
        self.delays_ms.lock().get(&(table.id.clone(), seat.index())).copied().unwrap_or(0)
    }
}
