//! Telling replays apart.

/// The CRC-32 that a replay's file ends with. That of the whole file would be the same for every replay.
pub fn replay_checksum(file: &[u8]) -> u32 {
    file.last_chunk().copied().map_or(0, u32::from_le_bytes)
}
