//! A worker whose log is not read, whose terminal closes or is prompted on, or whose stream handler turns slow.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

use nix::sys::signal::{self, SigHandler};
use rustix::{
    fs::{Mode, OFlags},
    process::{Pid, Signal},
    pty::{self, OpenptFlags},
};
use serde_json::Value;

use crate::{
    handlers::kit::*,
    support::{Sandbox, quote, until},
};

/// A worker whose output the test holds. It is killed if the test ends first.
struct Worker(Child);

impl Worker {
    fn terminate(&self) {
        rustix::process::kill_process(Pid::from_child(&self.0), Signal::TERM).unwrap();
    }

    fn exit_code(&mut self) -> Option<i32> {
        until("the worker exits", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

const NOISY: usize = 3000;

/// Every message fails with a long error, so the log is larger than a pipe and the worker's buffer together.
fn noisy() -> Sandbox {
    let s = streaming("", &format!("echo fail $id {}", "x".repeat(900)));
    load(&s, &numbered("", NOISY));
    s
}

#[test]
fn a_worker_whose_output_is_not_read_works_on_and_obeys_term() {
    let s = noisy();
    let (_reader, writer) = std::io::pipe().unwrap();
    let mut command = s.command("run-workers --json");
    let mut worker = Worker(command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap());
    until("all have run", || count(&s, "failed") == NOISY as i64);
    worker.terminate();
    assert_eq!(worker.exit_code(), Some(0));
}

#[test]
fn a_drain_whose_log_is_not_read_exits_with_its_code_and_leaves_whole_lines() {
    let s = noisy();
    let mut worker = Worker(s.command("run-workers --drain").stderr(Stdio::piped()).spawn().unwrap());
    assert_eq!(worker.exit_code(), Some(5));
    let mut log = String::new();
    worker.0.stderr.take().unwrap().read_to_string(&mut log).unwrap();
    assert!(log.ends_with("x\n"));
}

#[test]
fn dropped_log_lines_are_counted_when_reading_resumes() {
    let s = noisy();
    let mut worker = Worker(s.command("run-workers --quiet --log json").stderr(Stdio::piped()).spawn().unwrap());
    until("all have run", || count(&s, "failed") == NOISY as i64);
    worker.terminate();
    let lines = BufReader::new(worker.0.stderr.take().unwrap()).lines();
    let log: Vec<Value> = lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    let written = log.iter().filter(|entry| entry["event"] == "failed").count() as u64;
    let dropped: u64 = log.iter().filter_map(|entry| entry["count"].as_u64()).sum();
    assert!(dropped > 0);
    assert_eq!(written + dropped, NOISY as u64);
}

fn with_hangups(s: &Sandbox, inherited: SigHandler) -> Command {
    let mut command = s.command("run-workers");
    // SAFETY: `signal` may be called between fork and exec.
    unsafe { command.pre_exec(move || Ok(signal::signal(signal::SIGHUP, inherited).map(drop)?)) };
    command
}

#[test]
fn a_hangup_lets_the_job_finish_even_when_it_comes_twice() {
    let s = Sandbox::new();
    s.ok(&format!("queue add q --exec ': >began; {AT_GATE}'"));
    close_gate(&s);
    load(&s, "1 2");
    let mut worker = s.start(&mut with_hangups(&s, SigHandler::SigDfl));
    until("it has begun", || s.path("began").exists());
    worker.signal(Signal::HUP);
    until("it is stopping", || worker.stderr().contains("stopping"));
    worker.signal(Signal::HUP);
    assert_eq!(count(&s, "running"), 1);
    open_gate(&s);
    worker.exits(0);
    assert_eq!(column(&s, "state"), "done ready");
}

#[test]
fn a_hangup_that_was_inherited_as_ignored_stays_ignored() {
    let s = Sandbox::new();
    s.ok("queue add q --exec true");
    let mut worker = s.start(&mut with_hangups(&s, SigHandler::SigIgn));
    s.ok("enqueue -q q --wait 1");
    worker.signal(Signal::HUP);
    s.ok("enqueue -q q --wait 2");
    worker.stop();
}

#[test]
fn a_handler_that_uses_the_terminal_fails_with_the_reason() {
    let handlers = [
        ("--exec", "read answer </dev/tty"),
        ("--exec", "cat /dev/tty; true"),
        ("--exec", "stty -echo </dev/tty"),
        ("--stream", "read answer </dev/tty"),
    ];
    for (kind, handler) in handlers {
        let s = Sandbox::new();
        s.ok(&format!("queue add q {kind} {}", quote(handler)));
        load(&s, "x");
        let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&keyboard).and_then(|()| pty::unlockpt(&keyboard)).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let terminal = File::from(rustix::fs::open(&name, flags, Mode::empty()).unwrap());
        let mut command = s.command("run-workers --drain");
        let take_terminal =
            move || Ok(rustix::process::setsid().and_then(|_| rustix::process::ioctl_tiocsctty(&terminal))?);
        // SAFETY: both are plain system calls.
        unsafe { command.pre_exec(take_terminal) };
        s.start(&mut command).exits(5);
        assert_error(&s, 1, "tried to use the terminal");
    }
}

#[test]
fn a_stop_takes_back_what_a_stream_handler_that_turned_slow_has_not_read() {
    for settings in ["", "--batch 1000"] {
        let s = streaming(settings, &format!(r#"[ $id = 2100 ] && {AT_GATE}; echo "ok $id""#));
        close_gate(&s);
        load(&s, &numbered("", 4000));
        let mut worker = s.spawn("run-workers --quiet");
        until("it has turned slow", || s.lines("seen").len() == 2100);
        worker.signal(Signal::TERM);
        until("the rest are back", || count(&s, "running") <= 2);
        open_gate(&s);
        worker.exits(0);
        s.drain(0);
        assert_eq!(s.lines("seen").join(" "), numbered("", 4000));
    }
}

#[test]
fn a_stop_ends_a_stream_handler_that_read_ahead_and_turned_slow() {
    // `cat` reads whatever is sent, so nothing can be taken back. A long burst of answers earns a wide window.
    let s = streaming("--batch 1000", "");
    let slow = r#"[ "$id" -gt 1001 ] && [ "$id" -le 2000 ] && [ -e gate ] && { : >slow; sleep 1; }"#;
    let hoard = r#"[ "$id" -le 1000 ] && { all="$all $id"; [ "$id" = 1000 ] && printf 'ok %s\n' $all; continue; }"#;
    let each = format!("id=${{line#*:}}; id=${{id%%,*}}; {hoard}; {slow}; echo ok $id");
    script(&s, "handler", &format!("cat | while read -r line; do {each}; done"));
    close_gate(&s);
    load(&s, &numbered("", 2000));
    let mut worker = s.spawn("run-workers --quiet");
    until("it has turned slow", || s.path("slow").exists());
    worker.stop();
    assert_eq!((count(&s, "running"), count(&s, "failed")), (0, 0));
    assert!(count(&s, "pending") > 100);
    open_gate(&s);
    s.drain(0);
    assert_eq!(count(&s, "done"), 2000);
}
