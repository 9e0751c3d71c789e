//! What plays in the background.

#[cfg(all(feature = "music-files", not(target_family = "wasm")))]
use super::files::{Playlist, Stream};
use super::player::Player;
use super::{Block, Sound};

/// Music that plays round and round: a [`Sound`] or, with the `music-files` feature, a list of files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Music {
    /// Heard when there are no files, or none that plays.
    pub(super) tune: Sound,
    #[cfg(all(feature = "music-files", not(target_family = "wasm")))]
    pub(super) files: Option<Playlist>,
}

impl From<Sound> for Music {
    fn from(tune: Sound) -> Self {
        Self {
            tune,
            #[cfg(all(feature = "music-files", not(target_family = "wasm")))]
            files: None,
        }
    }
}

impl From<&Sound> for Music {
    fn from(tune: &Sound) -> Self {
        tune.clone().into()
    }
}

/// Music while it plays.
pub(super) struct Track {
    tune: Player,
    #[cfg(all(feature = "music-files", not(target_family = "wasm")))]
    files: Option<Stream>,
}

impl Track {
    /// There is no track of the empty music.
    pub fn start(music: Music) -> Option<Self> {
        (music != Music::default()).then(|| Self {
            tune: Player::looping(music.tune),
            #[cfg(all(feature = "music-files", not(target_family = "wasm")))]
            files: music.files.map(Stream::start),
        })
    }

    /// Waits until the next block has been read from the disk, as only a recorder has the time to.
    pub fn wait(&mut self) {
        #[cfg(all(feature = "music-files", not(target_family = "wasm")))]
        if let Some(files) = &mut self.files {
            files.wait();
        }
    }

    /// Adds its next block, and says whether there is more.
    pub fn add_to(&mut self, block: &mut Block) -> bool {
        #[cfg(all(feature = "music-files", not(target_family = "wasm")))]
        if self.files.as_mut().is_some_and(|files| files.add_to(block)) {
            return true;
        }
        self.tune.add_to(block)
    }
}
