//! Commands for engines and matches.

mod engine;
mod report;
mod series;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Be an engine on standard input and output
    Engine(Box<engine::Arguments>),
    /// Referee a series between engines and bots
    #[command(after_help = series::PLAYERS)]
    Match(Box<series::Arguments>),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Engine(arguments) => arguments.run(),
            Command::Match(arguments) => arguments.run(),
        }
    }
}
