//! The queue table: copies, descriptions, selecting many queues, and the switches of the whole file.

use serde_json::json;

use crate::{basics::kit::*, support::Sandbox};

fn with_several_queues() -> Sandbox {
    let s = Sandbox::new();
    s.ok("queue add eu-b --attr team=pay --attr tier=1");
    s.ok("queue add eu-a --attr team=web --provider custom-application");
    s.ok("queue add us-a --attr team=pay --sort 0");
    s
}

fn names(s: &Sandbox, selection: &str) -> String {
    s.ok(&format!("queue list -o ids {selection}")).stdout.trim().replace('\n', " ")
}

#[test]
fn lists_go_by_sort_then_name_and_every_filter_must_hold() {
    let s = with_several_queues();
    for (selection, expected) in [
        ("", "us-a eu-a eu-b"),
        ("'eu-*'", "eu-a eu-b"),
        ("eu-b us-a", "us-a eu-b"),
        ("--attr team=pay", "us-a eu-b"),
        ("'eu-?' --attr team=pay --attr tier=1", "eu-b"),
        ("--provider CUSTOM-application", "eu-a"),
        ("--status hold", ""),
    ] {
        assert_eq!(names(&s, selection), expected, "{selection}");
    }
    assert_eq!(s.ok("queue list us-a -o csv --columns name,sort").stdout, "name,sort\nus-a,0\n");
    s.exits(2, "queue list --columns nmae").stderr_has("'name'");
}

#[test]
fn stop_and_start_take_a_selection_and_all_of_it_or_none() {
    let s = with_several_queues();
    s.exits(2, "queue stop");
    s.exits(3, "queue stop eu-a absent");
    s.ok("queue stop --all --dry-run");
    assert_eq!(names(&s, "--status stopped"), "");
    s.ok("queue pause --attr team=pay");
    assert_eq!(names(&s, "--status stopped"), "us-a eu-b");
    s.ok("queue start --status stopped 'eu-*'");
    assert_eq!(names(&s, "--status stopped"), "us-a");
}

#[test]
fn an_inactive_queue_takes_nothing_and_start_all_passes_it_by() {
    let s = with_several_queues();
    s.ok("queue stop --all");
    s.ok("queue set eu-a --active no");
    s.exits(4, "enqueue -q eu-a x").stderr_has("inactive");
    s.ok("queue start --all");
    assert_eq!(names(&s, "--status stopped"), "eu-a");
}

#[test]
fn copy_takes_the_settings_but_no_types_or_messages() {
    let s = with_queue("--exec true --types t --max-threads 2 --keep 1h");
    s.put_words("x");
    s.ok("queue set q --description First");
    let expected =
        json!({"exec": "true", "types": [], "max_threads": 3, "keep_seconds": 3600, "pending": 0, "revision": 1});
    assert_fields(&s.json("queue copy q twin --max-threads 3"), expected);
    s.exits(4, "queue copy q twin");
    s.exits(3, "queue copy absent third");
}

#[test]
fn if_revision_notices_someone_elses_change() {
    let s = with_queue("");
    crate::support::expect(0, s.command("queue set q --sort 2 --if-revision 1").env("USER", "other"), b"");
    s.exits(4, "queue set q --sort 3 --if-revision 1").stderr_has("other");
    s.ok("queue stop q");
    assert_fields(&s.queue_json(), json!({"sort": 2, "revision": 2, "created_by": "tester", "modified_by": "other"}));
}

#[test]
fn descriptive_settings_come_back_as_given() {
    let s = with_queue(r#"--description-key pay --docs https://example.com/q --extra '{"a":[1]}' --attr a=1=2"#);
    s.ok("config set literal.pay 'Pay runs'");
    s.ok("queue set q --attr b=2");
    let expected = json!({"description": "Pay runs", "extra": {"a": [1]}, "attributes": {"a": "1=2", "b": "2"}});
    assert_fields(&s.queue_json(), expected);
}

#[test]
fn shutdown_leaves_each_queues_own_switch_alone() {
    let s = with_queue("--exec true");
    s.ok("queue stop jobs");
    s.ok("system shutdown");
    s.ok("system shutdown").stderr_has("already");
    s.put_words("x");
    s.drain(6);
    assert_fields(&s.json("status"), json!({"shut_down": true, "pending": 1, "stopped_queues": ["jobs"]}));
    s.ok("system startup");
    s.drain(0);
    assert_fields(&s.json("system status"), json!({"shut_down": false, "done": 1, "stopped_queues": ["jobs"]}));
}

#[test]
fn config_checks_its_keys_and_values() {
    let s = with_queue("");
    s.ok("config set smtp.port 2525");
    assert_eq!(s.ok("config get smtp.port").stdout, "2525\n");
    s.exits(2, "config set smtp.prot 25").stderr_has("smtp.port");
    for entry in ["smtp.port 99999", "durability some", "mail.subject '{qeue}'"] {
        s.exits(2, &format!("config set {entry}"));
    }
    s.ok("config set durability NORMAL");
    s.ok("config unset smtp.port");
    assert_eq!(s.ok("config list -o ids").stdout, "durability\n");
}
