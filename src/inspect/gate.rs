//! Whether the work of some queues was done: the exit code of `queue wait` and of a drain.

use super::selection::Selection;
use crate::{
    engine::{
        expiry::{self, Expired},
        superseded::Failures,
        upstream::{self, Search, Stuck},
    },
    model::{Band, Circumstances, Counts, Error, ErrorKind, MessageId, Obstacle, Queue, Result, State, text::plural},
    store::{BandPage, Tx},
};

/// What may be left when a wait or a drain ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gate {
    /// Nothing may, not even what was put off on purpose, and nothing may have expired.
    pub all_done: bool,
    /// Failed messages that hold nothing may, and retries.
    pub allow_failed: bool,
}

impl Gate {
    /// `unmet` is a reason of the caller's own for which work is left, such as its timeout.
    pub fn judge(self, tx: &Tx, selection: &Selection, unmet: Option<Error>) -> Result<()> {
        let mut queues = selection.attended_queues(tx)?;
        // Notices are not the user's work, so their queue counts only if it is named.
        queues.retain(|queue| !queue.is_in_background() || selection.patterns.contains(&queue.name));
        let counts = tx.unfinished_counts()?;
        let unfinished = || queues.iter().filter_map(|queue| Some((queue, *counts.get(&queue.id)?)));

        let mut failures = Search::for_failure(tx);
        for (queue, counts) in unfinished() {
            self.refuse_failures(tx, queue, counts, upstream::first_stuck(&mut failures, queue.id)?)?;
        }
        unmet.map_or(Ok(()), Err)?;
        for (queue, counts) in unfinished() {
            self.refuse_work_left(tx, queue, counts, selection.patterns.contains(&queue.name))?;
        }
        if self.all_done {
            queues.iter().try_for_each(|queue| refuse_expired(tx, queue))?;
        }
        selection.refuse_idle_globs(&queues)
    }

    fn refuse_failures(self, tx: &Tx, queue: &Queue, counts: Counts, stuck: Option<Stuck>) -> Result<()> {
        let name = &queue.name;
        let failures = Failures::read(tx, queue, &counts)?;
        let failed = format!("queue '{name}' has {}", plural(failures.count, "failed message"));
        let (problem, cause) = if let Some(id) = tx.state(queue.id)?.paused_on {
            (format!("queue '{name}' is paused on message {id}"), id)
        } else if let Some(head) = failures.first_held {
            (format!("{failed}, holding {}", plural(failures.held_lanes, "lane")), head)
        } else if let Some(first) = failures.first_set_aside.filter(|_| !self.allow_failed) {
            (failed, first)
        } else if let Some(Stuck { dependent, root }) = stuck {
            (format!("message {dependent} is stuck behind message {root}, which failed"), root)
        } else {
            return Ok(());
        };
        let hint = if failures.count > 1 {
            format!("see `qlane why {cause}`, or all of them with `qlane message list -q {name} --state failed`")
        } else {
            format!("see `qlane why {cause}`; then `qlane retry {cause}` or `qlane cancel {cause}`")
        };
        Err(Error::new(ErrorKind::WorkFailed, problem).hint(hint))
    }

    fn refuse_work_left(self, tx: &Tx, queue: &Queue, counts: Counts, is_named: bool) -> Result<()> {
        let name = &queue.name;
        let left = |problem: String, hint: String| Err(Error::new(ErrorKind::DidNotHappen, problem).hint(hint));
        let obstacle =
            queue.obstacle(Circumstances { shut_down: tx.is_shut_down(), paused_on: None, has_worker: true });
        let remedy = match obstacle {
            Some(Obstacle::NoHandler) if counts.pending() > 0 => {
                let hint = format!("give it one: `qlane queue set {name} --exec CMD`");
                return left(format!("queue '{name}' has messages but no handler"), hint);
            }
            Some(Obstacle::ShutDown) => Some("run `qlane system startup`".to_owned()),
            Some(Obstacle::Stopped) if is_named => Some(format!("run `qlane queue start {name}`")),
            Some(Obstacle::Inactive) if is_named => Some(format!("run `qlane queue set {name} --active yes`")),
            Some(Obstacle::SenderStopped) if is_named => Some("see `qlane pipeline status`".to_owned()),
            _ => None,
        };
        if let (Some(obstacle), Some(remedy)) = (obstacle, remedy)
            && (counts.in_state(State::Ready) > 0 || tx.count_due(queue.id)? > 0)
        {
            return left(format!("work is due in queue '{name}', and {obstacle}"), remedy);
        }
        // Whoever stopped a queue has put off its retries too.
        let is_passed_by = !is_named && !queue.is_open(false);
        if let Some(outage) = tx.state(queue.id)?.outage().filter(|_| counts.heads() > 0 && !is_passed_by) {
            let problem = format!(
                "queue '{name}' has {} left, and {}",
                plural(counts.open(), "message"),
                outage.describe(tx.now)
            );
            return left(
                problem,
                "nothing has failed; run this again later, or leave `qlane run-workers` running".to_owned(),
            );
        }
        if self.all_done {
            let allowed = if self.allow_failed { retries(tx, queue, counts, usize::MAX)?.len() as i64 } else { 0 };
            let open = counts.open() - tx.superseded(queue.id)?.open;
            if open > allowed {
                let problem = format!("queue '{name}' has {} left", plural(open, "message"));
                return left(problem, format!("see `qlane queue show {name}`"));
            }
        } else if !self.allow_failed
            && !is_passed_by
            && let Some(id) = retries(tx, queue, counts, 1)?.first()
        {
            let hint = format!("see `qlane why {id}`; --until-empty waits for retries, and --allow-failed passes them");
            return left(format!("message {id} in queue '{name}' has failed, and awaits a retry"), hint);
        }
        Ok(())
    }
}

/// The queue's messages that await a retry. It stops looking once it has `enough`.
fn retries(tx: &Tx, queue: &Queue, counts: Counts, enough: usize) -> Result<Vec<MessageId>> {
    let mut found = Vec::new();
    // Where nothing has ever failed, a backlog of delayed messages is not looked through.
    if counts.of(Band::Scheduled) == 0 || tx.state(queue.id)?.last_error.is_none() {
        return Ok(found);
    }
    let mut after = MessageId::ZERO;
    while found.len() < enough {
        let slots = tx.slots_in(BandPage { queue: queue.id, band: Band::Scheduled, after, limit: 2000 })?;
        let Some(last) = slots.last() else { break };
        after = last.id;
        found.extend(slots.iter().filter(|slot| slot.awaits_retry()).map(|slot| slot.id));
    }
    Ok(found)
}

fn refuse_expired(tx: &Tx, queue: &Queue) -> Result<()> {
    let Some(Expired { id, is_dependent }) = expiry::first_expired(tx, queue)? else { return Ok(()) };
    let fate = if is_dependent { "waited for work that expired" } else { "expired" };
    Err(Error::new(ErrorKind::DidNotHappen, format!("message {id} in queue '{}' {fate}", queue.name))
        .hint(format!("run a copy with `qlane message requeue {id}`, or drop it with `qlane message delete {id}`")))
}
