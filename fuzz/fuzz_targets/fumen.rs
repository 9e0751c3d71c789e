//! Any text gets a fault in every language, or pages that are written and read back as they were.
#![no_main]

use blockfall_formats::fumen::{decode, encode};
use blockfall_formats::words::Language;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match decode(&String::from_utf8_lossy(bytes)) {
        Err(fault) => assert!(!fault.text(Language::ALL[bytes.len() % 3]).contains(char::is_control)),
        Ok(pages) => match encode(&pages) {
            // A comment may have been stored with fewer escapes than we write.
            Err(fault) => assert!(["fumen-long-comment", "fumen-too-big"].contains(&fault.id())),
            Ok(code) => {
                let mut again = decode(&code).expect("what is written can be read");
                again.iter_mut().zip(&pages).for_each(|(again, page)| again.flags.quiz = page.flags.quiz);
                assert_eq!(again, pages);
            }
        },
    }
});
