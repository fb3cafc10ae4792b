//! `quadrille serve` as a child process.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::Target;

/// A server on a free loopback port. Dropping it kills it.
pub struct ServerProcess {
    program: PathBuf,
    arguments: Vec<String>,
    child: Option<Child>,
    log: NamedTempFile,
    /// Follows it through restarts.
    pub target: Target,
}

impl ServerProcess {
    /// Starts `program serve` with these further arguments, and waits until it listens.
    pub fn new(program: &Path, arguments: &[&str]) -> Result<ServerProcess> {
        let arguments = arguments.iter().map(|argument| argument.to_string()).collect();
        let (program, log) = (program.to_owned(), NamedTempFile::new()?);
        let mut server = ServerProcess { program, arguments, child: None, log, target: Target::default() };
        server.start()?;
        Ok(server)
    }

    /// Starts it again, after a [kill](ServerProcess::kill) if it is running.
    pub fn start(&mut self) -> Result<()> {
        self.kill()?;
        let mut command = Command::new(&self.program);
        command.args(["serve", "--listen", "127.0.0.1:0"]).args(&self.arguments);
        command.stdout(Stdio::piped()).stderr(self.log.as_file().try_clone()?);
        let child = command.spawn().with_context(|| format!("cannot run {}", self.program.display()))?;
        let mut greeting = String::new();
        BufReader::new(self.child.insert(child).stdout.as_mut().context("no output")?).read_line(&mut greeting)?;
        let port = greeting.trim().split_once("http://127.0.0.1:").and_then(|(_, port)| port.parse().ok());
        self.target.set(Some(port.with_context(|| format!("the server did not start: {}", self.log()))?));
        Ok(())
    }

    /// `kill -9`.
    pub fn kill(&mut self) -> Result<()> {
        self.end(Signal::Kill).map(drop)
    }

    /// Sends SIGTERM and waits.
    pub fn terminate(&mut self) -> Result<ExitStatus> {
        self.end(Signal::Terminate)?.context("the server is not running")
    }

    fn end(&mut self, how: Signal) -> Result<Option<ExitStatus>> {
        self.target.set(None);
        let Some(mut child) = self.child.take() else { return Ok(None) };
        signal(&mut child, how)?;
        Ok(Some(child.wait()?))
    }

    /// All that it has written to standard error.
    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap_or_default()
    }

    /// The most memory that it has had resident, in megabytes. Linux only.
    pub(crate) fn peak_megabytes(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.as_ref()?.id())).ok()?;
        let kibibytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(kibibytes * 1024 / 1_000_000)
    }

    /// Has the system refuse, or allow again, every write of the server's to a file.
    #[cfg(target_os = "linux")]
    pub(crate) fn refuse_writes(&self, refuse: bool) -> Result<()> {
        use rustix::process::{Pid, Resource, getrlimit, prlimit};
        let mut limit = getrlimit(Resource::Fsize);
        if refuse {
            limit.current = Some(0);
        }
        let child = self.child.as_ref().context("the server is not running")?;
        Ok(prlimit(Some(Pid::from_child(child)), Resource::Fsize, limit).map(drop)?)
    }

    #[cfg(not(target_os = "linux"))]
    pub(crate) fn refuse_writes(&self, _: bool) -> Result<()> {
        anyhow::bail!("only Linux can limit a running process's files; use --fill")
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

pub(crate) enum Signal {
    Interrupt,
    Quit,
    Terminate,
    Kill,
}

#[cfg(unix)]
pub(crate) fn signal(child: &mut Child, signal: Signal) -> Result<()> {
    use rustix::process::{self, Pid};
    let signal = match signal {
        Signal::Interrupt => process::Signal::INT,
        Signal::Quit => process::Signal::QUIT,
        Signal::Terminate => process::Signal::TERM,
        Signal::Kill => process::Signal::KILL,
    };
    Ok(process::kill_process(Pid::from_child(child), signal)?)
}

#[cfg(not(unix))]
pub(crate) fn signal(child: &mut Child, _: Signal) -> Result<()> {
    Ok(child.kill()?)
}
