//! `queue wait`, a drain and `check` pass only if the work was done.

use rustix::process::Signal;

use super::kit::*;
use crate::support::{Sandbox, expect, until};

const GATES: [&str; 3] = ["queue wait", "run-workers --drain", "run-workers --until-empty"];

#[test]
fn a_failure_fails_every_gate_until_it_is_dealt_with() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.ok("queue add other --exec true");
    s.put_words("bad good gone");
    s.ok("message cancel 3");
    s.drain(5);
    for gate in GATES {
        s.exits(5, gate).stderr_has("queue 'q' has 1 failed message").stderr_has("qlane why 1");
        s.ok(&format!("{gate} --allow-failed"));
    }
    s.ok("queue wait other");
    s.ok("run-workers --drain -q other");
    s.exits(5, "queue wait q 'typo*'");
    s.exits(1, "check").stdout_has("WARNING - q: 1 failed message");
    s.ok("check --errors 1");
    s.write("fixed", "");
    s.ok("retry 1");
    s.drain(0);
    s.ok("queue wait --all-done");
    s.ok("check");
}

#[test]
fn a_failure_under_another_worker_fails_a_wait_that_is_under_way() {
    let s = with_handler(&format!("{GATED}; exit 1"), "");
    s.put_words("x");
    let _worker = s.spawn("run-workers");
    s.await_start(1);
    let mut gates = GATES.map(|gate| s.spawn(gate));
    s.write("go", "");
    gates.iter_mut().for_each(|gate| gate.exits(5));
}

#[test]
fn a_failure_that_holds_something_is_never_allowed() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("a:bad");
    s.exits(5, "run-workers --drain --allow-failed").stderr_has("holding 1 lane");
    s.ok("cancel 1");
    let failing = s.id("enqueue -q q bad");
    s.ok(&format!("enqueue -q q next --after {failing}"));
    for gate in ["run-workers --drain", "queue wait"] {
        s.exits(5, &format!("{gate} --allow-failed")).stderr_has("is stuck behind");
    }
}

#[test]
fn a_retry_is_work_left_and_what_was_put_off_is_not() {
    let s = with_handler(
        &format!("[ $QLANE_KEY = d ] && exec qlane message defer $QLANE_ID 1h; {FAIL_ON_BAD}"),
        "--retry interval",
    );
    for later in ["--delay 1h", "--dedup x --debounce 1h", "--key d"] {
        s.ok(&format!("enqueue -q q later {later}"));
    }
    s.drain(0);
    s.exits(6, "run-workers --drain --all-done").stderr_has("3 messages left");
    s.exits(6, "queue wait q --timeout 10ms");
    let id = s.id("enqueue -q q bad");
    s.drain(6).stderr_has(&format!("message {id} in queue 'q' has failed, and awaits a retry"));
    // A later success does not hide it.
    s.put_words("good");
    s.drain(6);
    s.ok("run-workers --drain --allow-failed");
}

#[test]
fn due_work_in_a_stopped_queue_counts_if_the_queue_is_named() {
    let s = with_handler("true", "");
    s.ok("queue stop q");
    s.ok("run-workers --drain -q q");
    s.put_words("x");
    s.drain(0);
    s.ok("run-workers --drain -q 'q*'");
    s.exits(6, "run-workers --drain -q q").stderr_has("qlane queue start q");
    s.exits(6, "run-workers --drain --all-done");
    s.ok("queue start q");
    s.ok("system shutdown");
    s.drain(6).stderr_has("qlane system startup");
}

#[test]
fn a_mistyped_glob_is_not_found() {
    let s = with_handler("true", "");
    s.exits(3, "queue wait q 'typo*'").stderr_has("no queue matches 'typo*'");
    s.exits(3, "run-workers --drain -q 'typo*'");
    s.exits(3, "run-workers --until-empty --allow-failed -q 'typo*'");
    s.exits(3, "check -q 'typo*'").stdout_has("UNKNOWN");
    s.exits(2, "run-workers --all-done");
    s.exits(2, "run-workers --allow-failed");
}

#[test]
fn all_done_counts_what_expired_until_it_is_requeued() {
    let s = with_handler("true", "");
    s.ok("enqueue -q q x --delay 1h --expires 1ms");
    s.ok("run-workers --until-empty");
    s.exits(6, "queue wait --all-done").stderr_has("message 1 in queue 'q' expired");
    s.ok("message requeue 1");
    s.ok("run-workers --drain --all-done");
}

#[test]
fn all_done_counts_what_waited_for_a_message_that_expired() {
    let s = with_handler("true", "");
    s.ok("queue add other --exec true");
    let first = s.id("enqueue -q other x --delay 1h");
    let second = s.id(&format!("enqueue -q other x --after {first} --expires 1h"));
    s.ok(&format!("enqueue -q q x --after {second}"));
    s.ok("queue set other --expires 1ms");
    s.ok("run-workers --until-empty -q other");
    s.exits(6, "run-workers --drain -q q --all-done").stderr_has("waited for work that expired");
}

#[test]
fn a_deferral_after_a_failure_is_no_retry_until_it_fails_again() {
    let script = "echo >> runs; [ $(wc -l < runs) = 2 ] || exit 1
        qlane queue set q --retry-interval 1h; qlane message defer $QLANE_ID $(cat)";
    for (wait, runs, code, reason) in [("1h", 2, 0, "deferred by its handler"), ("1ms", 3, 6, "retry")] {
        let s = with_handler(script, "--max-attempts 3 --retry-interval 1ms");
        s.put_words(wait);
        until("it has had its runs", || {
            s.ok("run-workers --drain --allow-failed");
            s.lines("runs").len() == runs
        });
        s.drain(code);
        s.ok("why 1").stdout_has(reason);
    }
}

#[test]
fn an_interrupted_drain_fails_only_if_work_is_left() {
    for (words, code) in [("one two", 6), ("one", 0)] {
        let s = with_handler(GATED, "");
        s.put_words(words);
        let mut drain = s.spawn("run-workers --drain");
        s.await_start(1);
        drain.signal(Signal::TERM);
        until("it is stopping", || drain.stderr().contains("stopping"));
        s.write("go", "");
        drain.exits(code);
    }
}

#[test]
fn a_closed_stdout_hides_no_failure() {
    let s = with_handler("false", "");
    let _worker = s.spawn("run-workers");
    for (code, line) in [(5, "enqueue -q q x --wait"), (5, "run-workers --drain --json"), (1, "check")] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(s.command(line).stdout(writer).output().unwrap().status.code(), Some(code), "{line}");
    }
}

#[test]
fn a_wait_for_a_message_that_a_restore_removed_fails() {
    // A file cannot be restored while a waiter has it open.
    let Some(s) = Sandbox::on_postgres() else { return };
    s.ok("queue add q --pull");
    let kept = s.id("enqueue -q q kept");
    s.ok("db backup before.db");
    let mut waiter = s.spawn("enqueue -q q lost --wait");
    until("it has stored its message", || waiter.stdout().ends_with('\n'));
    let mut other = s.spawn(&format!("wait {kept}"));
    s.ok("db restore before.db --yes");
    waiter.exits(5);
    assert!(waiter.stderr().contains("was removed by a restore"), "{}", waiter.stderr());
    let receipt = s.ok("message take -q q -o ids").stdout;
    s.ok(&format!("message ack {receipt}"));
    other.exits(0);
}

#[test]
fn a_wait_outlasts_a_locked_store() {
    let s = Sandbox::on_file();
    s.ok("queue add q --pull");
    let mut waiter = s.spawn("--lock-timeout 20ms enqueue -q q x --wait");
    until("it has stored its message", || waiter.stdout() == "1\n");
    // The waiter must write to import the row.
    waiter.signal(Signal::STOP);
    s.sql("INSERT INTO inbox (queue, payload) VALUES ('q', 'y')");
    let lock = s.lock();
    waiter.signal(Signal::CONT);
    until("it has met the lock", || waiter.stderr().contains("still waiting"));
    expect(6, &mut s.command("--lock-timeout 20ms wait 1 --timeout 50ms"), b"").stderr_has("stayed locked");
    drop(lock);
    let receipt = s.ok("message take -q q -o ids").stdout;
    s.ok(&format!("message ack {receipt}"));
    waiter.exits(0);
}
