use std::io::{self, IsTerminal};
use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use clap::{Parser, value_parser};
use quadrille_server::{Config, HostName, Network, PublicUrl, Server};

use super::DatabaseArgs;
use crate::failure::{Failure, Outcome};
use crate::{arguments, output};

const EXAMPLES: &str = "\
A limit of 0 for one address means no limit.

Examples:
  quadrille serve
  quadrille serve --lan
  quadrille serve --listen 127.0.0.1:8080 --public-url https://play.example.org --trusted-proxy 127.0.0.1
  quadrille serve --database postgres://quadrille@localhost/quadrille";

#[derive(Parser)]
#[command(after_help = EXAMPLES)]
pub struct Serve {
    /// Where to listen [default: 127.0.0.1:7341, or another port if that is taken]
    #[arg(long, value_name = "ADDR", env = "QUADRILLE_LISTEN", value_parser = socket_address)]
    listen: Option<Listen>,
    /// Serve everybody on this network, and show the address as a QR code
    #[arg(long)]
    lan: bool,
    #[command(flatten)]
    database: DatabaseArgs,
    /// Open the app in a browser, where there is one
    #[arg(long)]
    open: bool,
    /// The address that invitations give, such as https://play.example.org
    #[arg(long, value_name = "URL", env = "QUADRILLE_PUBLIC_URL")]
    public_url: Option<PublicUrl>,
    /// Also answer to this host name; repeatable
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<HostName>,
    /// Let this address or range read /api/metrics; repeatable [default: only this computer]
    #[arg(long, value_name = "IP")]
    metrics_from: Vec<Network>,
    /// Believe the X-Forwarded-For header from this address or range; repeatable
    #[arg(long, value_name = "IP")]
    trusted_proxy: Vec<Network>,
    /// Delete games and rooms untouched for this long [default: never]
    #[arg(long, value_name = "DAYS", value_parser = value_parser!(u16).range(1..))]
    expire_days: Option<u16>,
    /// What to log: error, warn, info, or debug for every request
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: tracing::Level,

    /// Lift the limits for one address, for load tests
    #[arg(long, help_heading = "Limits")]
    no_rate_limit: bool,
    /// API requests a minute from one address [default: 12000]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    requests_per_minute: Option<u32>,
    /// New games, rooms and rounds a minute from one address [default: 300]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    games_per_minute: Option<u32>,
    /// Room codes tried a minute from one address [default: 300]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    codes_per_minute: Option<u32>,
    /// WebSockets from one address, and as many HTTP connections [default: 500]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    sockets_per_address: Option<usize>,
    /// WebSockets in all, and as many HTTP connections [default: 10000]
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = value_parser!(u32).range(1..))]
    max_sockets: Option<u32>,
    /// Full-strength searches at once, with one more kept for replies [default: all cores but one, up to 4]
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = arguments::threads)]
    engines: Option<usize>,
    /// Memory for each running search [default: 128]
    #[arg(long, value_name = "MB", help_heading = "Limits", value_parser = value_parser!(u16).range(8..))]
    engine_memory: Option<u16>,
    /// How long a full-strength computer thinks [default: 1000]
    #[arg(long, value_name = "MS", help_heading = "Limits", value_parser = arguments::milliseconds)]
    engine_time: Option<Duration>,
    /// Searches that may wait before those who ask for most are refused [default: 128]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    engine_queue: Option<u16>,
}

#[derive(Clone)]
struct Listen {
    address: SocketAddr,
    /// What it was called, which is then a name to answer to.
    name: Option<HostName>,
}

fn socket_address(text: &str) -> Result<Listen, &'static str> {
    let address = text.to_socket_addrs().into_iter().flatten().min_by_key(SocketAddr::is_ipv6);
    let address = address.ok_or("it must be an address and a port, such as 127.0.0.1:8080")?;
    Ok(Listen { address, name: text.parse().ok().filter(|_| text.parse::<SocketAddr>().is_err()) })
}

impl Serve {
    fn config(&self) -> Outcome<Config> {
        let mut config = Config::new(self.database.database()?);
        if self.no_rate_limit {
            config.lift_rate_limits();
        }
        config.listen = self.listen.as_ref().map(|listen| listen.address);
        config.lan = self.lan;
        config.public_url = self.public_url.clone();
        config.allowed_hosts = self.allow_host.clone();
        config.allowed_hosts.extend(self.listen.as_ref().and_then(|listen| listen.name.clone()));
        config.metrics_from = self.metrics_from.clone();
        config.trusted_proxies = self.trusted_proxy.clone();
        config.expire_after = self.expire_days.map(|days| Duration::from_secs(u64::from(days) * 24 * 3600));
        config.requests_per_minute = self.requests_per_minute.unwrap_or(config.requests_per_minute);
        config.games_per_minute = self.games_per_minute.unwrap_or(config.games_per_minute);
        config.codes_per_minute = self.codes_per_minute.unwrap_or(config.codes_per_minute);
        config.sockets_per_address = self.sockets_per_address.unwrap_or(config.sockets_per_address);
        config.max_sockets = self.max_sockets.map_or(config.max_sockets, |most| most as usize);
        config.engines = self.engines.unwrap_or(config.engines);
        config.engine_memory_mb = self.engine_memory.map_or(config.engine_memory_mb, usize::from);
        config.engine_time = self.engine_time.unwrap_or(config.engine_time);
        config.engine_queue = self.engine_queue.map_or(config.engine_queue, usize::from);
        Ok(config)
    }

    pub fn run(self) -> Outcome {
        use tracing_subscriber::prelude::*;
        // Only our own lines: a library's could show what was sent.
        let ours = tracing_subscriber::filter::Targets::new().with_target("quadrille_server", self.log);
        let lines =
            tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
        tracing_subscriber::registry().with(lines).with(ours).init();

        let server = Server::start(self.config()?).map_err(Failure::input)?;
        server.run_until_signal(|server| self.announce(server)).map_err(Failure::input)
    }

    /// The server carries on even if nobody reads this.
    fn announce(&self, server: &Server) {
        let _ = output::say(format_args!("Quadrille is at {}", server.url()));
        let urls = server.shared_urls();
        match urls.first() {
            Some(url) => drop(output::say(format_args!("Others can join at {url}"))),
            None if self.lan && server.address().ip().is_loopback() => {
                output::warn("Only this computer can play, because --listen names a loopback address.")
            }
            None if self.lan => output::warn("No network was found, so only this computer can play."),
            None => {
                output::warn("Only this computer can play; `quadrille serve --lan` lets others join. Ctrl-C stops.")
            }
        }
        if let Some(code) = server.shared_qr_code().filter(|_| self.lan) {
            let (black_on_white, plain) =
                if io::stdout().is_terminal() { ("\x1b[30;107m", "\x1b[0m") } else { ("", "") };
            let _ = code.lines().try_for_each(|line| output::say(format_args!("{black_on_white}{line}{plain}")));
        }
        if urls.len() > 1 {
            let _ = output::say(format_args!("On this computer's other networks: {}", urls[1..].join(", ")));
        }
        if self.open && has_desktop() {
            let _ = open::that_detached(server.url());
        }
    }
}

/// Without one, the system would start a text browser in our terminal.
fn has_desktop() -> bool {
    let set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME", "BROWSER"].iter().any(set)
}
