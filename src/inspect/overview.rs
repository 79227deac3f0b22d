//! Gathers what is shown of queues and messages into plain values, so that `output` needs no store.

use std::sync::Arc;

use super::survey::Survey;
use crate::{
    engine::lanes,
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
    /// The error that holds it, or else the latest.
    pub last_error: Option<String>,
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
            last_error: holding_error(tx, &standing)?.or(standing.activity.state.last_error.clone()),
            standing,
            description: literal.map(|entry| entry.value).or(queue.settings.description.clone()),
            running: running.iter().map(|slot| slot.id).collect(),
            watches: tx.cached::<Watch>()?.iter().filter(|watch| watch.subject.covers(queue)).cloned().collect(),
            database: tx.address().to_string(),
        })
    }
}

/// The error of the message that holds a queue, or one of its lanes. If a later failure has cleared, that of a
/// message which is still failed says more, too.
fn holding_error(tx: &Tx, QueueStanding { queue, activity, .. }: &QueueStanding) -> Result<Option<String>> {
    let slot = if let Some(id) = activity.state.paused_on {
        tx.find_message(id)?.map(|message| message.slot)
    } else if activity.counts.held_lanes() > 0 {
        tx.first_slot(queue.id, Band::Held)?
    } else if activity.counts.failed() > 0 && !activity.state.last_failed {
        tx.first_slot(queue.id, Band::DeadLetter)?
    } else {
        None
    };
    slot.map_or(Ok(None), |slot| tx.error(&slot))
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
    pub queue: String,
    pub state: State,
    pub holds_lane: bool,
    /// How many wait behind it, if it heads a lane.
    pub waiting: Option<i64>,
    pub error: Option<String>,
}

impl Blocker {
    pub fn read(tx: &Tx, message: Message) -> Result<Self> {
        let queue = tx.queue(message.slot.queue)?;
        let lane = lanes::of(tx, &queue, &message)?.map(|(_, lane)| lane);
        Ok(Self {
            queue: queue.name.clone(),
            state: message.slot.state(tx.now),
            holds_lane: message.slot.band == Band::Held,
            waiting: lane.filter(|lane| lane.head == message.id()).map(|lane| lane.waiting()),
            error: tx.error(&message.slot)?,
            message,
        })
    }
}

/// The bands of a queue's blockers: those that hold a lane, other failed ones, scheduled ones and running ones.
pub const BLOCKER_BANDS: [Band; 4] = [Band::Held, Band::DeadLetter, Band::Scheduled, Band::Running];

/// The first `limit` of each kind.
pub fn blockers(tx: &Tx, queue: &Queue, limit: usize) -> Result<Vec<Blocker>> {
    let mut found = Vec::new();
    for band in BLOCKER_BANDS {
        for message in tx.messages_in(BandPage::first(queue.id, band, limit))? {
            found.push(Blocker::read(tx, message)?);
        }
    }
    Ok(found)
}
