//! Commands that run and look after the server.

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Outcome {
        match self {}
    }
}

/// What `quadrille` does without a command.
pub fn serve_and_open() -> Outcome {
    Err(crate::failure::Failure::usage("name a command; see --help"))
}
