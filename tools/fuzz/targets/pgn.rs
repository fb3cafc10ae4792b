//! Fuzzes [`quadrille_fuzz::pgn`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| quadrille_fuzz::pgn(input));
