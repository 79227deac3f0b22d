//! Adding, changing and deleting a queue.

use serde_json::json;

use super::kit::*;
use crate::support::Sandbox;

#[test]
fn a_new_queue_has_the_documented_defaults() {
    let queue = with_queue("").queue_json();
    assert_fields(
        &queue,
        json!({
            "name": "q", "order": "key", "on_error": "hold", "priority": "medium", "max_threads": 1, "batch": "auto",
            "retry": "none", "retry_interval_seconds": 900, "retry_expiry_seconds": 3600, "active": true, "sort": 1,
            "keep_seconds": 604_800, "sleep_seconds": 0, "revision": 1, "created_by": "tester", "being_consumed": [],
        }),
    );
    let others = "status thread_status pending running failed done cancelled held_lanes oldest_pending_seconds \
        active_threads idle_threads last_error description docs provider attributes extra database table created_on \
        modified_by modified_on";
    others.split(' ').for_each(|field| assert!(queue.get(field).is_some(), "{field}"));
}

#[test]
fn max_attempts_implies_backoff_without_an_expiry() {
    let expected = json!({"retry": "backoff", "retry_interval_seconds": 1, "retry_expiry_seconds": null});
    assert_fields(&with_queue("--max-attempts 3").queue_json(), expected);
}

#[test]
fn adding_twice_is_a_conflict_unless_allowed() {
    let s = with_queue("--max-threads 2");
    s.exits(4, "queue add q");
    s.ok("queue add q --if-not-exists --max-threads 9");
    assert_eq!(s.queue_json()["max_threads"], 2);
}

#[test]
fn set_changes_only_what_is_named_and_unset_restores_a_default() {
    let s = with_queue("--exec true --max-threads 2 --keep 1h");
    s.ok("queue set q --time-limit 1.5 --unset keep");
    s.ok("queue set q --max-threads 2").stderr_has("already");
    let expected = json!({"exec": "true", "max_threads": 2, "time_limit_seconds": 1.5, "keep_seconds": 604_800});
    assert_fields(&s.queue_json(), expected);
    s.exits(2, "queue set q --unset max-thread").stderr_has("max-threads");
    s.ok("queue set q --pull");
    assert_fields(&s.queue_json(), json!({"exec": null, "pull": true}));
}

#[test]
fn settings_that_make_no_sense_change_nothing() {
    let s = with_queue("");
    for settings in [
        "--order strict --on-error continue",
        "--on-error pause --max-threads 2",
        "--max-threads 0",
        "--max-attempts 0",
        "--batch 0",
        "--lane-batch 2",
        "--exec true --pull",
        "--exec ''",
        "--time-limit 0",
        "--keep soon",
        "--rate 5",
        "--extra '{'",
        "--attr novalue",
        "--provider other",
        "--partition-by ''",
    ] {
        s.exits(2, &format!("queue add other {settings}"));
        s.exits(2, &format!("queue set q {settings}"));
    }
    assert_eq!(column(&s.json("queue list"), "revision"), json!([1]));
}

#[test]
fn a_name_is_short_plain_and_not_reserved() {
    let s = Sandbox::new();
    s.ok(&format!("queue add {}", "A._-9".repeat(26).split_at(128).0));
    for name in [&"n".repeat(129), "''", "'a b'", "a/b", "é", "'a*'", "qlane.mine", "qlane.notices"] {
        s.exits(2, &format!("queue add {name}"));
    }
    s.exits(2, "enqueue -q qlane.notices x");
}

#[test]
fn a_mistyped_name_gets_the_nearest_match() {
    let s = Sandbox::new();
    s.ok("queue add orders");
    for line in ["queue show ordres", "enqueue -q order x", "queue stop Orders", "message take -q oders"] {
        s.exits(3, line).stderr_has("'orders'");
    }
}

#[test]
fn the_shape_of_lanes_changes_only_while_nothing_is_unfinished() {
    let s = with_queue("");
    s.put_words("x");
    for change in ["--order strict", "--partition-by user", "--commands"] {
        s.exits(4, &format!("queue set q {change}"));
    }
    s.ok("message cancel 1");
    s.ok("queue set q --order strict");
}

#[test]
fn built_in_queues_appear_when_they_are_set() {
    let s = with_queue("");
    for name in ["default", "jobs", "work-units"] {
        let queue = s.json(&format!("queue set {name} --max-threads 3"));
        assert_fields(&queue, json!({"max_threads": 3, "commands": name == "jobs"}));
    }
}

#[test]
fn delete_spares_unfinished_work_unless_forced() {
    let s = with_queue("");
    s.put_words("a:1 a:2");
    s.exits(4, "queue delete q").stderr_has("--force");
    s.ok("queue delete q --force --yes");
    s.exits(3, "queue delete q");
    s.ok("queue add q");
    s.put_words("a:3");
    assert_eq!((s.all_states().as_str(), &s.queue_json()["pending"]), ("ready", &json!(1)));
}

#[test]
fn a_forced_delete_ends_the_running_handler() {
    let s = with_handler(GATED, "");
    s.put_words("x y");
    let mut worker = s.spawn("run-workers");
    let handler = s.await_start(1);
    s.ok("queue delete q --force --yes");
    assert!(!is_running(&handler));
    s.ok("submit --wait -- true");
    worker.stop();
}

#[test]
fn delete_refuses_a_queue_that_a_definition_names() {
    let s = with_queue("");
    s.ok("mapping add -q q --class C");
    s.exits(4, "queue delete q --force").stderr_has("mapping");
    s.ok("mapping delete 1");
    s.ok("schedule add s --every 1h -q q");
    s.exits(4, "queue delete q --force").stderr_has("schedule");
}
