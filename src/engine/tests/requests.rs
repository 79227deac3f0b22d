//! A store across a network pays for each request, so their number must not grow with a batch.

use super::{add_queue, attempt};
use crate::{
    engine::{
        claim::{self, ClaimRequest},
        settle,
    },
    intake::Intake,
    model::{After, Band, Holder, Options, Settings, Timestamp, Verdict, WorkerId},
    store::{Scope, Tx, tests::TestStore},
};

/// The requests that it takes to claim, and then to settle, one batch from `lanes` lanes of three messages.
fn requests(lanes: usize, lane_batch: u32, verdict: &Verdict) -> (usize, usize) {
    let now = Timestamp(1_800_000_000_000);
    let test = TestStore::new(now);
    let settings = Settings { stream: Some("cat".to_owned()), lane_batch: Some(lane_batch), ..Settings::default() };
    let queue = add_queue(&test, &settings);
    let enqueue = |tx: &Tx| {
        let mut intake = Intake::package(tx);
        for number in 0..lanes * 3 {
            let key = Some((number % lanes).to_string());
            intake.add(&Options { queue: Some("q".to_owned()), key, ..Options::default() }, Vec::new())?;
        }
        Ok(())
    };
    test.store.write(Scope::queue(queue.id), enqueue).unwrap();

    let size = lanes * lane_batch as usize;
    let request =
        ClaimRequest { max_messages: size, max_lanes: lanes, ..ClaimRequest::one(Holder::Worker(WorkerId(1))) };
    let mut attempts = Vec::new();
    let to_claim = test.count_requests(|| {
        let batch = test.store.write(Scope::queue(queue.id), |tx| claim::claim(tx, &queue, request)).unwrap().unwrap();
        attempts.extend(batch.deliveries.iter().map(|delivery| attempt(&delivery.message, verdict, now)));
    });
    assert_eq!(attempts.len(), size);
    let to_settle = test.count_requests(|| {
        test.store
            .write(Scope::queue(queue.id), |tx| settle::settle(tx, &queue, &attempts, settle::Slots::MaybeOutdated))
            .unwrap();
    });
    (to_claim, to_settle)
}

#[test]
fn a_thousand_keyed_messages_take_as_many_requests_as_ten() {
    for verdict in [Verdict::Done, Verdict::failed("no"), Verdict::Unstarted] {
        assert_eq!(requests(1000, 1, &verdict), requests(10, 1, &verdict), "{verdict:?}");
    }
    assert_eq!(requests(500, 2, &Verdict::Done), requests(5, 2, &Verdict::Done), "with --lane-batch");
}

/// The requests that it takes to settle one batch of messages, each of which has a dependent.
fn requests_to_release(size: usize) -> usize {
    let now = Timestamp(1_800_000_000_000);
    let test = TestStore::new(now);
    let queue = add_queue(&test, &Settings { stream: Some("cat".to_owned()), ..Settings::default() });
    let enqueue = |tx: &Tx| {
        let mut intake = Intake::new(tx);
        let options = Options { queue: Some("q".to_owned()), ..Options::default() };
        for _ in 0..size {
            let after = After { ids: vec![intake.add(&options, Vec::new())?.id], ..After::default() };
            intake.add(&Options { after, ..options.clone() }, Vec::new())?;
        }
        Ok(())
    };
    test.store.write(Scope::queue(queue.id), enqueue).unwrap();

    let request =
        ClaimRequest { max_messages: size, max_lanes: size, ..ClaimRequest::one(Holder::Worker(WorkerId(1))) };
    let batch = test.store.write(Scope::queue(queue.id), |tx| claim::claim(tx, &queue, request)).unwrap().unwrap();
    let attempts: Vec<_> = batch.deliveries.iter().map(|one| attempt(&one.message, &Verdict::Done, now)).collect();
    let requests = test.count_requests(|| {
        test.store
            .write(Scope::queue(queue.id), |tx| settle::settle(tx, &queue, &attempts, settle::Slots::MaybeOutdated))
            .unwrap();
    });
    let counts = test.store.read(|tx| tx.counts(queue.id)).unwrap();
    assert_eq!([Band::Blocked, Band::Normal].map(|band| counts.of(band)), [0, size as i64]);
    requests
}

#[test]
fn a_thousand_messages_with_dependents_take_as_many_requests_as_ten() {
    assert_eq!(requests_to_release(1000), requests_to_release(10));
}
