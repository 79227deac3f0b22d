//! A long-lived handler that reads a JSON line for each message and answers each with a line.

mod protocol;
mod session;
mod window;

use std::{
    collections::{HashMap, VecDeque},
    process::ExitStatus,
    sync::Arc,
    time::{Duration, Instant},
};

use self::{
    protocol::{Answer, Line},
    session::Session,
};
use super::{
    batch::SharedBatch,
    context::HandlerContext,
    launch::{self, Launch, SpawnError},
    runner::Runner,
};
use crate::{
    model::{
        Attempt, Capture, Channel, Cut, Delivery, Message, MessageId, Outcome, Queue, Sign, Span, Timestamp, Verdict,
    },
    sys::clock,
};

/// A handler that has never answered gets a hint about buffering after this long.
const BUFFERING_HINT_AFTER: Duration = Duration::from_secs(2);
/// A handler that has closed its stdout is probably exiting, and its status is awaited for this long.
const EXIT_STATUS_WAIT: Duration = Duration::from_millis(200);
/// A stop waits this long for a quick handler that has turned slow, or until it has only so many messages left.
const LONGEST_STOP: Duration = Duration::from_secs(5);
const ALWAYS_FINISHED: usize = 32;

pub struct Stream {
    context: Arc<HandlerContext>,
    queue: Arc<Queue>,
    command: String,
    session: Option<Session>,
    failed_at_start: bool,
}

/// A message that has been sent and not yet answered.
struct Sent {
    message: Message,
    at: Timestamp,
    /// How much the handler had written to stderr by then, none of which can be about this message.
    stderr_offset: usize,
    /// Where its line begins in all that the handler has been sent.
    stdin_offset: usize,
    /// It was sent to keep the handler busy, and not because that seemed to wait for more.
    is_for_speed: bool,
    log: Capture,
}

impl Sent {
    fn end(mut self, verdict: Verdict, result: &[u8], finished_at: Timestamp) -> Attempt {
        // The session drops the end of an overlong line, so only the start of such a result is known.
        let kept = result.len().min(self.log.limit());
        self.log.push(Channel::Stdout, &result[..kept]);
        let ([stdout, stderr], mut layout) = self.log.finish();
        if kept < result.len() {
            layout.cuts[Channel::Stdout as usize] = Some(Cut { at: kept, left_out: None });
        }
        let outcome = Outcome { stdout, stderr, layout, ..verdict.into() };
        Attempt { message: self.message, started_at: self.at, finished_at, outcome }
    }
}

/// Why a handler's process can be given no more messages.
enum Failure {
    /// It exited, or closed its stdout.
    Ended,
    TimedOut(Span),
    UsedTerminal,
    Interrupted,
}

/// One batch on its way through the handler.
struct Exchange<'a> {
    queue: &'a Queue,
    batch: &'a SharedBatch,
    /// Each is the first of its lane, so it may be sent ahead of other lanes' answers.
    ready: VecDeque<Delivery>,
    /// With `--lane-batch`, the rest of each lane. Each is released by the `ok` before it.
    behind: HashMap<String, VecDeque<Delivery>>,
    sent: VecDeque<Sent>,
    /// When the first of `sent` became the first. Its time limit counts from then.
    oldest_since: Instant,
    finished: Vec<Attempt>,
}

impl Stream {
    pub fn new(context: Arc<HandlerContext>, queue: Arc<Queue>, command: &str) -> Self {
        Self { context, queue, command: command.to_owned(), session: None, failed_at_start: false }
    }
}

impl Runner for Stream {
    fn run(&mut self, batch: &SharedBatch) {
        let mut exchange = Exchange::new(&self.queue, batch);
        self.failed_at_start = false;
        if exchange.ready.is_empty() {
            return;
        }
        // A handler that died while idle is replaced, and no message is charged for that.
        self.session.take_if(|session| !session.is_reusable(batch));
        let session = match self.session.take() {
            Some(session) => Ok(session),
            None => {
                let launch = Launch::shell(&self.command, self.queue.settings.dir());
                Session::start(&self.context, &self.queue, batch, &launch)
            }
        };
        match session {
            Ok(mut session) => match exchange.run(&mut session) {
                None => self.session = Some(session),
                Some(failure) => {
                    self.failed_at_start =
                        matches!(failure, Failure::Ended | Failure::UsedTerminal) && !session.has_answered();
                    exchange.end_handler(session, &failure);
                }
            },
            Err(error) => {
                self.failed_at_start = matches!(error, SpawnError::Command(_));
                if let Some(Delivery { message, .. }) = exchange.ready.pop_front() {
                    let now = clock::now();
                    let outcome = error.into_outcome(batch);
                    exchange.finished.push(Attempt { message, started_at: now, finished_at: now, outcome });
                }
            }
        }
        exchange.hand_back_unsent();
        batch.finish(exchange.finished);
    }

    fn failed_at_start(&self) -> bool {
        self.failed_at_start
    }
}

impl<'a> Exchange<'a> {
    fn new(queue: &'a Queue, batch: &'a SharedBatch) -> Self {
        let mut ready = batch.take_all();
        let mut behind = HashMap::<String, VecDeque<_>>::new();
        if queue.settings.lane_batch() > 1 {
            for delivery in std::mem::take(&mut ready) {
                if let Some(lane) = queue.settings.lane(delivery.message.header.key.as_deref()) {
                    if let Some(rest) = behind.get_mut(lane) {
                        rest.push_back(delivery);
                        continue;
                    }
                    behind.insert(lane.to_owned(), VecDeque::new());
                }
                ready.push_back(delivery);
            }
        }
        Self { queue, batch, ready, behind, sent: VecDeque::new(), oldest_since: Instant::now(), finished: Vec::new() }
    }

    /// Goes on until every message is answered or recalled, or the handler must be ended.
    fn run(&mut self, session: &mut Session) -> Option<Failure> {
        loop {
            self.batch.finish(self.finished.drain(..));
            if self.batch.is_recalled() {
                self.hand_back_unsent();
                self.hand_back_unread(session);
            }
            self.send(session);
            let oldest = &self.sent.front()?.message;
            // A cancelled message further back waits its turn, so that the one being worked on can finish.
            if self.batch.must_end(oldest.id()) {
                return Some(Failure::Interrupted);
            }
            let waited = self.oldest_since.elapsed();
            let limit = oldest.time_limit(self.queue);
            if let Some(limit) = limit
                && waited >= limit.duration()
            {
                return Some(Failure::TimedOut(limit));
            }
            if waited >= window::STALL_STEP && session.is_stopped_by_terminal() {
                return Some(Failure::UsedTerminal);
            }
            if waited >= BUFFERING_HINT_AFTER && !session.has_answered() {
                session.hint_once(self.batch, protocol::BUFFERING_HINT);
            }
            let timeout = limit.map_or(Duration::MAX, |limit| limit.duration() - waited).min(window::STALL_STEP);
            let is_alive = session.write_and_read(self.batch, timeout);
            let unanswered = self.sent.len();
            self.receive(session);
            if !is_alive {
                return Some(Failure::Ended);
            }
            // Just after an answer, so that it has done as little as can be of the message that is interrupted.
            if self.sent.len() < unanswered && self.holds_up_stop(session) {
                return Some(Failure::Interrupted);
            }
        }
    }

    /// Whether the handler was sent much because it was quick, and has since turned slow.
    fn holds_up_stop(&self, session: &Session) -> bool {
        self.sent.get(ALWAYS_FINISHED).is_some_and(|sent| sent.is_for_speed)
            && session.window.answers_singly()
            && self.batch.stop_delayed_by() >= LONGEST_STOP
    }

    fn send(&mut self, session: &mut Session) {
        if self.sent.is_empty() {
            self.oldest_since = Instant::now();
        }
        let silence = self.oldest_since.elapsed();
        // A handler that has yet to read what it was sent is busy, and is not waiting for more.
        let starved = if silence > window::STALL_STEP && session.has_read_all() { silence } else { Duration::ZERO };
        let room = if self.batch.halts_on_failure() { 1 } else { session.window.size(starved) };
        let at = clock::now();
        let stderr_offset = session.stderr_length();
        let sent_before = self.sent.len();
        while self.sent.len() < room
            && let Some(delivery) = self.ready.pop_front()
        {
            let stdin_offset = session.stdin_length();
            protocol::write_message(&mut session.outgoing, &self.queue.name, &delivery);
            self.sent.push_back(Sent {
                message: delivery.message,
                at,
                stdin_offset,
                stderr_offset,
                is_for_speed: starved.is_zero(),
                log: Capture::new(self.queue.settings.max_output()),
            });
        }
        if let Some(highest) = self.sent.iter().skip(sent_before).map(|sent| sent.message.id()).max() {
            self.batch.note_start(highest);
        }
    }

    fn receive(&mut self, session: &mut Session) {
        // Which message a line on stderr is about cannot be known. Most often it is the oldest.
        let new_stderr = session.take_stderr();
        self.log_to_oldest(&new_stderr);
        let now = clock::now();
        let unanswered_before = self.sent.len();
        let oldest_before = self.oldest_id();
        let lines = session.take_lines();
        for line in lines.split(|byte| *byte == b'\n').filter(|line| !line.trim_ascii().is_empty()) {
            let parsed = protocol::parse(line);
            if let Line::Answer(answer) = &parsed
                && let Some(index) = self.sent.iter().position(|sent| sent.message.id() == answer.id)
            {
                self.settle(index, answer, now);
                continue;
            }
            session.warn_of_stray_line(self.batch, line, &parsed);
            self.log_to_oldest(&[line, b"\n"].concat());
        }
        session.window.learn(unanswered_before - self.sent.len(), self.sent.len(), self.oldest_since.elapsed());
        if self.oldest_id() != oldest_before {
            self.oldest_since = Instant::now();
        }
    }

    fn settle(&mut self, index: usize, answer: &Answer, now: Timestamp) {
        let Some(sent) = self.sent.remove(index) else { return };
        let verdict = answer.verdict();
        let lane = self.queue.settings.lane(sent.message.header.key.as_deref());
        if verdict == Verdict::Done
            && let Some(lane) = lane
            && let Some(rest) = self.behind.get_mut(lane)
        {
            self.ready.extend(rest.pop_front());
        }
        let result = if verdict == Verdict::Done { answer.text } else { b"" };
        self.finished.push(sent.end(verdict, result, now));
    }

    /// Ends the handler. Only its oldest unanswered message is charged for that.
    fn end_handler(&mut self, mut session: Session, failure: &Failure) {
        let oldest_before = self.oldest_id();
        self.batch.finish(self.finished.drain(..));
        let grace = match failure {
            Failure::Ended => EXIT_STATUS_WAIT,
            Failure::TimedOut(_) | Failure::UsedTerminal | Failure::Interrupted => Duration::ZERO,
        };
        let status = session.end(grace);
        // What it answered on its way out still counts.
        self.receive(&mut session);
        let is_charged = self.oldest_id() == oldest_before || matches!(failure, Failure::Ended);
        if is_charged && let Some(oldest) = self.sent.pop_front() {
            let attempt = self.charge(oldest, &session, failure, status);
            self.finished.push(attempt);
        }
        self.finished.extend(self.sent.drain(..).map(|sent| Attempt::unstarted(sent.message)));
    }

    /// The attempt of the message that the handler was working on when it failed.
    fn charge(&self, mut oldest: Sent, session: &Session, failure: &Failure, status: Option<ExitStatus>) -> Attempt {
        let stderr_tail = session.stderr_after(oldest.stderr_offset);
        let failed = |cause| Verdict::failed(launch::with_cause(cause, stderr_tail));
        let verdict = match (failure, status) {
            (Failure::Interrupted, _) => Verdict::Interrupted,
            (Failure::TimedOut(limit), _) => failed(format!("the time limit of {limit} passed without an answer")),
            (Failure::UsedTerminal, _) => Verdict::failed(launch::USED_TERMINAL),
            (_, Some(status)) if launch::stopped_with_worker(status, self.batch) => Verdict::Interrupted,
            (_, Some(status)) => failed(format!("the handler ended ({}) without an answer", launch::describe(status))),
            (_, None) => failed("the handler closed its stdout without an answer".to_owned()),
        };
        if oldest.log.is_empty() {
            oldest.log.push(Channel::Stderr, stderr_tail);
        }
        let mut attempt = oldest.end(verdict, b"", clock::now());
        attempt.outcome.exit_code = status.and_then(|status| status.code());
        let sign = Sign::of_exit_code(attempt.outcome.exit_code);
        Attempt { outcome: attempt.outcome.with_sign(self.queue, sign), ..attempt }
    }

    fn oldest_id(&self) -> Option<MessageId> {
        self.sent.front().map(|sent| sent.message.id())
    }

    fn log_to_oldest(&mut self, bytes: &[u8]) {
        if let Some(oldest) = self.sent.front_mut() {
            oldest.log.push(Channel::Stderr, bytes);
        }
    }

    /// The first few stay, or a handler that is slow to start would never get any.
    fn hand_back_unread(&mut self, session: &mut Session) {
        if self.sent.len() <= window::MIN_SIZE || session.has_read_all() {
            return;
        }
        let read = session.take_back_input();
        let kept = self.sent.partition_point(|sent| sent.stdin_offset < read).max(window::MIN_SIZE);
        if let Some(first) = self.sent.get(kept) {
            session.truncate_input(first.stdin_offset);
        }
        self.finished.extend(self.sent.drain(kept..).map(|sent| Attempt::unstarted(sent.message)));
    }

    fn hand_back_unsent(&mut self) {
        let unsent = self.ready.drain(..).chain(self.behind.drain().flat_map(|(_, rest)| rest));
        self.finished.extend(unsent.map(|delivery| Attempt::unstarted(delivery.message)));
    }
}
