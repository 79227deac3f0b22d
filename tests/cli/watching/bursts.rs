//! Many events within a watch's period become one notice, and the last word is always true.

use super::hook::*;
use crate::{
    handlers::kit::{assert_has, load, numbered},
    support::Sandbox,
};

fn fail(s: &Sandbox) -> i64 {
    let id = s.id("enqueue -q q --key a bad");
    s.drain(5);
    id
}

fn recover(s: &Sandbox, failed: i64) {
    s.ok(&format!("message cancel {failed}"));
    s.drain(0);
}

#[test]
fn the_first_goes_at_once_and_the_rest_become_one_across_restarts() {
    let s = watched("", "--every 1h");
    for _ in 0..2 {
        load(&s, &numbered("bad", 10));
        s.drain(5);
    }
    assert_eq!((notice_fields(&s, "count").as_str(), notice_count(&s)), ("1", 2));
    send_scheduled_notices(&s);
    assert_eq!(notice_fields(&s, "count"), "1 19");
    assert_has(&notice_fields(&s, "summary"), "one of 19 failures");
}

#[test]
fn the_folded_notice_goes_out_by_itself_when_the_period_ends() {
    let s = watched("", "--every 500ms");
    load(&s, &numbered("bad", 10));
    s.exits(5, "run-workers --until-empty");
    assert_eq!(notices(&s).iter().map(|notice| notice["count"].as_i64().unwrap()).sum::<i64>(), 10);
}

#[test]
fn a_held_lane_is_not_hidden_by_a_later_failure_that_holds_nothing() {
    let s = watched("", "--every 1h");
    load(&s, "bad a:bad bad");
    s.drain(5);
    send_scheduled_notices(&s);
    assert_eq!([notice_fields(&s, "count"), notice_fields(&s, "holds")], ["1 2", "false true"]);
}

#[test]
fn a_burst_of_retries_does_not_delay_the_first_error() {
    let s = watched("--max-attempts 4 --retry-interval 1ms", "--on retry,error --every 1h");
    load(&s, "bad");
    let mut worker = s.spawn("run-workers");
    s.exits(5, "wait 1");
    worker.stop();
    s.ok("run-workers --drain -q qlane.notices");
    assert_eq!(notice_fields(&s, "event"), "retry error");
}

#[test]
fn a_recovery_does_not_overtake_the_errors_before_it() {
    let s = watched("", "--on error,recovered --every 1h");
    load(&s, "a:bad b:bad");
    s.drain(5);
    s.ok("message cancel 1 2");
    s.drain(0);
    send_scheduled_notices(&s);
    assert_eq!(notice_fields(&s, "event"), "error error recovered");
}

#[test]
fn a_queue_that_flaps_ends_on_the_truth() {
    for (is_mended, expected) in [(false, "error recovered error"), (true, "error recovered error recovered")] {
        let s = watched("", "--on error,recovered --every 1h");
        (0..3).for_each(|_| recover(&s, fail(&s)));
        let last = fail(&s);
        if is_mended {
            recover(&s, last);
        }
        send_scheduled_notices(&s);
        assert_eq!(notice_fields(&s, "event"), expected);
        assert_eq!(notices(&s)[2]["count"], 3);
    }
}
