//! Counts messages in groups, in one pass. Memory grows with the groups alone, and those are limited.

use std::{cmp::Reverse, collections::hash_map::Entry};

use foldhash::HashMap;

use crate::{
    engine::browse,
    model::{Error, Filter, Message, MessageId, Result, State, Timestamp, choice::choice, error_kinds::kind_of},
    store::{Store, Tx},
};

const MAX_GROUPS: usize = 100_000;
/// Bounds the text in all groups together, since a key or an error may be a kilobyte long.
const MAX_TEXT_BYTES: usize = 8 << 20;

choice!(GroupBy { Queue = "queue", State = "state", Key = "key", Type = "type", Package = "package", Run = "run", Schedule = "schedule", Error = "error" });

/// What the members of a group share. A field that they are not grouped by is `None`.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Shared {
    pub queue: Option<String>,
    pub state: Option<State>,
    pub key: Option<String>,
    pub kind: Option<String>,
    pub package: Option<MessageId>,
    pub run: Option<MessageId>,
    pub schedule: Option<String>,
    pub error_kind: Option<String>,
}

pub struct Tally {
    pub count: i64,
    /// The member with the lowest id.
    pub example: MessageId,
    /// The example's error, if they are grouped by error.
    pub error: Option<String>,
    /// The times are those of the errors if the group has one, and otherwise those of enqueueing.
    pub first_at: Timestamp,
    pub last_at: Timestamp,
}

impl Tally {
    pub(super) fn add(&mut self, later: &Self) {
        self.count += later.count;
        self.first_at = self.first_at.min(later.first_at);
        self.last_at = self.last_at.max(later.last_at);
    }
}

pub type Group = (Shared, Tally);

/// The group that a message would make by itself.
pub(super) fn group_of(tx: &Tx, message: Message, by: &[GroupBy]) -> Result<Group> {
    let mut shared = Shared { run: message.run_number().filter(|_| by.contains(&GroupBy::Run)), ..Shared::default() };
    let Message { slot, mut header } = message;
    let mut at = header.enqueued_at;
    let mut error = None;
    if by.contains(&GroupBy::Queue) {
        shared.queue = Some(tx.queue(slot.queue)?.name.clone());
    }
    if by.contains(&GroupBy::State) {
        shared.state = Some(slot.state(tx.now));
    }
    if by.contains(&GroupBy::Key) {
        shared.key = header.key.take();
    }
    if by.contains(&GroupBy::Type) {
        shared.kind = header.kind.take();
    }
    if by.contains(&GroupBy::Package) {
        shared.package = header.package;
    }
    if by.contains(&GroupBy::Schedule) {
        shared.schedule = header.schedule().map(|mark| mark.name.clone());
    }
    if by.contains(&GroupBy::Error)
        && let Some(failure) = tx.last_failure(&slot)?
    {
        shared.error_kind = failure.note.as_deref().map(kind_of);
        error = failure.note;
        at = failure.at;
    }
    Ok((shared, Tally { count: 1, example: slot.id, error, first_at: at, last_at: at }))
}

fn text_bytes(shared: &Shared, tally: &Tally) -> usize {
    let texts = [&shared.queue, &shared.key, &shared.kind, &shared.schedule, &shared.error_kind, &tally.error];
    texts.into_iter().flatten().map(String::len).sum()
}

/// The groups of the matching messages, largest first.
pub fn count_by(store: &Store, filter: &Filter, by: &[GroupBy]) -> Result<impl Iterator<Item = Group> + use<>> {
    // The boxes keep the table small, which matters while it grows and while it is sorted.
    let mut groups: HashMap<Box<Shared>, Box<Tally>> = HashMap::default();
    let mut bytes = 0;
    let add = |(shared, one): Group| {
        match groups.entry(Box::new(shared)) {
            Entry::Occupied(mut known) => known.get_mut().add(&one),
            Entry::Vacant(new) => {
                bytes += text_bytes(new.key(), &one);
                new.insert(Box::new(one));
            }
        }
        if groups.len() > MAX_GROUPS || bytes > MAX_TEXT_BYTES {
            return Err(Error::usage(format!("there are more than {} groups, too many to count", groups.len() - 1))
                .hint("group by fewer fields, or add a filter such as -q QUEUE, --state failed or --since 1h"));
        }
        Ok(())
    };
    browse::each_summary(store, filter, |tx, message| group_of(tx, message, by), add)?;
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_unstable_by_key(|(_, tally)| (Reverse(tally.count), tally.example));
    Ok(groups.into_iter().map(|(shared, tally)| (*shared, *tally)))
}
