//! What a failure does to its lane and its queue, and how it is retried.

use serde_json::json;

use super::kit::*;
use crate::support::until;

#[test]
fn hold_blocks_only_the_failed_lane() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("a:bad a:2 b:1 b:2");
    s.drain(5).stderr_has("qlane why 1");
    assert_eq!(s.all_states(), "failed waiting done done");
    assert_fields(&s.queue_json(), json!({"status": "hold", "held_lanes": 1, "pending": 1, "failed": 1, "done": 2}));
    assert_fields(&s.message_json(1), json!({"exit_code": 3, "error": "exit code 3: cannot take a:bad"}));
    s.drain(5);
    s.write("fixed", "");
    s.ok("retry 1");
    s.drain(0);
    assert_eq!(s.handled(), "a:bad b:1 b:2 a:bad a:2");
    assert_fields(&s.message_json(1), json!({"state": "done", "attempts": 2, "error": null}));
}

#[test]
fn a_keyless_failure_holds_nothing() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("bad good");
    s.drain(5);
    assert_fields(&s.queue_json(), json!({"status": "ready", "held_lanes": 0, "failed": 1, "done": 1}));
    s.drain(5);
}

#[test]
fn a_failure_holds_all_of_a_strict_queue() {
    let s = with_handler(FAIL_ON_BAD, "--order strict");
    s.put_words("a:bad b:1 c");
    s.drain(5);
    assert_eq!(s.all_states(), "failed waiting waiting");
    s.ok("message cancel 1").stderr_has("releasing 2 messages");
    s.drain(0);
    assert_eq!(s.all_states(), "cancelled done done");
}

#[test]
fn continue_sets_a_failure_aside_and_a_retry_runs_it_next() {
    let s = with_handler(FAIL_ON_BAD, "--on-error continue");
    s.put_words("a:bad a:2");
    s.drain(5);
    s.put_words("a:3");
    s.write("fixed", "");
    s.ok("retry 1");
    assert_eq!(s.all_states(), "ready done waiting");
    s.drain(0);
    assert_eq!(s.handled(), "a:bad a:2 a:bad a:3");
}

#[test]
fn a_message_that_was_set_aside_never_runs_beside_another() {
    let s = with_handler(&format!("{FAIL_ON_BAD}\n{GATED}"), "--on-error continue --max-threads 2");
    s.put_words("a:bad a:2 a:3");
    let mut worker = s.spawn("run-workers");
    s.await_start(2);
    s.write("fixed", "");
    s.ok("retry 1");
    assert_eq!(s.all_states(), "waiting running waiting");
    s.write("go", "");
    s.ok("queue wait q");
    assert_eq!(s.lines("trace"), ["start 2", "end 2", "start 1", "end 1", "start 3", "end 3"]);
    worker.stop();
}

#[test]
fn going_from_hold_to_continue_releases_held_lanes() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("a:bad a:2");
    s.drain(5);
    s.ok("queue set q --on-error continue");
    s.drain(5);
    assert_eq!(s.all_states(), "failed done");
}

#[test]
fn pause_stops_the_whole_queue_and_a_drain_tries_once() {
    let s = with_handler(FAIL_ON_BAD, "--on-error pause --sleep 1h --max-attempts 1");
    s.put_words("a:bad b:1");
    s.drain(5);
    s.drain(5);
    assert_eq!(s.handled(), "a:bad a:bad");
    assert_eq!(s.queue_json()["status"], "hold");
    assert_fields(&s.json("why 2"), json!({"reason": "queue_paused", "blocked_by": 1}));
    s.ok("message edit 1 --payload corrected");
    s.drain(0);
    assert_eq!(s.handled(), "a:bad a:bad corrected b:1");
}

#[test]
fn a_paused_queue_tries_its_message_again_and_again() {
    let s = with_handler(FAIL_ON_BAD, "--on-error pause --sleep 30ms");
    s.put_words("bad next");
    let mut worker = s.spawn("run-workers");
    until("it has been tried three times", || s.lines("out").len() >= 3);
    assert!(!s.handled().contains("next"));
    s.write("fixed", "");
    s.ok("wait 1 2");
    worker.stop();
}

#[test]
fn a_failure_without_retry_holds_a_pause_queue_until_it_is_removed() {
    let s = with_handler("[ $QLANE_ID != 1 ] || exit 65", "--on-error pause");
    s.put_words("x y");
    s.drain(5);
    s.drain(5);
    assert_eq!((s.all_states().as_str(), &s.message_json(1)["attempts"]), ("failed ready", &json!(1)));
    s.exits(5, "queue wait q");
    s.exits(5, "wait 2");
    s.ok("message delete 1 --yes");
    s.drain(0);
    assert_eq!(s.all_states(), "done");
}

#[test]
fn a_retry_keeps_its_place_and_max_attempts_counts_the_first_try() {
    let s = with_handler(FAIL_ON_BAD, "--max-attempts 3 --retry-interval 10ms");
    s.put_words("a:bad a:2");
    s.exits(5, "run-workers --until-empty");
    assert_eq!(s.handled(), "a:bad a:bad a:bad");
    s.ok("retry 1");
    s.exits(5, "run-workers --until-empty");
    assert_eq!(column(&s.message_json(1)["history"], "attempt"), json!([1, 2, 3, 4, 5, 6]));
    assert_eq!(s.all_states(), "failed waiting");
}

#[test]
fn a_drain_leaves_a_later_retry_scheduled() {
    let s = with_handler(FAIL_ON_BAD, "--retry interval --order strict");
    s.put_words("bad next");
    s.drain(6);
    let message = s.message_json(1);
    assert!(millis(&message["run_at"]) >= millis(&message["started_at"]) + 900_000);
    assert_eq!((s.all_states().as_str(), &s.queue_json()["status"]), ("scheduled waiting", &json!("hold")));
}

#[test]
fn no_retry_falls_due_after_the_expiry() {
    let s = with_handler(FAIL_ON_BAD, "--retry interval --retry-interval 2h");
    s.put_words("bad");
    s.drain(5);
    assert_fields(&s.message_json(1), json!({"state": "failed", "attempts": 1}));
}

#[test]
fn exit_65_fails_without_retry() {
    let s = with_handler("exit 65", "--max-attempts 5");
    s.put_words("x");
    s.exits(5, "run-workers --until-empty");
    assert_fields(&s.message_json(1), json!({"state": "failed", "attempts": 1, "exit_code": 65}));
}

#[test]
fn a_missing_program_or_directory_is_a_failed_message_that_says_so() {
    let s = with_queue("--exec ./absent.sh");
    s.put_words("x");
    s.drain(5).stderr_has("absent.sh");
    std::fs::create_dir(s.path("gone")).unwrap();
    s.ok("queue set q --exec true --dir gone");
    s.bind_to_this_host("q");
    std::fs::remove_dir(s.path("gone")).unwrap();
    s.ok("retry 1");
    s.drain(5);
    assert!(s.message_json(1)["error"].as_str().unwrap().contains("gone"));
}

#[test]
fn the_time_limit_ends_the_whole_process_group() {
    let s = with_handler("sleep 300 & echo $! > child.$QLANE_ID; wait", "--time-limit 1h");
    s.ok("enqueue -q q --time-limit 500ms x");
    s.drain(5).stderr_has("time limit");
    assert_eq!(s.all_states(), "failed");
    until("its child has ended", || !s.lines("child.1").iter().any(|pid| is_running(pid)));
}
