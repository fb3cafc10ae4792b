//! Commands that make pictures and sheets.

mod render;
mod sheet;

use std::path::Path;

use clap::{Args, Subcommand};
use quadrille_games::KINDS;
use quadrille_print::{Language, PrintError};
use quadrille_study::Record;

use crate::arguments::play_after;
use crate::failure::{Failure, Outcome};
use crate::help::sample_specs;
use crate::study::{ReadArgs, write_atomically};

#[derive(Subcommand)]
pub enum Command {
    /// Draw a position as SVG or PNG, or a game as an animated GIF
    #[command(after_help = "Examples:
  quadrille render final.pgn -o final.gif")]
    Render(render::Render),
    /// Make a PDF of blank boards, of puzzles or of a played game
    #[command(after_help = "Examples:
  quadrille sheet final.pgn -o final.pdf")]
    Sheet(sheet::Sheet),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Render(command) => command.run(),
            Command::Sheet(command) => command.run(),
        }
    }
}

/// A game, by its spec or from a record.
#[derive(Args)]
struct Subject {
    #[arg(value_name = "GAME|FILE")]
    #[arg(help = format!("A game spec, such as {}, or a file with a record (- for standard input)", sample_specs()))]
    subject: String,
    /// Turns to play first, separated by spaces
    #[arg(long, value_name = "TURNS")]
    after: Option<String>,
    #[command(flatten)]
    reading: ReadArgs,
}

impl Subject {
    /// A game's name wins over a file of that name, which `./` reaches.
    fn is_file(&self) -> bool {
        let name = self.subject.split(':').next().unwrap_or_default().trim();
        let is_game = KINDS.iter().any(|kind| kind.name().eq_ignore_ascii_case(name));
        !is_game && (self.subject == "-" || name.contains(['.', '/', '\\']) || Path::new(&self.subject).exists())
    }

    fn record(&self) -> Outcome<Record> {
        match (self.is_file(), &self.after, self.reading.is_given()) {
            (true, Some(_), _) => Err(Failure::usage("--after goes with a game spec, not with a file")),
            (true, None, _) => self.reading.only_record(Path::new(&self.subject)),
            (false, _, true) => Err(Failure::usage("--game and --encoding go with a file, not with a game spec")),
            (false, after, false) => {
                let game = quadrille_games::start(&self.subject)?;
                Ok(Record::new(&play_after(game, after.as_deref().unwrap_or_default())?))
            }
        }
    }
}

fn save(path: &Path, bytes: &[u8]) -> Outcome {
    write_atomically(path, |file| Ok(file.write_all(bytes)?))
}

fn language_codes() -> String {
    Vec::from_iter(Language::all().map(Language::code)).join(", ")
}

/// A file name's extension, in small letters.
fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

impl From<PrintError> for Failure {
    fn from(error: PrintError) -> Failure {
        if matches!(error, PrintError::Turn(..)) { Failure::input(error) } else { Failure::usage(error) }
    }
}
