//! What a stream handler is sent, and what its answers and other lines do.

use serde_json::{Value, json};

use super::kit::*;
use crate::support::{expect, until};

#[test]
fn a_request_is_one_json_line_with_the_id_first() {
    let s = streaming("", r#"printf '%s\n' "$line" >>lines; echo "ok $id""#);
    s.ok("enqueue -q q --key k --type t --actor ann 'two\nlines \"é\"'");
    expect(0, &mut s.command("enqueue -q q"), b"\xff\x00");
    s.drain(0);
    let lines = s.lines("lines");
    assert!(lines[0].starts_with(r#"{"id":1,"queue":"q","key":"k","type":"t","attempt":1,"payload":"#), "{lines:?}");
    let [text, bytes] = [0, 1].map(|n| serde_json::from_str::<Value>(&lines[n]).unwrap());
    assert_eq!((&text["payload"], &text["actor"]), (&json!("two\nlines \"é\""), &json!("ann")));
    assert_eq!((&bytes["payload_base64"], &bytes["key"]), (&json!("/wA="), &Value::Null));
}

#[test]
fn the_handler_has_its_queue_its_directory_and_unbuffered_python() {
    let s = streaming("", r#"echo "ok $id $QLANE_QUEUE $QLANE_DB $PYTHONUNBUFFERED $(ls handler)""#);
    load(&s, "x");
    expect(0, s.command("run-workers --drain").current_dir("/"), b"");
    assert_eq!(column(&s, "result"), format!("q {} 1 handler", s.shown_db()));
}

#[test]
fn ok_gives_a_result_fail_is_retried_and_reject_is_not() {
    let s = streaming("--max-attempts 2 --retry-interval 1ms", r#"printf '%s %s some  words\r\n' $payload $id"#);
    load(&s, "ok fail reject");
    s.exits(5, "run-workers --until-empty");
    assert_eq!(column(&s, "state"), "done failed failed");
    assert_eq!(column(&s, "attempts"), "1 2 1");
    assert_eq!(s.ok("message show 1 --result").stdout, "some  words");
    assert_eq!(message(&s, 3)["error"], "some  words");
    assert_eq!(s.lines("starts").len(), 1, "a failure does not cost the process");
}

#[test]
fn a_payload_larger_than_any_pipe_arrives_whole() {
    let s = streaming("", "");
    script(&s, "handler", "size=$(head -n 1 | wc -c); echo ok 1 $size; cat");
    expect(0, &mut s.command("enqueue -q q"), &vec![b'x'; 1 << 20]);
    s.drain(0);
    assert!((1 << 20..(1 << 20) + 200).contains(&column(&s, "result").parse::<i32>().unwrap()));
}

#[test]
fn other_lines_and_stderr_are_logged_and_settle_nothing() {
    let s = streaming("", r#"echo "on stderr" >&2; echo okay; echo "ok 999"; echo "ok ${id}0"; echo "fail $id no""#);
    load(&s, "x");
    s.drain(5).stderr_has("the handler said: okay").stderr_has("a message it does not have: ok 999");
    assert_eq!(message(&s, 1)["error"], "no");
    s.ok("logs 1").stdout_has("on stderr").stdout_has("okay");
}

#[test]
fn a_doubled_answer_does_not_settle_the_next_message() {
    let s = streaming("--batch 10", r#"printf '%s %s\nok %s\n' $payload $id $id"#);
    load(&s, "ok fail ok fail");
    s.drain(5);
    assert_eq!(column(&s, "state"), "done failed done failed");
}

#[test]
fn a_late_answer_is_not_taken_for_that_of_a_retry() {
    let late = format!(r#"echo "fail $id first"; {AT_GATE}; echo "ok $id"; : >spoke"#);
    let s = streaming("", &format!(r#"if [ -e spoke ]; then echo "fail $id second"; else {late}; fi"#));
    close_gate(&s);
    load(&s, "x");
    let _worker = s.spawn("run-workers");
    s.exits(5, "wait 1");
    open_gate(&s);
    until("it has spoken", || s.path("spoke").exists());
    s.ok("retry 1");
    s.exits(5, "wait 1");
    assert_eq!(message(&s, 1)["error"], "second");
}

#[test]
fn half_a_line_is_no_answer() {
    let s = streaming("", r#"printf "ok $id"; exit"#);
    load(&s, "x");
    s.drain(5);
    assert_error(&s, 1, "without an answer");
}

#[test]
fn a_result_stops_at_a_mebibyte_and_the_next_answer_still_counts() {
    let s = streaming("", r#"printf "ok $id "; head -c $payload /dev/zero | tr '\0' x; echo"#);
    load(&s, "5000000 3");
    s.drain(0);
    assert_eq!(s.exits(1, "message show 1 --result").bytes.len(), 1 << 20);
    assert_eq!(message(&s, 1)["output_cut"], true);
    assert_eq!(message(&s, 2)["result"], "xxx");
}

#[test]
fn endless_output_meets_the_time_limit_and_floods_no_log() {
    for endless in ["cat /dev/zero", "cat /dev/zero 3>&1 >&2", "yes $(printf %01000d 0)"] {
        let s = streaming("--time-limit 300ms", &format!("exec {endless}"));
        load(&s, "x");
        let finished = s.drain(5);
        assert_error(&s, 1, "time limit");
        assert!(finished.stderr.len() < 1 << 20 && s.ok("logs 1").bytes.len() <= 1 << 20, "{endless}");
    }
}

#[test]
fn a_silent_handler_gets_advice_on_buffering() {
    let s = streaming("", "");
    load(&s, "x");
    let worker = s.spawn("run-workers");
    until("it warns", || worker.stderr().contains("jq --unbuffered"));
    assert_eq!(column(&s, "state"), "running");
}

#[test]
fn an_answer_without_its_id_or_in_quotes_gets_advice() {
    for answer in ["ok", r#"\"ok $id\""#] {
        let s = streaming("", &format!("echo {answer}"));
        load(&s, "x");
        let worker = s.spawn("run-workers --quiet");
        until("it warns", || worker.stderr().contains("with the id from the message's line"));
        assert_eq!(column(&s, "state"), "running");
    }
}
