//! The envelope: versions, length and checksum.

use blockfall_engine::{BEHAVIOUR, MAX_TIME, SECOND};

use super::bytes::{Reader, Writer};
use super::result::Outcome;
use super::{MAX_BYTES, Replay, inputs, setup};
use crate::Fault;

pub(super) const MAGIC: &[u8] = b"BFREPLAY";
const VERSION: u16 = 1;
/// The magic, the two versions and the file's length.
const HEAD: usize = MAGIC.len() + 8;
const CHECKSUM: usize = 4;

pub(super) fn write(replay: &Replay) -> Vec<u8> {
    let mut body = Writer::default();
    body.section(&setup::write(&replay.start));
    replay.outcome.write(&mut body);
    body.0.extend(inputs::write_inputs(&replay.inputs));

    let length = (HEAD + body.0.len() + CHECKSUM) as u32;
    let versions = [VERSION, BEHAVIOUR as u16].map(u16::to_le_bytes);
    let mut file = [MAGIC, versions.as_flattened(), &length.to_le_bytes(), &body.0].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

pub(super) fn read(bytes: &[u8]) -> Result<Replay, Fault> {
    let mut body = Reader(open(bytes)?);
    let start = setup::read(&body.section().ok_or_else(malformed)?)?;
    let outcome = Outcome::read(&mut body).ok_or_else(malformed)?;
    if outcome.end > MAX_TIME {
        return Err(Fault::new("replay-too-long").with("hours", MAX_TIME / SECOND / 3600));
    }
    let inputs = inputs::read_inputs(body.0)?;
    let players = start.games().len();
    if inputs.iter().any(|input| input.time > outcome.end || usize::from(input.player) >= players) {
        return Err(malformed());
    }
    Ok(Replay { start, inputs, outcome })
}

pub(super) fn malformed() -> Fault {
    Fault::new("replay-malformed")
}

/// The body of a file that is whole, unchanged and of versions that are known.
fn open(bytes: &[u8]) -> Result<&[u8], Fault> {
    if bytes.is_empty() || !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
        return Err(Fault::new("replay-foreign"));
    }
    if bytes.len() > MAX_BYTES {
        return Err(Fault::new("replay-too-big").with("mebibytes", MAX_BYTES >> 20));
    }
    let cut_short = || Fault::new("replay-cut-short").with("found", bytes.len());
    let mut head = Reader(bytes.get(MAGIC.len()..).unwrap_or_default());
    let mut version = || head.array().map(u16::from_le_bytes).ok_or_else(cut_short);
    let (format, behaviour) = (version()?, version()?);
    let length = head.array().map(u32::from_le_bytes).ok_or_else(cut_short)? as usize;
    if format > VERSION || u32::from(behaviour) > BEHAVIOUR {
        return Err(Fault::new("replay-newer"));
    }
    if bytes.len() < length.max(HEAD + CHECKSUM) {
        return Err(cut_short());
    }
    let (checked, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
    if bytes.len() != length || checksum != crc32fast::hash(checked).to_le_bytes() {
        return Err(Fault::new("replay-altered"));
    }
    Ok(&checked[HEAD..])
}
