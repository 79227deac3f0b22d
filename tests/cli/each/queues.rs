//! The queue of a run, as other commands see it.

use rustix::process::Signal;

use super::{GATED, each, start_gated};
use crate::support::{Sandbox, until};

#[test]
fn the_same_command_cannot_run_twice_at_once() {
    let s = Sandbox::new();
    let mut first = start_gated(&s, "slow\n", "");
    each(&s, 4, "b\n", &format!("-- {GATED}")).stderr_has("running already");
    each(&s, 0, "b\n", &format!("-q other -- {GATED}"));
    s.write("go", "");
    first.exits(0);
}

#[test]
fn an_ordinary_queue_is_refused() {
    let s = Sandbox::new();
    s.ok("queue add plain --commands");
    each(&s, 4, "a\n", "-q plain -- echo").stderr_has("ordinary queue");
    each(&s, 4, "a\n", "-q jobs -- echo");
}

#[test]
fn other_commands_pass_it_by() {
    let s = Sandbox::new();
    let mut run = start_gated(&s, "slow\nb\n", "-q mine -j1 --grace 0s");
    run.signal(Signal::TERM);
    run.exits(6);
    each(&s, 5, "a\n", "-q broken -- false");

    s.drain(0);
    s.ok("queue wait --all-done");
    s.ok("check").stdout_has("0 queues");
    assert!(!s.ok("export").stdout.contains("mine"));
    s.write("other.toml", "");
    s.ok("apply other.toml --prune --yes");
    s.exits(4, "submit -q mine -- true");
    assert_eq!(s.lines("started"), ["slow"]);

    s.write("go", "");
    s.ok("run-workers --drain -q mine");
    assert_eq!(s.lines("started"), ["slow", "slow", "b"]);
}

#[test]
fn a_running_record_can_be_read_and_cancelled() {
    let s = Sandbox::new();
    let mut run = start_gated(&s, "a\nslow\nc\n", "-j1 -q mine");
    until("the first is done", || run.stdout() == "a\n");
    assert_eq!(s.ok("logs 1").stdout, "a\n");
    assert_eq!(s.json("status")["workers"], 1);
    s.ok("message cancel 2");
    run.exits(6);
    assert_eq!(run.stdout(), "a\nc\n");
}

#[test]
fn a_queue_goes_once_it_has_been_unused_for_its_keep() {
    let s = Sandbox::new();
    each(&s, 0, "a\n", "-q lasting -- true");
    each(&s, 5, "a\n", "-q at-once --keep 0s -- false").stderr_has("failed: a");
    s.exits(3, "queue show at-once");
    each(&s, 0, "a\n", "-q brief --keep 200ms -- true");
    until("a later run removes it", || {
        each(&s, 0, "", "-q later -- true");
        !s.ok("queue list").stdout.contains("brief")
    });
    s.ok("queue show lasting");
}

#[test]
fn an_unnamed_queue_keeps_no_output_and_is_passed_by() {
    let s = Sandbox::new();
    s.write("file", "hunter2");
    each(&s, 5, "file\nmissing\n", "-j1 -- cat").stdout_has("hunter2");
    assert_eq!(s.ok("logs 1").stderr_has("was not kept").stdout, "");
    s.exits(1, "show 1 --result").stderr_has("each -q NAME");
    assert!(!s.ok("list --json").stdout.contains("hunter2"));

    assert_eq!(s.ok("queue list -o ids").stdout, "");
    s.ok("queue list 'each.*'").stdout_has("each.cat-");
    assert_eq!(s.json("retry --all")["count"], 0);
    assert_eq!(s.json("retry -q 'each.*'")["count"], 1);
}
