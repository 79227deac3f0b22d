//! Tells whether a source may have changed since it was scanned, without reading its tables.

use std::time::{Duration, Instant};

use super::{
    capturer::Depth,
    file_watch::{self, BUSY_TIMEOUT, FileWatch, Fingerprints, SETTLE_TIME},
    link::Link,
};
use crate::{
    model::{Result, Source, Span, Timestamp},
    pipeline::source::sqlite::SourceFile,
    sys::clock,
};

pub trait Changes: Send {
    fn has_changed(&mut self, source: &Source, depth: Depth) -> bool;

    /// A text that stands for the source's data as last seen, and will for a later worker too.
    fn version(&self, source: &Source) -> Option<String>;

    /// When the source was last written to, or now if it does not say.
    fn last_write(&self, _: &Source) -> Timestamp {
        clock::now()
    }

    /// Takes the source as last seen to have been scanned.
    fn note_scanned(&mut self);

    /// Comes before a scan reads the source.
    fn before_scan(&mut self, source: &Source) -> Result<()>;

    /// Calls for another scan, whatever the source does.
    fn forget(&mut self);
}

#[derive(Default)]
pub struct FileChanges {
    watch: FileWatch,
    /// The files as the last scan found them.
    scanned: Option<Fingerprints>,
    /// A connection and its data version as of that scan. A commit can follow without changing the files' times,
    /// so this stays open until they have settled.
    probe: Option<(SourceFile, i64)>,
}

impl Changes for FileChanges {
    fn has_changed(&mut self, source: &Source, _: Depth) -> bool {
        self.watch.look(&source.path);
        let is_settled = self.watch.last_change().elapsed() > SETTLE_TIME;
        if let Some((db, version)) = &self.probe {
            match db.data_version() {
                Ok(now) if now == *version && is_settled => self.probe = None,
                Ok(now) if now == *version => {}
                _ => self.forget(),
            }
        }
        self.scanned != Some(self.watch.seen)
    }

    fn version(&self, source: &Source) -> Option<String> {
        // A write that is more recent may still be under way.
        (file_watch::still_for(&source.path) > SETTLE_TIME).then(|| format!("{:?}", self.watch.seen))
    }

    fn last_write(&self, source: &Source) -> Timestamp {
        Timestamp(clock::now().0 - Span::from(file_watch::still_for(&source.path)).0)
    }

    fn note_scanned(&mut self) {
        self.scanned = Some(self.watch.seen);
    }

    fn before_scan(&mut self, source: &Source) -> Result<()> {
        let db = SourceFile::open(source, BUSY_TIMEOUT)?;
        let version = db.data_version()?;
        self.probe = Some((db, version));
        Ok(())
    }

    fn forget(&mut self) {
        self.probe = None;
        self.scanned = None;
    }
}

/// A server says only whether anything at all has been written to it.
#[derive(Default)]
pub struct ServerChanges {
    link: Link,
    seen: String,
    looked_at: Option<Instant>,
    scanned: Option<String>,
}

impl Changes for ServerChanges {
    fn has_changed(&mut self, source: &Source, depth: Depth) -> bool {
        const LOOK_INTERVAL: Duration = Duration::from_secs(1);
        // A server is seldom still, so a drain makes do with a scan that began after it did.
        if depth == Depth::Final {
            return self.scanned.is_none();
        }
        if self.looked_at.is_none_or(|at| at.elapsed() >= LOOK_INTERVAL) && self.look(source).is_err() {
            // The scan that this calls for reports what is wrong.
            self.forget();
        }
        self.scanned.as_ref() != Some(&self.seen)
    }

    fn version(&self, _: &Source) -> Option<String> {
        None
    }

    fn note_scanned(&mut self) {
        self.scanned = Some(self.seen.clone());
    }

    fn before_scan(&mut self, _: &Source) -> Result<()> {
        Ok(())
    }

    fn forget(&mut self) {
        self.scanned = None;
    }
}

impl ServerChanges {
    fn look(&mut self, source: &Source) -> Result<()> {
        self.looked_at = Some(Instant::now());
        if let Some(db) = self.link.take(source)? {
            self.seen = db.write_mark()?;
            self.link.keep(db);
        }
        Ok(())
    }
}
