//! Passes the end of a message on to those that wait for it, in the transaction that ends it.
//!
//! A dependent counts its unfinished prerequisites in its slot. One that is done is counted off. One that is
//! withdrawn, which is to say cancelled or deleted unfinished, takes its dependents with it, and theirs in turn,
//! apart from those with `--always`. A failure changes nothing, since a retry may yet undo it: `upstream` finds
//! what is stuck behind one.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use super::{incidents, transitions};
use crate::{
    model::{Edge, Filter, Identity, Message, MessageId, Prerequisite, Result, State, Withdrawal},
    store::Tx,
};

/// Counts off messages that have just finished, and lets those go on that wait for nothing else.
pub fn release(tx: &Tx, finished: &[Identity]) -> Result<()> {
    let mut met = Vec::new();
    for prerequisite in tx.awaited(&Identity::as_prerequisites(finished))? {
        let is_met = match prerequisite {
            Prerequisite::Message(_) => true,
            Prerequisite::Package(number) => is_package_finished(tx, number, finished)?,
        };
        if is_met {
            met.push(prerequisite);
        }
    }
    tx.each_open_edge(&met, |edges| {
        for (dependent, prerequisites) in dependents_of(tx, edges)? {
            let mut next = dependent.slot;
            // One with `--always` may have been let go already.
            if next.waits.any() {
                prerequisites.into_iter().for_each(|prerequisite| next.waits.count_off(prerequisite));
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
fn dependents_of(tx: &Tx, edges: Vec<Edge>) -> Result<Vec<(Message, Vec<Prerequisite>)>> {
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

/// A message that is cancelled along with a prerequisite.
#[derive(Clone, Copy)]
pub struct Cascade {
    pub message: Identity,
    pub cause: Prerequisite,
}

/// What else would be cancelled if these unfinished messages were withdrawn, in id order. It changes nothing.
pub fn cascade_from(tx: &Tx, withdrawn: &[Identity]) -> Result<Vec<Cascade>> {
    let mut level = tx.awaited(&Identity::as_prerequisites(withdrawn))?;
    if level.is_empty() {
        return Ok(Vec::new());
    }
    let mut seen: HashSet<_> = withdrawn.iter().map(|one| one.id).collect();
    let mut followed: HashSet<_> = level.iter().copied().collect();
    let mut cascade = Vec::new();
    while !level.is_empty() {
        let mut found = Vec::new();
        tx.each_open_edge(&level, |edges| {
            for (dependent, prerequisites) in dependents_of(tx, edges)? {
                if let Some(&cause) = prerequisites.first()
                    && dependent.slot.band.is_pending()
                    && !dependent.slot.waits.always
                    && seen.insert(dependent.id())
                {
                    found.push(Identity::from(&dependent));
                    cascade.push(Cascade { message: Identity::from(&dependent), cause });
                }
            }
            Ok(())
        })?;
        level = tx.awaited(&Identity::as_prerequisites(&found))?;
        level.retain(|prerequisite| followed.insert(*prerequisite));
    }
    cascade.sort_unstable_by_key(|one| one.message.id);
    Ok(cascade)
}

/// The error of a message that was cancelled along with a prerequisite.
pub fn reason(cause: Prerequisite) -> String {
    format!("it waited for {cause}, which will never be done")
}

/// Call this with the messages that were just cancelled, or deleted unfinished. It cancels their dependents, and
/// tells whoever waits for any of them that they will never be done, even once they have been pruned.
pub fn withdraw(tx: &Tx, withdrawn: Vec<Identity>) -> Result<()> {
    withdraw_because(tx, withdrawn, "")
}

/// The same, with words to end the error of each dependent.
pub fn withdraw_because(tx: &Tx, mut withdrawn: Vec<Identity>, because: &str) -> Result<()> {
    if withdrawn.is_empty() {
        return Ok(());
    }
    let own_queues: BTreeSet<_> = withdrawn.iter().map(|one| one.queue).collect();
    let mut other_queues = BTreeSet::new();
    let cascade = cascade_from(tx, &withdrawn)?;
    let reasons: Vec<_> = cascade.iter().map(|one| (one.message.id, reason(one.cause) + because)).collect();
    transitions::cancel_by_rule(tx, &reasons)?;
    for Cascade { message, .. } in cascade.into_iter().rev() {
        other_queues.insert(message.queue);
        withdrawn.push(message);
    }
    release(tx, &withdrawn)?;
    for queue in other_queues.difference(&own_queues) {
        incidents::check_empty(tx, &*tx.queue(*queue)?)?;
    }
    tx.add_to_log(&Withdrawal::of_messages(withdrawn.iter().map(|one| one.id).collect()))
}
