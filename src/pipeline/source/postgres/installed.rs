//! What qlane has put in a source's database.

use serde::Deserialize;

use super::{
    catalog::Catalog,
    db::SourceServer,
    log,
    triggers::{self, Trigger},
};
use crate::{
    model::Result,
    pipeline::source::{
        captured::{CapturedTable, Installation},
        sql::joined,
    },
};

#[derive(Default, Deserialize)]
pub struct Installed {
    /// The role that qlane is connected as.
    pub role: String,
    pub database: String,
    pub has_schema: bool,
    pub owns_schema: bool,
    /// The schema's comment, which names the store that it serves.
    pub comment: Option<String>,
    /// Whether the role may create the schema, or once that exists, things in it.
    pub may_create: bool,
    pub log: Option<Log>,
    /// Those that have a trigger.
    tables: Vec<i64>,
    functions: Vec<Function>,
}

#[derive(Deserialize)]
pub struct Log {
    pub oid: i64,
    /// Whether the role may read and delete events.
    pub may_take: Option<bool>,
    /// Whether it is as it was made, and every trigger may write to it.
    pub is_intact: Option<bool>,
    pub is_owned: bool,
    /// The roles that may read it only so that they can dump it.
    readers: Vec<String>,
    takers: Vec<String>,
}

#[derive(Deserialize)]
struct Function {
    name: String,
    body: String,
    /// The table whose every change calls it.
    table: Option<i64>,
    /// Its trigger also fires for writes that logical replication makes.
    hears_replicas: bool,
}

impl Log {
    pub fn is_usable(&self) -> bool {
        self.may_take == Some(true) && self.is_intact == Some(true)
    }
}

impl Installed {
    pub fn installation(&self) -> Installation {
        // An administrator may have made an empty schema for qlane to fill.
        Installation::new(self.log.is_some() || !self.functions.is_empty(), self.comment.as_deref())
    }

    /// As it will be once all that is in the schema has been dropped, and the schema too unless that is kept.
    pub fn once_removed(self, is_schema_kept: bool) -> Self {
        Self { role: self.role, database: self.database, has_schema: is_schema_kept, ..Self::default() }
    }

    pub fn is_deaf_to_replicas(&self, trigger: &Trigger) -> bool {
        self.functions.iter().any(|own| own.name == trigger.name && !own.hears_replicas)
    }

    /// The SQL that lets a role read the log only if it can read every captured table, with `more` among those.
    /// A role that cannot read the log cannot dump the database, and one that can read it sees the tables' keys.
    pub fn access_changes(&self, db: &SourceServer, more: &[Trigger]) -> Result<Vec<String>> {
        let log = self.log.as_ref().filter(|log| log.is_usable());
        if log.is_some_and(|log| !log.is_owned) {
            return Ok(Vec::new());
        }
        let tables = self.tables.iter().copied().chain(more.iter().map(|trigger| trigger.table.oid));
        let tables = joined(tables, ",", |oid| oid.to_string());
        let mut wanted: Vec<String> =
            if tables.is_empty() { Vec::new() } else { db.json(&query!("readers").replacen("{tables}", &tables, 1))? };
        wanted.retain(|role| *role != self.role && log.is_none_or(|log| !log.takers.contains(role)));
        let present = log.map_or(&[][..], |log| &log.readers);
        let revoked = present.iter().filter(|role| !wanted.contains(role)).flat_map(|role| log::revocations(role));
        let granted = wanted.iter().filter(|role| !present.contains(role)).flat_map(|role| log::grants_to_read(role));
        Ok(revoked.chain(granted).collect())
    }

    pub fn has(&self, trigger: &Trigger) -> bool {
        let is_it = |own: &Function| {
            own.name == trigger.name && own.body == trigger.body && own.table == Some(trigger.table.oid)
        };
        self.functions.iter().any(is_it)
    }

    pub fn missing<'a>(&self, catalog: &'a Catalog, tables: &[CapturedTable]) -> Result<Vec<Trigger<'a>>> {
        let all = tables.iter().map(|captured| Trigger::new(captured, catalog.table(&captured.table)?));
        let mut triggers = all.collect::<Result<Vec<_>>>()?;
        triggers.retain(|trigger| !self.has(trigger));
        Ok(triggers)
    }

    pub fn removals(&self, is_unwanted: impl Fn(&String) -> bool) -> Vec<String> {
        self.functions.iter().filter(|own| is_unwanted(&own.name)).map(|own| triggers::removal(&own.name)).collect()
    }
}

impl SourceServer {
    pub(super) fn installed(&self) -> Result<Installed> {
        Ok(self.json(query!("installed"))?.pop().unwrap_or_default())
    }
}
