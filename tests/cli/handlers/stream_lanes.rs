//! A stream runs ahead across lanes, and never inside one.

use super::kit::*;
use crate::support::until;

const FAIL_BAD: &str =
    r#"case $payload in *bad) [ -e mended ] && echo "ok $id" || echo "fail $id no";; *) echo "ok $id";; esac"#;

fn seen_of(s: &crate::support::Sandbox, lane: &str) -> String {
    s.lines("seen").into_iter().filter(|payload| payload.starts_with(lane)).collect::<Vec<_>>().join(" ")
}

#[test]
fn lanes_are_sent_ahead_and_may_be_answered_in_any_order() {
    // It answers only once it has five, and then the last first.
    let gather = r#"ids="$id $ids"; set -- $ids; if [ $# = 5 ]; then for n; do echo "ok $n for $n"; done; ids=; fi"#;
    let s = streaming("--batch 5", gather);
    load(&s, "a:1 a:2 b:1 b:2 c:1 c:2 d:1 d:2 e:1 e:2");
    s.drain(0);
    assert_eq!(s.lines("seen").join(" "), "a:1 b:1 c:1 d:1 e:1 a:2 b:2 c:2 d:2 e:2");
    assert_eq!(column(&s, "result"), numbered("for ", 10));
}

#[test]
fn nothing_is_sent_past_a_failure_in_its_lane() {
    for settings in ["", "--batch 50", "--batch 50 --lane-batch 10", "--lane-batch 10"] {
        let s = streaming(settings, FAIL_BAD);
        load(&s, "a:1 b:1 a:bad b:2 a:3 b:3 a:4");
        s.drain(5);
        assert_eq!(column(&s, "state"), "done done failed done waiting done waiting", "{settings}");
        assert_eq!(column(&s, "attempts"), "1 1 1 1 0 1 0", "{settings}");
        s.write("mended", "");
        s.ok("retry 3");
        s.drain(0);
        assert_eq!(seen_of(&s, "a"), "a:1 a:bad a:bad a:3 a:4", "{settings}");
    }
}

#[test]
fn a_lane_goes_on_in_order_after_a_failure_that_is_set_aside() {
    let s = streaming("--on-error continue --batch 50 --lane-batch 10", FAIL_BAD);
    load(&s, "a:1 a:bad a:3 a:4");
    s.drain(5);
    assert_eq!(seen_of(&s, "a"), "a:1 a:bad a:3 a:4");
    assert_eq!(column(&s, "state"), "done failed done done");
}

#[test]
fn a_pause_lets_no_other_lane_slip_through() {
    let s = streaming("--on-error pause --batch 50", FAIL_BAD);
    load(&s, "a:1 b:bad c:1 d:1");
    s.drain(5);
    assert_eq!(s.lines("seen"), ["a:1", "b:bad"]);
}

#[test]
fn a_result_is_on_disk_before_its_lanes_next_message_starts() {
    let s = streaming("--batch 50", r#"echo "ok $id $(qlane message count --state done)""#);
    load(&s, "a:1 a:2 a:3");
    s.drain(0);
    assert_eq!(column(&s, "result"), "0 1 2");
}

#[test]
fn lane_batch_claims_that_many_of_a_lane_and_sends_them_one_by_one() {
    let s = streaming("--order strict --batch 50 --lane-batch 3", &format!(r#"{AT_GATE}; echo "ok $id""#));
    close_gate(&s);
    load(&s, &numbered("", 7));
    let mut worker = s.spawn("run-workers --drain");
    until("it has the first", || s.lines("seen") == ["1"]);
    assert_eq!(count(&s, "running"), 3);
    open_gate(&s);
    worker.exits(0);
    assert_eq!(s.lines("seen").join(" "), numbered("", 7));
}

#[test]
fn lane_batch_is_for_streams_only() {
    streaming("", "").exits(2, "queue add other --exec true --lane-batch 2").stderr_has("--stream");
}

#[test]
fn lanes_keep_their_order_across_threads_and_workers() {
    for settings in ["--max-threads 4", "--max-threads 4 --lane-batch 7 --batch 20"] {
        let s = streaming(settings, r#"echo "ok $id""#);
        let lanes = ["a:", "b:", "c:", "d:", "e:", "f:", "g:"];
        load(&s, &lanes.map(|lane| numbered(lane, 30)).join(" "));
        let workers = [(); 2].map(|()| s.spawn("run-workers --drain --threads 2"));
        workers.into_iter().for_each(|mut worker| worker.exits(0));
        for lane in lanes {
            assert_eq!(seen_of(&s, lane), numbered(lane, 30), "{settings}");
        }
    }
}
