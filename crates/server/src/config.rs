use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use axum::http::uri::{Authority, Uri};
use clap::builder::{RangedU64ValueParser, TypedValueParser};
use clap::{Parser, value_parser};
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

/// How a [`Server`](crate::Server) runs, as the flags of `quadrille serve` say it.
#[derive(Clone, Debug, Parser)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Config {
    /// Where games are kept.
    #[arg(skip = Database::Sqlite(PathBuf::new()))]
    pub database: Database,
    /// Exactly where to listen. Without it, port 7341 or else a free one.
    #[arg(skip)]
    pub listen: Option<SocketAddr>,
    /// Serve everybody on this network, and show the address as a QR code
    #[arg(long)]
    pub lan: bool,
    /// The address that invitations give, such as https://play.example.org
    #[arg(long, value_name = "URL", env = "QUADRILLE_PUBLIC_URL")]
    pub public_url: Option<PublicUrl>,
    /// Also answer to this host name; repeatable
    #[arg(long = "allow-host", value_name = "NAME")]
    pub allowed_hosts: Vec<HostName>,
    /// Let this address or range read /api/metrics; repeatable [default: only this computer]
    #[arg(long, value_name = "IP")]
    pub metrics_from: Vec<Network>,
    /// Believe the X-Forwarded-For header from this address or range; repeatable
    #[arg(long = "trusted-proxy", value_name = "IP")]
    pub trusted_proxies: Vec<Network>,
    /// Delete people, games and rooms untouched for this long, but no club and nothing of a person who stays [default: never]
    #[arg(long = "expire-days", value_name = "DAYS", value_parser = value_parser!(u16).range(1..).map(days))]
    pub expire_after: Option<Duration>,
    /// Show no list of open challenges or games to watch; a challenge to one person still works
    #[arg(long)]
    pub no_public_list: bool,
    /// Send no notifications, and so nothing to the browsers' push services
    #[arg(long)]
    pub no_push: bool,
    /// Send notifications through this push service too, such as https://push.example.org; repeatable
    #[arg(long = "push-service", value_name = "URL", conflicts_with = "no_push")]
    pub push_services: Vec<PublicUrl>,
    /// How long a game's notification is held back, so that whoever is at the board and answers gets none.
    #[arg(skip = Duration::from_secs(10))]
    pub push_delay: Duration,

    /// Lift the limits for one address, for load tests
    #[arg(long, help_heading = "Limits")]
    pub no_rate_limit: bool,
    /// API requests a minute from one address
    #[arg(long, value_name = "N", help_heading = "Limits", default_value = "12000", default_value_ifs = LIFTED)]
    pub requests_per_minute: u32,
    /// New games, rooms and rounds a minute from one address
    #[arg(long, value_name = "N", help_heading = "Limits", default_value = "300", default_value_ifs = LIFTED)]
    pub games_per_minute: u32,
    /// New people, sign-ins, links and cards a minute from one address
    #[arg(long, value_name = "N", help_heading = "Limits", default_value = "300", default_value_ifs = LIFTED)]
    pub keys_per_minute: u32,
    /// Room codes tried a minute from one address
    #[arg(long, value_name = "N", help_heading = "Limits", default_value = "300", default_value_ifs = LIFTED)]
    pub codes_per_minute: u32,
    /// WebSockets from one address, and as many HTTP connections
    #[arg(long, value_name = "N", help_heading = "Limits", default_value = "500", default_value_ifs = LIFTED)]
    pub sockets_per_address: usize,
    /// WebSockets in all, and as many HTTP connections
    #[arg(long, value_name = "N", help_heading = "Limits", default_value = "10000", value_parser = within(1, u32::MAX))]
    pub max_sockets: usize,
    /// Full-strength searches at once, with one more kept for replies [default: all cores but one, up to 4]
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = within(1, 256))]
    #[arg(default_value_t = crate::system::shared_cores().min(4), hide_default_value = true)]
    pub engines: usize,
    /// Memory for each running search
    #[arg(long = "engine-memory", value_name = "MB", help_heading = "Limits", default_value = "128")]
    #[arg(value_parser = within(8, u16::MAX.into()))]
    pub engine_memory_mb: usize,
    /// How long a full-strength computer thinks
    #[arg(long, value_name = "MS", help_heading = "Limits", default_value = "1000")]
    #[arg(value_parser = value_parser!(u32).map(|time| Duration::from_millis(time.into())))]
    pub engine_time: Duration,
    /// Searches that may wait before those who ask for most are refused
    #[arg(long, value_name = "N", help_heading = "Limits", default_value = "128", value_parser = within(0, 65_535))]
    pub engine_queue: usize,
}

const LIFTED: [(&str, &str, &str); 1] = [("no_rate_limit", "true", "0")];

fn within(least: u32, most: u32) -> RangedU64ValueParser<usize> {
    (u64::from(least)..=most.into()).into()
}

fn days(count: u16) -> Duration {
    Duration::from_hours(24 * u64::from(count))
}

impl Config {
    /// The defaults, with this database.
    pub fn new(database: Database) -> Config {
        Config { database, ..Config::parse_from(["serve"]) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lifted_limits_give_way_to_those_that_are_named() {
        let limits = |flags: &str| {
            let config = Config::parse_from(flags.split(' '));
            (config.requests_per_minute, config.games_per_minute, config.codes_per_minute, config.sockets_per_address)
        };
        assert_eq!(limits("serve"), (12_000, 300, 300, 500));
        assert_eq!(limits("serve --no-rate-limit --games-per-minute 7"), (0, 7, 0, 0));
    }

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
