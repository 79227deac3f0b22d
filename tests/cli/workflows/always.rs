use super::{enqueue_all, two_queues};
use crate::{
    basics::kit::*,
    support::{Sandbox, quote},
};

#[test]
fn a_clean_up_starts_after_success_failure_or_cancellation() {
    let s = two_queues("");
    enqueue_all(&s, &["q good", "q bad", "q dropped --delay 1h", "r 1 --after 1 --always", "r 2 --after 2 --always"]);
    s.ok("enqueue -q r 3 --after 3 --always");
    s.ok("message cancel 3");
    s.drain(5);
    assert_eq!(s.all_states(), "done failed cancelled done done done");
    s.ok("wait 4 5 6");
}

#[test]
fn a_clean_up_waits_while_anything_upstream_can_still_run() {
    let s = two_queues("");
    s.ok(&format!("queue add slow --exec {}", quote(GATED)));
    enqueue_all(&s, &["q bad", "slow x", "q join --after 1,2", "r clean --after 3 --always"]);
    let mut worker = s.spawn("run-workers");
    s.await_states("failed running waiting waiting");
    // A later message shows that the worker has looked since the failure.
    s.ok("enqueue -q r marker --wait");
    assert_eq!(s.all_states(), "failed running waiting waiting done");
    s.write("go", "");
    s.await_states("failed done waiting done done");
    worker.stop();
}

#[test]
fn a_prerequisite_behind_a_held_lane_counts_as_stuck() {
    let s = two_queues("");
    enqueue_all(&s, &["q bad --key k", "q behind --key k", "r clean --after 2 --always", "r report --after 3"]);
    s.drain(5);
    assert_eq!(s.handled(), "bad clean report");
}

#[test]
fn a_prerequisite_with_a_retry_to_come_is_not_stuck() {
    let s = two_queues("--retry interval --retry-interval 10m");
    enqueue_all(&s, &["q bad", "r clean --after 1 --always"]);
    s.drain(6);
    assert_eq!(s.all_states(), "scheduled waiting");
}

#[test]
fn a_script_can_take_a_clean_up_without_any_worker() {
    let s = with_queue("--pull");
    enqueue_all(&s, &["q work", "q clean --after 1 --always"]);
    let receipt = s.ok("message take -q q -o ids").stdout;
    s.exits(6, "message take -q q");
    s.ok(&format!("message fail {receipt}"));
    s.ok("message take -q q").stdout_has("\"payload\":\"clean\"");
}

#[test]
fn a_take_finds_a_clean_up_among_very_many_that_still_wait() {
    let s = Sandbox::new();
    s.ok("queue add failing --retry none --exec false");
    s.ok("queue add idle --pull");
    s.ok("queue add clean --pull");
    let (waiting, failed) = (s.id("enqueue -q idle x"), s.id("enqueue -q failing x"));
    s.write("many", "x\n".repeat(500));
    s.ok(&format!("enqueue -q clean --from many --after {waiting} --always"));
    s.ok(&format!("enqueue -q clean --after {failed} --always wanted"));
    s.drain(5);
    s.ok("--json message take -q clean").stdout_has("wanted");
}
