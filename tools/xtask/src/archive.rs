//! A release archive. `tar` packs it: every system that Quadrille runs on has one, and Windows' writes zip.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::licences;
use crate::module::ENGINE;
use crate::tools::{
    Files, Result, about, cargo, output, read, read_tree, sha256_hex, target_folder, within, workspace, write_tree,
};

const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "quadrille.bash"),
    ("elvish", "quadrille.elv"),
    ("fish", "quadrille.fish"),
    ("powershell", "_quadrille.ps1"),
    ("zsh", "_quadrille"),
];

pub fn build(out: Option<PathBuf>, target: Option<String>, rustc: Option<PathBuf>) -> Result<PathBuf> {
    let target_folder = target_folder()?;
    let mut build = cargo();
    build.env("QUADRILLE_ENGINE_WASM", ENGINE.compile(rustc.as_deref())?);
    build.args(["build", "--profile", "archive", "--locked", "--package", "quadrille"]);
    output(build.args(target.iter().flat_map(|target| ["--target", target])))?;
    let binary_name = format!("quadrille{EXE_SUFFIX}");
    let binary = target_folder.join(target.as_deref().unwrap_or_default()).join("archive").join(&binary_name);
    let target = match target {
        Some(target) => target,
        None => output(Command::new("rustc").args(["--print", "host-tuple"]))?.trim().to_owned(),
    };

    let name = format!("quadrille-{}-{target}", env!("CARGO_PKG_VERSION"));
    let staging = target_folder.join("staging");
    if staging.exists() {
        about(&staging, fs::remove_dir_all(&staging))?;
    }
    let folder = staging.join(&name);
    write_tree(&folder, &companions(&binary, &target)?)?;
    about(&binary, fs::copy(&binary, folder.join(binary_name)))?;
    output(Command::new(&binary).arg("manual").arg(folder.join("man")))?;

    let out = std::path::absolute(out.unwrap_or(target_folder.join("dist")))?;
    about(&out, fs::create_dir_all(&out))?;
    let file_name = format!("{name}.{}", if cfg!(windows) { "zip" } else { "tar.gz" });
    let archive = out.join(&file_name);
    // Git for Windows brings a tar of its own, which writes no zip.
    let tar = env::var_os("SystemRoot").map_or("tar".into(), |system| Path::new(&system).join("System32/tar.exe"));
    output(Command::new(tar).current_dir(&staging).env("COPYFILE_DISABLE", "1").arg("-acf").arg(&archive).arg(&name))?;
    let checksum = format!("{}  {file_name}\n", sha256_hex(&read(&archive)?));
    write_tree(&out, &Files::from([(format!("{file_name}.sha256"), checksum.into())]))?;
    Ok(archive)
}

fn companions(binary: &Path, target: &str) -> Result<Files> {
    let mut files = within("docs", read_tree(&workspace().join("docs"))?);
    for name in ["README.md", "LICENSE"] {
        files.insert(name.into(), read(&workspace().join(name))?);
    }
    files.insert("THIRD-PARTY-LICENCES.txt".into(), licences::text("quadrille", target)?.into());
    for (shell, name) in COMPLETIONS {
        files.insert(format!("completions/{name}"), output(Command::new(binary).args(["completions", shell]))?.into());
    }
    Ok(files)
}
