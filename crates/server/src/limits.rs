//! How much one address, and everybody together, may ask for.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Arc;

use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;

use crate::Config;
use crate::error::{ApiError, ApiResult};

/// Whom a request is charged to: an IPv4 address, or an IPv6 /64 since one household has a whole one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Client(IpAddr);

impl Client {
    /// The last address on the way here that is not a trusted proxy. Anything before it may be made up.
    pub fn of(peer: IpAddr, headers: &HeaderMap, config: &Config) -> Client {
        let lists = headers.get_all("x-forwarded-for").iter().map(|list| list.to_str().unwrap_or_default());
        let mut earlier = lists.flat_map(|list| list.split(',')).rev().map_while(|hop| hop.trim().parse().ok());
        let mut ip = peer;
        while is_proxy(ip, config)
            && let Some(hop) = earlier.next()
        {
            ip = hop;
        }
        Client(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

pub(crate) fn is_proxy(ip: IpAddr, config: &Config) -> bool {
    config.trusted_proxies.iter().any(|network| network.0.contains(&ip.to_canonical()))
}

/// So many a minute from each client; a whole minute's worth may come at once.
pub(crate) struct Rate {
    limiter: Option<DefaultKeyedRateLimiter<Client>>,
    what: &'static str,
}

impl Rate {
    pub fn new(per_minute: u32, what: &'static str) -> Rate {
        Rate { limiter: NonZeroU32::new(per_minute).map(|count| RateLimiter::keyed(Quota::per_minute(count))), what }
    }

    pub fn charge(&self, client: Client) -> ApiResult<()> {
        let allowed = self.limiter.as_ref().is_none_or(|limiter| limiter.check_key(&client).is_ok());
        if allowed { Ok(()) } else { Err(ApiError::rate_limited(self.what)) }
    }

    pub fn forget_idle(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// So many open at once.
pub(crate) struct Tally {
    open: Arc<Mutex<Open>>,
    most: usize,
    most_each: usize,
    what: &'static str,
}

#[derive(Default)]
struct Open {
    total: usize,
    each: HashMap<Option<Client>, usize>,
}

/// A place in a [`Tally`], given back when dropped.
pub(crate) struct Place(Arc<Mutex<Open>>, Option<Client>);

impl Tally {
    pub fn new(config: &Config, what: &'static str) -> Tally {
        Tally { open: Arc::default(), most: config.max_sockets, most_each: config.sockets_per_address, what }
    }

    /// A proxy, which speaks for many, is `None`.
    pub fn enter(&self, client: Option<Client>) -> ApiResult<Place> {
        let mut open = self.open.lock();
        if open.total >= self.most {
            return Err(ApiError::busy(format_args!("the server has too many {}", self.what)));
        }
        let own = open.each.entry(client).or_default();
        if client.is_some() && self.most_each != 0 && *own >= self.most_each {
            return Err(ApiError::rate_limited(self.what));
        }
        *own += 1;
        open.total += 1;
        Ok(Place(self.open.clone(), client))
    }

    pub fn total(&self) -> usize {
        self.open.lock().total
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut open = self.0.lock();
        open.total -= 1;
        match open.each.get_mut(&self.1) {
            Some(own) if *own > 1 => *own -= 1,
            _ => drop(open.each.remove(&self.1)),
        }
    }
}
