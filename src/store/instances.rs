//! What the change pipeline last saw or published of each instance.

use rusqlite::Row;

use super::Tx;
use crate::model::{Instance, Result};

fn read_instance(row: &Row) -> rusqlite::Result<Instance> {
    Ok(Instance { owner: row.get(0)?, key: row.get(1)?, version: row.get(2)?, hash: row.get(3)? })
}

impl Tx<'_> {
    /// One that was never seen comes with version 0 and no hash.
    pub fn instance(&self, owner: &str, key: &str) -> Result<Instance> {
        let found = self.one("SELECT * FROM instances WHERE owner = ? AND key = ?", (owner, key), read_instance)?;
        Ok(found.unwrap_or_else(|| Instance { owner: owner.to_owned(), key: key.to_owned(), ..Instance::default() }))
    }

    pub fn instances_after(&self, owner: &str, after: &str, limit: usize) -> Result<Vec<Instance>> {
        let sql = "SELECT * FROM instances WHERE owner = ? AND key > ? ORDER BY key LIMIT ?";
        self.all(sql, (owner, after, limit as i64), read_instance)
    }

    pub fn save_instance(&self, Instance { owner, key, version, hash }: &Instance) -> Result<()> {
        self.run("REPLACE INTO instances VALUES (?, ?, ?, ?)", (owner, key, version, hash)).map(drop)
    }

    /// Leaves an instance that is known already as it is.
    pub fn add_instance(&self, Instance { owner, key, version, hash }: &Instance) -> Result<()> {
        self.run("INSERT OR IGNORE INTO instances VALUES (?, ?, ?, ?)", (owner, key, version, hash)).map(drop)
    }

    pub fn remove_instances(&self, owner: &str) -> Result<()> {
        self.run("DELETE FROM instances WHERE owner = ?", [owner]).map(drop)
    }
}
