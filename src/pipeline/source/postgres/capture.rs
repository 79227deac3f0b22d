//! Works out which triggers a source should have, and compares them with those that it has.
//!
//! What is in place already is never made again, so an administrator can run the SQL in qlane's stead.

use std::collections::BTreeSet;

use super::{
    catalog::Catalog,
    db::{SourceServer, literal},
    installed::Installed,
    log,
    name::Name,
    table::lacks_rights,
    triggers::{self, Trigger},
};
use crate::{
    model::{Result, StoreIdentity},
    pipeline::source::{
        captured::{CapturedTable, Installation, Wanted},
        interface::Capture,
        sql::{ident, joined},
    },
};

fn names<'a>(tables: impl IntoIterator<Item = &'a CapturedTable>) -> BTreeSet<String> {
    tables.into_iter().map(triggers::name).collect()
}

impl SourceServer {
    fn catalog_of(&self, tables: &[CapturedTable]) -> Result<Catalog> {
        self.catalog(&Vec::from_iter(tables.iter().map(|captured| &captured.table)))
    }

    /// The SQL that adds what `installed` lacks.
    fn additions(&self, installed: &Installed, tables: &[CapturedTable], owner: &StoreIdentity) -> Result<Vec<String>> {
        let catalog = self.catalog_of(tables)?;
        let missing = installed.missing(&catalog, tables)?;
        let mut statements = Vec::new();
        if !installed.has_schema {
            statements.push("CREATE SCHEMA qlane_capture".to_owned());
        }
        if installed.installation() == Installation::Absent {
            statements.push(format!("COMMENT ON SCHEMA qlane_capture IS {}", literal(&Installation::record_of(owner))));
        }
        if installed.log.as_ref().is_none_or(|log| !log.is_usable()) {
            statements.extend(installed.has_schema.then(|| log::REMOVAL.to_owned()));
            statements.push(log::CREATION.to_owned());
            statements.extend(log::grants_to_take(&installed.role));
        }
        if !statements.is_empty() || !missing.is_empty() {
            statements.extend(installed.access_changes(self, &missing)?);
        }
        statements.extend(missing.iter().flat_map(Trigger::creation));
        Ok(statements)
    }
}

impl Capture for SourceServer {
    fn installation(&self) -> Result<Installation> {
        Ok(self.installed()?.installation())
    }

    fn reinstallation(&self, tables: &[CapturedTable], owner: &StoreIdentity) -> Result<Vec<String>> {
        let installed = self.installed()?;
        // A role that was given the schema may have no right to make another.
        let keeps_schema = installed.owns_schema;
        let removals = if keeps_schema { installed.removals(|_| true) } else { vec![self.log_removal()] };
        Ok([removals, self.additions(&installed.once_removed(keeps_schema), tables, owner)?].concat())
    }

    fn changes(&self, old: &Wanted, new: &Wanted, owner: &StoreIdentity) -> Result<Vec<String>> {
        if !new.has_log {
            return Ok(vec![self.log_removal()]);
        }
        let (had, kept) = (names(&old.tables), names(&new.tables));
        let mut statements = self.installed()?.removals(|name| had.contains(name) && !kept.contains(name));
        statements.extend(self.repairs(&Vec::from_iter(new.tables.difference(&old.tables).cloned()), owner)?);
        Ok(statements)
    }

    fn repairs(&self, tables: &[CapturedTable], owner: &StoreIdentity) -> Result<Vec<String>> {
        self.additions(&self.installed()?, tables, owner)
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
