//! Drives the engine and the model through the same random steps. After each, they must agree on
//! every message and every count, which shows that:
//!
//! 1. a stored message stays until it is deleted (another connection does the looking);
//! 2. it starts again only after a retry or a crash, and a dead worker's result changes nothing;
//! 3. a lane's messages start in id order and never overlap;
//! 4. whatever is ready starts, whichever other lanes are held;
//! 5. no id is used twice.

use std::{collections::BTreeSet, sync::Arc};

use proptest::{option, prelude::*, sample::select};

use super::{
    Bench,
    model::{Model, RETRY_INTERVAL, Rules},
};
use crate::{
    engine::{
        claim::{self, Want},
        operator::{self, Summary},
        queues, recovery,
        settle::{self, Disposition},
    },
    intake::Intake,
    model::{
        Attempt, Band, ErrorKind, Holder, Message, MessageId, OnError, Options, Order, Priority, Queue, Result, Retry,
        Settings, Span, State, Timestamp, Verdict, Worker, WorkerId,
    },
    store::{Store, Tx},
};

/// A `usize` picks among whatever there is to pick from at that step.
#[derive(Clone, Debug)]
enum Step {
    Enqueue(Vec<(Option<u8>, Priority, i64)>),
    Claim(WorkerId, usize),
    Settle(usize, Verdict),
    Retry(usize),
    Cancel(usize),
    Delete(usize),
    Crash(WorkerId),
    /// A result arrives for an attempt that a crash has already undone.
    Late(usize, Verdict),
    Clock(i64),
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
        8 => (1..3i64, 1..4usize).prop_map(|(worker, size)| Step::Claim(worker, size)),
        7 => (0..60usize, verdict()).prop_map(|(pick, verdict)| Step::Settle(pick, verdict)),
        2 => (0..60usize).prop_map(Step::Retry),
        1 => (0..60usize).prop_map(Step::Cancel),
        1 => (0..60usize).prop_map(Step::Delete),
        3 => (1..3i64).prop_map(Step::Crash),
        1 => (0..60usize, verdict()).prop_map(|(pick, verdict)| Step::Late(pick, verdict)),
        2 => (1..12i64).prop_map(Step::Clock),
    ]
}

struct Run {
    bench: Bench,
    observer: Store,
    queue: Arc<Queue>,
    model: Model,
    running: Vec<(WorkerId, Message)>,
    undone: Vec<Message>,
    last_id: MessageId,
}

impl Run {
    fn new(rules: Rules) -> Self {
        let now = Timestamp(1_800_000_000_000);
        let (bench, retries) = (Bench::new(now), rules.on_error != OnError::Pause);
        let settings = Settings {
            order: Some(rules.order),
            on_error: Some(rules.on_error),
            retry: retries.then_some(Retry::Interval),
            retry_interval: retries.then_some(RETRY_INTERVAL),
            max_attempts: retries.then_some(rules.max_attempts),
            max_threads: Some(rules.max_threads),
            ..Settings::default()
        };
        let queue = bench.store.write(|tx| queues::add(tx, "q", &settings)).unwrap();
        let model = Model { rules, now, messages: Default::default(), paused_on: None };
        Self { observer: bench.another(), bench, queue, model, running: Vec::new(), undone: Vec::new(), last_id: 0 }
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Enqueue(messages) => self.enqueue(&messages),
            Step::Claim(worker, size) => self.claim(worker, size),
            Step::Settle(pick, verdict) if !self.running.is_empty() => {
                let (_, message) = self.running.remove(pick % self.running.len());
                self.model.settle(message.id(), &verdict);
                assert_ne!(self.settle(message, verdict), Disposition::Stale);
            }
            Step::Late(pick, verdict) if !self.undone.is_empty() => {
                assert_eq!(self.settle(self.undone[pick % self.undone.len()].clone(), verdict), Disposition::Stale);
            }
            Step::Settle(..) | Step::Late(..) => {}
            // Mostly failed ones. A ready one gets a fresh budget only until a claim has seen that it is due.
            Step::Retry(pick) => {
                let wanted = |state| if pick % 4 == 0 { state != State::Ready } else { state == State::Failed };
                self.operate(pick / 4, wanted, Model::retry, operator::retry);
            }
            Step::Cancel(pick) => self.operate(pick, |_| true, Model::cancel, operator::cancel),
            Step::Delete(pick) => self.operate(pick, |_| true, Model::delete, operator::delete),
            Step::Crash(id) => {
                self.bench.store.write(|tx| recovery::bury(tx, &Worker { id, ..Worker::default() })).unwrap();
                let lost: Vec<_> = self.running.extract_if(.., |(worker, _)| *worker == id).collect();
                lost.iter().for_each(|(_, message)| self.model.crash(message.id(), lost.len() == 1));
                self.undone.extend(lost.into_iter().map(|(_, message)| message));
            }
            Step::Clock(seconds) => {
                self.model.now = self.model.now + Span::seconds(seconds);
                self.bench.set_time(self.model.now);
            }
        }
    }

    fn enqueue(&mut self, messages: &[(Option<u8>, Priority, i64)]) {
        let add_all = |tx: &Tx| {
            let mut intake = Intake::package(tx);
            for (key, priority, delay) in messages {
                let options = Options {
                    queue: Some("q".to_owned()),
                    key: key.map(|key| key.to_string()),
                    priority: Some(*priority),
                    delay: (*delay > 0).then_some(Span::seconds(*delay)),
                    ..Options::default()
                };
                let id = intake.add(&options, (self.last_id + 1).to_string().into_bytes())?.id;
                self.last_id += 1;
                assert_eq!(id, self.last_id, "ids only rise");
                self.model.add(id, *key, *priority, Span::seconds(*delay));
            }
            intake.finish()
        };
        self.bench.store.write(add_all).unwrap();
    }

    fn claim(&mut self, worker: WorkerId, size: usize) {
        // A worker hands back the rest of a batch when a queue pauses; here there is no rest.
        let size = if self.model.rules.on_error == OnError::Pause { 1 } else { size };
        let want = Want { messages: size, lanes: size, ..Want::one(Holder::Worker(worker)) };
        let batch = self.bench.store.write(|tx| claim::claim(tx, &self.queue, want)).unwrap();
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

    fn settle(&self, message: Message, verdict: Verdict) -> Disposition {
        let (claim, now) = (message.slot.claim, self.model.now);
        let attempt = Attempt { message, started_at: now, finished_at: now, outcome: verdict.into() };
        let dispositions = self.bench.store.write(|tx| {
            let dispositions = settle::settle(tx, &self.queue, &[attempt])?;
            if self.running.iter().all(|(_, other)| other.slot.claim != claim) {
                tx.remove_claim(claim.unwrap())?;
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
        on_engine: fn(&Tx, &[MessageId]) -> Result<Summary>,
    ) {
        let ids: Vec<_> = self.model.messages.keys().copied().filter(|id| wanted(self.model.state(*id))).collect();
        let Some(&id) = ids.get(pick % ids.len().max(1)) else { return };
        let refusal = self.bench.store.write(|tx| on_engine(tx, &[id])).err().map(|error| error.kind);
        assert_eq!(refusal, (!on_model(&mut self.model, id)).then_some(ErrorKind::Conflict), "message {id}");
    }

    fn compare(&self, tx: &Tx) -> Result<()> {
        let model = &self.model;
        let (counts, mut states) = (tx.counts(self.queue.id)?, Vec::new());
        for id in 1..=self.last_id {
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
