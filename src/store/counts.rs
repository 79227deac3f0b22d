//! How many messages each queue has in each band. Kept as running totals, so nothing counts rows.

use std::collections::BTreeMap;

use super::Tx;
use crate::model::{Band, Counts, QueueId, Result};

impl Tx<'_> {
    pub(super) fn count(&self, queue: QueueId, band: Band, change: i64) {
        self.count_changes.borrow_mut().entry(queue).or_default().0[band as usize] += change;
    }

    pub fn counts(&self, queue: QueueId) -> Result<Counts> {
        let mut counts = self.count_changes.borrow().get(&queue).copied().unwrap_or_default();
        let sql = "SELECT band, n FROM counts WHERE band IN (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11) AND queue = ?";
        for (band, n) in self.all(sql, [queue], |row| <(Band, i64)>::try_from(row))? {
            counts.0[band as usize] += n;
        }
        Ok(counts)
    }

    /// The counts from band `first` to band `last`, for the queues that have any there.
    pub fn counts_between(&self, first: Band, last: Band) -> Result<BTreeMap<QueueId, Counts>> {
        self.flush_counts()?;
        let mut all = BTreeMap::<_, Counts>::new();
        let sql = "SELECT queue, band, n FROM counts WHERE band BETWEEN ? AND ?";
        for (queue, band, n) in self.all(sql, (first, last), |row| <(QueueId, Band, i64)>::try_from(row))? {
            all.entry(queue).or_default().0[band as usize] = n;
        }
        Ok(all)
    }

    pub fn all_counts(&self) -> Result<BTreeMap<QueueId, Counts>> {
        self.counts_between(Band::Waiting, Band::Cancelled)
    }

    pub(super) fn flush_counts(&self) -> Result<()> {
        for (queue, changes) in self.count_changes.take() {
            for band in Band::ALL.into_iter().filter(|band| changes.of(*band) != 0) {
                let sql = "INSERT INTO counts VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET n = n + ?3";
                self.run(sql, (band, queue, changes.of(band)))?;
                if changes.of(band) < 0 {
                    self.run("DELETE FROM counts WHERE band = ? AND queue = ? AND n = 0", (band, queue))?;
                }
            }
        }
        Ok(())
    }
}
