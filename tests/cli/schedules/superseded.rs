//! A failed run, once a later one has succeeded.

use serde_json::json;

use super::{CHAIN, nightly, runs};
use crate::{basics::kit::*, support::Sandbox};

/// Runs the script twice, failing and then succeeding. Returns the first run.
fn fail_then_succeed(s: &Sandbox) -> i64 {
    let failed = s.id("schedule run night");
    s.drain(5);
    s.exits(2, "check");
    s.write("fixed", "");
    s.ok("schedule run night");
    s.drain(0);
    failed
}

#[test]
fn it_stops_counting_and_can_still_be_retried() {
    let s = nightly("", CHAIN);
    let failed = fail_then_succeed(&s);
    assert_eq!(runs(&s), "done 4 0, failed 4 1");
    s.ok("alert add a -q jobs --errors 0 --pending 0 --oldest 1ms --notify-exec true");
    for line in ["check --errors 0", "queue wait jobs --all-done", "run-workers --until-empty --all-done"] {
        s.ok(line);
    }
    s.ok("alert delete a");

    std::fs::remove_file(s.path("fixed")).unwrap();
    s.ok(&format!("retry --run {failed}"));
    s.drain(5);
    s.write("fixed", "");
    s.ok(&format!("retry --run {failed}"));
    s.drain(0);
    assert_eq!(runs(&s), "done 4 0, done 4 0");
}

#[test]
fn other_failures_in_its_queue_still_count() {
    let s = nightly("", CHAIN);
    fail_then_succeed(&s);
    let other = s.id("submit -- false");
    s.drain(5).stderr_has("has 1 failed message").stderr_has(&format!("why {other}"));
    s.exits(1, "check").stdout_has("1 failed message");
}

#[test]
fn it_goes_with_keep_unless_other_work_waits_for_it() {
    let s = nightly("", CHAIN);
    let failed = fail_then_succeed(&s);
    let step = s.json(&format!("list --run {failed} --state failed"))[0]["id"].take();
    let outsider = s.id(&format!("submit --after {step} -- true"));
    s.ok("queue set jobs --keep 0");
    s.drain(5).stderr_has(&format!("message {outsider} is stuck"));
    s.ok(&format!("cancel {outsider}"));
    s.drain(0);
    assert_eq!(s.json("list --state unfinished"), json!([]));
    assert_eq!(runs(&s), "done 4 0, failed 4 1");
}

#[test]
fn a_lane_that_it_holds_counts_only_while_it_holds_others() {
    let s = nightly("", "qlane submit -k run$QLANE_RUN -- test -e fixed; qlane submit -k run$QLANE_RUN -- true");
    let failed = fail_then_succeed(&s);
    s.ok("check");
    s.ok(&format!("submit -k run{failed} -- true"));
    s.ok("queue set jobs --keep 0");
    s.drain(5).stderr_has("holding 1 lane");
    s.exits(2, "check");
}

#[test]
fn deleting_its_schedule_does_not_bring_it_back() {
    let s = nightly("", CHAIN);
    let failed = fail_then_succeed(&s);
    s.ok("schedule delete night");
    s.ok("check");
    s.ok("db check");
    assert_eq!(
        column(&s.json(&format!("list --run {failed}")), "state"),
        json!(["done", "done", "cancelled", "cancelled"])
    );
}

#[test]
fn a_failed_payload_is_never_passed_by() {
    let s = with_handler("test -e fixed", "--keep 0");
    s.ok("schedule add night --every 1h -q q --payload x");
    s.ok("schedule run night");
    s.drain(5);
    s.write("fixed", "");
    s.ok("schedule run night");
    s.drain(5);
    assert_eq!(runs(&s), "done 1 0, failed 1 1");
}
