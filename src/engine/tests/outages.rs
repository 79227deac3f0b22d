//! Several workers send to a destination that comes and goes, with one message among the healthy that it never takes.

use std::{collections::BTreeMap, sync::Arc};

use super::{add_queue, attempt};
use crate::{
    engine::{
        claim::{self, Batch, ClaimRequest},
        consistency, settle,
    },
    intake::Intake,
    model::{
        Disposition, Holder, MessageId, OnOutage, Options, Queue, Settings, Sign, Span, Timestamp, Verdict, WorkerId,
    },
    store::{Scope, tests::TestStore},
};

#[test]
fn on_a_file() {
    only_the_poison_message_ever_fails(TestStore::new(Timestamp(0)));
}

#[test]
fn on_postgres() {
    TestStore::on_postgres(Timestamp(0)).into_iter().for_each(only_the_poison_message_ever_fails);
}

const MINUTE: i64 = 60_000;

struct World<'a> {
    test: &'a TestStore,
    queue: Arc<Queue>,
    random: fastrand::Rng,
    now: Timestamp,
    poison: MessageId,
    running: Vec<Batch>,
    /// The latest message that is done in each lane.
    done: BTreeMap<String, MessageId>,
    failed: Vec<MessageId>,
}

impl World<'_> {
    fn enqueue(&self, key: &str) -> MessageId {
        let options = Options { queue: Some("q".to_owned()), key: Some(key.to_owned()), ..Options::default() };
        self.test.store.write(Scope::All, |tx| Intake::new(tx).add(&options, Vec::new())).unwrap().id
    }

    fn pass(&mut self, time: i64) {
        self.now = self.now + Span(time);
        self.test.set_time(self.now);
    }

    fn claim(&mut self) {
        let request = ClaimRequest::one(Holder::Worker(WorkerId(self.random.i64(1..4))));
        let request = ClaimRequest { max_messages: 3, max_lanes: 3, ..request };
        let (outage, batch) = self
            .test
            .store
            .write(Scope::All, |tx| {
                Ok((tx.state(self.queue.id)?.outage().cloned(), claim::claim(tx, &self.queue, request)?))
            })
            .unwrap();
        if let Some((outage, batch)) = outage.zip(batch.as_ref()) {
            assert!(self.running.is_empty() && batch.deliveries.len() == 1, "more than one probe");
            assert!(outage.next_probe <= self.now, "a probe came early");
        }
        self.running.extend(batch);
    }

    fn settle(&mut self, is_up: bool) {
        let Batch { claim, deliveries } = self.running.swap_remove(self.random.usize(..self.running.len()));
        for message in deliveries.into_iter().map(|delivery| delivery.message) {
            let is_taken = is_up && message.id() != self.poison;
            let mut attempt =
                attempt(&message, &if is_taken { Verdict::Done } else { Verdict::failed("503") }, self.now);
            attempt.outcome.sign = (!is_taken).then(Sign::default);
            let settled = self.test.store.write(Scope::All, |tx| {
                let was_away = tx.state(self.queue.id)?.outage().is_some();
                Ok((
                    was_away,
                    settle::settle(tx, &self.queue, std::slice::from_ref(&attempt), settle::Slots::MaybeOutdated)?
                        .remove(0),
                ))
            });
            match settled.unwrap() {
                (_, Disposition::Done) => {
                    let before = self.done.insert(message.header.key.clone().unwrap(), message.id());
                    assert!(before < Some(message.id()), "a lane ran out of order");
                }
                (false, Disposition::Failed { .. }) => self.failed.push(message.id()),
                (_, Disposition::Retry { due, .. }) => assert!(due <= self.now + Span(MINUTE * 2)),
                other => panic!("message {}: {other:?}", message.id()),
            }
        }
        self.test.store.write(Scope::All, |tx| tx.remove_claim(&claim)).unwrap();
    }

    fn run(&mut self, is_up: bool, steps: usize, longest_step: i64) {
        for _ in 0..steps {
            let time = self.random.i64(1..longest_step);
            self.pass(time);
            self.claim();
            while !self.running.is_empty() && self.random.u8(..4) > 0 {
                self.settle(is_up);
            }
        }
    }

    fn is_away(&self) -> bool {
        self.test.store.read(|tx| tx.state(self.queue.id)).unwrap().outage().is_some()
    }

    fn open(&self) -> i64 {
        self.test.store.read(|tx| tx.counts(self.queue.id)).unwrap().open()
    }
}

fn only_the_poison_message_ever_fails(test: TestStore) {
    let settings = Settings {
        http: Some("http://localhost/".to_owned()),
        max_threads: Some(3),
        on_outage: Some(OnOutage::Wait),
        retry_expiry: Some(Span::seconds(600)),
        retry_max_interval: Some(Span::seconds(10)),
        ..Settings::default()
    };
    let mut world = World {
        test: &test,
        queue: add_queue(&test, &settings),
        random: fastrand::Rng::with_seed(1),
        now: Timestamp(0),
        poison: MessageId::ZERO,
        running: Vec::new(),
        done: BTreeMap::new(),
        failed: Vec::new(),
    };
    world.poison = world.enqueue("poison");
    for flap in 0..6 {
        for number in 0..10 {
            world.enqueue(&(number % 4).to_string());
        }
        world.run(true, 4, 500);
        world.run(false, 12, 1000);
        // Every other outage is far longer than retries may go on.
        world.run(false, 15 * (flap % 2), 60 * MINUTE * i64::from(world.is_away()) + 2);
        world.run(true, 4, MINUTE);
    }
    for _ in 0..400 {
        if !world.failed.is_empty() {
            break;
        }
        world.enqueue("healthy");
        world.run(true, 2, 10_000);
    }
    while world.open() > 0 {
        world.run(true, 1, 10_000);
    }
    assert_eq!(world.failed, [world.poison]);
    assert!(consistency::check(&test.store, false).unwrap().flaws.is_empty());
}
