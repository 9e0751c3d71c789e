//! Results on their way to a server. Each is a file until the server has entered or refused it.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use blockfall_formats::replay;
use blockfall_net::ServerAddress;
use serde_json::Value;

use super::call::{Call, Server, finished};
use super::failure::Failure;
use crate::records::replay_checksum;
use crate::storage::Pending;

const MAX_UNSENT: usize = 500;
const FIRST_DELAY: Duration = Duration::from_secs(5);
/// The delay between tries doubles up to this.
const MAX_DELAY: Duration = Duration::from_secs(600);
/// Ends the file name of a game whose seed was known beforehand.
const KNOWN_SEED: &str = "-seed.bfr";

/// What has become of a result.
#[derive(Clone)]
pub enum Standing {
    /// It is sent only if the player asks.
    Offered,
    /// The player has asked, and it is sent once they have joined its server.
    Wanted,
    Sending,
    /// It is kept for another try, after this failure.
    Waiting(Failure),
    /// With the server's answer.
    Ranked(Value),
    Refused(Failure),
    /// Its seed was known beforehand, and no table has that seed.
    NoTable,
}

/// A game for a server's table.
pub struct Entry {
    pub server: ServerAddress,
    pub standing: RefCell<Standing>,
    pub(super) replay: Vec<u8>,
    pub(super) is_seed_known: bool,
}

pub struct Outbox {
    pub server: Server,
    /// The last is sent first.
    unsent: Vec<Rc<Entry>>,
    reading: Pending<Vec<(Vec<u8>, bool)>>,
    sending: Option<(Rc<Entry>, Option<Call>)>,
    delay: Duration,
    retry_at: Option<Duration>,
}

impl Outbox {
    /// Starts to read what earlier runs left for this server.
    pub fn open(server: Server) -> Self {
        let (folder, prefix) = (server.storage.folders().unsent(), server.file_prefix());
        let reading = server.storage.request(move |files| {
            let read = |path: PathBuf| {
                let name = path.file_name()?.to_str().filter(|name| name.starts_with(&prefix))?;
                Some((files.read(&path, replay::MAX_BYTES).ok()?, name.ends_with(KNOWN_SEED)))
            };
            files
                .list(&folder)
                .unwrap_or_default()
                .into_iter()
                .filter_map(|it| read(it.path))
                .take(MAX_UNSENT)
                .collect()
        });
        Self { server, unsent: Vec::new(), reading, sending: None, delay: Duration::ZERO, retry_at: None }
    }

    pub fn count(&self) -> usize {
        self.unsent.len()
    }

    fn path(&self, entry: &Entry) -> PathBuf {
        let (checksum, end) = (replay_checksum(&entry.replay), if entry.is_seed_known { KNOWN_SEED } else { ".bfr" });
        self.server.storage.folders().unsent().join(format!("{}{checksum:08x}{end}", self.server.file_prefix()))
    }

    pub fn add(&mut self, entry: Rc<Entry>) {
        if self.unsent.len() >= MAX_UNSENT {
            entry.standing.replace(Standing::Refused(Failure::named(422, "unsent")));
            return;
        }
        let (path, file) = (self.path(&entry), entry.replay.clone());
        self.server.storage.save_until_done(path.clone(), move |files| files.write(&path, &file));
        entry.standing.replace(Standing::Sending);
        self.unsent.push(entry);
        self.try_now();
    }

    pub fn try_now(&mut self) {
        self.retry_at = None;
    }

    fn remove_file(&self, entry: &Entry) {
        let path = self.path(entry);
        self.server.storage.save_until_done(path.clone(), move |files| files.remove(&path));
    }

    pub fn clear(&mut self) {
        self.sending = None;
        std::mem::take(&mut self.unsent).iter().for_each(|entry| self.remove_file(entry));
    }

    /// Returns a result that has just been entered or refused, and when to call again.
    pub fn update(&mut self, now: Duration) -> (Option<Rc<Entry>>, Option<Duration>) {
        for (replay, is_seed_known) in self.reading.take().unwrap_or_default() {
            let (server, standing) = (self.server.address.clone(), Standing::Sending.into());
            self.unsent.insert(0, Entry { server, standing, replay, is_seed_known }.into());
        }
        self.retry_at.take_if(|time| *time <= now);
        if let (None, None, Some(entry)) = (&self.sending, self.retry_at, self.unsent.last()) {
            let target = if entry.is_seed_known { "api/entries?table=fixed-seed" } else { "api/entries" };
            self.sending = Some((entry.clone(), Some(self.server.post(target, entry.replay.clone()))));
        }
        let outcome = self.sending.as_mut().and_then(|(_, call)| finished(call));
        let Some((outcome, (entry, _))) = outcome.and_then(|outcome| Some((outcome, self.sending.take()?))) else {
            return (None, self.retry_at);
        };
        entry.standing.replace(match outcome {
            Ok(answer) => Standing::Ranked(answer),
            Err(failure) if failure.is_missing() && entry.is_seed_known => Standing::NoTable,
            Err(failure) if failure.is_final() => Standing::Refused(failure),
            Err(failure) => {
                self.unsent.iter().for_each(|entry| _ = entry.standing.replace(Standing::Waiting(failure.clone())));
                // One that always fails must not hold up the others.
                self.unsent.rotate_right(1);
                self.delay = (2 * self.delay).clamp(FIRST_DELAY, MAX_DELAY);
                return (None, Some(*self.retry_at.insert(now + self.delay)));
            }
        });
        self.remove_file(&entry);
        self.unsent.retain(|other| !Rc::ptr_eq(other, &entry));
        self.delay = Duration::ZERO;
        (Some(entry), (!self.unsent.is_empty()).then_some(now))
    }
}
