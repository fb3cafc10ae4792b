use std::net::SocketAddr;
use std::time::Duration;

use tokio::runtime::Runtime;

use crate::app::{App, Shared};
use crate::system::{new_runtime, stop_signal};
use crate::{Config, Error, address, http, qr, routes, storage, upkeep};

/// How long a stop waits for the requests under way.
const GRACE: Duration = Duration::from_secs(3);

/// A running server, with threads of its own. Dropping it stops it cleanly, which blocks.
pub struct Server {
    app: App,
    runtime: Runtime,
}

impl Server {
    /// Opens the database, bringing it up to date, and starts to serve.
    pub fn start(config: Config) -> Result<Server, Error> {
        // The usual allowance of 1,024 files would be met long before our own limit.
        let _ = rlimit::increase_nofile_limit((config.max_sockets as u64).saturating_mul(2).saturating_add(256));
        let runtime = new_runtime()?;
        let app = runtime.block_on(async {
            let listener = address::listen(&config)?;
            let bound = listener.local_addr().map_err(|error| Error(error.to_string()))?;
            let storage = storage::open(&config.database).await?;
            tracing::info!("games are kept in {}", config.database);
            let app = Shared::new(config, bound, storage);
            upkeep::start(&app);
            app.tasks.spawn(http::accept(app.clone(), routes::router(&app), listener));
            Ok(app)
        })?;
        Ok(Server { app, runtime })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.app.address
    }

    /// Its address for a browser on this machine.
    pub fn url(&self) -> String {
        address::local_url(self.address())
    }

    /// Its addresses for other machines, the likeliest first.
    pub fn shared_urls(&self) -> Vec<String> {
        address::shared_urls(&self.app.config, self.address())
    }

    /// The first of [`Server::shared_urls`] as a QR code in block characters, to be shown black on white.
    pub fn shared_qr_code(&self) -> Option<String> {
        qr::text(self.shared_urls().first()?)
    }

    /// Calls `ready`, then serves until Ctrl-C or SIGTERM. A signal during `ready` is not missed.
    pub fn run_until_signal(self, ready: impl FnOnce(&Server)) -> Result<(), Error> {
        let signal = self.runtime.block_on(async { stop_signal() });
        let signal = signal.map_err(|error| Error(format!("cannot listen for signals: {error}")))?;
        ready(&self);
        self.runtime.block_on(signal);
        tracing::info!("stopping");
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.app.stopping.cancel();
        self.app.tasks.close();
        let _ = self.runtime.block_on(async { tokio::time::timeout(GRACE, self.app.tasks.wait()).await });
    }
}
