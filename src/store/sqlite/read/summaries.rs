//! Lanes, counts, queue states and claims.

use std::{collections::BTreeMap, ops::RangeInclusive};

use rusqlite::Row;

use crate::{
    model::{Band, Claim, Counts, Holder, Lane, MessageId, Order, QueueId, QueueState, Result, Timestamp},
    store::{
        backend::{LaneCensus, Members, ScheduledQueue, Summaries},
        sqlite::{
            columns::{Json, read_lane},
            sql::limit,
            transaction::SqliteTransaction,
        },
    },
};

impl Summaries for SqliteTransaction<'_> {
    fn lanes(&self, queue: QueueId, keys: &[&str]) -> Result<Vec<Option<Lane>>> {
        self.with_sql(|sql| {
            let mut select = sql.prepare("SELECT head, size, ahead, floor FROM lanes WHERE queue = ? AND key = ?")?;
            keys.iter().map(|key| Ok(select.query((queue, key))?.next()?.map(read_lane).transpose()?)).collect()
        })
    }

    fn lanes_after(&self, queue: QueueId, after: Option<&str>, most: usize) -> Result<Vec<(String, Lane)>> {
        let read = |row: &Row| Ok((row.get(4)?, read_lane(row)?));
        self.with_sql(|sql| sql.all(query!("summaries/lanes_after"), (queue, after, limit(most)), read))
    }

    fn census(&self, queue: QueueId, order: Order, visit: &mut dyn FnMut(LaneCensus)) -> Result<()> {
        self.with_sql(|sql| {
            sql.each(query!("summaries/census"), (queue, order.word()), |row| {
                let members = |column: usize| -> rusqlite::Result<Members> {
                    Ok(Members { count: row.get(column)?, first: row.get(column + 1)? })
                };
                let has_record = row.get::<_, Option<MessageId>>(0)?.is_some();
                visit(LaneCensus {
                    key: row.get(4)?,
                    record: if has_record { Some(read_lane(row)?) } else { None },
                    waiting: members(5)?,
                    running: members(7)?,
                    others: members(9)?,
                });
                Ok(true)
            })
        })
    }

    fn counts(&self, queue: Option<QueueId>, bands: RangeInclusive<Band>) -> Result<BTreeMap<QueueId, Counts>> {
        let read = |row: &Row| <(QueueId, Band, i64)>::try_from(row);
        let rows = self.with_sql(|sql| match queue {
            Some(queue) => sql.all(query!("summaries/counts_of_queue"), [queue], read),
            None => sql.all(
                "SELECT queue, band, n FROM counts WHERE band BETWEEN ? AND ?",
                (bands.start(), bands.end()),
                read,
            ),
        })?;
        let mut all = BTreeMap::<_, Counts>::new();
        for (queue, band, count) in rows.into_iter().filter(|(_, band, _)| bands.contains(band)) {
            all.entry(queue).or_default().add(band, count);
        }
        Ok(all)
    }

    fn scheduled_queues(&self) -> Result<Vec<ScheduledQueue>> {
        let read = |row: &Row| {
            // Only a wrong count leaves a queue without a time, and `db check` reports that.
            let next_due = row.get::<_, Option<Timestamp>>(1)?.unwrap_or(Timestamp::MAX);
            Ok(ScheduledQueue { queue: row.get(0)?, next_due, is_paused: row.get(2)?, paced_until: row.get(3)? })
        };
        self.with_sql(|sql| sql.all(query!("summaries/scheduled_queues"), [], read))
    }

    fn state(&self, queue: QueueId) -> Result<QueueState> {
        let select = "SELECT paused_on, next_start, paced_until, last_failed, trouble, last_error, processed, totals, outages FROM queues WHERE id = ?";
        let read = |row: &Row| {
            let (
                paused_on,
                next_start,
                paced_until,
                last_failed,
                trouble,
                last_error,
                processed,
                Json(totals),
                Json(destinations),
            ) = row.try_into()?;
            Ok(QueueState {
                paused_on,
                next_start,
                paced_until,
                last_failed,
                trouble,
                last_error,
                processed,
                totals,
                destinations,
            })
        };
        Ok(self.with_sql(|sql| sql.one(select, [queue], read))?.unwrap_or_default())
    }

    fn claims(&self) -> Result<Vec<Claim>> {
        let read = |row: &Row| {
            let holder = match row.get(2)? {
                Some(worker) => Holder::Worker(worker),
                None => Holder::Lease(row.get(3)?),
            };
            Ok(Claim { id: row.get(0)?, queue: row.get(1)?, holder, requests: row.get(4)?, thread: row.get(5)? })
        };
        self.with_sql(|sql| sql.all("SELECT id, queue, worker, expires, cancels, thread FROM claims", [], read))
    }
}
