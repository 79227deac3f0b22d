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
    // That is recorded a moment after the output is written, and a kill in between repeats the record.
    until("its output is known to be written", || {
        s.sql("SELECT body FROM documents WHERE kind = 'each'").contains(r#""unwritten":[[2,"#)
    });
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

#[test]
fn a_record_whose_output_met_a_full_disk_runs_again() {
    let s = Sandbox::new();
    s.write("records", "silent\nloud\n");
    let line = r#"--from records -j1 -- sh -c 'echo $1 >> ran; [ $1 = silent ] || echo $1' _"#;
    let full = std::fs::File::create("/dev/full").unwrap();
    assert_eq!(s.command(&format!("each {line}")).stdout(full).output().unwrap().status.code(), Some(1));
    assert_eq!(each(&s, 0, "", &format!("--resume {line}")).stdout, "loud\n");
    assert_eq!(each(&s, 0, "", &format!("--resume {line}")).stdout, "");
    assert_eq!(s.lines("ran"), ["silent", "loud", "loud"]);
}

#[test]
fn records_that_were_held_back_at_a_kill_run_again() {
    let s = Sandbox::new();
    s.write("records", "first\nslow\nb\nc\n");
    let line = format!("-q run --from records -j2 --keep-order -- {}", super::GATED);
    let killed = s.spawn(&format!("each {line}"));
    until("all but the slow one are done", || {
        s.lines("started").len() == 4 && s.id("message count -q run --state done") == 3
    });
    until("the first is known to be written", || {
        s.sql("SELECT body FROM documents WHERE kind = 'each'").contains(r#""unwritten":[[2,"#)
    });
    assert_eq!(killed.stdout(), "first\n");
    drop(killed);
    s.write("go", "");
    assert_eq!(each(&s, 0, "", &format!("--resume {line}")).stdout, "slow\nb\nc\n");
}
