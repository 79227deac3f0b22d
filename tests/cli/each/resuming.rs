//! Stopping a run, and going on.

use rustix::process::Signal;

use super::{GATED, each, start_gated};
use crate::support::{Sandbox, until};

const INPUT: &str = "a\nslow\nc\n";

#[track_caller]
fn resumed(s: &Sandbox) -> String {
    s.write("go", "");
    each(s, 0, INPUT, &format!("-j1 --resume -- {GATED}")).stdout
}

#[test]
fn one_interrupt_lets_running_commands_finish() {
    let s = Sandbox::new();
    let mut run = start_gated(&s, INPUT, "-j1 --grace 1h");
    run.signal(Signal::INT);
    until("it is stopping", || run.stderr().contains("Stopping"));
    s.write("go", "");
    run.exits(6);
    assert!(run.stderr().contains("2 done, 1 left"), "{}", run.stderr());
    assert_eq!(resumed(&s), "c\n");
}

#[test]
fn a_second_interrupt_ends_them() {
    let s = Sandbox::new();
    let mut run = start_gated(&s, INPUT, "-j1 --grace 1h");
    run.signal(Signal::INT);
    until("it is stopping", || run.stderr().contains("Stopping"));
    run.signal(Signal::INT);
    run.exits(6);
    assert_eq!(resumed(&s), "slow\nc\n");
}

/// Kills a run whose first record is done, and whose second is running.
fn crash(s: &Sandbox) {
    let run = start_gated(s, INPUT, "-j1");
    until("the first is done", || run.stdout() == "a\n");
    drop(run);
}

#[test]
fn a_killed_run_is_resumed() {
    let s = Sandbox::new();
    crash(&s);
    assert_eq!(resumed(&s), "slow\nc\n");
}

#[test]
fn without_resume_what_a_killed_run_left_does_not_run() {
    let s = Sandbox::new();
    crash(&s);
    assert_eq!(each(&s, 0, "a\nz\n", &format!("-j1 -- {GATED}")).stdout, "a\nz\n");
}

#[test]
fn duplicates_run_and_are_left_out_once_for_each_time() {
    let s = Sandbox::new();
    assert_eq!(each(&s, 0, "a\na\n", "-- echo").stdout, "a\na\n");
    assert_eq!(each(&s, 0, "a\na\na\n", "--resume -- echo").stdout, "a\n");
    assert_eq!(each(&s, 0, "a\nb\n", "--resume --dry-run -- echo").stdout, "echo b\n");
}

#[test]
fn a_named_queue_is_resumed_by_a_changed_command() {
    let s = Sandbox::new();
    each(&s, 5, "a\nb\n", "-q mine -- test a =");
    assert_eq!(each(&s, 0, "a\nb\n", "-q mine --resume -- echo").stdout, "b\n");
}
