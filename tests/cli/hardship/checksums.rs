//! A damaged payload or command fails its own message, and reaches no handler.

use std::fs;

use crate::{
    handlers::kit::*,
    support::{RECORD, Sandbox, expect},
};

const CAUSE: &str = "does not match its checksum";

fn damage_payload(s: &Sandbox, id: i64) {
    s.sql(&format!("UPDATE messages SET payload = 'pay 900' WHERE id = {id}"));
}

#[test]
fn a_changed_byte_in_the_file_fails_one_message_and_holds_its_lane() {
    let s = Sandbox::on_file();
    s.ok(&format!("queue add q --exec {}", crate::support::quote(RECORD)));
    load(&s, "a:pay-100 a:behind b:other");
    let mut file = fs::read(s.path("q.db")).unwrap();
    let place = file.windows(7).position(|bytes| bytes == b"pay-100").unwrap();
    file[place + 4] = b'9';
    s.write("q.db", file);

    s.exits(1, "db check").stdout_has("does not match its checksum: 1\n");
    s.drain(5).stderr_has(CAUSE);
    assert_eq!((column(&s, "state"), s.lines("out")), ("failed waiting done".to_owned(), vec!["b:other".to_owned()]));
    s.ok("retry 1");
    s.drain(5);
    s.exits(4, "message requeue 1 --force").stderr_has(CAUSE);

    s.ok("message edit 1 --payload pay-100");
    s.ok("retry 1");
    s.drain(0);
    assert_eq!(s.lines("out"), ["b:other", "pay-100", "a:behind"]);
    s.ok("db check");
}

#[test]
fn a_lane_batch_goes_as_far_as_the_damage() {
    for (damaged, seen) in [(1, ""), (3, "a:1 a:2")] {
        let s = streaming("--batch 10 --lane-batch 10", r#"echo "ok $id""#);
        load(&s, "a:1 a:2 a:3 a:4");
        damage_payload(&s, damaged);
        s.drain(5);
        assert_eq!(s.lines("seen").join(" "), seen);
        assert_error(&s, damaged, CAUSE);
        assert_eq!(message(&s, 4)["attempts"], 0);
    }
}

#[test]
fn a_damaged_command_is_not_run_and_not_copied() {
    for (sound, damaged) in [(r#""first""#, r#""worst""#), (r#""command":"#, r#""command";"#)] {
        let s = Sandbox::new().initialised();
        s.ok("submit -- touch first");
        s.ok("submit -- touch second");
        s.sql(&format!("UPDATE messages SET extra = replace(extra, '{sound}', '{damaged}') WHERE id = 1"));
        s.exits(1, "db check").stdout_has(CAUSE).stderr_has("delete those messages");
        s.drain(5);
        assert_error(&s, 1, CAUSE);
        assert_eq!(["first", "worst", "second"].map(|name| s.path(name).exists()), [false, false, true]);
        s.exits(4, "message edit 1 -- touch third");
        s.exits(4, "message requeue 1");
        s.ok("message delete 1 --yes");
        s.ok("db check");
    }
}

#[test]
fn a_command_is_not_run_in_a_damaged_environment() {
    let s = Sandbox::new().initialised();
    s.ok("queue set jobs --environment submitter");
    for target in ["staging", "testing"] {
        expect(0, s.command("submit -- sh -c 'touch $TARGET'").env("TARGET", target), b"");
    }
    s.sql("UPDATE documents SET body = replace(body, 'staging', 'stating')");
    s.exits(1, "db check").stdout_has("does not match its checksum: 1\n");
    s.drain(5);
    assert_error(&s, 1, CAUSE);
    assert_eq!(["staging", "stating", "testing"].map(|name| s.path(name).exists()), [false, false, true]);
}

#[test]
fn a_message_whose_queue_is_gone_is_reported_with_the_other_flaws() {
    let s = Sandbox::new();
    s.ok("queue add q --pull");
    s.ok("enqueue -q q x");
    s.sql("DELETE FROM queues");
    s.exits(1, "db check").stdout_has("in no queue");
}

#[test]
fn take_passes_a_damaged_message_by() {
    let s = Sandbox::new();
    s.ok("queue add q --pull");
    load(&s, "1 2");
    damage_payload(&s, 1);
    assert_eq!(s.json("message take -q q")["payload"], "2");
    assert_error(&s, 1, CAUSE);
}

#[test]
fn a_backup_keeps_the_checksums_as_they_were() {
    let s = Sandbox::new();
    s.ok("queue add q --pull");
    load(&s, "1 2");
    damage_payload(&s, 2);
    s.ok("db backup copy.db");
    s.exits(1, "--db copy.db db check").stdout_has("checksum: 2\n");
}
