//! The usual case on Linux: the user's own PulseAudio or PipeWire, spoken to over its socket.
//!
//! That spares the megabytes of `libpulse` and its thread, and tells of dropouts.

use std::env::var_os;
use std::ffi::CString;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply, MAX_VERSION, Prop, Props, ProtocolError};

use super::linux::{CHUNKS_AHEAD, Chunk, next_chunk, program_name};
use super::thread::{Device, Lost};
use crate::audio::{Feed, SAMPLE_RATE};

const CHUNK_BYTES: u32 = size_of::<Chunk>() as u32;
/// Each dropout puts one more chunk ahead, up to this many: on a busy machine, late sound beats crackling.
const MOST_CHUNKS_AHEAD: u32 = 12;
/// Each half minute with no dropout takes one away again.
const CALM_CHUNKS: u32 = 3750;
/// A dropout that is told before so many chunks of a sound is only the silence before it.
const SETTLING_CHUNKS: u32 = 32;
const ANSWER_TIME: Duration = Duration::from_secs(2);
const COOKIE_BYTES: usize = 256;

pub(super) struct Stream {
    reader: BufReader<UnixStream>,
    writer: BufWriter<UnixStream>,
    version: u16,
    channel: u32,
    /// The bytes that the server has asked for and not yet got.
    wanted: i32,
    chunks_ahead: u32,
}

impl Stream {
    /// `None` also if the user has pointed clients elsewhere, which is left to the library.
    pub fn open() -> Option<Self> {
        let is_named = ["PULSE_SERVER", "PULSE_SINK", "PULSE_RUNTIME_PATH", "PULSE_LATENCY_MSEC"].map(var_os);
        if is_named.iter().any(Option::is_some) || super::linux::settings_name_a_server() {
            return None;
        }
        let socket = UnixStream::connect(PathBuf::from(var_os("XDG_RUNTIME_DIR")?).join("pulse/native")).ok()?;
        Self::greet(socket).ok()
    }

    fn greet(socket: UnixStream) -> Result<Self, ProtocolError> {
        socket.set_read_timeout(Some(ANSWER_TIME))?;
        let (reader, writer) = (BufReader::with_capacity(1024, socket.try_clone()?), BufWriter::new(socket));
        let chunks_ahead = CHUNKS_AHEAD as u32;
        let mut stream = Self { reader, writer, version: MAX_VERSION, channel: 0, wanted: 0, chunks_ahead };

        // PulseAudio wants the cookie that it keeps for its clients; PipeWire takes any.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let cookie = cookie.unwrap_or_else(|| vec![0; COOKIE_BYTES]);
        let auth = protocol::AuthParams { version: MAX_VERSION, supports_shm: false, supports_memfd: false, cookie };
        stream.version = stream.ask::<protocol::AuthReply>(&Command::Auth(auth))?.version.min(MAX_VERSION);
        let named = |property, name: CString| {
            let mut properties = Props::new();
            properties.set(property, name);
            properties
        };
        stream.ask::<protocol::SetClientNameReply>(&Command::SetClientName(named(
            Prop::ApplicationName,
            program_name(),
        )))?;
        let format = protocol::SampleFormat::S16Le;
        let created: protocol::CreatePlaybackStreamReply =
            stream.ask(&Command::CreatePlaybackStream(protocol::PlaybackStreamParams {
                sample_spec: protocol::SampleSpec { format, channels: 2, sample_rate: SAMPLE_RATE },
                channel_map: protocol::ChannelMap::stereo(),
                cvolume: Some(protocol::ChannelVolume::norm(2)),
                buffer_attr: stream.buffer(),
                flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
                props: named(Prop::MediaName, c"Sound".into()),
                ..Default::default()
            }))?;
        (stream.channel, stream.wanted) = (created.channel, 0i32.saturating_add_unsigned(created.requested_bytes));
        // A sink may be suspended for any time.
        stream.reader.get_ref().set_read_timeout(None)?;
        Ok(stream)
    }

    fn buffer(&self) -> BufferAttr {
        BufferAttr {
            target_length: CHUNK_BYTES * self.chunks_ahead,
            pre_buffering: CHUNK_BYTES,
            minimum_request_length: CHUNK_BYTES,
            ..BufferAttr::default()
        }
    }

    fn keep_ahead(&mut self, chunks: u32) -> Result<(), ProtocolError> {
        self.chunks_ahead = chunks;
        self.tell(&Command::SetPlaybackStreamBufferAttr(protocol::SetPlaybackStreamBufferAttrParams {
            index: self.channel,
            buffer_attr: self.buffer(),
            adjust_latency: true,
            early_requests: false,
        }))
    }

    fn tell(&mut self, command: &Command) -> Result<(), ProtocolError> {
        protocol::write_command_message(&mut self.writer, 0, command, self.version)?;
        Ok(self.writer.flush()?)
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply, ProtocolError> {
        self.tell(command)?;
        Ok(protocol::read_reply_message(&mut self.reader, self.version)?.1)
    }

    /// Waits for the server's next message; `None` for one of an unknown kind.
    fn hear(&mut self) -> Result<Option<Command>, ProtocolError> {
        let length = protocol::read_descriptor(&mut self.reader)?.length;
        let mut message = self.reader.by_ref().take(length.into());
        let command = Command::read_tag_prefixed(&mut message, self.version).ok();
        io::copy(&mut message, &mut io::sink())?;
        Ok(command.map(|(_, command)| command))
    }

    fn pour(&mut self, feed: &Feed) -> Result<(), ProtocolError> {
        let mut chunks = 0u32;
        while feed.is_sounding() {
            // A server asks again only once it has got all, so a last chunk may go beyond what is wanted.
            if self.wanted > 0 {
                let samples = next_chunk(feed).map(i16::to_le_bytes);
                protocol::write_memblock(&mut self.writer, self.channel, samples.as_flattened(), 0)?;
                self.writer.flush()?;
                (self.wanted, chunks) = (self.wanted - CHUNK_BYTES as i32, chunks.saturating_add(1));
                continue;
            }
            if chunks > CALM_CHUNKS && self.chunks_ahead > CHUNKS_AHEAD as u32 {
                chunks = 0;
                self.keep_ahead(self.chunks_ahead - 1)?;
            }
            match self.hear()? {
                Some(Command::Request(request)) => self.wanted = self.wanted.saturating_add_unsigned(request.length),
                Some(Command::Underflow(_)) if chunks > SETTLING_CHUNKS && self.chunks_ahead < MOST_CHUNKS_AHEAD => {
                    chunks = 0;
                    self.keep_ahead(self.chunks_ahead + 1)?;
                }
                Some(Command::PlaybackStreamKilled(_)) => return Err(io::Error::from(io::ErrorKind::BrokenPipe).into()),
                _ => {}
            }
        }
        Ok(())
    }
}

impl Device for Stream {
    fn play(&mut self, feed: &Arc<Feed>) -> Result<(), Lost> {
        self.pour(feed).map_err(|_| Lost)
    }
}

impl Drop for Stream {
    /// Lets the last of the sound play.
    fn drop(&mut self) {
        let _ = self.reader.get_ref().set_read_timeout(Some(Duration::from_millis(200)));
        if self.tell(&Command::DrainPlaybackStream(self.channel)).is_ok() {
            while self.hear().is_ok_and(|message| !matches!(message, Some(Command::Reply))) {}
        }
    }
}
