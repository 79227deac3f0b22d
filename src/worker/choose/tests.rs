//! Choosing work must not ask the store about queues that merely wait.

use super::{Chooser, Until};
use crate::{
    engine::queues,
    intake::Intake,
    model::{Options, Settings, Span, Timestamp, Worker},
    store::{Scope, Tx, tests::TestStore},
};

/// The requests that a new worker takes to claim one message, beside queues that each hold a delayed one.
fn requests(waiting_queues: usize) -> usize {
    let test = TestStore::new(Timestamp(1_800_000_000_000));
    let fill = |tx: &Tx| {
        for number in 0..=waiting_queues {
            let name = format!("q{number}");
            queues::create(tx, &name, Settings { exec: Some("true".to_owned()), ..Settings::default() }, None)?;
            let delay = (number > 0).then_some(Span::seconds(60));
            Intake::new(tx).add(&Options { queue: Some(name), delay, ..Options::default() }, Vec::new())?;
        }
        Ok(())
    };
    test.store.write(Scope::All, fill).unwrap();
    let chooser = Chooser::new(Worker { threads: 1, ..Worker::default() }, Until::Drained);
    test.count_requests(|| {
        let choices = test.store.write(Scope::All, |tx| chooser.clone().choose(tx, &[])).unwrap();
        assert_eq!(choices.claimed.len(), 1);
    })
}

#[test]
fn a_claim_beside_waiting_queues_takes_as_many_requests_as_one_alone() {
    assert_eq!(requests(200), requests(0));
}
