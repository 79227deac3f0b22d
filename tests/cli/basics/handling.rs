//! What an `--exec` handler gets, and what is kept of what it writes.

use serde_json::json;

use super::kit::*;
use crate::support::{expect, until};

#[test]
fn a_handler_is_told_about_its_message() {
    let s = with_handler("env", "");
    s.ok("enqueue -q q --key k --type t --actor ops --data-area EU x");
    expect(0, s.command("run-workers --drain").env("NOTIFY_SOCKET", s.path("absent")), b"");
    let env = s.ok("message show 1 --result").stdout;
    let database = format!("DB={}", s.shown_db());
    for pair in ["ID=1", "QUEUE=q", "KEY=k", "TYPE=t", "ATTEMPT=1", "ACTOR=ops", "DATA_AREA=EU", &database] {
        assert!(env.lines().any(|line| line == format!("QLANE_{pair}")), "no {pair} in {env}");
    }
    assert!(!env.contains("NOTIFY_SOCKET"));
}

#[test]
fn a_worker_inside_a_handler_does_not_pass_on_the_outer_message() {
    let s = with_handler("echo \"$QLANE_KEY,$QLANE_TYPE,$QLANE_ACTOR\"", "");
    s.put_words("x");
    let outer = ["QLANE_KEY", "QLANE_TYPE", "QLANE_ACTOR"].map(|name| (name, "outer"));
    expect(0, s.command("run-workers --drain").envs(outer), b"");
    assert_eq!(s.message_json(1)["result"], ",,\n");
}

#[test]
fn a_handler_runs_where_it_was_set() {
    let s = with_handler("echo here > mark", "");
    s.put_words("x");
    std::fs::create_dir(s.path("elsewhere")).unwrap();
    expect(0, s.command("run-workers --drain").current_dir(s.path("elsewhere")), b"");
    assert_eq!(s.lines("mark"), ["here"]);
}

#[test]
fn any_bytes_go_in_and_come_out() {
    let (s, bytes) = (with_queue("--exec cat"), b"\0\xff\r\n\x1b");
    s.piped(0, "enqueue -q q", bytes);
    s.drain(0);
    assert_eq!(s.ok("message show 1 --payload").bytes, bytes);
    assert_eq!(s.ok("message show 1 --result").bytes, bytes);
    assert_fields(&s.message_json(1), json!({"payload": "\0\u{fffd}\r\n\x1b", "payload_base64": "AP8NChs="}));
}

#[test]
fn a_handler_need_not_read_its_payload() {
    let s = with_queue("--exec true");
    s.piped(0, "enqueue -q q", vec![b'x'; 1 << 20]);
    s.drain(0);
}

#[test]
fn a_flood_of_output_keeps_its_first_and_last_parts() {
    let flood = "dd if=/dev/zero bs=1024 count=3000 2>/dev/null";
    let s = with_handler(&format!("echo first; {flood} >&2; {flood}; echo last"), "");
    s.put_words("x");
    s.drain(0);
    let kept = s.ok("logs 1 --stdout").stdout;
    assert!(kept.starts_with("first\n") && kept.ends_with("last\n") && kept.len() < (1 << 20) + 200);
}

#[test]
fn a_background_child_does_not_prolong_the_attempt() {
    let s = with_handler("while [ -d $HOME ]; do sleep 0.05; done & echo finished", "");
    s.put_words("x");
    s.drain(0);
    assert_eq!(s.message_json(1)["result"], "finished\n");
}

#[test]
fn a_handler_can_enqueue_more() {
    let s = with_handler("n=$(cat); [ $n = 0 ] || qlane enqueue -q q $((n - 1))", "");
    s.put_words("2");
    s.drain(0);
    assert_eq!((s.all_payloads(), s.all_states()), (json!(["2", "1", "0"]), "done done done".to_owned()));
}

#[test]
fn logs_has_both_streams_of_each_attempt() {
    let s = with_handler("echo out $QLANE_ATTEMPT; echo err $QLANE_ATTEMPT >&2; [ $QLANE_ATTEMPT = 2 ]", "");
    s.put_words("x");
    s.drain(5);
    s.ok("retry 1");
    s.drain(0);
    let logs = s.ok("logs 1").stdout;
    assert!(logs.contains("out 2") && logs.contains("err 2"), "{logs}");
    assert_eq!(s.ok("logs 1 --attempt 1 --stderr").stdout, "err 1\n");
    s.exits(3, "logs 2");
}

#[test]
fn logs_follows_a_message_from_before_its_start_to_its_end() {
    let s = with_handler(&format!("echo early; {GATED}; echo late"), "");
    s.put_words("x");
    let (mut follower, mut worker) = (s.spawn("logs 1 --follow"), s.spawn("run-workers --drain"));
    until("the first line is shown", || follower.stdout().contains("early"));
    s.write("go", "");
    follower.exits(0);
    worker.exits(0);
    assert_eq!(["early\n", "late\n"].map(|line| follower.stdout().matches(line).count()), [1, 1]);
}
