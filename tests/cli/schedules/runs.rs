//! What belongs to a run, and how it ends.

use rustix::process::Signal;
use serde_json::json;

use super::{CHAIN, nightly, runs};
use crate::{
    basics::kit::*,
    support::{Sandbox, until},
};

#[test]
fn a_chain_fails_with_its_middle_step_and_goes_on_from_there() {
    let s = nightly("", CHAIN);
    let run = s.id("schedule run night");
    assert_eq!(runs(&s), "running 1 0");
    s.exits(6, &format!("wait --run {run} --timeout 10ms"));
    s.drain(5);
    assert_eq!(runs(&s), "failed 4 1");
    assert_fields(&s.json("schedule show night"), json!({"last_state": "failed", "last_success_at": null}));
    s.ok("metrics")
        .stdout_has("qlane_schedule_last_success_timestamp_seconds{schedule=\"night\"} 0\n")
        .stdout_has("qlane_schedule_last_state{schedule=\"night\",state=\"failed\"} 1\n");
    s.exits(5, "wait --schedule night").stderr_has(&format!("retry --run {run}"));
    s.ok("schedule runs night").stdout_has("exit code 1").stderr_has(&format!("retry --run {run}"));

    s.write("fixed", "");
    s.ok(&format!("retry --run {run}"));
    assert_fields(&s.json("schedule runs night")[0], json!({"state": "running", "finished_at": null}));
    s.drain(0);
    s.ok(&format!("wait --run {run}"));
    assert_eq!((runs(&s), s.lines("loaded")), ("done 4 0".to_owned(), vec![format!("night {run}")]));
    assert_eq!(s.json("schedule show night")["last_success_at"], s.json("schedule runs night")[0]["finished_at"]);
}

#[test]
fn steps_at_any_depth_are_chosen_and_drawn_and_nothing_else_is() {
    let s = nightly(
        "",
        "qlane submit -- qlane submit -- true
        printf 'true\\ntrue\\n' | qlane submit --from -
        echo x | qlane each -- qlane submit -- echo from-each
        qlane enqueue -q data payload
        QLANE_PARENT= qlane submit -- echo apart
        qlane --db other.db init; qlane --db other.db submit -- echo elsewhere",
    );
    s.ok("queue add data --exec true");
    s.ok("submit -- true");
    let run = s.id("schedule run night");
    s.drain(0);
    assert_eq!(runs(&s), "done 6 0");
    for filter in [format!("--run {run}"), "--schedule night".to_owned()] {
        assert_eq!(column(&s.json(&format!("list {filter}")), "run"), json!([run, run, run, run, run, run]));
    }
    assert_eq!(column(&s.json("--db other.db list"), "run"), json!([null]));
    assert_fields(&s.json("message count --schedule night --by run,schedule")[0], json!({"run": run, "count": 6}));
    assert_eq!(column(&s.json(&format!("message tree {run}")), "depth"), json!([0, 1, 2, 1, 1]));
    s.ok(&format!("message tree {run}")).stdout_has("submitted\n").stdout_has(": 2 done").stdout_has("done, 6 steps");
    s.exits(3, "list --schedule nigth").stderr_has("night");
    s.exits(3, &format!("retry --run {}", s.json("list --schedule night")[1]["id"])).stderr_has("is a step of run");
    s.exits(3, "wait --run 1").stderr_has("no run 1");
}

#[test]
fn a_run_outlasts_its_steps() {
    let s = nightly("", CHAIN);
    s.ok("queue add jobs --keep 0");
    s.ok("queue set cron --keep 0");
    let run = s.id("schedule run night");
    s.drain(5);
    assert_eq!(runs(&s), "failed 4 1");
    s.ok(&format!("message tree --run {run}")).stdout_has("is gone").stdout_has("failed in jobs");
    s.write("fixed", "");
    s.ok("retry --schedule night");
    s.drain(0);
    assert_eq!((runs(&s), s.json("list")), ("done 4 0".to_owned(), json!([])));
    // Its record goes with the queue's --keep once there is a later one.
    let later = s.id("schedule run night");
    assert_eq!((runs(&s), column(&s.json("schedule runs night"), "run")), ("running 1 0".to_owned(), json!([later])));
}

#[test]
fn a_script_that_is_run_again_after_a_crash_keeps_its_run_going() {
    let s = nightly("", "qlane submit -- sh -c 'echo step >>out'; until [ -e go ]; do sleep 0.02; done");
    s.ok("schedule run night");
    let mut worker = s.spawn("run-workers");
    until("its step is done", || s.json("message count --state done")["count"] == 1);
    worker.signal(Signal::KILL);
    drop(worker);
    assert_eq!(runs(&s), "running 2 0");
    worker = s.spawn("run-workers");
    until("its step is done again", || s.json("message count --state done")["count"] == 2);
    assert_eq!(runs(&s), "running 3 0");
    assert!(s.json("schedule show night")["last_success_at"].is_null());
    s.write("go", "");
    s.ok("wait --schedule night");
    worker.stop();
    assert_eq!(runs(&s), "done 3 0");
}

#[test]
fn queued_runs_stay_whole_and_in_order_while_their_workers_are_killed() {
    let note = "sh -c 'echo $QLANE_RUN >>out'";
    let s = nightly("--overlap queue", &format!("qlane submit --after $(qlane submit -- {note}) -- {note}"));
    let numbers = [(); 6].map(|()| s.id("schedule run night"));
    for lines in [1, 4, 7] {
        let _killed = s.spawn("run-workers");
        until("it has got on", || s.lines("out").len() >= lines);
    }
    let mut worker = s.spawn("run-workers");
    s.ok("wait --schedule night");
    worker.stop();
    assert!(s.lines("out").iter().map(|run| run.parse::<i64>().unwrap()).is_sorted());
    let expected =
        |run: &i64| format!("done {} 0", s.json(&format!("message count --run {run} --state done"))["count"]);
    assert_eq!(runs(&s), numbers.iter().rev().map(expected).collect::<Vec<_>>().join(", "));
}

#[test]
fn steps_that_end_side_by_side_are_all_counted() {
    let s = nightly("", "for q in a b c; do yes true | head -n 30 | qlane submit -q $q --from -; done");
    for queue in ["a", "b", "c"] {
        s.ok(&format!("queue add {queue} --commands --max-threads 2 --batch 1"));
    }
    let mut workers = ["a,cron", "b", "c"].map(|queues| s.spawn(&format!("run-workers -q {queues}")));
    s.ok(&format!("wait --run {}", s.id("schedule run night")));
    workers.iter_mut().for_each(|worker| worker.stop());
    assert_eq!(runs(&s), "done 91 0");
}

#[test]
fn a_clean_up_keeps_a_failed_run_going_until_it_has_run() {
    let s = nightly("", "qlane submit -q later --after $(qlane submit -- false) --always -- true");
    s.ok("queue add later --commands");
    s.ok("schedule run night");
    s.exits(5, "run-workers --drain -q cron,jobs");
    assert_eq!(runs(&s), "running 3 1");
    s.drain(5);
    assert_eq!(runs(&s), "failed 3 1");
}

#[test]
fn a_run_behind_anothers_failure_has_failed_until_that_is_retried() {
    let s = nightly("", "qlane submit --key db -- true");
    let other = s.id("submit --key db -- test -e fixed");
    s.ok("schedule run night");
    s.ok("run-workers --drain -q cron");
    assert_eq!(runs(&s), "running 2 0");
    s.drain(5);
    assert_eq!(runs(&s), "failed 2 0");
    s.write("fixed", "");
    s.ok(&format!("retry {other}"));
    assert_eq!(runs(&s), "running 2 0");
    s.drain(0);
    assert_eq!(runs(&s), "done 2 0");
}

fn with_failed_chain() -> (Sandbox, i64) {
    let s = nightly("", CHAIN);
    let run = s.id("schedule run night");
    s.drain(5);
    (s, run)
}

#[test]
fn a_run_is_cancelled_with_its_steps_and_copies_stand_for_them() {
    let (s, run) = with_failed_chain();
    s.ok(&format!("cancel --run {run} --yes"));
    assert_eq!(runs(&s), "cancelled 4 0");
    s.exits(5, &format!("wait --run {run}")).stderr_has("cancelled");
    s.write("fixed", "");
    s.ok(&format!("message requeue --run {run} --state cancelled"));
    s.drain(0);
    assert_eq!(runs(&s), "done 6 0");
}

#[test]
fn a_run_ends_when_the_queue_of_its_steps_is_deleted() {
    let s = nightly("", "qlane submit -q slow --delay 1h -- true");
    s.ok("queue add slow --commands");
    s.ok("schedule run night");
    s.drain(0);
    assert_eq!(runs(&s), "running 2 0");
    s.ok("queue delete slow --force --yes");
    assert_eq!(runs(&s), "cancelled 2 0");
}

#[test]
fn db_check_finds_and_mends_a_record_that_is_wrong() {
    let (s, _) = with_failed_chain();
    s.sql(r#"UPDATE documents SET body = replace(replace(body, '"failed":1', '"failed":0'), '"state":"failed"', '"state":"done"') WHERE kind = 'run'"#);
    s.exits(1, "db check").stdout_has("runs that do not match their steps: 1");
    s.ok("db check --repair");
    assert_eq!(runs(&s), "failed 4 1");
}
