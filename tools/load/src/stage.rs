//! What a trial runs on: a program and a new database.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use crate::{Postgres, ServerProcess};

/// A new, empty database, deleted when dropped.
pub enum Store {
    /// The folder that holds the file.
    Sqlite(TempDir),
    /// A PostgreSQL of its own.
    Postgres(Postgres),
}

impl Store {
    /// An SQLite file under `parent`.
    pub fn sqlite(parent: &Path) -> Result<Store> {
        Ok(Store::Sqlite(TempDir::with_prefix_in("sqlite-", parent)?))
    }

    /// A PostgreSQL with its data under `parent`.
    pub fn postgres(parent: &Path) -> Result<Store> {
        Ok(Store::Postgres(Postgres::new(parent)?))
    }

    /// For a test: `None`, with a notice, where PostgreSQL is not installed.
    pub fn postgres_if_installed() -> Result<Option<Store>> {
        if Postgres::programs().is_none() {
            // The test harness would swallow `eprintln!`.
            writeln!(std::io::stderr(), "skipped: PostgreSQL is not installed")?;
            return Ok(None);
        }
        Store::postgres(&std::env::temp_dir()).map(Some)
    }

    /// What to give as `--database`.
    pub fn location(&self) -> String {
        match self {
            Store::Sqlite(folder) => folder.path().join("games.db").display().to_string(),
            Store::Postgres(postgres) => postgres.url(),
        }
    }

    /// Runs statements behind the servers' backs.
    pub fn execute(&self, statements: &str) -> Result<()> {
        match self {
            Store::Sqlite(_) => Ok(rusqlite::Connection::open(self.location())?.execute_batch(statements)?),
            Store::Postgres(postgres) => postgres.sql(statements).map(drop),
        }
    }
}

/// A `quadrille` binary and a database for it.
#[expect(missing_docs, reason = "said above")]
pub struct Stage {
    pub program: PathBuf,
    pub store: Store,
}

impl Stage {
    /// One more server on the database.
    pub fn serve(&self) -> Result<ServerProcess> {
        ServerProcess::new(&self.program, &["--database", &self.store.location(), "--no-rate-limit"])
    }
}
