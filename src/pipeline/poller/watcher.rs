//! Looks at one source: reads its events, stores them in the queue file, and only then deletes them.

use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use super::{
    condition::{self, Sighting},
    harvest::{Harvest, count, harvest},
    plan::Feed,
};
use crate::{
    model::{ErrorKind, Result, Service, SourceState},
    pipeline::{
        capture, extract,
        source::{
            SourceDb,
            log::{self, Extent},
        },
    },
    store::Store,
    sys::files::{self, Stamp},
};

/// A source that is locked for this long is at fault.
const LOCKED_FOR: Duration = Duration::from_secs(3);
/// A commit becomes visible a little after the file's time changes, so looking goes on for this long.
const HOT: Duration = Duration::from_secs(2);
/// A quiet source is opened this seldom. Left closed, it can be replaced or change its journal mode.
const COLD: Duration = Duration::from_secs(30);

/// In rising order of haste.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    Dry,
    Busy,
    Moved,
    /// The definitions have changed.
    Outdated,
}

#[derive(Default)]
pub struct Watcher {
    db: Option<SourceDb>,
    /// The file and its log as they last were, and since when.
    stamps: Option<([Option<Stamp>; 2], Instant)>,
    looked: Option<Instant>,
    /// The schema's version, and what was wrong with it.
    schema: Option<(i64, BTreeSet<String>)>,
    extent: Option<Extent>,
    /// The last event that each service has been offered.
    cursors: HashMap<String, i64>,
    /// Stored in the queue file, and still in the source.
    taken: Vec<RangeInclusive<i64>>,
    locked_since: Option<Instant>,
    is_faulty: bool,
    next_count: Option<Instant>,
    news: Option<String>,
}

impl Watcher {
    pub fn has_more(&self, service: &str) -> bool {
        self.extent.zip(self.cursors.get(service)).is_some_and(|(extent, cursor)| *cursor < extent.high)
    }

    pub fn take_news(&mut self) -> Option<String> {
        self.news.take()
    }

    /// One look by a command, which takes nothing.
    pub fn examine(store: &Store, feed: &Feed) -> Result<()> {
        let mut watcher = Self::default();
        // A worker that cannot empty the log has said so, and reading alone would not show otherwise.
        watcher.taken.extend(store.read(|tx| condition::state(tx, feed))?.fault.map(|_| 0..=0));
        while watcher.look(store, feed, &[], true)? == Look::Busy {}
        Ok(())
    }

    fn is_worth_a_look(&mut self, feed: &Feed, takers: &[&Service]) -> bool {
        let stamps = ["", "-wal"].map(|suffix| Stamp::of(&files::with_suffix(feed.source.path.as_ref(), suffix)));
        let before = self.stamps.map(|(stamps, _)| stamps);
        if before.is_none_or(|before| !Stamp::is_same_file(before[0], stamps[0])) {
            self.db = None;
        }
        if before != Some(stamps) {
            self.stamps = Some((stamps, Instant::now()));
        }
        let changed = self.stamps.map_or_else(Instant::now, |(_, since)| since);
        let is_unseen =
            |service: &&Service| feed.services().contains(&service.name) && !self.cursors.contains_key(&service.name);
        let has_work = !self.is_faulty
            && (self.locked_since.is_some()
                || takers.iter().any(|service| is_unseen(service) || self.has_more(&service.name)));
        has_work
            || self.looked.is_none_or(|looked| {
                looked < changed + HOT || looked.elapsed() > if self.is_faulty { HOT / 2 } else { COLD }
            })
    }

    /// An error is the queue file's. Those of the source become its state.
    pub fn look(&mut self, store: &Store, feed: &Feed, takers: &[&Service], thorough: bool) -> Result<Look> {
        if !self.is_worth_a_look(feed, takers) && !thorough {
            self.db = None;
            return Ok(Look::Dry);
        }
        self.looked = Some(Instant::now());
        // Read before the source is, so that another worker's progress cannot look like a restore.
        let known = store.read(|tx| condition::state(tx, feed))?;
        let mut sighting = Sighting::default();
        let read = self.db.take().map_or_else(|| self.open(feed), Ok).and_then(|db| {
            db.read(|| self.check_numbers(&db, &known, &mut sighting))?;
            if !self.taken.is_empty() && sighting.extent.is_some() {
                db.delete_events(&self.taken)?;
                self.taken.clear();
            }
            let harvests = db.read(|| self.read(&db, feed, takers, thorough, &known, &mut sighting))?;
            self.db = Some(db);
            Ok(harvests)
        });
        let is_locked = read.as_ref().is_err_and(|error| error.kind == ErrorKind::SourceLocked);
        self.locked_since = is_locked.then(|| self.locked_since.unwrap_or_else(Instant::now));
        self.is_faulty = read.is_err() && self.locked_since.is_none_or(|since| since.elapsed() >= LOCKED_FOR);
        if read.is_err() && !self.is_faulty {
            return Ok(Look::Busy);
        }
        let harvests = read.unwrap_or_else(|error| {
            (sighting.error, self.extent) = (Some(error.to_string()), None);
            Vec::new()
        });
        self.keep(store, feed, harvests, &sighting, &known)
    }

    fn keep(
        &mut self,
        store: &Store,
        feed: &Feed,
        harvests: Vec<Harvest>,
        sighting: &Sighting,
        known: &SourceState,
    ) -> Result<Look> {
        let moved = harvests.iter().any(|harvest| !harvest.runs.is_empty());
        if moved || sighting.applied_to(known, feed) != *known {
            let is_current = store.write(|tx| {
                if tx.generation()? != feed.generation {
                    return Ok(false);
                }
                harvests.iter().try_for_each(|harvest| extract::enqueue(tx, harvest.service, &harvest.requests))?;
                self.news = condition::record(tx, feed, sighting)?;
                Ok(true)
            })?;
            if !is_current {
                return Ok(Look::Outdated);
            }
        }
        for Harvest { service, runs, cursor, .. } in harvests {
            self.cursors.insert(service.to_owned(), cursor);
            self.taken.extend(runs);
        }
        Ok(if moved { Look::Moved } else { Look::Dry })
    }

    fn open(&mut self, feed: &Feed) -> Result<SourceDb> {
        self.schema = None;
        // Briefly, since other sources wait meanwhile.
        SourceDb::open(&feed.source, Duration::from_millis(20))
    }

    /// After a restore, numbers that were taken stand for other events, which must not be deleted.
    fn check_numbers(&mut self, db: &SourceDb, known: &SourceState, sighting: &mut Sighting) -> Result<()> {
        sighting.extent = db.has_table(log::TABLE)?.then(|| db.extent()).transpose()?;
        let is_behind = |high: i64, floor: i64| sighting.extent.is_some_and(|now| now.high < high || now.floor < floor);
        sighting.went_back |= is_behind(known.high, known.floor);
        if sighting.went_back || self.extent.is_some_and(|last| is_behind(last.high, last.floor)) {
            self.cursors.clear();
            self.taken.clear();
        }
        self.extent = sighting.extent;
        Ok(())
    }

    fn read<'a>(
        &mut self,
        db: &SourceDb,
        feed: &Feed,
        takers: &[&'a Service],
        thorough: bool,
        known: &SourceState,
        sighting: &mut Sighting,
    ) -> Result<Vec<Harvest<'a>>> {
        let version = db.schema_version()?;
        let checked = self.schema.take().filter(|(checked, _)| *checked == version);
        let checked =
            checked.map_or_else(|| capture::broken_tables(db, &feed.taps).map(|broken| (version, broken)), Ok)?;
        sighting.broken = self.schema.insert(checked).1.clone();
        self.check_numbers(db, known, sighting)?;
        let Some(extent) = sighting.extent else {
            sighting.broken.insert(log::TABLE.to_owned());
            return Ok(Vec::new());
        };
        let mut harvests = Vec::new();
        for service in takers.iter().filter(|service| feed.services().contains(&service.name)) {
            let after = self.cursors.get(&service.name).copied().unwrap_or(0);
            harvests.push(harvest(db, feed, service, after, extent)?);
        }
        if thorough || extent.floor == extent.high || self.next_count.is_none_or(|next| next <= Instant::now()) {
            let began = Instant::now();
            sighting.backlog = Some(count(db, feed, extent, &harvests)?);
            self.next_count = Some(Instant::now() + (began.elapsed() * 20).max(HOT / 2));
        }
        Ok(harvests)
    }
}
