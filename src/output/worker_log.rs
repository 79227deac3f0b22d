//! A worker's log: a line on stderr for each thing that happens, as text or JSON.

use std::{fmt::Write, io, os::fd::AsFd, time::Duration};

use anyhow::Context;
use serde::Serialize;

use super::{
    log_writer::{BarPosition, LogWriter},
    progress::Progress,
    terminal::{Stream, Tone},
};
use crate::{
    engine::schedules::SkipCause,
    model::{Disposition, Error, Message, MessageId, Result, Seconds, Span, Timestamp, Worker, choice::choice, text},
    sys::{self, clock},
    worker::{Ending, Report, Tally, ThreadLimit},
};

choice!(LogFormat { Text = "text", Json = "json" });
choice!(Level { Info = "info", Warning = "warning", Error = "error" });

/// With more queues than this, the opening lines are cut short.
const MAX_QUEUE_LINES: usize = 40;
/// A worker that has been told to stop, or has failed, waits this long for its output to be read.
const EXIT_WAIT: Duration = Duration::from_secs(1);

choice!(
    /// What a line is about. A JSON log has it as `event`.
    Topic {
        WorkerStarted = "worker_started",
        Queue = "queue",
        Started = "started",
        Done = "done",
        Cancelled = "cancelled",
        Expired = "expired",
        Deferred = "deferred",
        PutBack = "put_back",
        Retry = "retry",
        Paused = "paused",
        Failed = "failed",
        Skipped = "skipped",
        WorkerDied = "worker_died",
        Warning = "warning",
        LinesDropped = "lines_dropped",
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
    schedule: Option<&'a str>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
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
            Disposition::Expired => (Level::Warning, Topic::Expired, None, None),
            Disposition::Deferred { due } => (Level::Info, Topic::Deferred, None, Some(*due)),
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
    shows_bar: bool,
    writer: LogWriter,
    buffer: String,
    /// How many lines stderr had no room for, since the last line that said so.
    dropped: u64,
    /// The second of the latest line, and how lines of that second begin.
    time_prefix: (i64, String),
}

impl WorkerLog {
    pub fn new(format: LogFormat, quiet: bool, drains: bool) -> Result<Self> {
        let wants_bar = drains && !quiet && format == LogFormat::Text;
        let progress = if wants_bar { Progress::counting("Working", 0) } else { Progress::hidden() };
        let shows_bar = progress.is_shown();
        let writer = LogWriter::start(progress).context("cannot start a thread")?;
        Ok(Self {
            format,
            quiet,
            shows_bar,
            writer,
            buffer: String::new(),
            dropped: 0,
            time_prefix: (0, String::new()),
        })
    }

    pub fn report(&mut self, report: Report) {
        let entry = match report {
            Report::Idle => return self.flush(),
            Report::Progress { .. } if !self.shows_bar => return,
            Report::Progress { tally, left } => {
                let finished = tally.done + tally.failed + tally.cancelled;
                let note = if tally.failed > 0 { format!("{} failed", tally.failed) } else { String::new() };
                return self.writer.move_bar(BarPosition { finished, total: finished + left.unsigned_abs(), note });
            }
            Report::Started { worker, limits } => return self.write_opening(worker, limits),
            Report::Began { queue, message } => Entry::about(Topic::Started, queue, message),
            Report::Settled { queue, message, disposition, took } => {
                let Some(entry) = Entry::settled(queue, message, disposition, took) else { return };
                entry
            }
            Report::Skipped(firing) => {
                let cause = match firing.cause {
                    SkipCause::Overlap => format!("while run {} is going", firing.earlier),
                    SkipCause::Dedup => format!("as a duplicate of message {}", firing.earlier),
                };
                let message =
                    format!("schedule {} skipped a firing {cause} ({} in a row)", firing.schedule, firing.count);
                Entry {
                    queue: Some(&firing.queue),
                    schedule: Some(&firing.schedule),
                    count: Some(firing.count),
                    ..Entry::plain(Level::Warning, Topic::Skipped, message)
                }
            }
            Report::WorkerDied { worker, messages } => {
                let message = format!("worker {} died; recovered {}", worker.pid, text::plural(messages, "message"));
                Entry::plain(Level::Warning, Topic::WorkerDied, message)
            }
            Report::Warning { queue, text } => Entry { queue, ..Entry::plain(Level::Warning, Topic::Warning, text) },
            Report::Short(shortage) => {
                let message = format!(
                    "the worker is {shortage}, so it runs fewer handlers at once and the other messages wait; {}",
                    shortage.remedy()
                );
                Entry::plain(Level::Warning, Topic::Warning, message)
            }
            Report::Stalled { cause } => {
                Entry::plain(Level::Error, Topic::Stalled, format!("{cause}; keeping every result and trying again"))
            }
            Report::Resumed => Entry::plain(Level::Warning, Topic::Resumed, "the database can be written again"),
            Report::Stopping { busy: 0, .. } => Entry::plain(Level::Info, Topic::Stopping, "stopping"),
            Report::Stopping { busy, .. } => {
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
        self.flush();
        self.write_dropped();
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
        if let Err(error) = &mut outcome
            && self.format == LogFormat::Json
        {
            self.write(&Entry::plain(Level::Error, Topic::Exit, error.to_string()));
            *error = Error::new(error.kind, "");
        }
        self.close(if tally.ending == Ending::Drained { Duration::MAX } else { EXIT_WAIT }, outcome)
    }

    /// Ends the log of a run that `error` broke off.
    pub fn fail(mut self, error: Error) -> Result<()> {
        self.flush();
        self.write_dropped();
        self.close(EXIT_WAIT, Err(error))
    }

    /// If stderr is not being read, an error loses its message, since printing that would block the exit.
    fn close(self, limit: Duration, outcome: Result<()>) -> Result<()> {
        self.writer.send(&self.buffer);
        let is_written = self.writer.close(limit);
        match outcome {
            Err(error) if !is_written || !sys::has_room(io::stderr().as_fd(), EXIT_WAIT) => {
                Err(Error::new(error.kind, ""))
            }
            outcome => outcome,
        }
    }

    fn write_dropped(&mut self) {
        let count = std::mem::take(&mut self.dropped);
        if count > 0 {
            let message = format!("dropped {} because stderr was not being read", text::plural(count, "log line"));
            self.write(&Entry { count: Some(count), ..Entry::plain(Level::Warning, Topic::LinesDropped, message) });
        }
    }

    fn write(&mut self, entry: &Entry) {
        // A progress bar stands in for the lines about messages that went well.
        if entry.level == Level::Info && (self.quiet || (entry.id.is_some() && self.shows_bar)) {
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
        if self.buffer.is_empty() && self.dropped == 0 {
            return;
        }
        let lines = std::mem::take(&mut self.buffer);
        if self.writer.has_room() {
            self.write_dropped();
            self.writer.send(&(std::mem::take(&mut self.buffer) + &lines));
        } else {
            self.dropped += lines.lines().count() as u64;
        }
    }
}

/// Whether to print a worker's summary on stdout. If nobody reads that, a worker that was told to stop leaves
/// the summary out, and any other may wait for the reader until a signal ends it.
pub fn should_print_summary(tally: &Tally) -> bool {
    if sys::has_room(io::stdout().as_fd(), EXIT_WAIT) {
        return true;
    }
    sys::signals::stop_catching();
    tally.ending != Ending::AskedToStop
}
