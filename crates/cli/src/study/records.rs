//! `check` and `convert`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use quadrille_games::{KINDS, Kind};
use quadrille_study::{Ending, Format, ReadOptions, Record};
use serde_json::json;

use super::files::{MisreadBytes, ReadArgs, Tally, games_in, name_of, warn_of, write_atomically};
use crate::failure::Outcome;
use crate::output;

#[derive(Args)]
#[command(after_help = "\
Examples:
  quadrille check games.pgn")]
pub struct CheckArgs {
    /// Record files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
}

impl CheckArgs {
    pub fn run(self) -> Outcome {
        let options = self.reading.options()?;
        let mut out = BufWriter::new(io::stdout().lock());
        let mut tally = Tally::default();
        for path in &self.files {
            for reading in games_in(path, &options, MisreadBytes::Note) {
                match (&reading, self.json) {
                    (Ok(read), true) => writeln!(out, "{}", verdict(&read.record))?,
                    (Ok(read), false) => {
                        writeln!(out, "{}, line {}: {}", name_of(path), read.line, summary(&read.record))?
                    }
                    (Err(error), true) => {
                        writeln!(out, "{}", json!({ "valid": false, "error": error }))?;
                        output::warn(format_args!("error: {error}"));
                    }
                    (Err(error), false) => writeln!(out, "{error}")?,
                }
                tally.count(reading.is_ok());
            }
        }
        out.flush()?;
        tally.outcome("could not be read")
    }
}

fn verdict(record: &Record) -> serde_json::Value {
    let game = record.game();
    let mut verdict = json!({
        "valid": true,
        "game": game.spec(),
        "turns": game.turns(),
        "status": game.status(),
        "winner": record.ending().and_then(|ending| ending.winner),
        "names": record.names(),
    });
    if let Some(steps) = record.unfinished() {
        verdict["unfinished"] = steps.into();
    }
    verdict
}

fn summary(record: &Record) -> String {
    let turns = record.game().turns().len();
    let unfinished = record.unfinished().map_or(String::new(), |steps| format!(" and the steps {steps}"));
    let result = match record.ending() {
        None => "no result".to_owned(),
        Some(Ending { winner: None, .. }) => "drawn".to_owned(),
        Some(Ending { winner: Some(seat), reason }) => {
            let name = &record.names()[seat.index()];
            let who = if name.is_empty() { format!("seat {seat}") } else { format!("{name} (seat {seat})") };
            format!("won by {who}{}", reason.map_or(String::new(), |reason| format!(": {reason}")))
        }
    };
    format!("valid {}, {turns} turn{}{unfinished}, {result}", record.game().spec(), if turns == 1 { "" } else { "s" })
}

#[derive(Args)]
#[command(after_help = "\
If any game cannot be converted, OUT is left as it was, unless --skip-bad is given.

Examples:
  quadrille convert games.txt --to pgn -o games.pgn")]
pub struct ConvertArgs {
    /// Record files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "FORMAT", help = formats())]
    to: Format,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write OUT with the good games even if there are bad ones
    #[arg(long)]
    skip_bad: bool,
    #[command(flatten)]
    reading: ReadArgs,
}

fn formats() -> String {
    let exports = KINDS.iter().filter_map(Kind::notation).flat_map(|notation| notation.exports());
    let foreign: String = exports.map(|export| format!(", {} ({})", export.name, export.holds)).collect();
    format!("pgn{foreign} or json (one game a line)")
}

impl ConvertArgs {
    pub fn run(self) -> Outcome {
        let options = self.reading.options()?;
        let mut tally = Tally::default();
        match self.output.as_deref().filter(|&path| path != "-") {
            None => {
                let mut out = BufWriter::new(io::stdout().lock());
                self.convert(&options, &mut out, &mut tally)?;
                out.flush()?;
            }
            Some(path) => write_atomically(path, |out| {
                self.convert(&options, out, &mut tally)?;
                if self.skip_bad && tally.bad < tally.all {
                    return Ok(());
                }
                let hint = if tally.bad < tally.all { "; --skip-bad writes the others" } else { "" };
                tally.outcome(&format!("could not be converted, so {} was not written{hint}", path.display()))
            })?,
        }
        tally.outcome("could not be converted")
    }

    fn convert(&self, options: &ReadOptions, out: &mut dyn Write, tally: &mut Tally) -> Outcome {
        for path in &self.files {
            let name = name_of(path);
            for reading in games_in(path, options, MisreadBytes::Refuse) {
                let text = reading.and_then(|reading| {
                    let written = reading.record.write(self.to);
                    let written = written.map_err(|error| format!("{name}, line {}: {error}", reading.line))?;
                    warn_of(&name, reading.line, &written.notes);
                    Ok(written.text)
                });
                tally.count(text.is_ok());
                match text {
                    Ok(text) => out.write_all(text.as_bytes())?,
                    Err(error) => output::warn(format_args!("error: {error}")),
                }
            }
        }
        Ok(())
    }
}
