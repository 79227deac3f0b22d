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
        Action, Alert, AuditEntry, Document, Error, Firing, Handler, Result, Schedule, Service, Subject, Target, Watch,
        secret, text,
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
        Subject::Queue(name) if queues::ensure(tx, name)?.handler() == Handler::Notices => {
            Err(Error::usage("a failed notice raises no notice, so that queue cannot be watched")
                .hint("`qlane check` covers it"))
        }
        Subject::Queue(_) => Ok(()),
        Subject::Service(name) if Service::built_in(name).is_some() => Ok(()),
        Subject::Service(name) => tx.get::<Service>(name).map(drop),
        Subject::Schedule(pattern) if text::is_glob(pattern) => {
            text::check_name("schedule", &pattern.replace(['*', '?'], "x"))
        }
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

fn tag_of(watch: &Watch) -> String {
    watch.tag.clone().unwrap_or_else(|| secret::fingerprint(&watch.name()))
}

/// Another watch of the same subject, whose URL the same variable would stand for.
fn with_same_tag(tx: &Tx, watch: &Watch) -> Result<Option<Watch>> {
    let watches = tx.list::<Watch>()?.into_iter();
    let mut others = watches.filter(|other| other.subject == watch.subject && other.name() != watch.name());
    Ok(others.find(|other| tag_of(other) == tag_of(watch)))
}

impl Definition for Watch {
    stored_as_document!();

    fn check(mut self, tx: &Tx, old: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        self.check_fields()?;
        check_subject(tx, &self.subject)?;
        self.tag = self.tag.or_else(|| old?.tag.clone());
        // A watch that once had this URL still has its fingerprint.
        while with_same_tag(tx, &self)?.is_some() {
            self.tag = Some(secret::fingerprint(&tag_of(&self)));
        }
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
        keys(&["queue", "service", "on", "every", "tag"], Target::KEYS)
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        Ok(tx.list()?.into_iter().map(|watch| Self { tag: Some(tag_of(&watch)), ..watch }).collect())
    }

    fn label(&self) -> String {
        self.to_string()
    }

    /// A new value of its variable moves a watch, and leaves none at the old URL.
    fn apply(&self, tx: &Tx) -> Result<Vec<String>> {
        if self.tag.is_some()
            && let Some(moved) = with_same_tag(tx, self)?
        {
            definition::delete(tx, &moved, false)?;
        }
        Ok(definition::put(tx, self.clone())?.warnings)
    }

    fn keep_unmentioned(&mut self, stored: &Self) {
        self.tag = self.tag.take().or_else(|| stored.tag.clone());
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
