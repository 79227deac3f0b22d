//! Who has which messages in hand. A worker's claim is one busy thread.

use super::{
    Tx,
    slots::{read_slot, select_slots},
};
use crate::model::{Band, Claim, Holder, Result, Slot};

impl Tx<'_> {
    pub fn claims(&self) -> Result<Vec<Claim>> {
        self.claims_where("SELECT id, queue, worker, expires, cancels FROM claims", [])
    }

    pub fn find_claim(&self, id: i64) -> Result<Option<Claim>> {
        Ok(self.claims_where("SELECT id, queue, worker, expires, cancels FROM claims WHERE id = ?", [id])?.pop())
    }

    fn claims_where(&self, sql: &str, params: impl rusqlite::Params) -> Result<Vec<Claim>> {
        self.all(sql, params, |row| {
            let holder = match row.get(2)? {
                Some(worker) => Holder::Worker(worker),
                None => Holder::Lease(row.get(3)?),
            };
            Ok(Claim { id: row.get(0)?, queue: row.get(1)?, holder, cancels: row.get(4)? })
        })
    }

    pub fn save_claim(&self, claim: &Claim) -> Result<()> {
        let (worker, expires) = match claim.holder {
            Holder::Worker(worker) => (Some(worker), None),
            Holder::Lease(expires) => (None, Some(expires)),
        };
        let sql = "REPLACE INTO claims VALUES (?, ?, ?, ?, ?)";
        self.run(sql, (claim.id, claim.queue, worker, expires, claim.cancels)).map(drop)
    }

    pub fn remove_claim(&self, id: i64) -> Result<()> {
        self.run("DELETE FROM claims WHERE id = ?", [id]).map(drop)
    }

    /// What is still running under a claim, in id order.
    pub fn claimed_slots(&self, claim: &Claim) -> Result<Vec<Slot>> {
        let sql = select_slots!(" FROM slots s WHERE queue = ? AND band = ? AND claim = ? ORDER BY id");
        self.all(sql, (claim.queue, Band::Running, claim.id), read_slot)
    }
}
