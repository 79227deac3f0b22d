//! Enqueueing one message, its limits, and finding it again.

use serde_json::json;

use super::kit::*;

#[test]
fn a_payload_comes_from_an_argument_a_file_or_stdin() {
    let s = with_queue("");
    s.write("file", "from file\n");
    assert_eq!(s.ok("enqueue -q q -5").stdout, "1\n");
    assert_eq!(
        s.json("message enqueue --payload-file file"),
        json!({"id": 2, "queue": "default", "duplicate": false, "package": null})
    );
    assert_eq!(s.piped(0, "enqueue -q q", "two\nlines").stderr, "");
    s.ok("enqueue -q q ''");
    s.exits(2, "enqueue -q q x --payload-file file");
    s.exits(2, "enqueue -q q --payload-file absent");
    assert_eq!(s.all_payloads(), json!(["-5", "from file\n", "two\nlines", ""]));
}

#[test]
fn a_dry_run_stores_nothing_and_uses_no_id() {
    let s = with_queue("");
    assert_eq!(s.ok("enqueue x --dry-run").stderr_has("Would add 1 message to default").stdout, "");
    assert_eq!(s.ok("queue list -o ids").stdout, "q\n");
    assert_eq!(s.id("enqueue x"), 1);
}

#[test]
fn a_payload_may_have_16_mib_and_no_more() {
    let s = with_queue("");
    s.piped(0, "enqueue -q q", vec![b'x'; 16 << 20]);
    s.piped(2, "enqueue -q q", vec![b'x'; (16 << 20) + 1]).stderr_has("16 MiB");
    s.exits(2, "enqueue -q q --payload-file /dev/zero");
    assert_eq!(s.ok("message count").stdout, "1\n");
}

#[test]
fn a_field_may_have_1_kib_and_no_nul() {
    let s = with_queue("");
    for option in ["key", "dedup", "actor", "type"] {
        s.ok(&format!("enqueue -q q --{option} {} x", "k".repeat(1024)));
        s.exits(2, &format!("enqueue -q q --{option} {} x", "é".repeat(513))).stderr_has("1024");
        s.exits(2, &format!("enqueue -q q --{option} '' x"));
        s.piped(2, "enqueue -q q --envelope --from -", json!({option: "a\0b", "payload": 1}).to_string())
            .stderr_has("NUL");
    }
}

#[test]
fn racing_producers_each_get_their_own_id() {
    let s = with_queue("");
    let mut producers: Vec<_> = (0..12).map(|n| s.spawn(&format!("enqueue -q q --key k {n}"))).collect();
    for (n, producer) in producers.iter_mut().enumerate() {
        producer.exits(0);
        assert_eq!(s.message_json(producer.stdout().trim().parse().unwrap())["payload"], n.to_string());
    }
    assert_eq!(s.ok("message count --state ready").stdout, "1\n");
}

#[test]
fn list_and_count_share_their_filters() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("a:bad a:2 b:1");
    s.drain(5);
    s.ok("enqueue --type t --key a x");
    for (filter, ids) in [
        ("", "1 2 3 4"),
        ("-q q", "1 2 3"),
        ("-q 'def*'", "4"),
        ("-q 'none*'", ""),
        ("--state FAILED,done", "1 3"),
        ("--state pending", "2 4"),
        ("--state unfinished -q q", "1 2"),
        ("--key a", "1 2 4"),
        ("--key a --state waiting", "2"),
        ("--type t", "4"),
        ("--package 1", "1 2 3"),
        ("--since 1h", "1 2 3 4"),
        ("--since 2999-01-01", ""),
        ("--error 'CANNOT take'", "1"),
        ("--error %", ""),
    ] {
        let listed = s.ok(&format!("message list -o ids {filter}")).stdout;
        assert_eq!(listed.lines().collect::<Vec<_>>().join(" "), ids, "{filter}");
        assert_eq!(s.id(&format!("message count {filter}")), listed.lines().count() as i64, "{filter}");
    }
    s.exits(3, "message list -q absent");
    s.exits(2, "message list --state lost");
}

#[test]
fn a_message_has_every_promised_field() {
    let s = with_queue("--exec cat");
    s.ok("enqueue -q q x");
    s.drain(0);
    let fields = "id queue state key type priority payload result attempts error exit_code package row enqueued_at \
        started_at finished_at run_at actor data_area class action field1 field2 process integration";
    for message in [&s.message_json(1), &s.json("message list")[0]] {
        fields.split(' ').for_each(|field| assert!(message.get(field).is_some(), "{field}"));
        assert_fields(message, json!({"result": "x", "attempts": 1, "exit_code": 0, "priority": "normal"}));
        assert_eq!(message["finished_at"].as_str().unwrap().len(), "2026-03-01T14:30:00.000Z".len());
    }
}
