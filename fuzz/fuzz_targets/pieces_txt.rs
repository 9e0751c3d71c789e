//! `blocks.txt`. The first line keeps the input from being taken for XML.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| blockfall_fuzz::check_piece_file(&[b"block \"", bytes].concat()));
