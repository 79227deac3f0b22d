//! How much a stream's threads claim, and how a batch is cut short.

use rustix::process::Signal;

use super::kit::*;
use crate::support::{Process, Sandbox, expect, until};

fn gated(settings: &str, messages: usize) -> Sandbox {
    let s = streaming(settings, &format!(r#"{AT_GATE}; echo "ok $id""#));
    close_gate(&s);
    load(&s, &numbered("", messages));
    s
}

/// A worker whose handler is on the first of a batch of twenty, with the second in its pipe.
fn in_mid_batch(options: &str) -> (Sandbox, Process) {
    let s = gated("--batch 20", 20);
    let worker = s.spawn(&format!("run-workers {options}"));
    until("it has the first", || s.lines("seen") == ["1"]);
    assert_eq!(count(&s, "running"), 20);
    (s, worker)
}

#[test]
fn a_fixed_batch_uses_pending_over_n_threads_up_to_the_limit() {
    for (messages, threads, running) in [(10, 1, 10), (11, 2, 11), (45, 3, 30)] {
        let s = gated("--batch 10 --max-threads 3", messages);
        let mut worker = s.spawn("run-workers --drain");
        until("the handlers have work", || s.lines("seen").len() >= threads);
        assert_eq!((count(&s, "active_threads"), count(&s, "running")), (threads as i64, running));
        open_gate(&s);
        worker.exits(0);
        assert_eq!((s.lines("starts").len(), s.lines("seen").len()), (threads, messages));
    }
}

#[test]
fn an_automatic_batch_uses_every_thread_and_starts_with_one_message_each() {
    let s = gated("--max-threads 3", 30);
    let _worker = s.spawn("run-workers");
    until("three handlers have work", || s.lines("seen").len() == 3);
    assert_eq!(count(&s, "running"), 3);
}

#[test]
fn a_batch_stops_growing_at_four_mebibytes() {
    let s = streaming("--batch 10", "");
    script(&s, "handler", &format!(": >started; {AT_GATE}"));
    close_gate(&s);
    expect(0, &mut s.command("enqueue -q q --from -"), format!("{}\n", "x".repeat(1 << 20)).repeat(6).as_bytes());
    let _worker = s.spawn("run-workers");
    until("it has started", || s.path("started").exists());
    assert_eq!(count(&s, "running"), 4);
}

#[test]
fn a_result_is_recorded_while_its_batch_goes_on() {
    let s = streaming("--batch 3", &format!(r#"[ $id = 1 ] || {AT_GATE}; echo "ok $id""#));
    close_gate(&s);
    load(&s, "1 2 3");
    let _worker = s.spawn("run-workers");
    s.ok("wait 1");
    assert_eq!(column(&s, "state"), "done running running");
}

#[test]
fn a_stop_takes_back_all_but_two_from_a_slow_handler() {
    let (s, worker) = in_mid_batch("");
    // By then a handler that was waiting for more input would have been sent the whole batch.
    until("it has been silent for long", || worker.stderr().contains("has not answered yet"));
    s.ok("queue stop q");
    until("the rest are back", || count(&s, "running") == 2);
    open_gate(&s);
    s.ok("queue stop q --wait");
    assert_eq!(column(&s, "attempts"), format!("1 1{}", " 0".repeat(18)));
    s.ok("queue start q");
    s.ok("queue wait q");
    assert_eq!(s.lines("seen").join(" "), numbered("", 20));
}

#[test]
fn a_term_finishes_what_was_sent_and_leaves_the_rest() {
    let (s, mut worker) = in_mid_batch("");
    worker.signal(Signal::TERM);
    until("the rest are back", || count(&s, "running") == 2);
    open_gate(&s);
    worker.exits(0);
    assert_eq!((count(&s, "done"), count(&s, "pending")), (2, 18));
}

#[test]
fn past_the_grace_everything_goes_back() {
    let (s, mut worker) = in_mid_batch("--grace 1ms");
    worker.stop();
    assert_eq!((count(&s, "pending"), count(&s, "failed")), (20, 0));
}

#[test]
fn cancelling_a_message_that_was_not_sent_leaves_the_handler_alone() {
    let (s, mut worker) = in_mid_batch("--drain");
    s.ok("message cancel 10");
    open_gate(&s);
    worker.exits(0);
    assert_eq!((count(&s, "done"), s.lines("seen").len(), s.lines("starts").len()), (19, 19, 1));
}

#[test]
fn cancelling_the_message_in_hand_ends_the_handler_and_costs_the_others_nothing() {
    let (s, mut worker) = in_mid_batch("--drain");
    s.ok("message cancel 1");
    open_gate(&s);
    worker.exits(0);
    assert_eq!(column(&s, "state"), format!("cancelled{}", " done".repeat(19)));
    assert_eq!(column(&s, "attempts"), ["1"; 20].join(" "));
}
