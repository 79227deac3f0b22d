//! A long-lived handler that reads a JSON line for each message and answers each with a line.

mod protocol;
mod session;
mod window;

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
    time::{Duration, Instant},
};

use self::{
    protocol::{Answer, Line},
    session::Session,
};
use super::{
    HandlerContext, Runner, SharedBatch,
    capture::Capture,
    launch::{self, Launch},
};
use crate::{
    model::{Attempt, Delivery, Message, Outcome, Queue, Span, Timestamp, Verdict},
    sys::clock,
};

/// A handler that has never answered gets a word about buffering after this long.
const SILENCE: Duration = Duration::from_secs(2);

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
    said_before: usize,
    log: Capture,
}

impl Sent {
    fn end(self, verdict: Verdict, stdout: &[u8], finished_at: Timestamp) -> Attempt {
        let outcome = Outcome { stdout: stdout.to_vec(), stderr: self.log.bytes(), ..verdict.into() };
        Attempt { message: self.message, started_at: self.at, finished_at, outcome }
    }
}

enum Breakdown {
    Ended,
    TimedOut(Span),
    Interrupted,
}

/// One batch on its way through the handler.
struct Flow<'a> {
    queue: &'a Queue,
    batch: &'a SharedBatch,
    /// Each is the first of its lane, so it may be sent ahead of other lanes' answers.
    ready: VecDeque<Delivery>,
    /// With `--lane-batch`, the rest of each lane. Each is released by the `ok` before it.
    behind: HashMap<String, VecDeque<Delivery>>,
    sent: VecDeque<Sent>,
    /// When the oldest unanswered message became that.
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
        let mut flow = Flow::new(&self.queue, batch);
        self.failed_at_start = false;
        if flow.ready.is_empty() {
            return;
        }
        // One that died or spoke while idle does so at no message's expense.
        self.session.take_if(|session| !session.is_fit(batch));
        let start =
            || Session::start(&self.context, &self.queue, &Launch::shell(&self.command, self.queue.settings.dir()));
        match self.session.take().map_or_else(start, Ok) {
            Ok(mut session) => match flow.pump(&mut session) {
                None => self.session = Some(session),
                Some(breakdown) => {
                    self.failed_at_start = matches!(breakdown, Breakdown::Ended) && !session.has_answered();
                    flow.break_off(session, &breakdown);
                }
            },
            Err(error) => {
                self.failed_at_start = true;
                let (now, outcome) = (clock::now(), Outcome::from(Verdict::failed(error)));
                let fail =
                    |first: Delivery| Attempt { message: first.message, started_at: now, finished_at: now, outcome };
                flow.finished.extend(flow.ready.pop_front().map(fail));
            }
        }
        flow.hand_back_unsent();
        batch.finish(flow.finished);
    }

    fn failed_at_start(&self) -> bool {
        self.failed_at_start
    }
}

impl<'a> Flow<'a> {
    fn new(queue: &'a Queue, batch: &'a SharedBatch) -> Self {
        let (mut ready, mut behind) = (batch.take_all(), HashMap::<String, VecDeque<_>>::new());
        if queue.settings.lane_batch() > 1 {
            for delivery in std::mem::take(&mut ready) {
                match queue.settings.lane(delivery.message.header.key.as_deref()) {
                    Some(lane) if behind.contains_key(lane) => {
                        behind.entry(lane.to_owned()).or_default().push_back(delivery)
                    }
                    lane => {
                        behind.extend(lane.map(|lane| (lane.to_owned(), VecDeque::new())));
                        ready.push_back(delivery);
                    }
                }
            }
        }
        Self { queue, batch, ready, behind, sent: VecDeque::new(), oldest_since: Instant::now(), finished: Vec::new() }
    }

    /// Goes on until every message is answered or recalled, or the handler must be ended.
    fn pump(&mut self, session: &mut Session) -> Option<Breakdown> {
        loop {
            self.batch.finish(self.finished.drain(..));
            if self.batch.is_recalled() {
                self.hand_back_unsent();
            }
            self.send(session);
            let oldest = &self.sent.front()?.message;
            // A cancelled message further back waits its turn, so that the one being worked on can finish.
            if self.batch.must_end(oldest.id()) {
                return Some(Breakdown::Interrupted);
            }
            let (waited, limit) = (self.oldest_since.elapsed(), oldest.time_limit(self.queue));
            if let Some(limit) = limit.filter(|limit| waited >= limit.duration()) {
                return Some(Breakdown::TimedOut(limit));
            }
            if waited >= SILENCE && !session.has_answered() {
                session.advise(self.batch, protocol::SILENT);
            }
            let timeout = limit.map_or(Duration::MAX, |limit| limit.duration() - waited).min(window::STALL_STEP);
            let is_alive = session.exchange(self.batch, timeout);
            self.receive(session);
            if !is_alive {
                return Some(Breakdown::Ended);
            }
        }
    }

    fn send(&mut self, session: &mut Session) {
        if self.sent.is_empty() {
            self.oldest_since = Instant::now();
        }
        let silence = self.oldest_since.elapsed();
        // One that has yet to read what it was sent is busy, and is not waiting for more.
        let starved = if silence > window::STALL_STEP && session.has_read_all() { silence } else { Duration::ZERO };
        let room = if self.batch.halts_on_failure() { 1 } else { session.window.size(starved) };
        let (at, said_before) = (clock::now(), session.said());
        while self.sent.len() < room
            && let Some(delivery) = self.ready.pop_front()
        {
            protocol::write_request(&mut session.outgoing, &self.queue.name, &delivery);
            self.sent.push_back(Sent { message: delivery.message, at, said_before, log: Capture::default() });
        }
    }

    fn receive(&mut self, session: &mut Session) {
        // Which message a line on stderr is about cannot be known. Most often it is the oldest.
        let chatter = session.take_stderr();
        self.sent.iter_mut().take(1).for_each(|oldest| oldest.log.push(&chatter));
        let (now, before, oldest) = (clock::now(), self.sent.len(), self.sent.front().map(|sent| sent.message.id()));
        let lines = session.take_lines();
        for line in lines.split(|byte| *byte == b'\n').filter(|line| !line.trim_ascii().is_empty()) {
            let parsed = protocol::parse(line);
            if let Line::Answer(answer) = &parsed
                && let Some(index) = self.sent.iter().position(|sent| sent.message.id() == answer.id)
            {
                self.settle(index, answer, now);
                continue;
            }
            session.log_stray(self.batch, line, &parsed);
            self.sent.iter_mut().take(1).for_each(|oldest| oldest.log.push(&[line, b"\n"].concat()));
        }
        session.window.learn(before - self.sent.len(), self.sent.len(), self.oldest_since.elapsed());
        if self.sent.front().map(|sent| sent.message.id()) != oldest {
            self.oldest_since = Instant::now();
        }
    }

    fn settle(&mut self, index: usize, answer: &Answer, now: Timestamp) {
        let Some(sent) = self.sent.remove(index) else { return };
        let verdict = answer.verdict();
        let lane = self.queue.settings.lane(sent.message.header.key.as_deref());
        if let Some(rest) = lane.filter(|_| verdict == Verdict::Done).and_then(|lane| self.behind.get_mut(lane)) {
            self.ready.extend(rest.pop_front());
        }
        let result = if verdict == Verdict::Done { answer.text } else { b"" };
        self.finished.push(sent.end(verdict, result, now));
    }

    /// Ends the handler. Only its oldest unanswered message is charged for that.
    fn break_off(&mut self, mut session: Session, breakdown: &Breakdown) {
        let culprit = self.sent.front().map(|sent| sent.message.id());
        self.batch.finish(self.finished.drain(..));
        let status = session.end(matches!(breakdown, Breakdown::Ended));
        // What it answered on its way out still counts.
        self.receive(&mut session);
        let is_charged =
            self.sent.front().map(|sent| sent.message.id()) == culprit || matches!(breakdown, Breakdown::Ended);
        let Some(mut oldest) = is_charged.then(|| self.sent.pop_front()).flatten() else {
            return self.finished.extend(self.sent.drain(..).map(|sent| Attempt::unstarted(sent.message)));
        };
        let last_words = session.words_after(oldest.said_before);
        let failed = |cause| Verdict::failed(launch::with_last_line(cause, last_words));
        let verdict = match (breakdown, status) {
            (Breakdown::Interrupted, _) => Verdict::Interrupted,
            (Breakdown::TimedOut(limit), _) => failed(format!("the time limit of {limit} passed without an answer")),
            (_, Some(status)) if launch::stopped_with_worker(status, self.batch) => Verdict::Interrupted,
            (_, Some(status)) => failed(format!("the handler ended ({}) without an answer", launch::describe(status))),
            (_, None) => failed("the handler closed its stdout without an answer".to_owned()),
        };
        if oldest.log.is_empty() {
            oldest.log.push(last_words);
        }
        let mut attempt = oldest.end(verdict, b"", clock::now());
        attempt.outcome.exit_code = status.and_then(|status| status.code());
        self.finished.push(attempt);
        self.finished.extend(self.sent.drain(..).map(|sent| Attempt::unstarted(sent.message)));
    }

    fn hand_back_unsent(&mut self) {
        let unsent = self.ready.drain(..).chain(self.behind.drain().flat_map(|(_, rest)| rest));
        self.finished.extend(unsent.map(|delivery| Attempt::unstarted(delivery.message)));
    }
}
