//! Lanes, counts, queue states and claims.

use std::{collections::BTreeMap, ops::RangeInclusive};

use tokio_postgres::Row;

use crate::{
    model::{Band, Claim, Counts, Lane, Order, QueueId, QueueState, Result, Timestamp},
    store::{
        backend::{LaneCensus, Members, ScheduledQueue, Summaries},
        postgres::{
            request::column,
            rows,
            summary::{Stage, Summary},
            transaction::PostgresTransaction,
        },
    },
};

impl Summaries for PostgresTransaction<'_> {
    fn lanes(&self, queue: QueueId, keys: &[&str]) -> Result<Vec<Option<Lane>>> {
        self.all(request!(query!("summaries/lanes"), queue, column(keys, |key| *key)), rows::lane)
    }

    fn lanes_after(&self, queue: QueueId, after: Option<&str>, limit: usize) -> Result<Vec<(String, Lane)>> {
        let read = |row: &Row| rows::lane(row)?.map(|lane| anyhow::Ok((row.try_get(4)?, lane))).transpose();
        Ok(self
            .all(request!(query!("summaries/lanes_after"), queue, after, limit), read)?
            .into_iter()
            .flatten()
            .collect())
    }

    fn census(&self, queue: QueueId, order: Order, visit: &mut dyn FnMut(LaneCensus)) -> Result<()> {
        self.all(request!(query!("summaries/census"), queue, order.word()), |row| {
            let members =
                |column: usize| anyhow::Ok(Members { count: row.try_get(column)?, first: rows::id(row, column + 1)? });
            visit(LaneCensus {
                key: row.try_get(4)?,
                record: rows::lane(row)?,
                waiting: members(5)?,
                running: members(7)?,
                others: members(9)?,
            });
            Ok(())
        })?;
        Ok(())
    }

    fn counts(&self, queue: Option<QueueId>, bands: RangeInclusive<Band>) -> Result<BTreeMap<QueueId, Counts>> {
        let within = |queue: QueueId, summary: &Summary| {
            let mut counts = Counts::default();
            for band in Band::ALL.into_iter().filter(|band| bands.contains(band)) {
                counts.add(band, summary.counts.of(band));
            }
            (counts != Counts::default()).then_some((queue, counts))
        };
        if let Some(queue) = queue {
            return Ok(self.with_summary(queue, |summary| within(queue, summary))?.into_iter().collect());
        }
        Ok(self.summaries_in(Stage::covering(&bands))?.iter().filter_map(|(queue, one)| within(*queue, one)).collect())
    }

    fn scheduled_queues(&self) -> Result<Vec<ScheduledQueue>> {
        let scheduled = |(queue, Summary { counts, state, .. }): (&QueueId, &Summary)| {
            (counts.of(Band::Scheduled) != 0).then_some(ScheduledQueue {
                queue: *queue,
                next_due: Timestamp::MAX,
                is_paused: state.paused_on.is_some(),
                paced_until: state.paced_until,
            })
        };
        let mut found: Vec<_> = self.summaries_in([Stage::Scheduled].into())?.iter().filter_map(scheduled).collect();
        if !found.is_empty() {
            let request = request!(query!("summaries/next_due"), column(&found, |one| one.queue));
            for (one, due) in found.iter_mut().zip(self.all(request, |row| rows::time(row, 0))?) {
                one.next_due = due.unwrap_or(Timestamp::MAX);
            }
        }
        Ok(found)
    }

    fn state(&self, queue: QueueId) -> Result<QueueState> {
        self.with_summary(queue, |summary| summary.state.clone())
    }

    fn claims(&self) -> Result<Vec<Claim>> {
        self.load_claims()?;
        Ok(self.summaries.borrow().by_queue.values().flat_map(|summary| summary.claims.iter().copied()).collect())
    }
}
