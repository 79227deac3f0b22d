//! How much each queue has done lately, and how fast, worked out from the messages that are kept.

use std::sync::Arc;

use serde::Serialize;

use crate::{
    engine::browse,
    model::{Band, Filter, Message, Queue, Result, Seconds, Span, State, Timestamp, histogram::Histogram},
    store::Store,
};

#[derive(Default, Serialize)]
pub struct QueueStats {
    pub queue: String,
    pub done: u64,
    pub failed: u64,
    pub wait_p50_seconds: Option<Seconds>,
    pub wait_p95_seconds: Option<Seconds>,
    pub run_p50_seconds: Option<Seconds>,
    pub run_p95_seconds: Option<Seconds>,
}

/// How many messages ended in each of some equal steps of time.
pub struct Timeline {
    pub start: Timestamp,
    pub end: Timestamp,
    pub step: Span,
    pub done: Vec<u64>,
    pub failed: Vec<u64>,
}

impl Timeline {
    pub fn new(start: Timestamp, end: Timestamp, steps: usize) -> Self {
        let steps = steps.max(1);
        let step = Span((end.since(start).0 / steps as i64).max(1));
        Self { start, end, step, done: vec![0; steps], failed: vec![0; steps] }
    }

    fn add(&mut self, ended: &Ended) {
        let counts = if ended.is_done { &mut self.done } else { &mut self.failed };
        // The last step also takes whatever ends while the messages are being read.
        let index = ((ended.at.since(self.start).0 / self.step.0) as usize).min(counts.len() - 1);
        counts[index] += 1;
    }
}

/// The last attempt of a message that is done or failed.
struct Ended {
    is_done: bool,
    at: Timestamp,
    wait: Option<Span>,
    run: Option<Span>,
}

impl From<Message> for Ended {
    fn from(Message { slot, header }: Message) -> Self {
        let at = slot.finished_at.unwrap_or_default();
        let mut ended = Self { is_done: slot.band == Band::Done, at, wait: None, run: None };
        let Some(started) = slot.started_at else { return ended };
        ended.run = Some(at.since(started));
        // A delay or a backoff is meant, so it is no waiting. When a person retried a message is not known.
        if let Some(due) = slot.due {
            ended.wait = Some(started.since(due.max(header.enqueued_at)));
        } else if slot.attempts <= 1 {
            ended.wait = Some(started.since(header.enqueued_at));
        }
        ended
    }
}

/// Covers the timeline's period, and fills it in. One queue is read at a time, so that a thousand of them need no
/// more histograms than one.
pub fn gather(store: &Store, queues: &[Arc<Queue>], timeline: &mut Timeline) -> Result<Vec<QueueStats>> {
    queues.iter().map(|queue| of_queue(store, queue, timeline)).collect()
}

fn of_queue(store: &Store, queue: &Queue, timeline: &mut Timeline) -> Result<QueueStats> {
    let states = vec![State::Done, State::Failed];
    let filter = Filter { states, ended_since: Some(timeline.start), ..Filter::default() }.in_queue(queue.id);
    let (mut done, mut failed) = (0, 0);
    let (mut waits, mut runs) = (Histogram::default(), Histogram::default());
    let add = |ended: Ended| {
        if ended.is_done {
            done += 1;
        } else {
            failed += 1;
        }
        timeline.add(&ended);
        if let Some(wait) = ended.wait {
            waits.add(wait);
        }
        if let Some(run) = ended.run {
            runs.add(run);
        }
        Ok(())
    };
    browse::each_summary(store, &filter, |_, message| Ok(Ended::from(message)), add)?;
    Ok(QueueStats {
        queue: queue.name.clone(),
        done,
        failed,
        wait_p50_seconds: waits.percentile(50).map(Seconds),
        wait_p95_seconds: waits.percentile(95).map(Seconds),
        run_p50_seconds: runs.percentile(50).map(Seconds),
        run_p95_seconds: runs.percentile(95).map(Seconds),
    })
}
