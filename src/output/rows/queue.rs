use serde::Serialize;

use crate::{
    inspect::overview::{QueueOverview, QueueStanding},
    model::{Effective, MessageId, Seconds, Settings, State, Status, ThreadStatus, Timestamp},
    output::{
        Row,
        cell::{self, Fields},
        fields_of,
    },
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
    pub outage_since: Option<Timestamp>,
}

impl Row for QueueRow {
    const COLUMNS: &[&str] = &[
        "name",
        "status",
        "pending",
        "running",
        "failed",
        "held_lanes",
        "done?",
        "oldest_pending_seconds?",
        "thread_status?",
        "description?",
        "last_error?",
    ];

    fn for_people(&self) -> Fields {
        let mut fields = fields_of(self);
        fields.insert("status".to_owned(), cell::status_word(self.status, self.failed).into());
        fields
    }
}

impl From<QueueOverview> for QueueRow {
    fn from(QueueOverview { standing, description, last_error, running, watches, database }: QueueOverview) -> Self {
        let QueueStanding { queue, activity, oldest_pending } = standing;
        let counts = activity.counts;
        Self {
            name: queue.name.clone(),
            status: activity.status(&queue),
            thread_status: activity.thread_status(&queue),
            pending: counts.pending(),
            running: counts.running(),
            failed: counts.failed(),
            done: counts.in_state(State::Done),
            cancelled: counts.in_state(State::Cancelled),
            processed: activity.state.processed,
            held_lanes: counts.held_lanes(),
            oldest_pending_seconds: oldest_pending.map(Seconds),
            active_threads: activity.active_threads,
            idle_threads: activity.idle_threads,
            being_consumed: running,
            outage_since: activity.state.any_outage().filter(|_| counts.heads() > 0).map(|outage| outage.since),
            paused_on_message: activity.state.paused_on,
            last_error,
            handler: queue.handler().word(),
            settings: Effective(Settings { description, on_outage: Some(queue.on_outage()), ..queue.settings.clone() }),
            database,
            table: "v_messages",
            revision: queue.revision,
            created_by: queue.created.by.clone(),
            created_on: queue.created.on,
            modified_by: queue.modified.by.clone(),
            modified_on: queue.modified.on,
            watches: watches.iter().map(Into::into).collect(),
        }
    }
}
