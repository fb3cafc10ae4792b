//! Fuzzes [`quadrille_fuzz::settings`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| quadrille_fuzz::settings(input));
