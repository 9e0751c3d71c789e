//! Windows and macOS, where the system calls back for sound while the thread waits.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use cpal::traits::StreamTrait;

use super::cpal_stream::{self, News};
use super::thread::{Device, Lost};
use crate::audio::Feed;

/// Silent buffers that go out before the stream is paused, which push the last sound through the system.
const TRAILING_BUFFERS: u32 = 20;

#[derive(Default)]
pub(super) struct Devices {}

impl Devices {
    pub fn open(&mut self, feed: &Arc<Feed>) -> Option<Box<dyn Device>> {
        let (sender, news) = channel();
        let stream = cpal_stream::open(feed, cpal::BufferSize::Default, move |item| {
            let _ = sender.send(item);
        })?;
        Some(Box::new(Output { stream, news }))
    }
}

struct Output {
    stream: cpal::Stream,
    news: Receiver<News>,
}

impl Device for Output {
    fn play(&mut self, feed: &Arc<Feed>) -> Result<(), Lost> {
        self.stream.play().map_err(|_| Lost)?;
        let mut silent_buffers = 0;
        while silent_buffers < TRAILING_BUFFERS || feed.is_sounding() {
            match self.news.recv() {
                Ok(News::Silent) => silent_buffers += 1,
                Ok(News::Lost) | Err(_) => return Err(Lost),
            }
        }
        self.stream.pause().map_err(|_| Lost)
    }
}
