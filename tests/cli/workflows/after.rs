use serde_json::json;

use super::{enqueue_all, two_queues};
use crate::{
    basics::kit::*,
    support::{Sandbox, quote, until},
};

#[test]
fn a_dependent_waits_across_queues_and_keeps_its_place_in_its_lane() {
    let s = two_queues("--max-threads 4");
    s.ok("queue stop r");
    enqueue_all(&s, &["r first", "q second --key k --after 1", "q third --key k", "q free"]);
    s.drain(0).stderr_has("waiting for other messages (see `qlane why 2`)");
    assert_eq!(s.handled(), "free");
    assert_fields(
        &s.message_json(2),
        json!({"state": "waiting", "after": [1], "after_package": null, "always": false}),
    );
    assert_fields(&s.json("why 2"), json!({"reason": "after", "blocked_by": 1, "hint": "run `qlane queue start r`"}));
    s.ok("queue start r");
    s.drain(0);
    assert_eq!(s.handled(), "free first second third");
    s.ok("db check");
}

#[test]
fn everything_that_reports_names_the_failure_at_the_root() {
    let s = two_queues("");
    enqueue_all(&s, &["r bad", "r middle --after 1", "q last --after 2"]);
    let named = "message 3 is stuck behind message 1, which failed";
    s.drain(5).stderr_has(named);
    s.exits(5, "run-workers --drain -q q").stderr_has(named).stderr_has("qlane why 1");
    s.exits(2, "check -q q").stdout_has(named);
    for wait in ["wait 3", "queue wait q", "queue wait"] {
        s.exits(5, wait).stderr_has("message 1, which failed").stderr_has("qlane retry 1");
    }
    s.ok("logs 3 --follow");
    s.ok("why 3").stdout_has("waits for message 2, and so for message 1, which failed (exit code 3: cannot take bad)");
    s.ok("message tree 2").stdout_has("waits for\n└─ 1 failed in r").stdout_has("is awaited by\n└─ 3 waiting in q");

    s.write("fixed", "");
    s.ok("retry 1");
    s.drain(0);
    assert_eq!(s.handled(), "bad bad middle last");
    assert_eq!(column(&s.json("message tree 1"), "state"), json!(["done", "done", "done"]));
}

#[test]
fn a_wait_that_has_begun_ends_when_a_prerequisite_fails_elsewhere() {
    let s = two_queues("");
    enqueue_all(&s, &["r bad", "q next --after 1"]);
    let mut waits = [s.spawn("wait 2"), s.spawn("queue wait q")];
    s.exits(6, "queue wait q --timeout 50ms");
    s.exits(5, "run-workers --drain -q r");
    waits.iter_mut().for_each(|wait| wait.exits(5));
}

#[test]
fn bad_prerequisites_are_refused_whole() {
    let s = two_queues("");
    enqueue_all(&s, &["q one", "q two"]);
    s.ok("message cancel 2");
    let too_many = (1..=10_001).map(|id| id.to_string()).collect::<Vec<_>>().join(",");
    for (code, options) in [
        (3, "--after 1,99"),
        (3, "--after-package 1"),
        (4, "--after 2"),
        (2, "--after ''"),
        (2, "--after 1,"),
        (2, "--after one"),
        (2, "--always"),
        (2, "--after 1 --dedup-by n"),
        (2, &format!("--after {too_many}")),
    ] {
        s.piped(code, &format!("enqueue -q q --from - {options}"), "{\"n\": 1}\n");
        s.exits(code, &format!("submit {options} -- true"));
    }
    assert_eq!(s.all_states(), "ready cancelled");
    s.ok("enqueue -q q x --after 2 --always");
}

#[test]
fn results_are_kept_until_the_dependent_has_finished() {
    let s = with_handler("tr a-z A-Z", "--keep 0");
    let read = "for id in $QLANE_AFTER; do qlane message show $id --result; done > out; [ -e fixed ]";
    s.ok(&format!("queue add r --exec {}", quote(read)));
    enqueue_all(&s, &["q a", "q b", "q unawaited", "r x --after '2 1' --after 2"]);
    s.drain(5);
    s.ok("db compact");
    assert_eq!(s.all_states(), "done done failed");
    s.write("fixed", "");
    s.ok("retry 4");
    s.drain(0);
    assert_eq!((s.handled().as_str(), s.all_states().as_str()), ("BA", "done"));
}

#[test]
fn a_retried_message_takes_its_lane_back_from_a_head_that_waits_for_it() {
    let s = two_queues("--on-error continue");
    enqueue_all(&s, &["q bad --key k", "q next --key k --after 1"]);
    s.drain(5);
    s.write("fixed", "");
    s.ok("retry 1");
    s.drain(0);
    assert_eq!(s.handled(), "bad bad next");
}

#[test]
fn envelopes_and_inbox_rows_can_wait() {
    let s = two_queues("");
    s.ok("enqueue -q r bad");
    let envelopes = "{\"payload\": \"a\", \"after\": [1]}\n{\"payload\": \"b\", \"after\": 1, \"always\": true}\n";
    s.piped(0, "enqueue -q q --envelope --from -", envelopes);
    let insert = "INSERT INTO inbox (queue, payload, after, always) VALUES ('q', 'c', '1,2', 1), ('q', 'd', '99', 0)";
    s.sql(insert);
    s.drain(5);
    assert_eq!(s.all_states(), "failed waiting done done failed");
    assert_eq!(s.sql("SELECT state FROM v_messages WHERE id = 2"), "waiting");
    s.piped(2, "enqueue -q q --envelope --from -", "{\"payload\": \"a\", \"after\": []}\n");
}

#[test]
fn a_drain_until_empty_waits_for_what_another_worker_runs() {
    let s = with_handler(GATED, "");
    s.ok("queue add r --exec true");
    enqueue_all(&s, &["q x", "r y --after 1"]);
    let mut other = s.spawn("run-workers -q q");
    s.await_start(1);
    let mut drain = s.spawn("run-workers -q r --until-empty");
    until("both workers run", || s.json("worker list").as_array().unwrap().len() == 2);
    s.write("go", "");
    drain.exits(0);
    assert_eq!(s.all_states(), "done done");
    other.stop();
}

#[test]
fn a_long_chain_is_explained_and_cancelled_without_recursion() {
    let s = two_queues("");
    // The stack is the same on either store, and on a server each link takes round trips.
    let length = if s.is_on_file() { 20_000 } else { 2000 };
    s.ok("enqueue -q q bad");
    let chain: String = (1..length).map(|id| format!("{{\"payload\": \"x\", \"after\": {id}}}\n")).collect();
    s.piped(0, "enqueue -q q --envelope --from -", chain);
    s.drain(5);
    s.ok(&format!("message tree {length}")).stdout_has("and so for message 1, which failed").stderr_has("--limit");
    s.ok("message cancel 1").stderr_has(&format!("Also cancelled {} dependents", length - 1));
    s.ok("db check");
}

#[test]
fn db_check_counts_the_prerequisites_again() {
    let s = two_queues("");
    enqueue_all(&s, &["q a", "r b --after 1", "r c --after 1"]);
    let damage =
        "DELETE FROM edges WHERE dependent = 2; UPDATE slots SET rare = '{\"waits\":{\"messages\":7}}' WHERE id = 3";
    s.sql(damage);
    s.exits(1, "db check").stdout_has("do not match their prerequisites: 2");
    s.ok("db check --repair");
    s.drain(0);
    assert_eq!(s.handled(), "a b c");
}

/// A worker of format 1 would start a dependent out of turn, so its read of the header row must fail.
#[test]
fn a_worker_of_the_first_format_cannot_go_on_after_an_upgrade() {
    let s = Sandbox::on_file().initialised();
    let read = s.sqlite("q.db").query_row("SELECT shut_down FROM file", [], |row| row.get::<_, bool>(0));
    assert!(read.as_ref().is_err_and(|error| error.to_string().contains("no such column")), "{read:?}");
}
