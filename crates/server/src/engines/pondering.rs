//! Searches without an end. Each has a thread and tables of its own, and runs only while a request for it holds a
//! worker of the scheduler. In between it waits where it is, so no work is lost and none is done for somebody who left.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use quadrille_api::positions::{Ponder, Pondered};
use quadrille_games::{Computer, Limits, Stop};
use tokio::sync::watch;
use tokio::time::timeout;

use super::{CHECK_EVERY, search_thread};
use crate::Config;
use crate::error::{ApiError, ApiResult, require};
use crate::scheduler::{Kind, Scheduler, Visitor};
use crate::system::{shared_cores, yield_to_requests};

const LONGEST_SLICE: Duration = Duration::from_millis(500);
/// A search that nobody has asked about for this long gives way to a new one.
const LEFT_AFTER: Duration = Duration::from_secs(5);
const FORGOTTEN_AFTER: Duration = Duration::from_secs(60);

quadrille_api::refusals! {
    enum Busy {
        Searches = "busy-searches" as Busy,
    }
}

pub(super) struct Ponderings {
    most: usize,
    memory_mb: usize,
    threads: usize,
    places: Mutex<Vec<Place>>,
}

struct Place {
    visitor: Visitor,
    subject: Ponder,
    /// Each request that waits or runs has a copy.
    search: Arc<Search>,
    thread: JoinHandle<Computer>,
}

struct Search {
    stop: Stop,
    news: watch::Receiver<Pondered>,
    /// The slices that are running, and when the last one ended.
    slices: Mutex<(usize, Instant)>,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

/// Lets a search run until it is dropped.
struct Running<'search>(&'search Search);

impl Search {
    fn run(&self) -> Running<'_> {
        let mut slices = self.slices.lock();
        slices.0 += 1;
        self.stop.hold(false);
        Running(self)
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        let mut slices = self.0.slices.lock();
        *slices = (slices.0 - 1, Instant::now());
        self.0.stop.hold(slices.0 == 0);
    }
}

impl Place {
    fn idle(&self) -> Duration {
        if Arc::strong_count(&self.search) > 1 { Duration::ZERO } else { self.search.slices.lock().1.elapsed() }
    }

    fn is_done(&self) -> bool {
        self.search.news.borrow().done
    }
}

impl Ponderings {
    /// Together they take as much memory as a pool of engines.
    pub fn new(config: &Config) -> Ponderings {
        let workers = config.engines.max(1);
        let (memory_mb, threads) = (config.engine_memory_mb / 2, (shared_cores() / workers).max(1));
        Ponderings { most: 2 * (workers + 1), memory_mb, threads, places: Mutex::default() }
    }

    /// Gives the visitor's search of this subject one more slice, and says how far it has come.
    pub async fn advance(&self, subject: Ponder, scheduler: &Scheduler) -> ApiResult<Pondered> {
        scheduler.admit(Kind::Ponder)?;
        let search = self.search_of(subject)?;
        let ticket = scheduler.turn(Kind::Ponder).await;
        let (_running, started, mut news) = (search.run(), Instant::now(), search.news.clone());
        while started.elapsed() < LONGEST_SLICE && !ticket.slice().is_over() {
            if let Ok(ended) = timeout(CHECK_EVERY, news.wait_for(|news| news.done)).await {
                require(ended.is_ok() || !search.stop.is_raised(), Busy::Searches)?;
                return ended.map(|news| news.clone()).map_err(|_| ApiError::internal("a search panicked"));
            }
        }
        Ok(news.borrow().clone())
    }

    pub fn forget_idle(&self) {
        let idle = Vec::from_iter(self.places.lock().extract_if(.., |place| place.idle() > FORGOTTEN_AFTER));
        tokio::task::spawn_blocking(|| drop(idle));
    }

    fn search_of(&self, subject: Ponder) -> ApiResult<Arc<Search>> {
        let (visitor, mut places) = (Visitor::current(), self.places.lock());
        if let Some(place) = places.iter().find(|place| place.visitor == visitor && place.subject == subject) {
            return Ok(place.search.clone());
        }
        let may_help = |place: &Place| place.visitor == visitor && place.is_done() && subject.is_like(&place.subject);
        let taken = match places.iter().position(may_help) {
            None if places.len() >= self.most => Some(to_give_way(&places, visitor).ok_or(Busy::Searches)?),
            found => found,
        };
        let place = self.begin(visitor, subject, taken.map(|index| places.remove(index)))?;
        let search = place.search.clone();
        places.push(place);
        Ok(search)
    }

    /// It takes over the tables of the search that it replaces, so there are never more of them than places.
    fn begin(&self, visitor: Visitor, subject: Ponder, replaced: Option<Place>) -> ApiResult<Place> {
        let earlier = replaced.map(|place| {
            place.search.stop.raise();
            place.thread
        });
        let mut limits = Limits::default();
        (limits.threads, limits.memory_mb) = (self.threads, self.memory_mb);
        let (stop, ponder, (tell, news)) = (limits.stop.clone(), subject.clone(), watch::channel(Pondered::default()));
        stop.hold(true);
        let thread = search_thread(move || {
            yield_to_requests();
            let mut computer = earlier.and_then(|thread| thread.join().ok()).unwrap_or_default();
            let last = ponder.run(&mut computer, limits, |news| drop(tell.send(news)));
            drop(tell.send(last));
            computer
        })?;
        let search = Arc::new(Search { stop, news, slices: Mutex::new((0, Instant::now())) });
        Ok(Place { visitor, subject, search, thread })
    }
}

/// A search that is over or was left, or else the newest of a visitor who has more than their share.
fn to_give_way(places: &[Place], newcomer: Visitor) -> Option<usize> {
    let held_by = |visitor| places.iter().filter(|place| place.visitor == visitor).count();
    let numbered = || places.iter().enumerate();
    let unwanted = numbered().filter(|(_, place)| place.is_done() || place.idle() > LEFT_AFTER);
    let surplus = numbered().filter(|(_, place)| held_by(place.visitor) > held_by(newcomer) + 1);
    let chosen = unwanted.max_by_key(|(_, place)| place.idle());
    chosen.or_else(|| surplus.max_by_key(|(_, place)| held_by(place.visitor))).map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use quadrille_api::positions::{Played, PonderRequest};

    use super::*;
    use crate::Database;
    use crate::limits::Client;

    #[tokio::test]
    async fn places_are_limited_and_shared_out_equally() {
        let config = Config { engines: 1, engine_memory_mb: 8, ..Config::new(Database::Sqlite("unused".into())) };
        let ponderings = Ponderings::new(&config);
        let mut asking = Vec::new();
        let mut granted = async |name: u8| {
            let before = asking.len();
            for lines in 1..=10 {
                let played = Played { game: quadrille_games::KINDS[0].name().to_owned(), turns: Vec::new() };
                let subject = PonderRequest { played, prove: false, lines: Some(lines) }.checked().unwrap();
                let visitor = Visitor(Some(Client::at(Ipv4Addr::new(192, 0, 2, name).into())));
                asking.extend(visitor.serve(async { ponderings.search_of(subject) }).await);
            }
            asking.len() - before
        };
        assert_eq!([granted(1).await, granted(2).await, granted(3).await, granted(4).await], [4, 2, 1, 1]);
        assert_eq!((granted(5).await, ponderings.places.lock().len()), (0, 4));
    }
}
