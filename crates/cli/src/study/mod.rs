//! Commands for records, reviews and puzzles.

mod explore;
mod files;
mod puzzles;
mod records;
mod review;

use clap::Subcommand;

use crate::failure::Outcome;
pub use files::{ReadArgs, write_atomically};

#[derive(Subcommand)]
pub enum Command {
    /// Read game records in any format, and say whether each game is valid
    Check(records::CheckArgs),
    /// Write game records in another format
    Convert(records::ConvertArgs),
    /// Say what was played in a position of many games, and how it scored
    Explore(explore::ExploreArgs),
    /// Find a game's mistakes, and say what was wrong with each
    Review(review::ReviewArgs),
    /// Make proved puzzles
    Puzzles(puzzles::PuzzlesArgs),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Check(arguments) => arguments.run(),
            Command::Convert(arguments) => arguments.run(),
            Command::Explore(arguments) => arguments.run(),
            Command::Review(arguments) => arguments.run(),
            Command::Puzzles(arguments) => arguments.run(),
        }
    }
}
