//! Text on the clipboard.

pub enum Clipboard {
    /// Opened on first use, and kept open: on X11 the text goes when its owner does.
    System(Option<arboard::Clipboard>),
    /// The harness leaves the real one alone.
    Private(Option<String>),
}

impl Clipboard {
    pub fn write(&mut self, text: &str) -> bool {
        match self {
            Self::System(slot) => opened(slot).is_some_and(|clipboard| clipboard.set_text(text).is_ok()),
            Self::Private(held) => {
                *held = Some(text.to_owned());
                true
            }
        }
    }

    pub fn read(&mut self) -> Option<String> {
        match self {
            Self::System(slot) => opened(slot)?.get_text().ok(),
            Self::Private(held) => held.clone(),
        }
    }
}

fn opened(slot: &mut Option<arboard::Clipboard>) -> Option<&mut arboard::Clipboard> {
    if slot.is_none() {
        *slot = arboard::Clipboard::new().ok();
    }
    slot.as_mut()
}
