//! Runs one process for each message: the queue's `--exec` command, or the message's own.

use std::{
    process::{ExitStatus, Stdio},
    time::{Duration, Instant},
};

use super::{
    batch::SharedBatch,
    context::HandlerContext,
    launch::{self, Launch},
    pipe::{self, Pipe},
    recording::Recording,
};
use crate::{
    model::{
        Attempt, CHANNELS, Cut, Message, Outcome, OutputLayout, Parent, Queue, Retention, Route, Sign, Span, Verdict,
    },
    sys::{self, Child, clock, files},
};

/// EX_DATAERR from sysexits.h: the message itself is at fault.
const NO_RETRY: i32 = 65;
/// Output goes to the live log only after this long, so that quick handlers create no files.
const LIVE_AFTER: Duration = Duration::from_millis(50);
/// How long a handler's children may go on writing to its output once it has exited, as `tee` does.
const LINGER: Duration = Duration::from_secs(2);
/// No descriptor tells that a process has been stopped, so that is looked for this often.
const STOP_CHECK: Duration = Duration::from_millis(250);

pub fn serve(context: &HandlerContext, queue: &Queue, command: Option<&str>, batch: &SharedBatch) {
    let queue_launch = command.map(|command| Launch::shell(command, queue.settings.dir()));
    while let Some(delivery) = batch.next() {
        let own_launch = delivery
            .message
            .header
            .command()
            .map(|own| Launch::submitted(&own.on_thread(batch.slot), &delivery.payload));
        match (&queue_launch, own_launch) {
            (Some(launch), None) => run(context, queue, batch, delivery.message, launch, Some(&delivery.payload)),
            (None, Some(Ok(launch))) => {
                let stdin = delivery.message.header.command().and_then(|command| command.stdin.clone());
                let stdin = stdin.as_ref().map(|text| text.as_os_str().as_encoded_bytes());
                run(context, queue, batch, delivery.message, &launch, stdin);
            }
            (None, Some(Err(error))) => {
                batch.run_blocking(delivery, |_| Outcome { exit_code: Some(127), ..Verdict::failed(error).into() });
            }
            _ => batch.run_blocking(delivery, |_| {
                Verdict::rejected("commands run only in --commands queues, and data never does").into()
            }),
        }
    }
}

/// Makes one attempt, and finishes it in the batch.
pub fn run(
    context: &HandlerContext,
    queue: &Queue,
    batch: &SharedBatch,
    message: Message,
    launch: &Launch,
    stdin: Option<&[u8]>,
) {
    let started_at = clock::now();
    let outcome = Execution { context, queue, batch, message: &message, buffer: &mut [0; 1 << 14] }.run(launch, stdin);
    let sign = Sign::of_exit_code(outcome.exit_code);
    let outcome = outcome.with_sign(queue, sign);
    batch.finish([Attempt { message, started_at, finished_at: clock::now(), outcome }]);
}

/// One attempt at a message, as one process.
struct Execution<'a> {
    context: &'a HandlerContext,
    queue: &'a Queue,
    batch: &'a SharedBatch,
    message: &'a Message,
    buffer: &'a mut [u8],
}

/// A process's stdout and stderr, and where their bytes go.
struct Outputs<'a> {
    pipes: [Pipe; 2],
    recording: Recording<'a>,
}

enum ProcessEnd {
    Exited(ExitStatus),
    TimedOut(Span),
    UsedTerminal,
    Interrupted,
}

impl Execution<'_> {
    fn run(&mut self, launch: &Launch, stdin: Option<&[u8]>) -> Outcome {
        let Message { slot, header } = self.message;
        let spawned = launch.spawn(self.context, self.queue, self.batch, |command| {
            match stdin {
                Some(bytes) => command.stdin(files::in_memory(bytes)?),
                None => command.stdin(Stdio::null()),
            };
            command.env("QLANE_ID", slot.id.to_string()).env("QLANE_ATTEMPT", slot.attempts.to_string());
            // Absent fields are set too, or a worker started by a handler would pass on its own.
            let after = header.after().cloned().unwrap_or_default();
            command.env("QLANE_AFTER", after.ids.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
            command.env("QLANE_AFTER_PACKAGE", after.package.map(|number| number.to_string()).unwrap_or_default());
            command.envs(self.run_variables());
            let no_route = Route::default();
            let fields = [("key", header.key.as_deref()), ("type", header.kind.as_deref())].into_iter();
            for (name, value) in fields.chain(header.route().unwrap_or(&no_route).fields()) {
                command.env(format!("QLANE_{}", name.to_ascii_uppercase()), value.unwrap_or_default());
            }
            Ok(())
        });
        let mut child = match spawned {
            Ok(child) => child,
            Err(error) => return error.into_outcome(self.batch),
        };
        let pipes = [Pipe::new(child.process.stdout.take()), Pipe::new(child.process.stderr.take())];
        let mut outputs = Outputs { pipes, recording: Recording::begin(self.context, self.queue, slot) };
        let end = self.supervise(&mut child, &mut outputs);
        if matches!(end, ProcessEnd::Exited(_)) {
            self.read_until_closed(&mut outputs);
        } else {
            launch::end_group(&mut child, || {
                self.wait_and_read(&mut outputs, None, Duration::from_millis(5));
            });
            self.read(&mut outputs, [true; 2]);
        }
        pipe::keep_open(outputs.pipes);
        let ([stdout, stderr], layout) = match outputs.recording.finish() {
            Ok(kept) => kept,
            Err(error) => return Verdict::failed(format!("cannot keep its output: {error}")).into(),
        };
        let error = |cause| launch::with_cause(cause, &stderr);
        let (verdict, exit_code) = match end {
            ProcessEnd::Interrupted => (Verdict::Interrupted, None),
            ProcessEnd::TimedOut(limit) => (Verdict::failed(error(format!("the time limit of {limit} passed"))), None),
            ProcessEnd::UsedTerminal => (Verdict::failed(launch::USED_TERMINAL), None),
            ProcessEnd::Exited(status) => match status.code() {
                Some(0) => (Verdict::Done, Some(0)),
                Some(NO_RETRY) => (Verdict::rejected(error(launch::describe(status))), Some(NO_RETRY)),
                code => (Verdict::failed(error(launch::describe(status))), code),
            },
        };
        if self.queue.policy().retention == Retention::WithoutOutput {
            let cuts = [stdout, stderr].map(|bytes| (!bytes.is_empty()).then_some(Cut::PASSED_ON));
            return Outcome {
                verdict,
                exit_code,
                layout: OutputLayout { cuts, ..OutputLayout::default() },
                ..Outcome::default()
            };
        }
        Outcome { verdict, exit_code, stdout, stderr, layout, ..Outcome::default() }
    }

    /// They tell a step, and the `submit` commands that it runs, of its run.
    fn run_variables(&self) -> Vec<(&'static str, String)> {
        // The commands of an `each` belong to whatever started that.
        if self.context.transcripts.is_some() {
            return Vec::new();
        }
        let values = self.message.header.schedule().zip(self.message.run_number()).map(|(mark, run)| {
            let parent = Parent { store: self.context.uid.clone(), run, step: self.message.id() };
            [mark.name.clone(), run.to_string(), parent.to_string()]
        });
        ["QLANE_SCHEDULE", "QLANE_RUN", Parent::VARIABLE].into_iter().zip(values.unwrap_or_default()).collect()
    }

    fn supervise(&mut self, child: &mut Child, outputs: &mut Outputs) -> ProcessEnd {
        let jobs = &self.context.presence.jobs;
        let started = jobs.now();
        let limit = self.message.time_limit(self.queue);
        loop {
            let elapsed = jobs.now() - started;
            if self.batch.must_end(self.message.id()) {
                // It may have finished just now, and then its result stands.
                return match child.status() {
                    Some(status) if status.success() => ProcessEnd::Exited(status),
                    _ => ProcessEnd::Interrupted,
                };
            }
            if let Some(limit) = limit
                && elapsed >= limit.duration()
            {
                return child.status().map_or(ProcessEnd::TimedOut(limit), ProcessEnd::Exited);
            }
            let mut timeout = limit.map_or(Duration::MAX, |limit| limit.duration() - elapsed).min(STOP_CHECK);
            if elapsed < LIVE_AFTER {
                timeout = timeout.min(LIVE_AFTER - elapsed);
            } else if child.is_stopped_by_terminal() {
                return ProcessEnd::UsedTerminal;
            } else {
                outputs.recording.go_live();
            }
            if self.wait_and_read(outputs, Some(child), timeout)
                && let Some(status) = child.status()
            {
                return if launch::stopped_with_worker(status, self.batch) {
                    ProcessEnd::Interrupted
                } else {
                    ProcessEnd::Exited(status)
                };
            }
        }
    }

    /// Takes what the children of a process that has exited still write. One that lives on does not hold the attempt.
    fn read_until_closed(&mut self, outputs: &mut Outputs) {
        let exited = Instant::now();
        self.read(outputs, [true; 2]);
        while outputs.pipes.iter().any(|pipe| pipe.fd().is_some())
            && exited.elapsed() < LINGER
            && !self.batch.must_end(self.message.id())
        {
            if exited.elapsed() >= LIVE_AFTER {
                outputs.recording.go_live();
            }
            self.wait_and_read(outputs, None, LIVE_AFTER);
        }
    }

    /// Waits for output, and takes it. Returns whether the child may have exited.
    fn wait_and_read(&mut self, outputs: &mut Outputs, child: Option<&Child>, timeout: Duration) -> bool {
        let exit = child.and_then(Child::exit_fd);
        let timeout = if exit.is_some() { timeout } else { timeout.min(Duration::from_millis(5)) };
        let fds = [outputs.pipes[0].fd(), outputs.pipes[1].fd(), exit, Some(self.batch.waker())];
        let [stdout, stderr, exited, woken] = sys::wait_for(fds, None, timeout);
        if woken {
            self.batch.reset_waker();
        }
        self.read(outputs, [stdout, stderr]);
        exited || exit.is_none()
    }

    fn read(&mut self, outputs: &mut Outputs, ready: [bool; 2]) {
        for channel in CHANNELS.into_iter().filter(|channel| ready[*channel as usize]) {
            outputs.pipes[channel as usize].drain(self.buffer, |bytes| outputs.recording.push(channel, bytes));
        }
    }
}
