//! Game time.

/// Microseconds; as an instant, since the game began.
pub type Micros = u64;

/// One millisecond.
pub const MILLISECOND: Micros = 1000;
/// One second.
pub const SECOND: Micros = 1_000_000;
/// A game that lasts this long, 100 hours, ends.
pub const MAX_TIME: Micros = 100 * 3600 * SECOND;

// The console draws 60.0988 frames a second.
const FRAMES: u64 = 600_988;
const FRAMES_TAKE: Micros = 10_000 * SECOND;

/// When the console's frame of this number comes. The first is number 1.
pub fn frame_time(frame: u64) -> Micros {
    frame.saturating_mul(FRAMES_TAKE).div_ceil(FRAMES)
}

/// The number of the last console frame that has come by `time`.
pub fn frame_at(time: Micros) -> u64 {
    time.saturating_mul(FRAMES) / FRAMES_TAKE
}

pub(crate) fn millis(count: u16) -> Micros {
    Micros::from(count) * MILLISECOND
}

/// The whole number of frames nearest to a duration.
pub(crate) fn frames_in(duration: Micros) -> u64 {
    frame_at(duration + frame_time(1) / 2)
}
