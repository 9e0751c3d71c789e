//! `blocks.xml`, in any encoding.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| blockfall_fuzz::check_piece_file(bytes));
