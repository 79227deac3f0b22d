//! The sources that a service's handler reads, from one batch to the next.

use std::time::Duration;

use super::source::{self, SourceDb};
use crate::model::{Result, Source, SourceKind};

/// A source that stays locked for longer has its messages retried, so that the others go on.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

/// A connection to a server is kept, since it costs more than a batch does. A file is closed, so that it can be replaced.
#[derive(Default)]
pub struct OpenSources {
    kept: Vec<Opened>,
}

/// A source that cannot be opened fails only its own messages, so its error is kept for them.
pub struct Opened {
    pub source: Source,
    pub db: Result<Box<dyn SourceDb>>,
}

impl OpenSources {
    /// Runs `work` while each of `needed` is being read. `all` are the sources that are defined now.
    pub fn read<T>(&mut self, all: &[Source], needed: &[&str], work: impl FnOnce(&[Opened]) -> T) -> T {
        self.kept.retain(|kept| all.contains(&kept.source));
        let mut opened = Vec::new();
        for source in all.iter().filter(|source| needed.contains(&source.name.as_str())) {
            let db = match self.kept.iter().position(|kept| kept.source == *source) {
                Some(position) => self.kept.swap_remove(position).db,
                None => source::open(source, BUSY_TIMEOUT),
            };
            let db = db.and_then(|db| db.begin_read().map(|()| db));
            opened.push(Opened { source: source.clone(), db });
        }
        let result = work(&opened);
        for one in opened {
            let Ok(db) = &one.db else { continue };
            db.end_read();
            if one.source.kind() == SourceKind::Server {
                self.kept.push(one);
            }
        }
        result
    }
}
