//! Fuzzes [`quadrille_fuzz::sgf`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| quadrille_fuzz::sgf(input));
