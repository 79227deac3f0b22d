//! The random rules and steps that `promises` runs.

use std::ops::Range;

use proptest::{option, prelude::*, sample::select};

use super::model::Rules;
use crate::model::{OnError, Order, Priority, Span, Verdict, WorkerId};

/// A `usize` picks among whatever there is to pick from at that step.
#[derive(Clone, Debug)]
pub enum Step {
    /// One package.
    Enqueue(Vec<Request>),
    /// The key is both the dedup key and, unless it is 0, that of the lane.
    Debounce {
        queue: usize,
        key: u8,
        priority: Priority,
        is_bounded: bool,
    },
    Claim {
        queue: usize,
        worker: WorkerId,
        size: usize,
    },
    /// A handler asks for a deferral, which takes effect when it ends.
    Defer(usize, Span),
    Expire,
    ReleaseStuck,
    Settle(usize, Verdict),
    Retry(usize),
    Cancel(usize),
    Delete(usize),
    /// With the number of messages that each of its batches had started, if that is known.
    Crash(WorkerId, Option<usize>),
    /// A result arrives for an attempt that a crash has already undone.
    Late(usize, Verdict),
    Clock(i64),
    /// A script takes a message from this queue, which first ends the leases that have run out.
    Take(usize),
    /// A script uses any receipt that was ever given out.
    Acknowledge(usize, Verdict),
    Extend(usize),
    /// The schedule of this queue fires, in this lane.
    Fire(usize, Option<u8>),
    /// A step that is running, or was when its worker crashed, submits another.
    Submit(usize, Request),
}

/// A message to enqueue. Its prerequisites are picked by counting back from the latest message or package.
#[derive(Clone, Debug)]
pub struct Request {
    pub queue: usize,
    pub key: Option<u8>,
    pub priority: Priority,
    pub delay: Option<Span>,
    pub expires: Option<Span>,
    pub after: Vec<usize>,
    pub after_package: Option<usize>,
    pub always: bool,
}

pub fn rules() -> impl Strategy<Value = Rules> {
    let order = select(&[Order::Key, Order::Key, Order::Key, Order::Strict, Order::None][..]);
    let timing = (option::weighted(0.15, seconds(10..40)), prop::bool::weighted(0.3));
    (order, select(OnError::ALL), 1..4u32, 1..4u32, timing).prop_map(
        |(order, on_error, max_attempts, threads, (expires, is_paced))| Rules {
            order,
            on_error: if (order, on_error) == (Order::Strict, OnError::Continue) { OnError::Hold } else { on_error },
            max_attempts,
            max_threads: if on_error == OnError::Pause || order == Order::Strict { 1 } else { threads },
            expires,
            has_key_rate: is_paced && order != Order::None,
        },
    )
}

fn seconds(range: Range<i64>) -> impl Strategy<Value = Span> {
    range.prop_map(Span::seconds)
}

/// Mostly the first, so that its lanes grow long.
fn queue() -> impl Strategy<Value = usize> {
    select(&[0, 0, 0, 1][..])
}

fn request() -> impl Strategy<Value = Request> {
    let place = (queue(), option::weighted(0.85, 0..3u8), select(Priority::ALL));
    let timing = (option::weighted(0.2, seconds(7..8)), option::weighted(0.15, seconds(1..20)));
    let after = option::weighted(0.3, prop::collection::vec(0..6usize, 1..3));
    let waits = (after, option::weighted(0.15, 0..3usize), any::<bool>());
    (place, timing, waits).prop_map(|((queue, key, priority), (delay, expires), (after, after_package, always))| {
        Request { queue, key, priority, delay, expires, after: after.unwrap_or_default(), after_package, always }
    })
}

pub fn step() -> impl Strategy<Value = Step> {
    let verdict = || {
        prop_oneof![
            4 => Just(Verdict::Done),
            3 => Just(Verdict::failed("no")),
            2 => Just(Verdict::rejected("never")),
            1 => seconds(0..8).prop_map(Verdict::Deferred),
            1 => select(vec![Verdict::Interrupted, Verdict::Unstarted]),
        ]
    };
    prop_oneof![
        4 => prop::collection::vec(request(), 1..4).prop_map(Step::Enqueue),
        2 => (queue(), 0..2u8, select(Priority::ALL), any::<bool>())
            .prop_map(|(queue, key, priority, is_bounded)| Step::Debounce { queue, key, priority, is_bounded }),
        9 => (queue(), 1..3i64, 1..4usize)
            .prop_map(|(queue, worker, size)| Step::Claim { queue, worker: WorkerId(worker), size }),
        1 => (0..60usize, seconds(0..8)).prop_map(|(pick, wait)| Step::Defer(pick, wait)),
        1 => Just(Step::Expire),
        2 => Just(Step::ReleaseStuck),
        7 => (0..60usize, verdict()).prop_map(|(pick, verdict)| Step::Settle(pick, verdict)),
        2 => (0..60usize).prop_map(Step::Retry),
        1 => (0..60usize).prop_map(Step::Cancel),
        1 => (0..60usize).prop_map(Step::Delete),
        3 => (1..3i64, option::of(0..3usize)).prop_map(|(worker, started)| Step::Crash(WorkerId(worker), started)),
        1 => (0..60usize, verdict()).prop_map(|(pick, verdict)| Step::Late(pick, verdict)),
        3 => (1..12i64).prop_map(Step::Clock),
        4 => queue().prop_map(Step::Take),
        2 => (0..4usize, verdict()).prop_map(|(pick, verdict)| Step::Acknowledge(pick, verdict)),
        1 => (0..4usize).prop_map(Step::Extend),
        2 => (queue(), option::weighted(0.3, 0..3u8)).prop_map(|(queue, key)| Step::Fire(queue, key)),
        5 => (0..60usize, request()).prop_map(|(pick, request)| Step::Submit(pick, request)),
    ]
}
