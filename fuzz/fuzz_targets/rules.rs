//! Any bytes get located faults in every language, or rules that are written, read back and played.
#![no_main]

use blockfall_engine::{Action, Button, Game, Setup};
use blockfall_formats::rules;
use blockfall_formats::words::Language;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match rules::read(bytes) {
        Err(faults) => {
            let text = faults[0].text(Language::ALL[bytes.len() % 3]);
            assert!(faults.iter().all(|fault| fault.place().is_some()) && !text.contains(char::is_control));
        }
        Ok(read) => {
            assert_eq!(rules::read(rules::write(&read).as_bytes()).as_ref(), Ok(&read));
            let Ok(mut game) = Game::new(&Setup::new(read.clone(), rules::default_set(&read))) else { return };
            for (step, &byte) in (0..200).zip(bytes) {
                let action = if byte & 8 == 0 { Action::Press } else { Action::Release };
                game.input(step * 40_000, action(Button::ALL[usize::from(byte) % Button::ALL.len()]));
            }
        }
    }
});
