//! Files on the real disk.

use std::collections::HashSet;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant, UNIX_EPOCH};

use super::{Cause, Entry, Error, FileMetadata, Files, Lock, Result, busy, has_extension, if_present};

const TEMP_PREFIX: &str = ".blockfall-draft-";
/// No write takes this long, so an older temporary file was left by a crash.
const TEMP_MAX_AGE: Duration = Duration::from_secs(3600);
const LOCK_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub struct Disk {
    swept: Mutex<HashSet<PathBuf>>,
}

impl Disk {
    /// Removes abandoned temporary files, once for each folder that is written to.
    fn sweep(&self, folder: &Path) {
        if !self.swept.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
            return;
        }
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            if entry.file_name().to_string_lossy().starts_with(TEMP_PREFIX) && age() > Some(TEMP_MAX_AGE) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

impl Files for Disk {
    fn read_at(&self, path: &Path, offset: u64, length: usize) -> Result<Vec<u8>> {
        // This also rejects a pipe, which would block for ever when opened.
        let available = self.metadata(path)?.length.saturating_sub(offset);
        with_path(path, || {
            let mut file = File::open(path)?;
            file.seek(SeekFrom::Start(offset))?;
            let mut bytes = Vec::with_capacity(available.min(length as u64) as usize);
            file.take(length as u64).read_to_end(&mut bytes)?;
            Ok(bytes)
        })
    }

    fn metadata(&self, path: &Path) -> Result<FileMetadata> {
        let metadata = with_path(path, || fs::metadata(path))?;
        if metadata.is_file() { Ok(metadata_of(&metadata)) } else { Err(Error::new(path, Cause::NotAFile)) }
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>> {
        let found = if_present(with_path(folder, || fs::read_dir(folder)))?;
        let paths = found.into_iter().flatten().flatten().map(|entry| entry.path());
        let mut entries: Vec<_> = paths
            .filter(|path| !path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(TEMP_PREFIX)))
            .filter_map(|path| Some(Entry { metadata: self.metadata(&path).ok()?, path }))
            .collect();
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(entries)
    }

    fn subfolders(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let entries = with_path(folder, || fs::read_dir(folder))?;
        Ok(entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()).collect())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        if_present(self.metadata(path))?;
        with_path(path, || {
            // Write to a symbolic link's target, since renaming over the link would replace it.
            let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
            let permissions = fs::metadata(&target).ok().map(|metadata| metadata.permissions());
            if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
                return Err(ErrorKind::PermissionDenied.into());
            }
            let folder = folder_of(&target);
            create_folder(folder)?;
            self.sweep(folder);
            let mut builder = tempfile::Builder::new();
            // A player's key is for its owner alone, as a temporary file is by default.
            let mut temp = match has_extension(path, &["key"]) {
                true => builder.prefix(TEMP_PREFIX).tempfile_in(folder)?,
                false => builder.prefix(TEMP_PREFIX).make_in(folder, |name| File::create_new(name))?,
            };
            if let Some(permissions) = permissions {
                // Some file systems have no permissions to keep.
                let _ = temp.as_file().set_permissions(permissions);
            }
            temp.as_file_mut().write_all(bytes)?;
            temp.as_file().sync_all()?;
            busy::retry(|| fs::rename(temp.path(), &target))?;
            temp.disable_cleanup(true);
            sync_folder(folder);
            Ok(())
        })
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        if if_present(self.metadata(path))?.is_none() {
            return self.write(path, bytes);
        }
        with_path(path, || {
            let mut file = busy::retry(|| OpenOptions::new().write(true).open(path))?;
            let end = file.seek(SeekFrom::End(0))?;
            file.write_all(bytes).and_then(|()| file.sync_data()).inspect_err(|_| {
                let _ = file.set_len(end);
            })
        })
    }

    fn remove(&self, path: &Path) -> Result<()> {
        if if_present(with_path(path, || busy::retry(|| fs::remove_file(path))))?.is_some() {
            sync_folder(folder_of(path));
        }
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        with_path(from, || create_folder(folder_of(to)).and_then(|()| busy::retry(|| fs::rename(from, to))))?;
        sync_folder(folder_of(to));
        Ok(())
    }

    fn try_lock(&self, path: &Path) -> Result<Lock> {
        if_present(self.metadata(path))?;
        with_path(path, || {
            create_folder(folder_of(path))?;
            let file = OpenOptions::new().create(true).truncate(false).write(true).open(path)?;
            match file.try_lock().map_err(io::Error::from) {
                // Where the file system has no locks, saving without one is better than not saving.
                Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
                _ => Ok(Lock { _held: Box::new(LockGuard(file)) }),
            }
        })
    }

    fn lock(&self, path: &Path) -> Result<Lock> {
        // A copy that was suspended while it held the lock must not hang this one.
        let deadline = Instant::now() + LOCK_TIMEOUT;
        loop {
            match self.try_lock(path) {
                Err(Error { cause: Cause::Busy, .. }) if Instant::now() < deadline => {
                    std::thread::sleep(Duration::from_millis(2));
                }
                outcome => return outcome,
            }
        }
    }
}

struct LockGuard(File);

impl Drop for LockGuard {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the descriptor.
        let _ = self.0.unlock();
    }
}

fn with_path<T>(path: &Path, operation: impl FnOnce() -> io::Result<T>) -> Result<T> {
    operation().map_err(|error| Error::of(path, &error))
}

fn metadata_of(metadata: &Metadata) -> FileMetadata {
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    FileMetadata { length: metadata.len(), modified: modified.map_or(0, |age| age.as_nanos()) }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Like `create_dir_all`, but each new folder survives a power cut.
fn create_folder(folder: &Path) -> io::Result<()> {
    let missing: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.is_dir()).collect();
    fs::create_dir_all(folder)?;
    missing.into_iter().for_each(|folder| sync_folder(folder_of(folder)));
    Ok(())
}

/// Makes a rename durable. Windows and some network file systems cannot sync a folder, and need not.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
