//! Reading records from files, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use clap::Args;
use quadrille_study::{ReadOptions, Reading, Record};

use crate::failure::{Failure, Outcome};
use crate::output;

const NAME_THE_ENCODING: &str = "name the file's encoding with --encoding, such as windows-1250, windows-1251 or gbk";

/// What a file may not say about itself.
#[derive(Args, Default)]
pub struct ReadArgs {
    /// The game of bare move lists, where it is not the standard one
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    /// The files' text encoding, such as windows-1250 or gbk [default: a byte-order mark, the record's own, or UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

impl ReadArgs {
    pub fn options(&self) -> Outcome<ReadOptions> {
        let mut options = ReadOptions::default();
        if let Some(spec) = &self.game {
            options = options.with_game(&quadrille_games::start(spec)?);
        }
        let Some(name) = &self.encoding else { return Ok(options) };
        options.with_encoding(name).ok_or_else(|| Failure::usage(format!("unknown encoding {name:?}")))
    }

    /// The spec that `--game` gives.
    pub fn game(&self) -> Option<&str> {
        self.game.as_deref()
    }

    /// Whether any of the options is there.
    pub fn is_given(&self) -> bool {
        self.game.is_some() || self.encoding.is_some()
    }

    /// The first game of a file, with a note if there are others.
    pub fn only_record(&self, path: &Path) -> Outcome<Record> {
        let mut games = games_in(path, &self.options()?, MisreadBytes::Note);
        let first = games.next().unwrap_or_else(|| Err(format!("{} holds no game", name_of(path))));
        let record = first.map_err(Failure::Input)?.record;
        if games.next().is_some() {
            output::warn(format_args!("note: {} holds more than one game, and the first is used", name_of(path)));
        }
        Ok(record)
    }
}

/// How many games were met, and how many of them were bad.
#[derive(Default)]
pub struct Tally {
    pub all: u64,
    pub bad: u64,
}

impl Tally {
    pub fn count(&mut self, good: bool) {
        self.all += 1;
        self.bad += u64::from(!good);
    }

    pub fn outcome(&self, what: &str) -> Outcome {
        match (self.bad, self.all) {
            (0, _) => Ok(()),
            (_, 1) => Err(Failure::input(format!("the game {what}"))),
            (bad, all) => Err(Failure::input(format!("{bad} of {all} games {what}"))),
        }
    }
}

pub fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// What becomes of a game whose bytes do not fit the encoding.
#[derive(Clone, Copy)]
pub enum MisreadBytes {
    /// Its turns are read all the same.
    Note,
    /// It is refused, so that no damaged name is written.
    Refuse,
}

/// Every game of a file, or the message that says why not. Notes go to standard error.
pub fn games_in(
    path: &Path,
    options: &ReadOptions,
    misread: MisreadBytes,
) -> Box<dyn Iterator<Item = Result<Reading, String>>> {
    let name = name_of(path);
    let input: Box<dyn Read> = match (path != "-").then(|| File::open(path)) {
        None => Box::new(io::stdin()),
        Some(Ok(file)) => Box::new(file),
        Some(Err(error)) => return Box::new(std::iter::once(Err(format!("{name}: {error}")))),
    };
    Box::new(quadrille_study::read(input, options).map(move |reading| {
        let mut reading = reading.map_err(|error| match error.has_misread_bytes {
            true => format!("{name}, {error}; the bytes do not fit the encoding: {NAME_THE_ENCODING}"),
            false => format!("{name}, {error}"),
        })?;
        if let Some(cause) = &reading.misread_bytes {
            let advice = format!("{name}, line {}: {cause}; {NAME_THE_ENCODING}", reading.line);
            match misread {
                MisreadBytes::Note => output::warn(format_args!("note: {advice}")),
                MisreadBytes::Refuse => return Err(advice),
            }
            reading.notes.retain(|note| note != cause);
        }
        warn_of(&name, reading.line, &reading.notes);
        Ok(reading)
    }))
}

pub fn warn_of(name: &str, line: usize, notes: &[quadrille_study::Message]) {
    notes.iter().for_each(|note| output::warn(format_args!("note: {name}, line {line}: {note}")));
}

/// Replaces a file only once all of it is written. After a failure, what was there is untouched.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> Outcome) -> Outcome {
    let refuse = |error: io::Error| Failure::input(format!("cannot write {}: {}", path.display(), error.kind()));
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| Ok(out.flush()?)).map_err(|failure| match failure {
            Failure::Io(error) if error.kind() != io::ErrorKind::BrokenPipe => refuse(error),
            other => other,
        })
    };
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe must not be replaced.
        return fill(&File::options().write(true).open(path).map_err(refuse)?);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().make_in(folder, crate::interrupt::create_draft).map_err(refuse)?;
    if let Some(existing) = existing {
        if existing.permissions().readonly() {
            return Err(refuse(io::ErrorKind::PermissionDenied.into()));
        }
        draft.as_file().set_permissions(existing.permissions()).map_err(refuse)?;
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all().map_err(refuse)?;
    draft.persist(target).map_err(|failure| refuse(failure.error))?;
    Ok(())
}
