//! What every backend must do.

use std::cell::Cell;

use super::TestStore;
use crate::{
    model::{
        After, Band, Claim, ClaimId, Deferral, Delivery, Edge, Error, ErrorKind, Expiry, Header, HistoryEntry,
        HistoryKind, Holder, Instance, Lane, Message, MessageId, Prerequisite, Queue, QueueId, RareOptions, Result,
        Slot, Span, Timestamp, Waits, Withdrawal, WorkerId,
    },
    store::{BandPage, EdgePage, LaneSearch, Purpose, ScheduledQueue, Scope, Store, Tx, WakeupMode},
};

const NOW: Timestamp = Timestamp(1_800_000_000_000);

on_each_store!(NOW;
    a_message_comes_back_with_every_field_and_byte,
    a_write_that_fails_leaves_nothing,
    a_write_that_needs_another_queue_runs_again_and_counts_once,
    a_read_keeps_its_snapshot,
    ids_rise_and_are_not_used_again_after_a_removal,
    a_write_that_is_not_committed_uses_up_no_id,
    a_page_keeps_to_its_band_its_limit_and_its_bytes,
    due_messages_come_earliest_first,
    a_lane_search_finds_only_its_key_queue_and_band,
    a_move_from_the_wrong_band_is_damage,
    lanes_states_and_claims_are_kept_and_removed,
    history_keeps_each_attempt_with_its_output,
    a_trail_is_read_on_from_a_position,
    adding_an_instance_leaves_a_stored_one_alone,
    a_queue_with_scheduled_messages_is_listed_with_the_earliest_time,
    removing_a_queue_takes_its_messages_and_no_others,
    a_definition_changed_elsewhere_is_not_served_from_a_cache,
    a_commit_elsewhere_is_news_once,
    edges_come_in_order_a_page_at_a_time,
    edges_close_open_again_and_go_with_their_dependent_or_its_queue,
    expiries_are_taken_once_and_earliest_first,
    a_lane_keeps_its_latest_start_until_that_is_forgotten,
    new_content_replaces_the_type_the_rare_options_and_the_payload,
    the_free_thread_is_the_lowest_that_no_claim_in_the_queue_has,
    a_write_that_repeats_the_last_ones_reads_sees_every_change,
    a_page_has_the_moves_into_it_that_are_not_written_yet,
    a_cycle_that_claims_as_the_last_one_did_sees_what_has_changed_since,
);

/// A store with two queues.
struct Fixture {
    test: TestStore,
    queue: QueueId,
    other: QueueId,
}

impl From<TestStore> for Fixture {
    fn from(test: TestStore) -> Self {
        let add = |name: &str| {
            let queue = Queue { name: name.to_owned(), ..Queue::default() };
            test.store.write(Scope::All, |tx| tx.add_queue(queue.clone())).unwrap().id
        };
        Self { queue: add("q"), other: add("other"), test }
    }
}

impl Fixture {
    fn write<T>(&self, work: impl Fn(&Tx) -> Result<T>) -> T {
        self.test.store.write(Scope::queue(self.queue), work).unwrap()
    }

    /// Reads through another connection, so that only what was committed is seen.
    fn read<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> T {
        self.test.another().read(work).unwrap()
    }
}

fn insert(tx: &Tx, queue: QueueId, band: Band, key: &str, payload: &[u8]) -> Result<Slot> {
    let slot = Slot { queue, band, id: tx.take_id(queue)?, ..Slot::default() };
    let header = Header { key: Some(key.to_owned()), dedup: Some(key.to_owned()), ..Header::default() };
    tx.insert(Delivery { message: Message { slot, header }, payload: payload.to_vec() })?;
    Ok(slot)
}

fn insert_dependent(tx: &Tx, queue: QueueId, ids: &[MessageId], package: Option<MessageId>) -> Result<Message> {
    let slot = Slot { queue, band: Band::Blocked, id: tx.take_id(queue)?, ..Slot::default() };
    let extra = RareOptions { after: After { ids: ids.to_vec(), package, always: false }, ..RareOptions::default() };
    let message = Message { slot, header: Header { extra: Some(Box::new(extra)), ..Header::default() } };
    tx.insert(Delivery { message: message.clone(), payload: Vec::new() })?;
    Ok(message)
}

fn ids(slots: &[Slot]) -> Vec<MessageId> {
    slots.iter().map(|slot| slot.id).collect()
}

fn a_message_comes_back_with_every_field_and_byte(fixture: Fixture) {
    let payload = b"\0\xff'\"\n";
    let moved = fixture.write(|tx| {
        let new = insert(tx, fixture.queue, Band::Normal, "ké'y", payload)?;
        let moved = Slot {
            band: Band::Running,
            claim: Some(ClaimId(i64::MAX)),
            attempts: 4,
            failures: 3,
            crashes: Some(crate::model::Crashes { all: 5, alone: 2 }),
            cancel_requested: true,
            waits: Waits { messages: 10_000, package: true, always: true, earlier_run: true },
            deferral: Deferral { asked: Some(Span(5)), count: 6, follows_failure: true },
            exit_code: Some(-1),
            due: Some(Timestamp(1)),
            first_failure: Some(Timestamp(2)),
            started_at: Some(Timestamp(3)),
            finished_at: Some(Timestamp(4)),
            ..new
        };
        tx.move_slot(&new, &moved)?;
        Ok(moved)
    });
    let (message, stored) = fixture.read(|tx| Ok((tx.message(moved.id)?, tx.payload(moved.id)?)));
    assert_eq!(message.slot, moved);
    assert_eq!(message.header.key.as_deref(), Some("ké'y"));
    assert_eq!(stored, payload);
}

fn a_write_that_fails_leaves_nothing(fixture: Fixture) {
    let result: Result<()> = fixture.test.store.write(Scope::All, |tx| {
        let slot = insert(tx, fixture.queue, Band::Normal, "k", b"")?;
        tx.set_lane(fixture.queue, "k", Some(Lane::new(slot.id)))?;
        tx.add_queue(Queue { name: "new".to_owned(), ..Queue::default() })?;
        assert_eq!(tx.all_counts()?.len(), 1, "a write sees its own changes");
        Err(Error::usage("no"))
    });
    assert!(result.is_err());
    let is_untouched = |tx: &Tx| {
        Ok(tx.counts(fixture.queue)?.unfinished() == 0
            && tx.lane(fixture.queue, "k")?.is_none()
            && tx.find_queue("new")?.is_none())
    };
    assert!(fixture.read(is_untouched));
    assert!(fixture.test.store.read(is_untouched).unwrap(), "nothing stays in a cache");
}

fn a_write_that_needs_another_queue_runs_again_and_counts_once(fixture: Fixture) {
    let runs = Cell::new(0);
    fixture.write(|tx| {
        runs.set(runs.get() + 1);
        insert(tx, fixture.queue, Band::Normal, "k", b"")?;
        insert(tx, fixture.other, Band::Normal, "k", b"")
    });
    assert_eq!(runs.get(), 2);
    let counts = fixture.read(|tx| tx.all_counts());
    assert_eq!([counts[&fixture.queue].unfinished(), counts[&fixture.other].unfinished()], [1, 1]);
}

fn a_read_keeps_its_snapshot(fixture: Fixture) {
    let seen = fixture.read(|tx| {
        fixture.write(|tx| insert(tx, fixture.queue, Band::Normal, "k", b""));
        tx.first_slot(fixture.queue, Band::Normal)
    });
    assert_eq!(seen, None);
}

fn ids_rise_and_are_not_used_again_after_a_removal(fixture: Fixture) {
    let first = fixture.write(|tx| insert(tx, fixture.queue, Band::Normal, "k", b""));
    fixture.write(|tx| tx.remove_message(tx.message(first.id)?));
    let second = fixture.write(|tx| insert(tx, fixture.queue, Band::Normal, "k", b""));
    assert!(second.id > first.id);
    assert!(fixture.read(|tx| tx.find_message(first.id)).is_none());
    assert_eq!(fixture.read(|tx| tx.counts(fixture.queue)).unfinished(), 1);
}

/// This leaves out the strict wrapper, which makes gaps on purpose.
fn a_write_that_is_not_committed_uses_up_no_id(fixture: Fixture) {
    let store = Store::connect(fixture.test.store.address()).unwrap();
    let add = |commit, count| {
        let insert_all =
            |tx: &Tx| (0..count).map(|_| Ok(insert(tx, fixture.queue, Band::Normal, "k", b"")?.id.0)).collect();
        store.write_if::<Vec<_>>(commit, Scope::queue(fixture.queue), insert_all).unwrap()
    };
    assert_eq!(add(false, 1), [1]);
    assert_eq!(add(true, 2), [1, 2]);
    add(false, 30);
    assert_eq!(add(true, 1), [3]);
}

fn a_page_keeps_to_its_band_its_limit_and_its_bytes(fixture: Fixture) {
    let slots = fixture.write(|tx| {
        insert(tx, fixture.queue, Band::High, "k", b"")?;
        (0..5).map(|_| insert(tx, fixture.queue, Band::Normal, "k", b"ten bytes.")).collect::<Result<Vec<_>>>()
    });
    let page = BandPage { after: slots[0].id, ..BandPage::first(fixture.queue, Band::Normal, 3) };
    assert_eq!(fixture.read(|tx| tx.slots_in(page)), slots[1..4]);
    assert_eq!(fixture.read(|tx| tx.deliveries_in(page, 15)).len(), 2);
    assert_eq!(fixture.read(|tx| tx.deliveries_in(page, 1)).len(), 1, "one message always fits");
    let newest_first = fixture.read(|tx| tx.with_dedup_key(fixture.queue, "k", 2));
    assert_eq!(newest_first.iter().map(Message::id).collect::<Vec<_>>(), [slots[4].id, slots[3].id]);
}

fn due_messages_come_earliest_first(fixture: Fixture) {
    let schedule = |offset: i64| {
        fixture.write(|tx| {
            let slot = insert(tx, fixture.queue, Band::Scheduled, "k", b"")?;
            tx.move_slot(&slot, &Slot { due: Some(Timestamp(NOW.0 + offset)), ..slot })?;
            Ok(slot.id)
        })
    };
    let [at_now, _future, earlier] = [0, 1, -1].map(schedule);
    assert_eq!(ids(&fixture.read(|tx| tx.due_slots(fixture.queue, 9))), [earlier, at_now]);
    assert_eq!(fixture.read(|tx| tx.count_due(fixture.queue)), 2);
}

fn a_lane_search_finds_only_its_key_queue_and_band(fixture: Fixture) {
    let wanted = fixture.write(|tx| {
        let mut wanted = Vec::new();
        for _ in 0..3 {
            wanted.push(insert(tx, fixture.queue, Band::Waiting, "a", b"")?);
            insert(tx, fixture.queue, Band::Waiting, "A", b"")?;
            insert(tx, fixture.queue, Band::Done, "a", b"")?;
            insert(tx, fixture.other, Band::Waiting, "a", b"")?;
        }
        Ok(wanted)
    });
    let search = LaneSearch { key: "a", band: Band::Waiting, after: wanted[0].id, limit: 9 };
    let found = fixture.read(|tx| tx.lane_members(fixture.queue, &[search, LaneSearch { key: "none", ..search }]));
    assert_eq!(found, [&wanted[1..], &[]]);
}

fn a_move_from_the_wrong_band_is_damage(fixture: Fixture) {
    let slot = fixture.write(|tx| insert(tx, fixture.queue, Band::Normal, "k", b""));
    let moved = fixture.test.store.write(Scope::All, |tx| tx.move_slot(&slot.in_band(Band::Low), &slot.cancelled(NOW)));
    assert_eq!(moved.unwrap_err().kind, ErrorKind::Damaged);
}

fn lanes_states_and_claims_are_kept_and_removed(fixture: Fixture) {
    let queue = fixture.queue;
    let lane = Lane { size: 3, followers: 1, ..Lane::new(MessageId(7)) };
    let claims = [Holder::Lease(NOW), Holder::Worker(WorkerId(5))].map(|holder| Claim {
        thread: 2,
        id: ClaimId(fastrand::i64(1..)),
        queue,
        holder,
        requests: 2,
    });
    fixture.write(|tx| {
        for key in ["b", "a", "c"] {
            tx.set_lane(queue, key, Some(lane))?;
        }
        tx.update_state(queue, |state| state.paused_on = Some(MessageId(7)))?;
        claims.iter().try_for_each(|claim| tx.save_claim(*claim))
    });
    fixture.write(|tx| {
        tx.set_lane(queue, "b", None)?;
        tx.remove_claim(&claims[0])
    });
    assert_eq!(fixture.read(|tx| tx.lanes_after(queue, Some("a"), 9)), [("c".to_owned(), lane)]);
    assert_eq!(fixture.read(|tx| tx.state(queue)).paused_on, Some(MessageId(7)));
    assert_eq!(fixture.read(|tx| tx.claims()), claims[1..]);
}

fn history_keeps_each_attempt_with_its_output(fixture: Fixture) {
    let slot = fixture.write(|tx| {
        let slot = insert(tx, fixture.queue, Band::DeadLetter, "k", b"")?;
        for attempt in [1, 2] {
            let failure = HistoryEntry {
                kind: HistoryKind::Failed,
                attempt: Some(attempt),
                note: Some(format!("error {attempt}")),
                data: vec![0, attempt as u8],
                ..HistoryEntry::default()
            };
            tx.add_history(slot.id, failure)?;
        }
        Ok(Slot { attempts: 2, ..slot })
    });
    assert_eq!(fixture.read(|tx| tx.history(&slot)).len(), 2);
    assert_eq!(fixture.read(|tx| tx.attempt(&slot, 1)).unwrap().data, [0, 1]);
    assert_eq!(fixture.read(|tx| tx.error(&slot)).as_deref(), Some("error 2"));
}

fn a_trail_is_read_on_from_a_position(fixture: Fixture) {
    fixture.write(|tx| tx.add_to_log(&Withdrawal::Queue(fixture.queue)));
    let position = fixture.read(|tx| tx.log_end::<Withdrawal>());
    fixture.write(|tx| tx.add_to_log(&Withdrawal::Queue(fixture.other)));
    let later = fixture.read(|tx| tx.log_after::<Withdrawal>(position));
    assert!(matches!(later[..], [(_, Withdrawal::Queue(queue))] if queue == fixture.other));
}

fn adding_an_instance_leaves_a_stored_one_alone(fixture: Fixture) {
    let instance = |version| Instance { owner: "o".to_owned(), key: "k".to_owned(), version, hash: None };
    fixture.write(|tx| tx.save_instance(&instance(2)));
    fixture.write(|tx| tx.add_instance(&instance(0)));
    assert_eq!(fixture.read(|tx| tx.instance("o", "k")).version, 2);
    fixture.write(|tx| tx.remove_instances("o"));
    assert!(fixture.read(|tx| tx.instances_after("o", "", 9)).is_empty());
}

fn a_queue_with_scheduled_messages_is_listed_with_the_earliest_time(fixture: Fixture) {
    fixture.write(|tx| {
        insert(tx, fixture.other, Band::Normal, "k", b"")?;
        for due in [9, 5, 7] {
            let slot = insert(tx, fixture.queue, Band::Normal, "k", b"")?;
            tx.move_slot(&slot, &Slot { band: Band::Scheduled, due: Some(Timestamp(due)), ..slot })?;
            tx.update_state(fixture.queue, |state| state.paused_on = Some(slot.id))?;
        }
        Ok(())
    });
    let expected = ScheduledQueue { queue: fixture.queue, next_due: Timestamp(5), is_paused: true, paced_until: None };
    assert_eq!(fixture.read(|tx| tx.scheduled_queues()), [expected]);
}

fn removing_a_queue_takes_its_messages_and_no_others(fixture: Fixture) {
    let [gone, kept] =
        [fixture.queue, fixture.other].map(|queue| fixture.write(|tx| insert(tx, queue, Band::Done, "k", b"")).id);
    fixture.write(|tx| tx.remove_queue(fixture.queue));
    let found = fixture.read(|tx| tx.find_messages(&[gone, kept]));
    assert_eq!(found.iter().map(Message::id).collect::<Vec<_>>(), [kept]);
    assert!(fixture.write(|tx| tx.verify(false)).is_empty());
}

fn a_definition_changed_elsewhere_is_not_served_from_a_cache(fixture: Fixture) {
    let name = || fixture.test.store.read(|tx| Ok(tx.queue(fixture.queue)?.name.clone())).unwrap();
    let revision = || fixture.test.store.read(|tx| Ok(tx.queue(fixture.queue)?.revision)).unwrap();
    assert_eq!((name(), revision()), ("q".to_owned(), 0));
    let revise = |tx: &Tx| tx.update_queue(Queue { revision: 9, ..Queue::clone(&*tx.queue(fixture.queue)?) });
    fixture.test.another().write(Scope::All, revise).unwrap();
    assert_eq!(revision(), 9);
}

fn a_commit_elsewhere_is_news_once(fixture: Fixture) {
    let waiter = fixture.test.another();
    let mut wakeup = waiter.wakeup(WakeupMode::Poll);
    wakeup.has_news(false);
    fixture.write(|tx| insert(tx, fixture.queue, Band::Normal, "k", b""));
    assert!(wakeup.has_news(false));
    // On a server, the commits of other tests are news too, so it takes a quiet moment.
    let looks = if waiter.address().is_shared_by_hosts() { 100_000 } else { 1 };
    assert!((0..looks).any(|_| !wakeup.has_news(false)));
}

fn edges_come_in_order_a_page_at_a_time(fixture: Fixture) {
    let [a, b] = [(); 2].map(|()| fixture.write(|tx| insert(tx, fixture.queue, Band::Normal, "k", b"")).id);
    let first = fixture.write(|tx| insert_dependent(tx, fixture.other, &[b, a], Some(a)));
    let second = fixture.write(|tx| insert_dependent(tx, fixture.queue, &[a], None));
    let mut all: Vec<Edge> = first.edges().chain(second.edges()).collect();
    all.sort_unstable();
    let from = [Prerequisite::Message(a), Prerequisite::Message(b), Prerequisite::Package(a), Prerequisite::Package(b)];
    let page = |after, limit| fixture.read(|tx| tx.edges(EdgePage { from: &from, open: true, after, limit }));
    assert_eq!(page(None, 3), all[..3]);
    for (index, edge) in all.iter().enumerate() {
        assert_eq!(page(Some(*edge), 9), all[index + 1..]);
    }
    assert_eq!(fixture.read(|tx| tx.awaited(&from)), from[..3], "a package is not the message with its number");
}

fn edges_close_open_again_and_go_with_their_dependent_or_its_queue(fixture: Fixture) {
    let id = fixture.write(|tx| insert(tx, fixture.queue, Band::Normal, "k", b"")).id;
    let from = [Prerequisite::Message(id)];
    let count = |tx: &Tx, open| Ok::<_, Error>(tx.edges(EdgePage { from: &from, open, after: None, limit: 9 })?.len());
    let open_closed_awaited = || fixture.read(|tx| Ok([count(tx, true)?, count(tx, false)?, tx.awaited(&from)?.len()]));

    let dependent = fixture.write(|tx| insert_dependent(tx, fixture.other, &[id], None));
    assert_eq!(open_closed_awaited(), [1, 0, 1]);
    fixture.write(|tx| tx.close_edges(&dependent));
    assert_eq!(open_closed_awaited(), [0, 1, 0]);
    fixture.write(|tx| tx.restore_edges(&dependent));
    assert_eq!(open_closed_awaited(), [1, 0, 1]);
    fixture.write(|tx| tx.remove_message(dependent.clone()));
    assert_eq!(open_closed_awaited(), [0, 0, 0]);

    fixture.write(|tx| insert_dependent(tx, fixture.other, &[id], None));
    fixture.write(|tx| tx.remove_queue(fixture.other));
    assert_eq!(open_closed_awaited(), [0, 0, 0]);
}

fn expiries_are_taken_once_and_earliest_first(fixture: Fixture) {
    let message = fixture.write(|tx| insert(tx, fixture.queue, Band::Normal, "k", b"")).id;
    let [at_now, future, earlier] = [0, 1, -1].map(|offset| Expiry { at: Timestamp(NOW.0 + offset), message });
    assert_eq!(fixture.read(|tx| tx.next_expiry()), Timestamp::MAX);
    for expiry in [at_now, future, earlier, at_now] {
        fixture.write(|tx| tx.add_expiry(expiry));
    }
    assert_eq!(fixture.write(|tx| tx.take_due_expiries(1)), [earlier]);
    assert_eq!(fixture.write(|tx| tx.take_due_expiries(9)), [at_now]);
    assert_eq!(fixture.read(|tx| tx.next_expiry()), future.at);
}

fn a_lane_keeps_its_latest_start_until_that_is_forgotten(fixture: Fixture) {
    let (queue, other) = (fixture.queue, fixture.other);
    for (queue, key, at) in [(queue, "a", 1), (queue, "a", 5), (queue, "b", 4), (other, "b", 2)] {
        fixture.write(|tx| tx.set_lane_start(queue, key, Timestamp(at)));
    }
    let starts = |queue| fixture.read(|tx| tx.lane_starts(queue, &["b", "A", "a"]));
    assert_eq!(starts(queue), [Some(Timestamp(4)), None, Some(Timestamp(5))]);
    fixture.write(|tx| tx.forget_lane_starts(queue, Timestamp(5)));
    assert_eq!(starts(queue), [None, None, Some(Timestamp(5))]);
    assert_eq!(starts(other), [Some(Timestamp(2)), None, None]);
}

fn new_content_replaces_the_type_the_rare_options_and_the_payload(fixture: Fixture) {
    let extra =
        Some(Box::new(RareOptions { expires: Some(Span(7)), debounced_at: Some(NOW), ..RareOptions::default() }));
    let replace = |tx: &Tx, slot: Slot| {
        let header = Header { kind: Some("new".to_owned()), extra: extra.clone(), ..tx.message(slot.id)?.header };
        tx.set_content(Delivery { message: Message { slot, header }, payload: b"\0new".to_vec() })?;
        Ok(slot)
    };
    let stored = fixture.write(|tx| insert(tx, fixture.queue, Band::Normal, "k", b"old"));
    fixture.write(|tx| replace(tx, stored));
    let just_added = fixture.write(|tx| replace(tx, insert(tx, fixture.queue, Band::Normal, "k", b"old")?));
    for slot in [stored, just_added] {
        let (message, payload) = fixture.read(|tx| Ok((tx.message(slot.id)?, tx.payload(slot.id)?)));
        assert_eq!((message.slot, &message.header.extra), (slot, &extra));
        assert_eq!((message.header.kind.as_deref(), message.header.key.as_deref()), (Some("new"), Some("k")));
        assert_eq!(payload, b"\0new");
    }
}

fn the_free_thread_is_the_lowest_that_no_claim_in_the_queue_has(fixture: Fixture) {
    let holder = Holder::Worker(WorkerId(5));
    let claims =
        [3, 1, 2].map(|thread| Claim { id: ClaimId(thread.into()), queue: fixture.queue, holder, requests: 0, thread });
    let free = |tx: &Tx| Ok([tx.free_thread(fixture.queue)?, tx.free_thread(fixture.other)?]);
    fixture.write(|tx| claims.iter().try_for_each(|claim| tx.save_claim(*claim)));
    assert_eq!(fixture.read(free), [4, 1]);
    fixture.write(|tx| tx.remove_claim(&claims[2]));
    assert_eq!(fixture.read(free), [2, 1]);
    assert_eq!(fixture.test.store.read(free).unwrap(), [2, 1], "the writer's cache agrees");
}

/// A backend may read ahead what a worker's cycles ask each time.
fn a_write_that_repeats_the_last_ones_reads_sees_every_change(fixture: Fixture) {
    let queue = fixture.queue;
    let ready = |tx: &Tx| {
        let page = tx.deliveries_in(BandPage::first(queue, Band::Normal, 9), 99)?;
        Ok::<_, Error>(Vec::from_iter(page.iter().map(|delivery| delivery.message.id())))
    };
    let running = fixture.write(|tx| {
        let new = insert(tx, queue, Band::Normal, "k", b"")?;
        assert_eq!(tx.awaited(&[Prerequisite::Message(new.id)])?, []);
        tx.all_counts()?;
        assert_eq!(ready(tx)?, [new.id]);
        tx.move_slot(&new, &new.in_band(Band::Running))?;
        Ok(new.in_band(Band::Running))
    });
    let (id, cancelling) = (running.id, Slot { cancel_requested: true, ..running });
    fixture.test.another().write(Scope::queue(queue), |tx| tx.move_slot(&running, &cancelling)).unwrap();

    fixture.write(|tx| {
        assert!(tx.message(id)?.slot.cancel_requested);
        insert_dependent(tx, queue, &[id], None)?;
        assert_eq!(tx.awaited(&[Prerequisite::Message(id)])?, [Prerequisite::Message(id)]);
        tx.move_slot(&cancelling, &cancelling.cancelled(NOW))?;
        tx.all_counts()?;
        let late = insert(tx, queue, Band::Normal, "late", b"")?;
        assert_eq!(ready(tx)?, [late.id]);
        assert_eq!(tx.first_slot(queue, Band::Running)?, None);
        Ok(())
    });
}

fn a_page_has_the_moves_into_it_that_are_not_written_yet(fixture: Fixture) {
    let queue = fixture.queue;
    let slots: Vec<_> = fixture.write(|tx| {
        let bands = [Band::Waiting, Band::Normal, Band::Waiting, Band::Normal, Band::Waiting];
        bands.into_iter().map(|band| insert(tx, queue, band, "k", b"1234")).collect()
    });
    // Which of them arrive, the page's limits, and which are then on it.
    let cases: [(&[usize], usize, usize, &[usize]); 5] = [
        (&[0, 2, 4], 9, 99, &[0, 1, 2, 3, 4]),
        (&[4], 2, 99, &[1, 3]),
        (&[2], 2, 99, &[1, 2]),
        (&[4], 9, 4, &[1]),
        (&[0, 4], 9, 8, &[0, 1]),
    ];
    for (arrivals, limit, bytes, expected) in cases {
        let read = |tx: &Tx| {
            arrivals.iter().try_for_each(|index| tx.move_slot(&slots[*index], &slots[*index].in_band(Band::Normal)))?;
            tx.deliveries_in(BandPage::first(queue, Band::Normal, limit), bytes)
        };
        let page = fixture.test.store.write_if(false, Scope::queue(queue), read).unwrap();
        let expected = expected.iter().map(|index| slots[*index].in_band(Band::Normal));
        assert_eq!(Vec::from_iter(page.iter().map(|one| one.message.slot)), Vec::from_iter(expected));
    }
}

fn a_cycle_that_claims_as_the_last_one_did_sees_what_has_changed_since(fixture: Fixture) {
    let queue = fixture.queue;
    let [first, second, third] = [(); 3].map(|()| fixture.write(|tx| insert(tx, queue, Band::Normal, "k", b"")));
    let next_after = |change: &dyn Fn(&Tx) -> Result<()>| {
        let cycle = |tx: &Tx| change(tx).and_then(|()| tx.deliveries_in(BandPage::first(queue, Band::Normal, 1), 99));
        fixture.test.store.write_for(Purpose::Cycle, true, Scope::queue(queue), cycle).unwrap()[0].message.slot
    };
    assert_eq!([next_after(&|_| Ok(())), next_after(&|_| Ok(()))], [first; 2]);
    fixture.test.another().write(Scope::queue(queue), |tx| tx.move_slot(&first, &first.cancelled(NOW))).unwrap();
    assert_eq!(next_after(&|_| Ok(())), second);
    assert_eq!(next_after(&|tx| tx.move_slot(&second, &second.cancelled(NOW))), third);
}
