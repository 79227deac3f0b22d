//! Submitted commands, and the wall between them and data.

use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

use serde_json::json;

use super::kit::*;
use crate::support::expect;

#[test]
fn a_command_keeps_its_arguments_byte_for_byte() {
    let s = with_queue("");
    let mut submit = s.command("submit -- printf '[%s]' 'a b' '' '$HOME;*' --json");
    expect(0, submit.arg(OsStr::from_bytes(b"\xff")), b"");
    s.drain(0);
    assert_eq!(s.ok("message show 1 --result").bytes, b"[a b][][$HOME;*][--json][\xff]");
    assert_eq!(s.message_json(1)["queue"], "jobs");
}

#[test]
fn in_the_workers_environment_a_command_keeps_its_directory_its_path_and_the_variables_named() {
    let s = with_queue("");
    s.ok("queue set jobs --environment worker");
    std::fs::create_dir(s.path("sub")).unwrap();
    let mut submit = s.command(r#"submit --env A=1 --env B -- sh -c 'echo $A,$B,$C,${PWD##*/},$PATH,$QLANE_ID'"#);
    expect(0, submit.current_dir(s.path("sub")).envs([("B", "2"), ("C", "3"), ("PATH", "/bin:/usr/bin")]), b"");
    s.drain(0);
    assert_eq!(s.message_json(1)["result"], "1,2,,sub,/bin:/usr/bin,1\n");
    s.exits(2, "submit --env UNSET -- true");
}

#[test]
fn submit_from_reads_a_shell_command_a_line() {
    let s = with_queue("");
    assert_eq!(s.piped(0, "submit --from -", "echo a >> out\r\n\r\necho b | tr b c >> out\r\n").stdout, "1\n2\n");
    s.drain(0);
    assert_eq!(s.handled(), "a c");
}

#[test]
fn no_payload_becomes_a_command_by_any_road() {
    let s = with_queue("");
    s.put_words("true");
    s.ok("submit -- true");
    s.exits(4, "submit -q q -- true");
    s.exits(4, "enqueue -q jobs true");
    s.piped(4, "enqueue -q jobs --from -", "true");
    s.piped(4, "enqueue --envelope --from -", r#"{"queue": "jobs", "payload": "true"}"#);
    s.piped(2, "enqueue --envelope --from -", r#"{"queue": "jobs", "command": "true", "payload": "true"}"#);
    s.exits(4, "message requeue 1 --to jobs");
    s.exits(4, "message requeue 2 --to q");
    s.exits(4, "message edit 2 --payload false");
    s.exits(4, "queue set q --commands");
    s.exits(4, "schedule add s --every 1h -q jobs --payload true");
    s.ok("mapping add -q jobs --class C");
    s.exits(4, "enqueue --class C true");
    s.ok("message cancel 1");
    s.ok("queue set q --commands");
    s.exits(4, "message requeue 1");
    assert_eq!(s.all_payloads(), json!(["true", "true"]));
}

#[test]
fn submit_wait_exits_with_the_outcome() {
    let s = with_queue("");
    s.exits(6, "submit --wait --timeout 20ms -- true");
    let mut worker = s.spawn("run-workers");
    assert_eq!(s.ok("submit --wait -- true").stdout, "2\n");
    s.exits(5, "submit --wait -- false");
    worker.stop();
}
