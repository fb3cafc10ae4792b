//! The token of a bot's place. It is stored before it is used, so that the same command gets the same place again.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use quadrille_api::{Key, hex};

use crate::output::warn;

const FOLDER: &str = "bots";
const BYTES: usize = 20;
const KEPT_FOR: Duration = Duration::from_secs(90 * 24 * 3600);

pub struct Token {
    pub text: String,
    /// Locked, so that a second bot of the same kind gets a place of its own.
    _file: Option<File>,
}

impl Token {
    /// `place` names the server, the game or room, and the bot.
    pub fn of(place: &str) -> Token {
        stored(place).unwrap_or_else(|error| {
            warn(format_args!("warning: once stopped, the bot cannot get its place back: {error}"));
            Token { text: new_text(), _file: None }
        })
    }
}

fn new_text() -> String {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system has a random source");
    hex(&bytes)
}

fn stored(place: &str) -> io::Result<Token> {
    let mut file = claim_file(FOLDER, place)?;
    let mut text = String::new();
    if file.read_to_string(&mut text)? != 2 * BYTES {
        text = new_text();
        io::Seek::rewind(&mut file)?;
        file.set_len(0)?;
        file.write_all(text.as_bytes())?;
        file.sync_data()?;
    }
    file.set_modified(SystemTime::now())?;
    for other in fs::read_dir(data_folder(FOLDER)?)?.flatten() {
        let _ = discard_if_old(&other.path());
    }
    Ok(Token { text, _file: Some(file) })
}

fn data_folder(name: &str) -> io::Result<PathBuf> {
    let folder = crate::serving::data_folder().ok_or_else(|| io::Error::other("there is no home folder"))?.join(name);
    fs::create_dir_all(&folder).map(|()| folder)
}

/// Locks the first of a place's files that no running bot has. Only this user can read it.
pub fn claim_file(folder: &str, place: &str) -> io::Result<File> {
    let (folder, name) = (data_folder(folder)?, Key::of(place).into_hex());
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut number = 0;
    loop {
        number += 1;
        let file = options.read(true).write(true).create(true).open(folder.join(format!("{name}-{number}")))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {}
            locked => return Ok(locked.map(|()| file)?),
        }
    }
}

fn discard_if_old(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.modified()?.elapsed().is_ok_and(|age| age > KEPT_FOR) {
        File::open(path)?.try_lock()?;
        fs::remove_file(path)?;
    }
    Ok(())
}
