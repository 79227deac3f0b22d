//! The table that a source's triggers write events to.
//!
//! Events commit in another order than they are numbered, so no cursor can say which have been taken. Each is
//! deleted by its own number once it is safe in the store, and whatever the log holds is still to be taken.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    db::{SourceServer, literal},
    types::Kind,
};
use crate::{
    model::{Backlog, Result, Timestamp},
    pipeline::source::{
        captured::LogEntry,
        sql::{ident, joined},
    },
};

pub const TABLE: &str = "qlane_capture.events";
/// No event stays long, so vacuum is called for by their number and not by their share.
pub const CREATION: &str = "CREATE TABLE qlane_capture.events (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  at timestamptz NOT NULL DEFAULT clock_timestamp(),
  object text NOT NULL, tbl text NOT NULL, child boolean NOT NULL, key text[]
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000)";
/// The log's statistics are always out of date.
const BY_INDEX: &str =
    "SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_sort = off;";
/// Past this many events, a backlog is estimated from their numbers.
const COUNTED: i64 = 100_000;

/// Whose events are meant.
pub enum Tables<'a> {
    Only(Vec<&'a String>),
    AllBut(Vec<&'a String>),
}

/// The kinds of the columns that are logged, by label, table and whether that is a child.
pub type KeyKinds = BTreeMap<(String, String, bool), Vec<Kind>>;

/// `pg_dump` fails on any table that its role may not read.
pub fn grants_to_read(roles: BTreeSet<&str>) -> Vec<String> {
    let roles = joined(roles, ", ", ident);
    vec![
        format!("GRANT USAGE ON SCHEMA qlane_capture TO {roles}"),
        format!("GRANT SELECT ON {TABLE}, {TABLE}_id_seq TO {roles}"),
    ]
}

pub fn grants_to_take(role: &str) -> Vec<String> {
    let mut grants = grants_to_read([role].into());
    grants.push(format!("GRANT DELETE ON {TABLE} TO {}", ident(role)));
    grants
}

impl SourceServer {
    /// The first events that follow `after`. One whose key the trigger could not read has no values.
    pub(super) fn events(&self, kinds: &KeyKinds, tables: &Tables, after: i64, limit: u32) -> Result<Vec<LogEntry>> {
        type Row = (i64, String, String, bool, Option<Vec<Option<String>>>);
        let (test, names) = match tables {
            Tables::Only(names) => ("= ANY", names),
            Tables::AllBut(names) => ("<> ALL", names),
        };
        let names = joined(names, ", ", |name| literal(name));
        let sql = format!(
            "{BY_INDEX} SELECT json_build_array(id, object, tbl, child, key) FROM {TABLE} \
             WHERE id > {after} AND tbl {test} (ARRAY[{names}]::text[]) ORDER BY id LIMIT {limit}"
        );
        let entry = |(id, object, table, is_child, key): Row| {
            let logged = (object, table, is_child);
            let mut own = kinds.get(&logged).into_iter().flatten();
            let cell = |text: Option<String>| own.next().unwrap_or(&Kind::Text).cell(text.as_deref());
            let values = key.into_iter().flatten().map(cell).collect();
            LogEntry { id, object: logged.0, table: logged.1, is_child, values }
        };
        Ok(self.json(&sql)?.into_iter().map(entry).collect())
    }

    pub fn delete_events(&self, ids: &[i64]) -> Result<()> {
        let ids = joined(ids, ",", i64::to_string);
        self.execute(&format!("{BY_INDEX} DELETE FROM {TABLE} WHERE id = ANY ('{{{ids}}}')"))
    }

    /// The events of each table.
    pub fn backlog(&self) -> Result<Vec<(String, Backlog)>> {
        let sql = format!(
            "{BY_INDEX} SELECT json_build_array(tbl, count(*), (extract(epoch FROM min(at)) * 1000)::int8, \
             (SELECT max(id) FROM {TABLE}) - max(id)) FROM (SELECT * FROM {TABLE} ORDER BY id LIMIT {COUNTED}) counted GROUP BY tbl"
        );
        let tables = self.json::<(String, i64, i64, i64)>(&sql)?;
        let counted: i64 = tables.iter().map(|(_, events, ..)| events).sum();
        let uncounted = if counted == COUNTED { tables.iter().map(|(.., later)| *later).min().unwrap_or(0) } else { 0 };
        let backlog = |(table, events, oldest, _): (_, i64, _, _)| {
            (table, Backlog { events: events + uncounted * events / COUNTED, oldest: Timestamp(oldest) })
        };
        Ok(tables.into_iter().map(backlog).collect())
    }

    /// The highest number that the log has given out.
    pub(super) fn last_event_number(&self) -> Result<i64> {
        Ok(self
            .json(&format!("SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM {TABLE}_id_seq"))?
            .pop()
            .unwrap_or(0))
    }

    /// Frees the room of deleted events sooner than autovacuum's rounds do. It does nothing unless the role owns the
    /// log. Giving the room back to the system would need a lock that stops the application.
    pub fn vacuum_log(&self) -> Result<()> {
        self.send(&format!("VACUUM (SKIP_LOCKED, TRUNCATE false, INDEX_CLEANUP on) {TABLE}"), &mut |_| Ok(()))
    }
}
