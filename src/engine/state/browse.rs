//! Goes through a queue's messages or lanes a page at a time. Each page is read in a transaction of its own, so
//! a slow reader of the output holds nothing up.

use std::time::{Duration, Instant};

use super::lanes;
use crate::{
    model::{Band, Filter, Lane, Message, MessageId, Queue, Record, Result, Span, State, Walk},
    store::{BandPage, Store, Tx},
};

const PAGE: usize = 2000;
const PAGE_BYTES: usize = 4 << 20;
/// A transaction ends after this many messages even if few of them matched.
const PAGE_CANDIDATES: usize = 40_000;
/// It also ends after this long, since looking into a payload can take any time.
const PAGE_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
enum Headers {
    Needed,
    Needless,
}

#[derive(Clone, Copy)]
pub enum Results {
    Needed,
    Needless,
}

/// Visits up to `limit` matches in id order, without their results.
pub fn each_record(
    store: &Store,
    filter: &Filter,
    limit: usize,
    visit: impl FnMut(Record) -> Result<()>,
) -> Result<()> {
    each_record_along(store, filter, Walk::OLDEST_FIRST, Results::Needless, limit, visit)
}

/// The same in either direction, and with results if they are needed.
pub fn each_record_along(
    store: &Store,
    filter: &Filter,
    walk: Walk,
    results: Results,
    limit: usize,
    visit: impl FnMut(Record) -> Result<()>,
) -> Result<()> {
    let read = |tx: &Tx, message| {
        let record = match results {
            Results::Needed => tx.record_of(message)?,
            Results::Needless => tx.record_without_result(message)?,
        };
        let bytes = record.payload.len() + record.result.as_ref().map_or(0, Vec::len);
        Ok((record, bytes))
    };
    each_match(store, filter, walk, Headers::Needed, limit, read, visit)
}

/// The same, reading no more than the filter needs.
pub fn each_id(
    store: &Store,
    filter: &Filter,
    walk: Walk,
    limit: usize,
    visit: impl FnMut(MessageId) -> Result<()>,
) -> Result<()> {
    each_match(store, filter, walk, Headers::Needless, limit, |_, message| Ok((message.id(), 0)), visit)
}

/// Visits something small that `read` makes of each match, in id order. `visit` runs outside any transaction.
pub fn each_summary<T>(
    store: &Store,
    filter: &Filter,
    read: impl Fn(&Tx, Message) -> Result<T>,
    visit: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let read = |tx: &Tx, message| Ok((read(tx, message)?, 0));
    each_match(store, filter, Walk::OLDEST_FIRST, Headers::Needed, usize::MAX, read, visit)
}

pub fn count(store: &Store, filter: &Filter) -> Result<i64> {
    if filter.is_by_state_alone() {
        return store.read(|tx| tx.count_matches(filter));
    }
    let mut count = 0;
    each_id(store, filter, Walk::OLDEST_FIRST, usize::MAX, |_| {
        count += 1;
        Ok(())
    })?;
    Ok(count)
}

/// Like [`each_summary`] for the ids above `after`, and for a `read` that needs no header.
pub fn each_slot_summary<T>(
    store: &Store,
    filter: &Filter,
    after: MessageId,
    read: impl Fn(&Tx, Message) -> Result<T>,
    visit: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let read = |tx: &Tx, message| Ok((read(tx, message)?, 0));
    each_match(store, filter, Walk::After(after), Headers::Needless, usize::MAX, read, visit)
}

/// `read` gives what is wanted of a match, and its size in bytes.
fn each_match<T>(
    store: &Store,
    filter: &Filter,
    mut walk: Walk,
    headers: Headers,
    limit: usize,
    read: impl Fn(&Tx, Message) -> Result<(T, usize)>,
    mut visit: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let mut left = limit;
    while left > 0 {
        let (page, rest) = store.read(|tx| read_page(tx, filter, headers, walk, left.min(PAGE), &read))?;
        left -= page.len();
        page.into_iter().try_for_each(&mut visit)?;
        match rest {
            Some(rest) => walk = rest,
            None => break,
        }
    }
    Ok(())
}

/// Returns the matches, and the rest of the walk if there may be more.
fn read_page<T>(
    tx: &Tx,
    filter: &Filter,
    headers: Headers,
    mut walk: Walk,
    limit: usize,
    read: impl Fn(&Tx, Message) -> Result<(T, usize)>,
) -> Result<(Vec<T>, Option<Walk>)> {
    let mut search = match headers {
        Headers::Needed => tx.search_along(filter, walk)?,
        Headers::Needless => tx.search_slots(filter, walk)?,
    };
    let mut page = Vec::new();
    let mut bytes = 0;
    let started = Instant::now();
    for _ in 0..PAGE_CANDIDATES {
        let Some(candidate) = search.next_candidate()? else { return Ok((page, None)) };
        walk = walk.past(candidate.id());
        if search.matches(&candidate)? {
            let (item, size) = read(tx, candidate)?;
            bytes += size;
            page.push(item);
        }
        if page.len() == limit || bytes > PAGE_BYTES || started.elapsed() > PAGE_TIME {
            break;
        }
    }
    Ok((page, Some(walk)))
}

pub struct LaneOverview {
    pub key: String,
    pub lane: Lane,
    pub head_state: State,
    pub head_age: Span,
    pub head_error: Option<String>,
}

impl LaneOverview {
    fn read(tx: &Tx, key: String, lane: Lane, head: &Message) -> Result<Self> {
        let (head_state, head_age) = (head.slot.state(tx.now), tx.now.since(head.header.enqueued_at));
        Ok(Self { key, lane, head_state, head_age, head_error: tx.error(&head.slot)? })
    }

    /// A failed message that is still the head of its lane holds it.
    pub fn is_held(&self) -> bool {
        self.head_state == State::Failed
    }
}

/// Visits up to `limit` lanes: first the held ones, oldest first, and then any others by key.
pub fn each_lane(
    store: &Store,
    queue: &Queue,
    held_only: bool,
    limit: usize,
    mut visit: impl FnMut(LaneOverview) -> Result<()>,
) -> Result<()> {
    let mut left = limit;
    let mut page = BandPage::first(queue.id, Band::Held, limit.min(PAGE));
    while left > 0 {
        let held = store.read(|tx| held_lanes(tx, queue, page))?;
        let Some(last) = held.last() else { break };
        page.after = last.lane.head;
        for lane in held.into_iter().take(left) {
            left -= 1;
            visit(lane)?;
        }
    }
    let mut after = None;
    while left > 0 && !held_only {
        let lanes = store.read(|tx| lanes_after(tx, queue, after.as_deref(), page.limit))?;
        let Some(last) = lanes.last() else { break };
        after = Some(last.key.clone());
        for lane in lanes.into_iter().filter(|lane| !lane.is_held()).take(left) {
            left -= 1;
            visit(lane)?;
        }
    }
    Ok(())
}

fn held_lanes(tx: &Tx, queue: &Queue, page: BandPage) -> Result<Vec<LaneOverview>> {
    let mut found = Vec::new();
    for head in tx.messages_in(page)? {
        if let Some((key, lane)) = lanes::of(tx, queue, &head)? {
            found.push(LaneOverview::read(tx, key.to_owned(), Lane { head: head.id(), ..lane }, &head)?);
        }
    }
    Ok(found)
}

fn lanes_after(tx: &Tx, queue: &Queue, after: Option<&str>, limit: usize) -> Result<Vec<LaneOverview>> {
    let lanes = tx.lanes_after(queue.id, after, limit)?;
    lanes.into_iter().map(|(key, lane)| LaneOverview::read(tx, key, lane, &tx.message(lane.head)?)).collect()
}
