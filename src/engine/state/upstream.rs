//! Looks through all that a message waits for: its prerequisites, the head of its lane, and theirs in turn.
//!
//! A search remembers what it has seen, so that asking about many messages visits each of those once. It keeps its
//! own stack, since a chain can be of any length.

use foldhash::HashMap;

use super::{incidents, lanes};
use crate::{
    model::{Band, Filter, Message, MessageId, Prerequisite, QueueId, Result, State},
    store::{BandPage, Tx},
};

/// Decides whether a message that needs no other's help counts as moving.
type IsMoving<'a> = &'a dyn Fn(&Message) -> Result<bool>;

#[derive(Clone, Copy)]
enum Goal<'a> {
    /// A failed message that holds it. Prerequisites do not hold a message with `--always`.
    Failure,
    /// A message that is running, or that can still run.
    Movement(IsMoving<'a>),
}

enum Look {
    Found(MessageId),
    Further(Vec<Prerequisite>),
}

pub struct Search<'a> {
    tx: &'a Tx<'a>,
    goal: Goal<'a>,
    /// For everything that has been looked at, what was found through it.
    known: HashMap<Prerequisite, Option<MessageId>>,
}

impl<'a> Search<'a> {
    pub fn for_failure(tx: &'a Tx<'a>) -> Self {
        Self { tx, goal: Goal::Failure, known: HashMap::default() }
    }

    /// `is_moving` is asked about messages that are running, ready, scheduled or in [`Band::BlockedAlways`], and those
    /// that wait for an earlier run.
    pub fn for_movement(tx: &'a Tx<'a>, is_moving: IsMoving<'a>) -> Self {
        Self { tx, goal: Goal::Movement(is_moving), known: HashMap::default() }
    }

    /// Searches from a message, which may be what is found.
    pub fn starting_at(&mut self, message: &Message) -> Result<Option<MessageId>> {
        let found = match self.look_at(message)? {
            Look::Found(id) => Some(id),
            Look::Further(next) => self.among(next)?,
        };
        if message.slot.band.is_blocked() {
            self.known.insert(Prerequisite::Message(message.id()), found);
        }
        Ok(found)
    }

    pub fn among(&mut self, starts: Vec<Prerequisite>) -> Result<Option<MessageId>> {
        // Each step of the path, with what is still to be looked at from there.
        let mut path = vec![(None, starts.into_iter())];
        while let Some((_, rest)) = path.last_mut() {
            let Some(next) = rest.next() else {
                path.pop();
                continue;
            };
            let found = match self.known.get(&next) {
                Some(known) => *known,
                None => match self.look(next)? {
                    Look::Found(id) => Some(id),
                    Look::Further(more) => {
                        self.known.insert(next, None);
                        path.push((Some(next), more.into_iter()));
                        None
                    }
                },
            };
            if found.is_some() {
                let steps = path.into_iter().filter_map(|(step, _)| step).chain([next]);
                self.known.extend(steps.map(|step| (step, found)));
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn look(&self, at: Prerequisite) -> Result<Look> {
        match at {
            Prerequisite::Package(number) => self.look_at_package(number),
            Prerequisite::Message(id) => match self.tx.find_message(id)? {
                Some(message) => self.look_at(&message),
                None => Ok(Look::Further(Vec::new())),
            },
        }
    }

    fn look_at(&self, message: &Message) -> Result<Look> {
        let slot = &message.slot;
        let queue = self.tx.queue(slot.queue)?;
        let halted_on = if slot.band.is_pending() { incidents::halted_on(self.tx, &queue)? } else { None };
        let found = match self.goal {
            Goal::Failure if slot.stored_state() == State::Failed => Some(slot.id),
            Goal::Failure => halted_on,
            Goal::Movement(is_moving) => {
                let needs_no_help = slot.band == Band::BlockedAlways
                    || (slot.band == Band::Blocked && slot.waits.earlier_run)
                    || matches!(slot.stored_state(), State::Running | State::Ready | State::Scheduled);
                (needs_no_help && halted_on.is_none() && is_moving(message)?).then_some(slot.id)
            }
        };
        if let Some(id) = found {
            return Ok(Look::Found(id));
        }

        let mut further = Vec::new();
        if slot.band == Band::Waiting
            && let Some((_, lane)) = lanes::of(self.tx, &queue, message)?
        {
            further.push(Prerequisite::Message(lane.head));
        }
        let passes_failures = slot.waits.always && matches!(self.goal, Goal::Failure);
        if slot.band.is_pending() && slot.waits.any() && !passes_failures {
            further.extend(message.prerequisites());
        }
        Ok(Look::Further(further))
    }

    /// The members in one queue and state are alike, so the first stands for all. Only those that wait can differ,
    /// and only if some lane of their queue is held or blocked.
    fn look_at_package(&self, number: MessageId) -> Result<Look> {
        let mut further = std::collections::BTreeSet::new();
        let queues = self.tx.unfinished_counts()?;
        for state in State::UNFINISHED {
            for (queue, counts) in &queues {
                let may_differ = state == State::Waiting && counts.held_lanes() + counts.blocked() > 0;
                let filter = Filter::of_package(number, &[state]).in_queue(*queue);
                let mut members = self.tx.search(&filter, MessageId::ZERO)?;
                while let Some(member) = members.next_candidate()? {
                    match self.look_at(&member)? {
                        Look::Found(id) => return Ok(Look::Found(id)),
                        Look::Further(more) => further.extend(more),
                    }
                    if !may_differ {
                        break;
                    }
                }
            }
        }
        Ok(Look::Further(further.into_iter().collect()))
    }

    /// The first of a band's messages for which `is_wanted` accepts what the search finds from there.
    pub fn first_in_band(
        &mut self,
        queue: QueueId,
        band: Band,
        is_wanted: impl Fn(&Message, Option<MessageId>) -> Result<bool>,
    ) -> Result<Option<(MessageId, Option<MessageId>)>> {
        let mut page = BandPage::first(queue, band, 1);
        loop {
            let messages = self.tx.messages_in(page)?;
            let Some(last) = messages.last().filter(|last| last.id() > page.after) else { return Ok(None) };
            page = BandPage { after: last.id(), limit: (page.limit * 4).min(500), ..page };
            for message in &messages {
                let found = self.starting_at(message)?;
                if is_wanted(message, found)? {
                    return Ok(Some((message.id(), found)));
                }
            }
        }
    }
}

/// A message that waits for its prerequisites in vain, and the failed message at the root of that.
#[derive(Clone, Copy, Debug)]
pub struct Stuck {
    pub dependent: MessageId,
    pub root: MessageId,
}

/// The queue's first message that is stuck behind a failure through its prerequisites, leaving out the steps of
/// superseded runs. `search` is for a failure.
pub fn first_stuck(search: &mut Search, queue: QueueId) -> Result<Option<Stuck>> {
    if search.tx.counts(queue)?.of(Band::Blocked) == 0 || !search.tx.has_failures()? {
        return Ok(None);
    }
    let (tx, superseded) = (search.tx, search.tx.superseded(queue)?.open);
    if superseded == tx.counts(queue)?.open() {
        return Ok(None);
    }
    let counts =
        |message: &Message, root: Option<_>| Ok(root.is_some() && (superseded == 0 || !tx.is_superseded(message)?));
    let first = search.first_in_band(queue, Band::Blocked, counts)?;
    Ok(first.and_then(|(dependent, root)| Some(Stuck { dependent, root: root? })))
}

/// The failed message that a person has to deal with before a pending one can run.
pub fn failure_before(tx: &Tx, message: &Message) -> Result<Option<MessageId>> {
    if !message.slot.band.is_pending() || !tx.has_failures()? {
        return Ok(None);
    }
    Search::for_failure(tx).starting_at(message)
}
