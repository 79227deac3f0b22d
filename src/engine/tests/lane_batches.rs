//! With `--lane-batch`, members of a lane come back in any order, between retries, cancels and
//! crashes. The lane must stay sound through all of it, and end with every message run once.

use std::{collections::BTreeSet, sync::Arc};

use proptest::{prelude::*, sample::select};

use super::{add_queue, attempt};
use crate::{
    engine::{
        claim::{self, ClaimRequest},
        consistency,
        operator::Operation,
        recovery, settle,
    },
    intake::Intake,
    model::{
        Band, Holder, Message, MessageId, OnError, Options, Queue, Result, Retry, Settings, Span, Starts, Timestamp,
        Verdict, Worker, WorkerId,
    },
    store::{BandPage, Scope, Tx, tests::TestStore},
};

const WORKER: WorkerId = WorkerId(1);

#[derive(Clone, Debug)]
enum Step {
    Enqueue,
    Claim,
    /// Only the first of a batch can have run, and only if all before it succeeded.
    Settle(usize, Verdict),
    Retry,
    Cancel(usize),
    Crash,
}

fn step() -> impl Strategy<Value = Step> {
    let verdicts = vec![Verdict::Done, Verdict::failed("no"), Verdict::rejected("never"), Verdict::Unstarted];
    prop_oneof![
        4 => Just(Step::Enqueue),
        5 => Just(Step::Claim),
        12 => (select(&[0, 0, 0, 1, 2, 3][..]), select(verdicts)).prop_map(|(pick, verdict)| Step::Settle(pick, verdict)),
        3 => Just(Step::Retry),
        1 => (0..60usize).prop_map(Step::Cancel),
        1 => Just(Step::Crash),
    ]
}

#[derive(Clone)]
struct Run {
    queue: Arc<Queue>,
    added: Vec<MessageId>,
    /// Each with whether it may still start.
    running: Vec<(Message, bool)>,
    done: BTreeSet<MessageId>,
}

impl Run {
    fn after(mut self, tx: &Tx, step: &Step) -> Result<Self> {
        match step.clone() {
            Step::Enqueue => {
                let options = Options { queue: Some("q".to_owned()), key: Some("k".to_owned()), ..Options::default() };
                self.added.push(Intake::new(tx).add(&options, Vec::new())?.id);
            }
            Step::Claim => {
                let request = ClaimRequest { max_messages: 4, ..ClaimRequest::one(Holder::Worker(WORKER)) };
                let batch = claim::claim(tx, &self.queue, request)?;
                let deliveries = batch.map(|batch| batch.deliveries).unwrap_or_default();
                assert!(deliveries.is_sorted_by_key(|delivery| delivery.message.id()));
                self.running.extend(deliveries.into_iter().map(|delivery| (delivery.message, true)));
            }
            Step::Settle(pick, verdict) if pick < self.running.len() => self.settle(tx, pick, verdict)?,
            Step::Settle(..) => {}
            Step::Retry => drop(Operation::Retry.apply(tx, &self.failed(tx)?)?),
            Step::Cancel(pick) => {
                if let Some(id) = self.added.get(pick % self.added.len().max(1))
                    && !self.done.contains(id)
                {
                    Operation::Cancel.apply(tx, &[*id])?;
                }
            }
            Step::Crash => {
                recovery::recover_worker(tx, &Worker { id: WORKER, ..Worker::default() }, &Starts::Unknown)?;
                self.running.clear();
            }
        }
        Ok(self)
    }

    fn settle(&mut self, tx: &Tx, pick: usize, verdict: Verdict) -> Result<()> {
        let (message, may_start) = self.running.remove(pick);
        let claim = message.slot.claim;
        let is_first = self.running[..pick].iter().all(|(other, _)| other.slot.claim != claim);
        let verdict = if may_start && is_first { verdict } else { Verdict::Unstarted };
        for (other, may_start) in &mut self.running[pick..] {
            *may_start &= other.slot.claim != claim || verdict == Verdict::Done;
        }
        assert!(verdict != Verdict::Done || self.done.insert(message.id()), "it succeeded twice");
        settle::settle(tx, &self.queue, &[attempt(&message, &verdict, tx.now)], settle::Slots::MaybeOutdated)?;
        if self.running.iter().all(|(other, _)| other.slot.claim != claim) {
            tx.remove_claim(&tx.find_claim(claim.unwrap())?.unwrap())?;
        }
        Ok(())
    }

    fn failed(&self, tx: &Tx) -> Result<Vec<MessageId>> {
        let mut ids = Vec::new();
        for band in [Band::Held, Band::DeadLetter] {
            ids.extend(tx.slots_in(BandPage::first(self.queue.id, band, 99))?.iter().map(|slot| slot.id));
        }
        ids.sort_unstable();
        Ok(ids)
    }

    fn check(&self, tx: &Tx) -> Result<()> {
        assert_eq!(consistency::find_flaws(tx, false)?.pop().map(|flaw| flaw.problem), None);
        if let Some(lane) = tx.lane(self.queue.id, "k")?
            && lane.followers == 0
            && tx.message(lane.head)?.slot.band.is_pending()
        {
            let first_waiting = tx.first_slot(self.queue.id, Band::Waiting)?;
            assert!(first_waiting.is_none_or(|first| first.id > lane.head), "an earlier message waits behind the head");
        }
        Ok(())
    }
}

fn stays_sound(test: &TestStore, on_error: OnError, steps: Vec<Step>) {
    let settings = Settings {
        stream: Some("cat".to_owned()),
        lane_batch: Some(4),
        on_error: Some(on_error),
        retry: Some(Retry::Interval),
        retry_interval: Some(Span(1)),
        max_attempts: Some(2),
        max_threads: Some(2),
        ..Settings::default()
    };
    let queue = add_queue(test, &settings);
    let scope = Scope::queue(queue.id);
    let mut run = Run { queue, added: Vec::new(), running: Vec::new(), done: BTreeSet::new() };
    let mut times = 1..;
    let mut take = |step| {
        test.set_time(Timestamp(times.next().unwrap()));
        run = test.store.write(scope.clone(), |tx| run.clone().after(tx, &step)).unwrap();
        test.store.read(|tx| run.check(tx)).unwrap();
        test.store.read(|tx| tx.counts(run.queue.id)).unwrap().unfinished()
    };
    for step in steps {
        take(step);
    }
    let rounds = [Step::Retry, Step::Claim, Step::Settle(0, Verdict::Done)].into_iter().cycle().take(600);
    assert!(rounds.map(take).any(|unfinished| unfinished == 0));
}

fn cases() -> impl Strategy<Value = (OnError, Vec<Step>)> {
    (select(&[OnError::Hold, OnError::Continue][..]), prop::collection::vec(step(), 0..120))
}

proptest! {
    #![proptest_config(crate::model::seeded(64))]

    #[test]
    fn a_batched_lane_stays_sound_on_a_file((on_error, steps) in cases()) {
        stays_sound(&TestStore::new(Timestamp(0)), on_error, steps);
    }
}

proptest! {
    #![proptest_config(crate::model::seeded(8))]

    #[test]
    fn a_batched_lane_stays_sound_on_postgres((on_error, steps) in cases()) {
        let Some(test) = TestStore::on_postgres(Timestamp(0)) else { return Ok(()) };
        stays_sound(&test, on_error, steps);
    }
}
