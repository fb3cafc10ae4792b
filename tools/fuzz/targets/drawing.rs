//! Fuzzes [`quadrille_fuzz::drawing`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| quadrille_fuzz::drawing(input));
