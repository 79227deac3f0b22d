//! Works out which triggers a source should have, and compares them with those that it has.

use std::collections::BTreeSet;

use super::{db::SourceFile, log, migrations, triggers};
use crate::{
    model::{Result, StoreIdentity},
    pipeline::source::{
        captured::{CapturedTable, Installation, Wanted},
        interface::Capture,
    },
};

impl Capture for SourceFile {
    fn installation(&self) -> Result<Installation> {
        let owner = self.owner_record()?;
        let is_present = owner.is_some() || self.has_table(log::TABLE)? || !self.own_triggers()?.is_empty();
        Ok(Installation::new(is_present, owner.as_deref()))
    }

    fn reinstallation(&self, tables: &[CapturedTable], owner: &StoreIdentity) -> Result<Vec<String>> {
        let mut statements = self.stray_removals(&[])?;
        statements.extend([log::removal(), log::creation(), log::claim(owner)]);
        for captured in tables {
            statements.extend(captured.triggers(self)?.into_iter().map(|(_, sql)| sql));
        }
        Ok(statements)
    }

    fn changes(&self, old: &Wanted, new: &Wanted, owner: &StoreIdentity) -> Result<Vec<String>> {
        let existing: Vec<_> = self.own_triggers()?.into_keys().map(|name| triggers::drop_trigger(&name)).collect();
        if !new.has_log {
            return Ok(existing.into_iter().chain([log::removal()]).collect());
        }
        let changed = old.tables.symmetric_difference(&new.tables);
        let mut statements: Vec<_> =
            changed.flat_map(CapturedTable::removal).filter(|removal| existing.contains(removal)).collect();
        for captured in new.tables.difference(&old.tables) {
            statements.extend(captured.triggers(self)?.into_iter().map(|(_, sql)| sql));
        }
        Ok([self.repairs(&[], owner)?, statements].concat())
    }

    fn repairs(&self, tables: &[CapturedTable], owner: &StoreIdentity) -> Result<Vec<String>> {
        let existing = self.own_triggers()?;
        let mut statements = Vec::new();
        if !self.has_table(log::TABLE)? {
            statements.push(log::creation());
        }
        if self.installation()? == Installation::Absent {
            statements.push(log::claim(owner));
        }
        for captured in tables {
            let wanted = captured.triggers(self)?;
            let removals: Vec<_> = captured.removal().collect();
            let present = existing.keys().filter(|name| removals.contains(&triggers::drop_trigger(name))).count();
            if present != wanted.len() || wanted.iter().any(|(name, sql)| existing.get(name) != Some(sql)) {
                statements.extend(removals);
                statements.extend(wanted.into_iter().map(|(_, sql)| sql));
            }
        }
        Ok(statements)
    }

    fn stray_removals(&self, tables: &[CapturedTable]) -> Result<Vec<String>> {
        let kept: BTreeSet<_> = tables.iter().flat_map(CapturedTable::removal).collect();
        let removals = self.own_triggers()?.into_keys().map(|name| triggers::drop_trigger(&name));
        Ok(removals.filter(|removal| !kept.contains(removal)).collect())
    }

    fn log_removal(&self) -> String {
        log::removal()
    }

    /// Whoever can open the file for writing may.
    fn check_may_capture(&self, _: &[CapturedTable]) -> Result<()> {
        Ok(())
    }

    fn capture_warnings(&self, _: &[CapturedTable]) -> Result<Vec<String>> {
        migrations::tool_warnings(self)
    }

    /// The lock is exclusive, so that no reader can make the commit fail.
    fn stage(&self, statements: &[String]) -> Result<()> {
        self.execute("BEGIN EXCLUSIVE")?;
        statements.iter().try_for_each(|sql| self.execute(sql))
    }

    fn commit(&self) -> Result<()> {
        self.execute("COMMIT")
    }

    fn write(&self, statements: &[String]) -> Result<()> {
        self.write_with(|| statements.iter().try_for_each(|sql| self.execute(sql)))
    }
}

/// The tables whose triggers are not as they should be.
pub fn broken_tables(db: &SourceFile, tables: &[CapturedTable]) -> Result<BTreeSet<String>> {
    let existing = db.own_triggers()?;
    let mut broken = BTreeSet::new();
    for captured in tables {
        let is_sound = match captured.triggers(db) {
            Err(migrated) if migrated.is_refusal() => false,
            wanted => wanted?.iter().all(|(name, sql)| existing.get(name) == Some(sql)),
        };
        if !is_sound {
            broken.insert(captured.table.clone());
        }
    }
    Ok(broken)
}
