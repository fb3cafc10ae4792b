//! Fuzzes [`quadrille_fuzz::typed`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| quadrille_fuzz::typed(input));
