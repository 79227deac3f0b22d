//! Listing ids must not cost a read for each message.

use super::add_queue;
use crate::{
    engine::browse,
    intake::Intake,
    model::{Filter, Options, Settings, Timestamp, Walk},
    store::{Scope, Tx, tests::TestStore},
};

#[test]
fn ids_are_listed_a_page_at_a_time() {
    let test = TestStore::new(Timestamp(1_800_000_000_000));
    let queue = add_queue(&test, &Settings::default());
    let options = Options { queue: Some("q".to_owned()), ..Options::default() };
    let enqueue = |tx: &Tx| {
        let mut intake = Intake::package(tx);
        (0..1000).map(|_| Ok(intake.add(&options, b"x".to_vec())?.id)).collect()
    };
    let added: Vec<_> = test.store.write(Scope::queue(queue.id), enqueue).unwrap();

    let mut listed = Vec::new();
    let requests = test.count_requests(|| {
        let visit = |id| {
            listed.push(id);
            Ok(())
        };
        browse::each_id(&test.store, &Filter::default(), Walk::OLDEST_FIRST, usize::MAX, visit).unwrap();
    });
    assert_eq!(listed, added);
    assert!(requests < 20, "{requests}");
}
