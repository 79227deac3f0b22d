//! Other programs: writing through `inbox`, and reading through the views.

use serde_json::{Value, json};

use crate::{
    basics::kit::*,
    support::{RECORD, Sandbox},
};

fn insert(s: &Sandbox, rest: &str) {
    s.sql(&format!("INSERT INTO inbox{rest}"));
}

fn select(s: &Sandbox, columns: &[&str], view: &str) -> Value {
    let members: Vec<_> = columns.iter().map(|name| format!("'{name}', {name}")).collect();
    let object = if s.is_on_file() { "json_object" } else { "json_build_object" };
    let rows = s.sql(&format!("SELECT {object}({}) FROM {view}", members.join(", ")));
    rows.lines().map(|row| row.parse::<Value>().unwrap()).collect()
}

#[test]
fn a_running_worker_picks_rows_up() {
    let s = with_handler(RECORD, "");
    let mut worker = s.spawn("run-workers");
    s.ok("enqueue -q q --wait first");
    let bytes = if s.is_on_file() { "x'6869'" } else { r"convert_from('\x6869', 'UTF8')" };
    insert(&s, &format!("(queue, key, payload) VALUES ('q', 7, 'text'), ('q', '7', 12), ('q', 7, {bytes})"));
    s.await_states("done done done done");
    assert_eq!(s.handled(), "first text 12 hi");
    worker.stop();
}

#[test]
fn enqueue_and_take_never_overtake_earlier_rows() {
    let s = with_queue("");
    let numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)";
    insert(&s, &format!("(queue, key, payload) {numbers} SELECT 'q', 'k', i FROM n"));
    assert_eq!(s.id("enqueue -q q --key k x"), 2501);
    assert_eq!(s.message_json(1500)["payload"], "1500");
    insert(&s, "(queue, payload, priority) VALUES ('q', 'urgent', 'critical')");
    assert_eq!(s.json("message take -q q")["payload"], "urgent");
}

#[test]
fn rows_are_routed_delayed_and_deduplicated() {
    let s = with_queue("--exec true");
    s.ok("mapping add -q q --class C");
    insert(&s, "(class, delay, dedup, payload) VALUES ('c', 3600, 'd', 'first'), ('c', NULL, 'd', 'second')");
    s.drain(0);
    assert_eq!((s.all_payloads(), s.all_states()), (json!(["first"]), "scheduled".to_owned()));
}

#[test]
fn no_row_is_lost_whatever_is_in_it() {
    let s = with_queue("--partition-by user");
    let long_key = format!("'q', '{}', 'x'", "0".repeat(1200));
    let mut rows = vec![
        "'absent', NULL, 'x'",
        "'q', NULL, 'no user'",
        "'q', NULL, NULL",
        &long_key,
        "'jobs', 'k', 'echo ran > out'",
        "'qlane.notices', NULL, '{}'",
        "1.5, NULL, 'x'",
    ];
    // PostgreSQL's text cannot hold these.
    if s.is_on_file() {
        rows.extend(["'q', x'ff', 'x'", "'q', 'a' || char(0), 'x'"]);
    }
    insert(&s, &format!("(queue, key, payload) VALUES ({})", rows.join("), (")));
    s.ok("enqueue x");
    assert_eq!(s.id("message count -q qlane.rejected --state failed"), rows.len() as i64);
    s.ok("message show 1").stdout_has("absent");
    s.ok("queue add absent");
    assert_eq!(s.json("message requeue 1 --to absent")["count"], 1);
}

#[test]
fn a_refused_row_holds_its_lane_when_its_turn_comes() {
    let s = with_handler(RECORD, "");
    insert(&s, "(queue, key, payload, priority) VALUES ('q', 'k', 1, NULL), ('q', 'k', 2, 'top'), ('q', 'k', 3, NULL)");
    s.drain(5);
    assert_eq!(s.all_states(), "done failed waiting");
    s.ok("why 3").stdout_has("priority");
    s.ok("retry 2");
    s.drain(0);
    assert_eq!(s.handled(), "1 2 3");
}

#[test]
fn a_refused_row_that_is_set_aside_lets_its_lane_go_on() {
    let s = with_handler(RECORD, "--on-error continue");
    insert(&s, "(queue, key, payload, priority) VALUES ('q', 'k', 1, NULL), ('q', 'k', 2, 'top'), ('q', 'k', 3, NULL)");
    s.exits(6, "queue wait q --allow-failed --timeout 0");
    assert_eq!(s.all_states(), "ready failed waiting");
    s.drain(5);
    assert_eq!(s.all_states(), "done failed done");
}

#[test]
fn the_views_agree_with_the_commands() {
    let s = with_handler(&format!("echo result; {FAIL_ON_BAD}"), "");
    s.put_words("a:bad a:2 b:1 c:1");
    s.ok("message cancel 4");
    s.drain(5);
    s.ok("enqueue -q q --delay 1h --priority low --type t x");
    s.ok("enqueue x");
    let message = "id queue state key type priority payload result attempts error exit_code package row enqueued_at \
        started_at finished_at run_at";
    let queue = "name pending running failed done cancelled held_lanes last_error";
    for (columns, view, noun) in
        [(message, "v_messages ORDER BY id", "message"), (queue, "v_queues ORDER BY name", "queue")]
    {
        let (rows, listed) =
            (select(&s, &columns.split(' ').collect::<Vec<_>>(), view), s.json(&format!("{noun} list")));
        columns.split(' ').for_each(|name| assert_eq!(column(&rows, name), column(&listed, name), "{name}"));
    }
}

#[test]
fn the_schema_uses_nothing_that_sqlite_3_37_lacks() {
    let schema = select(&with_queue_on_file(""), &["sql"], "sqlite_schema").to_string().to_lowercase();
    let schema = schema.replace("group_concat", "");
    for newer in ["->", "distinct from", "unixepoch(", "subsec", "concat(", "format(", "jsonb", "right join"] {
        assert!(!schema.contains(newer), "{newer}");
    }
}
