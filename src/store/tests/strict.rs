//! Wraps a backend so that it takes every liberty that the seam allows, and counts what it is asked.
//!
//! Its ids have gaps. A write has only the scope that it asked for, may change nothing outside that, and has to
//! run again whenever it asks for more.

use std::{
    collections::BTreeMap,
    ops::RangeInclusive,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicI64, AtomicUsize, Ordering},
    },
    time::Duration,
};

use crate::{
    model::{
        Band, Claim, Counts, Delivery, Edge, Expiry, HistoryEntry, Instance, Lane, Log, LogPosition, MessageId, Order,
        Prerequisite, Queue, QueueId, QueueState, Result, Slot, Timestamp,
    },
    store::backend::*,
    sys::SideDir,
};

const ID_STEP: usize = 3;

#[derive(Default)]
pub struct Controls {
    pub now: AtomicI64,
    pub requests: AtomicUsize,
}

pub struct Strict {
    pub inner: Box<dyn Backend>,
    pub controls: Arc<Controls>,
}

struct StrictTransaction<'a> {
    inner: Box<dyn Transaction + 'a>,
    scope: Scope,
    controls: &'a Controls,
}

/// Passes methods on to the wrapped value, which `$inner()` gives.
macro_rules! forward {
    ($inner:ident: $(fn $name:ident($($arg:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        $(fn $name(&self, $($arg: $type),*) $(-> $result)? {
            self.$inner().$name($($arg),*)
        })*
    };
}

impl Strict {
    fn backend(&self) -> &dyn Backend {
        &*self.inner
    }
}

impl Backend for Strict {
    fn begin_read(&self) -> Result<Box<dyn Transaction + '_>> {
        Ok(Box::new(StrictTransaction { inner: self.inner.begin_read()?, scope: Scope::All, controls: &self.controls }))
    }

    fn begin_write(&self, scope: &Scope, purpose: Purpose) -> Result<Box<dyn Transaction + '_>> {
        let inner = self.inner.begin_write(scope, purpose)?;
        Ok(Box::new(StrictTransaction { inner, scope: scope.clone(), controls: &self.controls }))
    }

    forward! { backend:
        fn finish_sync() -> Result<()>;
        fn set_lock_timeout(timeout: Duration);
        fn yield_to_writers();
        fn wakeup(mode: WakeupMode) -> Box<dyn Wakeup + '_>;
        fn liveness() -> &dyn Liveness;
        fn live_output(id: MessageId, run: u32, is_whole: bool) -> Option<Box<dyn crate::store::LiveOutput + '_>>;
        fn side_dir() -> Option<SideDir>;
        fn tend_connection() -> Result<()>;
        fn back_up(path: &Path) -> Result<()>;
        fn compact() -> Result<()>;
        fn size_bytes() -> u64;
        fn damage() -> Result<Vec<String>>;
        fn lockouts() -> Vec<String>;
        fn place() -> Result<String>;
        fn was_upgraded() -> bool;
        fn is_read_only() -> bool;
        fn warnings() -> Vec<String>;
    }
}

impl StrictTransaction<'_> {
    fn request(&self) -> &dyn Transaction {
        self.controls.requests.fetch_add(1, Ordering::Relaxed);
        &*self.inner
    }

    fn assert_locked(&self, queues: impl Iterator<Item = QueueId>) {
        if let Scope::Queues(locked) = &self.scope {
            for queue in queues {
                assert!(locked.contains(&queue), "queue {queue} was changed without its lock");
            }
        }
    }
}

impl Transaction for StrictTransaction<'_> {
    fn start(&self) -> Result<Start> {
        let now = Timestamp(self.controls.now.load(Ordering::Relaxed));
        Ok(Start { now, scope: self.scope.clone(), ..self.request().start()? })
    }

    fn try_lock(&self, _: &Scope) -> Result<bool> {
        Ok(false)
    }

    fn draw_ids(&self, count: usize) -> Result<Vec<MessageId>> {
        Ok(self.request().draw_ids(count * ID_STEP)?.into_iter().skip(1).step_by(ID_STEP).collect())
    }

    fn write(&self, changes: &Changes) -> Result<()> {
        self.assert_locked(changes.inserted.iter().map(|new| new.message.slot.queue));
        self.assert_locked(changes.moved.iter().map(|moved| moved.to.queue));
        self.assert_locked(changes.removed.iter().map(|removed| removed.queue));
        self.assert_locked(changes.lanes.iter().map(|(queue, ..)| *queue));
        self.assert_locked(changes.counts.iter().map(|(queue, _)| *queue));
        self.assert_locked(changes.states.iter().map(|(queue, _)| *queue));
        self.assert_locked(changes.saved_claims.iter().map(|claim| claim.queue));
        self.request().write(changes)
    }

    fn commit(self: Box<Self>) -> Result<()> {
        self.request();
        self.inner.commit()
    }

    forward! { request:
        fn remove_queue(id: QueueId) -> Result<()>;
        fn verify(repair: bool) -> Result<Vec<Flaw>>;
    }
}

impl Definitions for StrictTransaction<'_> {
    forward! { request:
        fn queues(query: QueueQuery) -> Result<Vec<Queue>>;
        fn documents(kind: &str, name: Option<&str>) -> Result<Vec<StoredDocument>>;
        fn define(change: DefinitionChange) -> Result<()>;
    }
}

impl Records for StrictTransaction<'_> {
    forward! { request:
        fn slots(query: SlotQuery) -> Result<Vec<Slot>>;
        fn messages(query: MessageQuery, payloads: Payloads) -> Result<Vec<Delivery>>;
        fn lane_members(queue: QueueId, searches: &[LaneSearch]) -> Result<Vec<Vec<Slot>>>;
        fn count_due(queue: QueueId, by: Timestamp) -> Result<i64>;
        fn history(message: MessageId, query: HistoryQuery) -> Result<Vec<HistoryEntry>>;
        fn log(trail: Log, query: LogQuery) -> Result<Vec<(LogPosition, String)>>;
        fn instances(owner: &str, query: InstanceQuery) -> Result<Vec<Instance>>;
        fn awaited(prerequisites: &[Prerequisite]) -> Result<Vec<Prerequisite>>;
        fn edges(page: EdgePage) -> Result<Vec<Edge>>;
        fn expiries(limit: usize) -> Result<Vec<Expiry>>;
        fn lane_starts(queue: QueueId, keys: &[&str]) -> Result<Vec<Option<Timestamp>>>;
        fn count_inbox(limit: usize) -> Result<usize>;
        fn take_inbox(limit: usize, bytes: usize) -> Result<Vec<InboxRow>>;
    }
}

impl Summaries for StrictTransaction<'_> {
    forward! { request:
        fn lanes(queue: QueueId, keys: &[&str]) -> Result<Vec<Option<Lane>>>;
        fn lanes_after(queue: QueueId, after: Option<&str>, limit: usize) -> Result<Vec<(String, Lane)>>;
        fn census(queue: QueueId, order: Order, visit: &mut dyn FnMut(LaneCensus)) -> Result<()>;
        fn counts(queue: Option<QueueId>, bands: RangeInclusive<Band>) -> Result<BTreeMap<QueueId, Counts>>;
        fn scheduled_queues() -> Result<Vec<ScheduledQueue>>;
        fn state(queue: QueueId) -> Result<QueueState>;
        fn claims() -> Result<Vec<Claim>>;
    }
}
