//! The module's edge. The page writes `PATH\nJSON` into one buffer and reads `STATUS TYPE\nBODY`
//! back from it (web/host/offline/module.js), so no pointer is ever followed here.

#![allow(unsafe_code, reason = "naming imports and exports is unsafe in Rust 2024")]

use std::cell::RefCell;
use std::time::Duration;

use quadrille_api::ErrorBody;
use quadrille_games::Computer;

use crate::calls;
use crate::json::json;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static COMPUTER: RefCell<Computer> = RefCell::default();
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn now_ms() -> f64;
    /// Is told why the module is about to trap.
    safe fn panicked(text: *const u8, length: usize);
}

/// Makes room for a request, and says where.
#[unsafe(no_mangle)]
extern "C" fn request(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = vec![0; length];
        buffer.as_mut_ptr()
    })
}

/// Answers the request, and gives the answer's length.
#[unsafe(no_mangle)]
extern "C" fn call(seed: u32) -> usize {
    quadrille_search::set_clock(|| Duration::from_micros((now_ms() * 1_000.0) as u64));
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        panicked(text.as_ptr(), text.len());
    }));
    let request = BUFFER.take();
    let request = String::from_utf8_lossy(&request);
    let (path, body) = request.split_once('\n').unwrap_or((&request, "{}"));
    let answer = COMPUTER.with_borrow_mut(|computer| calls::answer(path, body, computer, seed.into()));
    let status = answer.as_ref().map_or_else(|error| error.status(), |_| 200);
    let file = answer.or_else(|error| json(ErrorBody { error })).expect("an error is plain data");
    BUFFER.set([format!("{status} {}\n", file.content_type).into_bytes(), file.bytes].concat());
    BUFFER.with_borrow(Vec::len)
}

/// Where the answer is.
#[unsafe(no_mangle)]
extern "C" fn answer() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}
