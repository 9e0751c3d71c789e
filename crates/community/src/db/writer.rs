//! Writes take turns. Those that wait at the same time share a transaction, and so one wait for the disk.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::{Database, Transaction};
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Writer {
    turn: Mutex<Turn>,
    /// The threads that wait for the turn.
    waiting: AtomicUsize,
    busy_micros: AtomicU64,
}

#[derive(Default)]
struct Turn {
    /// It is left here only for a thread that is waiting, so some thread always ends it.
    batch: Option<Batch>,
    /// When and why a transaction last failed to begin.
    failure: Option<(Instant, String)>,
}

struct Batch {
    transaction: Transaction,
    began: Instant,
    commit: Commit,
}

/// Tells a batch's writers whether it reached the disk. If it is dropped before that, it did not.
#[derive(Default)]
struct Commit(Arc<OnceLock<Result<(), String>>>);

impl Drop for Commit {
    fn drop(&mut self) {
        self.0.get_or_init(|| Err("another write in the same transaction failed".into()));
    }
}

impl Turn {
    fn begin(&mut self, database: &Database, arrived: Instant) -> Result<Batch> {
        // It takes seconds to find that a database is away, which each thread in the queue would otherwise repeat.
        if let Some((_, cause)) = self.failure.as_ref().filter(|(time, _)| *time > arrived) {
            return Err(Error::Database(cause.clone()));
        }
        let transaction =
            database.begin(true).inspect_err(|error| self.failure = Some((Instant::now(), error.to_string())))?;
        Ok(Batch { transaction, began: Instant::now(), commit: Commit::default() })
    }
}

impl Database {
    /// Runs `work` while nothing else writes. If it succeeds its changes are on the disk, and if not they are undone.
    pub fn write<T>(&self, work: impl FnOnce(&mut Transaction) -> Result<T>) -> Result<T> {
        let (mut work, mut outcome) = (Some(work), None);
        self.write_in_batch(&mut |db| {
            outcome = work.take().map(|work| work(db)).transpose()?;
            Ok(())
        })?;
        Ok(outcome.expect("the work has succeeded"))
    }

    /// For how long its writes have kept all others waiting.
    pub fn writing_time(&self) -> Duration {
        Duration::from_micros(self.writer.busy_micros.load(Ordering::Relaxed))
    }

    fn write_in_batch(&self, work: &mut dyn FnMut(&mut Transaction) -> Result) -> Result {
        let (Writer { turn, waiting, busy_micros }, arrived) = (&self.writer, Instant::now());
        waiting.fetch_add(1, Ordering::SeqCst);
        let mut turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.fetch_sub(1, Ordering::SeqCst);

        let is_first = turn.batch.is_none();
        let mut batch = turn.batch.take().map_or_else(|| turn.begin(self, arrived), Ok)?;
        if !is_first {
            batch.transaction.run("SAVEPOINT before", &[])?;
        }
        let outcome = work(&mut batch.transaction);
        match &outcome {
            Ok(()) => {}
            Err(Error::Refused(..)) if !is_first => batch.transaction.run("ROLLBACK TO before", &[])?,
            Err(error) => return self.end(batch.transaction, Some(error)).and(outcome),
        }

        let commit = Arc::clone(&batch.commit.0);
        if waiting.load(Ordering::SeqCst) > 0 {
            turn.batch = Some(batch);
        } else {
            commit.get_or_init(|| self.end(batch.transaction, None).map_err(|error| error.to_string()));
            busy_micros.fetch_add(batch.began.elapsed().as_micros() as u64, Ordering::Relaxed);
        }
        drop(turn);
        // A refusal waits too, since it may rest on an earlier write of the batch.
        commit.wait().clone().map_err(Error::Database).and(outcome)
    }
}
