//! Fixes which messages an operation changes and in what order, and makes every refusal, without changing anything.

use std::{cmp::Reverse, collections::BTreeSet, ops::RangeInclusive};

use foldhash::HashMap;

use super::prerequisites::Prerequisites;
use crate::{
    engine::{
        browse, cascade, lanes,
        operator::Operation,
        requeue::{self, Progress, WholePackages},
    },
    intake,
    model::{
        Band, Error, Filter, Identity, Message, MessageId, Queue, QueueId, Result, Slot, State, Walk, text::plural,
    },
    store::{LaneSearch, Scope, Store, Tx},
};

/// How a person said which messages they mean.
pub enum Choice {
    /// In rising order. It is an error if the operation does not apply to one.
    Ids(Vec<MessageId>),
    Filter(Box<Filter>),
}

pub(super) struct Target {
    pub id: MessageId,
    pub queue: QueueId,
    pub band: Band,
    pub package: Option<MessageId>,
    /// It has prerequisites, so an earlier batch may cancel it.
    is_dependent: bool,
}

/// The selected members of one lane.
struct Selected {
    first: MessageId,
    count: i64,
    /// The size of the lane, if its head is among them.
    size: Option<i64>,
}

pub struct Plan {
    pub(super) operation: Operation,
    /// In the order in which they change.
    pub(super) targets: Vec<Target>,
    pub(super) unchanged: Vec<MessageId>,
    /// The messages that are not selected, and will be cancelled because they wait for one that is. In id order.
    pub dependents: Vec<MessageId>,
    /// These two are empty unless it is a requeue.
    prerequisites: Prerequisites,
    pub(super) packages: WholePackages,
    /// The states that the filter named, if any.
    states: Vec<State>,
    lanes: HashMap<(QueueId, String), Selected>,
    /// If these can be copied, all can. There is one of each kind, and each that lacks a key that it needs.
    samples: Vec<MessageId>,
    sampled: BTreeSet<(QueueId, bool)>,
}

impl Plan {
    /// Only messages with ids in `within` are chosen.
    pub fn make(
        store: &Store,
        operation: &Operation,
        within: &RangeInclusive<MessageId>,
        choice: &Choice,
    ) -> Result<Self> {
        let mut plan = Self {
            operation: operation.clone(),
            targets: Vec::new(),
            unchanged: Vec::new(),
            dependents: Vec::new(),
            prerequisites: Prerequisites::default(),
            packages: WholePackages::new(),
            states: Vec::new(),
            lanes: HashMap::default(),
            samples: Vec::new(),
            sampled: BTreeSet::new(),
        };
        // Looking into payloads or output takes long, so it is done in short reads before the one that fixes the plan.
        let found = match choice {
            Choice::Filter(filter) if filter.needs_content() => Some(plan.find_by_content(store, filter, within)?),
            _ => None,
        };
        store.read(|tx| {
            match choice {
                Choice::Ids(ids) => plan.add_named(tx, ids.iter().copied().filter(|id| within.contains(id)))?,
                Choice::Filter(filter) => plan.add_matches(tx, filter, within, found.as_deref())?,
            }
            plan.refuse_overtaking(tx)?;
            plan.refuse_cancelling_dependents(tx)?;
            plan.dependents = plan.find_dependents(tx)?;
            plan.check_prerequisites(tx)?;
            plan.put_in_order(tx)
        })?;
        if let Operation::Requeue { to, .. } = operation
            && !plan.samples.is_empty()
        {
            let rehearse =
                |tx: &Tx| requeue::copy_all(tx, &tx.find_messages(&plan.samples)?, to.as_deref(), Progress::default());
            store.write_if(false, Scope::All, rehearse)?;
        }
        Ok(plan)
    }

    /// How many messages it would change.
    pub fn count(&self) -> usize {
        self.targets.len()
    }

    /// How many messages would no longer wait behind a selected one.
    pub fn released(&self) -> i64 {
        self.lanes.values().filter_map(|lane| Some(lane.size? - lane.count)).sum()
    }

    fn add_named(&mut self, tx: &Tx, ids: impl Iterator<Item = MessageId>) -> Result<()> {
        for id in ids {
            let message = tx.message(id)?;
            if self.operation.would_change(tx, &message)? {
                self.add(tx, &message)?;
            } else {
                self.unchanged.push(id);
            }
        }
        Ok(())
    }

    /// The states that the filter admits and the operation applies to.
    fn meant_states(&self, filter: &Filter) -> Vec<State> {
        let is_meant = |state: &State| filter.admits_state(*state) && self.operation.applies_to(*state);
        State::ALL.iter().copied().filter(is_meant).collect()
    }

    /// The filter for the messages to look at, or `None` if none can be meant.
    fn searched(&self, filter: &Filter) -> Option<Filter> {
        let mut states = self.meant_states(filter);
        // A message that an interrupted requeue left parked was waiting when that was planned.
        if states.contains(&State::Waiting) {
            states.push(State::Scheduled);
        }
        if states.is_empty() { None } else { Some(Filter { states, ..filter.clone() }) }
    }

    fn find_by_content(
        &self,
        store: &Store,
        filter: &Filter,
        within: &RangeInclusive<MessageId>,
    ) -> Result<Vec<MessageId>> {
        let mut found = Vec::new();
        let Some(searched) = self.searched(filter) else { return Ok(found) };
        browse::each_id(store, &searched, Walk::After(within.start().just_before()), usize::MAX, |id| {
            if within.contains(&id) {
                found.push(id);
            }
            Ok(())
        })?;
        Ok(found)
    }

    /// `found` has the ids of the messages whose payloads and output match, if the filter asks about those.
    fn add_matches(
        &mut self,
        tx: &Tx,
        filter: &Filter,
        within: &RangeInclusive<MessageId>,
        found: Option<&[MessageId]>,
    ) -> Result<()> {
        self.states.clone_from(&filter.states);
        let meant = self.meant_states(filter);
        let Some(searched) = self.searched(filter) else { return Ok(()) };
        let searched = Filter { grep: None, log_grep: None, fields: Vec::new(), ..searched };
        let mut consider = |message: &Message| -> Result<()> {
            let slot = &message.slot;
            let is_chosen =
                meant.contains(&slot.state(tx.now)) || (meant.contains(&State::Waiting) && slot.is_parked());
            let is_default_choice = !filter.states.is_empty() || self.operation.is_meant_by_default(slot);
            if is_chosen && is_default_choice && tx.matches(&searched, message)? {
                self.add(tx, message)?;
            }
            Ok(())
        };
        if let Some(found) = found {
            for ids in found.chunks(super::FIRST_BATCH) {
                tx.find_messages(ids)?.iter().try_for_each(&mut consider)?;
            }
            return Ok(());
        }
        let mut search = tx.search(&searched, within.start().just_before())?;
        while let Some(message) = search.next_candidate()?
            && within.contains(&message.id())
        {
            consider(&message)?;
        }
        Ok(())
    }

    /// Messages are added in id order.
    fn add(&mut self, tx: &Tx, message: &Message) -> Result<()> {
        let Slot { id, queue, band, .. } = message.slot;
        let is_dependent = message.slot.waits.any();
        self.targets.push(Target { id, queue, band, package: message.header.package, is_dependent });
        if self.operation == Operation::Retry {
            return Ok(());
        }
        if matches!(self.operation, Operation::Requeue { .. }) {
            self.prerequisites.add(message);
        }
        let queue = tx.queue(queue)?;
        if let Some(key) = message.lane_key(&queue).filter(|_| band.is_in_lane()) {
            let new = Selected { first: id, count: 0, size: None };
            let selected = self.lanes.entry((queue.id, key.to_owned())).or_insert(new);
            selected.count += 1;
            if band != Band::Waiting
                && let Some((_, lane)) = lanes::of(tx, &queue, message)?
                && lane.head == id
            {
                selected.size = Some(lane.size);
            }
        }
        self.sample(tx, &queue, message)
    }

    fn sample(&mut self, tx: &Tx, queue: &Queue, message: &Message) -> Result<()> {
        let Operation::Requeue { to, .. } = &self.operation else { return Ok(()) };
        let is_new_kind = self.sampled.insert((queue.id, message.header.command().is_some()));
        if !is_new_kind && (message.header.key.is_some() || self.samples.len() > self.sampled.len()) {
            return Ok(());
        }
        let target = tx.find_queue(to.as_deref().unwrap_or(&queue.name))?;
        let lacks_key = match target.filter(|target| !target.settings.partition_by().is_empty()) {
            Some(target) => intake::key_of(&target, None, &tx.payload(message.id())?).is_err(),
            None => false,
        };
        if is_new_kind || lacks_key {
            self.samples.push(message.id());
        }
        Ok(())
    }

    /// A requeue must not leave a later message of a lane to run before the copy of an earlier one.
    pub(super) fn refuse_overtaking(&self, tx: &Tx) -> Result<()> {
        if !matches!(self.operation, Operation::Requeue { force: false, .. }) {
            return Ok(());
        }
        let is_selected = |slot: &Slot| self.targets.binary_search_by_key(&slot.id, |target| target.id).is_ok();
        let mut lanes: Vec<_> = self.lanes.iter().collect();
        lanes.sort_unstable_by_key(|(_, selected)| selected.first);
        for ((queue, key), &Selected { first, count, size }) in lanes {
            if self.targets.len() > super::FIRST_BATCH && size == Some(count) {
                continue;
            }
            // The first is selected, so any that is not must be among this many after it.
            let search = LaneSearch { key, band: Band::Waiting, after: first, limit: count as usize };
            if let Some(later) = tx.lane_members(*queue, &[search])?.concat().iter().find(|slot| !is_selected(slot)) {
                return Err(Error::conflict(format!(
                    "message {} would overtake message {first} in their lane",
                    later.id
                ))
                .hint(format!("run it again in its place with `qlane retry {first}`, or pass --force")));
            }
        }
        Ok(())
    }

    fn unfinished_targets(&self) -> Vec<Identity> {
        let unfinished = self.targets.iter().filter(|target| !target.band.is_finished());
        unfinished.map(|&Target { id, queue, package, .. }| Identity { id, queue, package }).collect()
    }

    fn find_dependents(&self, tx: &Tx) -> Result<Vec<MessageId>> {
        if self.operation == Operation::Retry {
            return Ok(Vec::new());
        }
        let withdrawn = self.unfinished_targets();
        Ok(cascade::forecast(tx, &withdrawn)?.iter().map(|doomed| doomed.message.id).collect())
    }

    /// A copy has a higher id than the messages that wait for its original, so they cannot wait for it instead.
    pub(super) fn refuse_cancelling_dependents(&self, tx: &Tx) -> Result<()> {
        if !matches!(self.operation, Operation::Requeue { force: false, .. }) {
            return Ok(());
        }
        let withdrawn = self.unfinished_targets();
        let Some(awaited) = tx.awaited(&Identity::as_prerequisites(&withdrawn))?.into_iter().next() else {
            return Ok(());
        };
        let consequence = match self.find_dependents(tx)?.len() {
            0 => "would not wait for a copy".to_owned(),
            count => format!("a requeue would cancel {}", plural(count, "message")),
        };
        Err(Error::conflict(format!("other messages wait for {awaited}, and {consequence}"))
            .hint("run it again in its place with `qlane retry`, or pass --force"))
    }

    fn check_prerequisites(&mut self, tx: &Tx) -> Result<()> {
        let selected: Vec<_> = self.targets.iter().map(|target| target.id).collect();
        self.packages = self.prerequisites.check(tx, &selected, &self.dependents)?;
        Ok(())
    }

    /// Retries and copies keep the order of ids. Cancelling and deleting take whatever blocks other messages last,
    /// so that no selected message can start because an earlier batch released it.
    fn put_in_order(&mut self, tx: &Tx) -> Result<()> {
        if !matches!(self.operation, Operation::Cancel | Operation::Delete) {
            return Ok(());
        }
        let mut pausing = BTreeSet::new();
        for queue in self.targets.iter().map(|target| target.queue).collect::<BTreeSet<_>>() {
            pausing.extend(tx.state(queue)?.paused_on);
        }
        self.targets.sort_by_key(|Target { id, band, .. }| {
            (pausing.contains(id), *band == Band::Running, band.state() != State::Waiting, Reverse(*id))
        });
        Ok(())
    }

    /// Whether a selected message, as it is now, is still what the person meant.
    pub(super) fn still_applies(&self, slot: &Slot) -> bool {
        let state = slot.stored_state();
        // A requeue goes in id order, so it cancels a selected dependent before it comes to copy that.
        if state == State::Cancelled
            && matches!(self.operation, Operation::Requeue { .. })
            && self
                .targets
                .binary_search_by_key(&slot.id, |target| target.id)
                .is_ok_and(|at| self.targets[at].is_dependent)
        {
            return true;
        }
        // Pending messages change their state just by moving up in their lane.
        let is_like = |named: &State| *named == state || (named.is_pending() && state.is_pending());
        self.operation.applies_to(state) && (self.states.is_empty() || self.states.iter().any(is_like))
    }
}
