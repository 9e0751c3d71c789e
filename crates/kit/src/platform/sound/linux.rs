//! Linux: PulseAudio (which PipeWire also speaks), else ALSA. Both are loaded at run time, so neither is needed.

use std::env::var_os;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::thread::{Device, Lost};
use super::{alsa, pulse};
use crate::audio::{BLOCK, Feed, SAMPLE_RATE};

/// What is written at once: 8 ms, as interleaved stereo.
pub(super) type Chunk = [i16; BLOCK * 6 * 2];
pub(super) const CHUNK_FRAMES: usize = size_of::<Chunk>() / 4;
/// How much is kept ahead of the loudspeaker: enough to ride out a busy moment, too little to be felt.
pub(super) const CHUNKS_AHEAD: usize = 4;
pub(super) const MICROSECONDS_AHEAD: u32 = (CHUNKS_AHEAD * CHUNK_FRAMES * 1_000_000 / SAMPLE_RATE as usize) as u32;
/// A server that is restarting must find its sound card free, so ALSA waits for this many tries.
const PATIENCE: u32 = 5;

#[derive(Default)]
pub(super) struct Devices {
    tries_left_for_server: u32,
}

impl Devices {
    pub fn open(&mut self, _: &Arc<Feed>) -> Option<Box<dyn Device>> {
        if !may_have_sound() {
            return None;
        }
        if let Some(stream) = pulse::Stream::open() {
            self.tries_left_for_server = PATIENCE;
            return Some(Box::new(stream));
        }
        if self.tries_left_for_server > 0 {
            self.tries_left_for_server -= 1;
            return None;
        }
        Some(Box::new(alsa::Pcm::open()?))
    }
}

/// Writes chunks until the feed falls silent.
pub(super) fn pour(feed: &Feed, mut write: impl FnMut(&Chunk) -> Result<(), Lost>) -> Result<(), Lost> {
    let mut chunk: Chunk = [0; CHUNK_FRAMES * 2];
    while feed.is_sounding() {
        for samples in chunk.chunks_exact_mut(BLOCK * 2) {
            for (sample, value) in samples.iter_mut().zip(feed.next_block().as_flattened()) {
                *sample = (value * f32::from(i16::MAX)) as i16;
            }
        }
        write(&chunk)?;
    }
    Ok(())
}

/// Whether there is any sign of a card, a server or a set-up for one. The libraries take over 2 MiB, and cannot be
/// unloaded, so a machine without sound is spared them.
fn may_have_sound() -> bool {
    let exists_in = |variable, name| var_os(variable).is_some_and(|folder| PathBuf::from(folder).join(name).exists());
    let names_server = |text: String| text.lines().any(|line| line.trim_start().starts_with("default-server"));
    let variables = ["PULSE_SERVER", "PULSE_RUNTIME_PATH", "PULSE_CLIENTCONFIG", "ALSA_CONFIG_PATH", "SSH_CONNECTION"];
    variables.iter().any(|variable| var_os(variable).is_some())
        || ["/dev/snd", "/run/pulse/native", "/etc/asound.conf"].iter().any(|path| Path::new(path).exists())
        || ["pulse/native", "pipewire-0"].iter().any(|name| exists_in("XDG_RUNTIME_DIR", name))
        || [".asoundrc", ".config/pulse", ".config/alsa"].iter().any(|name| exists_in("HOME", name))
        || std::fs::read_to_string("/etc/pulse/client.conf").is_ok_and(names_server)
}
