//! Defining, listing and removing watches, and following events without one.

use serde_json::json;

use super::hook::*;
use crate::{
    handlers::kit::{assert_has, load},
    support::until,
};

#[test]
fn a_watch_is_listed_shown_and_replaced_by_one_with_the_same_target() {
    let s = failing("");
    s.ok("queue watch q --email ops@example.com");
    s.ok("queue watch q --email ops@example.com").stderr_has("Already");
    let watch = &s.json("queue watch --list")[0];
    assert_eq!((&watch["on"], &watch["every_seconds"]), (&json!(["error", "hold"]), &json!(60)));
    s.ok("queue watch q --email ops@example.com --on EMPTY --every 5m");
    s.ok(&format!("queue watch 'app_*' {HOOK}"));
    assert_eq!(s.json("queue watch --list").as_array().unwrap().len(), 2);
    assert_eq!(s.json("queue watch --list q")[0]["on"], json!(["empty"]));
    assert_eq!(s.json("queue watch --list 'app_*'")[0]["notify_exec"], "cat >>notices");
    s.ok("queue show q").stdout_has("ops@example.com");
}

#[test]
fn unwatch_removes_one_target_or_all() {
    let s = watched("", "");
    s.ok("queue watch q --notify-exec 'cat >>other'");
    s.ok(&format!("queue unwatch q {HOOK}"));
    s.ok(&format!("queue unwatch q {HOOK}")).stderr_has("Already");
    load(&s, "bad");
    s.drain(5);
    assert_eq!((notices(&s).len(), s.lines("other").len()), (0, 1));
    s.ok("queue unwatch q");
    assert_eq!(s.json("queue watch --list"), json!([]));
    s.exits(3, "queue unwatch nowhere");
}

#[test]
fn a_glob_covers_later_queues_and_two_roads_to_a_target_make_one_notice() {
    let s = watched("", "");
    s.ok(&format!("queue watch '*' {HOOK}"));
    s.ok("queue copy q later");
    load(&s, "bad");
    s.drain(5);
    s.ok("enqueue -q later bad");
    s.drain(5);
    assert_eq!(notice_fields(&s, "queue"), "q later");
}

#[test]
fn deleting_a_queue_deletes_its_watches_and_alerts() {
    let s = watched("", "");
    s.ok(&format!("alert add a -q q --pending 1 {HOOK}"));
    s.ok("queue delete q --yes");
    assert_eq!([s.json("queue watch --list"), s.json("alert list")], [json!([]), json!([])]);
}

#[test]
fn a_bad_watch_is_refused_when_it_is_made() {
    let s = failing("");
    for bad in [
        "q --email nonsense",
        "q --email 'a@example.com, b@example.com'",
        "q --email 'a@example.com\r\nBcc: b@example.com'",
        "q --email=-oQ@example.com",
        "q --email '\"a> b\"@example.com'",
        "q --webhook example.invalid",
        "q --webhook http://example.invalid/ --secret-file missing",
        "q --notify-exec ' '",
        "q --notify-exec true --email a@example.com",
        "q --notify-exec true --on sneeze",
        "q --notify-exec true --on threshold",
        "q --notify-exec true --every soon",
        "q --every 5m",
        "qlane.notices --notify-exec true",
        "'a b*' --notify-exec true",
        "--notify-exec true",
    ] {
        s.exits(2, &format!("queue watch {bad}"));
    }
    s.exits(3, "queue watch q nowhere --notify-exec true");
    assert_eq!(s.json("queue watch --list"), json!([]));
}

#[test]
fn without_a_target_it_follows_new_events_of_the_named_queues() {
    let s = failing("");
    s.ok("queue copy q other");
    load(&s, "old:bad");
    s.drain(5);
    let (all, holds) = (s.spawn("queue watch"), s.spawn("queue watch q --on hold -o jsonl"));
    until("both follow", || all.stderr().contains("Following") && holds.stderr().contains("Following"));
    s.ok("enqueue -q other --key elsewhere bad");
    s.exits(5, "run-workers --drain -q other");
    load(&s, "bad new:bad");
    s.drain(5);
    until("both have seen it", || all.stdout().contains("new") && holds.stdout().contains("new"));
    ["elsewhere", "no such customer", "empty"].iter().for_each(|part| assert_has(&all.stdout(), part));
    assert!(!all.stdout().contains("old"), "{}", all.stdout());
    assert_eq!(holds.stdout().lines().count(), 1, "{}", holds.stdout());
    assert_eq!(notice_count(&s), 0);
}
