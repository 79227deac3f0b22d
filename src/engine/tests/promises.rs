//! Drives the engine and the model through the same random steps. After each, they must agree on
//! every message and every count, which shows that:
//!
//! 1. a stored message stays until it is deleted (another connection does the looking);
//! 2. it starts again only after a retry, a crash or the end of a lease, and a late result changes nothing;
//! 3. a lane's messages start in id order and never overlap;
//! 4. whatever is ready starts, whichever other lanes are held;
//! 5. no id is used twice.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use proptest::{option, prelude::*, sample::select};

use super::{
    add_queue, attempt,
    model::{Model, RETRY_INTERVAL, Rules},
};
use crate::{
    engine::{
        claim::{self, ClaimRequest},
        lease::{self, Receipt},
        operator::Operation,
        recovery, settle,
    },
    intake::Intake,
    model::{
        Band, Disposition, ErrorKind, Holder, Message, MessageId, OnError, Options, Order, Priority, Queue, Result,
        Retry, Settings, Span, Starts, State, Timestamp, Verdict, Worker, WorkerId,
    },
    store::{Scope, Store, Tx, tests::TestStore},
};

const LEASE: Span = Span::seconds(15);

/// A `usize` picks among whatever there is to pick from at that step.
#[derive(Clone, Debug)]
enum Step {
    Enqueue(Vec<(Option<u8>, Priority, i64)>),
    Claim(WorkerId, usize),
    Settle(usize, Verdict),
    Retry(usize),
    Cancel(usize),
    Delete(usize),
    /// With the number of messages that each of its batches had started, if that is known.
    Crash(WorkerId, Option<usize>),
    /// A result arrives for an attempt that a crash has already undone.
    Late(usize, Verdict),
    Clock(i64),
    /// A script takes a message, which first ends the leases that have run out.
    Take,
    /// A script uses any receipt that was ever given out.
    Acknowledge(usize, Verdict),
    Extend(usize),
}

fn rules() -> impl Strategy<Value = Rules> {
    let order = select(&[Order::Key, Order::Key, Order::Key, Order::Strict, Order::None][..]);
    (order, select(OnError::ALL), 1..4u32, 1..4u32).prop_map(|(order, on_error, max_attempts, threads)| Rules {
        order,
        on_error: if (order, on_error) == (Order::Strict, OnError::Continue) { OnError::Hold } else { on_error },
        max_attempts,
        max_threads: if on_error == OnError::Pause || order == Order::Strict { 1 } else { threads },
    })
}

fn step() -> impl Strategy<Value = Step> {
    let message = (option::weighted(0.85, 0..3u8), select(Priority::ALL), select(&[0, 0, 0, 0, 7][..]));
    let verdict = || {
        prop_oneof![
            4 => Just(Verdict::Done),
            3 => Just(Verdict::failed("no")),
            1 => select(vec![Verdict::rejected("never"), Verdict::Interrupted, Verdict::Unstarted]),
        ]
    };
    prop_oneof![
        3 => prop::collection::vec(message, 1..4).prop_map(Step::Enqueue),
        8 => (1..3i64, 1..4usize).prop_map(|(worker, size)| Step::Claim(WorkerId(worker), size)),
        7 => (0..60usize, verdict()).prop_map(|(pick, verdict)| Step::Settle(pick, verdict)),
        2 => (0..60usize).prop_map(Step::Retry),
        1 => (0..60usize).prop_map(Step::Cancel),
        1 => (0..60usize).prop_map(Step::Delete),
        3 => (1..3i64, option::of(0..3usize)).prop_map(|(worker, started)| Step::Crash(WorkerId(worker), started)),
        1 => (0..60usize, verdict()).prop_map(|(pick, verdict)| Step::Late(pick, verdict)),
        3 => (1..12i64).prop_map(Step::Clock),
        4 => Just(Step::Take),
        2 => (0..4usize, verdict()).prop_map(|(pick, verdict)| Step::Acknowledge(pick, verdict)),
        1 => (0..4usize).prop_map(Step::Extend),
    ]
}

struct Run {
    test: TestStore,
    observer: Store,
    queue: Arc<Queue>,
    model: Model,
    running: Vec<(WorkerId, Message)>,
    undone: Vec<Message>,
    /// Each with the number of its lease in the model. The latest is first.
    receipts: Vec<(Receipt, usize)>,
    added: Vec<MessageId>,
}

impl Run {
    fn new(rules: Rules) -> Self {
        let now = Timestamp(1_800_000_000_000);
        let test = TestStore::new(now);
        let retries = rules.on_error != OnError::Pause;
        let settings = Settings {
            order: Some(rules.order),
            on_error: Some(rules.on_error),
            retry: retries.then_some(Retry::Interval),
            retry_interval: retries.then_some(RETRY_INTERVAL),
            max_attempts: retries.then_some(rules.max_attempts),
            max_threads: Some(rules.max_threads),
            ..Settings::default()
        };
        Self {
            queue: add_queue(&test, &settings),
            observer: test.another(),
            test,
            model: Model { rules, now, messages: Default::default(), paused_on: None },
            running: Vec::new(),
            undone: Vec::new(),
            receipts: Vec::new(),
            added: Vec::new(),
        }
    }

    fn write<T>(&self, work: impl Fn(&Tx) -> Result<T>) -> Result<T> {
        self.test.store.write(Scope::queue(self.queue.id), work)
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Enqueue(messages) => self.enqueue(&messages),
            Step::Claim(worker, size) => self.claim(worker, size),
            Step::Settle(pick, verdict) if !self.running.is_empty() => {
                let (_, message) = self.running.remove(pick % self.running.len());
                self.model.settle(message.id(), &verdict);
                assert_ne!(self.settle(&message, &verdict), Disposition::Stale);
            }
            Step::Late(pick, verdict) if !self.undone.is_empty() => {
                assert_eq!(self.settle(&self.undone[pick % self.undone.len()], &verdict), Disposition::Stale);
            }
            Step::Settle(..) | Step::Late(..) => {}
            // Mostly failed ones. A ready one gets a fresh budget only until a claim has seen that it is due.
            Step::Retry(pick) => {
                let wanted = |state| if pick % 4 == 0 { state != State::Ready } else { state == State::Failed };
                self.operate(pick / 4, wanted, Model::retry, &Operation::Retry);
            }
            Step::Cancel(pick) => self.operate(pick, |_| true, Model::cancel, &Operation::Cancel),
            Step::Delete(pick) => self.operate(pick, |_| true, Model::delete, &Operation::Delete),
            Step::Crash(id, started) => self.crash(id, started),
            Step::Clock(seconds) => {
                self.model.now = self.model.now + Span::seconds(seconds);
                self.test.set_time(self.model.now);
            }
            Step::Take => self.lease(),
            Step::Acknowledge(pick, verdict) => {
                let Some(&(receipt, number)) = self.receipts.get(pick) else { return };
                let is_good = self.model.is_leased(receipt.message, number);
                let settled = self.write(|tx| lease::settle(tx, receipt, verdict.clone().into()));
                assert_eq!(settled.err().map(|error| error.kind), (!is_good).then_some(ErrorKind::Conflict));
                if is_good {
                    self.model.settle(receipt.message, &verdict);
                }
            }
            Step::Extend(pick) => {
                let Some(&(receipt, number)) = self.receipts.get(pick) else { return };
                let is_good = self.model.is_leased(receipt.message, number);
                let expected = is_good.then(|| self.model.extend(receipt.message, LEASE));
                assert_eq!(self.write(|tx| lease::extend(tx, receipt, LEASE)).ok(), expected);
            }
        }
    }

    fn enqueue(&mut self, messages: &[(Option<u8>, Priority, i64)]) {
        let add_all = |tx: &Tx| {
            let mut intake = Intake::package(tx);
            let mut ids = Vec::new();
            for (key, priority, delay) in messages {
                let options = Options {
                    queue: Some("q".to_owned()),
                    key: key.map(|key| key.to_string()),
                    priority: Some(*priority),
                    delay: (*delay > 0).then_some(Span::seconds(*delay)),
                    ..Options::default()
                };
                let payload = tx.next_id(self.queue.id)?.to_string();
                ids.push(intake.add(&options, payload.into_bytes())?.id);
            }
            Ok(ids)
        };
        for (id, (key, priority, delay)) in self.write(add_all).unwrap().into_iter().zip(messages) {
            assert!(self.added.last() < Some(&id), "ids only rise");
            self.added.push(id);
            self.model.add(id, *key, *priority, Span::seconds(*delay));
        }
    }

    fn crash(&mut self, id: WorkerId, started_in_each: Option<usize>) {
        let lost: Vec<_> = self.running.extract_if(.., |(worker, _)| *worker == id).map(|(_, lost)| lost).collect();
        let mut batches = BTreeMap::<_, Vec<_>>::new();
        for message in &lost {
            batches.entry(message.slot.claim.unwrap()).or_default().push(message.id());
        }
        batches.values_mut().for_each(|ids| ids.truncate(started_in_each.unwrap_or(usize::MAX)));
        let highest = batches.iter().filter_map(|(claim, ids)| Some((*claim, *ids.last()?))).collect();
        let starts = if started_in_each.is_some() { Starts::UpTo(highest) } else { Starts::Unknown };
        self.write(|tx| recovery::recover_worker(tx, &Worker { id, ..Worker::default() }, &starts)).unwrap();

        let started: Vec<_> = batches.into_values().flatten().collect();
        for message in &lost {
            if started.contains(&message.id()) {
                self.model.crash(message.id(), started.len() == 1);
            } else {
                self.model.settle(message.id(), &Verdict::Unstarted);
            }
        }
        self.undone.extend(lost);
    }

    fn lease(&mut self) {
        let taken = self.write(|tx| lease::take(tx, &self.queue, LEASE)).unwrap();
        self.model.expire_leases();
        assert_eq!(taken.as_ref().map(|(message, _)| message.id()), self.model.next_batch(1).pop());
        if let Some((message, receipt)) = taken {
            self.receipts.insert(0, (receipt, self.model.lease(message.id(), LEASE)));
        }
    }

    fn claim(&mut self, worker: WorkerId, size: usize) {
        // A worker hands back the rest of a batch when a queue pauses; here there is no rest.
        let size = if self.model.rules.on_error == OnError::Pause { 1 } else { size };
        let request = ClaimRequest { max_messages: size, max_lanes: size, ..ClaimRequest::one(Holder::Worker(worker)) };
        let batch = self.write(|tx| claim::claim(tx, &self.queue, request)).unwrap();
        let deliveries = batch.map(|batch| batch.deliveries).unwrap_or_default();
        let threads: BTreeSet<_> = self.running.iter().map(|(_, message)| message.slot.claim).collect();
        let has_thread = threads.len() < self.model.rules.max_threads as usize;
        let expected = if has_thread { self.model.next_batch(size) } else { Vec::new() };
        assert_eq!(deliveries.iter().map(|delivery| delivery.message.id()).collect::<Vec<_>>(), expected);
        for delivery in deliveries {
            assert_eq!(delivery.payload, delivery.message.id().to_string().into_bytes());
            self.model.start(delivery.message.id());
            self.running.push((worker, delivery.message));
        }
    }

    fn settle(&self, message: &Message, verdict: &Verdict) -> Disposition {
        let claim = message.slot.claim;
        let dispositions = self.write(|tx| {
            let dispositions = settle::settle(tx, &self.queue, &[attempt(message, verdict, tx.now)])?;
            if self.running.iter().all(|(_, other)| other.slot.claim != claim)
                && let Some(claim) = tx.find_claim(claim.unwrap())?
            {
                tx.remove_claim(&claim)?;
            }
            Ok(dispositions)
        });
        dispositions.unwrap().remove(0)
    }

    fn operate(
        &mut self,
        pick: usize,
        wanted: impl Fn(State) -> bool,
        on_model: fn(&mut Model, MessageId) -> bool,
        operation: &Operation,
    ) {
        let ids: Vec<_> = self.model.messages.keys().copied().filter(|id| wanted(self.model.state(*id))).collect();
        let Some(&id) = ids.get(pick % ids.len().max(1)) else { return };
        let refusal = self.write(|tx| operation.apply(tx, &[id])).err().map(|error| error.kind);
        assert_eq!(refusal, (!on_model(&mut self.model, id)).then_some(ErrorKind::Conflict), "message {id}");
    }

    fn compare(&self, tx: &Tx) -> Result<()> {
        let model = &self.model;
        let (counts, mut states) = (tx.counts(self.queue.id)?, Vec::new());
        for &id in &self.added {
            let found = tx.find_message(id)?.map(|message| message.slot);
            let expected = model.messages.get(&id).map(|entry| (model.state(id), entry.attempts));
            assert_eq!(found.map(|slot| (slot.state(tx.now), slot.attempts)), expected, "message {id}");
            states.extend(found.map(|slot| slot.band));
        }
        for band in Band::ALL {
            assert_eq!(counts.of(band), states.iter().filter(|found| **found == band).count() as i64, "{band:?}");
        }
        assert_eq!(counts.of(Band::Held), model.messages.values().filter(|entry| model.holds(entry)).count() as i64);
        assert_eq!(tx.state(self.queue.id)?.paused_on, model.paused_on);
        let is_member = |entry: &&super::model::Entry| {
            entry.lane.is_some() && (matches!(entry.settled, None | Some(State::Running)) || model.holds(entry))
        };
        let in_lanes: i64 = tx.lanes_after(self.queue.id, None, 10)?.iter().map(|(_, lane)| lane.size).sum();
        assert_eq!(in_lanes, model.messages.values().filter(is_member).count() as i64);
        Ok(())
    }
}

proptest! {
    #![proptest_config(crate::model::seeded(48))]

    #[test]
    fn the_engine_keeps_its_promises(rules in rules(), steps in prop::collection::vec(step(), 0..160)) {
        let mut run = Run::new(rules);
        for step in steps {
            run.take(step);
            run.observer.read(|tx| run.compare(tx)).unwrap();
        }
    }
}
