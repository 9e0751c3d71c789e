//! All that touches the browser. The other half of it is the JavaScript in this package's `web` folder.

pub mod browser;
mod clipboard;
mod glyphs;
mod input;
mod js;
#[path = "../pads.rs"]
mod pads;
mod page;
pub(crate) mod sound;

pub(crate) use clipboard::Clipboard;
pub(crate) use glyphs::SystemFonts;
pub(crate) use page::run;
