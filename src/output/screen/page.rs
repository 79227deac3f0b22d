//! Turns what was read for one view of the live screen into lines and cells of text.

use crate::{
    inspect::{
        dashboard::{Dashboard, Detail, View},
        overview::{BLOCKER_BANDS, Blocker, QueueStanding},
        scan::{Query, Scan},
        why::Why,
    },
    model::{HistoryEntry, Span, State, text},
    output::cell,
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
    text::escape(&text::shorten(text, 2 * text::MAX_ERROR)).into_owned()
}

/// At most six characters.
pub fn compact(count: i64) -> String {
    match count {
        ..1_000_000 => count.to_string(),
        1_000_000..100_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}

/// There is room only for the largest unit.
pub fn brief(span: Span) -> String {
    span.rough().split(' ').next().unwrap_or_default().to_owned()
}

impl Page {
    pub fn of(dashboard: &Dashboard, view: &View, scan: Option<&Scan>) -> Self {
        let local_time = clock::local(dashboard.now);
        let time_of_day = local_time.rsplit(' ').next().unwrap_or_default();
        let shut_down = if dashboard.shut_down { "SHUT DOWN  " } else { "" };
        let workers = text::plural(dashboard.workers, "worker");
        let title = format!("qlane  {time_of_day}  {shut_down}{workers}  {}", safe(&dashboard.database));
        let mut page = Self { title, ..Self::default() };
        let so_far = if scan.is_none_or(|scan| !scan.is_over()) { " so far" } else { "" };
        match &dashboard.detail {
            Detail::None if view.query().is_some() => page.show_failures(dashboard, scan, so_far),
            Detail::Found { messages, total } => {
                let what = match view {
                    View::Answer(Query::Search(text)) => format!("with '{text}' in the key, payload or error"),
                    _ => "failed in this way".to_owned(),
                };
                let shown =
                    if *total > messages.len() { format!("; here are {}", messages.len()) } else { String::new() };
                page.about.push(safe(&format!("{} {what}{so_far}{shown}.", text::plural(*total, "message"))));
                page.rows = messages.iter().map(found_row).collect();
            }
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

    fn show_failures(&mut self, dashboard: &Dashboard, scan: Option<&Scan>, so_far: &str) {
        let Some(scan) = scan else { return };
        let mut groups: Vec<_> = scan.groups.iter().collect();
        groups.sort_by_key(|(key, group)| (std::cmp::Reverse(group.ids.len()), *key));
        let total: usize = groups.iter().map(|(_, group)| group.ids.len()).sum();
        let kinds: std::collections::HashSet<_> = groups.iter().map(|((_, kind), _)| kind).collect();
        self.about.push(format!(
            "{} of {}{so_far}.",
            text::plural(total, "failed message"),
            text::plural(kinds.len(), "kind")
        ));
        for (key, group) in groups {
            let (queue, kind) = key;
            let cells = vec![
                compact(group.ids.len() as i64),
                queue.clone(),
                brief(dashboard.now.since(group.tally.first_at)),
                brief(dashboard.now.since(group.tally.last_at)),
                if kind.is_some() {
                    safe(group.tally.error.as_deref().unwrap_or_default())
                } else {
                    "(other kinds)".to_owned()
                },
            ];
            self.rows.push(Row { cells, opens: Some(View::Group(scan.query.clone(), key.clone())) });
        }
    }

    fn show_queue(&mut self, QueueStanding { queue, activity, .. }: &QueueStanding, blockers: &[Blocker]) {
        self.about.push(format!(
            "Queue {}: {}; {} pending, {} failed, {} held",
            queue.name,
            cell::status_word(activity.status(queue), activity.counts.failed()),
            activity.counts.pending(),
            activity.counts.failed(),
            text::plural(activity.counts.held_lanes(), "lane"),
        ));
        if blockers.is_empty() {
            self.about.push("Nothing is held, failed, scheduled or running.".to_owned());
        }
        let total: i64 = BLOCKER_BANDS.into_iter().map(|band| activity.counts.of(band)).sum();
        if total > blockers.len() as i64 {
            self.about.push(format!("Here are {} of {total}. f groups all the failures by kind.", blockers.len()));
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
    let cells = vec![
        queue.name.clone(),
        cell::status_word(activity.status(queue), activity.counts.failed()).to_owned(),
        compact(activity.counts.pending()),
        compact(activity.counts.failed()),
        compact(activity.counts.held_lanes()),
        format!("{}/{}", activity.active_threads, queue.settings.max_threads()),
        oldest_pending.map(brief).unwrap_or_default(),
    ];
    Row { cells, opens: Some(View::Queue(queue.name.clone())) }
}

/// Messages from several queues, so the queue takes the place of the lane's length.
fn found_row(found: &Blocker) -> Row {
    let mut row = blocker_row(found);
    row.cells[3].clone_from(&found.queue);
    row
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
