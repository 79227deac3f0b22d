//! Exit codes that scripts gate on, and answers that must stay right when the clock does not.

use super::kit::*;
use crate::support::{Sandbox, until};

const DAY: i64 = 86_400_000;

#[test]
fn a_timeout_stops_a_worker_and_fails_only_a_drain_with_work_left() {
    let s = with_handler(GATED, "");
    s.ok("enqueue -q q --delay 1h later");
    s.ok("run-workers --timeout 50ms");
    s.ok("run-workers --drain --timeout 1m");
    s.exits(6, "run-workers --until-empty --timeout 50ms").stderr_has("the timeout passed");
    s.put_words("now");
    s.exits(6, "run-workers --drain --timeout 200ms --grace 0");
    assert_eq!(s.all_states(), "scheduled ready");
}

#[test]
fn a_wait_for_pruned_messages_is_not_failed_by_another_queue() {
    let s = with_handler(GATED, "--keep 0 --max-threads 2");
    s.ok("queue add other --pull");
    s.ok("enqueue -q other x");
    s.write("two.txt", "a\nb\n");
    s.write("go.3", "");
    let mut waiter = s.spawn("enqueue -q q --from two.txt --wait");
    let _worker = s.spawn("run-workers");
    s.await_start(2);
    until("the second is pruned", || s.all_states() == "ready running");
    s.ok("queue delete other --force --yes");
    s.write("go", "");
    waiter.exits(0);
}

#[test]
fn dedup_running_counts_a_run_that_waits_for_its_retry() {
    let s = with_handler("false", "--retry interval");
    let first = s.id("enqueue -q q x --dedup sync");
    s.drain(6);
    assert_eq!(s.id("enqueue -q q x --dedup sync --dedup-running"), first);
    assert_ne!(s.id("enqueue -q q x --dedup sync"), first);
}

#[test]
fn dedup_counts_a_message_that_is_claimed_until_it_starts() {
    let s = with_handler(GATED, "--batch 2 --max-threads 1");
    let [first, second] = ["a", "b"].map(|key| s.id(&format!("enqueue -q q x --dedup {key}")));
    let _worker = s.spawn("run-workers");
    s.await_start(first);
    assert_eq!(s.id("enqueue -q q x --dedup b"), second);
    assert_ne!(s.id("enqueue -q q x --dedup a"), first);
}

/// Moves a time in each stored document that has it and meets the condition. Returns how many there were.
fn shift_documents(s: &Sandbox, field: &str, by: i64, condition: &str) -> usize {
    let mut shifted = 0;
    for old in s.sql(&format!("SELECT body FROM documents WHERE {condition}")).lines() {
        let mut body: serde_json::Value = old.parse().unwrap();
        if body[field].is_string() {
            body[field] =
                format!("{:.3}", jiff::Timestamp::from_millisecond(millis(&body[field]) + by).unwrap()).into();
            s.sql(&format!("UPDATE documents SET body = '{body}' WHERE body = '{old}'"));
            shifted += 1;
        }
    }
    shifted
}

#[test]
fn missed_schedules_fire_in_the_order_in_which_they_fell_due() {
    let s = with_handler(FAIL_ON_BAD, "--order strict");
    for (name, every) in [("dump", "1h"), ("compress", "2h"), ("cleanup", "3h")] {
        s.ok(&format!("schedule add {name} --every {every} -q q --payload {name}"));
    }
    assert_eq!(shift_documents(&s, "next", -DAY, "true"), 3);
    s.drain(0);
    assert_eq!(s.handled(), "dump compress cleanup");
}

#[test]
fn a_refused_inbox_row_runs_once_it_has_been_corrected() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("k:first");
    s.sql("INSERT INTO inbox (queue, key, payload) VALUES ('q', 'k', NULL)");
    s.put_words("k:third");
    s.ok("message edit 2 --payload second");
    s.drain(0);
    assert_eq!(s.handled(), "k:first second k:third");
}

#[test]
fn a_message_from_the_future_does_not_keep_later_ones_from_being_pruned() {
    let s = with_handler("true", "--keep 1h");
    s.put_words("ahead old");
    s.drain(0);
    for (id, shift) in [(1, 365 * DAY), (2, -DAY)] {
        s.sql(&format!("UPDATE messages SET enqueued_at = enqueued_at + {shift} WHERE id = {id}"));
        s.sql(&format!("UPDATE slots SET finished_at = finished_at + {shift} WHERE id = {id}"));
    }
    s.drain(0);
    assert_eq!(s.all_payloads(), serde_json::json!(["ahead"]));
}

/// Moves what has happened a day ahead, which is how it looks once the clock has been set back.
fn set_clock_back(s: &Sandbox) {
    s.sql(&format!("UPDATE slots SET due = due + {DAY}; UPDATE history SET at = at + {DAY}"));
    shift_documents(s, "at", DAY, "kind = 'retry-mark'");
}

#[test]
fn a_clock_set_back_does_not_stall_a_retry_or_a_pause() {
    for settings in ["--retry interval --retry-interval 1s", "--on-error pause --sleep 1s"] {
        let s = with_handler(FAIL_ON_BAD, settings);
        s.put_words("bad");
        let mut worker = s.spawn("run-workers");
        until("it has failed", || !s.message_json(1)["error"].is_null());
        worker.stop();
        set_clock_back(&s);
        s.write("fixed", "");
        let _worker = s.spawn("run-workers");
        s.await_states("done");
    }
}

#[test]
fn a_pause_on_a_failed_message_outlasts_the_success_of_another() {
    let s = with_queue("--pull --on-error pause");
    s.put_words("a b c");
    let [first, second] = [(); 2].map(|()| s.ok("message take -q q -o ids").stdout);
    s.ok(&format!("message fail {} --no-retry", first.trim()));
    s.ok(&format!("message fail {}", second.trim()));
    s.ok("message cancel 2");
    s.exits(6, "message take -q q");
}
