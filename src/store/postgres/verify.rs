//! Checks that the tables agree with each other, and derives again what can be derived.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    rows,
    summary::{Stage, Summary},
    transaction::PostgresTransaction,
};
use crate::{
    model::{Band, MessageId, QueueId, Result},
    store::{backend::Flaw, encoding},
};

/// Returns every flaw that it found, having mended those that it can if `repair` is set.
pub fn verify(tx: &PostgresTransaction, repair: bool) -> Result<Vec<Flaw>> {
    let checks = [
        (query!("verify/slots_without_content"), "messages that have a state but no content"),
        (query!("verify/messages_without_queue"), "messages that are in no queue"),
        (query!("verify/messages_with_two_slots"), "messages that have two states"),
        (query!("verify/messages_without_slot"), "messages that have no state; a repair makes them failed"),
        (query!("verify/running_without_claim"), "messages that are running, and nobody has them"),
        (query!("verify/scheduled_without_time"), "messages that are scheduled for no time"),
        (query!("verify/ids_above_last"), "messages that have ids that would be given out again"),
        (query!("verify/pauses_on_nothing"), "messages that pause a queue though they are gone"),
        (query!("verify/history_without_message"), "messages that are gone, and have left their history"),
        (query!("verify/edges_without_dependent"), "messages that are finished or gone, and still wait for others"),
        (query!("verify/wrong_keys"), "messages that are indexed under another key"),
    ];
    // These read whole tables, which is what the planner is otherwise kept from.
    let allow_scans = |value: &str| {
        let set = "SELECT set_config(name, $1, true) FROM unnest('{enable_seqscan,enable_hashjoin,enable_mergejoin}'::text[]) name";
        tx.rows(request!(set, value))
    };
    allow_scans("on")?;
    let mut flaws = Vec::new();
    for (text, what) in checks {
        let statements: Vec<_> = encoding::statements(text).collect();
        let found = tx.number(request!(statements[0]))?;
        if found == 0 {
            continue;
        }
        if repair {
            statements[1..].iter().for_each(|statement| tx.push(request!(statement)));
        }
        flaws.push(Flaw { problem: format!("{what}: {found}"), repairable: statements.len() > 1 });
    }
    // The summaries come last, because the repairs before them move slots.
    flaws.extend(recount(tx, repair)?);
    allow_scans("off")?;
    Ok(flaws)
}

/// Compares each queue's counts, floors and stages with its slots.
pub fn recount(tx: &PostgresTransaction, repair: bool) -> Result<Vec<Flaw>> {
    let mut actual = BTreeMap::<QueueId, Summary>::new();
    tx.all(request!("SELECT id FROM queues"), |row| Ok(actual.insert(QueueId(row.try_get(0)?), Summary::default())))?;
    tx.all(request!("SELECT queue, band, count(*), min(id) FROM slots GROUP BY queue, band"), |row| {
        let (summary, band) = (actual.entry(QueueId(row.try_get(0)?)).or_default(), rows::band(row, 1)?);
        summary.counts.add(band, row.try_get(2)?);
        summary.enter(band, MessageId(row.try_get(3)?));
        Ok(())
    })?;
    tx.all(request!("SELECT queue, stage FROM stages"), |row| {
        let number: i64 = row.try_get(1)?;
        let listed: BTreeSet<_> = Stage::ALL.into_iter().filter(|stage| *stage as i64 == number).collect();
        actual.entry(QueueId(row.try_get(0)?)).or_default().listed.extend(listed);
        Ok(())
    })?;
    tx.load_summaries(actual.keys().copied())?;

    let (mut hiding, mut miscounted) = (0, 0);
    let known = &mut tx.summaries.borrow_mut().by_queue;
    for (queue, Summary { counts, floors, listed, .. }) in actual {
        let stored = known.entry(queue).or_default();
        let hides = Band::ALL.into_iter().zip(floors).any(|(band, lowest)| lowest < stored.floor(band));
        let is_miscounted = counts != stored.counts || listed != stored.stages();
        hiding += usize::from(hides);
        miscounted += usize::from(is_miscounted);
        if repair && (hides || is_miscounted) {
            *stored = Summary { counts, floors, listed, is_changed: true, ..stored.clone() };
        }
    }
    let found =
        [(hiding, "queues with messages that a search would pass by"), (miscounted, "queues whose counts are wrong")];
    let flaw = |(count, what)| (count > 0).then(|| Flaw { problem: format!("{what}: {count}"), repairable: true });
    Ok(found.into_iter().filter_map(flaw).collect())
}
