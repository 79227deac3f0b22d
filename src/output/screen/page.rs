//! Reads what one view of the live screen shows. Its cost does not grow with the number of messages.

use crate::{
    engine::{selection::Selection, survey::Survey, why},
    model::{Band, MessageId, Queue, Result, State, text},
    store::Tx,
    sys::clock,
};

const PER_BAND: usize = 200;
const LOG_LINES: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum View {
    #[default]
    Queues,
    Queue(String),
    Message(MessageId),
}

pub struct Row {
    /// Safe for a terminal.
    pub cells: Vec<String>,
    pub opens: Option<View>,
}

#[derive(Default)]
pub struct Page {
    pub title: String,
    pub about: Vec<String>,
    pub rows: Vec<Row>,
    /// Each queue's count of messages ever done.
    pub processed: Vec<(String, i64)>,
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
    pub fn read(tx: &Tx, patterns: &[String], view: &View) -> Result<Self> {
        let (survey, mut page) = (Survey::take(tx)?, Self::default());
        let shut_down = if tx.is_shut_down() { "SHUT DOWN  " } else { "" };
        page.title = format!(
            "qlane  {}  {shut_down}{}  {}",
            &clock::local(tx.now)[11..],
            text::plural(survey.workers.len(), "worker"),
            safe(&tx.path().display().to_string())
        );
        for queue in Selection::named(patterns).queues(tx)? {
            page.processed.push((queue.name.clone(), tx.state(queue.id)?.processed));
            if *view == View::Queues {
                page.rows
                    .push(Row { cells: vitals(tx, &survey, &queue)?, opens: Some(View::Queue(queue.name.clone())) });
            }
        }
        match view {
            View::Queues if page.rows.is_empty() => {
                page.about.push("No queues yet. Add one with `qlane queue add`.".to_owned())
            }
            View::Queues => {}
            View::Queue(name) => page.read_queue(tx, &survey, &*tx.queue_named(name)?)?,
            View::Message(id) => page.read_message(tx, *id)?,
        }
        Ok(page)
    }

    fn read_queue(&mut self, tx: &Tx, survey: &Survey, queue: &Queue) -> Result<()> {
        let (vitals, counts) = (survey.vitals(tx, queue)?, survey.counts(queue));
        let (pending, failed, held) =
            (counts.pending(), counts.in_state(State::Failed), text::plural(counts.of(Band::Held), "lane"));
        self.about.push(format!(
            "Queue {}: {}; {pending} pending, {failed} failed, {held} held",
            queue.name,
            vitals.status(queue)
        ));
        for band in [Band::Held, Band::Aside, Band::Scheduled, Band::Running] {
            for message in tx.messages_after(queue.id, band, 0, PER_BAND)? {
                let key = message.header.key.as_deref();
                let lane = queue
                    .settings
                    .lane(key)
                    .filter(|_| band.is_in_lane())
                    .map(|key| tx.lane(queue.id, key))
                    .transpose()?
                    .flatten();
                let state = if band == Band::Held { "hold" } else { message.slot.state(tx.now).word() };
                let behind = lane.map(|lane| compact(lane.waiting())).unwrap_or_default();
                let error = tx.error(&message.slot)?.unwrap_or_default();
                let cells = vec![
                    message.id().to_string(),
                    state.to_owned(),
                    safe(key.unwrap_or_default()),
                    behind,
                    safe(&error),
                ];
                self.rows.push(Row { cells, opens: Some(View::Message(message.id())) });
            }
        }
        self.about.extend(self.rows.is_empty().then(|| "Nothing is held, failed, scheduled or running.".to_owned()));
        Ok(())
    }

    fn read_message(&mut self, tx: &Tx, id: MessageId) -> Result<()> {
        let message = tx.message(id)?;
        let (why, slot) = (why::why(tx, &message)?, &message.slot);
        self.about = vec![
            safe(&format!("Message {id} in queue {} {}.", why.queue, why.explanation)),
            safe(&format!("Payload: {}", text::preview(&tx.payload(id)?, 300))),
        ];
        let mut lines = Vec::new();
        for number in slot.attempts.saturating_sub(4).max(1)..=slot.attempts {
            let Some(entry) = tx.attempt(slot, number)? else { continue };
            lines.push(format!("[attempt {number} {} at {}]", entry.kind, clock::local(entry.at)));
            lines.extend(
                [&entry.data, &entry.stderr]
                    .into_iter()
                    .flat_map(|bytes| String::from_utf8_lossy(bytes).lines().map(safe).collect::<Vec<_>>()),
            );
        }
        lines.extend(
            (slot.band == Band::Running)
                .then(|| format!("[attempt {} is running; see `qlane logs {id} --follow`]", slot.attempts)),
        );
        let skipped = lines.len().saturating_sub(LOG_LINES);
        self.rows = lines.into_iter().skip(skipped).map(|line| Row { cells: vec![line], opens: None }).collect();
        Ok(())
    }
}

fn vitals(tx: &Tx, survey: &Survey, queue: &Queue) -> Result<Vec<String>> {
    let (vitals, counts) = (survey.vitals(tx, queue)?, survey.counts(queue));
    let oldest =
        tx.oldest_pending(queue.id, &counts)?.map(|age| age.rough().split(' ').next().unwrap_or_default().to_owned());
    Ok(vec![
        queue.name.clone(),
        vitals.status(queue).to_string(),
        compact(counts.pending()),
        compact(counts.in_state(State::Failed)),
        compact(counts.of(Band::Held)),
        format!("{}/{}", vitals.active_threads, queue.settings.max_threads()),
        oldest.unwrap_or_default(),
    ])
}
