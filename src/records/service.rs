//! The records as scenes see them: once they are open, nothing here waits for the disk.

use std::sync::{Arc, Mutex};

use blockfall_engine::{Game, Match};
use blockfall_formats::replay::{Contest, Recorder, Replay};

use super::journal::Found;
use super::keeper::Keeper;
use super::{Attempt, Ending, History, NoReplay, Notice, Record, Splits, Summary, TableKey};
use crate::storage::{Files, Storage, Ticket, locked};

/// A game that is left with fewer pieces and no rows was a false start, and is not kept.
const FEWEST_PIECES: u32 = 10;

/// A game that an earlier run left unfinished, exactly as it was.
pub struct Unfinished {
    /// Goes on saving it.
    pub attempt: Attempt,
    /// The game.
    pub play: Resumed,
}

/// A game or a match that goes on recording.
pub enum Resumed {
    /// A game for one.
    Solo(Box<Recorder<Game>>),
    /// A match.
    Versus(Box<Recorder<Match>>),
}

/// How a game that has just ended compares with the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Its result.
    pub record: Record,
    /// Its place in the top ten, from 0.
    pub place: Option<usize>,
    /// The best before it.
    pub earlier_best: Option<Record>,
}

impl Standing {
    /// Whether it is worth celebrating: a score of nothing is not, even in an empty table.
    pub fn is_new_best(&self) -> bool {
        self.place == Some(0) && self.record.figure() > Some(0)
    }
}

/// Every result, and the game that waits to be resumed.
pub struct Records {
    storage: Storage,
    keeper: Arc<Mutex<Keeper>>,
    summary: Option<Arc<Summary>>,
    reading: Vec<Ticket<(Arc<Summary>, Vec<Notice>)>>,
    claiming: Option<Ticket<Option<Unfinished>>>,
    unfinished: Option<Unfinished>,
}

impl Records {
    /// Takes over any game that waits, because it decides what the first Enter does. No result is read yet.
    pub fn open(storage: &Storage) -> Self {
        let mut keeper = Keeper::new(storage.folders());
        let unfinished = keeper.claim_game(storage.files()).and_then(|found| resume(storage, found));
        let keeper = Arc::new(Mutex::new(keeper));
        Self { storage: storage.clone(), keeper, summary: None, reading: Vec::new(), claiming: None, unfinished }
    }

    /// Asks for what is new on disk: results, also another copy's, and a game to resume.
    pub fn refresh(&mut self) {
        if self.unfinished.is_none() && self.claiming.is_none() {
            let storage = self.storage.clone();
            self.claiming = Some(self.ask(move |keeper, files| resume(&storage, keeper.claim_game(files)?)));
        }
        self.read();
    }

    /// Takes in the answers that have come, and returns what the player should be told.
    pub fn update(&mut self) -> Vec<Notice> {
        if let Some(unfinished) = self.claiming.as_ref().and_then(Ticket::take) {
            (self.unfinished, self.claiming) = (unfinished, None);
        }
        if self.summary.is_none() && self.reading.is_empty() {
            self.read();
        }
        let mut told = Vec::new();
        while let Some((summary, notices)) = self.reading.first().and_then(Ticket::take) {
            self.reading.remove(0);
            self.summary = Some(summary);
            told.extend(notices);
        }
        told
    }

    /// The head of each table and the totals, once they have been read.
    pub fn summary(&self) -> Option<&Summary> {
        self.summary.as_deref()
    }

    /// The best game of a table.
    pub fn best(&self, key: TableKey) -> Option<&Record> {
        self.summary()?.best(key)
    }

    /// The game that waits to be resumed.
    pub fn unfinished(&self) -> Option<&Unfinished> {
        self.unfinished.as_ref()
    }

    /// Hands that game over.
    pub fn take_unfinished(&mut self) -> Option<Unfinished> {
        self.unfinished.take()
    }

    /// Asks for every game of a table.
    pub fn history(&self, key: TableKey) -> Ticket<History> {
        self.ask(move |keeper, files| keeper.ledger.history(files, key))
    }

    /// Asks for a record's replay.
    pub fn replay(&self, record: Record) -> Ticket<Result<Replay, NoReplay>> {
        self.ask(move |keeper, files| keeper.replay(files, &record))
    }

    /// Asks for the splits of the best race of a table.
    pub fn best_splits(&self, key: TableKey) -> Ticket<Option<Splits>> {
        self.ask(move |keeper, files| {
            let best = *keeper.ledger.summary(files).best(key)?;
            Splits::of(keeper.replay(files, &best).ok()?)
        })
    }

    /// Keeps a game that has ended or is being left, with its replay. `date` is in seconds since 1970.
    pub fn finish(&mut self, attempt: Attempt, game: &Recorder<Game>, date: i64) -> Standing {
        let record = blank(&attempt, date).of_game(game);
        let table = self.summary().map(|summary| summary.table(record.table).cloned().unwrap_or_default());
        let place = table.as_ref().and_then(|table| table.place_for(&record));
        self.keep(attempt, game.replay(), false, move |_| record);
        Standing { record, place, earlier_best: table.and_then(|table| table.top.first().copied()) }
    }

    /// Keeps a match that has ended or is being left, with its replay.
    pub fn finish_match(&mut self, attempt: Attempt, versus: &Recorder<Match>, date: i64) {
        let (record, against_bot) = (blank(&attempt, date), attempt.task().label.opponent > 0);
        let has_a_round = versus.round() > 1 || versus.verdict().is_some();
        self.keep(attempt, versus.replay(), has_a_round, move |replay| record.of_match(replay, against_bot));
    }

    /// Tries once more to save whatever could not be. For the end of the program.
    pub fn save(&self) {
        let keeper = Arc::clone(&self.keeper);
        self.storage.save(move |files| locked(&keeper).save(files));
    }

    fn keep(
        &mut self,
        attempt: Attempt,
        replay: Replay,
        is_begun: bool,
        tally: impl FnOnce(&Replay) -> Record + Send + 'static,
    ) {
        let keeper = Arc::clone(&self.keeper);
        self.storage.save(move |files| {
            let record = tally(&replay);
            if is_begun || record.ending != Ending::Left || record.pieces >= FEWEST_PIECES || record.rows > 0 {
                locked(&keeper).keep(files, attempt.task().label.clone(), record, &replay)?;
            }
            locked(&attempt.journal).remove(files)
        });
        self.read();
    }

    fn read(&mut self) {
        self.reading.push(self.ask(|keeper, files| (keeper.ledger.summary(files), keeper.ledger.take_notices())));
    }

    fn ask<T: Send + 'static>(&self, job: impl FnOnce(&mut Keeper, &dyn Files) -> T + Send + 'static) -> Ticket<T> {
        let keeper = Arc::clone(&self.keeper);
        self.storage.ask(move |files| job(&mut locked(&keeper), files))
    }
}

fn blank(attempt: &Attempt, date: i64) -> Record {
    Record { id: attempt.id, table: attempt.task().key, date, ..Record::default() }
}

fn resume(storage: &Storage, found: Found) -> Option<Unfinished> {
    let play = match found.replay.start() {
        Contest::Versus(_) => Resumed::Versus(Recorder::<Match>::resume(&found.replay).ok()?.into()),
        _ => Resumed::Solo(Recorder::<Game>::resume(&found.replay).ok()?.into()),
    };
    Some(Unfinished { attempt: Attempt::resumed(storage, found), play })
}
