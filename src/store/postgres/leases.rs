//! What one process has seen of the workers' leases.

use std::{collections::HashMap, time::Instant};

use super::watchdog::Watchdog;
use crate::model::{Span, Starts, WorkerId};

#[derive(Clone)]
pub struct LeaseRow {
    pub length: Span,
    pub beat: i64,
    /// By the server's clock, the last beat is more than a lease ago.
    pub is_overdue: bool,
    /// Set once its watchdog has ended it.
    pub starts: Option<Starts>,
}

/// What this process has seen of the leases.
#[derive(Default)]
pub struct Leases {
    pub rows: HashMap<WorkerId, LeaseRow>,
    pub read_at: Option<Instant>,
    /// Each worker's beat, or the lack of one, and since when it has been seen so.
    pub still_since: HashMap<WorkerId, (Option<i64>, Instant)>,
    /// The connection on which all that was seen.
    pub session: u64,
    pub watchdogs: HashMap<WorkerId, Watchdog>,
}

impl Leases {
    pub fn is_held(&self, worker: WorkerId) -> bool {
        self.rows.get(&worker).is_some_and(|row| row.starts.is_none() && !row.is_overdue)
    }

    pub fn has_lost_a_watchdog(&mut self) -> bool {
        self.watchdogs.values_mut().any(Watchdog::has_died)
    }
}
