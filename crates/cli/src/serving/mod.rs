//! Commands that run and look after the server.

mod serve;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use quadrille_server::Database;

use crate::failure::{Failure, Outcome};
use crate::output;

const BACKUP_EXAMPLES: &str = "\
The copy is an SQLite file, also of a PostgreSQL database. To restore it, serve it.

Examples:
  quadrille backup monday.db
  quadrille backup --database postgres://quadrille@localhost/quadrille monday.db
  quadrille serve --database monday.db";

#[derive(Subcommand)]
pub enum Command {
    /// Serve the web app and the API
    Serve(Box<serve::Serve>),
    /// Copy the database to a new file; safe while serving
    #[command(after_help = BACKUP_EXAMPLES)]
    Backup(Backup),
}

#[derive(Args)]
struct DatabaseArgs {
    /// An SQLite file or a postgres:// URL [default: quadrille.db in your data folder]
    #[arg(long, value_name = "PATH_OR_URL", env = "QUADRILLE_DATABASE", hide_env_values = true)]
    database: Option<String>,
}

impl DatabaseArgs {
    /// Read here and not by clap, whose errors would repeat a URL's password.
    fn database(&self) -> Outcome<Database> {
        if let Some(text) = &self.database {
            return text.parse().map_err(|reason| Failure::usage(format!("bad --database: {reason}")));
        }
        let folders = directories::ProjectDirs::from("", "", "Quadrille");
        let folders = folders.ok_or_else(|| Failure::usage("there is no home folder here; give --database"))?;
        Ok(Database::Sqlite(folders.data_local_dir().join("quadrille.db")))
    }
}

#[derive(Args)]
pub struct Backup {
    /// The file to write, which must not exist
    #[arg(required_unless_present = "output", conflicts_with = "output")]
    file: Option<PathBuf>,
    /// The same as FILE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    database: DatabaseArgs,
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Serve(serve) => serve.run(),
            Command::Backup(backup) => {
                let (database, file) = (backup.database.database()?, backup.file.or(backup.output).unwrap_or_default());
                quadrille_server::backup(&database, &file).map_err(Failure::input)?;
                output::warn(format_args!("Copied {database} to {}", file.display()));
                Ok(())
            }
        }
    }
}

/// What `quadrille` does without a command.
pub fn serve_and_open() -> Outcome {
    serve::Serve::parse_from(["quadrille", "--open"]).run()
}
