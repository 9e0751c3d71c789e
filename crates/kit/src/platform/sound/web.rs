//! The browser, which has one thread, and lets sound start only once the player has pressed something.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use cpal::traits::StreamTrait;

use super::cpal_stream::{self, News};
use crate::audio::Feed;

const BUFFER_FRAMES: u32 = 1024;
/// Silent buffers that go out before the stream is paused: about a second.
const TRAILING_BUFFERS: u32 = 48;

static SILENT_BUFFERS: AtomicU32 = AtomicU32::new(0);

thread_local! {
    /// The stream, and the feed that it plays.
    static OUTPUT: RefCell<Option<(cpal::Stream, Weak<Feed>)>> = const { RefCell::new(None) };
}

pub(crate) struct Speaker {
    feed: Arc<Feed>,
}

impl Speaker {
    pub fn new(feed: Arc<Feed>) -> Self {
        Self { feed }
    }

    /// Asks the stream to play each time, since the browser refuses until the first press.
    pub fn wake(&self) {
        SILENT_BUFFERS.store(0, Relaxed);
        OUTPUT.with_borrow_mut(|output| {
            let feed = Arc::downgrade(&self.feed);
            if !output.as_ref().is_some_and(|(_, playing)| playing.ptr_eq(&feed)) {
                let stream = cpal_stream::open(&self.feed, cpal::BufferSize::Fixed(BUFFER_FRAMES), hear);
                *output = stream.map(|stream| (stream, feed));
            }
            if output.as_ref().is_none_or(|(stream, _)| stream.play().is_err()) {
                *output = None;
                self.feed.go_unheard();
            }
        });
    }
}

fn hear(news: News) {
    if news == News::Silent && SILENT_BUFFERS.fetch_add(1, Relaxed) == TRAILING_BUFFERS {
        OUTPUT.with(|output| {
            if let Ok(Some((stream, _))) = output.try_borrow().as_deref() {
                // If it cannot pause, it goes on playing silence.
                let _ = stream.pause();
            }
        });
    }
}
