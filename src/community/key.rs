//! The file with the player's key.

use std::path::Path;

use blockfall_net::Identity;

use crate::storage::{Cause, Error, Files, Result, if_present};
use crate::system;

const MAX_BYTES: usize = 1024;

fn parse(file: &[u8]) -> Option<Identity> {
    String::from_utf8_lossy(file).parse().ok()
}

fn write(files: &dyn Files, path: &Path, identity: &Identity) -> Result<()> {
    files.write(path, format!("{identity}\n").as_bytes())
}

/// `None` if the file is damaged.
pub fn read(files: &dyn Files, path: &Path) -> Result<Option<Identity>> {
    files.read(path, MAX_BYTES).map(|file| parse(&file))
}

/// The player's key, which is made if there is none. `None` if its file is damaged.
pub fn own_or_new(files: &dyn Files, path: &Path) -> Result<Option<Identity>> {
    if let Some(key) = if_present(read(files, path))? {
        return Ok(key);
    }
    // Another copy of the game may be making one.
    let _lock = files.lock(&path.with_extension("lock"))?;
    if let Some(key) = if_present(read(files, path))? {
        return Ok(key);
    }
    let no_randomness = |cause| Error { path: path.to_owned(), cause: Cause::Other(cause) };
    let identity = Identity::from_random(system::secret_bits().map_err(no_randomness)?);
    write(files, path, &identity).map(|()| Some(identity))
}

/// Makes `identity` the player. Another key that was there is kept beside it, as `replaced-….key`.
pub fn replace(files: &dyn Files, path: &Path, identity: &Identity) -> Result<()> {
    if let Some(old) = if_present(files.read(path, MAX_BYTES))?.filter(|old| parse(old).as_ref() != Some(identity)) {
        files.write(&path.with_file_name(format!("replaced-{:08x}.key", crc32fast::hash(&old))), &old)?;
    }
    write(files, path, identity)
}
