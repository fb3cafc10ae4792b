use std::io::{self, IsTerminal};
use std::net::{SocketAddr, ToSocketAddrs};

use clap::Parser;
use quadrille_server::{Config, HostName, Server};

use super::DatabaseArgs;
use crate::failure::{Failure, Outcome};
use crate::output;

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
    #[command(flatten)]
    database: DatabaseArgs,
    /// Open the app in a browser, where there is one
    #[arg(long)]
    open: bool,
    /// What to log: error, warn, info, or debug for every request
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: tracing::Level,
    #[command(flatten)]
    config: Config,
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
        let mut config = self.config.clone();
        config.database = self.database.database()?;
        config.listen = self.listen.as_ref().map(|listen| listen.address);
        config.allowed_hosts.extend(self.listen.as_ref().and_then(|listen| listen.name.clone()));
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
            None if self.config.lan && server.address().ip().is_loopback() => {
                output::warn("Only this computer can play, because --listen names a loopback address.")
            }
            None if self.config.lan => output::warn("No network was found, so only this computer can play."),
            None => {
                output::warn("Only this computer can play; `quadrille serve --lan` lets others join. Ctrl-C stops.")
            }
        }
        if let Some(code) = server.shared_qr_code().filter(|_| self.config.lan) {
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
