//! What a person does to messages: retry, cancel, delete and requeue. `bulk` chooses them, and divides them into batches.

use std::collections::BTreeMap;

use super::requeue::{self, Progress};
use crate::{
    engine::{cascade, incidents, lanes, removals::Removals, transitions},
    model::{Action, AuditEntry, Band, Error, Identity, Message, MessageId, Queue, QueueId, Result, Slot, State, text},
    store::Tx,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    Retry,
    Cancel,
    Delete,
    /// Puts a copy at the back of a queue, and cancels the original if it is unfinished.
    Requeue {
        to: Option<String>,
        /// Go ahead even if later messages of the lane would overtake it, or its dependents would be cancelled.
        force: bool,
    },
}

enum Eligibility {
    Eligible,
    AlreadySo,
    /// With the command to run instead, up to the id.
    Refused(&'static str),
}

impl Operation {
    pub fn action(&self) -> Action {
        match self {
            Self::Retry => Action::Retry,
            Self::Cancel => Action::Cancel,
            Self::Delete => Action::Delete,
            Self::Requeue { .. } => Action::Requeue,
        }
    }

    fn past_participle(&self) -> &'static str {
        match self {
            Self::Retry => "retried",
            Self::Cancel => "cancelled",
            Self::Delete => "deleted",
            Self::Requeue { .. } => "requeued",
        }
    }

    /// The one table of which operation applies to which state.
    fn eligibility(&self, state: State) -> Eligibility {
        use Eligibility::{AlreadySo, Eligible, Refused};
        match (self, state) {
            (Self::Retry, State::Failed | State::Scheduled) => Eligible,
            (Self::Retry, State::Waiting | State::Ready) => AlreadySo,
            (Self::Retry, State::Running) => Refused("wait for it with `qlane wait"),
            (Self::Retry, State::Done | State::Cancelled) => Refused("run a copy with `qlane message requeue"),
            (Self::Cancel, State::Cancelled) => AlreadySo,
            (Self::Cancel, State::Done) => Refused("remove it with `qlane message delete"),
            (Self::Delete | Self::Requeue { .. }, State::Running) => Refused("end it first with `qlane message cancel"),
            (Self::Cancel | Self::Delete | Self::Requeue { .. }, _) => Eligible,
        }
    }

    pub fn applies_to(&self, state: State) -> bool {
        matches!(self.eligibility(state), Eligibility::Eligible)
    }

    /// False if the message is as asked already, and an error if the operation does not apply to it.
    pub(super) fn would_change(&self, tx: &Tx, message: &Message) -> Result<bool> {
        match self.eligibility(message.slot.stored_state()) {
            Eligibility::Eligible => Ok(true),
            Eligibility::AlreadySo => Ok(false),
            Eligibility::Refused(command) => Err(wrong_state(tx, message, self.past_participle(), command)),
        }
    }

    /// Whether a filter that names no state means an eligible message.
    pub(super) fn is_meant_by_default(&self, slot: &Slot) -> bool {
        match self {
            // A message that is merely delayed was meant to wait.
            Self::Retry => slot.band != Band::Scheduled || slot.awaits_retry() || slot.is_parked(),
            Self::Requeue { .. } => !slot.band.is_finished(),
            Self::Cancel | Self::Delete => true,
        }
    }

    /// Changes all the messages, or none if one is refused. `ids` must be in rising order.
    pub fn apply(&self, tx: &Tx, ids: &[MessageId]) -> Result<Summary> {
        self.apply_to(tx, &ids.iter().map(|id| tx.message(*id)).collect::<Result<Vec<_>>>()?, Progress::default())
    }

    /// The same as [`Self::apply`], for messages that have just been read, as one batch of many.
    pub(super) fn apply_to(&self, tx: &Tx, messages: &[Message], progress: Progress) -> Result<Summary> {
        let mut run = Run {
            tx,
            operation: self,
            summary: Summary::default(),
            withdrawn: Vec::new(),
            removals: Removals::default(),
            queues: BTreeMap::new(),
        };
        if *self == Self::Retry {
            messages.iter().try_for_each(|message| run.visit(message))?;
        } else {
            // From the last to the first, so that no message is made a head only to be cancelled.
            messages.iter().rev().try_for_each(|message| run.visit(message))?;
        }
        let mut summary = run.finish()?;
        if let Self::Requeue { to, .. } = self {
            summary.copies = requeue::copy_all(tx, messages, to.as_deref(), progress)?;
        }
        Ok(summary)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// In id order.
    pub changed: Vec<MessageId>,
    /// The messages that were as asked already.
    pub unchanged: Vec<MessageId>,
    /// Running messages whose holders have been asked to cancel them.
    pub requested: Vec<MessageId>,

    /// The copies that a requeue made, in the order of `changed`.
    pub copies: Vec<MessageId>,
}

impl Summary {
    pub(super) fn add(&mut self, later: Self) {
        self.changed.extend(later.changed);
        self.unchanged.extend(later.unchanged);
        self.requested.extend(later.requested);
        self.copies.extend(later.copies);
    }
}

/// What an operation did in one queue.
#[derive(Default)]
struct QueueChanges {
    ids: Vec<MessageId>,
    any_unfinished: bool,
    /// An unfinished message that had been tried, and may have been the queue's trouble.
    any_tried: bool,
}

struct Run<'a> {
    tx: &'a Tx<'a>,
    operation: &'a Operation,
    summary: Summary,
    withdrawn: Vec<Identity>,
    removals: Removals,
    queues: BTreeMap<QueueId, QueueChanges>,
}

pub fn wrong_state(tx: &Tx, message: &Message, past_participle: &str, command: &str) -> Error {
    let id = message.id();
    Error::conflict(format!("message {id} is {}, so it cannot be {past_participle}", message.slot.state(tx.now)))
        .hint(format!("{command} {id}`"))
}

impl Run<'_> {
    /// Changing one member of a lane can move another: it may become the head, or stop being it.
    fn refresh(&self, read: &Message) -> Result<Message> {
        let has_moved = lanes::of(self.tx, &*self.tx.queue(read.slot.queue)?, read)?
            .is_some_and(|(_, lane)| (lane.head == read.id()) == (read.slot.band == Band::Waiting));
        if has_moved { self.tx.message(read.id()) } else { Ok(read.clone()) }
    }

    fn visit(&mut self, read: &Message) -> Result<()> {
        let id = read.id();
        let message = self.refresh(read)?;
        let slot = message.slot;
        if !self.operation.would_change(self.tx, &message)? {
            self.summary.unchanged.push(id);
            return Ok(());
        }
        let queue = self.tx.queue(slot.queue)?;
        match self.operation {
            Operation::Retry => {
                let fresh = Slot { due: None, failures: 0, first_failure: None, crashes: None, ..slot };
                transitions::make_pending(self.tx, &queue, &message, fresh)?;
            }
            Operation::Cancel => self.cancel(&queue, &message)?,
            Operation::Delete => self.delete(&queue, &message)?,
            Operation::Requeue { .. } if slot.band.is_finished() => {}
            Operation::Requeue { .. } => self.cancel(&queue, &message)?,
        }
        self.summary.changed.push(id);
        let changes = self.queues.entry(slot.queue).or_default();
        changes.ids.push(id);
        if !slot.band.is_finished() {
            changes.any_unfinished = true;
            changes.any_tried |= slot.attempts > 0 || slot.stored_state() == State::Failed;
        }
        Ok(())
    }

    fn cancel(&mut self, queue: &Queue, message: &Message) -> Result<()> {
        let slot = message.slot;
        if let Some(id) = slot.claim
            && self.tx.find_claim(id)?.is_some()
        {
            // Only its holder can end the handler, and the lane must stay blocked until then.
            self.summary.requested.push(slot.id);
            return transitions::request(self.tx, &slot, &Slot { cancel_requested: true, ..slot });
        }
        self.withdrawn.push(Identity::from(message));
        transitions::cancel(self.tx, queue, message, slot)
    }

    fn delete(&mut self, queue: &Queue, message: &Message) -> Result<()> {
        if !message.slot.band.is_finished() {
            self.withdrawn.push(Identity::from(message));
        }
        self.removals.add(message);
        transitions::delete(self.tx, queue, message)
    }

    fn finish(self) -> Result<Summary> {
        let Self { tx, operation, mut summary, withdrawn, removals, queues } = self;
        summary.changed.sort_unstable();
        cascade::withdraw(tx, withdrawn)?;
        removals.record(tx)?;
        for (queue, mut changes) in queues {
            let queue = tx.queue(queue)?;
            changes.ids.sort_unstable();
            audit(tx, operation.action(), &queue, &changes.ids)?;
            if changes.any_unfinished && matches!(operation, Operation::Cancel | Operation::Delete) {
                if changes.any_tried {
                    incidents::check_recovered(tx, &queue)?;
                }
                incidents::check_empty(tx, &queue)?;
            }
        }

        Ok(summary)
    }
}

/// Retries those of these messages that have failed and hold their lanes.
pub fn retry_failed(tx: &Tx, ids: &[MessageId]) -> Result<()> {
    let mut failed = Vec::new();
    for id in ids {
        if tx.find_message(*id)?.is_some_and(|message| message.slot.band == Band::Held) {
            failed.push(*id);
        }
    }
    if !failed.is_empty() {
        failed.sort_unstable();
        failed.dedup();
        Operation::Retry.apply(tx, &failed)?;
    }
    Ok(())
}

/// Records one action on some of a queue's messages, naming the first few.
pub(super) fn audit(tx: &Tx, action: Action, queue: &Queue, ids: &[MessageId]) -> Result<()> {
    const NAMED: usize = 10;
    let mut names: Vec<_> = ids.iter().take(NAMED).map(MessageId::to_string).collect();
    if ids.len() > NAMED {
        names.push("…".to_owned());
    }
    tx.add_to_log(&AuditEntry {
        queue: Some(queue.name.clone()),
        detail: Some(text::plural(ids.len(), "message")),
        ..tx.audit_entry(action, "message", &names.join(","))
    })
}
