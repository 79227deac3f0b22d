//! What a worker leaves behind when it exits.

use super::survey::Survey;
use crate::{
    engine::upstream::{self, Search, Stuck},
    model::{Band, Circumstances, Counts, Message, Queue, Result, Service, SourceState, State, Worker, text::plural},
    store::Tx,
};

/// The unfinished messages of one queue.
#[derive(Clone, Debug)]
pub struct Leftover {
    pub queue: String,
    /// How many there are, and why. It completes "The queue has ...".
    pub description: String,
}

/// What is left of the work that a worker was to do.
#[derive(Clone, Debug, Default)]
pub struct Remains {
    pub leftovers: Vec<Leftover>,
    /// What is wrong with the sources that it polls.
    pub source_faults: Vec<String>,
}

impl Remains {
    pub fn read(tx: &Tx, worker: &Worker) -> Result<Self> {
        let mut leftovers = Vec::new();
        let mut failures = Search::for_failure(tx);
        for (id, counts) in tx.unfinished_counts()? {
            let queue = tx.queue(id)?;
            if !worker.selects(&queue) {
                continue;
            }
            let superseded = tx.superseded(id)?;
            if counts.pending() + counts.failed() > superseded.open + superseded.failed {
                leftovers.push(leftover(tx, &queue, counts, upstream::first_stuck(&mut failures, id)?)?);
            }
        }
        let is_served = |name: &String| worker.selects(&Queue { name: Service::queue_name(name), ..Queue::default() });
        let mut source_faults = Vec::new();
        for fault in tx.list::<SourceState>()?.into_iter().filter_map(|source| source.fault) {
            if !tx.is_shut_down() && fault.services.iter().any(is_served) {
                source_faults.push(fault.error);
            }
        }
        Ok(Self { leftovers, source_faults })
    }
}

fn leftover(tx: &Tx, queue: &Queue, counts: Counts, stuck: Option<Stuck>) -> Result<Leftover> {
    let state = tx.state(queue.id)?;
    let paused_on = state.paused_on;
    let obstacle = queue.obstacle(Circumstances { shut_down: tx.is_shut_down(), paused_on, has_worker: true });
    let mut parts = Vec::new();
    match (counts.failed(), counts.held_lanes()) {
        (0, _) => {}
        (failed, 0) => parts.push(format!("{failed} failed")),
        (failed, held) => parts.push(format!("{failed} failed, holding {}", plural(held, "lane"))),
    }
    if counts.pending() > 0 {
        let blocked = tx.first_slot(queue.id, Band::Blocked)?.or(tx.first_slot(queue.id, Band::BlockedAlways)?);
        let cause = match (obstacle, tx.next_due(queue.id)?) {
            (Some(obstacle), _) => format!("because {obstacle}"),
            _ if counts.heads() == 0 => match blocked {
                Some(slot) if stuck.is_none() && counts.held_lanes() == 0 => {
                    format!("waiting for other messages (see `qlane why {}`)", slot.id)
                }
                _ => "behind a failure".to_owned(),
            },
            _ if state.outage().is_some() => "because its destination is away".to_owned(),
            (_, Some(due)) if counts.in_state(State::Ready) == 0 => {
                format!("the next due in {}", due.since(tx.now).rough())
            }
            _ => "not yet started".to_owned(),
        };
        parts.push(format!("{} pending, {cause}", counts.pending()));
    }
    if let Some(Stuck { dependent, root }) = stuck {
        parts.push(format!("message {dependent} is stuck behind message {root}, which failed"));
    }
    Ok(Leftover { queue: queue.name.clone(), description: parts.join("; ") })
}

/// How many messages the `served` queues have in which some wait for work that another worker is getting on with.
pub fn awaiting_other_workers(tx: &Tx, served: impl Fn(&Queue) -> bool) -> Result<i64> {
    let blocked = tx.counts_in(Band::FIRST..=Band::Blocked)?;
    if blocked.is_empty() {
        return Ok(0);
    }
    let survey = Survey::take(tx)?;
    let is_in_hand = |message: &Message| {
        let queue = tx.queue(message.slot.queue)?;
        let circumstances = Circumstances { paused_on: tx.state(queue.id)?.paused_on, ..survey.circumstances(&queue) };
        Ok(match message.slot.stored_state() {
            State::Running => true,
            State::Waiting => false,
            _ => queue.obstacle(circumstances).is_none(),
        })
    };
    let mut search = Search::for_movement(tx, &is_in_hand);
    let mut count = 0;
    for (id, counts) in blocked {
        if !served(&*tx.queue(id)?) {
            continue;
        }
        for band in counts.occupied() {
            if search.first_in_band(id, band, |_, moving| Ok(moving.is_some()))?.is_some() {
                count += counts.of(band);
            }
        }
    }
    Ok(count)
}
