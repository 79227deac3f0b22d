//! Turns what was read for one view of the live screen into lines and cells of text.

use crate::{
    engine::{
        dashboard::{Dashboard, Detail, View},
        overview::{Blocker, QueueStanding},
        why::Why,
    },
    model::{HistoryEntry, State, text},
    sys::clock,
};

const LOG_LINES: usize = 2000;

pub struct Row {
    /// Safe for a terminal.
    pub cells: Vec<String>,
    pub opens: Option<View>,
}

#[derive(Default)]
pub struct Page {
    pub title: String,
    /// The lines above the table.
    pub about: Vec<String>,
    pub rows: Vec<Row>,
}

fn safe(text: &str) -> String {
    text::escape(&text::shorten(text, 300)).into_owned()
}

/// At most six characters.
pub fn compact(count: i64) -> String {
    match count {
        ..1_000_000 => count.to_string(),
        1_000_000..100_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}

impl Page {
    pub fn of(dashboard: &Dashboard) -> Self {
        let local_time = clock::local(dashboard.now);
        let time_of_day = local_time.rsplit(' ').next().unwrap_or_default();
        let shut_down = if dashboard.shut_down { "SHUT DOWN  " } else { "" };
        let workers = text::plural(dashboard.workers, "worker");
        let title = format!("qlane  {time_of_day}  {shut_down}{workers}  {}", safe(&dashboard.database));
        let mut page = Self { title, ..Self::default() };
        match &dashboard.detail {
            Detail::None if dashboard.queues.is_empty() => {
                page.about.push("No queues yet. Add one with `qlane queue add`.".to_owned());
            }
            Detail::None => page.rows = dashboard.queues.iter().map(queue_row).collect(),
            Detail::Queue { standing, blockers } => page.show_queue(standing, blockers),
            Detail::Message { why, payload, attempts, current_attempt } => {
                page.show_message(why, payload, attempts, *current_attempt);
            }
        }
        page
    }

    fn show_queue(&mut self, QueueStanding { queue, activity, .. }: &QueueStanding, blockers: &[Blocker]) {
        self.about.push(format!(
            "Queue {}: {}; {} pending, {} failed, {} held",
            queue.name,
            activity.status(queue),
            activity.counts.pending(),
            activity.counts.failed(),
            text::plural(activity.counts.held_lanes(), "lane"),
        ));
        if blockers.is_empty() {
            self.about.push("Nothing is held, failed, scheduled or running.".to_owned());
        }
        self.rows = blockers.iter().map(blocker_row).collect();
    }

    fn show_message(&mut self, why: &Why, payload: &[u8], attempts: &[HistoryEntry], current_attempt: u32) {
        let id = why.id;
        self.about = vec![
            safe(&format!("Message {id} in queue {} {}.", why.queue, why.explanation)),
            safe(&format!("Payload: {}", text::preview(payload, 300))),
        ];
        let mut lines = Vec::new();
        for entry in attempts {
            lines.push(format!(
                "[attempt {} {} at {}]",
                entry.attempt.unwrap_or(0),
                entry.kind,
                clock::local(entry.at)
            ));
            for output in [&entry.data, &entry.stderr] {
                lines.extend(String::from_utf8_lossy(output).lines().map(safe));
            }
        }
        if why.state == State::Running {
            lines.push(format!("[attempt {current_attempt} is running; see `qlane logs {id} --follow`]"));
        }
        let skipped = lines.len().saturating_sub(LOG_LINES);
        self.rows = lines.into_iter().skip(skipped).map(|line| Row { cells: vec![line], opens: None }).collect();
    }
}

fn queue_row(QueueStanding { queue, activity, oldest_pending }: &QueueStanding) -> Row {
    let age = oldest_pending.map(|age| age.rough()).unwrap_or_default();
    let cells = vec![
        queue.name.clone(),
        activity.status(queue).to_string(),
        compact(activity.counts.pending()),
        compact(activity.counts.failed()),
        compact(activity.counts.held_lanes()),
        format!("{}/{}", activity.active_threads, queue.settings.max_threads()),
        // There is room only for the largest unit.
        age.split(' ').next().unwrap_or_default().to_owned(),
    ];
    Row { cells, opens: Some(View::Queue(queue.name.clone())) }
}

fn blocker_row(blocker: &Blocker) -> Row {
    let cells = vec![
        blocker.message.id().to_string(),
        if blocker.holds_lane { "hold" } else { blocker.state.word() }.to_owned(),
        safe(blocker.message.header.key.as_deref().unwrap_or_default()),
        blocker.waiting.map(compact).unwrap_or_default(),
        safe(blocker.error.as_deref().unwrap_or_default()),
    ];
    Row { cells, opens: Some(View::Message(blocker.message.id())) }
}
