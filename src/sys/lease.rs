//! A worker's right to run handlers, as its own threads see it.
//!
//! On one host it is never lost. Across hosts it lapses when the worker has been cut off for so long that others
//! will soon take its messages, and begins a new term when the worker is back.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Work that must end if the lease lapses.
pub trait Leased: Send + Sync {
    fn lapse(&self);
}

/// One unbroken stretch of holding the lease.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Term(u64);

#[derive(Default)]
pub struct Lease(Mutex<State>);

#[derive(Default)]
struct State {
    term: Term,
    has_lapsed: bool,
    work: Vec<Weak<dyn Leased>>,
}

impl Lease {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` while it has lapsed.
    pub fn term(&self) -> Option<Term> {
        let state = self.lock();
        if state.has_lapsed { None } else { Some(state.term) }
    }

    /// Has work that was claimed in `term` end when that does, which may be now.
    pub fn cover(&self, term: Option<Term>, work: &Arc<impl Leased + 'static>) {
        let mut state = self.lock();
        if state.has_lapsed || term != Some(state.term) {
            return work.lapse();
        }
        // Forgets finished work only when the list must grow, so that covering costs the same however much there is.
        if state.work.len() == state.work.capacity() {
            state.work.retain(|work| work.strong_count() > 0);
        }
        state.work.push(Arc::downgrade(work) as Weak<dyn Leased>);
    }

    pub fn lapse(&self) {
        let mut state = self.lock();
        state.has_lapsed = true;
        state.term.0 += 1;
        state.work.drain(..).filter_map(|work| work.upgrade()).for_each(|work| work.lapse());
    }

    pub fn renew(&self) {
        self.lock().has_lapsed = false;
    }
}
