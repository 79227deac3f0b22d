//! Works out which triggers a source should have, and compares them with those that it has.
//!
//! What is in place already is never made again, so an administrator can run the SQL in qlane's stead.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::{
    catalog::Catalog,
    db::SourceServer,
    log,
    table::{Name, lacks_rights},
    triggers::{self, Trigger},
};
use crate::{
    model::Result,
    pipeline::source::{
        captured::{CapturedTable, Wanted},
        interface::Capture,
        sql::{ident, joined},
    },
};

/// What qlane has put in a database.
#[derive(Default, Deserialize)]
pub struct Installed {
    /// The role that qlane is connected as.
    pub role: String,
    database: String,
    has_schema: bool,
    /// Whether the role may create the schema, or once that exists, things in it.
    may_create: bool,
    pub log: Option<Log>,
    functions: Vec<Function>,
}

#[derive(Deserialize)]
pub struct Log {
    pub oid: i64,
    /// Whether the role may read and delete events.
    pub may_take: Option<bool>,
}

#[derive(Deserialize)]
struct Function {
    name: String,
    body: String,
    /// The table whose every change calls it.
    table: Option<i64>,
}

impl Installed {
    fn has(&self, trigger: &Trigger) -> bool {
        let is_it = |own: &Function| {
            own.name == trigger.name && own.body == trigger.body && own.table == Some(trigger.table.oid)
        };
        self.functions.iter().any(is_it)
    }

    pub fn is_sound(&self, catalog: &Catalog, captured: &CapturedTable) -> bool {
        catalog
            .table(&captured.table)
            .and_then(|table| Trigger::new(captured, table))
            .is_ok_and(|trigger| self.has(&trigger))
    }

    fn missing<'a>(&self, catalog: &'a Catalog, tables: &[CapturedTable]) -> Result<Vec<Trigger<'a>>> {
        let all = tables.iter().map(|captured| Trigger::new(captured, catalog.table(&captured.table)?));
        let mut triggers = all.collect::<Result<Vec<_>>>()?;
        triggers.retain(|trigger| !self.has(trigger));
        Ok(triggers)
    }

    fn removals(&self, is_unwanted: impl Fn(&String) -> bool) -> Vec<String> {
        self.functions.iter().filter(|own| is_unwanted(&own.name)).map(|own| triggers::removal(&own.name)).collect()
    }
}

fn names<'a>(tables: impl IntoIterator<Item = &'a CapturedTable>) -> BTreeSet<String> {
    tables.into_iter().map(triggers::name).collect()
}

impl SourceServer {
    pub(super) fn installed(&self) -> Result<Installed> {
        Ok(self.json(query!("installed"))?.pop().unwrap_or_default())
    }

    fn catalog_of(&self, tables: &[CapturedTable]) -> Result<Catalog> {
        self.catalog(&Vec::from_iter(tables.iter().map(|captured| &captured.table)))
    }
}

impl Capture for SourceServer {
    fn changes(&self, old: &Wanted, new: &Wanted) -> Result<Vec<String>> {
        if !new.has_log {
            return Ok(vec![self.log_removal()]);
        }
        let (had, kept) = (names(&old.tables), names(&new.tables));
        let mut statements = self.installed()?.removals(|name| had.contains(name) && !kept.contains(name));
        statements.extend(self.repairs(&Vec::from_iter(new.tables.difference(&old.tables).cloned()))?);
        Ok(statements)
    }

    fn repairs(&self, tables: &[CapturedTable]) -> Result<Vec<String>> {
        let (installed, catalog) = (self.installed()?, self.catalog_of(tables)?);
        let missing = installed.missing(&catalog, tables)?;
        let mut statements = Vec::new();
        if !installed.has_schema {
            statements.push("CREATE SCHEMA qlane_capture".to_owned());
        }
        if installed.log.is_none() {
            statements.push(log::CREATION.to_owned());
            statements.extend(log::grants_to_take(&installed.role));
        }
        if installed.log.is_none() || !missing.is_empty() {
            let owners = tables
                .iter()
                .filter_map(|captured| catalog.table(&captured.table).ok())
                .map(|table| table.owner.as_str());
            statements.extend(log::grants_to_read(owners.chain(["pg_database_owner"]).collect()));
        }
        statements.extend(missing.iter().flat_map(Trigger::creation));
        Ok(statements)
    }

    fn stray_removals(&self, tables: &[CapturedTable]) -> Result<Vec<String>> {
        let kept = names(tables);
        Ok(self.installed()?.removals(|name| !kept.contains(name)))
    }

    fn log_removal(&self) -> String {
        "DROP SCHEMA IF EXISTS qlane_capture CASCADE".to_owned()
    }

    fn check_may_capture(&self, tables: &[CapturedTable]) -> Result<()> {
        let (installed, catalog) = (self.installed()?, self.catalog_of(tables)?);
        let missing = installed.missing(&catalog, tables)?;
        let role = ident(&installed.role);
        let mut grants = Vec::new();
        if !missing.is_empty() && !installed.may_create {
            let place = if installed.has_schema {
                "SCHEMA qlane_capture".to_owned()
            } else {
                format!("DATABASE {}", ident(&installed.database))
            };
            grants.push(format!("GRANT CREATE ON {place} TO {role}"));
        }
        let lacking: BTreeSet<_> =
            missing.iter().flat_map(|trigger| &trigger.table.lacking_trigger_right).map(Name::sql).collect();
        if !lacking.is_empty() {
            grants.push(format!("GRANT TRIGGER ON {} TO {role}", Vec::from_iter(lacking).join(", ")));
        }
        if grants.is_empty() {
            return Ok(());
        }
        Err(lacks_rights(&installed.role, &format!("put triggers in source '{}'", self.name()), &grants))
    }

    fn capture_warnings(&self, tables: &[CapturedTable]) -> Result<Vec<String>> {
        let catalog = self.catalog_of(tables)?;
        let mut missing = self.installed()?.missing(&catalog, tables)?;
        missing.retain(|trigger| !trigger.table.is_owned);
        let Some(first) = missing.first() else { return Ok(Vec::new()) };
        Ok(vec![format!(
            "role '{}' does not own the tables, so writes with session_replication_role = replica, such as logical \
             replication's, are missed; if there are any, have the owner run: {}",
            first.table.role,
            joined(&missing, "; ", Trigger::firing_for_replicas)
        )])
    }

    fn stage(&self, statements: &[String]) -> Result<()> {
        self.begin_write(statements)
    }

    fn commit(&self) -> Result<()> {
        self.commit_write()
    }

    fn write(&self, statements: &[String]) -> Result<()> {
        self.begin_write(statements)?;
        self.commit_write()
    }
}
