//! Reads the public `inbox` table, whose cells may hold anything.

use rusqlite::types::ValueRef;

use super::Tx;
use crate::model::Result;

const MAX_BATCH_BYTES: usize = 8 << 20;

pub struct InboxRow {
    pub payload: Option<Vec<u8>>,
    /// The other columns that are not NULL, by name.
    pub fields: Vec<(String, Vec<u8>)>,
}

fn bytes(value: ValueRef) -> Option<Vec<u8>> {
    match value {
        ValueRef::Null => None,
        ValueRef::Integer(number) => Some(number.to_string().into_bytes()),
        ValueRef::Real(number) => Some(format!("{number:?}").into_bytes()),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => Some(bytes.to_vec()),
    }
}

impl Tx<'_> {
    pub fn inbox_size(&self) -> Result<i64> {
        self.number("SELECT count(*) FROM inbox", [])
    }

    pub fn has_inbox_rows(&self) -> Result<bool> {
        Ok(self.number("SELECT 1 FROM inbox", [])? == 1)
    }

    /// Removes and returns the oldest rows.
    pub fn take_inbox_rows(&self, limit: usize) -> Result<Vec<InboxRow>> {
        let mut statement = self.statement("SELECT * FROM inbox ORDER BY id")?;
        let names: Vec<_> = statement.column_names().map(str::to_owned).collect();
        let (mut taken, mut size, mut last) = (Vec::new(), 0, None);
        let mut rows = statement.query([])?;
        while taken.len() < limit
            && size < MAX_BATCH_BYTES
            && let Some(row) = rows.next()?
        {
            last = Some(row.get::<_, i64>(0)?);
            let mut found = InboxRow { payload: None, fields: Vec::new() };
            for (index, name) in names.iter().enumerate().skip(1) {
                let Some(value) = bytes(row.get_ref(index)?) else { continue };
                size += value.len();
                if name == "payload" {
                    found.payload = Some(value);
                } else {
                    found.fields.push((name.clone(), value));
                }
            }
            taken.push(found);
        }
        drop(rows);
        last.map(|last| self.run("DELETE FROM inbox WHERE id <= ?", [last])).transpose()?;
        Ok(taken)
    }
}
