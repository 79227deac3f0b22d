//! Schedules with real workers. The engine's own tests move the clock.

use serde_json::{Value, json};

use crate::{
    basics::kit::*,
    support::{RECORD, Sandbox, project_file, until},
};

#[test]
fn a_schedule_fires_once_a_period_however_many_workers_run() {
    let s = with_handler(RECORD, "");
    let mut workers = [(); 3].map(|()| s.spawn("run-workers"));
    let before = jiff::Timestamp::now().as_millisecond();
    s.ok("schedule add s --every 200ms -q q --payload tick");
    until("it has fired three times", || s.lines("out").len() >= 3);
    s.ok("schedule stop s");
    workers.iter_mut().for_each(|worker| worker.stop());
    for (message, n) in s.json("message list").as_array().unwrap().iter().zip(1..) {
        assert!(millis(&message["enqueued_at"]) >= before + n * 200, "{message}");
    }
}

#[test]
fn a_drain_fires_a_time_that_was_missed() {
    let s = with_handler(RECORD, "");
    // The dedup key drops the times that fall inside the drain itself.
    s.ok("schedule add s --every 10ms -q q --payload late --dedup d --dedup-for 1h");
    let next = millis(&s.json("schedule show s")["next_at"]);
    until("its time has passed", || jiff::Timestamp::now().as_millisecond() > next);
    s.drain(0);
    assert_eq!(s.handled(), "late");
}

#[test]
fn run_fires_now_and_leaves_the_next_time() {
    let s = with_queue("");
    let next = s.json("schedule add s --cron @yearly --key k --dedup d --env A=1 -- sh -c 'echo $A'")["next_at"].take();
    assert_eq!([s.id("schedule run s"), s.id("schedule run s")], [1, 1]);
    s.drain(0);
    assert_fields(&s.message_json(1), json!({"queue": "cron", "key": "k", "result": "1\n"}));
    assert_fields(&s.json("schedule show s"), json!({"next_at": next, "last_message": 1}));
}

#[test]
fn a_schedule_is_changed_switched_and_deleted() {
    let s = with_queue("");
    let added = s.json("schedule add s --cron '0 9 * * *' --tz Asia/Tokyo -q q --payload x --priority low");
    assert!(added["next_at"].as_str().unwrap().ends_with("T00:00:00.000Z"));
    s.exits(4, "schedule add s --every 1h");
    s.ok("schedule add s --every 1h --if-not-exists");
    s.ok("schedule stop s");
    s.ok("schedule stop s").stderr_has("already");
    let changed = s.json("schedule set s --cron '30 9 * * *' --unset priority");
    assert_fields(&changed, json!({"tz": "Asia/Tokyo", "payload": "x", "priority": null, "next_at": null}));
    assert!(s.json("schedule start s")["next_at"].as_str().unwrap().ends_with("T00:30:00.000Z"));
    assert_fields(&s.json("schedule set s --every 1h"), json!({"cron": null, "tz": null, "every_seconds": 3600}));
    s.ok("schedule set s --every 60m").stderr_has("already");
    s.ok("schedule delete s");
    s.exits(3, "schedule run s");
}

#[test]
fn a_bad_schedule_is_refused_when_it_is_added() {
    let s = with_queue("--partition-by user");
    for (code, terms, cause) in [
        (2, "", "--cron"),
        (2, "--cron '61 * * * *'", "cron expression"),
        (2, "--cron '0 0 30 2 *'", "never"),
        (2, "--cron @daily --tz Europe/Berln", "Europe/Berlin"),
        (2, "--every 0", "longer"),
        (2, "--every 1h --tz UTC", "--tz"),
        (2, "--every 1h -q q --payload '{}'", "user"),
        (3, "--every 1h -q absent", "absent"),
    ] {
        s.exits(code, &format!("schedule add s {terms}")).stderr_has(cause);
    }
    assert_eq!(s.json("schedule list"), json!([]));
}

#[test]
fn a_refused_firing_is_shown_and_stops_nothing() {
    let s = with_queue("--exec true");
    s.ok("schedule add s --every 50ms -q q");
    s.ok("queue set q --active no");
    let mut worker = s.spawn("run-workers");
    until("it shows why", || s.json("schedule show s")["error"].to_string().contains("inactive"));
    s.ok("queue set q --active yes");
    until("it has fired", || s.json("schedule show s")["error"].is_null());
    worker.stop();
}

fn assert_schedule(s: &Sandbox, expected: Value) {
    assert_fields(&s.json("schedule show s"), expected);
}

#[test]
fn a_success_after_a_retry_is_remembered_when_its_message_is_gone() {
    let s = with_handler("test -e mended", "--keep 0");
    s.ok("schedule add s --every 1h -q q");
    assert_schedule(&s, json!({"last_state": null, "last_success_at": null, "skipped": 0}));
    s.ok("schedule run s");
    s.drain(5);
    assert_schedule(&s, json!({"last_state": "failed", "last_success_at": null}));
    s.write("mended", "");
    s.ok("retry 1");
    s.drain(0);
    s.exits(3, "message show 1");
    let success = s.json("schedule show s")["last_success_at"].take();
    assert!(success.is_string());
    assert_eq!(s.json("schedule list")[0]["last_state"], "done");
    s.ok("schedule run s");
    s.ok("message delete 2 --yes");
    assert_schedule(&s, json!({"last_state": "cancelled", "last_success_at": success}));
}

#[test]
fn an_earlier_firing_counts_as_a_success_but_not_as_the_last_state() {
    let s = with_queue("--exec true --keep 0");
    s.ok("schedule add s --every 1h -q q");
    s.ok("schedule run s");
    s.ok("schedule run s");
    s.ok("message cancel 2");
    s.drain(0);
    assert_schedule(&s, json!({"last_message": 2, "last_state": "cancelled"}));
    assert!(s.json("schedule show s")["last_success_at"].is_string());
}

#[test]
fn a_requeued_firing_counts_and_one_from_a_deleted_schedule_does_not() {
    let s = with_queue("--exec true");
    s.ok("schedule add s --every 1h -q q");
    s.ok("schedule run s");
    s.ok("schedule delete s");
    s.ok("schedule add s --every 1h -q q");
    s.drain(0);
    assert_schedule(&s, json!({"last_state": null, "last_success_at": null}));
    s.ok("schedule run s");
    s.ok("message requeue 2 --force");
    s.drain(0);
    assert!(s.json("schedule show s")["last_success_at"].is_string());
}

#[test]
fn a_firing_that_dedup_swallows_is_counted_and_logged() {
    let s = with_queue("--pull");
    s.ok("schedule add s --every 50ms -q q --dedup d");
    s.ok("schedule run s");
    let first = s.json("schedule show s")["last_at"].take();
    let mut worker = s.spawn("run-workers");
    until("it is logged", || worker.stderr().contains("schedule s skipped a firing as a duplicate of message 1 (2 in"));
    worker.stop();
    assert_schedule(&s, json!({"last_at": first, "last_message": 1, "last_state": "running"}));
    assert!(s.json("schedule show s")["skipped"].as_i64().unwrap() >= 2);
    s.ok("message cancel 1");
    s.ok("schedule run s");
    assert_schedule(&s, json!({"last_message": 2, "skipped": 0}));
}

/// A file of the first format, whose schedule last fired a message from the band.
fn first_format(band: i64) -> (Sandbox, i64) {
    let s = Sandbox::on_file();
    let fixture = std::fs::read_to_string(project_file("tests/data/format-1.sql")).unwrap();
    let file = s.sqlite("q.db");
    file.execute_batch(&fixture.replace("@DIR@", s.path("").to_str().unwrap())).unwrap();
    let id = file.query_row("SELECT min(id) FROM slots WHERE band = ?", [band], |row| row.get(0)).unwrap();
    let update = "UPDATE documents SET body = json_set(body, '$.last_message', ?) WHERE kind = 'schedule-state'";
    file.execute(update, [id]).unwrap();
    (s, id)
}

#[test]
fn a_success_from_the_first_format_is_remembered() {
    let (s, id) = first_format(10);
    let finished = s.message_json(id)["finished_at"].take();
    s.ok(&format!("message delete {id} --yes"));
    assert_fields(&s.json("schedule show yearly"), json!({"last_state": "done", "last_success_at": finished}));
}

#[test]
fn an_unfinished_firing_from_the_first_format_is_recorded_when_it_ends() {
    let (s, id) = first_format(1);
    assert_fields(&s.json("schedule show yearly"), json!({"last_success_at": null, "skipped": 0}));
    s.ok(&format!("message delete {id} --yes"));
    assert_eq!(s.json("schedule show yearly")["last_state"], "cancelled");
}
