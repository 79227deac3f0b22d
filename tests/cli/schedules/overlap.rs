//! What a firing does while the last run is going, and the queue that keeps jobs out of each other's way.

use serde_json::json;

use super::{nightly, runs};
use crate::{
    basics::kit::*,
    support::{Sandbox, until},
};

const HANG: &str = "sh -c 'echo x >>started; until [ -e go ]; do sleep 0.02; done'";

#[test]
fn a_hanging_job_neither_piles_up_nor_takes_the_workers_thread() {
    let s = Sandbox::new();
    s.ok(&format!("schedule add slow --every 50ms -- {HANG}"));
    s.ok("schedule add tick --every 50ms -- sh -c 'echo x >>ticks'");
    let expected = json!({"max_threads": 64, "keep_seconds": 35 * 86_400, "commands": true});
    assert_fields(&s.json("queue show cron"), expected);
    let mut worker = s.spawn("run-workers --threads 1");
    until("it is skipped", || worker.stderr().contains("schedule slow skipped a firing while run"));
    s.ok("submit --wait -- true");
    until("the other goes on", || s.lines("ticks").len() >= 3);
    assert_eq!((s.lines("started").len(), s.json("schedule runs slow").as_array().unwrap().len()), (1, 1));
    assert!(s.json("schedule show slow")["skipped"].as_i64() > Some(0));
    s.write("go", "");
    worker.stop();
}

#[test]
fn a_firing_is_skipped_while_any_step_is_to_come_and_not_after_a_failure() {
    let s = nightly("", "qlane submit -- false");
    let first = s.id("schedule run night");
    s.ok("run-workers --drain -q cron");
    assert_eq!(s.ok("schedule run night").stderr_has("still going").stdout.trim(), first.to_string());
    s.drain(5);
    assert_ne!(s.id("schedule run night"), first);
    assert_eq!(runs(&s), "running 1 0, failed 2 1");
}

#[test]
fn queued_runs_go_one_at_a_time_past_failed_and_cancelled_ones() {
    let s = nightly(
        "--overlap queue",
        "echo begin $QLANE_RUN >>out; qlane submit -- sh -c 'echo end $QLANE_RUN >>out; [ $QLANE_RUN != 1 ]'",
    );
    let [_, second, third, fourth] = [(); 4].map(|()| s.id("schedule run night"));
    s.ok(&format!("why {third}")).stdout_has("waits for run 1 of schedule night");
    s.ok(&format!("cancel {second}"));
    s.ok("run-workers --drain -q cron");
    assert_eq!(s.lines("out"), ["begin 1"]);
    s.drain(0);
    assert_eq!(
        s.lines("out").join(" "),
        format!("begin 1 end 1 begin {third} end {third} begin {fourth} end {fourth}")
    );
    assert_eq!(runs(&s), "done 2 0, done 2 0, cancelled 1 0, failed 2 1");
}

#[test]
fn allowed_runs_go_side_by_side_with_those_that_were_queued() {
    let s = Sandbox::new();
    s.ok(&format!("schedule add night --every 1h --overlap queue -- {HANG}"));
    s.ok("schedule run night");
    s.ok("schedule run night");
    s.ok("schedule set night --overlap ALLOW");
    s.ok("schedule run night");
    let mut worker = s.spawn("run-workers --drain --threads 1");
    until("all have started", || s.lines("started").len() == 3);
    s.write("go", "");
    worker.exits(0);
}

#[test]
fn deleting_a_schedule_cancels_the_runs_that_wait_for_their_turn() {
    let s = nightly("--overlap queue", "true");
    s.ok("schedule run night");
    s.ok("schedule run night");
    s.ok("schedule delete night");
    s.ok("run-workers --drain --all-done");
    assert_eq!(column(&s.json("list --schedule night"), "state"), json!(["done", "cancelled"]));
    s.ok("db check");
}

/// Makes the boot that schedules remember an earlier one.
fn reboot(s: &Sandbox) {
    s.sql(r#"UPDATE documents SET body = replace(body, '"id":"', '"id":"old') WHERE kind = 'schedule-state'"#);
}

#[test]
fn a_server_that_a_shutdown_killed_is_started_once_and_afresh() {
    let s = Sandbox::new();
    s.ok(&format!("schedule add night --cron @reboot -- {HANG}"));
    reboot(&s);
    let worker = s.spawn("run-workers");
    until("it has started", || s.lines("started").len() == 1);
    drop(worker);
    reboot(&s);
    let mut worker = s.spawn("run-workers");
    until("its first run is over", || runs(&s) == "running 1 0, cancelled 1 0");
    s.write("go", "");
    s.ok("wait --schedule night");
    worker.stop();
    assert_eq!(s.lines("started").len(), 2);
}

#[test]
fn reboot_fires_once_in_each_later_boot() {
    let s = Sandbox::new();
    let added = s.json("schedule add up --cron @reboot -- sh -c 'echo x >>out'");
    assert_fields(&added, json!({"next_at": null, "stopped": false}));
    let firings = || {
        s.drain(0);
        s.lines("out").len()
    };
    assert_eq!(firings(), 0);
    reboot(&s);
    if !s.is_on_file() {
        crate::support::expect(0, s.command("run-workers --drain").env("QLANE_HOST", "another"), b"");
        assert_eq!(s.json("schedule runs up"), json!([]));
    }
    assert_eq!([firings(), firings()], [1, 1]);
    s.ok("schedule stop up");
    reboot(&s);
    assert_eq!(firings(), 1);
    s.ok("schedule start up");
    assert_eq!(firings(), 1);
}
