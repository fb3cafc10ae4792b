//! Files that are whole or absent, whenever the program is ended.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Replaces a file in one step.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let part = path.with_added_extension("part");
    let write = || File::create(&part)?.write_all(bytes).and_then(|()| fs::rename(&part, path));
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a value, and a checksum after it.
pub fn save(path: &Path, value: &impl Serialize) -> Result<()> {
    let mut bytes = postcard::to_allocvec(value)?;
    bytes.extend(checksum(&bytes));
    replace(path, &bytes)
}

pub fn load<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let load = || -> Result<T> {
        let bytes = fs::read(path)?;
        let (body, _) =
            bytes.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum).context("it is damaged")?;
        postcard::from_bytes(body).ok().context("another version of the trainer wrote it")
    };
    load().with_context(|| format!("cannot read {}", path.display()))
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|word| u64::from_le_bytes(*word)).chain(rest.iter().map(|&byte| byte.into()));
    words.fold(1_u64, |sum, word| (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)).to_le_bytes()
}
