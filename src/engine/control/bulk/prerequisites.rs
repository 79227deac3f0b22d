//! Refuses a requeue if a copy could start before its prerequisites are done, or could not read all their results.

use std::collections::BTreeMap;

use crate::{
    engine::requeue::{self, WholePackages},
    intake::prerequisites::lost_member,
    model::{Band, Error, Filter, Message, MessageId, Prerequisite, Result},
    store::Tx,
};

/// What the selected messages wait for, each with the first that waits for it, and whether that has `--always`.
#[derive(Default)]
pub struct Prerequisites(BTreeMap<(Prerequisite, bool), MessageId>);

impl Prerequisites {
    /// Messages are added in id order.
    pub fn add(&mut self, message: &Message) {
        let Some(after) = message.header.after() else { return };
        for prerequisite in after.prerequisites() {
            self.0.entry((prerequisite, after.always)).or_insert(message.id());
        }
    }

    /// `cancelled` are the other messages that the requeue will cancel. Both lists are in id order.
    pub fn check(&self, tx: &Tx, selected: &[MessageId], cancelled: &[MessageId]) -> Result<WholePackages> {
        let mut packages = WholePackages::new();
        for (&(prerequisite, always), &id) in &self.0 {
            let dependent = Dependent { tx, id, always, selected };
            match prerequisite {
                Prerequisite::Message(awaited) => dependent.check_message(awaited, cancelled)?,
                Prerequisite::Package(number) => {
                    packages.extend(dependent.check_package(number, cancelled)?.map(|members| (number, members)));
                }
            }
        }
        Ok(packages)
    }
}

/// A selected message that waits for others.
struct Dependent<'a> {
    tx: &'a Tx<'a>,
    id: MessageId,
    always: bool,
    selected: &'a [MessageId],
}

impl Dependent<'_> {
    fn is_selected(&self, id: MessageId) -> bool {
        self.selected.binary_search(&id).is_ok()
    }

    fn check_message(&self, awaited: MessageId, cancelled: &[MessageId]) -> Result<()> {
        if self.is_selected(awaited) {
            return Ok(());
        }
        let id = self.id;
        let together = |other| format!("requeue them together, with `qlane message requeue {other} {id}`");
        let (fate, hint) = match requeue::latest_version(self.tx, awaited)? {
            Some(copy) if copy > id && self.is_selected(copy) => (
                format!("whose copy {copy} would be requeued after it"),
                format!("requeue message {copy} first, and then message {id}"),
            ),
            _ if self.always => return Ok(()),
            Some(latest) if cancelled.binary_search(&latest).is_err() => return Ok(()),
            Some(_) => ("which this would cancel".to_owned(), format!("requeue message {awaited} too")),
            None if self.tx.find_message(awaited)?.is_some() => ("which was cancelled".to_owned(), together(awaited)),
            None => ("which is gone, with its result".to_owned(), "add the work again as new messages".to_owned()),
        };
        Err(Error::conflict(format!("message {id} waits for message {awaited}, {fate}")).hint(hint))
    }

    /// Returns the package's members if they are all requeued. A copy of only some would be no member, so the
    /// dependent would neither wait for it nor find its result.
    fn check_package(&self, number: MessageId, cancelled: &[MessageId]) -> Result<Option<Vec<MessageId>>> {
        let Self { tx, id, always, .. } = *self;
        let refuse = |fate: String, hint: String| {
            Err(Error::conflict(format!("message {id} waits for package {number}, {fate}")).hint(hint))
        };
        // Pruning takes the first member first.
        if !always && (tx.find_message(number)?.is_none() || lost_member(tx, number)?.is_some()) {
            return refuse("of which members are gone".to_owned(), "add the records again as a new package".to_owned());
        }
        let mut members = Vec::new();
        tx.each_match(&Filter::of_package(number, &[]), |member| members.push(member.slot))?;
        if !members.is_empty() && members.iter().all(|member| self.is_selected(member.id)) {
            return Ok(Some(members.iter().map(|member| member.id).collect()));
        }
        let whole = format!(
            "requeue the whole package with it: `qlane message requeue $(qlane list --package {number} -o ids) {id}`"
        );
        if let Some(member) = members.iter().find(|member| self.is_selected(member.id)) {
            let hint = match member.band {
                Band::Held | Band::DeadLetter => {
                    format!("run it in its place with `qlane retry {}`, or {whole}", member.id)
                }
                _ => whole,
            };
            return refuse(format!("and a copy of message {} would be no part of that", member.id), hint);
        }
        for member in members {
            if member.band.is_finished() && tx.latest_copy(&member)?.is_some() {
                return refuse(format!("and the copy of message {} is no part of that", member.id), whole);
            }
            if !always && (member.band == Band::Cancelled || cancelled.binary_search(&member.id).is_ok()) {
                return refuse(format!("whose message {} will never be done", member.id), whole);
            }
        }
        Ok(None)
    }
}
