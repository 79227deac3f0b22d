//! Thresholds, their period and their recovery.

use serde_json::{Value, json};

use super::hook::*;
use crate::{
    handlers::kit::{assert_has, load, numbered},
    support::{Sandbox, until},
};

/// Nothing but the test takes from its queue `q`.
fn alerted(terms: &str) -> Sandbox {
    let s = failing("");
    s.ok("queue set q --pull");
    s.ok(&format!("alert add a -q q {terms} {HOOK}"));
    s
}

#[test]
fn it_fires_above_its_threshold_once_a_period_across_restarts_and_recovers_once() {
    let s = alerted("--pending 3");
    load(&s, "1 2 3");
    s.drain(0);
    assert_eq!(notice_count(&s), 0);
    load(&s, "4");
    s.drain(0);
    load(&s, "5");
    s.drain(0);
    s.exits(1, "check").stdout_has("5 pending, more than 3");
    assert_eq!(
        ["event", "alert", "queue", "count"].map(|field| notice_fields(&s, field)),
        ["threshold", "a", "q", "4"]
    );
    assert_eq!(s.json("alert show a")["status"], "firing");
    s.ok("message cancel 1 2");
    s.drain(0);
    s.drain(0);
    assert_eq!(notice_fields(&s, "event"), "threshold recovered");
    assert_eq!(s.json("alert list")[0]["status"], "ok");
}

#[test]
fn it_fires_again_when_the_period_is_over() {
    let s = alerted("--pending 0 --every 1500ms");
    load(&s, "x");
    let mut worker = s.spawn("run-workers");
    until("it has fired twice", || s.lines("notices").len() >= 2);
    worker.stop();
    let at = |n: usize| notices(&s)[n]["at"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_millisecond();
    assert!(at(1) - at(0) >= 1500);
}

#[test]
fn many_workers_and_checks_make_one_notice() {
    let s = alerted("--pending 0");
    load(&s, "x");
    let checks = [(); 3].map(|()| s.spawn("check"));
    let workers = [(); 4].map(|()| s.spawn("run-workers --drain"));
    checks.into_iter().for_each(|mut check| check.exits(1));
    workers.into_iter().for_each(|mut worker| worker.exits(0));
    assert_eq!((notice_count(&s), notices(&s).len()), (1, 1));
}

#[test]
fn check_raises_the_notice_when_no_worker_runs() {
    let s = alerted("--pending 0");
    load(&s, "x");
    s.exits(1, "check");
    assert_eq!((notice_count(&s), notices(&s).len()), (1, 0));
}

#[test]
fn errors_counts_failed_messages() {
    let s = failing("");
    s.ok(&format!("alert add a -q q --errors 1 {HOOK}"));
    load(&s, "bad fine");
    s.drain(5);
    assert_eq!(notice_count(&s), 0);
    load(&s, "bad");
    s.drain(5);
    assert_eq!(notice_fields(&s, "error"), "2 failed, more than 1");
}

#[test]
fn oldest_fires_as_time_passes_with_nothing_else_happening() {
    let s = alerted("--oldest 500ms");
    s.ok("alert add patient -q q --oldest 1h --notify-exec false");
    let mut worker = s.spawn("run-workers");
    load(&s, "x");
    until("it fires", || s.lines("notices").len() == 1);
    worker.stop();
    assert_has(&notice_fields(&s, "error"), "the oldest has waited");
    assert_eq!(notice_count(&s), 1);
}

#[test]
fn a_glob_measures_each_queue_by_itself() {
    let s = Sandbox::new();
    s.ok(&format!("alert add a -q 'app_*' --pending 2 {HOOK}"));
    for (queue, messages) in [("app_a", 2), ("app_b", 3), ("app_c", 2), ("other", 3)] {
        s.ok(&format!("queue add {queue} --pull"));
        s.write("in.txt", numbered("", messages).replace(' ', "\n"));
        s.ok(&format!("enqueue -q {queue} --from in.txt"));
    }
    s.drain(0);
    assert_eq!(notice_fields(&s, "queue"), "app_b");
}

#[test]
fn set_changes_only_what_it_names_and_delete_ends_it_quietly() {
    let s = alerted("--pending 0 --oldest 1h");
    s.exits(4, &format!("alert add a -q q --pending 7 {HOOK}"));
    s.ok(&format!("alert add a -q q --pending 7 {HOOK} --if-not-exists"));
    s.ok("alert set a --errors 5 --unset oldest");
    let alert = s.json("alert show a");
    let fields = ["pending", "errors", "oldest_seconds", "every_seconds", "notify_exec"].map(|field| &alert[field]);
    assert_eq!(json!(fields), json!([0, 5, Value::Null, 600, "cat >>notices"]));
    load(&s, "x");
    s.drain(0);
    s.ok("alert delete a");
    s.drain(0);
    assert_eq!(notice_fields(&s, "event"), "threshold");
    s.exits(3, "alert show a");
}

#[test]
fn a_bad_alert_is_refused_when_it_is_made() {
    let s = alerted("--pending 1");
    for bad in ["-q q", "--pending 1", "-q q --pending=-1", "-q q --oldest soon", "-q q --pending 1 --every 0"] {
        s.exits(2, &format!("alert add b {bad} {HOOK}"));
    }
    s.exits(2, "alert add b -q q --pending 1");
    s.exits(2, "alert set a --unset pending");
    s.exits(2, "alert set a --email nonsense");
    s.exits(2, "alert set a --header-file handler");
    s.exits(3, &format!("alert add b -q nowhere --pending 1 {HOOK}"));
    s.exits(3, &format!("alert add b --service nowhere --pending 1 {HOOK}"));
}

#[test]
fn a_test_is_sent_at_once_and_says_if_it_failed() {
    let s = alerted("--pending 1");
    s.ok("alert test a");
    s.ok(&format!("alert test {HOOK}"));
    assert_eq!([notice_fields(&s, "test"), notice_fields(&s, "alert")], ["true true", "a test"]);
    s.exits(5, "alert test --notify-exec 'echo pager is flat >&2; exit 1'").stderr_has("pager is flat");
    s.exits(2, "alert test");
    assert_eq!((notice_count(&s), s.json("worker list")), (0, json!([])));
}

#[test]
fn a_set_that_changes_nothing_says_so() {
    let s = alerted("--pending 1");
    s.sqlite("app.db").execute_batch("CREATE TABLE orders (id INTEGER PRIMARY KEY)").unwrap();
    s.ok("source add app app.db");
    s.ok("object add order --source app --table orders");
    s.ok("profile add all --object order");
    s.ok("subscriber add crm --profile all --exec cat");
    for line in ["alert set a --pending 1", "subscriber set crm --exec cat", "queue set q --pull"] {
        s.ok(line).stderr_has("was already so");
    }
}
