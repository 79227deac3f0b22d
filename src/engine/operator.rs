//! What a person does to many messages at once: retry, cancel, delete and requeue.

use std::collections::BTreeMap;

use super::{incidents, lanes, transitions};
use crate::{
    intake::{self, Intake, queues},
    model::{
        Action, AuditEntry, Band, Claim, Error, Filter, Message, MessageId, Queue, QueueId, Result, Slot, State, text,
    },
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
        /// Go ahead even if later messages of the lane would overtake it.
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

    /// Whether a filter that names no state means an eligible message.
    fn is_meant_by_default(&self, slot: &Slot) -> bool {
        match self {
            // A message that is merely delayed was meant to wait.
            Self::Retry => slot.band != Band::Scheduled || slot.awaits_retry(),
            Self::Requeue { .. } => !slot.band.is_finished(),
            Self::Cancel | Self::Delete => true,
        }
    }

    /// The messages that match a filter and that the operation would change, in id order.
    pub fn select(&self, tx: &Tx, filter: &Filter) -> Result<Vec<MessageId>> {
        let names_states = !filter.states.is_empty();
        let mut states = State::ALL.to_vec();
        states.retain(|state| filter.admits_state(*state) && matches!(self.eligibility(*state), Eligibility::Eligible));
        let mut ids = Vec::new();
        if !states.is_empty() {
            tx.each_match(&Filter { states, ..filter.clone() }, |message| {
                if names_states || self.is_meant_by_default(&message.slot) {
                    ids.push(message.id());
                }
            })?;
        }
        Ok(ids)
    }

    /// Changes all the messages, or none if one is refused. `ids` must be in rising order.
    pub fn apply(&self, tx: &Tx, ids: &[MessageId]) -> Result<Summary> {
        let mut run =
            Run { tx, operation: self, summary: Summary::default(), withdrawn: Vec::new(), queues: BTreeMap::new() };
        if *self == Self::Retry {
            ids.iter().try_for_each(|id| run.visit(*id))?;
        } else {
            // From the last to the first, so that no message is made a head only to be cancelled.
            ids.iter().rev().try_for_each(|id| run.visit(*id))?;
        }
        run.finish()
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
    /// How many messages no longer wait behind a failed or delayed one.
    pub released: i64,
    /// The copies that a requeue made, in the order of `changed`.
    pub copies: Vec<MessageId>,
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
    withdrawn: Vec<MessageId>,
    queues: BTreeMap<QueueId, QueueChanges>,
}

pub(super) fn wrong_state(tx: &Tx, message: &Message, past_participle: &str, command: &str) -> Error {
    let id = message.id();
    Error::conflict(format!("message {id} is {}, so it cannot be {past_participle}", message.slot.state(tx.now)))
        .hint(format!("{command} {id}`"))
}

impl Run<'_> {
    fn visit(&mut self, id: MessageId) -> Result<()> {
        let message = self.tx.message(id)?;
        let slot = message.slot;
        match self.operation.eligibility(slot.stored_state()) {
            Eligibility::Eligible => {}
            Eligibility::AlreadySo => {
                self.summary.unchanged.push(id);
                return Ok(());
            }
            Eligibility::Refused(command) => {
                return Err(wrong_state(self.tx, &message, self.operation.past_participle(), command));
            }
        }
        let queue = self.tx.queue(slot.queue)?;
        match self.operation {
            Operation::Retry => {
                let fresh = Slot { due: None, failures: 0, first_failure: None, crashes: None, refused: false, ..slot };
                transitions::make_pending(self.tx, &queue, &message, fresh)?;
            }
            Operation::Cancel => self.cancel(&queue, &message)?,
            Operation::Delete => self.delete(&queue, &message)?,
            Operation::Requeue { force, .. } => {
                if !force {
                    refuse_overtaking(self.tx, &queue, &message)?;
                }
                if !slot.band.is_finished() {
                    self.cancel(&queue, &message)?;
                }
            }
        }
        self.summary.changed.push(id);
        let changes = self.queues.entry(slot.queue).or_default();
        changes.ids.push(id);
        if !slot.band.is_finished() {
            changes.any_unfinished = true;
            changes.any_tried |= slot.attempts > 0 || slot.refused;
        }
        Ok(())
    }

    fn count_released(&mut self, queue: &Queue, message: &Message) -> Result<()> {
        if let Some((_, lane)) = lanes::of(self.tx, queue, message)?
            && lane.head == message.id()
        {
            self.summary.released += lane.size - 1;
        }
        Ok(())
    }

    fn cancel(&mut self, queue: &Queue, message: &Message) -> Result<()> {
        self.count_released(queue, message)?;
        let slot = message.slot;
        if let Some(id) = slot.claim
            && let Some(claim) = self.tx.find_claim(id)?
        {
            // Only its holder can end the handler, and the lane must stay blocked until then.
            self.summary.requested.push(slot.id);
            self.tx.save_claim(Claim { cancels: claim.cancels.saturating_add(1), ..claim })?;
            return self.tx.move_slot(&slot, &Slot { cancel_requested: true, ..slot });
        }
        self.withdrawn.push(slot.id);
        transitions::cancel(self.tx, queue, message, slot)
    }

    fn delete(&mut self, queue: &Queue, message: &Message) -> Result<()> {
        self.count_released(queue, message)?;
        if !message.slot.band.is_finished() {
            self.withdrawn.push(message.id());
        }
        transitions::delete(self.tx, queue, message)
    }

    fn finish(self) -> Result<Summary> {
        let Self { tx, operation, mut summary, withdrawn, queues } = self;
        summary.changed.sort_unstable();
        transitions::record_withdrawn(tx, withdrawn)?;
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
        if let Operation::Requeue { to, .. } = operation {
            for id in &summary.changed {
                summary.copies.push(copy(tx, &tx.message(*id)?, to.as_deref())?);
            }
        }
        Ok(summary)
    }
}

/// Records one action on some of a queue's messages, naming the first few.
pub(super) fn audit(tx: &Tx, action: Action, queue: &Queue, ids: &[MessageId]) -> Result<()> {
    const NAMED: usize = 10;
    let mut names: Vec<_> = ids.iter().take(NAMED).map(MessageId::to_string).collect();
    if ids.len() > NAMED {
        names.push("…".to_owned());
    }
    tx.add_to_trail(&AuditEntry {
        queue: Some(queue.name.clone()),
        detail: Some(text::plural(ids.len(), "message")),
        ..tx.audit_entry(action, "message", &names.join(","))
    })
}

/// Later members of the lane that are requeued too have been cancelled by now, so they do not count.
fn refuse_overtaking(tx: &Tx, queue: &Queue, message: &Message) -> Result<()> {
    let id = message.id();
    if let Some((key, _)) = lanes::of(tx, queue, message)?
        && let Some(later) = tx.first_in_lane(queue.id, key, Band::Waiting, id)?
    {
        return Err(Error::conflict(format!("message {} would overtake message {id} in their lane", later.id))
            .hint(format!("run it again in its place with `qlane retry {id}`, or pass --force")));
    }
    Ok(())
}

fn copy(tx: &Tx, message: &Message, to: Option<&str>) -> Result<MessageId> {
    let from = tx.queue(message.slot.queue)?;
    let target = queues::ensure(tx, to.unwrap_or(&from.name))?;
    let payload = tx.payload(message.id())?;
    let mut options = message.options_for(&target.name);
    // Another queue may take its keys from other fields of the payload.
    if target.id != from.id
        && let Ok(Some(key)) = intake::key_of(&target, None, &payload)
    {
        options.key = Some(key);
    }
    let stays_internal = target.id == from.id && queues::is_internal(&from);
    let mut intake = if stays_internal { Intake::internal(tx) } else { Intake::new(tx) };
    let added = intake.add(&options, payload).map_err(|error| error.at(format_args!("message {}", message.id())))?;
    Ok(added.id)
}
