//! A worker's log: a line for each event on stderr, as text or JSON.

use std::fmt::Write;

use serde::Serialize;

use super::{
    progress::Progress,
    terminal::{self, Stream, Tone},
};
use crate::{
    engine::settle::Disposition,
    model::{Error, Message, MessageId, Result, Seconds, Span, Timestamp, choice::choice, text},
    sys::clock,
    worker::{Report, Tally},
};

choice!(LogFormat { Text = "text", Json = "json" });
choice!(Level { Info = "info", Warning = "warning", Error = "error" });

/// With more queues than this, the opening lines are cut short.
const MAX_PLANS: usize = 40;

#[derive(Default, Serialize)]
struct Entry<'a> {
    level: Level,
    event: &'static str,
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
    fn plain(level: Level, event: &'static str, message: impl Into<String>) -> Self {
        Self { level, event, message: message.into(), ..Self::default() }
    }

    fn about(event: &'static str, queue: &'a str, message: &'a Message) -> Self {
        let (id, key, attempt) = (Some(message.id()), message.header.key.as_deref(), Some(message.slot.attempts));
        Self { event, queue: Some(queue), id, key, attempt, ..Self::default() }
    }

    fn settled(queue: &'a str, message: &'a Message, disposition: &'a Disposition, took: Option<Span>) -> Option<Self> {
        let (level, event, error, run_at) = match disposition {
            Disposition::Done => (Level::Info, "done", None, None),
            Disposition::Cancelled => (Level::Info, "cancelled", None, None),
            Disposition::PutBack => (Level::Info, "put_back", None, None),
            Disposition::Retry { error, due } => (Level::Warning, "retry", Some(error), Some(*due)),
            Disposition::Paused { error, due } => (Level::Warning, "paused", Some(error), Some(*due)),
            Disposition::Failed { error } => (Level::Error, "failed", Some(error), None),
            Disposition::HandedBack | Disposition::Stale => return None,
        };
        let (error, duration_seconds) = (error.map(String::as_str), took.map(Seconds));
        Some(Self { level, error, run_at, duration_seconds, ..Self::about(event, queue, message) })
    }
}

pub struct WorkerLog {
    format: LogFormat,
    quiet: bool,
    progress: Progress,
    buffer: String,
    /// The present second, formatted once.
    stamp: (i64, String),
}

impl WorkerLog {
    pub fn new(format: LogFormat, quiet: bool, drains: bool) -> Self {
        let wants_bar = drains && !quiet && format == LogFormat::Text;
        let progress = if wants_bar { Progress::counting("Working", 0) } else { Progress::hidden() };
        Self { format, quiet, progress, buffer: String::new(), stamp: (0, String::new()) }
    }

    pub fn report(&mut self, report: Report) {
        let entry = match report {
            Report::Pause => return self.flush(),
            Report::Progress { tally, left } => {
                let finished = tally.done + tally.failed + tally.cancelled;
                let failed = if tally.failed > 0 { format!("{} failed", tally.failed) } else { String::new() };
                return self.progress.set(finished, finished + left.unsigned_abs(), failed);
            }
            Report::Started { worker, plans } => {
                let threads = text::plural(worker.threads, "thread");
                self.write(&Entry::plain(
                    Level::Info,
                    "worker_started",
                    format!("worker {} started with {threads}", worker.pid),
                ));
                for plan in plans.iter().take(MAX_PLANS) {
                    let message = format!("can use {}: {}", text::plural(plan.threads, "thread"), plan.reason);
                    self.write(&Entry { queue: Some(&plan.queue), ..Entry::plain(Level::Info, "queue", message) });
                }
                let rest = plans.len().checked_sub(MAX_PLANS).filter(|rest| *rest > 0);
                rest.map(|rest| Entry::plain(Level::Info, "queue", format!("and {rest} more; see `qlane queue list`")))
            }
            Report::Began { queue, message } => Some(Entry::about("started", queue, message)),
            Report::Settled { queue, message, disposition, took } => Entry::settled(queue, message, disposition, took),
            Report::Buried { worker, messages } => {
                let message = format!("worker {} died; recovered {}", worker.pid, text::plural(messages, "message"));
                Some(Entry::plain(Level::Warning, "worker_died", message))
            }
            Report::Warning { queue, text } => Some(Entry { queue, ..Entry::plain(Level::Warning, "warning", text) }),
            Report::Stalled { cause } => {
                Some(Entry::plain(Level::Error, "stalled", format!("{cause}; keeping every result and trying again")))
            }
            Report::Resumed => Some(Entry::plain(Level::Warning, "resumed", "the file can be written again")),
            Report::Stopping { busy: 0 } => Some(Entry::plain(Level::Info, "stopping", "stopping")),
            Report::Stopping { busy } => {
                let message =
                    format!("stopping; waiting for {} (signal again to end them)", text::plural(busy, "handler"));
                Some(Entry::plain(Level::Info, "stopping", message))
            }
            Report::Aborting => Some(Entry::plain(Level::Info, "aborting", "ending handlers; their messages go back")),
        };
        entry.iter().for_each(|entry| self.write(entry));
    }

    /// Says what a run did and what it left. A JSON log takes in the run's error too, so that
    /// every line on stderr stays JSON.
    pub fn finish(mut self, tally: &Tally, took: Span, mut outcome: Result<()>) -> Result<()> {
        self.progress = Progress::hidden();
        let counts = [(tally.failed, "failed"), (tally.retries, "retried"), (tally.cancelled, "cancelled")];
        let others: String =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!(", {count} {word}")).collect();
        self.write(&Entry::plain(Level::Info, "summary", format!("{} done{others} in {}", tally.done, took.rough())));
        for left in &tally.left {
            self.write(&Entry {
                queue: Some(&left.queue),
                ..Entry::plain(Level::Info, "left", format!("has {}", left.what))
            });
        }
        if let Err(error) = &mut outcome
            && self.format == LogFormat::Json
        {
            self.write(&Entry::plain(Level::Error, "exit", error.to_string()));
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
        if self.stamp.0 != now.0 / 1000 {
            self.stamp = (now.0 / 1000, Stream::Err.paint(Some(Tone::Quiet), &clock::local(now)) + " ");
        }
        let line = &mut self.buffer;
        line.push_str(&self.stamp.1);
        let tone = [None, Some(Tone::Caution), Some(Tone::Bad)][entry.level as usize];
        let Some(id) = entry.id else {
            let label = tone.map_or(String::new(), |_| Stream::Err.paint(tone, &format!("{}: ", entry.level)));
            let queue =
                entry.queue.map_or(String::new(), |queue| format!("{queue}{} ", if tone.is_some() { ":" } else { "" }));
            return write!(line, "{label}{queue}{}", text::escape(&entry.message));
        };
        write!(line, "{} #{id} {}", entry.queue.unwrap_or_default(), Stream::Err.paint(tone, entry.event))?;
        entry.key.map_or(Ok(()), |key| write!(line, " key={}", text::escape(key)))?;
        entry.attempt.filter(|attempt| *attempt > 1).map_or(Ok(()), |attempt| write!(line, " attempt={attempt}"))?;
        entry
            .duration_seconds
            .filter(|took| took.0.0 > 0)
            .map_or(Ok(()), |took| write!(line, " took={}", took.0.rough()))?;
        entry.run_at.map_or(Ok(()), |due| write!(line, " next={}", (due + Span(20)).since(now).rough()))?;
        entry.error.map_or(Ok(()), |error| write!(line, ": {}", text::escape(error)))
    }

    fn flush(&mut self) {
        if !self.buffer.is_empty() {
            self.progress.around(|| terminal::to_stderr(&self.buffer));
            self.buffer.clear();
        }
    }
}
