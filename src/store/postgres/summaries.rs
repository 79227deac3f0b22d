//! The summaries that a transaction has read. Those of its locked queues are changed here, and written once, with
//! the commit. The others are as they were when they were read.

use std::{
    cell::Ref,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    request::{column, json},
    summary::{Stage, Summary},
    transaction::PostgresTransaction,
};
use crate::{
    model::{Band, MessageId, QueueId, Result},
    store::backend::Changes,
};

fn array(numbers: impl IntoIterator<Item = i64>) -> String {
    format!("{{{}}}", numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(","))
}

impl PostgresTransaction<'_> {
    /// Keeps the summaries that are not known yet. Those of `queues` that have no row are empty.
    pub fn keep_summaries(&self, queues: &[QueueId], rows: &[tokio_postgres::Row]) -> Result<()> {
        let found = self.decode(rows, |row| Summary::read(row, 0))?.into_iter().flatten();
        let known = &mut self.summaries.borrow_mut().by_queue;
        for (queue, summary) in found.chain(queues.iter().map(|queue| (*queue, Summary::default()))) {
            known.entry(queue).or_insert(summary);
        }
        Ok(())
    }

    pub fn load_summaries(&self, queues: impl IntoIterator<Item = QueueId>) -> Result<()> {
        let mut missing: Vec<_> = queues.into_iter().collect();
        missing.retain(|queue| !self.summaries.borrow().by_queue.contains_key(queue));
        if missing.is_empty() {
            return Ok(());
        }
        self.keep_summaries(&missing, &self.rows(request!(query!("summaries/of_queues"), column(&missing, |id| *id)))?)
    }

    pub fn with_summary<T>(&self, queue: QueueId, read: impl FnOnce(&Summary) -> T) -> Result<T> {
        self.load_summaries([queue])?;
        Ok(read(self.summaries.borrow_mut().by_queue.entry(queue).or_default()))
    }

    pub fn floor(&self, queue: QueueId, band: Band) -> Result<MessageId> {
        self.with_summary(queue, |summary| summary.floor(band))
    }

    /// The summary of every queue in these stages, among others.
    pub fn summaries_in(&self, stages: BTreeSet<Stage>) -> Result<Ref<'_, BTreeMap<QueueId, Summary>>> {
        let missing = &stages - &self.summaries.borrow().stages;
        if !missing.is_empty() {
            let request = request!(query!("summaries/in_stages"), column(&missing, |stage| *stage as i64));
            self.keep_summaries(&[], &self.rows(request)?)?;
            self.summaries.borrow_mut().stages.extend(missing);
        }
        Ok(Ref::map(self.summaries.borrow(), |known| &known.by_queue))
    }

    pub fn change_summaries(&self, changes: &Changes) -> Result<()> {
        let entered = || {
            let inserted = changes.inserted.iter().map(|new| &new.message.slot);
            inserted.chain(changes.moved.iter().map(|one| &one.to))
        };
        let queues: BTreeSet<_> = (entered().map(|slot| slot.queue))
            .chain(changes.removed.iter().map(|one| one.queue))
            .chain(changes.counts.iter().map(|(queue, _)| *queue))
            .chain(changes.states.iter().map(|(queue, _)| *queue))
            .chain(changes.saved_claims.iter().map(|claim| claim.queue))
            .collect();
        self.load_summaries(queues)?;
        if !changes.removed_claims.is_empty() {
            self.load_claims()?;
        }

        let known = &mut self.summaries.borrow_mut().by_queue;
        let mut change = |queue: QueueId, change: &dyn Fn(&mut Summary)| {
            let summary = known.entry(queue).or_default();
            summary.is_changed = true;
            change(summary);
        };
        entered().for_each(|slot| change(slot.queue, &|summary| summary.enter(slot.band, slot.id)));
        changes.moved.iter().for_each(|one| change(one.to.queue, &|summary| summary.departures += 1));
        changes.removed.iter().for_each(|one| change(one.queue, &|summary| summary.departures += 1));
        for (queue, counts) in &changes.counts {
            change(*queue, &|summary| summary.counts = summary.counts.plus(*counts));
        }
        for (queue, state) in &changes.states {
            change(*queue, &|summary| summary.state = state.clone());
        }
        for claim in &changes.saved_claims {
            change(claim.queue, &|summary| {
                summary.claims.retain(|old| old.id != claim.id);
                summary.claims.push(*claim);
            });
        }
        if !changes.removed_claims.is_empty() {
            for summary in known.values_mut() {
                let before = summary.claims.len();
                summary.claims.retain(|claim| !changes.removed_claims.contains(&claim.id));
                summary.is_changed |= summary.claims.len() != before;
            }
        }
        Ok(())
    }

    /// Loads every summary that has claims.
    pub fn load_claims(&self) -> Result<()> {
        let is_known = self.summaries.borrow().stages.contains(&Stage::Active);
        if is_known { Ok(()) } else { self.summaries_in([Stage::Claimed].into()).map(drop) }
    }

    /// Has the changed summaries written before the next read, and forgets them all.
    pub fn save_summaries(&self) {
        let mut changed = self.summaries.take().by_queue;
        changed.retain(|_, summary| summary.is_changed);
        if changed.is_empty() {
            return;
        }
        let (mut left, mut entered) = (Vec::new(), Vec::new());
        for (queue, summary) in &changed {
            let stages = summary.stages();
            left.extend(summary.listed.difference(&stages).map(|stage| (*stage as i64, *queue)));
            entered.extend(stages.difference(&summary.listed).map(|stage| (*stage as i64, *queue)));
        }
        if let Some((queue, only)) = changed.first_key_value().filter(|_| changed.len() == 1)
            && (only.version > 0 && only.stale_floors() == 0 && left.is_empty() && entered.is_empty())
        {
            return self.push(request!(
                query!("summaries/replace"),
                *queue,
                only.version,
                column(&Band::ALL, |band| only.counts.of(*band)),
                column(&only.floors_to_store(), |floor| *floor),
                only.state.paused_on,
                only.state.last_error.as_deref().map(str::as_bytes),
                json(&only.state),
                only.claims_as_json(),
            ));
        }
        self.push(request!(
            query!("summaries/save"),
            column(changed.keys(), |queue| *queue),
            column(changed.values(), |one| one.version),
            column(changed.values(), |one| array(Band::ALL.map(|band| one.counts.of(band)))),
            column(changed.values(), |one| array(one.floors_to_store().map(|floor| floor.0))),
            column(changed.values(), Summary::stale_floors),
            column(changed.values(), |one| one.state.paused_on),
            column(changed.values(), |one| one.state.last_error.as_deref().map(str::as_bytes)),
            column(changed.values(), |one| json(&one.state)),
            column(changed.values(), Summary::claims_as_json),
            column(&left, |(stage, _)| *stage),
            column(&left, |(_, queue)| *queue),
            column(&entered, |(stage, _)| *stage),
            column(&entered, |(_, queue)| *queue),
        ));
    }
}
