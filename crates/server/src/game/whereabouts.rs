//! What this server has lately heard of the players of live games.

use std::collections::BTreeMap;

use parking_lot::Mutex;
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

/// What this server has yet to store. It is in order, so that two servers lock rows in the same one.
#[derive(Default)]
pub(crate) struct Presence(Mutex<BTreeMap<(String, usize), News>>);

impl Presence {
    pub(super) fn note(&self, game: &str, seat: Seat, news: News) {
        let mut all = self.0.lock();
        let known = all.entry((game.to_owned(), seat.index())).or_insert(news);
        *known = if news > News::Asked { news } else { news.max(*known) };
    }

    pub(super) fn take(&self) -> BTreeMap<(String, usize), News> {
        std::mem::take(&mut self.0.lock())
    }
}
