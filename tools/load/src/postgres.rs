//! A throwaway PostgreSQL that listens on a socket in its own folder, and for TLS on loopback.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::client::PATIENCE;
use crate::process::{Signal, signal};

const PROGRAMS_VARIABLE: &str = "QUADRILLE_POSTGRES_BIN";
/// Without TLS, it is only part of the socket's name.
const USUAL_PORT: u16 = 5432;
/// PostgreSQL refuses to run as root.
#[cfg(unix)]
const NOBODY: u32 = 65_534;

/// A database server with default settings. Dropping it stops it and deletes its data.
pub struct Postgres {
    programs: PathBuf,
    folder: TempDir,
    process: Option<Child>,
    tls_port: Option<u16>,
}

impl Postgres {
    /// The folder with `initdb` and `postgres`: `$QUADRILLE_POSTGRES_BIN`, or else found on the
    /// `PATH` or where Debian puts it.
    pub fn programs() -> Option<PathBuf> {
        if let Some(folder) = std::env::var_os(PROGRAMS_VARIABLE) {
            return Some(folder.into());
        }
        let path = std::env::var_os("PATH").unwrap_or_default();
        let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let mut folders = std::env::split_paths(&path).chain(versions.map(|version| version.path().join("bin")));
        folders.find(|folder| ["initdb", "postgres", "psql"].iter().all(|program| folder.join(program).is_file()))
    }

    /// Makes and starts one, in a new folder under `parent`.
    pub fn new(parent: &Path) -> Result<Postgres> {
        let programs =
            Postgres::programs().with_context(|| format!("install PostgreSQL or set {PROGRAMS_VARIABLE}"))?;
        let mut postgres =
            Postgres { programs, folder: TempDir::with_prefix_in("postgres-", parent)?, process: None, tls_port: None };
        hand_over(postgres.folder.path())?;
        let settings = ["--username=quadrille", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"];
        run(postgres.command("initdb").arg("data").args(settings))?;
        postgres.start()?;
        Ok(postgres)
    }

    /// What to give as `--database`.
    pub fn url(&self) -> String {
        let socket =
            self.folder.path().to_string_lossy().bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
        format!("postgres://quadrille@{socket}:{}/postgres", self.tls_port.unwrap_or(USUAL_PORT))
    }

    /// Runs statements, and gives what they select.
    pub fn sql(&self, statements: &str) -> Result<String> {
        run(self.command("psql").args(["-XqAt", "-v", "ON_ERROR_STOP=1", "-c", statements, &self.url()]))
    }

    /// Starts it unless it is running, and waits until it answers.
    pub fn start(&mut self) -> Result<()> {
        let (started, log) = (Instant::now(), self.folder.path().join("log"));
        if !self.is_running() {
            let mut command = self.command("postgres");
            let (host, tls) = if self.tls_port.is_some() { ("127.0.0.1", "--ssl=on") } else { ("", "--ssl=off") };
            let port = self.tls_port.unwrap_or(USUAL_PORT).to_string();
            command.args(["-D", "data", "-h", host, "-p", &port, tls, "-k"]).arg(self.folder.path());
            self.process = Some(command.stderr(File::create(&log)?).spawn()?);
        }
        while self.sql("SELECT 1").is_err() {
            if !self.is_running() || started.elapsed() > PATIENCE {
                bail!("PostgreSQL did not start: {}", std::fs::read_to_string(&log)?);
            }
            std::thread::sleep(Duration::from_millis(30));
        }
        Ok(())
    }

    /// Restarts it on a free loopback port too, where it takes only TLS, and gives that port.
    pub fn insist_on_tls(&mut self, certificate: &Path, key: &Path) -> Result<u16> {
        self.stop()?;
        let data = self.folder.path().join("data");
        for (file, name) in [(certificate, "server.crt"), (key, "server.key")] {
            std::fs::copy(file, data.join(name))?;
            hand_over(&data.join(name))?;
        }
        std::fs::write(data.join("pg_hba.conf"), "local all all trust\nhostssl all all 127.0.0.1/32 trust\n")?;
        let port = std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        self.tls_port = Some(port);
        self.start().map(|()| port)
    }

    /// Cuts its clients off and shuts it down in good order.
    pub fn stop(&mut self) -> Result<()> {
        self.end(Signal::Interrupt)
    }

    /// Ends it on the spot, so that it has to recover from its log.
    pub fn crash(&mut self) -> Result<()> {
        self.end(Signal::Quit)
    }

    fn end(&mut self, how: Signal) -> Result<()> {
        if self.is_running()
            && let Some(mut process) = self.process.take()
        {
            signal(&mut process, how)?;
            process.wait()?;
        }
        Ok(())
    }

    fn is_running(&mut self) -> bool {
        self.process.as_mut().is_some_and(|process| matches!(process.try_wait(), Ok(None)))
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.programs.join(program));
        // No PGHOST or the like may lead elsewhere.
        command.current_dir(&self.folder).env_clear().env("LC_ALL", "C");
        #[cfg(unix)]
        if rustix::process::geteuid().is_root() {
            use std::os::unix::process::CommandExt;
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.crash();
    }
}

/// Gives a file to the user that PostgreSQL runs as.
#[cfg_attr(not(unix), expect(unused_variables))]
fn hand_over(path: &Path) -> Result<()> {
    #[cfg(unix)]
    if rustix::process::geteuid().is_root() {
        std::os::unix::fs::chown(path, Some(NOBODY), Some(NOBODY))?;
    }
    Ok(())
}

fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
