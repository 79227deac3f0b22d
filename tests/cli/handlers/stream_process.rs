//! A stream handler's process: kept, restarted, timed out and closed.

use rustix::process::{Pid, Signal};

use super::kit::*;
use crate::support::{Sandbox, until};

const OK: &str = r#"echo "ok $id""#;

#[test]
fn one_process_serves_many_batches_and_sees_its_stdin_closed_at_the_end() {
    let s = streaming("--batch 2", OK);
    load(&s, &numbered("", 9));
    s.drain(0);
    assert_eq!((s.lines("starts").len(), s.lines("ends")), (1, s.lines("starts")));
}

#[test]
fn a_death_fails_the_oldest_unanswered_message_alone() {
    let s = streaming("--batch 10", &format!("[ $payload = bad ] && echo 'out of cheese' >&2 && exit 3; {OK}"));
    load(&s, "1 2 bad 4 5 6");
    s.drain(5);
    assert_eq!(column(&s, "state"), "done done failed done done done");
    assert_eq!(column(&s, "attempts"), "1 1 1 1 1 1");
    assert_eq!(message(&s, 3)["error"], "the handler ended (exit code 3) without an answer: out of cheese");
    assert_eq!(message(&s, 3)["exit_code"], 3);
    assert_eq!(s.lines("starts").len(), 2);
}

#[test]
fn a_death_is_not_blamed_on_what_was_said_about_an_earlier_message() {
    let s = streaming("--batch 1", &format!("[ $payload = bad ] && exit 3; echo 'all is well' >&2; {OK}"));
    load(&s, "1 bad");
    s.drain(5);
    assert_eq!(message(&s, 2)["error"], "the handler ended (exit code 3) without an answer");
    assert_eq!(s.ok("logs 2").stdout, "");
}

#[test]
fn the_time_limit_fails_one_message_and_the_next_gets_a_new_process() {
    let s = streaming("--batch 10", &format!("[ $payload = slow ] && {AT_GATE}; {OK}"));
    close_gate(&s);
    s.ok("enqueue -q q slow --time-limit 200ms");
    load(&s, "2 3");
    s.drain(5);
    assert_eq!(column(&s, "state"), "failed done done");
    assert_eq!(column(&s, "attempts"), "1 1 1");
    assert_error(&s, 1, "the time limit of 200ms passed");
}

#[test]
fn a_handler_that_closes_its_stdout_has_failed() {
    let s = streaming("", &format!("exec >&-; {AT_GATE}"));
    close_gate(&s);
    load(&s, "x");
    s.drain(5);
    assert_error(&s, 1, "closed its stdout");
}

#[test]
fn a_handler_that_keeps_dying_is_restarted_ever_more_slowly() {
    let s = Sandbox::new();
    s.ok("queue add q --stream no-such-program");
    load(&s, &numbered("", 5));
    s.drain(5);
    assert_error(&s, 5, "not found");
    let started = |id| message(&s, id)["started_at"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
    assert!(started(5).as_millisecond() - started(4).as_millisecond() >= 400);
}

#[test]
fn a_death_while_idle_costs_no_message() {
    let s = streaming("", OK);
    let _worker = s.spawn("run-workers");
    s.ok("enqueue -q q 1 --wait");
    let pid = s.lines("starts").remove(0);
    rustix::process::kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap(), Signal::KILL).unwrap();
    // Where there is no /proc, starting the next command takes long enough.
    until("it is dead", || {
        std::fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z"))
    });
    s.ok("enqueue -q q 2 --wait");
    assert_eq!(column(&s, "attempts"), "1 1");
}

#[test]
fn a_changed_stopped_or_deleted_queue_closes_its_handler() {
    let s = streaming("", OK);
    let _worker = s.spawn("run-workers");
    let changes = ["queue set q --stream './handler new'", "queue stop q", "queue delete q --yes"];
    for (before, change) in changes.into_iter().enumerate() {
        s.ok("queue start q");
        s.ok("enqueue -q q x --wait");
        assert_eq!(s.lines("starts").len(), before + 1);
        s.ok(change);
        until(change, || s.lines("ends") == s.lines("starts"));
    }
}

#[test]
fn a_handler_that_ignores_the_end_of_its_input_is_ended() {
    let s = streaming("", "");
    script(&s, "handler", &format!("trap ': >termed; exit' TERM; read line; echo ok 1; {AT_GATE}"));
    close_gate(&s);
    load(&s, "x");
    s.drain(0);
    assert!(s.path("termed").exists());
}

#[test]
fn after_a_workers_crash_a_lane_batch_is_repeated_in_order() {
    let s = streaming("--batch 10 --lane-batch 10", &format!("[ $id = 2 ] && {AT_GATE}; {OK}"));
    close_gate(&s);
    load(&s, "a:1 a:2 a:3 a:4");
    let worker = s.spawn("run-workers");
    s.ok("wait 1");
    until("it has the second", || s.lines("seen").len() == 2);
    drop(worker);
    let mut next = s.spawn("run-workers --drain");
    until("it has the second again", || s.lines("seen").len() == 3);
    open_gate(&s);
    next.exits(0);
    assert_eq!(s.lines("seen"), ["a:1", "a:2", "a:2", "a:3", "a:4"]);
}
