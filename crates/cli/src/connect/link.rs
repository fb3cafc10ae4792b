//! Links as people paste them.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use hyper::Uri;

/// Where a server is.
#[derive(Clone, Debug)]
pub struct Address {
    pub secure: bool,
    /// An IPv6 address has no brackets here.
    pub host: String,
    pub port: u16,
    /// As the `Host` header has it.
    pub authority: String,
    /// The path under which a proxy serves it: empty, or with a slash in front.
    pub prefix: String,
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "http{}://{}{}", if self.secure { "s" } else { "" }, self.authority, self.prefix)
    }
}

/// Where a bot's games come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// By its id.
    Game(String),
    /// By its id or its code.
    Room(String),
    Challenges,
}

#[derive(Clone)]
pub struct Link {
    pub address: Address,
    pub source: Source,
}

impl FromStr for Link {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Link, &'static str> {
        const NEEDED: &str =
            "a server's address (http://SERVER), a game's link (…/g/ID) or a room's (…/r/CODE) is needed";
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || "<>()\"'.,;".contains(letter));
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| NEEDED)?;
        let (name, port) = (uri.host().ok_or(NEEDED)?.to_ascii_lowercase(), uri.port_u16());
        let host = name.trim_matches(['[', ']']).to_owned();
        let secure = match scheme.to_ascii_lowercase().as_str() {
            "http" => false,
            "https" => true,
            // Browsers hide the scheme. A server at school has a port of its own, and no public name.
            "" => port.is_none() && host.contains('.') && host.parse::<IpAddr>().is_err(),
            _ => return Err("it must start with http:// or https://"),
        };
        let parts = Vec::from_iter(uri.path().split('/').filter(|part| !part.is_empty()));
        let (prefix, source) = match &parts[..] {
            [prefix @ .., "g", id] | [prefix @ .., "api", "games", id] => (prefix, Source::Game(id.to_lowercase())),
            [prefix @ .., "r", id] | [prefix @ .., "r", id, "projector"] | [prefix @ .., "api", "rooms", id] => {
                (prefix, Source::Room((*id).to_owned()))
            }
            // Half a link, or a bare word such as a room's code.
            [.., "g" | "r"] => return Err(NEEDED),
            _ if scheme.is_empty() && port.is_none() && !host.contains(['.', ':']) => return Err(NEEDED),
            [prefix @ .., "lobby" | "api"] | prefix => (prefix, Source::Challenges),
        };
        let address = Address {
            secure,
            host,
            port: port.unwrap_or(if secure { 443 } else { 80 }),
            authority: port.map_or(name.clone(), |port| format!("{name}:{port}")),
            prefix: prefix.iter().map(|part| format!("/{part}")).collect(),
        };
        Ok(Link { address, source })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_links_are_read() {
        let (game, room) = (Source::Game("k3v9".to_owned()), Source::Room("K7M2QX".to_owned()));
        let links = [
            ("http://localhost:7341/g/k3v9", "http://localhost:7341", 7341, &game),
            (" <HTTPS://Play.example.org/g/K3V9/?from=chat#key=secret>.\n", "https://play.example.org", 443, &game),
            ("https://example.org/r/club/g/k3v9", "https://example.org/r/club", 443, &game),
            ("http://[::1]/api/games/k3v9", "http://[::1]", 80, &game),
            ("192.168.1.20:7341/r/K7M2QX", "http://192.168.1.20:7341", 7341, &room),
            ("play.example.org/r/K7M2QX/projector", "https://play.example.org", 443, &room),
            ("localhost:7341", "http://localhost:7341", 7341, &Source::Challenges),
            ("https://example.org/games/lobby", "https://example.org/games", 443, &Source::Challenges),
        ];
        for (text, address, port, source) in links {
            let link: Link = text.parse().unwrap();
            assert_eq!((&*link.address.to_string(), link.address.port, &link.source), (address, port, source));
        }
        for text in ["", "K7M2QX", "http://localhost/g/", "ftp://localhost/g/k3v9", "/g/é ü"] {
            assert!(text.parse::<Link>().is_err(), "{text}");
        }
    }
}
