//! All that touches the browser. The other half of it is the JavaScript in this package's `web` folder.

#[path = "../gpu/atlas.rs"]
mod atlas;
#[path = "../gpu/batch.rs"]
mod batch;
pub mod browser;
mod clipboard;
mod fetch;
mod glyphs;
mod input;
mod js;
mod mirror;
#[path = "../pads.rs"]
mod pads;
mod page;
mod screen;
#[path = "../gpu/shaders.rs"]
mod shaders;
mod socket;
pub(crate) mod sound;

pub(crate) use clipboard::Clipboard;
pub(crate) use glyphs::SystemFonts;
pub(crate) use page::run;
