//! The builds of `quadrille-wasm`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::tools::{Result, cargo, output, target_folder};

pub const TARGET: &str = "wasm32-unknown-unknown";

pub struct Module {
    pub name: &'static str,
    /// For `cargo rustc`.
    arguments: &'static [&'static str],
}

pub const RULES: Module =
    Module { name: "rules.wasm", arguments: &["--features", "rules-only", "--config", "crates/wasm/small.toml", "--"] };
pub const ENGINE: Module =
    Module { name: "engine.wasm", arguments: &["--", "-Copt-level=3", "-Clink-arg=-zstack-size=8388608"] };

impl Module {
    /// Gives a file that the next build of either module replaces.
    pub fn compile(&self, rustc: Option<&Path>) -> Result<PathBuf> {
        let rustc = checked_rustc(rustc)?;
        // A folder of its own, since another compiler would otherwise undo the native build.
        let folder = target_folder()?.join("offline");
        let mut build = cargo();
        build.args(["rustc", "--package", "quadrille-wasm", "--profile", "wasm", "--target", TARGET]);
        build.arg("--target-dir").arg(&folder).args(self.arguments);
        build.args(["-Cstrip=symbols", "-Clink-arg=--compress-relocations"]);
        output(build.env("RUSTC", rustc).env("CARGO_ENCODED_RUSTFLAGS", "-C\x1ftarget-feature=+simd128"))?;
        Ok(folder.join(TARGET).join("wasm/quadrille_wasm.wasm"))
    }
}

fn checked_rustc(chosen: Option<&Path>) -> Result<PathBuf> {
    let rustc = chosen.map(PathBuf::from).or(env::var_os("RUSTC").map(PathBuf::from)).unwrap_or("rustc".into());
    // Cargo runs it from other folders.
    let rustc = if rustc.components().count() > 1 { std::path::absolute(rustc)? } else { rustc };
    let libraries = output(Command::new(&rustc).args(["--print", "target-libdir", "--target", TARGET]))?;
    if Path::new(libraries.trim()).is_dir() {
        return Ok(rustc);
    }
    Err(format!(
        "{} cannot build for WebAssembly. Run\n  rustup target add {TARGET}\nor, without rustup,\n  \
         micromamba create -p ~/wasm-rust -c conda-forge rust=1.96 rust-std-{TARGET}\n  \
         export QUADRILLE_WASM_RUSTC=~/wasm-rust/bin/rustc",
        rustc.display()
    )
    .into())
}
