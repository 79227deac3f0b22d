//! The table that a source's triggers write events to.
//!
//! Events commit in another order than they are numbered, so no cursor can say which have been taken. Each is
//! deleted by itself once it is safe in the store, and whatever the log holds is still to be taken.
//!
//! The log is only a hint, and any loss from it is counted in the sequence `losses`. So it can be unlogged, which keeps
//! it out of every publication, and can do without a unique key, which a reloaded dump would make the triggers violate.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    db::{SourceServer, literal},
    types::Kind,
};
use crate::{
    model::{Backlog, Result, Timestamp},
    pipeline::source::{
        captured::Event,
        sql::{ident, joined},
    },
};

pub const TABLE: &str = "qlane_capture.events";
/// What `pg_dump` must be able to read.
const PARTS: &str = "qlane_capture.events, qlane_capture.events_id_seq, qlane_capture.uptime, qlane_capture.losses";
pub const CREATION: &str = query!("log").trim_ascii_end();
pub const REMOVAL: &str = "DROP TABLE IF EXISTS qlane_capture.events, qlane_capture.uptime CASCADE;
DROP SEQUENCE IF EXISTS qlane_capture.losses;
DROP FUNCTION IF EXISTS qlane_capture.note_loss()";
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

/// Finds one event again. Its number alone may be another's too, once a dump has been reloaded.
pub struct EventRow {
    id: i64,
    place: String,
}

#[derive(Deserialize)]
pub struct Progress {
    /// The highest number that the log has given out.
    pub last: i64,
    pub losses: i64,
    /// The last of those losses has yet to be counted with [`SourceServer::note_crash`].
    pub has_crashed: bool,
    /// Every transaction with a lower id has ended.
    pub oldest_running: i64,
}

fn grantee(role: &str) -> String {
    if role == "public" { "PUBLIC".to_owned() } else { ident(role) }
}

pub fn grants_to_read(role: &str) -> [String; 2] {
    let role = grantee(role);
    [format!("GRANT USAGE ON SCHEMA qlane_capture TO {role}"), format!("GRANT SELECT ON {PARTS} TO {role}")]
}

pub fn revocations(role: &str) -> [String; 2] {
    let role = grantee(role);
    [format!("REVOKE USAGE ON SCHEMA qlane_capture FROM {role}"), format!("REVOKE SELECT ON {PARTS} FROM {role}")]
}

pub fn grants_to_take(role: &str) -> Vec<String> {
    let mut grants = grants_to_read(role).to_vec();
    grants.push(format!("GRANT INSERT, DELETE ON {TABLE}, qlane_capture.uptime TO {}", ident(role)));
    grants
}

impl SourceServer {
    /// The first events that follow `after`. One whose key the trigger could not read has no values. There are none once
    /// the log no longer has this `owner`.
    pub(super) fn events(
        &self,
        kinds: &KeyKinds,
        owner: &str,
        tables: &Tables,
        after: i64,
        limit: u32,
    ) -> Result<Vec<(Event, EventRow)>> {
        type Row = (i64, String, String, bool, Option<Vec<Option<String>>>, String);
        let (test, names) = match tables {
            Tables::Only(names) => ("= ANY", names),
            Tables::AllBut(names) => ("<> ALL", names),
        };
        let names = joined(names, ", ", |name| literal(name));
        let sql = format!(
            "{BY_INDEX} SELECT json_build_array(id, object, tbl, child, key, ctid::text) FROM {TABLE} \
             WHERE id > {after} AND tbl {test} (ARRAY[{names}]::text[]) \
             AND (SELECT obj_description('qlane_capture'::regnamespace, 'pg_namespace')) = {} ORDER BY id LIMIT {limit}",
            literal(owner)
        );
        let entry = |(id, object, table, is_child, key, place): Row| {
            let logged = (object, table, is_child);
            let mut own = kinds.get(&logged).into_iter().flatten();
            let cell = |text: Option<String>| own.next().unwrap_or(&Kind::TEXT).cell(text.as_deref());
            let values = key.into_iter().flatten().map(cell).collect();
            (Event { id, object: logged.0, table: logged.1, is_child, values }, EventRow { id, place })
        };
        Ok(self.json(&sql)?.into_iter().map(entry).collect())
    }

    pub fn delete_events(&self, rows: &[EventRow]) -> Result<()> {
        let places = literal(&format!("{{{}}}", joined(rows, ",", |row| format!("\"{}\"", row.place))));
        let ids = joined(rows, ",", |row| row.id.to_string());
        // Adding 0 keeps the planner from the index, so that it goes straight to the rows.
        self.execute(&format!(
            "{BY_INDEX} SET LOCAL qlane.is_taking = 'on'; \
             DELETE FROM {TABLE} WHERE ctid = ANY ({places}::tid[]) AND id + 0 = ANY ('{{{ids}}}'::int8[])"
        ))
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

    pub(super) fn log_progress(&self) -> Result<Option<Progress>> {
        Ok(self.json(query!("log_progress"))?.pop())
    }

    /// Counts the loss that an empty `uptime` has stood for, so that the next crash is another.
    pub fn note_crash(&self) -> Result<()> {
        self.execute(
            "WITH marked AS (INSERT INTO qlane_capture.uptime SELECT now() \
             WHERE NOT EXISTS (SELECT FROM qlane_capture.uptime) RETURNING 1) \
             SELECT nextval('qlane_capture.losses') FROM marked",
        )
    }

    /// An id above that of every transaction which has written and is still running, if there is any.
    pub fn loss_horizon(&self) -> Result<Option<i64>> {
        let sql =
            "SELECT own::text::int8 FROM pg_current_xact_id() own WHERE pg_snapshot_xmin(pg_current_snapshot()) < own";
        Ok(self.json(sql)?.pop())
    }

    /// Frees the room of deleted events sooner than autovacuum's rounds do. It does nothing unless the role owns the
    /// log. Giving the room back to the system would need a lock that stops the application.
    pub fn vacuum_log(&self) -> Result<()> {
        self.send(&format!("VACUUM (SKIP_LOCKED, TRUNCATE false, INDEX_CLEANUP on) {TABLE}"), &mut |_| Ok(()))
    }
}
