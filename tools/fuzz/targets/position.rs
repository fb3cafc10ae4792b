//! Fuzzes [`quadrille_fuzz::position`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| quadrille_fuzz::position(input));
