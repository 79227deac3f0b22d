//! Watches and alerts.

use std::path::Path;

use crate::{
    catalog::{
        definition::{self, Definition, stored_as_document},
        form::{Form, form_is_definition, keys},
    },
    input::anchor,
    intake::queues,
    model::{
        Action, Alert, AuditEntry, Document, Error, Firing, Result, Schedule, Service, Subject, Target, Watch, text,
    },
    notice,
    store::Tx,
};

fn check_subject(tx: &Tx, subject: &Subject) -> Result<()> {
    match subject {
        // A glob may start with the reserved prefix, and must otherwise be able to match a name.
        Subject::Queue(pattern) if text::is_glob(pattern) => {
            text::check_name("queue", &pattern.replace(['*', '?'], "x").replace(text::RESERVED_PREFIX, "x"))
        }
        Subject::Queue(name) if queues::ensure(tx, name)?.is_notices() => {
            Err(Error::usage("a failed notice raises no notice, so that queue cannot be watched")
                .hint("`qlane check` covers it"))
        }
        Subject::Queue(_) => Ok(()),
        Subject::Service(name) if Service::built_in(name).is_some() => Ok(()),
        Subject::Service(name) => tx.get::<Service>(name).map(drop),
        Subject::Schedule(name) => tx.get::<Schedule>(name).map(drop),
    }
}

fn about(subject: &Subject, entry: AuditEntry) -> Option<AuditEntry> {
    let (queue, _) = subject.parts();
    Some(AuditEntry { queue, ..entry })
}

/// Deletes a subject's watches: all, or those with one target. Returns them.
pub fn unwatch(tx: &Tx, subject: &Subject, target: Option<&str>) -> Result<Vec<Watch>> {
    let mut watches = tx.list::<Watch>()?;
    watches.retain(|watch| watch.subject == *subject && target.is_none_or(|target| watch.target.to_string() == target));
    if watches.is_empty() {
        check_subject(tx, subject)?;
    }
    for watch in &watches {
        definition::delete(tx, watch, false)?;
    }
    Ok(watches)
}

/// Deletes the watches and alerts of something that is being deleted.
pub(super) fn delete_all_of(tx: &Tx, subject: &Subject) -> Result<()> {
    for watch in tx.list::<Watch>()?.iter().filter(|watch| watch.subject == *subject) {
        definition::delete(tx, watch, false)?;
    }
    for alert in tx.list::<Alert>()?.iter().filter(|alert| alert.subject == *subject) {
        definition::delete(tx, alert, false)?;
    }
    Ok(())
}

impl Definition for Watch {
    stored_as_document!();

    fn check(self, tx: &Tx, _: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        self.check_fields()?;
        check_subject(tx, &self.subject)?;
        Ok(self)
    }

    fn store(&self, tx: &Tx, _: Option<&Self>) -> Result<()> {
        tx.save(self)
    }

    fn remove(&self, tx: &Tx, _: bool) -> Result<()> {
        notice::forget_bursts(tx, self)?;
        tx.remove::<Self>(&self.key())
    }

    fn audit_entry(&self, tx: &Tx, action: Action, _: Option<&Self>) -> Option<AuditEntry> {
        about(&self.subject, tx.audit_entry(action, Self::NOUN, &self.key()))
    }
}

impl Form for Watch {
    form_is_definition!();

    fn keys() -> Vec<String> {
        keys(&["queue", "service", "on", "every"], Target::KEYS)
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        tx.list()
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        self.check_fields()?;
        anchor::target(base, &mut self.target)
    }
}

impl Definition for Alert {
    stored_as_document!();

    fn check(self, tx: &Tx, _: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        self.check_fields()?;
        check_subject(tx, &self.subject)?;
        Ok(self)
    }

    fn store(&self, tx: &Tx, _: Option<&Self>) -> Result<()> {
        tx.save(self)
    }

    fn remove(&self, tx: &Tx, _: bool) -> Result<()> {
        for firing in tx.list::<Firing>()?.iter().filter(|firing| firing.alert == self.name) {
            tx.remove::<Firing>(&firing.name())?;
        }
        tx.remove::<Self>(&self.name)
    }

    fn audit_entry(&self, tx: &Tx, action: Action, _: Option<&Self>) -> Option<AuditEntry> {
        about(&self.subject, tx.audit_entry(action, Self::NOUN, &self.name))
    }
}

impl Form for Alert {
    form_is_definition!();

    fn keys() -> Vec<String> {
        keys(&["name", "queue", "service", "schedule", "pending", "errors", "oldest", "overdue", "every"], Target::KEYS)
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        tx.list()
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        self.check_fields()?;
        anchor::target(base, &mut self.target)
    }
}
