use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use axum::http::uri::{Authority, Uri};
use ipnet::IpNet;

/// Where games are kept.
#[derive(Clone)]
#[non_exhaustive]
pub enum Database {
    /// A file, created if it is missing.
    Sqlite(PathBuf),
    /// A `postgres://` URL, or `key=value` settings. Any number of servers may share it.
    Postgres(String),
}

impl FromStr for Database {
    type Err = String;

    fn from_str(text: &str) -> Result<Database, String> {
        // A password must not become a file's name, which is logged.
        let holds_login = text
            .split('/')
            .next()
            .and_then(|start| start.split_once('@'))
            .is_some_and(|(login, _)| login.contains(':') && !login.contains('\\'));
        match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => Ok(Database::Postgres(text.to_owned())),
            Some(("sqlite", path)) if !path.is_empty() => Ok(Database::Sqlite(path.into())),
            _ if holds_settings(text) => Ok(Database::Postgres(text.to_owned())),
            None if !text.is_empty()
                && !holds_login
                && !text.starts_with("postgres:")
                && !text.starts_with("postgresql:") =>
            {
                Ok(Database::Sqlite(text.into()))
            }
            _ => Err("it must be a file's path, a postgres:// URL, or settings such as 'host=… dbname=…'".to_owned()),
        }
    }
}

/// Whether a word that only a connection string has stands before a `=`.
fn holds_settings(text: &str) -> bool {
    const KEYS: [&str; 11] =
        ["host", "hostaddr", "port", "dbname", "user", "password", "service", "sslmode", "server", "database", "pwd"];
    text.split('=')
        .rev()
        .skip(1)
        .filter_map(|before| before.trim_end().rsplit([' ', '\t', '\n', ';']).next())
        .any(|key| KEYS.iter().any(|known| known.eq_ignore_ascii_case(key)))
}

impl fmt::Display for Database {
    /// Leaves a URL out, since it may hold a password.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Database::Sqlite(path) => path.display().fmt(formatter),
            Database::Postgres(_) => formatter.write_str("PostgreSQL"),
        }
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// An IP address, or a range such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug)]
pub struct Network(IpNet);

impl Network {
    pub(crate) fn contains(&self, ip: IpAddr) -> bool {
        self.0.contains(&ip.to_canonical())
    }
}

impl FromStr for Network {
    type Err = String;

    fn from_str(text: &str) -> Result<Network, String> {
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network.map(Network).map_err(|_| "it must be an IP address or a range such as 10.0.0.0/8".to_owned())
    }
}

/// A name that the server answers to, with a port if browsers reach it through a proxy on an unusual one.
#[derive(Clone, Debug)]
pub struct HostName(pub(crate) Authority);

impl FromStr for HostName {
    type Err = String;

    fn from_str(text: &str) -> Result<HostName, String> {
        let name = text.parse().ok().filter(|_| !text.contains(['*', '@', ',']));
        name.map(HostName).ok_or_else(|| "it must be one host name, such as games.school.example".to_owned())
    }
}

/// The scheme and host by which the world reaches a server.
#[derive(Clone, Debug)]
pub struct PublicUrl(pub(crate) String);

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<PublicUrl, String> {
        let uri: Uri = text.parse().unwrap_or_default();
        match (uri.scheme_str(), uri.authority(), uri.path(), uri.query()) {
            (Some(scheme @ ("http" | "https")), Some(host), "/", None) => Ok(PublicUrl(format!("{scheme}://{host}"))),
            _ => Err("it must be like https://play.example.org, with no path".to_owned()),
        }
    }
}

/// How a [`Server`](crate::Server) runs. A rate or a count of 0 for one address means no limit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Where games are kept.
    pub database: Database,
    /// Exactly where to listen. Without it, port 7341 or else a free one.
    pub listen: Option<SocketAddr>,
    /// Without `listen`: whether to listen on every network instead of loopback.
    pub lan: bool,
    /// The start of invitation links.
    pub public_url: Option<PublicUrl>,
    /// Names to answer to, besides IP addresses, `localhost`, the machine's own and that of `public_url`.
    pub allowed_hosts: Vec<HostName>,
    /// Who may read the metrics, besides this machine.
    pub metrics_from: Vec<Network>,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<Network>,
    /// How long an untouched game or room is kept. For ever by default.
    pub expire_after: Option<Duration>,
    /// API requests a minute from one address.
    pub requests_per_minute: u32,
    /// New games and rooms a minute from one address.
    pub games_per_minute: u32,
    /// Requests a minute from one address that name a room by its code.
    pub codes_per_minute: u32,
    /// Places in one room that one address may take by joining.
    pub room_places_per_address: usize,
    /// WebSockets open from one address; as many HTTP connections again.
    pub sockets_per_address: usize,
    /// WebSockets open in all; as many HTTP connections again.
    pub max_sockets: usize,
    /// Full-strength searches that run at once. One more may, so that replies and other work never wait for each other.
    pub engines: usize,
    /// Megabytes for each running search.
    pub engine_memory_mb: usize,
    /// How long a full-strength computer thinks about a turn.
    pub engine_time: Duration,
    /// Searches that may wait before those who ask for most are refused.
    pub engine_queue: usize,
}

impl Config {
    /// The defaults, with this database.
    pub fn new(database: Database) -> Config {
        Config {
            database,
            listen: None,
            lan: false,
            public_url: None,
            allowed_hosts: Vec::new(),
            metrics_from: Vec::new(),
            trusted_proxies: Vec::new(),
            expire_after: None,
            requests_per_minute: 12_000,
            games_per_minute: 300,
            codes_per_minute: 300,
            room_places_per_address: 48,
            sockets_per_address: 500,
            max_sockets: 10_000,
            engines: crate::system::shared_cores().min(4),
            engine_memory_mb: 128,
            engine_time: Duration::from_secs(1),
            engine_queue: 128,
        }
    }

    /// Lifts every limit that applies to one address, as a load test needs.
    pub fn lift_rate_limits(&mut self) {
        self.requests_per_minute = 0;
        self.games_per_minute = 0;
        self.codes_per_minute = 0;
        self.room_places_per_address = 0;
        self.sockets_per_address = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_with_a_password_is_taken_for_a_file() {
        let shown = |text: &str| text.parse::<Database>().map(|database| database.to_string()).ok();
        for text in ["host=db password=secret", " dbname = games", "password=a://b", "Server=db;Pwd=secret"] {
            assert_eq!(shown(text).as_deref(), Some("PostgreSQL"), "{text}");
        }
        for text in ["me:secret@db/games", "postgres:/me:secret@db/games", "mysql://me:secret@db/games", ""] {
            assert_eq!(shown(text), None, "{text}");
        }
        for text in ["games.db", "year=2027/games.db", "./host=a.db", "me@school.db", r"C:\me@school\games.db"] {
            assert_eq!(shown(text).as_deref(), Some(text));
        }
    }
}
