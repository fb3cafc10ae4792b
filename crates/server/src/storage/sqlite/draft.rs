//! A copy of a database that gets its name only once it is complete.

use std::fs::File;
use std::path::Path;

use rusqlite::Connection;
use tempfile::TempPath;

use super::files;
use crate::storage::{StorageError, StorageResult};

/// A finished copy under a temporary name. Dropping it deletes it.
pub fn draft_beside(path: &Path, copy: impl FnOnce(&Path) -> StorageResult<()>) -> StorageResult<TempPath> {
    let path = std::path::absolute(path)?;
    let draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?.into_temp_path();
    copy(&draft)?;
    let copy = Connection::open(&draft)?;
    if copy.table_exists(None, "stamp")? {
        files::stamp_anew(&copy)?;
    }
    File::options().write(true).open(&draft)?.sync_all()?;
    Ok(draft)
}

pub fn keep(draft: TempPath, path: &Path) -> StorageResult<()> {
    Ok(draft.persist_noclobber(path).map_err(|failure| failure.error)?)
}

pub fn vacuum_into(source: &Connection, output: &Path) -> StorageResult<()> {
    let output = output.to_str().ok_or_else(|| StorageError::Failed("the folder's name is not UTF-8".to_owned()))?;
    source.execute("VACUUM INTO ?1", [output])?;
    Ok(())
}
