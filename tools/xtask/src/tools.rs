//! Programs and files, with errors that name them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use sha2::{Digest, Sha256};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Contents by path, with `/` between its parts.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in tools/")
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(workspace());
    cargo
}

pub fn target_folder() -> Result<PathBuf> {
    let metadata = output(cargo().args(["metadata", "--no-deps", "--format-version", "1"]))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().ok_or("cargo names no target folder")?.into())
}

/// Runs a program to its end, and gives its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output().map_err(|error| format!("cannot run {program}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{program} failed ({})", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

pub fn about<T>(path: &Path, outcome: std::io::Result<T>) -> Result<T> {
    outcome.map_err(|error| format!("{}: {error}", path.display()).into())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    about(path, fs::read(path))
}

/// Every file under a folder, but for hidden ones.
pub fn read_tree(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in about(folder, fs::read_dir(folder))? {
        let entry = about(folder, entry)?;
        let (name, path) = (entry.file_name().display().to_string(), entry.path());
        if name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            files.extend(within(&name, read_tree(&path)?));
        } else {
            files.insert(name, read(&path)?);
        }
    }
    Ok(files)
}

pub fn within(folder: &str, files: Files) -> Files {
    files.into_iter().map(|(name, content)| (format!("{folder}/{name}"), content)).collect()
}

pub fn write_tree(folder: &Path, files: &Files) -> Result<()> {
    for (name, content) in files {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        about(parent, fs::create_dir_all(parent))?;
        about(&path, fs::write(&path, content))?;
    }
    Ok(())
}

pub fn sha256_hex(content: &[u8]) -> String {
    Sha256::digest(content).iter().map(|byte| format!("{byte:02x}")).collect()
}
