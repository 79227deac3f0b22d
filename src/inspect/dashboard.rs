//! Reads what `top` shows. Its cost does not grow with the number of messages: `scan` does the long reads.

use super::{
    overview::{Blocker, QueueStanding, blockers},
    scan::{GroupKey, MAX_HITS, Query, Scan},
    selection::Selection,
    survey::Survey,
    why::{self, Why},
};
use crate::{
    model::{HistoryEntry, MessageId, Result, Timestamp},
    store::Tx,
};

/// The most messages of each kind that a queue's view lists.
const BLOCKERS: usize = 200;
/// How many of a message's latest attempts its view shows.
const ATTEMPTS: u32 = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum View {
    #[default]
    Queues,
    Queue(String),
    Message(MessageId),
    /// The kinds of failure, or the matches of a search.
    Answer(Query),
    /// The messages of one kind of failure, from the answer to that query.
    Group(Query, GroupKey),
}

impl View {
    /// What has to be scanned for.
    pub fn query(&self) -> Option<&Query> {
        match self {
            Self::Answer(query) | Self::Group(query, _) => Some(query),
            Self::Queues | Self::Queue(_) | Self::Message(_) => None,
        }
    }
}

pub struct Dashboard {
    pub now: Timestamp,
    pub database: String,
    pub shut_down: bool,
    pub workers: usize,
    /// Every selected queue, whatever the view, since their throughput is sampled all the time.
    pub queues: Vec<QueueStanding>,
    pub detail: Detail,
}

/// What the view shows besides the list of queues.
pub enum Detail {
    None,
    Queue {
        standing: QueueStanding,
        blockers: Vec<Blocker>,
    },
    /// Some messages that a scan found, and the number of all.
    Found {
        messages: Vec<Blocker>,
        total: usize,
    },
    Message {
        why: Why,
        payload: Vec<u8>,
        attempts: Vec<HistoryEntry>,
        current_attempt: u32,
    },
}

impl Dashboard {
    pub fn read(tx: &Tx, selection: &Selection, view: &View, scan: Option<&Scan>) -> Result<Self> {
        let survey = Survey::take(tx)?;
        let detail = match view {
            View::Queues | View::Answer(Query::Failures(_)) => Detail::None,
            View::Answer(Query::Search(_)) => match scan {
                Some(scan) => found(tx, &scan.hits, scan.hit_count)?,
                None => found(tx, &[], 0)?,
            },
            View::Group(_, key) => {
                let ids = scan.and_then(|scan| scan.groups.get(key)).map_or(&[][..], |group| &group.ids);
                found(tx, ids, ids.len())?
            }
            View::Queue(name) => {
                let queue = tx.queue_named(name)?;
                Detail::Queue {
                    standing: QueueStanding::read(tx, &survey, &queue)?,
                    blockers: blockers(tx, &queue, BLOCKERS)?,
                }
            }
            View::Message(id) => {
                let message = tx.message(*id)?;
                let current_attempt = message.slot.attempts;
                let mut attempts = Vec::new();
                for number in current_attempt.saturating_sub(ATTEMPTS) + 1..=current_attempt {
                    attempts.extend(tx.attempt(&message.slot, number)?);
                }
                Detail::Message { why: why::why(tx, &message)?, payload: tx.payload(*id)?, attempts, current_attempt }
            }
        };
        let queues = selection.listed_queues(tx)?;
        Ok(Self {
            now: tx.now,
            database: tx.address().to_string(),
            shut_down: tx.is_shut_down(),
            workers: survey.workers.len(),
            queues: queues.iter().map(|queue| QueueStanding::read(tx, &survey, queue)).collect::<Result<_>>()?,
            detail,
        })
    }
}

fn found(tx: &Tx, ids: &[MessageId], total: usize) -> Result<Detail> {
    let messages = tx.find_messages(&ids[..ids.len().min(MAX_HITS)])?;
    Ok(Detail::Found {
        messages: messages.into_iter().map(|message| Blocker::read(tx, message)).collect::<Result<_>>()?,
        total,
    })
}
