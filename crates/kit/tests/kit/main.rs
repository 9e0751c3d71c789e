//! The kit, through its public interface.

mod audio;
#[cfg(feature = "music-files")]
mod music_files;
