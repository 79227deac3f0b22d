//! Checks that the tables agree with each other, and derives again what can be derived.

use super::transaction::PostgresTransaction;
use crate::{
    model::Result,
    store::{backend::Flaw, encoding},
};

/// Returns every flaw that it found, having mended those that it can if `repair` is set.
pub fn verify(tx: &PostgresTransaction, repair: bool) -> Result<Vec<Flaw>> {
    // The floors and the counts come last, because the repairs before them move slots.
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
        (query!("verify/below_floor"), "messages that a search would pass by"),
        (query!("verify/wrong_counts"), "queues whose counts are wrong"),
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
    allow_scans("off")?;
    Ok(flaws)
}
