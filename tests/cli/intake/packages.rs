//! Lines, JSON and envelopes: whole packages, limits, and producers that take their time.

use std::{io::Write, os::unix::net::UnixStream};

use serde_json::{Value, json};

use crate::{
    basics::kit::*,
    support::{Process, Sandbox, expect, until},
};

/// A qlane in the background, and the other end of its stdin.
fn spawn_with_stdin(s: &Sandbox, line: &str) -> (Process, UnixStream) {
    let (ours, theirs) = UnixStream::pair().unwrap();
    (s.start(s.command(line).stdin(std::os::fd::OwnedFd::from(theirs))), ours)
}

#[test]
fn each_message_keeps_its_package_and_row() {
    let s = with_queue("");
    s.ok("enqueue -q q alone");
    let finished = s.piped(0, "enqueue -q q --from - --json", " a \n\nb\n");
    assert_eq!(column(&finished.stdout.parse::<Value>().unwrap(), "id"), json!([2, 3]));
    assert_fields(&s.message_json(1), json!({"package": null, "row": null}));
    assert_fields(&s.message_json(2), json!({"package": 2, "row": 1, "payload": " a "}));
    assert_fields(&s.message_json(3), json!({"package": 2, "row": 2}));
}

#[test]
fn json_keeps_its_digits_and_a_line_its_bytes() {
    let (s, record) = (with_queue(""), r#"{ "b": 1.50, "a": 12345678901234567890123, "c": "\u00e9 x" }"#);
    s.write("a.jsonl", format!("\u{feff}{record}\r\n\r\n"));
    s.write("a.json", format!("[\n{record}\n]\n"));
    s.ok("enqueue -q q --from a.jsonl");
    s.ok("enqueue -q q --from a.json");
    assert_eq!(s.all_payloads(), json!([record, r#"{"b":1.50,"a":12345678901234567890123,"c":"\u00e9 x"}"#]));
}

#[test]
fn a_long_package_keeps_its_rows_and_a_file_names_its_first_bad_line() {
    let s = with_queue("--partition-by k");
    let good: String = (1..=2500).map(|n| format!("{{\"k\":{}}}\n", n % 7)).collect();
    for (bad, cause) in [("{\"j\":1}\n{\n", "no field 'k'"), ("{\n{\"j\":1}\n", "not valid JSON")] {
        let text = format!("{good}{bad}{good}");
        s.write("a.jsonl", &text);
        s.exits(2, "enqueue -q q --from a.jsonl")
            .stderr_has("line 2501")
            .stderr_has(cause)
            .stderr_has("nothing was stored");
    }
    s.write("a.jsonl", &good);
    s.ok("enqueue -q q --from a.jsonl");
    s.piped(0, "enqueue -q q --from - --format jsonl", &good);
    assert_fields(&s.message_json(2500), json!({"package": 1, "row": 2500, "key": "1"}));
    assert_fields(&s.message_json(5000), json!({"package": 2501, "row": 2500, "key": "1"}));
    s.ok("db check");
}

#[test]
fn one_bad_record_stores_nothing() {
    let s = with_queue("--partition-by k");
    for (format, text, cause) in [
        ("jsonl", "{\"k\":1}\n\n{\"k\":", "not valid JSON"),
        ("jsonl", "{\"k\":1}\n\n{\"j\":1}\n", "no field 'k'"),
        ("json", "[{\"k\":1},\n{\"k\":\noops}]", "not valid JSON"),
        ("json", "[{\"k\":1},\n\n{\"k\":2}", "ends too soon"),
        ("json", "[{\"k\":1},\n\n]", "comma"),
    ] {
        let finished = s.piped(2, &format!("enqueue -q q --from - --format {format}"), text);
        assert_eq!(finished.stderr_has("line 3").stderr_has(cause).stdout, "");
    }
    s.piped(2, "enqueue -q q --from - --format json", "{\"k\": [1, 2]}").stderr_has("--payload-file");
    s.piped(0, "enqueue -q q --from - --dry-run", "{\"k\":1}").stderr_has("Would add 1 message");
    assert_eq!(s.id("enqueue x"), 1);
}

#[test]
fn an_empty_file_adds_nothing_and_says_so() {
    let s = with_queue("");
    for format in ["lines", "jsonl", "json", "csv"] {
        assert_eq!(
            s.piped(0, &format!("enqueue -q q --from - --format {format}"), "").stderr_has("no records").stdout,
            ""
        );
    }
}

#[test]
fn an_envelope_overrides_the_command_line() {
    let s = with_queue("");
    let records = r#"{"payload": "text\n", "queue": "default", "key": 7, "priority": "HIGH", "at": "2999-01-01"}
        {"payload": {"a": 1.0}, "key": null, "type": "t", "time_limit": 30}"#;
    s.piped(0, "enqueue -q q --key k --delay 1h --envelope --from -", records);
    let first = json!({"payload": "text\n", "queue": "default", "key": "7", "run_at": "2999-01-01T00:00:00.000Z"});
    assert_fields(&s.message_json(1), first);
    let second = json!({"payload": "{\"a\": 1.0}", "queue": "q", "key": "k", "state": "scheduled", "type": "t"});
    assert_fields(&s.message_json(2), second);
}

#[test]
fn a_bad_envelope_stores_nothing() {
    let s = with_queue("");
    for (code, record, cause) in [
        (2, r#"{"key": "k"}"#, "no payload"),
        (2, r#"{"payload": 1, "qeue": "q"}"#, "'queue'"),
        (2, r#"{"payload": 1, "priority": "top"}"#, "priority"),
        (2, r#"{"payload": 1, "key": []}"#, "key"),
        (2, r#"{"payload": "half \ud83d"}"#, "surrogate"),
        (2, r#"{"payload": 1, "notes": ""}"#, "no field 'notes'"),
        (2, "[1]", "object"),
        (3, r#"{"payload": 1, "queue": "absent"}"#, "absent"),
    ] {
        s.piped(code, "enqueue --envelope --from -", format!("{{\"payload\": 0}}\n{record}"))
            .stderr_has("line 2")
            .stderr_has(cause);
    }
    assert_eq!((s.all_states().as_str(), s.ok("queue list -o ids").stdout.as_str()), ("", "q\n"));
}

#[test]
fn an_endless_record_is_refused() {
    let s = with_queue("");
    for (format, start) in [("lines", ""), ("json", "[\""), ("csv", "a\n\"")] {
        let script = format!("{{ printf %s \"$0\"; cat /dev/zero; }} | qlane enqueue -q q --from - --format {format}");
        expect(2, s.program("sh").args(["-c", &script, start]), b"").stderr_has("16 MiB");
    }
}

#[test]
fn json_may_nest_128_deep() {
    let s = with_queue("");
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    s.piped(0, "enqueue -q q --from - --format jsonl", nested(128));
    s.piped(2, "enqueue -q q --from - --format jsonl", nested(129)).stderr_has("128");
    s.piped(2, "enqueue -q q --from - --format json", "[".repeat(100_000)).stderr_has("128");
}

#[test]
fn a_slow_producer_holds_no_lock_and_a_killed_one_leaves_nothing() {
    let s = with_queue("");
    let (producer, mut pipe) = spawn_with_stdin(&s, "enqueue -q q --from -");
    // More than the pipe holds, so that it has certainly begun to read.
    pipe.write_all(format!("{}\n", "x".repeat(999)).repeat(3000).as_bytes()).unwrap();
    assert_eq!(s.id("enqueue -q q quick --lock-timeout 0"), 1);
    drop(producer);
    assert_eq!(s.all_payloads(), json!(["quick"]));
}

#[test]
fn follow_commits_each_record_as_it_arrives() {
    for (format, first, payload) in [("lines", "a\n", "a"), ("csv", "h;i\r\n1;2\r\n", r#"{"h":"1","i":"2"}"#)] {
        let s = with_queue("");
        let (mut producer, mut pipe) =
            spawn_with_stdin(&s, &format!("enqueue -q q --from - --follow --format {format}"));
        pipe.write_all(first.as_bytes()).unwrap();
        until("its id is printed", || producer.stdout() == "1\n");
        assert_eq!(s.all_payloads(), json!([payload]));
        pipe.write_all(b"3;4").unwrap();
        drop(pipe);
        producer.exits(0);
        assert_eq!(s.message_json(2)["row"], 2);
    }
}

#[test]
fn follow_keeps_what_came_before_a_bad_record() {
    let s = with_queue("--partition-by k");
    let finished = s.piped(2, "enqueue -q q --from - --follow", "{\"k\":1}\n{\"k\":2}\n{}\n{\"k\":3}\n");
    assert_eq!((finished.stderr_has("line 3").stdout.as_str(), s.all_states().as_str()), ("1\n2\n", "ready ready"));
}
