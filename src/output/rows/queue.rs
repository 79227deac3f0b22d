use serde::Serialize;

use crate::{
    engine::survey::Survey,
    model::{
        Band, ConfigEntry, Effective, LITERAL_PREFIX, MessageId, Queue, Result, Seconds, Settings, State, Status,
        ThreadStatus, Timestamp,
    },
    output::Row,
    store::Tx,
};

#[derive(Clone, Debug, Default, Serialize)]
pub struct QueueRow {
    pub name: String,
    pub status: Status,
    pub thread_status: ThreadStatus,
    pub pending: i64,
    pub running: i64,
    pub failed: i64,
    pub done: i64,
    pub cancelled: i64,
    /// Every message that has ever been done, pruned or not.
    pub processed: i64,
    pub held_lanes: i64,
    pub oldest_pending_seconds: Option<Seconds>,
    pub active_threads: u32,
    pub idle_threads: u32,
    pub being_consumed: Vec<MessageId>,
    pub paused_on_message: Option<MessageId>,
    pub last_error: Option<String>,
    pub handler: Option<&'static str>,
    #[serde(flatten)]
    pub settings: Effective,
    pub database: String,
    /// The view through which other programs read its messages.
    pub table: &'static str,
    pub revision: i64,
    pub created_by: String,
    pub created_on: Timestamp,
    pub modified_by: String,
    pub modified_on: Timestamp,
    pub watches: Vec<super::WatchRow>,
}

impl Row for QueueRow {
    const COLUMNS: &[&str] = &[
        "name",
        "status",
        "pending",
        "running",
        "failed",
        "held_lanes",
        "done",
        "oldest_pending_seconds?",
        "thread_status?",
        "description?",
        "last_error?",
    ];
}

impl QueueRow {
    pub fn read(tx: &Tx, queue: &Queue) -> Result<Self> {
        Self::new(tx, &Survey::take(tx)?, queue)
    }

    pub fn read_all(tx: &Tx, queues: &[std::sync::Arc<Queue>]) -> Result<Vec<Self>> {
        let survey = Survey::take(tx)?;
        queues.iter().map(|queue| Self::new(tx, &survey, queue)).collect()
    }

    fn new(tx: &Tx, survey: &Survey, queue: &Queue) -> Result<Self> {
        let vitals = survey.vitals(tx, queue)?;
        let counts = vitals.counts;
        let literal = queue
            .settings
            .description_key
            .as_ref()
            .map(|key| tx.find::<ConfigEntry>(&format!("{LITERAL_PREFIX}{key}")));
        let description =
            literal.transpose()?.flatten().map(|entry| entry.value).or(queue.settings.description.clone());
        let running = counts.of(Band::Running);
        let being_consumed =
            if running > 0 { tx.slots_after(queue.id, Band::Running, 0, running as usize)? } else { Vec::new() };
        Ok(Self {
            name: queue.name.clone(),
            status: vitals.status(queue),
            thread_status: vitals.thread_status(queue),
            pending: counts.pending(),
            running,
            failed: counts.in_state(State::Failed),
            done: counts.of(Band::Done),
            cancelled: counts.of(Band::Cancelled),
            processed: vitals.state.processed,
            held_lanes: counts.of(Band::Held),
            oldest_pending_seconds: tx.oldest_pending(queue.id, &counts)?.map(Seconds),
            active_threads: vitals.active_threads,
            idle_threads: vitals.idle_threads,
            being_consumed: being_consumed.iter().map(|slot| slot.id).collect(),
            paused_on_message: vitals.state.paused_on,
            last_error: vitals.state.last_error,
            handler: queue.handler().word(),
            settings: Effective(Settings { description, ..queue.settings.clone() }),
            database: tx.path().display().to_string(),
            table: "v_messages",
            revision: queue.revision,
            created_by: queue.created.by.clone(),
            created_on: queue.created.on,
            modified_by: queue.modified.by.clone(),
            modified_on: queue.modified.on,
            watches: tx
                .cached::<crate::model::Watch>()?
                .iter()
                .filter(|watch| watch.subject.covers(queue))
                .map(Into::into)
                .collect(),
        })
    }
}
