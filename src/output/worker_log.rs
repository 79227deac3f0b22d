//! A worker's log: a line on stderr for each thing that happens, as text or JSON.

use std::fmt::Write;

use serde::Serialize;

use super::{
    progress::Progress,
    terminal::{self, Stream, Tone},
};
use crate::{
    model::{Disposition, Error, Message, MessageId, Result, Seconds, Span, Timestamp, Worker, choice::choice, text},
    sys::clock,
    worker::{Ending, Report, Tally, ThreadLimit},
};

choice!(LogFormat { Text = "text", Json = "json" });
choice!(Level { Info = "info", Warning = "warning", Error = "error" });

/// With more queues than this, the opening lines are cut short.
const MAX_QUEUE_LINES: usize = 40;

choice!(
    /// What a line is about. A JSON log has it as `event`.
    Topic {
        WorkerStarted = "worker_started",
        Queue = "queue",
        Started = "started",
        Done = "done",
        Cancelled = "cancelled",
        PutBack = "put_back",
        Retry = "retry",
        Paused = "paused",
        Failed = "failed",
        WorkerDied = "worker_died",
        Warning = "warning",
        Stalled = "stalled",
        Resumed = "resumed",
        Stopping = "stopping",
        Aborting = "aborting",
        Summary = "summary",
        Left = "left",
        Exit = "exit",
    }
);

#[derive(Default, Serialize)]
struct Entry<'a> {
    level: Level,
    #[serde(rename = "event")]
    topic: Topic,
    #[serde(skip_serializing_if = "Option::is_none")]
    queue: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<MessageId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attempt: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration_seconds: Option<Seconds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run_at: Option<Timestamp>,
    #[serde(skip_serializing_if = "String::is_empty")]
    message: String,
}

impl<'a> Entry<'a> {
    fn plain(level: Level, topic: Topic, message: impl Into<String>) -> Self {
        Self { level, topic, message: message.into(), ..Self::default() }
    }

    fn about(topic: Topic, queue: &'a str, message: &'a Message) -> Self {
        Self {
            topic,
            queue: Some(queue),
            id: Some(message.id()),
            key: message.header.key.as_deref(),
            attempt: Some(message.slot.attempts),
            ..Self::default()
        }
    }

    fn settled(queue: &'a str, message: &'a Message, disposition: &'a Disposition, took: Option<Span>) -> Option<Self> {
        let (level, topic, error, run_at) = match disposition {
            Disposition::Done => (Level::Info, Topic::Done, None, None),
            Disposition::Cancelled => (Level::Info, Topic::Cancelled, None, None),
            Disposition::PutBack => (Level::Info, Topic::PutBack, None, None),
            Disposition::Retry { error, due } => (Level::Warning, Topic::Retry, Some(error.as_str()), Some(*due)),
            Disposition::Paused { error, due } => (Level::Warning, Topic::Paused, Some(error.as_str()), Some(*due)),
            Disposition::Failed { error } => (Level::Error, Topic::Failed, Some(error.as_str()), None),
            Disposition::Unclaimed | Disposition::Stale => return None,
        };
        Some(Self { level, error, run_at, duration_seconds: took.map(Seconds), ..Self::about(topic, queue, message) })
    }
}

pub struct WorkerLog {
    format: LogFormat,
    quiet: bool,
    progress: Progress,
    buffer: String,
    /// The second of the latest line, and how lines of that second begin.
    time_prefix: (i64, String),
}

impl WorkerLog {
    pub fn new(format: LogFormat, quiet: bool, drains: bool) -> Self {
        let wants_bar = drains && !quiet && format == LogFormat::Text;
        let progress = if wants_bar { Progress::counting("Working", 0) } else { Progress::hidden() };
        Self { format, quiet, progress, buffer: String::new(), time_prefix: (0, String::new()) }
    }

    pub fn report(&mut self, report: Report) {
        let entry = match report {
            Report::Idle => return self.flush(),
            Report::Progress { tally, left } => {
                let finished = tally.done + tally.failed + tally.cancelled;
                let failed = if tally.failed > 0 { format!("{} failed", tally.failed) } else { String::new() };
                return self.progress.set(finished, finished + left.unsigned_abs(), failed);
            }
            Report::Started { worker, limits } => return self.write_opening(worker, limits),
            Report::Began { queue, message } => Entry::about(Topic::Started, queue, message),
            Report::Settled { queue, message, disposition, took } => {
                let Some(entry) = Entry::settled(queue, message, disposition, took) else { return };
                entry
            }
            Report::WorkerDied { worker, messages } => {
                let message = format!("worker {} died; recovered {}", worker.pid, text::plural(messages, "message"));
                Entry::plain(Level::Warning, Topic::WorkerDied, message)
            }
            Report::Warning { queue, text } => Entry { queue, ..Entry::plain(Level::Warning, Topic::Warning, text) },
            Report::Stalled { cause } => {
                Entry::plain(Level::Error, Topic::Stalled, format!("{cause}; keeping every result and trying again"))
            }
            Report::Resumed => Entry::plain(Level::Warning, Topic::Resumed, "the file can be written again"),
            Report::Stopping { busy: 0 } => Entry::plain(Level::Info, Topic::Stopping, "stopping"),
            Report::Stopping { busy } => {
                let message =
                    format!("stopping; waiting for {} (signal again to end them)", text::plural(busy, "handler"));
                Entry::plain(Level::Info, Topic::Stopping, message)
            }
            Report::Aborting => Entry::plain(Level::Info, Topic::Aborting, "ending handlers; their messages go back"),
        };
        self.write(&entry);
    }

    fn write_opening(&mut self, worker: &Worker, limits: &[ThreadLimit]) {
        let started = format!("worker {} started with {}", worker.pid, text::plural(worker.threads, "thread"));
        self.write(&Entry::plain(Level::Info, Topic::WorkerStarted, started));
        for limit in limits.iter().take(MAX_QUEUE_LINES) {
            let message = format!("can use {}: {}", text::plural(limit.threads, "thread"), limit.reason);
            self.write(&Entry { queue: Some(&limit.queue), ..Entry::plain(Level::Info, Topic::Queue, message) });
        }
        if limits.len() > MAX_QUEUE_LINES {
            let rest = limits.len() - MAX_QUEUE_LINES;
            self.write(&Entry::plain(Level::Info, Topic::Queue, format!("and {rest} more; see `qlane queue list`")));
        }
    }

    /// Says what a run did and what it left, and returns its outcome. A JSON log takes in the run's error too, so
    /// that every line on stderr stays JSON.
    pub fn finish(mut self, tally: &Tally, took: Span, mut outcome: Result<()>) -> Result<()> {
        self.progress = Progress::hidden();
        let counts = [(tally.failed, "failed"), (tally.retries, "retried"), (tally.cancelled, "cancelled")];
        let others: String =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!(", {count} {word}")).collect();
        self.write(&Entry::plain(
            Level::Info,
            Topic::Summary,
            format!("{} done{others} in {}", tally.done, took.rough()),
        ));
        for left in &tally.remains.leftovers {
            self.write(&Entry {
                queue: Some(&left.queue),
                ..Entry::plain(Level::Info, Topic::Left, format!("has {}", left.description))
            });
        }
        if outcome.is_ok() && tally.ending == Ending::Drained && tally.remains.has_failures() {
            let text = "earlier failures do not fail a drain; with --all-done they are exit 5";
            self.write(&Entry::plain(Level::Warning, Topic::Left, text.to_owned()));
        }
        if let Err(error) = &mut outcome
            && self.format == LogFormat::Json
        {
            self.write(&Entry::plain(Level::Error, Topic::Exit, error.to_string()));
            *error = Error::new(error.kind, "");
        }
        self.flush();
        outcome
    }

    fn write(&mut self, entry: &Entry) {
        // A progress bar stands in for the lines about messages that went well.
        if entry.level == Level::Info && (self.quiet || (entry.id.is_some() && self.progress.is_shown())) {
            return;
        }
        let now = clock::now();
        if self.format == LogFormat::Json {
            #[derive(Serialize)]
            struct Timed<'a> {
                time: Timestamp,
                #[serde(flatten)]
                entry: &'a Entry<'a>,
            }
            self.buffer += &serde_json::to_string(&Timed { time: now, entry }).unwrap_or_default();
        } else {
            let _ = self.write_text(entry, now);
        }
        self.buffer.push('\n');
    }

    fn write_text(&mut self, entry: &Entry, now: Timestamp) -> std::fmt::Result {
        if self.time_prefix.0 != now.0 / 1000 {
            self.time_prefix = (now.0 / 1000, Stream::Err.paint(Some(Tone::Quiet), &clock::local(now)) + " ");
        }
        let line = &mut self.buffer;
        line.push_str(&self.time_prefix.1);
        let tone = match entry.level {
            Level::Info => None,
            Level::Warning => Some(Tone::Caution),
            Level::Error => Some(Tone::Bad),
        };
        let Some(id) = entry.id else {
            if entry.level != Level::Info {
                line.push_str(&Stream::Err.paint(tone, &format!("{}: ", entry.level)));
            }
            if let Some(queue) = entry.queue {
                write!(line, "{queue}{} ", if entry.level == Level::Info { "" } else { ":" })?;
            }
            return line.write_str(&text::escape(&entry.message));
        };
        write!(line, "{} #{id} {}", entry.queue.unwrap_or_default(), Stream::Err.paint(tone, entry.topic.word()))?;
        if let Some(key) = entry.key {
            write!(line, " key={}", text::escape(key))?;
        }
        if let Some(attempt @ 2..) = entry.attempt {
            write!(line, " attempt={attempt}")?;
        }
        if let Some(Seconds(took)) = entry.duration_seconds
            && took > Span::ZERO
        {
            write!(line, " took={}", took.rough())?;
        }
        if let Some(due) = entry.run_at {
            // The line is written a moment after the wait began, which must not turn 1m into 59s.
            write!(line, " next={}", (due + Span(20)).since(now).rough())?;
        }
        if let Some(error) = entry.error {
            write!(line, ": {}", text::escape(error))?;
        }
        Ok(())
    }

    fn flush(&mut self) {
        if !self.buffer.is_empty() {
            self.progress.around(|| terminal::to_stderr(&self.buffer));
            self.buffer.clear();
        }
    }
}
