//! Commands that run and look after the server.

mod people;
mod serve;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use quadrille_server::Database;

use crate::failure::{Failure, Outcome};
use crate::{interrupt, output};

const BACKUP_EXAMPLES: &str = "\
The copy is an SQLite file, also of a PostgreSQL database. `quadrille restore` puts it back.

Examples:
  quadrille backup monday.db
  quadrille backup --database postgres://quadrille@localhost/quadrille monday.db";

const RESTORE_EXAMPLES: &str = "\
Stop the server first. An SQLite database that is there is kept beside the new one.
A PostgreSQL database must have no games.

Examples:
  quadrille restore monday.db
  quadrille restore --database postgres://quadrille@localhost/quadrille monday.db";

#[derive(Subcommand)]
pub enum Command {
    /// Serve the web app and the API
    Serve(Box<serve::Serve>),
    /// Copy the database to a new file; safe while serving
    #[command(after_help = BACKUP_EXAMPLES)]
    Backup {
        /// The file to write, which must not exist
        #[arg(required_unless_present = "output", conflicts_with = "output")]
        file: Option<PathBuf>,
        /// The same as FILE
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        database: DatabaseArgs,
    },
    /// Put a backup in the place of the database
    #[command(after_help = RESTORE_EXAMPLES)]
    Restore {
        /// The backup
        file: PathBuf,
        #[command(flatten)]
        database: DatabaseArgs,
    },
    /// Find, rename and bar the people of a server
    #[command(after_help = people::EXAMPLES)]
    People(people::People),
}

#[derive(Args)]
pub struct DatabaseArgs {
    /// An SQLite file, a postgres:// URL or 'host=… dbname=…' [default: quadrille.db in your data folder]
    #[arg(long, value_name = "PATH_OR_URL", env = "QUADRILLE_DATABASE", hide_env_values = true, global = true)]
    database: Option<String>,
}

impl DatabaseArgs {
    /// Read here and not by clap, whose errors would repeat a URL's password.
    fn database(&self) -> Outcome<Database> {
        if let Some(text) = &self.database {
            return text.parse().map_err(|reason| Failure::usage(format!("bad --database: {reason}")));
        }
        let folder = data_folder().ok_or_else(|| Failure::usage("there is no home folder here; give --database"))?;
        Ok(Database::Sqlite(folder.join("quadrille.db")))
    }
}

/// Where this user's data is kept.
pub fn data_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "Quadrille")?.data_local_dir().to_owned())
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Serve(serve) => serve.run(),
            Command::People(people) => people.run(),
            Command::Backup { file, output, database } => {
                let (database, file) = (database.database()?, file.or(output).unwrap_or_default());
                quadrille_server::backup(&database, &file, &interrupt::as_stop()?).map_err(Failure::input)?;
                output::warn(format_args!("Copied {database} to {}", file.display()));
                Ok(())
            }
            Command::Restore { file, database } => {
                let database = database.database()?;
                let kept =
                    quadrille_server::restore(&file, &database, &interrupt::as_stop()?).map_err(Failure::input)?;
                output::warn(format_args!("Restored {} to {database}", file.display()));
                if let Some(kept) = kept {
                    output::warn(format_args!("What was there is kept as {}", kept.display()));
                }
                Ok(())
            }
        }
    }
}

/// What `quadrille` does without a command.
pub fn serve_and_open() -> Outcome {
    serve::Serve::parse_from(["quadrille", "--open"]).run()
}
