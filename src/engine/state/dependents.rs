//! Lets the dependents of finished messages go on, in the transaction that finishes those.
//!
//! A dependent counts its unfinished prerequisites in its slot. One that is done is counted off, and one that is
//! withdrawn starts a `cascade`. A failure changes nothing, since a retry may yet undo it: `upstream` finds what is
//! stuck behind one.

use std::collections::BTreeMap;

use crate::{
    intake::prerequisites::Recount,
    model::{Cascade, Edge, Filter, Identity, Message, MessageId, Prerequisite, Result, Slot, State, Waits},
    store::Tx,
};

/// Counts off messages that have just finished, and lets those go on that wait for nothing else.
pub fn release(tx: &Tx, finished: &[Identity]) -> Result<()> {
    update_waits(tx, finished, |dependent, met| {
        let mut waits = dependent.slot.waits;
        met.into_iter().for_each(|prerequisite| waits.count_off(prerequisite));
        Ok(waits)
    })
}

/// The same for messages that finished in an earlier transaction. A dependent that was added since has never counted
/// them, so each counts afresh.
pub fn release_late(tx: &Tx, finished: &[Identity]) -> Result<()> {
    let mut recount = Recount::default();
    update_waits(tx, finished, |dependent, _| Ok(recount.standing(tx, dependent)?.waits_of(&dependent.slot)))
}

fn update_waits(
    tx: &Tx,
    finished: &[Identity],
    mut new_waits: impl FnMut(&Message, Vec<Prerequisite>) -> Result<Waits>,
) -> Result<()> {
    let mut met = Vec::new();
    for prerequisite in tx.awaited(&Identity::as_prerequisites(finished))? {
        let is_met = match prerequisite {
            Prerequisite::Message(_) => true,
            Prerequisite::Package(number) => {
                // A cascade from a lost member counts the package off itself, once it has cancelled what it must.
                is_package_finished(tx, number, finished)?
                    && !tx.list::<Cascade>()?.iter().any(|cascade| cascade.has_yet_to_follow(prerequisite))
            }
        };
        if is_met {
            met.push(prerequisite);
        }
    }
    tx.each_open_edge(&met, |edges| {
        for (dependent, prerequisites) in dependents_of(tx, edges)? {
            // One with `--always` may have been let go already.
            if dependent.slot.waits.any() {
                let next = Slot { waits: new_waits(&dependent, prerequisites)?, ..dependent.slot };
                tx.move_slot(&dependent.slot, &next.rebanded(tx.now))?;
            }
        }
        Ok(())
    })
}

fn is_package_finished(tx: &Tx, number: MessageId, finished: &[Identity]) -> Result<bool> {
    let unfinished = Filter::of_package(number, &State::UNFINISHED);
    // Its other members are nearly always in the same queue, and looking there costs nothing for other queues.
    if let Some(member) = finished.iter().rfind(|one| one.package == Some(number)) {
        if tx.first_match(&unfinished.clone().in_queue(member.queue))?.is_some() {
            return Ok(false);
        }
        // If they are spread over many queues, one with a nearby id is most likely still to finish.
        for step in [1, -1, 2, -2, 4, -4, 16, -16] {
            let near = tx.find_message(MessageId(member.id.0.saturating_add(step)))?;
            if near.is_some_and(|near| near.header.package == Some(number) && !near.slot.band.is_finished()) {
                return Ok(false);
            }
        }
    }
    tx.lock_all()?;
    for queue in tx.unfinished_counts()?.into_keys() {
        if tx.first_match(&unfinished.clone().in_queue(queue))?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Each dependent of these edges once, with the prerequisites that its edges come from.
pub fn dependents_of(tx: &Tx, edges: Vec<Edge>) -> Result<Vec<(Message, Vec<Prerequisite>)>> {
    let mut by_dependent = BTreeMap::<_, Vec<_>>::new();
    for edge in edges {
        by_dependent.entry(edge.dependent).or_default().push(edge.prerequisite);
    }
    let ids: Vec<_> = by_dependent.keys().copied().collect();
    let with_prerequisites = |message: Message| {
        let prerequisites = by_dependent.remove(&message.id()).unwrap_or_default();
        (message, prerequisites)
    };
    Ok(tx.find_messages(&ids)?.into_iter().map(with_prerequisites).collect())
}
