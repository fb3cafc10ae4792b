//! Fuzzes [`quadrille_fuzz::commands`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| quadrille_fuzz::commands(input));
