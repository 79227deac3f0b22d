//! Lanes, counts, queue states and claims.

use std::{collections::BTreeMap, ops::RangeInclusive};

use tokio_postgres::Row;

use crate::{
    model::{Band, Claim, ClaimId, Counts, Holder, Lane, Order, QueueId, QueueState, Result, Timestamp, WorkerId},
    store::{
        backend::{LaneCensus, Members, ScheduledQueue, Summaries},
        postgres::{read_ahead::Query, request::column, rows, transaction::PostgresTransaction},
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
        let query = queue.map_or(Query::CountsIn(*bands.start(), *bands.end()), Query::CountsOf);
        let mut all = BTreeMap::<_, Counts>::new();
        self.ask(query, |row| {
            let band = rows::band(row, 1)?;
            if bands.contains(&band) {
                all.entry(QueueId(row.try_get(0)?)).or_default().add(band, row.try_get(2)?);
            }
            Ok(())
        })?;
        Ok(all)
    }

    fn scheduled_queues(&self) -> Result<Vec<ScheduledQueue>> {
        self.ask(Query::ScheduledQueues, |row| {
            Ok(ScheduledQueue {
                queue: QueueId(row.try_get(0)?),
                next_due: rows::time(row, 1)?.unwrap_or(Timestamp::MAX),
                is_paused: row.try_get(2)?,
                paced_until: rows::time(row, 3)?,
            })
        })
    }

    fn state(&self, queue: QueueId) -> Result<QueueState> {
        // A repair changes the column alone, so that is what counts.
        let read =
            |row: &Row| Ok(QueueState { paused_on: rows::id(row, 0)?, ..rows::json(row, 1)?.unwrap_or_default() });
        Ok(self.ask(Query::StateOf(queue), read)?.pop().unwrap_or_default())
    }

    fn claims(&self) -> Result<Vec<Claim>> {
        self.ask(Query::Claims, |row| {
            let holder = match row.try_get::<_, Option<i64>>(2)? {
                Some(worker) => Holder::Worker(WorkerId(worker)),
                None => Holder::Lease(Timestamp(row.try_get(3)?)),
            };
            Ok(Claim {
                id: ClaimId(row.try_get(0)?),
                queue: QueueId(row.try_get(1)?),
                holder,
                cancels: row.try_get(4)?,
                thread: rows::small(row, 5)?.unwrap_or(0),
            })
        })
    }
}
