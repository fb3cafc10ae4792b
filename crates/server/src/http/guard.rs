//! Keeps the pages of other sites out, also where a browser on this network would let them in.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::{Authority, Uri};

use crate::Config;
use crate::error::{ApiResult, Code, require};

/// What routers and multicast DNS add to a machine's name. Nobody can register a name under these.
const LOCAL_DOMAINS: [&str; 6] = ["local", "lan", "home", "home.arpa", "internal", "localdomain"];

pub(crate) struct Guard {
    /// The names that a request may be addressed to, besides IP addresses.
    names: Vec<String>,
    /// Whose pages are ours even if a proxy has rewritten the `Host`.
    origins: Vec<Origin>,
}

#[derive(PartialEq)]
struct Origin {
    secure: bool,
    name: String,
    port: u16,
}

impl Origin {
    fn new(secure: bool, authority: &Authority) -> Origin {
        Origin { secure, name: name_of(authority), port: authority.port_u16().unwrap_or(if secure { 443 } else { 80 }) }
    }

    fn parse(text: &[u8]) -> Option<Origin> {
        let uri = Uri::try_from(text).ok()?;
        let scheme = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))?;
        Some(Origin::new(scheme == "https", uri.authority()?))
    }
}

fn name_of(authority: &Authority) -> String {
    authority.host().trim_end_matches('.').to_ascii_lowercase()
}

impl Guard {
    pub fn new(config: &Config) -> Guard {
        let named =
            config.allowed_hosts.iter().flat_map(|host| [false, true].map(|secure| Origin::new(secure, &host.0)));
        let public = config.public_url.iter().filter_map(|url| Origin::parse(url.0.as_bytes()));
        let origins = Vec::from_iter(named.chain(public));
        let mut names = Vec::from_iter(origins.iter().map(|origin| origin.name.clone()));
        if let Ok(machine) = whoami::hostname().map(|name| name.to_ascii_lowercase()) {
            let short = machine.split('.').next().unwrap_or_default();
            names.extend(LOCAL_DOMAINS.map(|domain| format!("{short}.{domain}")));
            names.extend([short.to_owned(), machine]);
        }
        Guard { names, origins }
    }

    pub fn admit(&self, request: &Request) -> ApiResult<()> {
        let headers = request.headers();
        // A browser always sends a `Host`. Under a name that a stranger points here, their pages would pass for ours.
        let host =
            headers.get(HOST).map(|host| Authority::try_from(host.as_bytes()).ok().filter(|host| self.knows(host)));
        let host = host.map(|host| host.ok_or(Code::UnknownHost)).transpose()?;

        let is_ours = |origin: Origin| {
            self.origins.contains(&origin)
                || host.as_ref().is_some_and(|host| Origin::new(origin.secure, host) == origin)
        };
        let from_us =
            headers.get_all(ORIGIN).iter().all(|origin| Origin::parse(origin.as_bytes()).is_some_and(is_ours));
        let cross_site = headers.get("sec-fetch-site").is_some_and(|site| site == "cross-site");
        require(from_us && (!cross_site || request.method().is_safe()), Code::CrossSite)
    }

    fn knows(&self, host: &Authority) -> bool {
        let name = name_of(host);
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || name.rsplit('.').next() == Some("localhost")
            || self.names.contains(&name)
    }
}
