//! Each kind of event, and who hears of it.

use serde_json::json;

use super::hook::*;
use crate::{handlers::kit::load, support::until};

#[test]
fn a_failure_that_holds_its_lane_is_one_notice() {
    let s = watched("", "");
    load(&s, "a:bad a:2 b:1");
    s.drain(5);
    let [notice] = notices(&s).try_into().unwrap();
    let fields = ["event", "queue", "key", "message_id", "error", "count", "holds", "hold"].map(|field| &notice[field]);
    assert_eq!(json!(fields), json!(["error", "q", "a", 1, "exit code 1: no such customer", 1, true, "lane"]));
    assert_eq!(notice_count(&s), 1);
}

#[test]
fn hold_alone_passes_over_failures_that_hold_nothing() {
    let s = watched("", "--on hold --every 0");
    load(&s, "bad a:bad");
    s.drain(5);
    s.ok("queue set q --on-error continue");
    load(&s, "b:bad");
    s.drain(5);
    assert_eq!([notice_fields(&s, "event"), notice_fields(&s, "key")], ["hold", "a"]);
}

#[test]
fn each_retry_is_an_event_and_only_the_last_failure_an_error() {
    let s = watched("--max-attempts 3 --retry-interval 1ms", "--on retry --every 0");
    s.ok("queue watch q --notify-exec 'cat >>errors' --every 0");
    load(&s, "bad");
    s.exits(5, "run-workers --until-empty");
    assert_eq!((notice_fields(&s, "event").as_str(), s.lines("errors").len()), ("retry retry", 1));
}

#[test]
fn each_new_pause_is_an_error_however_often_it_is_tried() {
    let s = watched("--on-error pause --sleep 1h", "--every 0");
    load(&s, "bad bad");
    s.drain(5);
    s.drain(5);
    assert_eq!([notice_fields(&s, "event"), notice_fields(&s, "hold")], ["error", "pause"]);
    s.ok("message cancel 1");
    s.drain(5);
    assert_eq!(notice_fields(&s, "message_id"), "1 2");
}

#[test]
fn recovery_comes_once_the_last_held_lane_goes_on() {
    let s = watched("", "--on recovered");
    load(&s, "a:bad b:bad c:1");
    s.drain(5);
    s.write("mended", "");
    s.ok("retry 1");
    s.drain(5);
    assert_eq!(notice_count(&s), 0);
    s.ok("message cancel 2");
    load(&s, "c:2");
    s.drain(0);
    assert_eq!((notice_fields(&s, "event").as_str(), notice_count(&s)), ("recovered", 1));
}

#[test]
fn whoever_was_spared_the_retries_is_spared_the_recovery() {
    let s = watched("--retry interval", "--on retry,recovered");
    s.ok("queue watch q --notify-exec 'cat >>spared' --on error,recovered");
    load(&s, "bad");
    s.drain(6);
    s.write("mended", "");
    s.ok("retry 1");
    s.drain(0);
    assert_eq!((notice_fields(&s, "event").as_str(), s.lines("spared").len()), ("retry recovered", 0));
}

#[test]
fn empty_comes_each_time_the_work_runs_out() {
    let s = watched("", "--on empty --every 0");
    s.drain(0);
    for expected in ["empty", "empty empty"] {
        load(&s, "1 2 3");
        s.drain(0);
        assert_eq!(notice_fields(&s, "event"), expected);
    }
}

#[test]
fn a_script_that_fails_a_taken_message_raises_a_notice_too() {
    let s = watched("", "");
    s.ok("queue set q --pull");
    load(&s, "a:1");
    let receipt = s.json("message take -q q")["receipt"].as_str().unwrap().to_owned();
    s.ok(&format!("message fail {receipt}"));
    let _worker = s.spawn("run-workers");
    until("it is told", || s.lines("notices").len() == 1);
}
