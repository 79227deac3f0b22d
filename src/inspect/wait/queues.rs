//! Waits for whole queues to have nothing left that can run.

use std::sync::Arc;

use super::{Onlooker, until_despite_outages};
use crate::{
    engine::{incidents, poll::read_current, upstream::Search},
    inspect::{gate::Gate, selection::Selection},
    model::{Band, Error, ErrorKind, Queue, Result, Span},
    store::{Store, Tx},
    sys::TimeShare,
};

/// How far a queue is from having nothing pending or running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Workload {
    Empty,
    /// All that is left waits for a person.
    Stuck,
    /// All that is left waits for other messages, some of which may have failed.
    Blocked,
    Moving,
}

fn workload(tx: &Tx, queue: &Queue) -> Result<Workload> {
    let counts = tx.counts(queue.id)?;
    Ok(if counts.open() == 0 {
        Workload::Empty
    } else if incidents::halted_on(tx, queue)?.is_some() {
        Workload::Stuck
    } else if counts.heads() > 0 || counts.of(Band::BlockedAlways) > 0 {
        Workload::Moving
    } else if counts.of(Band::Blocked) > 0 {
        Workload::Blocked
    } else {
        Workload::Stuck
    })
}

/// Whether every blocked message of these queues is stuck behind a failure.
fn are_all_stuck(tx: &Tx, queues: &[Arc<Queue>]) -> Result<bool> {
    let mut failures = Search::for_failure(tx);
    for queue in queues {
        if failures.first_in_band(queue.id, Band::Blocked, |_, root| Ok(root.is_none()))?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Waits until the queues have nothing pending or running but what is stuck behind failures, or for the timeout.
/// The gate judges what is left then.
pub fn for_queues(
    store: &Store,
    selection: &Selection,
    gate: Gate,
    timeout: Option<Span>,
    onlooker: &mut dyn Onlooker,
) -> Result<()> {
    let mut searching = TimeShare::default();
    let mut busiest = String::new();
    let verdict = until_despite_outages(store, timeout, onlooker, |onlooker| {
        let mut moving = Vec::new();
        let verdict = read_current(store, |tx| {
            let queues = selection.attended_queues(tx)?;
            let mut workloads = Vec::new();
            for queue in &queues {
                let workload = workload(tx, queue)?;
                if workload == Workload::Moving {
                    moving.push(queue.id);
                }
                workloads.push((workload, &queue.name));
            }
            if let Some((workload, name)) = workloads.into_iter().max().filter(|(most, _)| *most > Workload::Stuck) {
                busiest.clone_from(name);
                let may_be_stuck = workload == Workload::Blocked && tx.has_failures()?;
                if !may_be_stuck || searching.spend(|| are_all_stuck(tx, &queues)).transpose()? != Some(true) {
                    return Ok(None);
                }
            }
            match gate.judge(tx, selection, None) {
                Err(error) if error.is_transient() => Err(error),
                verdict => Ok(Some(verdict)),
            }
        })?;
        onlooker.looked(&moving)?;
        Ok(verdict)
    })?;
    verdict.unwrap_or_else(|| {
        let timed_out = Error::new(ErrorKind::DidNotHappen, format!("queue '{busiest}' still has work"))
            .hint(format!("see `qlane queue show {busiest}`"));
        store.read(|tx| gate.judge(tx, selection, Some(timed_out)))
    })
}
