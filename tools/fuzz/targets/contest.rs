//! Fuzzes [`quadrille_fuzz::contest`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| quadrille_fuzz::contest(input));
