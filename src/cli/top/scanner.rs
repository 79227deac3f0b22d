//! Keeps the answer to the view's query fresh, in a small share of the time.

use std::time::{Duration, Instant};

use crate::{
    inspect::{dashboard::View, scan::Scan, selection::Selection},
    model::Result,
    store::Store,
};

/// After a scan there is none for this many times as long as it took, or for a second.
const REST: u32 = 10;

#[derive(Default)]
pub struct Scanner {
    /// The latest scan that is over, and when the next is due.
    finished: Option<(Scan, Instant)>,
    /// The one under way, and when it began.
    running: Option<(Scan, Instant)>,
}

impl Scanner {
    /// A partial answer is shown only until there is a whole one.
    pub fn answer(&self) -> Option<&Scan> {
        self.finished.as_ref().or(self.running.as_ref()).map(|(scan, _)| scan)
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Takes one step, if any is due. Returns whether a new answer is whole.
    pub fn advance(&mut self, store: &Store, selection: &Selection, view: &View) -> Result<bool> {
        let Some(query) = view.query() else {
            // The answer stays, for a person who comes back from one of its messages.
            self.running = None;
            return Ok(false);
        };
        if self.answer().is_some_and(|scan| scan.query != *query) {
            self.forget();
        }
        if self.running.is_none() && self.finished.as_ref().is_some_and(|(_, due)| Instant::now() < *due) {
            return Ok(false);
        }
        let (mut scan, began) = self.running.take().unwrap_or_else(|| (Scan::new(query.clone()), Instant::now()));
        store
            .read(|tx| scan.step(tx, &selection.listed_queues(tx)?.iter().map(|queue| queue.id).collect::<Vec<_>>()))?;
        if !scan.is_over() {
            self.running = Some((scan, began));
            return Ok(false);
        }
        self.finished = Some((scan, Instant::now() + (began.elapsed() * REST).max(Duration::from_secs(1))));
        Ok(true)
    }
}
