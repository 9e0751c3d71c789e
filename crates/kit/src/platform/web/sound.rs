//! Sound, which the page fetches a little ahead of time for as long as there is any.

use std::cell::RefCell;
use std::sync::Arc;

use super::js;
use crate::audio::Feed;

/// About 11 ms.
const BLOCKS_AT_A_TIME: usize = 8;

thread_local! {
    static PLAYING: RefCell<Option<Arc<Feed>>> = const { RefCell::new(None) };
}

pub(crate) struct Speaker {
    feed: Arc<Feed>,
}

impl Speaker {
    pub fn new(feed: Arc<Feed>) -> Self {
        Self { feed }
    }

    pub fn wake(&self) {
        PLAYING.set(Some(Arc::clone(&self.feed)));
        // A browser lets sound start only once the player has pressed something.
        if !js::wake_sound() {
            self.feed.go_unheard();
        }
    }
}

/// Hands the page the next samples, left and right in turn, unless there is only silence to come.
pub(super) fn mix() {
    let Some(feed) = PLAYING.with_borrow(Clone::clone).filter(|feed| feed.is_sounding()) else { return };
    let samples = std::iter::repeat_with(|| feed.next_block()).take(BLOCKS_AT_A_TIME).flatten().flatten();
    js::call("play", "", &samples.flat_map(f32::to_le_bytes).collect::<Vec<_>>());
}
