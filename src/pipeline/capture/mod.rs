//! Finds a source's changes, by triggers or by scanning, and keeps its stored state up to date.

mod batch;
mod capturer;
mod changes;
mod file_poller;
mod file_watch;
mod link;
mod monitor;
mod observation;
mod plan;
mod scan;
mod scan_poller;
mod server_poller;

use std::{collections::HashSet, time::Duration};

pub use capturer::{Capturer, Depth, Observer};
pub use monitor::PollOutcome;
pub use plan::{Plan, SourcePlan};

use self::{
    changes::{FileChanges, ServerChanges},
    file_poller::FilePoller,
    scan_poller::ScanPoller,
    server_poller::ServerPoller,
};
use crate::{
    model::{CaptureMode, Result, SourceKind},
    store::Store,
};

/// How soon to poll again when a queue is full or a source is busy.
pub const BUSY_PAUSE: Duration = Duration::from_millis(5);

pub fn capturer(plan: &SourcePlan, observer: Observer) -> Box<dyn Capturer> {
    match (plan.source.capture, plan.source.kind()) {
        (CaptureMode::Triggers, SourceKind::File) => Box::new(FilePoller::new(observer)),
        (CaptureMode::Triggers, SourceKind::Server) => Box::new(ServerPoller::new(observer)),
        (CaptureMode::Scan, SourceKind::File) => Box::new(ScanPoller::new(observer, Box::<FileChanges>::default())),
        (CaptureMode::Scan, SourceKind::Server) => Box::new(ScanPoller::new(observer, Box::<ServerChanges>::default())),
    }
}

/// Brings what is known of every source up to date, with a notice for each new fault.
pub fn examine_sources(store: &Store) -> Result<()> {
    examine(store, Observer::Report)
}

/// The same, but no source is scanned to count what waits in it.
pub(super) fn examine_capture(store: &Store) -> Result<()> {
    examine(store, Observer::Repair)
}

fn examine(store: &Store, observer: Observer) -> Result<()> {
    // A reader could not record what it found, and goes by what the workers have.
    if store.is_read_only() {
        return Ok(());
    }
    for plan in &Plan::read(store, None)?.sources {
        let mut poller = capturer(plan, observer);
        while poller.poll(store, plan, &[], Depth::Full)? == PollOutcome::Busy {
            std::thread::sleep(BUSY_PAUSE);
        }
    }
    Ok(())
}

/// The lanes of the instances that have an event waiting in a source's log.
pub(super) fn lanes_in_log(store: &Store, source: &str) -> Result<HashSet<String>> {
    let plans = Plan::read(store, None)?.sources;
    let Some(plan) = plans.iter().find(|plan| plan.source.name == source && plan.source.uses_triggers()) else {
        return Ok(HashSet::new());
    };
    match plan.source.kind() {
        SourceKind::File => file_poller::lanes_in_log(store, plan),
        SourceKind::Server => server_poller::lanes_in_log(plan),
    }
}
