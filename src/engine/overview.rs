//! Gathers what is shown of queues and messages into plain values, so that `output` needs no store.

use std::sync::Arc;

use super::{lanes, survey::Survey};
use crate::{
    model::{
        Activity, Band, ConfigEntry, HistoryEntry, LITERAL_PREFIX, Message, MessageId, Queue, Record, Result, Span,
        State, Watch,
    },
    store::{BandPage, Tx},
};

/// How a queue stands. Reading it costs the same however many messages the queue has.
pub struct QueueStanding {
    pub queue: Arc<Queue>,
    pub activity: Activity,
    pub oldest_pending: Option<Span>,
}

impl QueueStanding {
    pub fn read(tx: &Tx, survey: &Survey, queue: &Arc<Queue>) -> Result<Self> {
        let activity = survey.activity(tx, queue)?;
        let oldest_pending = tx.oldest_pending(queue.id, &activity.counts)?;
        Ok(Self { queue: Arc::clone(queue), activity, oldest_pending })
    }
}

/// Everything that `queue show` says.
pub struct QueueOverview {
    pub standing: QueueStanding,
    /// Its own, or the one that its `--description-key` names.
    pub description: Option<String>,
    pub running: Vec<MessageId>,
    pub watches: Vec<Watch>,
    pub database: String,
}

impl QueueOverview {
    pub fn named(tx: &Tx, name: &str) -> Result<Self> {
        Self::read(tx, &Survey::take(tx)?, &tx.queue_named(name)?)
    }

    pub fn of_all(tx: &Tx, queues: &[Arc<Queue>]) -> Result<Vec<Self>> {
        let survey = Survey::take(tx)?;
        queues.iter().map(|queue| Self::read(tx, &survey, queue)).collect()
    }

    fn read(tx: &Tx, survey: &Survey, queue: &Arc<Queue>) -> Result<Self> {
        let standing = QueueStanding::read(tx, survey, queue)?;
        let literal = match &queue.settings.description_key {
            Some(key) => tx.find::<ConfigEntry>(&format!("{LITERAL_PREFIX}{key}"))?,
            None => None,
        };
        let running = match standing.activity.counts.running() {
            0 => Vec::new(),
            _ => tx.slots_in(BandPage::first(queue.id, Band::Running, usize::MAX))?,
        };
        Ok(Self {
            standing,
            description: literal.map(|entry| entry.value).or(queue.settings.description.clone()),
            running: running.iter().map(|slot| slot.id).collect(),
            watches: tx.cached::<Watch>()?.iter().filter(|watch| watch.subject.covers(queue)).cloned().collect(),
            database: tx.address().to_string(),
        })
    }
}

/// Everything that `message show` says.
pub struct MessageOverview {
    pub record: Record,
    pub history: Vec<HistoryEntry>,
}

impl MessageOverview {
    pub fn read(tx: &Tx, id: MessageId) -> Result<Self> {
        let message = tx.message(id)?;
        Ok(Self { history: tx.history(&message.slot)?, record: tx.record_of(message)? })
    }
}

/// A message that is failed, scheduled or running, and so may be what others wait for.
pub struct Blocker {
    pub message: Message,
    pub state: State,
    pub holds_lane: bool,
    /// How many wait behind it, if it is in a lane.
    pub waiting: Option<i64>,
    pub error: Option<String>,
}

/// The first `limit` of each kind: those that hold a lane, other failed ones, scheduled ones and running ones.
pub fn blockers(tx: &Tx, queue: &Queue, limit: usize) -> Result<Vec<Blocker>> {
    let mut found = Vec::new();
    for band in [Band::Held, Band::Aside, Band::Scheduled, Band::Running] {
        for message in tx.messages_in(BandPage::first(queue.id, band, limit))? {
            found.push(Blocker {
                state: message.slot.state(tx.now),
                holds_lane: band == Band::Held,
                waiting: lanes::of(tx, queue, &message)?.map(|(_, lane)| lane.waiting()),
                error: tx.error(&message.slot)?,
                message,
            });
        }
    }
    Ok(found)
}
