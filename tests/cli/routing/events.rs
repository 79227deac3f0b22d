//! The record of who did what.

use serde_json::json;

use crate::{
    basics::kit::*,
    support::{expect, until},
};

#[test]
fn changes_are_recorded_and_refusals_repeats_and_dry_runs_are_not() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("bad");
    s.drain(5);
    s.exits(4, "queue add q");
    for line in ["queue stop q", "queue stop q", "queue set q --sort 2", "retry 1 --dry-run", "retry 1"] {
        s.ok(line);
    }
    s.ok("message cancel 1");
    s.ok("message delete 1 --yes");
    let events = s.json("events");
    assert_eq!(column(&events, "action"), json!(["add", "stop", "set", "retry", "cancel", "delete"]));
    assert_fields(&events[2], json!({"by": "tester", "noun": "queue", "name": "q", "detail": "sort"}));
}

#[test]
fn events_are_filtered() {
    let s = with_queue("");
    expect(0, s.command("queue add other").env("USER", "admin"), b"");
    s.ok("queue stop q");
    for (filter, names) in [
        ("-q 'oth*'", json!(["other"])),
        ("--by admin", json!(["other"])),
        ("--action ADD", json!(["q", "other"])),
        ("--limit 2", json!(["other", "q"])),
        ("--since 2999-01-01", json!([])),
    ] {
        assert_eq!(column(&s.json(&format!("events {filter}")), "name"), names, "{filter}");
    }
}

#[test]
fn follow_prints_each_event_once() {
    let s = with_queue("");
    let follower = s.spawn("events --follow -o jsonl");
    until("the first is printed", || follower.stdout().contains("\"add\""));
    s.ok("system shutdown");
    until("the second is printed", || follower.stdout().contains("shutdown") && follower.stdout().ends_with('\n'));
    assert_eq!(follower.stdout().lines().count(), 2);
}
