//! Drives the engine and the model through the same random steps. After each, they must agree on
//! every message and every count, which shows that:
//!
//! 1. a stored message stays until it is deleted (another connection does the looking);
//! 2. it starts again only after a retry, a crash or the end of a lease, and a late result changes nothing;
//! 3. a lane's messages start in id order and never overlap;
//! 4. whatever is ready starts, whichever other lanes are held;
//! 5. no id is used twice;
//! 6. a message starts only after its prerequisites, and is cancelled with them unless it has `--always`;
//! 7. debounce, expiry, deferral and key rates move or cancel just the messages that they should;
//! 8. a schedule's run is going just while one of its steps can still run, and ends as its steps did.
//!
//! `db check` must also find nothing wrong.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use proptest::prelude::*;

use super::{
    attempt,
    comparison::compare,
    model::{
        Entry, Model, QUEUES, RETRY_INTERVAL, Rules,
        timing::{KEY_GAP, LONGEST_WAIT, QUIET},
    },
    steps::{Request, Step, rules, step},
};
use crate::{
    catalog,
    engine::{
        always,
        claim::{self, ClaimRequest},
        deferral, expiry,
        operator::Operation,
        pull::{self, Receipt},
        queues, recovery, runs, schedules, settle,
    },
    intake::Intake,
    model::{
        After, Attempt, Dedup, Disposition, ErrorKind, Holder, Message, MessageId, OnError, Options, Parent, Priority,
        Queue, Result, Retry, RunState, Schedule, ScheduleMark, Settings, Span, Starts, State, Timestamp, Verdict,
        Worker, WorkerId,
    },
    store::{Scope, Store, Tx, tests::TestStore},
};

const LEASE: Span = Span::seconds(15);

const START: Timestamp = Timestamp(1_800_000_000_000);

struct Run {
    test: TestStore,
    observer: Store,
    queues: [Arc<Queue>; QUEUES.len()],
    model: Model,
    running: Vec<(WorkerId, Message)>,
    undone: Vec<Message>,
    /// Each with the number of its lease in the model. The latest is first.
    receipts: Vec<(Receipt, usize)>,
    added: Vec<MessageId>,
    packages: Vec<MessageId>,
    runs: Vec<MessageId>,
    /// Makes each payload different.
    requests: usize,
}

impl Run {
    fn new(test: TestStore, rules: Rules) -> Self {
        let now = START;
        let retries = rules.on_error != OnError::Pause;
        let settings = Settings {
            order: Some(rules.order),
            on_error: Some(rules.on_error),
            retry: retries.then_some(Retry::Interval),
            retry_interval: retries.then_some(RETRY_INTERVAL),
            max_attempts: retries.then_some(rules.max_attempts),
            max_threads: Some(rules.max_threads),
            expires: rules.expires,
            key_rate: rules.has_key_rate.then(|| format!("1/{KEY_GAP}").parse().unwrap()),
            ..Settings::default()
        };
        let add_queue = |name| test.store.write(Scope::All, |tx| queues::create(tx, name, settings.clone(), None));
        Self {
            queues: QUEUES.map(|name| add_queue(name).unwrap()),
            observer: test.another(),
            test,
            model: Model::new(rules, now),
            running: Vec::new(),
            undone: Vec::new(),
            receipts: Vec::new(),
            added: Vec::new(),
            packages: Vec::new(),
            runs: Vec::new(),
            requests: 0,
        }
    }

    fn write<T>(&self, work: impl Fn(&Tx) -> Result<T>) -> Result<T> {
        self.test.store.write(Scope::queue(self.queues[0].id), work)
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Enqueue(messages) => self.enqueue(&messages, None),
            Step::Fire(queue, key) => self.fire(queue, key),
            Step::Submit(pick, request) => {
                let scripts = self.running.iter().map(|(_, message)| message).chain(&self.undone);
                let steps: Vec<_> = scripts.filter_map(|step| Some((step.run_number()?, step.id()))).collect();
                let Some(&(run, step)) = steps.get(pick % steps.len().max(1)) else { return };
                let mark = self
                    .observer
                    .read(|tx| runs::mark_for_child(tx, &Parent { store: tx.uid().to_owned(), run, step }))
                    .unwrap();
                assert_eq!(mark.is_some(), self.model.run(run).0 == RunState::Running);
                self.enqueue(&[request], mark.as_ref());
            }
            Step::Debounce { queue, key, priority, is_bounded } => self.debounce(queue, key, priority, is_bounded),
            Step::Claim { queue, worker, size } => self.claim(queue, worker, size),
            Step::Defer(pick, wait) => {
                let ids = self.model.ids_where(|_, entry| pick % 8 == 0 || entry.settled == Some(State::Running));
                let Some(&id) = ids.get(pick % ids.len().max(1)) else { return };
                let refusal = self.write(|tx| deferral::request(tx, id, wait)).err().map(|error| error.kind);
                assert_eq!(refusal, (!self.model.ask_to_defer(id, wait)).then_some(ErrorKind::Conflict));
            }
            Step::Expire => {
                self.write(expiry::expire_due).unwrap();
                self.model.expire_due();
            }
            Step::ReleaseStuck => {
                self.write(|tx| always::release_stuck(tx, &self.queues.each_ref().map(|queue| queue.id))).unwrap();
                (0..QUEUES.len()).for_each(|queue| self.model.release_stuck(queue));
            }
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
            Step::Take(queue) => self.lease(queue),
            Step::Acknowledge(pick, verdict) => {
                let Some(&(receipt, number)) = self.receipts.get(pick) else { return };
                let is_good = self.model.is_leased(receipt.message, number);
                let settled = self.write(|tx| pull::settle(tx, receipt, verdict.clone().into()));
                assert_eq!(settled.err().map(|error| error.kind), (!is_good).then_some(ErrorKind::Conflict));
                if is_good {
                    self.model.settle(receipt.message, &verdict);
                }
            }
            Step::Extend(pick) => {
                let Some(&(receipt, number)) = self.receipts.get(pick) else { return };
                let is_good = self.model.is_leased(receipt.message, number);
                let expected = is_good.then(|| self.model.extend(receipt.message, LEASE));
                assert_eq!(self.write(|tx| pull::extend(tx, receipt, LEASE)).ok(), expected);
            }
        }
    }

    fn next_payload(&mut self) -> Vec<u8> {
        self.requests += 1;
        self.requests.to_string().into_bytes()
    }

    fn note_added(&mut self, id: MessageId) {
        assert!(self.added.last() < Some(&id), "ids only rise");
        self.added.push(id);
    }

    fn options_for(&self, request: &Request) -> Options {
        let package = request.after_package.and_then(|back| self.packages.iter().rev().nth(back).copied());
        let mut after = After { package, ..After::default() };
        after.add_ids(request.after.iter().filter_map(|back| self.added.iter().rev().nth(*back).copied()));
        after.always = request.always && !after.is_empty();
        Options {
            queue: Some(QUEUES[request.queue].to_owned()),
            key: request.key.map(|key| key.to_string()),
            priority: Some(request.priority),
            delay: request.delay,
            expires: request.expires,
            after,
            ..Options::default()
        }
    }

    fn fire(&mut self, queue: usize, key: Option<u8>) {
        let (name, payload) = (QUEUES[queue], self.next_payload());
        let schedule = Schedule {
            name: name.to_owned(),
            every: Some(Span::seconds(3600)),
            payload: String::from_utf8(payload.clone()).unwrap(),
            options: Options {
                queue: Some(name.to_owned()),
                key: key.map(|key| key.to_string()),
                ..Options::default()
            },
            ..Schedule::default()
        };
        self.write(|tx| catalog::put(tx, schedule.clone())).unwrap();
        let id = self.write(|tx| schedules::run(tx, name)).unwrap().0.id;
        self.note_added(id);
        self.runs.push(id);
        self.model.add(id, key, None, Entry { queue, payload, run: Some(id), ..Entry::default() });
    }

    fn enqueue(&mut self, requests: &[Request], mark: Option<&ScheduleMark>) {
        let options_for = |this: &Self, request| Options { schedule: mark.cloned(), ..this.options_for(request) };
        let run = mark.and_then(|mark| mark.run);
        let messages: Vec<_> =
            requests.iter().map(|request| (options_for(self, request), self.next_payload())).collect();
        let added: Result<Vec<_>> = self.write(|tx| {
            let mut intake = Intake::package(tx);
            let added = messages.iter().map(|(options, payload)| intake.add(options, payload.clone())).collect();
            runs::record(tx).and(added)
        });
        let refusal = messages.iter().find_map(|(options, _)| self.model.refusal(&options.after));
        assert_eq!(added.as_ref().err().map(|error| error.kind), refusal);
        let Ok(added) = added else { return };
        let package = added[0].package;
        self.packages.push(package.unwrap());
        for ((accepted, request), (options, payload)) in added.iter().zip(requests).zip(messages) {
            let Request { queue, priority, .. } = *request;
            let due = self.model.now + request.delay.unwrap_or(Span::ZERO);
            let entry = Entry { queue, priority, due, payload, package, run, after: options.after, ..Entry::default() };
            self.note_added(accepted.id);
            self.model.add(accepted.id, request.key, request.expires, entry);
        }
    }

    fn debounce(&mut self, queue: usize, key: u8, priority: Priority, is_bounded: bool) {
        let (lane, payload) = ((key > 0).then_some(key), self.next_payload());
        let options = Options {
            queue: Some(QUEUES[queue].to_owned()),
            key: lane.map(|key| key.to_string()),
            priority: Some(priority),
            dedup: Dedup {
                key: Some(key.to_string()),
                debounce: Some(QUIET),
                debounce_max: is_bounded.then_some(LONGEST_WAIT),
                ..Dedup::default()
            },
            ..Options::default()
        };
        let accepted = self.write(|tx| Intake::new(tx).add(&options, payload.clone())).unwrap();
        assert_eq!(accepted.duplicate.then_some(accepted.id), self.model.replaceable(queue, key));
        if !accepted.duplicate {
            self.note_added(accepted.id);
            self.model.add(accepted.id, lane, None, Entry { queue, dedup: Some(key), ..Entry::default() });
        }
        self.model.debounce(accepted.id, priority, payload, is_bounded);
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
                self.model.unclaim(message.id());
            }
        }
        self.undone.extend(lost);
    }

    fn lease(&mut self, queue: usize) {
        let taken = self.write(|tx| pull::take(tx, &self.queues[queue], LEASE)).unwrap();
        self.model.expire_leases();
        self.model.expire_due();
        self.model.release_stuck(queue);
        assert_eq!(taken.as_ref().map(|(message, _)| message.id()), self.model.timely_batch(queue, 1).pop());
        if let Some((message, receipt)) = taken {
            self.receipts.insert(0, (receipt, self.model.lease(message.id(), LEASE)));
        }
    }

    fn claim(&mut self, queue: usize, worker: WorkerId, size: usize) {
        // A worker hands back the rest of a batch when a queue pauses; here there is no rest.
        let size = if self.model.rules.on_error == OnError::Pause { 1 } else { size };
        let request = ClaimRequest { max_messages: size, max_lanes: size, ..ClaimRequest::one(Holder::Worker(worker)) };
        let batch = self.write(|tx| claim::claim(tx, &self.queues[queue], request)).unwrap();
        let deliveries = batch.map(|batch| batch.deliveries).unwrap_or_default();
        let slots = self.running.iter().map(|(_, message)| message.slot);
        let threads: BTreeSet<_> =
            slots.filter(|slot| slot.queue == self.queues[queue].id).map(|slot| slot.claim).collect();
        let has_thread = threads.len() < self.model.rules.max_threads as usize;
        let expected = if has_thread { self.model.timely_batch(queue, size) } else { Vec::new() };
        assert_eq!(deliveries.iter().map(|delivery| delivery.message.id()).collect::<Vec<_>>(), expected);
        for delivery in deliveries {
            assert_eq!(delivery.payload, self.model.messages[&delivery.message.id()].payload);
            self.model.start(delivery.message.id());
            self.running.push((worker, delivery.message));
        }
    }

    fn settle(&self, message: &Message, verdict: &Verdict) -> Disposition {
        let claim = message.slot.claim;
        let dispositions = self.write(|tx| {
            let attempt = Attempt { started_at: message.slot.started_at.unwrap(), ..attempt(message, verdict, tx.now) };
            let dispositions =
                settle::settle(tx, &*tx.queue(message.slot.queue)?, &[attempt], settle::Slots::MaybeOutdated)?;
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
}

fn keeps_its_promises(test: TestStore, rules: Rules, steps: Vec<Step>) {
    let mut run = Run::new(test, rules);
    for step in steps {
        run.take(step);
        run.observer.read(|tx| compare(tx, &run.model, &run.added, &run.runs)).unwrap();
    }
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec(step(), 0..160)
}

proptest! {
    #![proptest_config(crate::model::seeded(24))]

    #[test]
    fn the_engine_keeps_its_promises_on_a_file(rules in rules(), steps in steps()) {
        keeps_its_promises(TestStore::new(START), rules, steps);
    }
}

proptest! {
    #![proptest_config(crate::model::seeded(6))]

    #[test]
    fn the_engine_keeps_its_promises_on_postgres(rules in rules(), steps in steps()) {
        let Some(test) = TestStore::on_postgres(START) else { return Ok(()) };
        keeps_its_promises(test, rules, steps);
    }
}
