//! Shell completions and manual pages, made from the commands' own definitions.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Subcommand;
use clap_complete::Shell;

use crate::failure::{Failure, Outcome};

#[derive(Subcommand)]
pub enum Command {
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  quadrille completions fish > ~/.config/fish/completions/quadrille.fish")]
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
    /// Write the manual pages, one for each command
    #[command(after_help = "Example:\n  quadrille manual ~/.local/share/man/man1")]
    Manual {
        /// The folder to write them to
        folder: PathBuf,
    },
}

impl Command {
    pub fn run(self, mut commands: clap::Command) -> Outcome {
        match self {
            Command::Completions { shell } => {
                // Given standard output itself, the generator would panic at a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut commands, "quadrille", &mut script);
                Ok(io::stdout().write_all(&script)?)
            }
            Command::Manual { folder } => fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(commands, &folder))
                .map_err(|error| Failure::input(format_args!("cannot write to {}: {error}", folder.display()))),
        }
    }
}
