//! `cargo xtask`: builds what is published besides the crates.

mod app;
mod archive;
mod licences;
mod module;
mod tools;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};

/// Build Quadrille's offline app and release archives
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Build the offline app: a folder for any static host
    App {
        /// The folder to write [default: target/app]
        #[arg(long, short)]
        out: Option<PathBuf>,
        #[command(flatten)]
        wasm: Wasm,
    },
    /// Build a release archive: the binary with the browser's engine in it, completions, manual pages, docs and licences
    Archive {
        /// The folder to write it to [default: target/dist]
        #[arg(long, short)]
        out: Option<PathBuf>,
        /// A target whose programs run on this machine, such as x86_64-unknown-linux-musl [default: rustc's own]
        #[arg(long)]
        target: Option<String>,
        #[command(flatten)]
        wasm: Wasm,
    },
    /// Write THIRD-PARTY-LICENCES.txt beside pyproject.toml, so that the next Python wheel includes it
    WheelLicences {
        /// The wheel's target, such as x86_64-unknown-linux-gnu
        #[arg(long)]
        target: String,
    },
}

#[derive(Args)]
struct Wasm {
    /// A rustc that has the wasm32-unknown-unknown target, if the usual one has not
    #[arg(long, env = "QUADRILLE_WASM_RUSTC")]
    rustc: Option<PathBuf>,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::App { out, wasm } => app::build(out, wasm.rustc),
        Task::Archive { out, target, wasm } => archive::build(out, target, wasm.rustc),
        Task::WheelLicences { target } => licences::write_for_wheel(&target),
    };
    match outcome {
        Ok(path) => println!("{}", path.display()),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
