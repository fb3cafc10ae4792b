//! What a long call tells the page before it has an answer.

#![allow(unsafe_code, reason = "naming imports is unsafe in Rust 2024")]

use serde::Serialize;

#[cfg(target_arch = "wasm32")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn told(text: *const u8, length: usize);
}

#[cfg(not(target_arch = "wasm32"))]
fn told(_text: *const u8, _length: usize) {}

pub fn tell(news: impl Serialize) {
    let text = serde_json::to_vec(&news).expect("news is plain data");
    told(text.as_ptr(), text.len());
}
