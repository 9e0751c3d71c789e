//! The kit, through its public interface.

mod audio;
mod collision;
mod gamepads;
mod messages;
#[cfg(feature = "music-files")]
mod music_files;
mod sprites;
mod drawing;
mod menus;
mod scenes;
