//! How a command fails, and the exit code that follows.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use quadrille_games::SpecError;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Input that was read and found wrong, or work that could not be done.
    #[error("{0}")]
    Input(String),
    /// A wrong call.
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Failure {
    pub fn input(message: impl Display) -> Failure {
        Failure::Input(message.to_string())
    }

    pub fn usage(message: impl Display) -> Failure {
        Failure::Usage(message.to_string())
    }

    /// Tells the user, unless the reader of our output has simply gone.
    pub fn report(&self) -> ExitCode {
        if matches!(self, Failure::Io(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        crate::output::warn(format_args!("error: {self}"));
        ExitCode::from(if matches!(self, Failure::Usage(_)) { 2 } else { 1 })
    }
}

impl From<SpecError> for Failure {
    fn from(error: SpecError) -> Failure {
        Failure::usage(error)
    }
}
