//! Takes in the WebAssembly engine that `QUADRILLE_ENGINE_WASM` names. Without it, the binary carries none.

use std::path::PathBuf;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-env-changed=QUADRILLE_ENGINE_WASM");
    let engine = env::var_os("QUADRILLE_ENGINE_WASM").map(PathBuf::from).map(|path| {
        println!("cargo::rerun-if-changed={}", path.display());
        fs::read(&path).unwrap_or_else(|error| panic!("QUADRILLE_ENGINE_WASM: {}: {error}", path.display()))
    });
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("engine.wasm"), engine.unwrap_or_default()).expect("cargo's own folder can be written");
}
