//! With `--lane-batch`, members of a lane come back in any order, between retries, cancels and
//! crashes. The lane must stay sound through all of it, and end with every message run once.

use std::{collections::BTreeSet, sync::Arc};

use proptest::{prelude::*, sample::select};

use super::Bench;
use crate::{
    engine::{
        claim::{self, Want},
        operator, queues, recovery, settle,
    },
    intake::Intake,
    model::{
        Attempt, Band, Holder, Message, MessageId, OnError, Options, Queue, Result, Retry, Settings, Span, Timestamp,
        Verdict, Worker,
    },
    store::Tx,
};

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

struct Run {
    queue: Arc<Queue>,
    /// Each with whether it may still start.
    running: Vec<(Message, bool)>,
    done: BTreeSet<MessageId>,
}

impl Run {
    fn take(&mut self, tx: &Tx, step: Step) -> Result<()> {
        match step {
            Step::Enqueue => {
                let options = Options { queue: Some("q".to_owned()), key: Some("k".to_owned()), ..Options::default() };
                Intake::new(tx).add_one(&options, Vec::new())?;
            }
            Step::Claim => {
                let batch = claim::claim(tx, &self.queue, Want { messages: 4, ..Want::one(Holder::Worker(1)) })?;
                let deliveries = batch.map(|batch| batch.deliveries).unwrap_or_default();
                assert!(deliveries.is_sorted_by_key(|delivery| delivery.message.id()));
                self.running.extend(deliveries.into_iter().map(|delivery| (delivery.message, true)));
            }
            Step::Settle(pick, verdict) if pick < self.running.len() => self.settle(tx, pick, verdict)?,
            Step::Settle(..) => {}
            Step::Retry => drop(operator::retry(tx, &self.failed(tx)?)?),
            Step::Cancel(pick) => {
                let id = pick as i64 % tx.last_id().max(1) + 1;
                if id <= tx.last_id() && !self.done.contains(&id) {
                    operator::cancel(tx, &[id])?;
                }
            }
            Step::Crash => {
                recovery::bury(tx, &Worker { id: 1, ..Worker::default() })?;
                self.running.clear();
            }
        }
        Ok(())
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
        let attempt = Attempt { message, started_at: tx.now, finished_at: tx.now, outcome: verdict.into() };
        settle::settle(tx, &self.queue, &[attempt])?;
        let is_over = self.running.iter().all(|(other, _)| other.slot.claim != claim);
        claim.filter(|_| is_over).map_or(Ok(()), |claim| tx.remove_claim(claim))
    }

    fn failed(&self, tx: &Tx) -> Result<Vec<MessageId>> {
        let slots =
            [tx.slots_after(self.queue.id, Band::Held, 0, 99)?, tx.slots_after(self.queue.id, Band::Aside, 0, 99)?];
        Ok(slots.iter().flatten().map(|slot| slot.id).collect())
    }

    fn check(&self, tx: &Tx) -> Result<()> {
        assert_eq!(tx.audit(false)?.pop().map(|flaw| flaw.problem), None);
        if let Some(lane) = tx.lane(self.queue.id, "k")?
            && lane.ahead == 0
            && tx.message(lane.head)?.slot.band.is_pending()
        {
            let first_waiting = tx.first_slot(self.queue.id, Band::Waiting, 0)?;
            assert!(first_waiting.is_none_or(|first| first.id > lane.head), "an earlier message waits behind the head");
        }
        Ok(())
    }
}

proptest! {
    #![proptest_config(crate::model::seeded(64))]

    #[test]
    fn a_batched_lane_stays_sound(
        on_error in select(&[OnError::Hold, OnError::Continue][..]),
        steps in prop::collection::vec(step(), 0..120),
    ) {
        let bench = Bench::new(Timestamp(0));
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
        let queue = bench.store.write(|tx| queues::add(tx, "q", &settings)).unwrap();
        let (mut run, mut times) = (Run { queue, running: Vec::new(), done: BTreeSet::new() }, 1..);
        let mut take = |step| {
            bench.set_time(Timestamp(times.next().unwrap()));
            bench.store.write(|tx| run.take(tx, step)).unwrap();
 bench.store.read(|tx| run.check(tx).and_then(|()| tx.counts(run.queue.id))).unwrap().unfinished()
        };
        steps.into_iter().for_each(|step| { take(step); });
        let rounds = [Step::Retry, Step::Claim, Step::Settle(0, Verdict::Done)].into_iter().cycle().take(600);
        prop_assert!(rounds.map(take).any(|unfinished| unfinished == 0));
    }
}
