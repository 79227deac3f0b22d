//! Input that is still arriving, and may never end.

use std::{
    io::{PipeWriter, Write},
    os::fd::OwnedFd,
};

use rustix::process::Signal;

use super::each;
use crate::support::{Process, Sandbox, until};

fn start_piped(s: &Sandbox, args: &str) -> (Process, PipeWriter) {
    let (reader, writer) = std::io::pipe().unwrap();
    (s.start(s.command(&format!("each {args}")).stdin(OwnedFd::from(reader))), writer)
}

#[test]
fn each_line_runs_when_it_arrives() {
    let s = Sandbox::new();
    let (mut run, mut input) = start_piped(&s, "--keep-order -- echo");
    for (line, all) in [("a\n", "a\n"), ("b\n", "a\nb\n")] {
        input.write_all(line.as_bytes()).unwrap();
        until("the line has run", || run.stdout() == all);
    }
    drop(input);
    run.exits(0);
}

#[test]
fn a_stop_before_the_end_of_the_input_is_no_success() {
    let s = Sandbox::new();
    let (mut run, mut input) = start_piped(&s, "-- echo");
    input.write_all(b"a\n").unwrap();
    until("the line has run", || run.stdout() == "a\n");
    run.signal(Signal::TERM);
    run.exits(6);
    assert!(run.stderr().contains("1 record so far: 1 done"), "{}", run.stderr());
}

#[test]
fn a_bad_line_in_a_pipe_ends_the_input_and_those_before_it_run() {
    let s = Sandbox::new();
    let run = each(&s, 2, "a\nb\0c\nd\n", "-- echo");
    assert_eq!(run.stderr_has("line 2").stderr_has("the rest was not read").stdout, "a\n");
    s.write("list", "a\nb\0c\nd\n");
    assert_eq!(s.exits(2, "each --from list -- echo").stderr_has("nothing was run").stdout, "");
}

#[test]
fn only_a_few_records_are_stored_ahead_even_at_a_resume() {
    let s = Sandbox::new();
    s.write("list", (1..=50_000).map(|number| format!("{number}\n")).collect::<String>());
    for resume in ["", "--resume"] {
        s.exits(5, &format!("each -q big -j1 --halt soon {resume} --from list -- test 3 -ne"))
            .stderr_has("50000 records")
            .stderr_has("49997 left");
    }
    assert!(s.id("message count") <= 3000);
}

#[test]
fn endless_input_forgets_what_is_past_its_keep() {
    let s = Sandbox::new();
    let (mut run, mut input) = start_piped(&s, "-q endless --keep 1ms -- echo");
    for count in 1..=5 {
        input.write_all(b"a\n").unwrap();
        until("the line has run", || run.stdout().lines().count() == count);
    }
    assert!(s.id("message count") <= 2);
    s.ok("queue set endless --keep 1h");
    run.signal(Signal::TERM);
    run.exits(6);
    each(&s, 4, "a\n", "-q endless --resume -- echo").stderr_has("cannot be resumed");
}

#[test]
fn a_stopped_queue_ends_the_reading() {
    let s = Sandbox::new().initialised();
    s.ok("system shutdown --yes");
    each(&s, 6, "a\n".repeat(10_000), "-- true").stderr_has("so far").stderr_has("keeps its queue from running");
}
