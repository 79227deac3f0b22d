//! Other programs: writing through `inbox`, and reading through the views.

use serde_json::{Value, json};

use crate::{
    basics::kit::*,
    support::{RECORD, Sandbox},
};

fn insert(s: &Sandbox, rest: &str) {
    s.sqlite("q.db").execute_batch(&format!("INSERT INTO inbox{rest}")).unwrap();
}

fn select(s: &Sandbox, columns: &[&str], view: &str) -> Value {
    let members: Vec<_> = columns.iter().map(|name| format!("'{name}', {name}")).collect();
    let sql = format!("SELECT json_group_array(json_object({})) FROM (SELECT * FROM {view})", members.join(", "));
    s.sqlite("q.db").query_row(&sql, [], |row| row.get::<_, String>(0)).unwrap().parse().unwrap()
}

#[test]
fn a_running_worker_picks_rows_up() {
    let s = with_handler(RECORD, "");
    let mut worker = s.spawn("run-workers");
    s.ok("enqueue -q q --wait first");
    insert(&s, "(queue, key, payload) VALUES ('q', 7, 'text'), ('q', '7', 12), ('q', 7, x'6869')");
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
    let rows = [
        "'absent', NULL, 'x'",
        "'q', NULL, 'no user'",
        "'q', NULL, NULL",
        "'q', x'ff', 'x'",
        "'q', 'a' || char(0), 'x'",
        "'q', hex(zeroblob(600)), 'x'",
        "'jobs', 'k', 'echo ran > out'",
        "'qlane.notices', NULL, '{}'",
        "1.5, NULL, 'x'",
    ];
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
    s.exits(6, "queue wait q --timeout 0");
    assert_eq!(s.all_states(), "ready failed waiting");
    s.drain(0);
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
    let schema = select(&with_queue(""), &["sql"], "sqlite_schema").to_string().to_lowercase();
    for newer in ["->", "distinct from", "unixepoch(", "subsec", "concat(", "format(", "jsonb", "right join"] {
        assert!(!schema.contains(newer), "{newer}");
    }
}
