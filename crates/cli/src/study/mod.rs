//! Commands for records, reviews and puzzles.

mod files;
mod records;

use clap::Subcommand;

use crate::failure::Outcome;
#[allow(unused_imports, reason = "for the commands that draw records")]
pub use files::{only_record, write_atomically};

#[derive(Subcommand)]
pub enum Command {
    /// Read game records in any format, and say whether each game is valid
    Check(records::CheckArgs),
    /// Write game records in another format
    Convert(records::ConvertArgs),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Check(arguments) => arguments.run(),
            Command::Convert(arguments) => arguments.run(),
        }
    }
}
