//! All that touches the operating system.

mod clipboard;
mod clock;
mod cpu;
mod gamepad;
mod gpu;
mod keys;
#[cfg(target_os = "linux")]
mod linux;
mod screen;
pub(crate) mod sound;
mod system_fonts;
mod translate;
mod window;

pub(crate) use clipboard::Clipboard;
pub(crate) use system_fonts::SystemFonts;
pub(crate) use window::run;
