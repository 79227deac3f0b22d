//! What `top` has to read many messages for: the kinds of failure, and a search.
//!
//! A scan goes a short step at a time, each on a snapshot of its own, so the screen answers keys meanwhile.

use std::collections::HashMap;

use super::grouping::{GroupBy, Tally, group_of};
use crate::{
    model::{Filter, Message, MessageId, QueueId, Result, State},
    store::Tx,
};

const STEP_MESSAGES: usize = 3000;
const STEP_BYTES: usize = 16 << 20;
/// Further kinds in a queue share one group, which bounds the memory that errors without a pattern take.
const MAX_GROUPS: usize = 5000;
/// How many of a search's matches are kept.
pub const MAX_HITS: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    /// In one queue, or in all that are selected.
    Failures(Option<String>),
    /// The messages whose key, payload or error has this text, in any letter case.
    Search(String),
}

/// A queue's name, and a kind of error. Without a kind it is those beyond [`MAX_GROUPS`].
pub type GroupKey = (String, Option<String>);

pub struct FailureGroup {
    pub tally: Tally,
    /// In rising order.
    pub ids: Vec<MessageId>,
}

pub struct Scan {
    pub query: Query,
    pub groups: HashMap<GroupKey, FailureGroup>,
    /// The first matches of a search, and the number of all.
    pub hits: Vec<MessageId>,
    pub hit_count: usize,
    /// The last id that was looked at, until the scan is over.
    position: Option<MessageId>,
}

impl Scan {
    pub fn new(query: Query) -> Self {
        Self { query, groups: HashMap::new(), hits: Vec::new(), hit_count: 0, position: Some(MessageId::ZERO) }
    }

    pub fn is_over(&self) -> bool {
        self.position.is_none()
    }

    pub fn step(&mut self, tx: &Tx, selected: &[QueueId]) -> Result<()> {
        let Some(after) = self.position else { return Ok(()) };
        let mut filter = Filter { queues: Some(selected.to_vec()), ..Filter::default() };
        if let Query::Failures(queue) = &self.query {
            filter.states = vec![State::Failed];
            if let Some(name) = queue {
                filter = filter.in_queue(tx.queue_named(name)?.id);
            }
        }
        let wanted = match &self.query {
            Query::Search(text) => Some(text.to_lowercase()),
            Query::Failures(_) => None,
        };
        let mut search = tx.search(&filter, after)?;
        let mut bytes = 0;
        for _ in 0..STEP_MESSAGES {
            let next = search.next_candidate()?;
            self.position = next.as_ref().map(Message::id);
            let Some(message) = next else { break };
            match &wanted {
                Some(text) => bytes += self.search_in(tx, &message, text)?,
                None => self.add_failure(tx, message)?,
            }
            if bytes > STEP_BYTES {
                break;
            }
        }
        Ok(())
    }

    fn add_failure(&mut self, tx: &Tx, message: Message) -> Result<()> {
        let (shared, one) = group_of(tx, message, &[GroupBy::Queue, GroupBy::Error])?;
        let mut key = (shared.queue.unwrap_or_default(), Some(shared.error_kind.unwrap_or_default()));
        if self.groups.len() >= MAX_GROUPS && !self.groups.contains_key(&key) {
            key.1 = None;
        }
        let id = one.example;
        let group = self.groups.entry(key).and_modify(|group| group.tally.add(&one));
        group.or_insert(FailureGroup { tally: one, ids: Vec::new() }).ids.push(id);
        Ok(())
    }

    /// Returns the size of the payload that it read.
    fn search_in(&mut self, tx: &Tx, message: &Message, text: &str) -> Result<usize> {
        let payload =
            tx.deliveries_of(&[message.slot], usize::MAX)?.pop().map(|found| found.payload).unwrap_or_default();
        let has_text = |place: &str| place.to_lowercase().contains(text);
        if message.header.key.as_deref().is_some_and(has_text)
            || has_text(&String::from_utf8_lossy(&payload))
            || tx.error(&message.slot)?.as_deref().is_some_and(has_text)
        {
            self.hit_count += 1;
            if self.hits.len() < MAX_HITS {
                self.hits.push(message.id());
            }
        }
        Ok(payload.len())
    }
}
