//! Cancels the dependents of messages that are withdrawn, which is to say cancelled or deleted unfinished, and theirs
//! in turn, apart from those with `--always`.
//!
//! The transaction that withdraws them does a bounded part of this, and stores what is left as a [`Cascade`], which any
//! process can resume. Until then the dependents stay blocked, since their prerequisite is counted off only afterwards.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::{dependents, incidents, transitions};
use crate::{
    model::{Branch, Cascade, Document, Identity, Prerequisite, Result, Withdrawal},
    store::{EdgePage, Scope, Store, Tx},
};

/// One transaction follows about this many edges.
const EDGES_AT_ONCE: usize = 2000;
/// A read costs as much as this many edges, which bounds the steps along a chain.
const EDGES_PER_READ: usize = 10;

/// A message that is cancelled along with a prerequisite.
#[derive(Clone, Copy)]
pub struct Doomed {
    pub message: Identity,
    pub cause: Prerequisite,
}

/// What following some edges has found.
#[derive(Default)]
struct Found {
    /// In id order.
    doomed: Vec<Doomed>,
    /// The withdrawn and doomed messages of which every edge has been followed.
    exhausted: Vec<Identity>,
}

/// A branch for those of the messages that have dependents.
fn branch_from(tx: &Tx, mut withdrawn: Vec<Identity>) -> Result<Vec<Branch>> {
    let awaited = tx.awaited(&Identity::as_prerequisites(&withdrawn))?;
    withdrawn.retain(|one| one.prerequisites().any(|prerequisite| awaited.binary_search(&prerequisite).is_ok()));
    Ok(if withdrawn.is_empty() { Vec::new() } else { vec![Branch { withdrawn, after: None }] })
}

/// Follows about `budget` edges, and leaves the rest in `branches`. It changes no message.
fn follow(tx: &Tx, branches: &mut Vec<Branch>, mut budget: usize, spared: &[Identity]) -> Result<Found> {
    let mut found = Found::default();
    let mut seen: HashSet<_> = spared.iter().map(|one| one.id).collect();
    let mut followed = HashSet::default();
    while budget > 0
        && let Some(Branch { withdrawn, after }) = branches.pop()
    {
        let mut from = Identity::as_prerequisites(&withdrawn);
        from.retain(|one| !followed.contains(one) && after.is_none_or(|edge| *one >= edge.prerequisite));
        let page = EdgePage { from: &from, open: true, after, limit: EDGES_AT_ONCE };
        let edges = if from.is_empty() { Vec::new() } else { tx.edges(page)? };
        budget = budget.saturating_sub(edges.len().max(EDGES_PER_READ));
        match edges.get(EDGES_AT_ONCE - 1) {
            Some(last) => branches.push(Branch { withdrawn, after: Some(*last) }),
            None => {
                followed.extend(from);
                found.exhausted.extend(withdrawn);
            }
        }
        let mut next = Vec::new();
        for (dependent, prerequisites) in dependents::dependents_of(tx, edges)? {
            if let Some(&cause) = prerequisites.first()
                && dependent.slot.band.is_pending()
                && !dependent.slot.waits.always
                && seen.insert(dependent.id())
            {
                next.push(Identity::from(&dependent));
                found.doomed.push(Doomed { message: Identity::from(&dependent), cause });
            }
        }
        branches.extend(branch_from(tx, next)?);
    }
    found.doomed.sort_unstable_by_key(|one| one.message.id);
    Ok(found)
}

/// What else would be cancelled if these unfinished messages were withdrawn, in id order. It changes nothing.
pub fn forecast(tx: &Tx, withdrawn: &[Identity]) -> Result<Vec<Doomed>> {
    Ok(follow(tx, &mut branch_from(tx, withdrawn.to_vec())?, usize::MAX, withdrawn)?.doomed)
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
pub fn withdraw_because(tx: &Tx, withdrawn: Vec<Identity>, because: &str) -> Result<()> {
    let Some(first) = withdrawn.first() else { return Ok(()) };
    let branches = branch_from(tx, withdrawn.clone())?;
    advance(tx, Cascade { origin: first.id, because: because.to_owned(), branches }, withdrawn)
}

/// `withdrawn` has the messages that this transaction has withdrawn itself. Their queues are the caller's to check.
fn advance(tx: &Tx, mut cascade: Cascade, mut withdrawn: Vec<Identity>) -> Result<()> {
    let Found { doomed, exhausted } = follow(tx, &mut cascade.branches, EDGES_AT_ONCE, &withdrawn)?;
    let reasons: Vec<_> = doomed.iter().map(|one| (one.message.id, reason(one.cause) + &cascade.because)).collect();
    transitions::cancel_by_rule(tx, &reasons)?;
    if !cascade.branches.is_empty() {
        tx.save(&cascade)?;
    }
    let is_resumed = withdrawn.is_empty();
    if is_resumed {
        dependents::release_late(tx, &exhausted)?
    } else {
        dependents::release(tx, &exhausted)?
    }

    let own_queues: BTreeSet<_> = withdrawn.iter().map(|one| one.queue).collect();
    let queues: BTreeSet<_> = doomed.iter().map(|one| one.message.queue).collect();
    for queue in queues.difference(&own_queues) {
        incidents::check_empty(tx, &*tx.queue(*queue)?)?;
    }
    withdrawn.extend(doomed.iter().map(|one| one.message));
    if withdrawn.is_empty() {
        return Ok(());
    }
    tx.add_to_log(&Withdrawal::of_messages(withdrawn.iter().map(|one| one.id).collect()))
}

pub fn is_any_unfinished(tx: &Tx) -> Result<bool> {
    Ok(!tx.list::<Cascade>()?.is_empty())
}

/// Does one more part of a cascade. Returns false if there was none.
pub fn resume(tx: &Tx) -> Result<bool> {
    let Some(cascade) = tx.list::<Cascade>()?.pop() else { return Ok(false) };
    tx.remove::<Cascade>(&cascade.name())?;
    advance(tx, cascade, Vec::new()).map(|()| true)
}

/// Resumes cascades until none is left.
pub fn finish_all(store: &Store) -> Result<()> {
    while store.read(is_any_unfinished)? {
        store.yield_to_writers();
        store.write(Scope::queues([]), resume)?;
    }
    Ok(())
}
