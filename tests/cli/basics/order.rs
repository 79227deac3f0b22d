//! Lanes, keys, delays and both kinds of priority.

use serde_json::json;

use super::kit::*;
use crate::support::{RECORD, Sandbox, quote};

#[test]
fn each_order_makes_its_own_lanes() {
    for (order, states) in [
        ("key", "ready waiting ready ready ready"),
        ("STRICT", "ready waiting waiting waiting waiting"),
        ("eoio", "ready waiting waiting waiting waiting"),
        ("none", "ready ready ready ready ready"),
        ("EO", "ready ready ready ready ready"),
    ] {
        let s = with_queue(&format!("--order {order}"));
        s.put_words("a:1 a:2 b:1 x y");
        assert_eq!(s.all_states(), states, "{order}");
    }
}

#[test]
fn lanes_keep_their_order_and_never_overlap_across_workers() {
    let script = "mkdir lock.$QLANE_KEY || exit 65; echo $QLANE_ID >> lane.$QLANE_KEY; rmdir lock.$QLANE_KEY";
    let s = with_handler(script, "--max-threads 4");
    s.put_words(&(1..=90).map(|id| format!("{}:x", id % 5)).collect::<Vec<_>>().join(" "));
    [(); 3].map(|()| s.spawn("run-workers --drain --threads 2")).iter_mut().for_each(|worker| worker.exits(0));
    for key in 0..5 {
        let ids: Vec<_> = (1..=90).filter(|id| id % 5 == key).map(|id| id.to_string()).collect();
        assert_eq!(s.lines(&format!("lane.{key}")), ids);
    }
}

#[test]
fn partition_by_takes_the_key_from_the_payload() {
    let s = with_queue("--partition-by user.id");
    for payload in [r#"{"user":{"id":7}}"#, r#"{"user":{"id":"7"}}"#, r#"{"User":{"ID":7}}"#] {
        s.ok(&format!("enqueue -q q {}", quote(payload)));
    }
    s.exits(2, r#"enqueue -q q '{"user":{}}'"#).stderr_has("user.id");
    s.exits(2, "enqueue -q q plain").stderr_has("--key");
    s.ok("enqueue -q q --key 8 plain");
    assert_eq!(column(&s.json("message list"), "key"), json!(["7", "7", "7", "8"]));
    assert_eq!(s.all_states(), "ready waiting waiting ready");
}

#[test]
fn priority_chooses_between_lanes_and_never_inside_one() {
    let s = with_handler(RECORD, "");
    for (key, priority) in [("a", "low"), ("a", "critical"), ("b", "Medium"), ("c", "HIGH"), ("d", "critical")] {
        s.ok(&format!("enqueue -q q --key {key} --priority {priority} {key}-{priority}"));
    }
    s.drain(0);
    assert_eq!(s.handled(), "d-critical c-HIGH b-Medium a-low a-critical");
}

#[test]
fn a_free_thread_goes_to_the_highest_queue_and_equals_take_turns() {
    let s = Sandbox::new();
    for (name, priority) in [("low", "low"), ("one", "medium"), ("two", "normal"), ("top", "high")] {
        s.ok(&format!("queue add {name} --priority {priority} --batch 1 --exec {}", quote(RECORD)));
        s.piped(0, &format!("enqueue -q {name} --from -"), format!("{name}\n{name}\n"));
    }
    s.ok("run-workers --drain --threads 1");
    let orders = ["top top one two one two low low", "top top two one two one low low"];
    assert!(orders.contains(&s.handled().as_str()), "{}", s.handled());
}

#[test]
fn a_delayed_head_keeps_its_lane_waiting() {
    let s = with_handler(RECORD, "");
    s.ok("enqueue -q q --key a --delay 1h a:1");
    s.put_words("a:2 b:1");
    s.drain(0);
    assert_eq!(s.all_states(), "scheduled waiting done");
    s.ok("retry 1");
    s.drain(0);
    assert_eq!(s.handled(), "b:1 a:1 a:2");
}

#[test]
fn until_empty_waits_for_a_delay() {
    let s = with_handler("true", "");
    s.ok("enqueue -q q --delay 300ms x");
    s.ok("run-workers --until-empty");
    let message = s.message_json(1);
    assert!(millis(&message["started_at"]) >= millis(&message["enqueued_at"]) + 300, "{message}");
}

#[test]
fn a_time_is_rfc_3339_or_local() {
    let s = with_queue("");
    s.ok("enqueue -q q --at 2999-03-01T14:30:00+02:00 x");
    let in_berlin = |code, time: &str| {
        let mut command = s.command(&format!("enqueue -q q --at '{time}' x"));
        crate::support::expect(code, command.env("TZ", "CET-1CEST,M3.5.0,M10.5.0/3"), b"")
    };
    in_berlin(0, "2999-01-01 14:30");
    in_berlin(0, "2026-10-25 02:30");
    in_berlin(2, "2026-03-29 02:30").stderr_has("skip");
    let expected = json!(["2999-03-01T12:30:00.000Z", "2999-01-01T13:30:00.000Z", "2026-10-25T00:30:00.000Z"]);
    assert_eq!(column(&s.json("message list"), "run_at"), expected);
    for time in ["2999-03-01T12:30Z", "2999-03-01T14:30+02:00", "2999-03-01 14:30:00 +0200"] {
        assert_eq!(s.message_json(s.id(&format!("enqueue -q q --at '{time}' x")))["run_at"], expected[0]);
    }
    s.exits(2, "enqueue -q q --at tomorrow x");
    s.exits(2, "enqueue -q q --at 2999-01-01 --delay 1s x");
}

#[test]
fn lanes_are_listed_with_their_heads() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("a:1 b:bad b:2 b:3");
    s.drain(5);
    s.put_words("c:1");
    let lanes = s.json("queue lanes q");
    assert_eq!(column(&lanes, "key"), json!(["b", "c"]));
    assert_fields(&lanes[0], json!({"head": 2, "held": true, "waiting": 2, "state": "failed"}));
    assert_eq!(s.ok("queue lanes q --held -o ids").stdout, "2\n");
}
