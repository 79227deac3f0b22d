//! Defines watches and alerts.

use crate::{
    intake::queues,
    model::{Action, Alert, Document, Error, Event, Firing, Result, Service, Subject, Watch, text},
    notice,
    store::Tx,
};

fn check_subject(tx: &Tx, subject: &Subject) -> Result<()> {
    match subject {
        Subject::Queue(pattern) if text::is_glob(pattern) => {
            text::check_name("queue", &pattern.replace(['*', '?'], "x").replace("qlane.", "x"))
        }
        Subject::Queue(name) if queues::ensure(tx, name)?.is_notices() => {
            Err(Error::usage("a failed notice raises no notice, so that queue cannot be watched")
                .hint("`qlane check` covers it"))
        }
        Subject::Queue(_) => Ok(()),
        Subject::Service(name) if Service::built_in(name).is_some() => Ok(()),
        Subject::Service(name) => tx.get::<Service>(name).map(drop),
    }
}

fn record(tx: &Tx, action: Action, noun: &str, name: &str, subject: &Subject) -> Result<()> {
    tx.add_to_trail(&Event { queue: subject.parts().0, ..tx.event(action, noun, name) })
}

/// Adds a watch, or replaces the one with the same subject and target. Returns whether anything changed.
pub fn save_watch(tx: &Tx, watch: &Watch) -> Result<bool> {
    watch.check()?;
    check_subject(tx, &watch.subject)?;
    let old = tx.find::<Watch>(&watch.name())?;
    if old.as_ref() != Some(watch) {
        tx.save(watch)?;
        record(tx, if old.is_some() { Action::Set } else { Action::Add }, Watch::KIND, &watch.name(), &watch.subject)?;
    }
    Ok(old.as_ref() != Some(watch))
}

pub fn delete_watch(tx: &Tx, watch: &Watch) -> Result<()> {
    notice::forget_watch(tx, watch)?;
    record(tx, Action::Delete, Watch::KIND, &watch.name(), &watch.subject)
}

/// Deletes a subject's watches: all, or those with one target. Returns them.
pub fn unwatch(tx: &Tx, subject: &Subject, target: Option<&str>) -> Result<Vec<Watch>> {
    let mut watches = tx.list::<Watch>()?;
    watches.retain(|watch| watch.subject == *subject && target.is_none_or(|target| watch.target.to_string() == target));
    if watches.is_empty() {
        check_subject(tx, subject)?;
    }
    watches.iter().try_for_each(|watch| delete_watch(tx, watch)).map(|()| watches)
}

pub fn add_alert(tx: &Tx, alert: &Alert) -> Result<()> {
    if tx.find::<Alert>(&alert.name)?.is_some() {
        return Err(Error::exists(Alert::KIND, &alert.name));
    }
    save_alert(tx, alert, Action::Add)
}

pub fn save_alert(tx: &Tx, alert: &Alert, action: Action) -> Result<()> {
    alert.check()?;
    check_subject(tx, &alert.subject)?;
    tx.save(alert)?;
    record(tx, action, Alert::KIND, &alert.name, &alert.subject)
}

pub fn delete_alert(tx: &Tx, alert: &Alert) -> Result<()> {
    for firing in tx.list::<Firing>()?.iter().filter(|firing| firing.alert == alert.name) {
        tx.remove::<Firing>(&firing.name())?;
    }
    tx.remove::<Alert>(&alert.name)?;
    record(tx, Action::Delete, Alert::KIND, &alert.name, &alert.subject)
}

/// Deletes the watches and alerts of something that is being deleted.
pub fn forget_subject(tx: &Tx, subject: &Subject) -> Result<()> {
    tx.list::<Watch>()?
        .iter()
        .filter(|watch| watch.subject == *subject)
        .try_for_each(|watch| delete_watch(tx, watch))?;
    tx.list::<Alert>()?.iter().filter(|alert| alert.subject == *subject).try_for_each(|alert| delete_alert(tx, alert))
}
