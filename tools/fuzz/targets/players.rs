//! Fuzzes [`quadrille_fuzz::players`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| quadrille_fuzz::players(input));
